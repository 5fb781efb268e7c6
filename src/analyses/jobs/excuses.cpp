#include "jobs/excuses.hpp"

#include <set>

#include "jobs/failure_reason.hpp"
#include "jobs/missed_runs.hpp"
#include "jobs/process_chain.hpp"
#include "jobs/survey.hpp"
#include "rules/jobs.hpp"
#include "schedule/process_chains.hpp"

namespace basiscope {
namespace {

/// Runs that have the same excuse make one entry.
class Excuses {
 public:
  explicit Excuses(const Context& context) : context_(context) {}

  void add(Phrase what, const Message& why, const std::string& job, UtcTime time, std::int64_t runs = 1) {
    Group& group = groups_[{what.english, why.text()}];
    group.entry = {term("excused", say("excused")),
                   what,
                   {},
                   {},
                   why,
                   {},
                   std::max(group.entry.when, context_.data.local(time))};
    group.jobs.insert(job);
    group.runs += runs;
  }

  void add(Phrase what, const Message& why, const JobRun& run, UtcTime time, std::int64_t runs = 1) {
    add(what, why, job_label(run, context_.data), time, runs);
  }

  std::vector<MorningEntry> entries() && {
    std::vector<MorningEntry> all;
    for (auto& [key, group] : groups_) {
      std::set<std::string> owners;
      for (const std::string& job : group.jobs)
        owners.insert(duty_of(job, context_.facts.system.jobs.duties).owner);
      group.entry.subject = listed(group.jobs);
      group.entry.owner = owners.size() == 1 ? *owners.begin() : "";
      group.entry.runs = when(group.runs > 0, group.runs);
      all.push_back(std::move(group.entry));
    }
    return all;
  }

 private:
  struct Group {
    MorningEntry entry;
    std::set<std::string> jobs;
    std::int64_t runs = 0;
  };

