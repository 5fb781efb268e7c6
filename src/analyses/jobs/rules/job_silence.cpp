#include "checks/jobs.hpp"
#include "jobs/missed_runs.hpp"
#include "schedule/projection.hpp"
#include "schedule/shortage.hpp"

namespace basiscope {
namespace {

JobFinding silence_finding(Interval silence, const Context& context) {
  const Seconds length = silence.to - silence.from;
  const TimeSpan time{context.data.local(silence.from), context.data.local(silence.to)};
  JobFinding finding{{rules::job_silence, length > one_day ? Severity::warning : Severity::info}};
  finding.word_subject(joined({time.from}, ""));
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

/// The as-of time lies after the last start or end of any job, by more than the schedule explains.
std::optional<JobFinding> check_standstill(const Context& context) {
  const Snapshot& data = context.data;
  const UtcTime last = data.last_job_activity;
  if (!data.coverage(TableId::jobs).is_current() || data.coverage(TableId::jobs).is_selection() ||
      !is_standstill(context.facts, context.now))
    return std::nullopt;
  JobFinding finding = silence_finding({last, context.now}, context);
  finding.severity = Severity::warning;
  finding.summary =
      say("No job has started or ended since {time}, which is {span} before the as-of time. Either the "
          "system stands still, or the export is that old.",
          context.time(last), Value::seconds(context.now - last));
  finding.action =
      say("Look in SM37 whether jobs are running, and in SM50 whether there are background processes. If all "
          "is well, export the jobs again.");
  finding.to_do.when = data.local(last);
  return finding;
}

/// Both missed runs and late starts may show such a time.
JobFindings check_silences(const JobCase& jobs) {
  const Context& context = jobs.context;
  JobFindings findings;
  const std::vector<MissedRuns::Silence>& silences = jobs.get<MissedRuns>().silences;
  if (!silences.empty()) {
    const auto longest = std::max_element(silences.begin(), silences.end(), [](const auto& a, const auto& b) {
      return a.time.to - a.time.from < b.time.to - b.time.from;
    });
    JobFinding& finding = findings.emplace_back(silence_finding(longest->time, context));
    if (silences.size() > 1)
      finding.summary.add(say("It is the longest of {count} such times.", silences.size()));
    finding.evidence.push_back({"jobs", say("Periodic jobs that missed runs"), std::ssize(longest->gaps)});
  }
  const std::vector<Interval>& downtimes = context.facts.get<LateStarts>().downtimes;
  if (!downtimes.empty() && context.data.coverage(TableId::jobs).has_all_outcomes() &&
      context.now - downtimes.back().to <= one_day) {
    JobFinding latest = silence_finding(downtimes.back(), context);
    if (findings.empty() || findings.front().subject != latest.subject) findings.push_back(std::move(latest));
  }
  if (std::optional<JobFinding> standstill = check_standstill(context))
    findings.push_back(std::move(*standstill));
  return findings;
}

}  // namespace

/// No job at all started for a time, and three or more periodic jobs missed runs in it. It is also raised if
/// three or more jobs started late after such a time within the last day. The system was down, or the export
/// has a hole, so the missed runs are not reported for each job. The finding is a warning if that time is
/// longer than a day, or if it stands for the warnings of three or more jobs. Otherwise it is a note. A
/// standstill that lasts until the as-of time is always a warning: runs were due in it, or it is longer than
/// a day.
const Rule rules::job_silence{.id = "job.silence",
                              .title = say("No job ran"),
                              .area = "jobs",
                              .link = {say("Open the runs"), "runs"},
                              .is_about_jobs = true,
                              .manual =
                                  "No job started for a time, although several were due. Either the system "
                                  "was down, or the export has a gap."};

const JobCheck checks::job_silence{.morning = say("no job ran"), .on_system = check_silences};

}  // namespace basiscope
