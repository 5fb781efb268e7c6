#pragma once

#include <map>
#include <vector>

#include "history/entries.hpp"
#include "sap/records.hpp"

namespace basiscope {

/// The keys of a system's recent runs, read once, to settle which of them it still has and which stay recent.
class RecentRuns {
 public:
  RecentRuns(const HistoryStore& store, const StoredSystem& system);

  /// An addition that has only the latest runs also counts the ended runs of each job and status. So many of
  /// the latest that the history has are still in the system.
  void confirm(const Entry& entry, UtcTime as_of) const;

  /// Moves to the past what is no longer recent at `time`. Recent are the runs that the system still has,
  /// those of 15 days, the latest 100,000, and the latest 64 of each job that has run within 100 days.
  void retire(UtcTime time) const;

 private:
  /// Ordered from the earliest end to the latest.
  struct Key {
    std::int64_t end = 0;
    JobCount count;
    std::int64_t start = 0;
    std::int64_t twin = 0;
    JobStatus status = JobStatus::unknown;

    friend std::strong_ordering operator<=>(const Key&, const Key&) = default;
  };

  const HistoryStore& store_;
  const StoredSystem& system_;
  std::map<std::string, std::vector<Key>, std::less<>> by_job_;
};

}  // namespace basiscope
