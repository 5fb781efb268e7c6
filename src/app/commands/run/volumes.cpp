#include "commands/run/volumes.hpp"
#include "analysis/unjudged_rows.hpp"

#include "commands/run/scope.hpp"
#include "database/analyse.hpp"
#include "idocs/analyse.hpp"
#include "jobs/housekeeping.hpp"
#include "messages/analyse.hpp"
#include "options/options.hpp"
#include "plan/plan.hpp"
#include "spool/analyse.hpp"
#include "system/analyse.hpp"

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

Outcome run_spool(const Request& request) {
  return analyse(request, {say("Spool report"), say("TSP01, SP01 list or TST01"), has_spool_data,
                           [](const Context& context, const Settings& /*settings*/, const Filters& filters,
                              Report& report) {
                             const VolumeFilter filter = filters.for_volumes(context.now);
                             report.main_tables = {"spool_by_age"};
                             if (!filter.active()) {
                               audit_housekeeping(context, report, Area::spool);
                               add_variants(context, report, Area::spool);
                             }
                             analyse_spool(context, filter, report);
                           },
                           Area::spool});
}

Outcome run_idocs(const Request& request) {
  return analyse(
      request,
      {say("IDoc report"), say("EDIDC, WE02 list, EDIDS or EDID4"), has_idoc_data,
       [](const Context& context, const Settings& /*settings*/, const Filters& filters, Report& report) {
         std::vector<ExplainedSize> explained;
         analyse_idocs(context, filters.for_volumes(context.now), explained, report, true);
         compare_table_sizes(explained, context.data, report);
         report.main_tables = {context.data.has(TableId::idocs, "MESTYP") ? "idocs_by_type"
                                                                          : "idocs_by_status"};
         if (report.table("idoc_worklist") != nullptr) report.main_tables.emplace_back("idoc_worklist");
       },
       Area::idocs});
}

Outcome run_messages(const Request& request) {
  return analyse(
      request,
      {say("PI/PO message report"), say("BC_MSG, SXMSPMAST or performance data"), has_message_data,
       [](const Context& context, const Settings& /*settings*/, const Filters& filters, Report& report) {
         std::vector<ExplainedSize> explained;
         analyse_messages(context, filters.for_volumes(context.now), explained, report);
         compare_table_sizes(explained, context.data, report);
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
    if (question.family) report.title = family_of(*question.family).label;
    analyse_database(context, question, report);
    const auto is_judged = [&](TableId table) {
      const std::optional<Area> area = area_of(table);
      return question.family ? area == question.family : area && !family_of(*area).has_own_code();
    };
    note_unseen_failures(context.data, is_judged, {}, report);
    if (question.family) return add_variants(context, report, question.family);
    add_memory(context.facts, report);
    analyse_archives(context, report);
  };
  return analyse(request, {.title = say("Database"),
                           .needs = say("size list, or export of a technical table such as BALHDR"),
                           .can_run = has_database_data,
                           .analyse = run,
                           .rates = false});
}

}  // namespace basiscope
