#pragma once

#include <map>
#include <vector>

#include "history/entries.hpp"
#include "history/known_runs.hpp"
#include "sap/records.hpp"

namespace basiscope {

/// What an addition has to know of a system's runs before it stores its own.
struct RunsKept {
  /// Those that have started, with the past ones.
  std::int64_t started = 0;
  /// The SID in the server name of the latest run. Empty if none shows one.
  std::string system_id;
  /// Of the recent ones.
  Precisions precisions;
};

/// As the last addition has noted it. Only after another change are the runs read for it.
RunsKept runs_kept(const HistoryStore& store, const StoredSystem& system);

/// With those that have not started.
std::int64_t count_runs(const HistoryStore& store, const StoredSystem& system);

/// The keys of a system's recent runs, read once, to settle which of them it still has and which stay recent.
class RecentRuns {
 public:
  RecentRuns(const HistoryStore& store, const StoredSystem& system);

  const RunsKept& kept() const { return kept_; }
  /// Stores that for `runs_kept`.
  void note_kept() const;

  /// A job count comes again once SAP has deleted its run. Where the export of `time` has such a run, this
  /// moves the steps of the earlier one to that run's day of the past. It must come before `confirm`, which
  /// changes the order of the keys.
  void make_room_for_steps(UtcTime time) const;

  /// An addition that has only the latest runs also counts the ended runs of each job and status. So many of
  /// the latest that the history has are still in the system.
  void confirm(const Entry& entry, UtcTime as_of);

  /// Moves to the past what is no longer recent at `time`. Recent are the runs that the system still has,
  /// those of 15 days, the latest 100,000, and the latest 64 of each job that has run within 100 days.
  void retire(UtcTime time) const;

 private:
  struct Run {
    std::int64_t end = 0;
    JobCount count;
    std::int64_t start = 0;
    std::int64_t twin = 0;
    std::int64_t last_seen = 0;
    JobStatus status = JobStatus::unknown;
    bool is_exact = false;
  };

  const HistoryStore& store_;
  const StoredSystem& system_;
  std::map<std::string, std::vector<Run>, std::less<>> by_job_;
  RunsKept kept_;
};

}  // namespace basiscope
