#include "app/run/provenance.hpp"

#include <fmt/core.h>

#include "app/command.hpp"

namespace basiscope {
namespace {

void explain_as_of(const Context& context, const AsOf& exported, bool chosen, Report& report) {
  if (!exported.time) return;
  if (!chosen && exported.stray) {
    report.warnings.push_back(
        {.cause = fmt::format("a few rows are dated months after all others, up to {}; the as-of time is {}",
                              context.at(exported.stray), context.at(context.now)),
         .remedy = "Check those rows, and give the time of the export with --now."});
  }
  if (!chosen) {
    report.assumptions.push_back(fmt::format("The as-of time is {}. --now sets another.", exported.source));
    return;
  }
  const UtcTime activity = context.data.last_job_activity;
  if (activity && context.now - exported.time > one_day) {
    report.warnings.push_back(
        {.cause = fmt::format(
             "--now is {} after the export, so jobs that were waiting or active then look overdue or hung",
             format_duration(context.now - exported.time)),
         .remedy = "Leave it out unless the system really stood still."});
  } else if (activity - context.now > one_hour) {
    report.warnings.push_back(
        {.cause = fmt::format("the data goes on until {}, after --now, and those later rows count too",
                              context.at(activity)),
         .remedy = "To look at an earlier time, use `jobs --until`."});
  }
}

}  // namespace

void add_provenance(const Context& context, const AsOf& exported, bool chosen, Report& report) {
  const Snapshot& data = context.data;
  report.version = program_version;
  report.as_of = data.local(context.now);
  report.zone = data.zone.name();
  report.skipped_files = data.skipped_files;
  report.warnings = data.warnings;
  for (const InputFile& input : data.inputs) {
    report.inputs.push_back({input.name, std::string(spec_of(input.table).name), input.format, input.encoding,
                             input.tally.used, input.tally.skipped, input.tally.rejected});
  }
  explain_as_of(context, exported, chosen, report);
  if (!data.zone.known() && exported.time) {
    report.assumptions.push_back(
        fmt::format("No time zone was given, so times are taken as they stand: a run across a clock change "
                    "is an hour off{}. --tz settles that.",
                    data.has(TableId::spool) && data.has_jobs()
                        ? ", and spool times, which are UTC, may differ from job times"
                        : ""));
  }
  for (const auto& [table, rows] : data.merged_rows) {
    if (rows > 0)
      report.assumptions.push_back(
          fmt::format("{} of {} had the key of another. Only the later state counts.", counted(rows, "row"),
                      spec_of(table).name));
  }
  report.assumptions.emplace_back(size_convention);
}

}  // namespace basiscope
