#include "buffer/advice/estimate.hpp"

#include <numeric>

namespace basiscope {
namespace {

/// How many different values the first `fields` key fields have.
double prefixes(const std::vector<std::uint32_t>& values, int fields) {
  return std::accumulate(values.begin(),
                         values.begin() + std::clamp<std::ptrdiff_t>(fields, 0, std::ssize(values)), 1.0,
                         std::multiplies());
}

}  // namespace

BufferEstimate estimate_buffering(const TableUse& use, Buffering buffering, const BufferSystem& system) {
  const bool single = buffering.type == BufferType::single;
  const int fields = std::min(buffering.unit_fields(use.key), use.key.fields);
  const double units = single ? use.rows : std::min(use.rows, prefixes(use.key_values, fields));
  const double copies = units * system.servers;
  const double served = use.served_share(buffering) * use.read_count();

  // How often each unit is changed, and then how often one server's copy of it is invalidated. Changes from
  // other servers count once per poll.
  double changes = 0;
  for (const AccessHabit& habit : use.changes) {
    const int reach = habit.by_where && single ? use.key.client_fields() : std::min(habit.fields, fields);
    changes += habit.count * std::min(1.0, (habit.by_where ? 1 : habit.rows_each) /
                                               std::min(units, prefixes(use.key_values, reach)));
  }
  const double polls = system.period_s / system.sync_interval_s;
  const double remote = changes * (system.servers - 1) / system.servers;
  const double invalidations = copies * (changes / system.servers - polls * std::expm1(-remote / polls));

  // A read is a hit if the reads before it, up to the one that loads, met no invalidation.
  const double first_loads = -copies * std::expm1(-served / copies);
  const double undisturbed =
      served > 0 ? std::pow(served / (served + invalidations), single ? 1 : system.local_wait + 1) : 0;
  const double hits = (served - first_loads) * undisturbed;
  const double loads = first_loads + std::min(invalidations * undisturbed, served - first_loads - hits);

  double calls = use.read_count() - hits;
  double rows = loads * use.rows / units;
  for (const AccessHabit& habit : use.reads) {
    const bool is_served = served > 0 && habit.fields >= fields;
    rows += habit.count * habit.rows_each * (is_served ? (served - hits - loads) / served : 1);
  }
  for (const AccessHabit& habit : use.changes) {
    // A change to a buffered table is also an insert into DDLOG.
    calls += habit.count * (buffering ? 2 : 1);
    rows += habit.count * habit.rows_each;
  }
  return {use.costs.db_seconds(calls, rows), loads * use.rows / units,
          buffering ? use.size.value_or(Bytes{use.bytes_held}).count : 0,
          !buffering ? 0
          : single   ? 1
                     : std::llround(units)};
}

double stale_share(const TableUse& use, const BufferSystem& system) {
  if (system.is_one_server()) return 0;
  const double per_poll = use.changes_per_row() * system.sync_interval_s / system.period_s;
  // The mean of 1 - exp(-per_poll * t), as t goes from one poll to the next.
  return per_poll > 0 ? 1 + std::expm1(-per_poll) / per_poll : 0;
}

Simulation fit_simulation(const TableUse& use, const BufferSystem& system, double most_events) {
  constexpr double most_keys = 200'000;
  const int servers = std::min(system.servers, sim_limits::servers);
  const double keys = std::min(most_keys, sim_limits::copies / 4 / servers);
  const bool fits = prefixes(use.key_values, use.key.fields) <= keys;
  SimTable table{
      use.facts.name, use.key, use.buffering,
      std::max<std::int64_t>(
          1, std::llround(static_cast<double>(use.size.value_or(Bytes{use.bytes_held}).count) / use.rows))};
  if (use.buffering.type == BufferType::generic)
    table.buffering.generic_fields =
        std::clamp(use.buffering.generic_fields, use.key.client_fields(), use.key.fields);
  table.key_values = fits ? use.key_values : even_key_values(use.key.fields, use.key.client_dependent, keys);
  table.keys = std::make_shared<KeySpace>(regular_keys(table.key_values, use.rows, false));
  Simulation simulation{.system = {servers,
                                   system.sync_interval_s,
                                   {},
                                   system.mode.value_or(SyncMode()),
                                   system.local_wait,
                                   system.sync_wait},
                        .tables = {table},
                        .costs = use.costs};
  for (int server = 0; server < servers; ++server)
    simulation.system.sync_offsets_s.push_back(system.sync_interval_s * server / servers);
  for (const AccessHabit& habit : use.reads) {
    const bool bypasses = habit.fields == AccessHabit::bypassing;
    simulation.streams.push_back({0, bypasses ? Event::Op::read_bypass : Event::Op::read,
                                  habit.count / system.period_s, bypasses ? use.key.fields : habit.fields});
    simulation.streams.back().rows_each = habit.rows_each;
  }
  for (const AccessHabit& habit : use.changes) {
    const double writes = habit.count * (habit.by_where ? 1 : habit.rows_each);
    simulation.streams.push_back({0, habit.by_where ? Event::Op::write_where : Event::Op::write,
                                  writes / system.period_s, habit.fields});
  }
  simulation.duration_s = system.period_s;
  simulation.duration_s = std::min(
      system.period_s, std::ceil(system.period_s * most_events / std::max(1.0, simulation.events())));
  return simulation;
}

}  // namespace basiscope
