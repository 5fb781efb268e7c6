#include <cmath>
#include <numeric>

#include "checks/jobs.hpp"
#include "sap/clock_changes.hpp"
#include "schedule/pace.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

constexpr Threshold slowing_factor{
    "slowing_factor", 1.5, 1, 1000,
    say("A job is slowing when its recent runs take this many times as long as its early ones")};
constexpr Threshold slowing_least_seconds{"slowing_least_seconds", 60, 0, 100'000,
                                          say("They must also take so many seconds more")};

constexpr Threshold sudden_factor{"sudden_factor", 6, 1, 1000,
                                  say("Two runs are enough if they take this many times as long as usual")};

using RunList = std::span<const JobRun* const>;

Sample runtimes(RunList runs) {
  Sample sample;
  for (const JobRun* run : runs) sample.add(run->runtime());
  return sample;
}

/// The runtime of a run across an hour that the clock may have skipped is not certain.
bool shows_its_pace(const JobRun& run, const Snapshot& data) {
  return run.status == JobStatus::finished && run.has_runtime() &&
         (run.runtime() < one_hour || least_time_between(run.start, run.end, data) == run.runtime());
}

RunList started_between(RunList runs, UtcTime from, UtcTime to) {
  const auto at = [&](UtcTime time) {
    return std::partition_point(runs.begin(), runs.end(),
                                [&](const JobRun* run) { return run->start < time; });
  };
  return {at(from), at(std::max(from, to))};
}

/// A job that is heavy on weekends was as slow a week ago, and fast in between.
bool is_weekly_pattern(RunList runs, RunList recent, Seconds slow) {
  const UtcTime from = recent.front()->start - one_hour;
  const UtcTime to = recent.back()->start + one_hour;
  Sample week_ago = runtimes(started_between(runs, from - one_week, to - one_week));
  Sample between = runtimes(started_between(runs, to - one_week, from));
  return !between.empty() && week_ago.median() >= slow && between.median() < slow;
}

double log_of_runtime(const JobRun* run) {
  return std::log(static_cast<double>(run->runtime() + 1));
}

/// Among a thousand jobs, some look slower by chance. So the change must be large beside the steps from one
/// run to the next, of which the largest may be the change itself.
bool is_beyond_chance(RunList runs, double factor, std::size_t early, std::size_t slow) {
  constexpr std::size_t most_steps = 200;
  constexpr double standard_errors = 4.5;
  runs = runs.last(std::min(most_steps, runs.size()));
  std::vector<double> steps;
  for (std::size_t i = 1; i < runs.size(); ++i)
    steps.push_back(std::abs(log_of_runtime(runs[i]) - log_of_runtime(runs[i - 1])));
  std::sort(steps.begin(), steps.end());
  steps.resize(steps.size() - 1 - steps.size() / 20);
  const double scatter = std::accumulate(steps.begin(), steps.end(), 0.0) / static_cast<double>(steps.size());
  return std::log(factor) >= standard_errors * scatter *
                                 std::sqrt(1 / static_cast<double>(early) + 1 / static_cast<double>(slow));
}

/// The latest runs, back to the last that took less than `limit`.
RunList latest_above(RunList runs, Seconds limit) {
  const auto fast =
      std::find_if(runs.rbegin(), runs.rend(), [&](const JobRun* run) { return run->runtime() < limit; });
  return {fast.base(), runs.end()};
}

/// Nearly each run took longer than those before it, which a busy month end does not explain.
bool keeps_growing(RunList runs) {
  constexpr std::size_t fewest = 5;
  constexpr std::size_t most = 30;
  runs = runs.last(std::min(most, runs.size()));
  std::size_t rises = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const JobRun* earlier : runs.first(i)) rises += earlier->runtime() < runs[i]->runtime() ? 1 : 0;
  }
  return runs.size() >= fewest && rises * 10 >= runs.size() * (runs.size() - 1) * 4;
}

/// How the latest runs compare with earlier ones.
struct Slowdown {
  RunList early;
  RunList recent;
  /// All since it began.
  RunList slow_runs;
  Seconds before = 0;
  Seconds now = 0;
  bool is_sudden = false;

  double factor() const { return ratio(now, std::max<Seconds>(1, before)); }
};

