#include "facts/archives.hpp"

#include <algorithm>

namespace basiscope {

std::map<std::string, std::vector<ArchiveSession>> archive_sessions(const Facts& facts) {
  const Snapshot& data = facts.data;
  std::map<Name, ArchiveSession> by_number;
  for (const ArchiveRun& run : data.system.archive_runs) by_number[run.run] = {run.run, &run, run.start};
  for (const ArchiveFile& file : data.system.archive_files) {
    ArchiveSession& session = by_number[file.run];
    session.number = file.run;
    if (!session.start) session.start = file.created;
    session.files.push_back(&file);
  }
  std::map<std::string, std::vector<ArchiveSession>> by_object;
  for (auto& [number, session] : by_number) {
    const std::string object = session.run != nullptr ? data.text(session.run->object) : "";
    by_object[object].push_back(std::move(session));
  }
  for (auto& [object, sessions] : by_object) {
    std::sort(sessions.begin(), sessions.end(), [&](const ArchiveSession& a, const ArchiveSession& b) {
      return std::pair(a.start, data.names[a.number]) < std::pair(b.start, data.names[b.number]);
    });
  }
  return by_object;
}

bool awaits_deletion(const ArchiveFile& file) {
  return (file.state == ArchiveFile::State::written || file.state == ArchiveFile::State::deleting) &&
         file.objects != 0;
}

}  // namespace basiscope
