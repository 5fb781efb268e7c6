#include "analysis/shortlist.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/limits.hpp"
#include "jobs/survey.hpp"
#include "jobs/views/views.hpp"
#include "schedule/shortage.hpp"

namespace basiscope {
namespace {

/// For the lists that the user did not ask for.
constexpr std::size_t most_listed_runs = 1000;

/// Runs that have not started come last.
bool is_later_run(const JobRun* a, const JobRun* b) {
  const auto started = [](const JobRun* run) { return run->start || has_ended(run->status); };
  return std::tuple(started(b), b->when(), a) < std::tuple(started(a), a->when(), b);
}

Message cause_of_delay(const LateRun& late, const Snapshot& data) {
  const JobDefinition& definition = data.definition(*late.run);
  if (const std::string_view stated = data.names[definition.delay_reason]; !stated.empty()) {
    if (late.shortage) return say("No free background process. SM37 says: {reason}", stated);
    return late.after_downtime ? say("The system was down. SM37 says: {reason}", stated)
                               : say("SM37 says: {reason}", stated);
  }
  if (late.shortage) return say("No free background process");
  if (late.after_downtime) return say("The system was down");
  return definition.event != Name::none ? say("Waited for its event")
                                        : say("Not explained by the exported runs");
}

bool shows_delays(const Facts& facts) {
  return facts.get<Occupancy>().window().from && has_planned_starts(facts.data);
}

}  // namespace

void add_run_table(Table table, const std::vector<const JobRun*>& runs, const Context& context,
                   Report& report) {
  const Snapshot& data = context.data;
  table.columns = {{"job", say("Job")},
                   {"start", say("Start"), Unit::time},
                   {"status", say("Status")},
                   {"runtime_s", say("Runtime"), Unit::seconds},
                   {"reason", say("Reason in the log")},
                   {"delay_s", say("Delay"), Unit::seconds},
                   {"planned", say("Planned start"), Unit::time},
                   {"job_count", say("Job count")},
                   {"client", say("Client")},
                   {"scheduler", say("Scheduled by")},
                   {"server", say("Server")},
                   {"count", say("Rows counted"), Unit::count}};
  for (const JobRun* run : runs) {
    const JobDefinition& definition = data.definition(*run);
    table.rows.push_back(
        {context.text(run->name),
         run->coarse && run->start ? Value::date(data.local(run->start).day()) : context.time(run->start),
         status_term(run->status), when(run->has_runtime(), Value::seconds(run->runtime())),
         failure_reason(*run, data), when(run->has_delay(), Value::seconds(run->delay())),
         context.time(run->planned), run->count.text(), context.text(definition.client),
         context.text(definition.scheduler), context.text(data.place(*run).server),
         when(run->counted, std::int64_t{run->weight})});
  }
  report.add(std::move(table));
}

void add_selected_runs(const JobCase& jobs, Report& report) {
  const Context& context = jobs.context;
  auto latest = shortlist<const JobRun*>(context.row_limit, is_later_run);
  jobs.selection.for_each([&](const JobRun& run) { latest.add(&run); });
  Table table{"runs", jobs_section, say("Selected runs, latest first")};
  const std::vector<const JobRun*> runs = latest.take(table);
  add_run_table(std::move(table), runs, context, report);
}

void add_failures(const JobCase& jobs, Report& report) {
  const Context& context = jobs.context;
  auto latest = shortlist<const JobRun*>(std::min(context.row_limit, most_listed_runs), is_later_run);
  for (const JobRun* run : jobs.get<Survey>().totals.cancelled) latest.add(run);
  Table table{"failures", jobs_section, say("Cancelled runs, latest first")};
  const std::vector<const JobRun*> runs = latest.take(table);
  add_run_table(std::move(table), runs, context, report);
}

void count_late_starts(const JobCase& jobs, Report& report) {
  if (!shows_delays(jobs.context.facts)) return;
  std::int64_t all = 0;
  std::int64_t explained = 0;
  std::int64_t after_downtime = 0;
  for (const LateRun& each : jobs.context.facts.get<LateStarts>().runs) {
    if (!jobs.selection.has(*each.run)) continue;
    ++all;
    explained += each.shortage ? 1 : 0;
    after_downtime += each.after_downtime ? 1 : 0;
  }
  report.metrics.push_back({{"jobs.late_starts", say("Late starts"), all}, load_section});
  report.metrics.push_back(
      {{"jobs.late_for_lack_of_processes", say("Late for lack of a process"), explained}, load_section});

  report.metrics.push_back(
      {{"jobs.late_after_downtime", say("Late after a downtime"), after_downtime}, load_section});
}

void add_late_starts(const JobCase& jobs, Report& report) {
  const Context& context = jobs.context;
  if (!shows_delays(context.facts)) return;
  const Occupancy& occupancy = context.facts.get<Occupancy>();

  const Snapshot& data = context.data;
  auto longest = shortlist<LateRun>(
      jobs.selection.is_everything() ? std::min(context.row_limit, most_listed_runs) : context.row_limit,
      [](const LateRun& a, const LateRun& b) {
        return std::pair(b.run->delay(), a.run) < std::pair(a.run->delay(), b.run);
      });
  for (const LateRun& each : context.facts.get<LateStarts>().runs) {
    if (jobs.selection.has(*each.run)) longest.add(each);
  }
  Table table{
      "late_starts",
      load_section,
      say("Late starts, longest first"),
      {{"job", say("Job")},
       {"planned", say("Planned start"), Unit::time},
       {"delay_s", say("Delay"), Unit::seconds},
       {"cause", say("Cause")},
       {"holders", say("Held the processes")},
       {"server", say("Server")},
       {"job_count", say("Job count")},
       {"start", say("Start"), Unit::time, true}},
      say("A shortage explains a late start if the job's server was full for at least half of the wait.")};
  const std::vector<LateRun> shown = longest.take(table);
  const std::vector<std::map<Name, Seconds>> holders = holders_of_waits(shown, context.facts);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const JobRun* const run = shown[i].run;
    table.rows.push_back({context.text(run->name), context.time(run->planned), Value::seconds(run->delay()),
                          cause_of_delay(shown[i], data), listed(top_names(holders[i], data), 4),
                          server_label(occupancy.server_of(*run), data), run->count.text(),
                          context.time(run->start)});
  }
  report.add(std::move(table));
}

}  // namespace basiscope
