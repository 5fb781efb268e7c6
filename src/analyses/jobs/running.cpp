#include <fmt/core.h>

#include "jobs/check.hpp"
#include "rules/jobs.hpp"

namespace basiscope {
namespace {

std::string sign_of_death(const Liveness& liveness, const JobPlace& place) {
  if (liveness.sign == Liveness::Sign::no_such_process)
    return fmt::format("{} has no process with id {}", liveness.instance, place.pid);
  if (liveness.sign == Liveness::Sign::none_busy)
    return fmt::format("no background process of {} is busy", liveness.instance);
  return liveness.sign == Liveness::Sign::idle ? "its work process is idle"
                                               : "its work process is not a background process";
}

Finding running_finding(const SeriesCase& job, const JobRun& run, const Liveness& liveness) {
  const std::string active =
      fmt::format("It has been shown as active for {}", format_duration(liveness.elapsed));
  const std::string usual = liveness.longest_before ? ", while its longest finished run took " +
                                                          format_duration(*liveness.longest_before)
                                                    : "";
  const JobPlace& place = job.context.data.place(run);
  Finding finding;
  switch (liveness.proof) {
    case Liveness::Proof::dead:
      finding = job.finding(rules::job_stale_running, Severity::critical, run);
      finding.summary =
          fmt::format("{}, but {}. The job is not running.", active, sign_of_death(liveness, place));
      finding.action = say(
          "Confirm it in SM50, then let SM37 check the job's status. Ask its owner what the run left undone "
          "before repeating it. "
          "Make sure that BTCAUX07 runs hourly.");
      break;
    case Liveness::Proof::alive:
      finding = job.finding(rules::job_long_running, Severity::warning, run);
      finding.summary = fmt::format("{}{}. It is alive: process {} is busy.", active, usual, place.pid);
      finding.action =
          say("See in SM50 what the process is doing, and ask the job's owner before cancelling it.");
      break;
    case Liveness::Proof::none:
      finding = job.finding(rules::job_suspect_running, Severity::warning, run);
      finding.summary =
          fmt::format("{}{}. Without a process list, it is not known whether it really runs.", active, usual);
      finding.action = say(
          "Look for its work process in SM50 or SM66, or add a work process list to the exports. If it has "
          "none, let SM37 check the job's status.");
      break;
  }
  finding.evidence.insert(
      finding.evidence.end(),
      {{"job_count", say("Job count"), run.count.text()},
       {"start", say("Started"), job.context.time(run.start)},
       {"elapsed_s", say("Active for"), Value::seconds(liveness.elapsed)},
       {"longest_before_s", say("Longest finished run"),
        when(liveness.longest_before.has_value(), Value::seconds(liveness.longest_before.value_or(0)))},
       {"server", say("Server"), job.context.text(place.server)},
       {"work_process", say("Work process"),
        when(place.process != JobPlace::absent, Value::id(place.process))},
       {"pid", say("Process id"), when(place.pid != JobPlace::absent, Value::id(place.pid))}});
  finding.impact = static_cast<double>(liveness.elapsed);
  return finding;
}

}  // namespace

std::vector<Finding> check_running(const SeriesCase& job) {
  std::vector<Finding> findings;
  if (job.running.empty()) return findings;
  for (const JobRun* run : job.series.runs) {
    const auto found = run->status == JobStatus::running ? job.running.find(run) : job.running.end();
    if (found != job.running.end() &&
        (found->second.proof == Liveness::Proof::dead || found->second.far_too_long)) {
      findings.push_back(running_finding(job, *run, found->second));
    }
  }
  return findings;
}

}  // namespace basiscope