/// The last two runs took several times as long as those before the jump, and far longer than their long
/// ones.
std::optional<Slowdown> find_jump(RunList all, const WorkCase& job) {
  constexpr std::size_t fewest_early = 3;
  constexpr std::size_t most_early = 500;
  if (all.size() < fewest_early + 2) return std::nullopt;
  const Seconds shorter = std::min(all.back()->runtime(), all[all.size() - 2]->runtime());
  if (shorter < scaled(job.value_of(slowing_least_seconds), 1)) return std::nullopt;
  const RunList slow_runs = latest_above(all, shorter / 2);
  const RunList early =
      all.first(all.size() - slow_runs.size()).last(std::min(most_early, all.size() - slow_runs.size()));
  // A heavy month end must not make a long run usual for the rest of the month.
  std::vector<const JobRun*> ordinary;
  std::copy_if(early.begin(), early.end(), std::back_inserter(ordinary),
               [&](const JobRun* run) { return !is_near_month_end(job.context.data.local(run->start)); });
  Sample before = runtimes(ordinary.size() * 3 >= early.size() ? ordinary : early);
  // Runtimes are whole seconds, and their median is not exactly the usual one.
  const Seconds limit =
      std::max({scaled(job.value_of(sudden_factor) * 0.95, before.median()), before.percentile(90) * 2,
                before.median() + scaled(job.value_of(slowing_least_seconds), 1)});
  if (early.size() < fewest_early || shorter < limit || is_weekly_pattern(all, slow_runs, shorter / 2))
    return std::nullopt;
  return Slowdown{early, slow_runs, slow_runs, before.median(), runtimes(slow_runs).median(), true};
}

std::optional<Slowdown> find_trend(RunList all, const WorkCase& job) {
  constexpr std::size_t fewest_early = 5;
  constexpr std::size_t fewest_recent = 3;
  if (all.size() < fewest_early + fewest_recent) return std::nullopt;
  // Recent runs span a whole day where they can, so that the busy hours of a day do not look like a trend.
  const RunList early = all.first(std::max(fewest_early, all.size() / 3));
  const RunList recent = all.last(
      std::clamp(started_between(all, all.back()->start - (one_day - one_minute), UtcTime::max()).size(),
                 fewest_recent, std::max(fewest_recent, all.size() / 3)));
  Sample before = runtimes(early);
  Sample now = runtimes(recent);
  const Seconds slow = std::max(scaled(job.value_of(slowing_factor), before.median()),
                                before.median() + scaled(job.value_of(slowing_least_seconds), 1));
  // Three in four recent runs must be slower than nine in ten early ones, so that mere scatter is no trend.
  if (now.median() < slow || now.percentile(25) <= before.percentile(90) ||
      is_weekly_pattern(all, recent, slow))
    return std::nullopt;

  const Slowdown found{early, recent,
                       latest_above(all, before.median() + (now.median() - before.median()) / 5),
                       before.median(), now.median()};
  const bool is_over = static_cast<double>(all.back()->runtime()) <
                       static_cast<double>(found.before) * std::sqrt(found.factor());
  if (is_over || found.slow_runs.empty() ||
      !is_beyond_chance(all, found.factor(), early.size(),
                        std::max(recent.size(), latest_above(all, slow).size())))
    return std::nullopt;
  return found;
}

/// It was about as slow at the end of the month before and fast in between, or the config allows as much.
Message month_end_excuse(RunList all, const Slowdown& slow, const Context& context) {
  const Snapshot& data = context.data;
  const UtcTime from = slow.slow_runs.front()->start;
  const UtcTime to = slow.slow_runs.back()->start;
  if (!is_near_month_end(data.local(from)) || !is_near_month_end(data.local(to)) || to - from > 2 * one_week)
    return {};
  const std::optional<double> allowed =
      duty_of(data.names[all.back()->name], context.facts.system.jobs.duties).month_end_factor;
  if (allowed && slow.factor() <= *allowed)
    return say("The config allows it {factor:.1} times its usual runtime at month end.", *allowed);
  // Months differ in length, so only some days of this time were those of the closing.
  const Seconds month_ago =
      runtimes(started_between(all, from - 31 * one_day, to - 28 * one_day)).percentile(75);
  Sample between = runtimes(started_between(all, to - 28 * one_day, from));
  if (month_ago * 3 < slow.now * 2 || between.median() * 3 >= month_ago * 2) return {};
  return say("It took {runtime} at the end of the month before too.", Value::seconds(month_ago));
}

/// One long run may be an incident. Only the morning check lists it.
std::optional<JobFinding> note_one_slow_run(const WorkCase& job, RunList all) {
  const JobRun& run = *all.back();
  if (run.runtime() < one_hour / 2 || job.context.now - run.end > one_day || job.work.is_mixed ||
      job.is_private(run))
    return std::nullopt;
  const Pace pace = pace_of(job.work, job.context.facts, run.start);
  if (pace.runs < 3 ||
      run.runtime() < std::max(scaled(job.value_of(sudden_factor), pace.usual), 2 * pace.longest))
    return std::nullopt;
  JobFinding finding = job.finding(rules::job_slowing, Severity::info, run);
  finding.excuse =
      say("Its latest run took {runtime}, and it usually takes {usual}. One slow run may be an incident. A "
          "second is a finding.",
          Value::seconds(run.runtime()), Value::seconds(pace.usual));
  finding.is_only_excuse = true;
  return finding;
}

