#include "buffer/sim/results.hpp"

namespace basiscope {

std::vector<TableColumn> result_columns(std::vector<TableColumn> first) {
  first.insert(first.end(), {{"hit_ratio", say("Hit ratio"), Unit::share},
                             {"time_s", say("Modelled time"), Unit::seconds},
                             {"db_calls", say("DB calls"), Unit::count},
                             {"db_rows", say("DB rows"), Unit::count},
                             {"loads", say("Loads"), Unit::count},
                             {"memory_bytes", say("Memory"), Unit::bytes},
                             {"stale_reads", say("Stale reads"), Unit::count},
                             {"stale_age_max_s", say_as("the age of a stale read", "Oldest"), Unit::seconds},
                             {"swaps", say("Swaps"), Unit::count},
                             {"reads", say("Reads"), Unit::count, true},
                             {"buffer_hits", say("Hits"), Unit::count, true},
                             {"invalidations", say("Invalidations"), Unit::count, true},
                             {"stale_age_mean_s", say("Mean age of stale reads"), Unit::seconds, true}});
  return first;
}

Row result_row(Row first, const SimCounts& counts, const AccessCosts& costs) {
  const bool stale = counts.stale_reads > 0;
  first.insert(
      first.end(),
      {when(counts.reads > 0, Value::share(counts.hit_ratio())), modelled_time(counts.seconds(costs)),
       counts.db_calls(), std::llround(counts.db_rows), counts.loads, Bytes{counts.peak_bytes},
       counts.stale_reads, when(stale, modelled_time(counts.stale_age_max_s)), counts.swaps, counts.reads,
       counts.buffer_hits, counts.invalidations, when(stale, modelled_time(counts.stale_age_mean_s()))});
  return first;
}

Value modelled_time(double seconds) {
  return Value::of(std::round(seconds * 1e6) / 1e6, Unit::seconds);
}

void check_event_limit(double events) {
  if (events <= sim_limits::events) return;
  throw Failure({.cause = say("the runs would have {events:.0} events, and the limit is {limit:.0}", events,
                              sim_limits::events),
                 .remedy = say("Simulate a shorter time, lower rates or fewer steps.")});
}

}  // namespace basiscope
