#include "buffer/sim/engine.hpp"

#include <array>
#include <limits>
#include <map>

#include "buffer/sim/server_buffer.hpp"
#include "buffer/sim/workload.hpp"
#include "util/cancel.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

constexpr Micros never_due = std::numeric_limits<Micros>::max();

class Engine {
 public:
  Engine(const Simulation& simulation, std::optional<WatchedKey> watched) : system_(simulation.system) {
    result_.tables.resize(simulation.tables.size());
    result_.duration = micros_of(simulation.duration_s);
    for (const SimTable& table : simulation.tables) lay_out(table);
    servers_.reserve(static_cast<std::size_t>(system_.servers));
    for (int server = 0; server < system_.servers; ++server)
      servers_.push_back({ServerBuffer(system_, shapes_, tables_.size())});
    if (watched && tables_[watched->table].buffered) {
      watched_ = tables_[watched->table].unit_of[watched->key];
      result_.moments.push_back({0, std::vector<UnitState>(servers_.size())});
    }
  }

  void play(std::span<const Event> events) {
    for (const Event& event : events) {
      if (event.time >= next_due_) catch_up(event.time);
      now_ = event.time;
      event.is_write() ? write(event) : read(event);
    }
  }

  SimResult finish() && {
    result_.duration = std::max(result_.duration, now_);
    catch_up(result_.duration);
    for (const auto& [time, open] : open_writes_)
      result_.tables[open.event.table].rollbacks += open.event.rolled_back ? 1 : 0;
    SimCounts& all = result_.all;
    for (const SimCounts& each : result_.tables) {
      for (const auto count :
           {&SimCounts::reads, &SimCounts::buffer_hits, &SimCounts::loads, &SimCounts::bypassing_reads,
            &SimCounts::unstored_reads, &SimCounts::stale_reads, &SimCounts::cached_misses,
            &SimCounts::writes, &SimCounts::rollbacks, &SimCounts::ddlog_rows, &SimCounts::invalidations,
            &SimCounts::swaps})
        all.*count += each.*count;
      all.db_rows += each.db_rows;
      all.stale_age_sum_s += each.stale_age_sum_s;
      all.stale_age_max_s = std::max(all.stale_age_max_s, each.stale_age_max_s);
    }
    return std::move(result_);
  }

 private:
  struct TableLayout {
    const KeySpace& keys;
    bool buffered;
    bool single;
    int key_fields;
    int unit_fields;
    /// Where its keys begin among those of all tables.
    std::size_t first_key;
    std::vector<std::uint32_t> unit_of;
    /// Where the keys of each client begin.
    std::vector<std::uint32_t> clients;
  };

  struct Units {
    std::uint32_t first;
    std::uint32_t end;
  };

  /// It holds for the copy of a unit that was its `load`th.
  struct MissedChange {
    std::uint32_t load = 0;
    Micros since = 0;
  };

  struct Server {
    ServerBuffer buffer;
    /// What DDLOG holds for it.
    std::vector<Units> news;
    Micros next_poll = never_due;
    /// By key of all tables.
    std::vector<MissedChange> missed;
    /// By unit, for those that lack a change: the time of the first.
    std::vector<Micros> stale_since;
  };

  struct OpenWrite {
    Event event;
    bool in_place;
  };

  void lay_out(const SimTable& table) {
    const KeySpace& keys = *table.keys;
    TableLayout layout{keys,
                       bool(table.buffering),
                       table.buffering.type == BufferType::single,
                       table.key.fields,
                       table.buffering.unit_fields(table.key),
                       all_keys_};
    all_keys_ += keys.size();
    if (static_cast<double>(all_keys_) * system_.servers > sim_limits::copies)
      throw Failure(
          {.cause = say("the simulation has more than {limit:.0} keys times servers", sim_limits::copies),
           .remedy = say("Simulate fewer keys or servers.")});
    layout.clients = keys.groups(table.key.client_fields());
    const std::vector<std::uint32_t> begins = keys.groups(layout.unit_fields);
    for (std::size_t i = 0; layout.buffered && i + 1 < begins.size(); ++i) {
      layout.unit_of.resize(begins[i + 1], static_cast<std::uint32_t>(shapes_.size()));
      double rows = keys.rows(begins[i], begins[i + 1]);
      if (layout.single) rows = rows > 0 ? 1 : 0;
      // A unit without rows is kept as one empty row.
      shapes_.push_back({begins[i], begins[i + 1], rows,
                         std::llround(std::max(rows, 1.0) * static_cast<double>(table.row_bytes)),
                         tables_.size()});
    }
    tables_.push_back(std::move(layout));
  }