  const Context& context_;
  std::map<std::pair<std::string_view, std::string>, Group> groups_;
};

constexpr Phrase was_cancelled = say("cancelled");
constexpr Phrase did_not_run = say("did not run");
constexpr Phrase was_unreadable = say("unreadable");

void excuse_cancellations(const JobCase& jobs, const JobFindings& news, Excuses& excuses) {
  const Snapshot& data = jobs.context.data;
  std::set<std::string> reported;
  for (const JobFinding& each : news) {
    if (each.run != nullptr && each.run->status == JobStatus::aborted)
      reported.insert(job_label(*each.run, data));
  }
  std::map<std::string, UtcTime> made_up;
  for (const Cancellation& each : jobs.get<Survey>().cancellations) {
    UtcTime& latest = made_up[job_label(*each.run, data)];
    latest = std::max(latest, each.made_up);
  }
  for (const Cancellation& each : jobs.get<Survey>().cancellations) {
    const JobRun& run = *each.run;
    const std::string job = job_label(run, data);
    if (reported.contains(job)) continue;
    const Message why =
        each.made_up       ? say("A later run of the same work finished at {time}.", data.local(made_up[job]))
        : !each.is_private ? say("It is older than the threshold failing_recent_days allows.")
        : failure_kind(run, data) == FailureKind::by_hand
            ? say("It was started ad hoc, and its log says that it was cancelled by hand.")
            : say("It was started ad hoc, under a user that runs no scheduled jobs.");
    excuses.add(was_cancelled, why, run, last_seen(run));
  }
}

Message why_not_due(const Due& due, const JobRun& run, const Context& context) {
  const Value day = Value::date(context.data.local(due.time).day());
  const Value calendar = context.text(context.data.definition(run).calendar);
  switch (due.source) {
    case HolidaySource::config: return say("The config says that {day} is a holiday.", day);
    case HolidaySource::tfacs: return say("TFACS says that {day} is no workday.", day);
    case HolidaySource::resumed:
      return say(
          "SAP left out {day} for the jobs of factory calendar {calendar}, and planned later runs. So it is "
          "taken as a holiday.",
          day, calendar);
    case HolidaySource::others_rested:
      return say("The workday jobs rested on {day}, while the daily ones ran. So it is taken as a holiday.",
                 day);
    case HolidaySource::none: break;
  }
  return say("Neither a calendar nor an earlier week shows that it runs on a day like {day}.", day);
}

void excuse_missing_runs(const JobCase& jobs, Excuses& excuses) {
  const Context& context = jobs.context;
  const MissedRuns& missed = jobs.get<MissedRuns>();
  for (const Absence& each : missed.absences) {
    for (const Due& due : each.excused)
      excuses.add(did_not_run, why_not_due(due, *each.last_run, context), *each.last_run, due.time);
  }
  for (const auto& [time, gaps] : missed.silences) {
    const Message why =
        say("No job at all started from {from} to {to}.", context.time(time.from), context.time(time.to));
    for (const auto& [run, gap] : gaps) {
      if (context.now - gap.slots.to <= one_day) excuses.add(did_not_run, why, *run, gap.slots.to, gap.count);
    }
  }
}

void excuse_chains(const JobCase& jobs, Excuses& excuses) {
  const Context& context = jobs.context;
  for (const auto& [chain, runs] : context.facts.get<ProcessChains>().runs) {
    UtcTime finished;
    for (auto run = runs.rbegin();
         run != runs.rend() && context.now - std::max(run->time.from, run->time.to) <= one_day; ++run) {
      if (run->state == ChainState::finished && !finished) finished = run->time.from;
      if (run->state == ChainState::failed && finished && is_selected(chain, jobs))
        excuses.add(
            say("failed"),
            say("The run of this process chain that began at {time} has finished.", context.time(finished)),
            context.data.text(chain), run->time.from);
    }
  }
}

/// Rejected rows that may be failures are a finding.
void excuse_unreadable(const JobCase& jobs, Excuses& excuses, Scrutiny& scrutiny) {
  const Context& context = jobs.context;
  const Snapshot& data = context.data;
  jobs.selection.for_each([&](const JobRun& run) {
    const bool is_recent = context.now - last_seen(run) <= (run.coarse ? 2 : 1) * one_day;
    if (run.status == JobStatus::unknown && is_recent)
      excuses.add(was_unreadable, say("Its status is not understood, so the check is not rated."), run,
                  run.when(), run.weight);
    if (run.status != JobStatus::aborted || run.is_exact() || !is_recent) return;
    excuses.add(was_cancelled, say("It is only counted or has no time of day, so the check is not rated."),
                run, run.when(), run.weight);
    scrutiny.note_blind_spot(true);
  });
  for (const InputFile& input : data.inputs) {
    if (table_behind(input.table) == TableId::jobs && !input.tally.rejected.empty() &&
        !data.unjudged_rows.contains(TableId::jobs))
      excuses.add(was_unreadable, say("The rows were rejected, but their status shows that they finished."),
                  input.name, {}, total(input.tally.rejected));
  }
  for (const Diagnostic& skipped : data.skipped_files)
    excuses.add(say("file skipped"), say("It was not used: {cause}.", skipped.cause), skipped.file, {}, 0);
}

}  // namespace

std::vector<MorningEntry> excuses_of(const JobCase& jobs, const JobFindings& news, const JobFindings& notes,
                                     Scrutiny& scrutiny) {
  Excuses excuses(jobs.context);
  excuse_cancellations(jobs, news, excuses);
  excuse_missing_runs(jobs, excuses);
  excuse_chains(jobs, excuses);
  excuse_unreadable(jobs, excuses, scrutiny);
  for (const JobFinding& note : notes) {
    if (!note.excuse.empty())
      excuses.add(note.rule.id == rules::job_slowing.id ? say("slower") : did_not_run, note.excuse,
                  note.subject, note.run != nullptr ? note.run->when() : UtcTime(), 0);
  }
  return std::move(excuses).entries();
}

}  // namespace basiscope