std::optional<JobFinding> check_slowing(const WorkCase& job) {
  const Snapshot& data = job.context.data;
  // The runs of a burst do different work each time.
  if (job.habit.kind == JobKind::burst || job.work.runs.size() < 5) return std::nullopt;
  std::vector<const JobRun*> finished;
  finished.reserve(job.work.runs.size());
  std::copy_if(job.work.runs.begin(), job.work.runs.end(), std::back_inserter(finished),
               [&](const JobRun* run) { return shows_its_pace(*run, data); });
  const RunList all = finished;
  if (all.empty() || job.context.now - all.back()->start > std::max(one_week, 2 * job.habit.period))
    return std::nullopt;
  // Two long runs of mixed work may just be two large pieces of it.
  std::optional<Slowdown> slow = job.work.is_mixed ? std::nullopt : find_jump(all, job);
  if (!slow) slow = find_trend(all, job);
  if (!slow) return note_one_slow_run(job, all);

  JobFinding finding = job.finding(rules::job_slowing, Severity::info, *all.back());
  finding.summary =
      say("It now takes {now}, which is {factor:.1} times the {before} that it took up to {day}.",
          Value::seconds(slow->now), slow->factor(), Value::seconds(slow->before),
          Value::date(data.local(slow->early.back()->start).day()));
  if (job.habit.period > 0 && slow->now * 2 > job.habit.period)
    finding.summary.add(say("It starts {period}.", format_period(job.habit.period)));
  const Message excuse = month_end_excuse(all, *slow, job.context);
  finding.is_only_excuse = !excuse.empty();
  if (finding.is_only_excuse) finding.excuse = finding.summary.add(excuse);
  // It is no more than a warning, even for a critical job.
  if (excuse.empty() && !job.is_private(*all.back())) finding.severity = Severity::warning;
  const bool is_growing = keeps_growing(slow->slow_runs);
  finding.is_weighty = slow->is_sudden || data.names[data.definition(*all.back()).job_class] == "A";
  finding.stands_alone = is_growing && (finding.is_weighty || slow->now - slow->before >= 30 * one_minute);
  finding.add_evidence({{"recent_median_s", say("Median of recent runs"), Value::seconds(slow->now)},
                        {"recent_runs", say("Recent runs"), std::ssize(slow->recent)},
                        {"early_median_s", say("Median of early runs"), Value::seconds(slow->before)},
                        {"early_runs", say("Early runs"), std::ssize(slow->early)},
                        {"factor", say("Factor"), slow->factor()},
                        {"slow_since", say("Slower since"), job.context.time(slow->slow_runs.front()->start)},
                        {"growing", say("Still growing"), when(is_growing, say("yes"))}});
  finding.action =
      say("Compare the log and variant of a fast and a slow run in SM37, and watch the "
          "next run in SM50. "
          "Ask its owner what changed: the data volume, the selection or the program.");
  finding.since = finding.to_do.when = data.local(slow->slow_runs.front()->start);
  finding.impact = static_cast<double>((slow->now - slow->before) * std::ssize(slow->recent));
  return finding;
}

}  // namespace

/// The recent runs of the job take much longer than the earliest third of its runs. Their median must be
/// `slowing_factor` times as long, and longer by at least `slowing_least_seconds`. The job needs eight
/// finished runs, and its latest run must still be slow. The change must also be 4.5 standard errors large,
/// so that it is not chance. Two runs are enough if they take `sudden_factor` times the usual runtime. A job
/// that is slow on the same days of each week does not count. At the turn of a month it is excused if the
/// month before ended as slowly, or if `month_end_factor` in the config allows it. The finding is never
/// critical.
const Rule rules::job_slowing{.id = "job.slowing",
                              .title = say("Job is slowing down"),
                              .area = "jobs",
                              .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
                              .thresholds = {&slowing_factor, &slowing_least_seconds, &sudden_factor},
                              .is_about_jobs = true,
                              .manual =
                                  "Recent runs take `slowing_factor` times as long as earlier ones. The job "
                                  "needs eight finished runs. Two slow runs are enough if they take "
                                  "`sudden_factor` times as long. The finding is never critical."};

const JobCheck checks::job_slowing{.morning = say("slower"), .on_work = check_slowing};

}  // namespace basiscope
