#include "jobs/views/run_lists.hpp"

#include "analysis/schedule_words.hpp"
#include "analysis/shortlist.hpp"
#include "jobs/failure_reason.hpp"
#include "schedule/job_group.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// For the lists that the user did not ask for.
constexpr std::size_t most_listed_runs = 1000;

/// Runs that have not started come last.
bool is_later_run(const JobRun* a, const JobRun* b) {
  const auto started = [](const JobRun* run) { return run->start || has_ended(run->status); };
  return std::tuple(started(b), b->when(), a) < std::tuple(started(a), a->when(), b);
}

std::string cause_of_delay(const LateRun& late, const Snapshot& data) {
  const JobDefinition& definition = data.definition(*late.run);
  const std::string stated =
      definition.delay_reason == Name::none ? "" : "SM37 says: " + data.text(definition.delay_reason);
  if (late.after_downtime || late.shortage)
    return (late.shortage ? "No free background process" : "The system was down") +
           (stated.empty() ? "" : ". " + stated);
  if (!stated.empty()) return stated;
  return definition.event != Name::none ? "Waited for its event" : "Not explained by the exported runs";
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
         id_of(run->status), when(run->has_runtime(), Value::seconds(run->runtime())),
         failure_reason(*run, data), when(run->has_delay(), Value::seconds(run->delay())),
         context.time(run->planned), run->count.text(), context.text(definition.client),
         context.text(definition.scheduler), context.text(data.place(*run).server),
         when(run->counted, std::int64_t{run->weight})});
  }
  report.add(std::move(table));
}

void add_selected_runs(const Context& context, const Selection& selection, Report& report) {
  auto latest = shortlist<const JobRun*>(context.row_limit, is_later_run);
  selection.for_each([&](const JobRun& run) { latest.add(&run); });
  Table table{"runs", jobs_section, say("Selected runs, latest first")};
  const std::vector<const JobRun*> runs = latest.take(table);
  add_run_table(std::move(table), runs, context, report);
}

void add_failures(const Context& context, Report& report) {
  auto latest = shortlist<const JobRun*>(std::min(context.row_limit, most_listed_runs), is_later_run);
  for (const JobRun& run : context.data.runs) {
    if (run.status == JobStatus::aborted) latest.add(&run);
  }
  Table table{"failures", jobs_section, say("Cancelled runs, latest first")};
  const std::vector<const JobRun*> runs = latest.take(table);
  add_run_table(std::move(table), runs, context, report);
}

void add_late_starts(const Context& context, const Selection& selection, const Occupancy& occupancy,
                     const LateStarts& late, Report& report) {
  const Snapshot& data = context.data;
  auto longest = shortlist<LateRun>(
      selection.is_everything() ? std::min(context.row_limit, most_listed_runs) : context.row_limit,
      [](const LateRun& a, const LateRun& b) {
        return std::pair(b.run->delay(), a.run) < std::pair(a.run->delay(), b.run);
      });
  std::int64_t all = 0;
  std::int64_t explained = 0;
  std::int64_t after_downtime = 0;
  for (const LateRun& each : late.runs) {
    if (!selection.has(*each.run)) continue;
    longest.add(each);
    ++all;
    explained += each.shortage ? 1 : 0;
    after_downtime += each.after_downtime ? 1 : 0;
  }
  report.metrics.push_back({{"jobs.late_starts", say("Late starts"), all}, load_section});
  report.metrics.push_back(
      {{"jobs.late_for_lack_of_processes", say("Late for lack of a process"), explained}, load_section});

  report.metrics.push_back(
      {{"jobs.late_after_downtime", say("Late after a downtime"), after_downtime}, load_section});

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
       {"job_count", say("Job count")}},
      say("A shortage explains a late start if the job's server was full for at least half of the wait.")};
  const std::vector<LateRun> listed = longest.take(table);
  const std::vector<std::map<Name, Seconds>> holders = holders_of_waits(listed, context.facts);
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const JobRun* const run = listed[i].run;
    table.rows.push_back({context.text(run->name), context.time(run->planned), Value::seconds(run->delay()),
                          cause_of_delay(listed[i], data), join_some(top_names(holders[i], data), 4),
                          server_label(occupancy.server_of(*run), data), run->count.text()});
  }
  report.add(std::move(table));
}

}  // namespace basiscope
