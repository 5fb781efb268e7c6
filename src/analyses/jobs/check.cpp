#include "jobs/check.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "jobs/failure_reason.hpp"
#include "rules/jobs.hpp"
#include "schedule/silence.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

struct GappedSeries {
  Series series;
  Habit habit;
  std::vector<MissedSlots> gaps;
};

/// When several jobs miss their runs while nothing else starts, the system was down or the export has a
/// hole. That is said once, and not reported for each job.
void excuse_silences(std::vector<GappedSeries>& gapped, const Context& context, Report& report) {
  constexpr std::size_t fewest_jobs = 3;
  if (gapped.size() < fewest_jobs) return;
  const std::vector<Interval>& silences = context.facts.get<find_silences>();
  const auto silence_around = [&](const MissedSlots& gap, Seconds period) -> const Interval* {
    const Seconds slack =
        std::clamp(period / 24, std::min(period, 10 * one_minute), one_hour) + 5 * one_minute;
    const auto found = std::partition_point(silences.begin(), silences.end(), [&](const Interval& each) {
      return each.to + slack < gap.slots.to;
    });
    return !gap.open_ended && found != silences.end() && found->from - slack <= gap.slots.from ? &*found
                                                                                               : nullptr;
  };
  std::map<const Interval*, std::size_t> jobs;
  for (const GappedSeries& each : gapped) {
    for (const MissedSlots& gap : each.gaps) ++jobs[silence_around(gap, each.habit.period)];
  }
  std::erase_if(jobs, [](const auto& entry) { return entry.first == nullptr || entry.second < fewest_jobs; });
  for (GappedSeries& each : gapped) {
    std::erase_if(each.gaps, [&](const MissedSlots& gap) {
      return jobs.contains(silence_around(gap, each.habit.period));
    });
  }
  if (jobs.empty()) return;
  const auto length = [](const auto& entry) { return entry.first->to - entry.first->from; };
  const auto longest = std::max_element(jobs.begin(), jobs.end(),
                                        [&](const auto& a, const auto& b) { return length(a) < length(b); });
  Finding& finding = report.findings.emplace_back(silence_finding(*longest->first, context));
  if (jobs.size() > 1) finding.summary += fmt::format(" It is the longest of {} such times.", jobs.size());
  finding.evidence.push_back(
      {"jobs", say("Periodic jobs that missed runs"), static_cast<std::int64_t>(longest->second)});
}

}  // namespace

Finding silence_finding(Interval silence, const Context& context) {
  const auto [from, to] = silence;
  return {.rule = rules::job_silence,
          .severity = to - from > one_day ? Severity::warning : Severity::info,
          .subject = context.at(from),
          .summary = fmt::format("No job started from {} to {}. That is taken as downtime or a hole in the "
                                 "export, and not reported for each job.",
                                 context.at(from), context.at(to)),
          .evidence = {{"length_s", say("Length"), Value::seconds(to - from)}},
          .action = say(
              "If the system was up, export that time from SM37 or TBTCO too. If it was down, ask the owners "
              "of periodic jobs whether runs must be made up."),
          .focus = {context.data.local(from), context.data.local(to)}};
}

