#include "jobs/check.hpp"

#include <fmt/core.h>

#include "jobs/failure_reason.hpp"
#include "rules/jobs.hpp"
#include "schedule/deadline.hpp"
#include "util/text.hpp"

namespace basiscope {

const Rule rules::job_deadline{.id = "job.deadline",
                               .title = say("Job misses its deadline"),
                               .area = "jobs",
                               .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
                               .role = Rule::Role::separate,
                               .is_about_jobs = true,
                               .manual =
                                   "It missed its [deadline](morning.md#owners-critical-jobs-and-deadlines), "
                                   "or will by its usual runtime."};

namespace {

using Outcome = DeadlineState::Outcome;

std::string why_late(const DeadlineState& state, const Context& context) {
  if (state.run == nullptr) return "The export has no run for that day";
  if (const JobRun* const obstacle = state.obstacle) {
    const std::string reason = failure_reason(*obstacle, context.data);
    return fmt::format("{} {}{}",
                       obstacle == state.run
                           ? "Its run"
                           : fmt::format("It waits for {}, which", context.data.names[obstacle->name]),
                       obstacle->status == JobStatus::aborted   ? "was cancelled"
                       : obstacle->status == JobStatus::running ? "is active for far longer than usual"
                                                                : "is not released",
                       reason.empty() ? "" : ": " + reason);
  }
  if (state.run->status == JobStatus::finished) return "It ended at " + context.at(state.end);
  return "By the usual runtimes it will end at " + context.at(state.end);
}

Finding deadline_finding(const DeadlineState& state, const JobRun& run, const Context& context,
                         const JobSettings& settings) {
  Finding finding = finding_on(run, rules::job_deadline, Severity::warning, context, settings);
  const std::string owner = finding.fact("owner").exact();
  finding.summary =
      fmt::format("It {} by {}. {}.", state.outcome == Outcome::missed ? "should have ended" : "must end",
                  context.at(state.deadline), why_late(state, context));
  finding.evidence.insert(finding.evidence.end(),
                          {{"deadline", say("Deadline"), context.time(state.deadline)},
                           {"state", say("State"), state.outcome == Outcome::missed ? "missed" : "at risk"},
                           {"end", say("End, real or expected"), context.time(state.end)},
                           {"reason", say("Why"), why_late(state, context)}});
  finding.action = fmt::format(
      "Tell {}. {}", owner.empty() ? "its owner" : owner,
      state.end
          ? "See which job, or which step of its chain, took the time. Start that earlier or make it shorter."
          : "Look the job up in SM37, remove the cause, and agree when the run is made up.");
  finding.importance += importance::blocks_others;
  if (state.obstacle != nullptr && state.obstacle != state.run)
    finding.under =
        fmt::format("{}:{}", rules::job_chain_blocked.id, context.data.names[state.obstacle->name]);
  return finding;
}

}  // namespace

void check_deadlines(const Context& context, const JobSettings& settings, const Selection& selection,
                     Report& report) {
  constexpr std::array outcomes{"met", "on course", "at risk", "missed"};
  if (settings.duties.empty()) return;
  const Snapshot& data = context.data;
  warn_of_unknown_jobs(data, settings.duties, report);
  Table table{"deadlines",
              jobs_section,
              say("Deadlines"),
              {{"job", say("Job")},
               {"state", say("State")},
               {"deadline", say("Deadline"), Unit::time},
               {"end", say("End, real or expected"), Unit::time},
               {"owner", say("Owner")}}};
  for (const auto& [name, duty, series] : jobs_with_deadlines(selection.jobs(), context.facts)) {
    bool reported = false;
    const UtcTime now = context.about(series.runs.back()->name).now;
    for (const DeadlineState& state :
         judge_deadlines(series, duty.deadline.value_or(0), now, now, context.facts)) {
      table.rows.push_back({name, outcomes[static_cast<std::size_t>(state.outcome)],
                            context.time(state.deadline), context.time(state.end), duty.owner});
      if (state.outcome >= Outcome::at_risk && !std::exchange(reported, true))
        report.findings.push_back(deadline_finding(
            state, state.run != nullptr ? *state.run : *series.runs.back(), context, settings));
    }
  }
  report.add(std::move(table));
}

}  // namespace basiscope
