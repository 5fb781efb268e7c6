#include "buffer/advice/health.hpp"

#include <fmt/core.h>

#include <cmath>

#include "rules/buffer.hpp"

namespace basiscope {
namespace {

/// One row of ST02, worked out.
struct Gauged {
  Gauged(const BufferGauge& gauge, const BufferSettings& settings) : room{gauge.holds} {
    const auto allocated = static_cast<double>(gauge.allocated_kb) * 1024;
    free_share = gauge.free_share >= 0 || gauge.free_kb < 0 || allocated <= 0
                     ? gauge.free_share
                     : ratio(gauge.free_kb, gauge.allocated_kb);
    if (allocated > 0) room.bytes = gauge.allocated_kb * 1024;
    // The percentage is of the usable size, which is less than the allocated one.
    const double free =
        gauge.free_kb >= 0 ? static_cast<double>(gauge.free_kb) * 1024 : free_share * allocated;
    const double usable = free_share > 0 && free > 0 ? free / free_share : allocated;
    if (free_share >= 0 && usable > 0)
      room.spare_bytes =
          static_cast<std::int64_t>(std::floor(free - usable * settings.free_percent / 100 + 1e-6));
    if (gauge.entries > 0 && gauge.free_entries >= 0)
      room.spare_entries = gauge.free_entries -
                           static_cast<std::int64_t>(
                               std::ceil(static_cast<double>(gauge.entries) * settings.free_percent / 100));
    // A few hours say little about a day, and without the uptime all swaps count as one day's.
    swaps_per_day =
        static_cast<double>(gauge.swaps) * one_day / static_cast<double>(std::max(gauge.uptime, one_day));
    room.swaps_heavily = swaps_per_day > settings.swaps_per_day;
    if (free_share >= 0 && free_share * 100 < settings.free_percent - 1e-9)
      troubles.push_back(fmt::format("only {} of its space is free", format_share(free_share)));
    lacks_space = !troubles.empty();
    if (room.spare_entries.value_or(0) < 0)
      troubles.push_back(fmt::format("only {} of its directory entries are free",
                                     format_share(ratio(gauge.free_entries, gauge.entries))));
    if (room.swaps_heavily)
      troubles.push_back(
          gauge.uptime > 0
              ? fmt::format("it swaps {} times a day", format_number(swaps_per_day, 0))
              : fmt::format("it has swapped {} times since a start-up that the list does not date",
                            format_count(gauge.swaps)));
  }

