#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sap/job_status.hpp"
#include "sap/recognise.hpp"
#include "util/zone.hpp"

namespace basiscope {

/// The user's word on which table a file is.
struct TableChoice {
  /// A pattern for the end of the file's name. Empty for the files that the user named directly, and
  /// for any other that is not recognised.
  std::string file;
  const TableSpec* spec = nullptr;
};

struct ImportOptions {
  ReadOptions read;
  std::vector<TableChoice> tables;
  ColumnMapping columns;
  std::vector<ColumnLayout> layouts;
  /// Further words for job statuses, `folded`.
  std::map<std::string, JobStatus, std::less<>> status_words;
  Zone zone;
  /// The time of the exports, if the user has given it. No date up to then is taken for a stray one.
  UtcTime now;
  /// The user's word: these tables, or all, were exported whole; or all exports are selections.
  std::set<TableId> whole_tables;
  bool are_all_whole = false;
  bool are_partial = false;
  /// The files are those that a history has stored, and so are not refused again.
  bool are_stored = false;
  /// Which one to read of a history.
  std::string system;
  /// Whether to read all runs of a history, and not only those that are enough to judge the present.
  bool with_past_runs = true;
  unsigned threads = 1;
  /// Told the share of all input that is done, and the file at hand.
  std::function<void(double, const std::string&)> progress;
};

}  // namespace basiscope
