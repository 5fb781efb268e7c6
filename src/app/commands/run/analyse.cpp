#include "commands/run/analyse.hpp"

#include "analysis/unjudged_rows.hpp"
#include "buffer/advice/advise.hpp"
#include "commands/run/deliveries.hpp"
#include "commands/run/scope.hpp"
#include "commands/run/volumes.hpp"
#include "database/analyse.hpp"
#include "facts/object_sizes.hpp"
#include "idocs/analyse.hpp"
#include "jobs/analyse.hpp"
#include "jobs/housekeeping.hpp"
#include "jobs/morning.hpp"
#include "jobs/views/run_page.hpp"
#include "messages/analyse.hpp"
#include "options/options.hpp"
#include "overview/overview.hpp"
#include "plan/plan.hpp"
#include "report/bounds.hpp"
#include "spool/analyse.hpp"
#include "system/analyse.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

bool has_more_than_buffers(const Snapshot& data) {
  return data.has_jobs() || data.has_chain_logs() || has_spool_data(data) || has_idoc_data(data) ||
         has_message_data(data);
}

}  // namespace

void analyse_everything(const Context& context, const Settings& settings, Report& report) {
  analyse_jobs(context.in(Area::jobs), {}, report);
  add_variants(context, report);
  analyse_spool(context.in(Area::spool), {}, report);
  std::vector<ExplainedSize> explained;
  if (has_idoc_data(context.data)) analyse_idocs(context.in(Area::idocs), {}, explained, report);
  if (has_message_data(context.data)) analyse_messages(context.in(Area::messages), {}, explained, report);
  compare_table_sizes(explained, context.data, report);
  if (has_database_data(context.data)) analyse_database(context, {}, report);
  analyse_archives(context, report);
  note_unseen_failures(context.data, {}, {}, report);
  add_plan(context, report);
  analyse_number_ranges(context, report);
  advise_range_buffering(context, report);
  if (context.data.has_buffer_monitors())
    advise_buffering(context, settings.buffering, !has_more_than_buffers(context.data), report);
}

Outcome on_exports(const Request& request,
                   const std::function<void(const Context&, const Settings&, Report&)>& work) {
  return analyse(request, {{},
                           say("known table"),
                           [](const Snapshot& data) { return !data.inputs.empty(); },
                           [&](const Context& context, const Settings& settings, const Filters& /*filters*/,
                               Report& report) { work(context, settings, report); }});
}

Outcome run_report(const Request& request) {
  const auto can_run = [](const Snapshot& data) {
    return has_more_than_buffers(data) || has_database_data(data) || data.has_buffer_monitors() ||
           has_system_data(data);
  };
  return analyse(
      request,
      {.title = say("Basis report"),
       .needs =
           say("TBTCO, SM37 list, TSP01, TST01, EDIDC, BC_MSG, size list, ST10 or other table to analyse"),
       .can_run = can_run,
       .analyse =
           [&](const Context& context, const Settings& settings, const Filters& /*filters*/, Report& report) {
             analyse_everything(context, settings, report);
             check_deliveries(request, context, report);
           },
       .statements = Scope::Statements::listed,
       .after_rating =
           [&](const Context& context, const Settings& settings, Report& report) {
             report.key_parts = {"timeline", "deadlines", "database", "memory",
                                 "levers",   "plan",      "forecast", "limits"};
             add_overview(context, request.files, settings.accepted, report);
           }});
}

}  // namespace basiscope
