#pragma once

#include <span>
#include <vector>

#include "facts/facts.hpp"
#include "schedule/habit.hpp"

/// A piece of work is what the schedule expects again and again. Mostly it is one job name in one client. But
/// the schedules of a name are told apart by their planned times, and the steps of chains by their event
/// parameters or predecessors.
namespace basiscope {

/// The time that a run stands for.
inline UtcTime slot_of(const JobRun& run) {
  return run.planned ? run.planned : run.start;
}

/// When it ended, or else began or was planned.
inline UtcTime last_seen(const JobRun& run) {
  return std::max(run.when(), run.end);
}

/// Rows of counts and rows without times of day take no part. Nor does a waiting run of an earlier export.
struct Work {
  /// Both are in the order of time.
  std::vector<const JobRun*> runs;
  std::vector<const JobRun*> cancelled;
  Name client{};
  Habit habit;
  /// The latest run that shows how it is scheduled. A run from an SM37 list has no period or calendar.
  const JobRun* model = nullptr;
  bool shares_name = false;
  /// Other work of its name began right after its last run, and may have taken its place.
  bool is_replaced = false;
  /// It has several runs a day, and nothing shows which of them do the same.
  bool is_mixed = false;
};

/// One job name in one client.
struct ClientJob {
  Work whole;
  /// Empty if the whole is one piece of work.
  std::vector<Work> pieces;

  std::span<const Work> works() const { return pieces.empty() ? std::span(&whole, 1) : std::span(pieces); }
};

/// `names` is one job, or the members of a group that has a new name for each run. With `until`, only the
/// runs count that were due by then and have started.
std::vector<ClientJob> jobs_by_client(std::span<const JobRuns> names, const Facts& facts, UtcTime until = {});

/// Finds the work of single runs, and splits each name only once.
class WorkFinder {
 public:
  explicit WorkFinder(const Facts& facts) : facts_(facts) {}

  /// A run that takes no part is a piece of work by itself.
  const Work& of(const JobRun& run);

 private:
  const Facts& facts_;
  std::map<Name, std::vector<ClientJob>> by_name_;
  std::map<const JobRun*, Work> loners_;
};

/// When a later run of the same work finished what `cancelled` left undone. Unknown if none has.
UtcTime made_up_at(const JobRun& cancelled, const Work& work, const Facts& facts);

}  // namespace basiscope