  static double rows_of(const Event& event, const TableLayout& table) {
    if (event.rows > 0) return event.rows;
    if (event.fields < table.key_fields) return table.keys.rows(event.first, event.end);
    return event.op == Event::Op::read_missing ? 0 : 1;
  }

  void read(const Event& event) {
    const TableLayout& table = tables_[event.table];
    SimCounts& counts = result_.tables[event.table];
    ++counts.reads;
    if (!table.buffered || event.op == Event::Op::read_bypass || event.fields < table.unit_fields) {
      counts.bypassing_reads += table.buffered ? 1 : 0;
      counts.db_rows += rows_of(event, table);
      return;
    }
    Server& server = servers_[event.server];
    const std::uint32_t id = table.unit_of[event.first];
    UnitCopy& unit = server.buffer.units[id];
    ++unit.uses;
    if (unit.held != UnitCopy::Held::valid) return miss(event, id);
    ++counts.buffer_hits;
    counts.cached_misses += event.op == Event::Op::read_missing ? 1 : 0;
    // Few rows of a changed unit are stale, so asking the row first makes a branch that can be predicted.
    const bool is_one_key = event.end - event.first == 1 && !server.missed.empty();
    if (is_one_key ? server.missed[table.first_key + event.first].load == unit.loads : unit.lacks_a_change)
      check_freshness(event, server, unit);
  }

  void check_freshness(const Event& event, const Server& server, const UnitCopy& unit) {
    Micros since = never_due;
    const TableLayout& table = tables_[event.table];
    // A read of a whole unit need not ask each of its keys, unless a write in place can make one fresh again.
    if (event.fields == table.unit_fields && !system_.updates_in_place) {
      since = server.stale_since[table.unit_of[event.first]];
    } else {
      const MissedChange* const missed = &server.missed[table.first_key];
      for (std::uint32_t key = event.first; key < event.end; ++key) {
        if (missed[key].load == unit.loads) since = std::min(since, missed[key].since);
      }
      spend(event.end - event.first);
    }
    if (since == never_due) return;
    SimCounts& counts = result_.tables[event.table];
    ++counts.stale_reads;
    counts.stale_age_sum_s += seconds_of(now_ - since);
    counts.stale_age_max_s = std::max(counts.stale_age_max_s, seconds_of(now_ - since));
  }

  void miss(const Event& event, std::uint32_t id) {
    SimCounts& counts = result_.tables[event.table];
    ServerBuffer& buffer = servers_[event.server].buffer;
    UnitCopy& unit = buffer.units[id];
    const auto displaced = [&](std::uint32_t victim) {
      ++result_.tables[shapes_[victim].table].swaps;
      observe(victim, event.server);
    };
    double rows = rows_of(event, tables_[event.table]);
    if (unit.open_writes > 0) {
      // Until the commit, reads neither count towards the reload nor load uncommitted rows.
    } else if (unit.held == UnitCopy::Held::invalidated && unit.wait > 0) {
      --unit.wait;
    } else if (unit.takes_room() || buffer.admit(id, result_, displaced)) {
      unit = {.held = UnitCopy::Held::valid, .loads = unit.loads + 1, .uses = unit.uses};
      ++counts.loads;
      rows = shapes_[id].rows;
    } else {
      ++counts.unstored_reads;
    }
    counts.db_rows += rows;
    observe(id, event.server);
  }