  BufferRoom room;
  double free_share;
  double swaps_per_day;
  bool lacks_space;
  std::vector<std::string> troubles;
};

Finding pressure_finding(const BufferGauge& gauge, const Gauged& gauged, const std::string& server,
                         const BufferSettings& settings) {
  const BufferRoom& room = gauged.room;
  const bool lacks_entries = room.spare_entries.value_or(0) < 0;
  std::vector<std::string> raise;
  if (gauged.lacks_space || !lacks_entries) raise.emplace_back(room.names().size);
  if (lacks_entries) raise.emplace_back(room.names().entries);
  return {rules::buffer_pressure,
          room.swaps_heavily && gauged.troubles.size() > 1 ? Severity::critical : Severity::warning,
          room.names().buffer,
          fmt::format("{}{}.", server.empty() ? "In ST02, " : "On " + server + ", ",
                      join(gauged.troubles, ", and ")),
          {{"server", say("Server"), server},
           {"free_share", say("Free space"), when(gauged.free_share >= 0, Value::share(gauged.free_share))},
           {"free_entries", say("Free directory entries"), when(gauge.free_entries >= 0, gauge.free_entries)},
           {"swaps", say("Swaps since start-up"), when(gauge.swaps >= 0, gauge.swaps)},
           {"hit_ratio", say("Hit ratio"), when(gauge.hit_ratio >= 0, Value::share(gauge.hit_ratio))}},
          fmt::format("Unbuffer what does not belong there. Then raise {} in RZ10 until {} % stays free, and "
                      "restart. Buffer nothing more before that.",
                      join(raise, " and "), format_number(settings.free_percent, 1)),
          static_cast<double>(gauged.troubles.size()) * 1e12 + gauged.swaps_per_day};
}

void keep_tightest(BufferRoom& room, const BufferRoom& other) {
  for (const auto figure : {&BufferRoom::bytes, &BufferRoom::spare_bytes, &BufferRoom::spare_entries}) {
    if (other.*figure && (!(room.*figure) || other.*figure < room.*figure)) room.*figure = other.*figure;
  }
  room.swaps_heavily = room.swaps_heavily || other.swaps_heavily;
}

}  // namespace

std::vector<BufferRoom> check_buffer_health(const Snapshot& data, const BufferSettings& settings,
                                            Report& report) {
  Table table{"buffer_health",
              buffering_section,
              say("The table buffers in ST02"),
              {{"buffer", say("Buffer")},
               {"server", say("Server")},
               {"bytes", say("Size"), Unit::bytes},
               {"free_share", say("Free space"), Unit::share},
               {"free_entries_share", say("Free entries"), Unit::share},
               {"hit_ratio", say("Hit ratio"), Unit::share},
               {"swaps", say("Swaps"), Unit::count},
               {"swaps_per_day", say("Per day"), Unit::count},
               {"verdict", say("Verdict")}}};
  std::map<BufferGauge::Holds, BufferRoom> rooms;
  std::map<std::pair<BufferGauge::Holds, std::string_view>, Finding> worst;
  const auto keep_worst = [&](BufferGauge::Holds holds, Finding finding) {
    const auto [entry, is_new] = worst.try_emplace({holds, finding.rule.id}, finding);
    if (finding.impact > entry->second.impact) entry->second = std::move(finding);
  };
  for (const BufferGauge& gauge : data.buffers.gauges) {
    const Gauged gauged(gauge, settings);
    const std::string server = data.text(gauge.server);
    keep_tightest(rooms.try_emplace(gauge.holds, gauged.room).first->second, gauged.room);
    // A single-record buffer fills slowly, so its hit ratio matters only once it is full.
    const bool misses = gauge.hit_ratio >= 0 && gauge.hit_ratio * 100 < settings.hit_percent &&
                        gauge.holds != BufferGauge::Holds::single;
    if (!gauged.troubles.empty()) {
      keep_worst(gauge.holds, pressure_finding(gauge, gauged, server, settings));
    } else if (misses) {
      keep_worst(gauge.holds,
                 {rules::buffer_low_hit_ratio,
                  Severity::info,
                  gauged.room.names().buffer,
                  fmt::format("Its hit ratio is {}, below {} %, although it has room.",
                              format_share(gauge.hit_ratio), format_number(settings.hit_percent, 1)),
                  {{"server", say("Server"), server},
                   {"hit_ratio", say("Hit ratio"), Value::share(gauge.hit_ratio)}},
                  say("Soon after a start that is normal. Otherwise look at the buffered tables that change "
                      "often; more room would not help."),
                  -gauge.hit_ratio});
    }
    table.rows.push_back(
        {gauged.room.names().buffer, server, when(gauge.allocated_kb >= 0, Bytes{gauge.allocated_kb * 1024}),
         when(gauged.free_share >= 0, Value::share(gauged.free_share)),
         when(gauged.room.spare_entries.has_value(), Value::share(ratio(gauge.free_entries, gauge.entries))),
         when(gauge.hit_ratio >= 0, Value::share(gauge.hit_ratio)), when(gauge.swaps >= 0, gauge.swaps),
         when(gauge.swaps >= 0 && gauge.uptime >= one_day, std::int64_t{std::llround(gauged.swaps_per_day)}),
         !gauged.troubles.empty() ? "short of room"
         : misses                 ? "misses often"
         : gauged.free_share < 0  ? "unknown"
                                  : "healthy"});
  }
  for (auto& [key, finding] : worst) report.findings.push_back(std::move(finding));
  report.add(std::move(table));
  std::vector<BufferRoom> all;
  all.reserve(rooms.size());
  for (const auto& [holds, room] : rooms) all.push_back(room);
  return all;
}

}  // namespace basiscope
