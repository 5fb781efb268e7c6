#include "commands/run/plan.hpp"

#include "buffer/advice/advise.hpp"
#include "commands/run/scope.hpp"
#include "database/analyse.hpp"
#include "facts/object_sizes.hpp"
#include "idocs/assumptions.hpp"
#include "jobs/analyse.hpp"
#include "jobs/housekeeping.hpp"
#include "jobs/morning.hpp"
#include "jobs/views/run_page.hpp"
#include "messages/analyse.hpp"
#include "options/options.hpp"
#include "overview/overview.hpp"
#include "plan/plan.hpp"
#include "report/bounds.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

void analyse_for_plan(const Context& context, const Settings& /*settings*/, const Filters& /*filters*/,
                      Report& report) {
  if (context.data.has(TableId::idocs)) add_idoc_assumptions(context.facts, report);
  if (context.data.has_messages()) warn_of_unread_messages(context.data, report);
  report.main_tables = {"plan"};
  add_whole_plan(context, report);
}

}  // namespace

Outcome run_plan(const Request& request) {
  if (request.arguments.has(options::change_request) && request.arguments.has(options::anonymize))
    throw UsageError(
        {.cause = say("a change request needs the real names, since its steps exclude rows by them"),
         .remedy = say("Leave --anonymize out.")});
  const auto can_run = [](const Snapshot& data) {
    return data.has_jobs() || data.has_spool() || data.has(TableId::idocs) || !data.header_rows.empty();
  };
  return analyse(request,
                 {.title = "Retention plan",
                  .needs = "TBTCO, SM37 list, TSP01, EDIDC, BC_MSG, BALHDR or other table with ages",
                  .can_run = can_run,
                  .analyse = analyse_for_plan,
                  .rates = false,
                  .after_rating = [&](const Context& context, const Settings& settings, Report& report) {
                    report.key_parts = {"plan", "actions", "action_fields", "forecast", "limits"};
                    if (request.arguments.has(options::change_request))
                      make_change_request(context, settings.change_request, report);
                  }});
}

}  // namespace basiscope
