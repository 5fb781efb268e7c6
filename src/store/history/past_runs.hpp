#pragma once

#include "history/store.hpp"
#include "sap/snapshot.hpp"

/// Of a history's runs, the recent ones are enough to judge the present. The others are its past. Their
/// column `past` has the day of their start in place of 0, and leads the table's key, so that an addition and
/// a morning never touch their pages. Steps and links follow their run, and steps go ahead of it when their
/// job count comes again.
namespace basiscope {

/// Collects runs that change between recent and past, and then moves them all at once.
class RunMover {
 public:
  RunMover(const HistoryStore& store, const StoredSystem& system);

  /// Notes a recent run by its key.
  void retire(std::string_view job, JobCount count, UtcTime start, std::int64_t twin);
  /// Notes the past runs that `exports` may have too, so that none is stored twice.
  void recall(const Snapshot& exports);
  void move() const;

 private:
  const HistoryStore& store_;
  const StoredSystem& system_;
  Query insert_;
};

/// The system's row keeps figures of its runs. This makes them right again after runs were deleted or copied.
void recount_runs(const HistoryStore& store, const StoredSystem& system);

/// All runs that started from this time on are recent. Unknown if the system has no past.
UtcTime end_of_past(const HistoryStore& store, const StoredSystem& system);

}  // namespace basiscope
