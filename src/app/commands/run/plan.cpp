#include "commands/run/plan.hpp"

#include "commands/run/scope.hpp"
#include "idocs/assumptions.hpp"
#include "messages/analyse.hpp"
#include "options/options.hpp"
#include "plan/change_request.hpp"
#include "plan/plan.hpp"

namespace basiscope {

Outcome run_plan(const Request& request) {
  const bool as_request = request.arguments.has(options::change_request);
  if (as_request && request.arguments.has(options::anonymize))
    throw UsageError(
        {.cause = say("a change request needs the real names, since its steps exclude rows by them"),
         .remedy = say("Leave {option} out.", options::anonymize)});
  const auto can_run = [](const Snapshot& data) {
    return data.has_jobs() || data.has_spool() || data.has(TableId::idocs) || !data.header_rows.empty();
  };
  const auto plan = [&](const Context& context, const Settings& settings, const Filters& /*filters*/,
                        Report& report) {
    if (context.data.has(TableId::idocs)) add_idoc_assumptions(context.facts, report);
    if (context.data.has_messages()) warn_of_unread_messages(context.data, report);
    if (as_request)
      add_change_request(context.facts, settings.change_request, settings.accepted, report);
    else
      add_whole_plan(context, report);
  };
  return analyse(request,
                 {.title = say("Retention plan"),
                  .needs = say("TBTCO, SM37 list, TSP01, EDIDC, BC_MSG, BALHDR or other table with ages"),
                  .can_run = can_run,
                  .analyse = plan,
                  .rates = false,
                  .needs_all_holds = true});
}

}  // namespace basiscope
