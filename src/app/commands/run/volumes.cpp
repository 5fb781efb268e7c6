#include "commands/run/volumes.hpp"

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

bool has_spool_data(const Snapshot& data) {
  return data.has_spool() || data.has(TableId::temse);
}

bool has_idoc_data(const Snapshot& data) {
  return data.has(TableId::idocs) || data.has(TableId::idoc_statuses) || data.has(TableId::idoc_segments);
}

bool has_message_data(const Snapshot& data) {
  return data.has_messages() || data.has(TableId::traffic) || !data.message_copies.empty();
}

/// The sizes of IDocs are shares of the listed tables, which only a whole export makes exact.
void bound_idoc_sizes(const Facts& facts, Report& report) {
  if (!facts.data.has(TableId::idocs) || !facts.get<ObjectSizes>().are_bounds(TableId::idocs)) return;
  for (Table& table : report.tables) {
    if (table.id.starts_with("idocs_by_")) bound_sizes(table);
  }
  for (Metric& metric : report.metrics) {
    if (metric.key.starts_with("idocs.") && metric.value.unit == Unit::bytes)
      metric.value = at_most(true, metric.value);
  }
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
    if (question.family) report.title = verbatim(family_of(*question.family).label);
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

}  // namespace basiscope