Finding finding_on(const JobRun& run, Rule rule, Severity severity, const Context& context,
                   const JobSettings& settings) {
  const Snapshot& data = context.data;
  std::vector<std::string> programs;
  for (const JobStep& step : steps_of(run, data)) {
    const std::string program = data.text(step.program);
    if (std::count(programs.begin(), programs.end(), program) == 0) programs.push_back(program);
  }
  const JobDefinition& definition = data.definition(run);
  const JobDuty duty = duty_of(data.names[run.name], settings.duties);
  Finding finding{rule,
                  duty.critical && severity == Severity::warning && rule.id != rules::job_overlap.id &&
                          rule.id != rules::job_slowing.id
                      ? Severity::critical
                      : severity,
                  data.text(run.name),
                  {},
                  {{"owner", say("Owner"), duty.owner},
                   {"client", say("Client"), context.text(definition.client)},
                   {"scheduler", say("Scheduled by"), context.text(definition.scheduler)},
                   {"programs", say("Programs"), join_some(programs, 4)},
                   {"job_class", say("Class"), context.text(definition.job_class)}}};
  finding.importance = (duty.critical ? importance::critical_job : 0) +
                       (data.names[definition.job_class] == "A" ? importance::class_a : 0);
  const FailureKind failure = run.status == JobStatus::aborted ? failure_kind(run, data) : FailureKind::other;
  if (failure != FailureKind::other)
    finding.importance += failure == FailureKind::dump ? importance::dump : importance::cancelled_by_hand;
  return finding;
}

Finding SeriesCase::finding(Rule rule, Severity severity, const JobRun& run) const {
  Finding finding = finding_on(run, rule, severity, context, settings);
  finding.evidence.push_back({"kind", say("Kind of job"), label_of(habit.kind)});
  if (habit.period > 0 || habit.kind == JobKind::triggered) finding.importance += importance::expected_to_run;
  return finding;
}

bool SeriesCase::is_private(const JobRun& run) const {
  // A smaller export is a selection, whose jobs were chosen because they matter.
  constexpr std::size_t jobs_of_a_whole_system = 100;
  const Snapshot& data = context.data;
  const JobDefinition& definition = data.definition(run);
  const JobDuty duty = duty_of(data.names[run.name], settings.duties);
  if (habit.kind != JobKind::ad_hoc || duty.critical || !duty.owner.empty() ||
      data.names[definition.job_class] == "A")
    return false;
  if (const FailureKind kind = failure_kind(run, data); kind != FailureKind::other)
    return kind == FailureKind::by_hand;
  return data.jobs.size() >= jobs_of_a_whole_system &&
         (definition.user == Name::none || definition.user == definition.scheduler);
}

void check_jobs(const Context& context, const JobSettings& settings, const RunningJobs& running,
                const Selection& selection, const std::vector<JobGroup>& families, Report& report) {
  const Snapshot& data = context.data;
  const std::vector<std::span<const JobRuns>> groups =
      group_dated_jobs(selection.jobs(), families, data.names);

  // The order in which threads add findings does not matter: `conclude` sorts them by their content.
  std::mutex mutex;
  std::vector<GappedSeries> gapped;
  parallel_for(groups.size(), context.threads, [&](std::size_t i) {
    for (Series& series : split_into_series(groups[i], data)) {
      const SeriesCase job{context, settings, running, series, habit_of(series, data)};
      const Context as_known = context.about(groups[i].back().back().name);
      const SeriesCase known_job{as_known, settings, running, series, job.habit};
      std::vector<Finding> found = check_running(job);
      for (const auto check : {check_failing, check_slowing, check_overdue, check_overlap}) {
        if (std::optional<Finding> finding = check(check == check_overdue ? known_job : job))
          found.push_back(std::move(*finding));
      }
      std::vector<MissedSlots> gaps = find_missed_slots(known_job);
      if (found.empty() && gaps.empty()) continue;
      const std::lock_guard lock(mutex);
      std::move(found.begin(), found.end(), std::back_inserter(report.findings));
      if (!gaps.empty()) gapped.push_back({std::move(series), job.habit, std::move(gaps)});
    }
  });

  for (GappedSeries& each : gapped)
    std::erase_if(each.gaps, [&](const MissedSlots& gap) {
      return gap.after < context.data.runs_complete_since && !gap.open_ended;
    });
  excuse_silences(gapped, context, report);
  check_suspended(context, selection, report);
  for (const GappedSeries& each : gapped) {
    if (!each.gaps.empty())
      report.findings.push_back(
          missed_run_finding({context, settings, running, each.series, each.habit}, each.gaps));
  }
}

}  // namespace basiscope