  Units units_invalidated_by(const Event& event) const {
    const TableLayout& table = tables_[event.table];
    std::uint32_t first = event.first;
    std::uint32_t end = event.end;
    if (table.single && event.op == Event::Op::write_where) {
      first = *(std::upper_bound(table.clients.begin(), table.clients.end(), first) - 1);
      end = *std::lower_bound(table.clients.begin(), table.clients.end(), end);
    }
    return {table.unit_of[first], table.unit_of[end - 1] + 1};
  }

  void invalidate(std::size_t server, Units units, int wait, int more_open_writes = 0) {
    for (std::uint32_t id = units.first; id < units.end; ++id) {
      UnitCopy& unit = servers_[server].buffer.units[id];
      unit.open_writes += static_cast<std::uint32_t>(more_open_writes);
      if (unit.takes_room()) {
        const std::size_t table = shapes_[id].table;
        result_.tables[table].invalidations += unit.held == UnitCopy::Held::valid ? 1 : 0;
        unit.held = UnitCopy::Held::invalidated;
        unit.wait = static_cast<std::uint16_t>(tables_[table].single ? 0 : wait);
      }
      observe(id, server);
    }
    spend(units.end - units.first);
  }

  void write(const Event& event) {
    const TableLayout& table = tables_[event.table];
    SimCounts& counts = result_.tables[event.table];
    ++counts.writes;
    counts.db_rows += rows_of(event, table);
    const bool noticed = table.buffered && event.op != Event::Op::write_native;
    const bool in_place =
        noticed && system_.updates_in_place && event.op == Event::Op::write &&
        servers_[event.server].buffer.units[table.unit_of[event.first]].held == UnitCopy::Held::valid;
    counts.ddlog_rows += noticed && system_.mode.sends && !event.rolled_back ? 1 : 0;
    if (in_place && !servers_[event.server].missed.empty())
      servers_[event.server].missed[table.first_key + event.first] = {};
    if (noticed && !in_place) invalidate(event.server, units_invalidated_by(event), system_.local_wait, 1);
    if (event.settled <= now_) return settle({event, in_place});
    open_writes_.emplace(event.settled, OpenWrite{event, in_place});
    next_due_ = std::min(next_due_, event.settled);
    if (open_writes_.size() > most_waiting)
      throw Failure({.cause = say("the simulation has more than {limit} open transactions", most_waiting),
                     .remedy = say("Commit sooner.")});
  }

  void settle(const OpenWrite& write) {
    const Event& event = write.event;
    result_.tables[event.table].rollbacks += event.rolled_back ? 1 : 0;
    if (!tables_[event.table].buffered) return;
    const bool noticed = event.op != Event::Op::write_native;
    const Units units = units_invalidated_by(event);
    if (noticed && (!write.in_place || event.rolled_back))
      invalidate(event.server, units, system_.local_wait, write.in_place ? 0 : -1);
    if (event.rolled_back) return;
    for (std::size_t server = 0; server < servers_.size(); ++server) {
      if (noticed && server == event.server) continue;
      miss_change(server, event);
      if (noticed && system_.mode.sends && system_.mode.polls) announce(server, units);
    }
  }

  void miss_change(std::size_t index, const Event& event) {
    const TableLayout& table = tables_[event.table];
    Server& server = servers_[index];
    for (std::uint32_t id = table.unit_of[event.first]; id <= table.unit_of[event.end - 1]; ++id) {
      UnitCopy& unit = server.buffer.units[id];
      if (unit.held != UnitCopy::Held::valid) continue;
      server.missed.resize(all_keys_);
      server.stale_since.resize(shapes_.size());
      if (!unit.lacks_a_change) server.stale_since[id] = now_;
      unit.lacks_a_change = true;
      const std::uint32_t end = std::min(event.end, shapes_[id].end_key);
      for (std::uint32_t key = std::max(event.first, shapes_[id].first_key); key < end; ++key) {
        MissedChange& missed = server.missed[table.first_key + key];
        if (missed.load != unit.loads) missed = {unit.loads, now_};
      }
      observe(id, index);
    }
    spend(event.end - event.first);
  }

