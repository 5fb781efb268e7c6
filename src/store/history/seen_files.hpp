#pragma once

#include "history/store.hpp"

/// The files of a folder that have been dealt with, each by its `files_version`, so that they are not read
/// again every night. A file that is not found here is still known by its content.
namespace basiscope {

inline bool was_seen(const HistoryStore& store, const std::string& version) {
  return store.number("SELECT 1 FROM seen_file WHERE version = ?", version) > 0;
}

inline void note_seen(const HistoryStore& store, const std::string& version) {
  store.run("INSERT OR IGNORE INTO seen_file VALUES (?)", version);
}

}  // namespace basiscope
