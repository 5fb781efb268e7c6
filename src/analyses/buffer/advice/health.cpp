#include "buffer/advice/health.hpp"

#include <cmath>

namespace basiscope {

BufferRoom::Names BufferRoom::names() const {
  constexpr std::array<Names, 3> all{{{"Tables Buffer", "rsdb/tbi_buffer_area_MB", "rsdb/tbi_dir_entries"},
                                      {"Generic Key", "zcsa/table_buffer_area", "zcsa/db_max_buftab"},
                                      {"Single record", "rtbb/buffer_length", "rtbb/max_tables"}}};
  return all[static_cast<std::size_t>(holds)];
}

BufferHealth::BufferHealth(const BufferGauge& row, const Snapshot& data, const Thresholds& limits)
    : gauge(row), server(data.text(row.server)), room{row.holds} {
  const double free_percent = limits[buffer_free_percent];
  const auto allocated = static_cast<double>(gauge.allocated_kb) * 1024;
  free_share = gauge.free_share >= 0 || gauge.free_kb < 0 || allocated <= 0
                   ? gauge.free_share
                   : ratio(gauge.free_kb, gauge.allocated_kb);
  if (allocated > 0) room.bytes = gauge.allocated_kb * 1024;
  // The percentage is of the usable size, which is less than the allocated one.
  const double free = gauge.free_kb >= 0 ? static_cast<double>(gauge.free_kb) * 1024 : free_share * allocated;
  const double usable = free_share > 0 && free > 0 ? free / free_share : allocated;
  if (free_share >= 0 && usable > 0)
    room.spare_bytes = static_cast<std::int64_t>(std::floor(free - usable * free_percent / 100 + 1e-6));
  const double kept_free = std::ceil(static_cast<double>(gauge.entries) * free_percent / 100);
  if (gauge.entries > 0 && gauge.free_entries >= 0)
    room.spare_entries = gauge.free_entries - static_cast<std::int64_t>(kept_free);
  // A few hours say little about a day, and without the uptime all swaps count as one day's.
  swaps_per_day =
      static_cast<double>(gauge.swaps) * one_day / static_cast<double>(std::max(gauge.uptime, one_day));
  room.swaps_heavily = swaps_per_day > limits[buffer_swaps_per_day];
  lacks_space = free_share >= 0 && free_share * 100 < free_percent - 1e-9;
  lacks_entries = room.spare_entries.value_or(0) < 0;
  // A single-record buffer fills slowly, so its hit ratio matters only once it is full.
  misses_often = troubles() == 0 && gauge.hit_ratio >= 0 &&
                 gauge.hit_ratio * 100 < limits[buffer_hit_percent] &&
                 gauge.holds != BufferGauge::Holds::single;
}

std::vector<BufferRoom> tightest_rooms(const std::vector<BufferHealth>& all) {
  std::vector<BufferRoom> rooms;
  for (const BufferHealth& each : all) {
    const BufferRoom& other = each.room;
    const auto same = std::ranges::find(rooms, other.holds, &BufferRoom::holds);
    BufferRoom& room = same == rooms.end() ? rooms.emplace_back(other) : *same;
    for (const auto figure : {&BufferRoom::bytes, &BufferRoom::spare_bytes, &BufferRoom::spare_entries}) {
      if (other.*figure && (!(room.*figure) || other.*figure < room.*figure)) room.*figure = other.*figure;
    }
    room.swaps_heavily = room.swaps_heavily || other.swaps_heavily;
  }
  std::ranges::sort(rooms, {}, &BufferRoom::holds);
  return rooms;
}

Table health_table(const std::vector<BufferHealth>& all) {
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
  for (const BufferHealth& each : all) {
    const BufferGauge& gauge = each.gauge;
    table.rows.push_back(
        {each.room.names().buffer, each.server,
         when(gauge.allocated_kb >= 0, Bytes{gauge.allocated_kb * 1024}),
         when(each.free_share >= 0, Value::share(each.free_share)),
         when(each.room.spare_entries.has_value(), Value::share(ratio(gauge.free_entries, gauge.entries))),
         when(gauge.hit_ratio >= 0, Value::share(gauge.hit_ratio)), when(gauge.swaps >= 0, gauge.swaps),
         when(gauge.swaps >= 0 && gauge.uptime >= one_day, std::llround(each.swaps_per_day)),
         each.troubles() > 0   ? say("short of room")
         : each.misses_often   ? say("misses often")
         : each.free_share < 0 ? say("unknown")
                               : say("healthy")});
  }
  return table;
}

}  // namespace basiscope