  /// A poll that would find nothing is never scheduled.
  void announce(std::size_t index, Units units) {
    Server& server = servers_[index];
    if (server.news.empty()) {
      const Micros offset =
          index < system_.sync_offsets_s.size() ? micros_of(system_.sync_offsets_s[index]) : 0;
      const Micros interval = micros_of(system_.sync_interval_s);
      server.next_poll = now_ < offset ? offset : offset + ((now_ - offset) / interval + 1) * interval;
      next_due_ = std::min(next_due_, server.next_poll);
    }
    server.news.push_back(units);
    if (server.news.size() < 2 * shapes_.size() + 1024) return;
    // Invalidating twice at once is invalidating once.
    const auto key = [](Units each) { return std::pair(each.first, each.end); };
    std::sort(server.news.begin(), server.news.end(), [&](Units a, Units b) { return key(a) < key(b); });
    std::size_t kept = 0;
    for (const Units each : server.news) {
      if (each.first > server.news[kept].end) server.news[++kept] = each;
      server.news[kept].end = std::max(server.news[kept].end, each.end);
    }
    server.news.resize(kept + 1);
  }

  void catch_up(Micros time) {
    while (next_due_ <= time) {
      now_ = next_due_;
      for (std::size_t index = 0; index < servers_.size(); ++index) {
        Server& server = servers_[index];
        if (server.next_poll > now_) continue;
        for (const Units units : server.news) invalidate(index, units, system_.sync_wait);
        server.news.clear();
        server.next_poll = never_due;
      }
      while (!open_writes_.empty() && open_writes_.begin()->first <= now_)
        settle(open_writes_.extract(open_writes_.begin()).mapped());
      next_due_ = open_writes_.empty() ? never_due : open_writes_.begin()->first;
      for (const Server& server : servers_) next_due_ = std::min(next_due_, server.next_poll);
    }
  }

  void observe(std::uint32_t unit, std::size_t server) {
    constexpr std::size_t most_moments = 500;
    if (unit != watched_) return;
    std::vector<SimResult::Moment>& moments = result_.moments;
    const UnitState state = servers_[server].buffer.units[unit].state();
    if (moments.back().states[server] == state) return;
    if (moments.back().time < now_ && moments.size() == most_moments) {
      result_.has_all_moments = false;
      watched_.reset();
      return;
    }
    if (moments.back().time < now_) moments.push_back({now_, moments.back().states});
    moments.back().states[server] = state;
    if (moments.size() > 1 && moments.back().states == moments[moments.size() - 2].states) moments.pop_back();
  }

  void spend(std::uint32_t keys) {
    touched_ += keys;
    if (static_cast<double>(touched_) > sim_limits::events)
      throw Failure(
          {.cause = say("the simulation has more than {limit:.0} changes to single keys", sim_limits::events),
           .remedy = say("Simulate fewer keys, or fewer writes by WHERE.")});
  }

  static constexpr std::size_t most_waiting = 2'000'000;
  const SimSystem& system_;
  std::vector<TableLayout> tables_;
  std::vector<UnitShape> shapes_;
  std::vector<Server> servers_;
  std::size_t all_keys_ = 0;
  /// By the time of their end, and then in the order of their start.
  std::multimap<Micros, OpenWrite> open_writes_;
  Micros now_ = 0;
  Micros next_due_ = never_due;
  std::int64_t touched_ = 0;
  std::optional<std::uint32_t> watched_;
  SimResult result_;
};

}  // namespace

Message word_of(UnitState state) {
  static const std::array words{say_as("a buffer's unit", "absent"),   say_as("a buffer's unit", "valid"),
                                say_as("a buffer's unit", "stale"),    say_as("a buffer's unit", "invalid"),
                                say_as("a buffer's unit", "pending"),  say_as("a buffer's unit", "loadable"),
                                say_as("a buffer's unit", "displaced")};
  return words[static_cast<std::size_t>(state)];
}

SimResult simulate(const Simulation& simulation, std::optional<WatchedKey> watched) {
  Engine engine(simulation, watched);
  play_workload(simulation, [&](std::span<const Event> events) {
    stop_if_cancelled();
    engine.play(events);
    return true;
  });
  return std::move(engine).finish();
}

}  // namespace basiscope
