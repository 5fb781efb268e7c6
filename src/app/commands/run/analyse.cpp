#include "commands/run/analyse.hpp"

#include "buffer/advice/advise.hpp"
#include "commands/run/scope.hpp"
#include "database/analyse.hpp"
#include "facts/object_sizes.hpp"
#include "idocs/assumptions.hpp"
#include "jobs/analyse.hpp"
#include "jobs/housekeeping.hpp"
#include "jobs/morning.hpp"
#include "jobs/views/run_page.hpp"
#include "options/options.hpp"
#include "overview/overview.hpp"
#include "plan/plan.hpp"
#include "report/bounds.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

bool has_spool_data(const Snapshot& data) {
  return data.has_spool() || data.has(TableId::temse);
}

bool has_idoc_data(const Snapshot& data) {
  return data.has(TableId::idocs) || data.has(TableId::idoc_statuses) || data.has(TableId::idoc_segments);
}

bool has_message_data(const Snapshot& data) {
  return data.has_messages() || data.has(TableId::traffic) || !data.message_copies.empty();
}

bool has_more_than_buffers(const Snapshot& data) {
  return data.has_jobs() || has_spool_data(data) || has_idoc_data(data) || has_message_data(data);
}

/// The sizes of IDocs are shares of the listed tables, which only a whole export makes exact.
void bound_idoc_sizes(const Facts& facts, Report& report) {
  if (!facts.data.has(TableId::idocs) || !facts.sizes().are_bounds(TableId::idocs)) return;
  for (Table& table : report.tables) {
    if (table.id.starts_with("idocs_by_")) bound_sizes(table);
  }
  for (Metric& metric : report.metrics) {
    if (metric.key.starts_with("idocs.") && metric.value.unit == Unit::bytes)
      metric.value = at_most(true, metric.value);
  }
}

void analyse_for_plan(const Context& context, const Settings& /*settings*/, const Filters& /*filters*/,
                      Report& report) {
  if (context.data.has(TableId::idocs)) add_idoc_assumptions(context.facts, report);
  if (context.data.has_messages()) warn_of_unread_messages(context.data, report);
  report.main_tables = {"plan"};
  add_plan(context, report);
}

}  // namespace

void analyse_everything(const Context& context, const Settings& settings, Report& report) {
  analyse_jobs(context.in(Area::jobs), settings.jobs, {}, report);
  analyse_spool(context.in(Area::spool), settings.spool, {}, report);
  if (has_idoc_data(context.data)) analyse_idocs(context.in(Area::idocs), settings.idocs, {}, report);
  bound_idoc_sizes(context.facts, report);
  if (has_message_data(context.data))
    analyse_messages(context.in(Area::messages), settings.messages, {}, report);
  if (has_database_data(context.data)) analyse_database(context, {}, report);
  add_plan(context, report);
  if (context.data.has_buffer_monitors())
    advise_buffering(context, settings.buffering, !has_more_than_buffers(context.data), report);
}

Outcome on_exports(const Request& request,
                   const std::function<void(const Context&, const Settings&, Report&)>& work) {
  return analyse(request, {"", "known table", [](const Snapshot& data) { return !data.inputs.empty(); },
                           [&](const Context& context, const Settings& settings, const Filters& /*filters*/,
                               Report& report) { work(context, settings, report); }});
}

Outcome run_report(const Request& request) {
  const auto can_run = [](const Snapshot& data) {
    return has_more_than_buffers(data) || has_database_data(data) || data.has_buffer_monitors();
  };
  return analyse(
      request,
      {.title = "Basis report",
       .needs = "TBTCO, SM37 list, TSP01, TST01, EDIDC, BC_MSG, size list, ST10 or other table to analyse",
       .can_run = can_run,
       .analyse = [](const Context& context, const Settings& settings, const Filters& /*filters*/,
                     Report& report) { analyse_everything(context, settings, report); },
       .statements = Scope::Statements::listed,
       .after_rating =
           [&](const Context& context, const Settings& /*settings*/, Report& report) {
             report.key_parts = {"timeline", "deadlines", "database", "plan", "forecast", "limits"};
             add_overview(context, request.files, report);
           }});
}

Outcome run_idocs(const Request& request) {
  return analyse(
      request, {"IDoc report", "EDIDC, WE02 list, EDIDS or EDID4", has_idoc_data,
                [](const Context& context, const Settings& settings, const Filters& filters, Report& report) {
                  analyse_idocs(context, settings.idocs, filters.for_volumes(context.now), report);
                  bound_idoc_sizes(context.facts, report);
                  report.main_tables = {context.data.has(TableId::idocs, "MESTYP") ? "idocs_by_type"
                                                                                   : "idocs_by_status"};
                },
                Area::idocs});
}

Outcome run_messages(const Request& request) {
  return analyse(
      request, {"PI/PO message report", "BC_MSG, SXMSPMAST or performance data", has_message_data,
                [](const Context& context, const Settings& settings, const Filters& filters, Report& report) {
                  analyse_messages(context, settings.messages, filters.for_volumes(context.now), report);
                  report.main_tables = {context.data.has_messages() ? "messages_by_interface"
                                                                    : "traffic_by_interface"};
                },
                Area::messages});
}

