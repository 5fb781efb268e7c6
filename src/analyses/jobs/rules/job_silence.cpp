#include "checks/jobs.hpp"
#include "jobs/missed_slots.hpp"
#include "schedule/shortage.hpp"

namespace basiscope {
namespace {

JobFinding silence_finding(Interval silence, const Context& context) {
  const Seconds length = silence.to - silence.from;
  const TimeSpan time{context.data.local(silence.from), context.data.local(silence.to)};
  JobFinding finding{
      {rules::job_silence, length > one_day ? Severity::warning : Severity::info, format_time(time.from)}};
  finding.summary =
      say("No job started from {from} to {to}. That is taken as downtime or a hole in the export, and not "
          "reported for each job.",
          time.from, time.to);
  finding.evidence = {{"length_s", say("Length"), Value::seconds(length)}};
  finding.action =
      say("If the system was up, export that time from SM37 or TBTCO too. If it was down, ask the owners of "
          "periodic jobs whether runs must be made up.");
  finding.focus = time;
  if (time.to >= context.data.local(context.now - one_day)) finding.is_news = true;
  return finding;
}

/// Both missed runs and late starts may show such a time.
JobFindings check_silences(const JobCase& jobs) {
  const Context& context = jobs.context;
  JobFindings findings;
  if (const auto& silences = jobs.get<MissedRuns>().silences; !silences.empty()) {
    const auto longest = std::max_element(silences.begin(), silences.end(), [](const auto& a, const auto& b) {
      return a.time.to - a.time.from < b.time.to - b.time.from;
    });
    JobFinding& finding = findings.emplace_back(silence_finding(longest->time, context));
    if (silences.size() > 1)
      finding.summary.add(say("It is the longest of {count} such times.", silences.size()));
    finding.evidence.push_back(
        {"jobs", say("Periodic jobs that missed runs"), static_cast<std::int64_t>(longest->jobs)});
  }
  const std::vector<Interval>& downtimes = context.facts.get<LateStarts>().downtimes;
  if (!downtimes.empty() && context.data.coverage(TableId::jobs).has_all_outcomes() &&
      context.now - downtimes.back().to <= one_day) {
    JobFinding latest = silence_finding(downtimes.back(), context);
    if (findings.empty() || findings.front().subject != latest.subject) findings.push_back(std::move(latest));
  }
  return findings;
}

}  // namespace

const Rule rules::job_silence{
    .id = "job.silence",
    .title = say("No job ran"),
    .area = "jobs",
    .link = {say("Open the runs"), "runs"},
    .is_about_jobs = true,
    .manual =
        "No job at all started for a time, and three or more periodic jobs missed runs in it. It is also "
        "raised if three or more jobs started late after such a time within the last day. The system was "
        "down, or the export has a hole, so the missed runs are not reported for each job. The finding is a "
        "warning if that time is longer than a day, or if it stands for the warnings of three or more jobs. "
        "Otherwise it is a note."};

const JobCheck checks::job_silence{.morning = say("no job ran"), .on_system = check_silences};

}  // namespace basiscope
