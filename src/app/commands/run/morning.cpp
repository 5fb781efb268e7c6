#include "commands/run/morning.hpp"

#include "commands/run/scope.hpp"
#include "jobs/morning.hpp"

namespace basiscope {

Outcome run_morning(const Request& request) {
  return analyse(
      request,
      {.title = say("Morning check"),
       .needs = say("TBTCO or SM37 list"),
       .can_run = [](const Snapshot& data) { return data.has_jobs(); },
       .analyse = [](const Context& context, const Settings& /*settings*/, const Filters& filters,
                     Report& report) { analyse_morning(context, filters.for_jobs(context.now), report); },
       .area = Area::jobs,
       .after_rating = [](const Context& /*context*/, const Settings& /*settings*/,
                          Report& report) { add_morning_list(report); }});
}

}  // namespace basiscope
