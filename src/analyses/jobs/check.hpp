#pragma once

#include <optional>
#include <vector>

#include "analysis/schedule_words.hpp"
#include "jobs/selection.hpp"
#include "schedule/chains.hpp"
#include "schedule/interval.hpp"
#include "schedule/job_group.hpp"
#include "schedule/kind.hpp"
#include "schedule/liveness.hpp"

/// The rules that judge one series of runs. Each is a file of this folder.
namespace basiscope {

/// A finding about the job of `run`, with what is known of that job as the first evidence, and an importance
/// that follows from it.
Finding finding_on(const JobRun& run, Rule rule, Severity severity, const Context& context,
                   const JobSettings& settings);

/// What makes one finding more important than another.
namespace importance {
inline constexpr int critical_job = 8;
inline constexpr int blocks_others = 3;
inline constexpr int class_a = 2;
inline constexpr int expected_to_run = 2;
inline constexpr int dump = 1;
inline constexpr int cancelled_by_hand = -2;
}  // namespace importance

/// A series and all that a rule may know besides.
struct SeriesCase {
  const Context& context;
  const JobSettings& settings;
  const RunningJobs& running;
  const Series& series;
  Habit habit;

  Finding finding(Rule rule, Severity severity, const JobRun& run) const;

  /// Whether what became of `run` is the business of whoever started it, and not the administrator's.
  bool is_private(const JobRun& run) const;
};

/// Slots of a periodic job that have no run.
struct MissedSlots {
  UtcTime after;
  UtcTime before;
  std::int64_t count = 0;
  /// No later run exists or is planned.
  bool open_ended = false;
  /// The first and last of them.
  Interval slots;
};

std::optional<Finding> check_failing(const SeriesCase& job);
/// For a job that is not failing now: runs of one name may do different work, and a night of failures
/// matters.
std::optional<Finding> check_unreliable(const SeriesCase& job);
std::optional<Finding> check_slowing(const SeriesCase& job);
std::optional<Finding> check_overdue(const SeriesCase& job);
std::optional<Finding> check_overlap(const SeriesCase& job);
std::vector<Finding> check_running(const SeriesCase& job);
std::vector<MissedSlots> find_missed_slots(const SeriesCase& job);
Finding missed_run_finding(const SeriesCase& job, const std::vector<MissedSlots>& gaps);

/// One finding for all jobs, since they are suspended together.
void check_suspended(const Context& context, const Selection& selection, Report& report);

/// One finding for each job whose cancellation keeps others waiting.
void check_chains(const Context& context, const JobSettings& settings, const Chains& chains,
                  const Selection& selection, Report& report);

/// Judges the latest and the next deadline of each selected job that has one.
void check_deadlines(const Context& context, const JobSettings& settings, const Selection& selection,
                     Report& report);

/// Puts findings that have one cause under the one that stands for them.
void group_by_cause(const Context& context, Report& report);

/// Applies the rules on a series to the whole history of each selected job.
void check_jobs(const Context& context, const JobSettings& settings, const RunningJobs& running,
                const Selection& selection, const std::vector<JobGroup>& families, Report& report);

/// On a time in which no job started.
Finding silence_finding(Interval silence, const Context& context);

}  // namespace basiscope
