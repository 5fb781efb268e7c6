#pragma once

#include <map>
#include <string>
#include <vector>

#include "facts/facts.hpp"

namespace basiscope {

/// One archiving run with its files.
struct ArchiveSession {
  Name number{};
  /// Null without its row of ADMI_RUN.
  const ArchiveRun* run = nullptr;
  UtcTime start;
  std::vector<const ArchiveFile*> files;

  bool is_invalid() const { return run != nullptr && run->is_invalid == true; }
};

/// By archiving object, the oldest first. The runs that ADMI_RUN lacks are under an empty name.
std::map<std::string, std::vector<ArchiveSession>> archive_sessions(const Facts& facts);

/// It was written, and some or all of its objects are still in the database.
bool awaits_deletion(const ArchiveFile& file);

}  // namespace basiscope