Outcome run_database(const Request& request) {
  const auto run = [&](const Context& context, const Settings& settings, const Filters& /*filters*/,
                       Report& report) {
    const DatabaseQuestion question{true, request.arguments.parsed(options::family, [&](std::string_view id) {
                                      return settings.plan.find_family(id);
                                    })};
    report.main_tables = {question.family ? "database_tables" : "database_families"};
    if (question.family) report.title = family_of(*question.family).label;
    analyse_database(context, question, report);
    std::erase_if(report.main_tables, [&](const std::string& id) { return report.table(id) == nullptr; });
    for (const Table& table : report.tables) {
      if (table.section != database_section && (question.family || report.main_tables.empty()) &&
          report.main_tables.size() < 2)
        report.main_tables.push_back(table.id);
    }
  };
  return analyse(request, {.title = "Database",
                           .needs = "size list, or export of a technical table such as BALHDR",
                           .can_run = has_database_data,
                           .analyse = run,
                           .rates = false});
}

Outcome run_plan(const Request& request) {
  if (request.arguments.has(options::change_request) && request.arguments.has(options::anonymize))
    throw UsageError({.cause = "a change request needs the real names, since its steps exclude rows by them",
                      .remedy = "Leave --anonymize out."});
  const auto can_run = [](const Snapshot& data) {
    return data.has_jobs() || data.has_spool() || data.has(TableId::idocs) || !data.header_rows.empty();
  };
  return analyse(request,
                 {.title = "Retention plan",
                  .needs = "TBTCO, SM37 list, TSP01, EDIDC, BC_MSG, BALHDR or other table with ages",
                  .can_run = can_run,
                  .analyse = analyse_for_plan,
                  .plans = true,
                  .rates = false,
                  .after_rating = [&](const Context& context, const Settings& settings, Report& report) {
                    report.key_parts = {"plan", "actions", "action_fields", "forecast", "limits"};
                    if (request.arguments.has(options::change_request))
                      make_change_request(context, settings.change_request, report);
                  }});
}

Outcome run_jobs(const Request& request) {
  return analyse(request, {.title = "Job report",
                           .needs = "TBTCO or SM37 list",
                           .can_run = [](const Snapshot& data) { return data.has_jobs(); },
                           .analyse =
                               [](const Context& context, const Settings& settings, const Filters& filters,
                                  Report& report) {
                                 const JobFilter filter = filters.for_jobs(context.now);
                                 const bool about_runs = !filter.statuses.empty() || filter.since ||
                                                         filter.until || !filter.job.empty();
                                 report.main_tables = {about_runs ? "runs" : "jobs"};
                                 analyse_jobs(context, settings.jobs, filter, report);
                               },
                           .area = Area::jobs});
}

Outcome run_morning(const Request& request) {
  return analyse(
      request,
      {.title = "Morning check",
       .needs = "TBTCO or SM37 list",
       .can_run = [](const Snapshot& data) { return data.has_jobs(); },
       .analyse =
           [](const Context& context, const Settings& settings, const Filters& filters, Report& report) {
             analyse_morning(context, settings.jobs, filters.for_jobs(context.now), report);
           },
       .area = Area::jobs,
       .after_rating = [](const Context& /*context*/, const Settings& /*settings*/,
                          Report& report) { add_morning_list(report); }});
}

Outcome run_runs(const Request& request) {
  const Arguments& arguments = request.arguments;
  const auto offset = arguments.parsed(
      options::offset, [](std::string_view text) { return parse_whole_number(text, 0, 1'000'000'000); });
  PageQuery query{arguments.text(options::search), arguments.text(options::sort),
                  arguments.has(options::descending), static_cast<std::size_t>(offset.value_or(0))};
  return analyse(
      request,
      {.title = "Job runs",
       .needs = "TBTCO or SM37 list",
       .can_run = [](const Snapshot& data) { return data.has_jobs(); },
       .analyse =
           [&](const Context& context, const Settings& /*settings*/, const Filters& filters, Report& report) {
             query.limit = context.row_limit;
             if (!query.search.empty())
               report.selection += (report.selection.empty() ? "with " : ", with ") + query.search;
             report.main_tables = {"runs"};
             list_runs(context, filters.for_jobs(context.now), query, report);
           },
       .area = Area::jobs,
       .rates = false});
}

Outcome run_timeline(const Request& request) {
  return analyse(
      request,
      {.title = "Timeline",
       .needs = "TBTCO or SM37 list",
       .can_run = [](const Snapshot& data) { return data.has_jobs(); },
       .analyse =
           [](const Context& context, const Settings& settings, const Filters& filters, Report& report) {
             analyse_jobs(context, settings.jobs, filters.for_jobs(context.now), report);
             report.is_paper = true;
             report.is_checked = false;
             report.key_parts = {"timeline", "late_starts", "runs"};
             report.main_tables = {report.table("runs") != nullptr ? "runs" : "late_starts"};
             report.findings.clear();
             report.metrics.clear();
             std::erase_if(report.tables, [&](const Table& table) { return !report.is_key(table); });
             std::erase_if(report.charts, [&](const Chart& chart) { return !report.is_key(chart); });
           },
       .area = Area::jobs,
       .rates = false});
}

Outcome run_spool(const Request& request) {
  return analyse(
      request, {"Spool report", "TSP01, SP01 list or TST01", has_spool_data,
                [](const Context& context, const Settings& settings, const Filters& filters, Report& report) {
                  const SpoolFilter filter = filters.for_spool(context.now);
                  report.main_tables = {"spool_by_age"};
                  if (!filter.active()) audit_housekeeping(context, report, Area::spool);
                  analyse_spool(context, settings.spool, filter, report);
                },
                Area::spool});
}

}  // namespace basiscope
