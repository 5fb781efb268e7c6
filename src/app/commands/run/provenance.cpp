#include "commands/run/provenance.hpp"

#include "analysis/table_sizes.hpp"
#include "commands/command.hpp"
#include "facts/database_sizes.hpp"
#include "options/options.hpp"
#include "sap/extracts.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

void explain_own_times(const Context& context, std::optional<Area> area, Report& report) {
  std::vector<Value> ages;
  std::set<UtcTime> times;
  for (const auto& [table, time] : context.facts.as_of.by_table) {
    if (area && area_of(table) != area) continue;
    report.as_of_by_table[std::string(spec_of(table).name)] = context.data.local(time);
    ages.emplace_back(say("{table} as of {time}", spec_of(table).name, context.time(time)));
    if (!is_within_its_week(table, context.data.coverage(table), context.facts.as_of.latest - time))
      times.insert(time);
  }
  if (times.empty() || *times.rbegin() - *times.begin() <= one_sitting) return;
  report.warnings.push_back(
      {.cause = say("the exports seem to be of different ages, so each is judged as of its own time: {times}",
                    listed(ages)),
       .remedy = say("Export the older ones again. If they were taken together and a table was merely quiet, "
                     "give that time with {setting}.",
                     options::now)});
}

Message source_of(const AsOf& as_of) {
  using enum AsOf::Source;
  switch (as_of.source) {
    case job_activity: return say("The as-of time is the latest job activity in the data.");
    case newest_row:
      return say("The as-of time is that of the newest row of {table}.", spec_of(as_of.source_table).name);
    case title: return say("The as-of time is the date in the export's title line.");
    case extract: return say("The as-of time is that of the extract.");
    case history: return say("The as-of time is that of the latest addition to the history.");
    case process_list: return say("The as-of time is that of the work process list.");
    case chosen: break;
  }
  return {};
}

void explain_as_of(const Context& context, Report& report) {
  const AsOf& as_of = context.facts.as_of;
  if (as_of.source != AsOf::Source::chosen) {
    const bool is_one = std::all_of(as_of.by_table.begin(), as_of.by_table.end(),
                                    [&](const auto& each) { return each.second == context.now; });
    Message note =
        is_one ? source_of(as_of)
               : say("The as-of time is that of the export, as its newest row or its title shows it.");
    report.assumptions.push_back(note.add(say("You can choose another with {option}.", options::now)));
    return;
  }
  const UtcTime activity = context.data.last_job_activity;
  const UtcTime exported = AsOf(context.data).of(Area::jobs);
  if (activity && context.now - exported > (context.data.has_waiting_runs() ? one_hour / 2 : one_day)) {
    report.warnings.push_back({.cause = say("{setting} is {span} after the export, so jobs that were waiting "
                                            "or active then look overdue or hung",
                                            options::now, Value::seconds(context.now - exported)),
                               .remedy = say("Leave it out unless the system really stood still.")});
  } else if (activity - context.now > one_hour) {
    report.warnings.push_back(
        {.cause = say("the data goes on until {time}, after {setting}, and those later rows count too",
                      context.time(activity), options::now),
         .remedy = say("To look at an earlier time, filter the jobs with {setting}.", options::until)});
  }
}

}  // namespace

void add_provenance(const Context& context, std::optional<Area> area, Report& report) {
  const Snapshot& data = context.data;
  report.version = program_version;
  report.as_of = data.local(context.now);
  report.zone = data.zone.name();
  report.skipped_files = data.skipped_files;
  report.warnings = data.warnings;
  for (const InputFile& input : data.inputs) {
    report.inputs.push_back({input.name, std::string(spec_of(input.table).name), input.format, input.encoding,
                             input.tally.used, input.tally.skipped, input.tally.rejected});
    if (!data.coverages.contains(table_behind(input.table))) continue;
    report.inputs.back().coverage = input.coverage.id();
    report.inputs.back().coverage_reason = input.coverage.reason();
  }
  explain_own_times(context, area, report);
  explain_as_of(context, report);
  warn_of_idle_size_lists(context.facts, area, report);
  if (std::any_of(data.table_sizes.begin(), data.table_sizes.end(),
                  [](const TableSize& each) { return each.is_memory; }))
    report.assumptions.push_back(
        say("A size list gives sizes in memory, and not on disk. Figures that rest on it are memory too: "
            "they leave out tables that are not loaded, and LOBs that stay on disk."));
  else if (!data.table_sizes.empty() && context.facts.get<DatabaseSizes>().has_memory())
    report.assumptions.emplace_back(say("A size is on disk, unless it is said to be in memory."));
  if (!data.zone.known() && !context.facts.as_of.by_table.empty()) {
    Message note =
        data.has(TableId::spool) && data.has_jobs()
            ? say("No time zone was given, so times are used as exported: a run across a clock change is an "
                  "hour off, and spool times, which are UTC, may differ from job times.")
            : say("No time zone was given, so times are used as exported: a run across a clock change is an "
                  "hour off.");
    report.assumptions.push_back(note.add(say("You can give the zone with {setting}.", options::zone)));
  }
  if (data.past_runs_end)
    report.assumptions.push_back(
        say("Before {time}, this report has only the latest run of each job. The job report reads all runs "
            "in the history.",
            context.time(data.past_runs_end)));
  for (const auto& [table, rows] : data.merged_rows) {
    if (rows > 0)
      report.assumptions.push_back(
          say("{rows:# row|# rows} of {table} came twice. Each counts once, in its later state.", rows,
              spec_of(table).name));
  }
  if (!data.table_sizes.empty() || data.has(TableId::temse) || area != Area::jobs)
    report.assumptions.emplace_back(size_convention);
}

}  // namespace basiscope
