#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {
namespace {

/// All that shows one buffer to be too small.
struct RoomShortage {
  /// Null if ST02 shows no trouble on any server.
  const BufferHealth* worst = nullptr;
  std::vector<std::string> displaced;
  /// The tables that wait for room, and what they would take.
  std::vector<std::string> waiting;
  Bytes bytes;
  std::int64_t entries = 0;
};

double pressure_on(const BufferHealth& buffer) {
  return buffer.troubles() * 1e12 + buffer.swaps_per_day;
}

std::map<BufferGauge::Holds, RoomShortage> room_shortages(const BufferSystem& system,
                                                          const std::vector<BufferAdvice>& all) {
  std::map<BufferGauge::Holds, RoomShortage> shortages;
  for (const BufferHealth& each : system.health) {
    if (each.troubles() == 0) continue;
    const BufferHealth*& worst = shortages[each.room.holds].worst;
    if (worst == nullptr || pressure_on(each) > pressure_on(*worst)) worst = &each;
  }
  const auto shortage_for = [&](BufferType type) -> RoomShortage& {
    const std::optional<std::size_t> room = system.room_for(type);
    return shortages[room ? system.rooms[*room].holds : BufferGauge::Holds::all];
  };
  for (const BufferAdvice& advice : all) {
    const TableUse& use = *advice.use;
    if (use.lacks_room && advice.kind != BufferAdvice::Kind::disable)
      shortage_for(use.buffering.type).displaced.push_back(use.facts.name);
    if (advice.kind != BufferAdvice::Kind::wait || !advice.factors.room.is_against()) continue;
    RoomShortage& shortage = shortage_for(advice.target.type);
    const BufferEstimate added = added_to_buffer(use, advice.target, system);
    shortage.waiting.push_back(use.facts.name);
    shortage.bytes += {added.bytes};
    shortage.entries += added.entries;
  }
  return shortages;
}

void describe_pressure(const BufferHealth& buffer, const Thresholds& limits, Finding& finding) {
  const BufferGauge& gauge = buffer.gauge;
  const BufferRoom::Names names = buffer.room.names();
  finding.severity =
      buffer.room.swaps_heavily && buffer.troubles() > 1 ? Severity::critical : Severity::warning;
  finding.impact = pressure_on(buffer);
  Message& summary = finding.summary;
  if (!buffer.server.empty()) summary = say("It is short of room on {server}.", buffer.server);
  if (buffer.lacks_space)
    summary.add(say("Only {share} of its space is free.", Value::share(buffer.free_share)));
  if (buffer.lacks_entries)
    summary.add(say("Only {share} of its directory entries are free.",
                    Value::share(ratio(gauge.free_entries, gauge.entries))));
  if (buffer.room.swaps_heavily)
    summary.add(
        gauge.uptime > 0
            ? say("It swaps {swaps:.0} times a day.", buffer.swaps_per_day)
            : say("It has swapped {swaps} times since a start-up that the list does not date.", gauge.swaps));
  finding.evidence = {
      {"server", say("Server"), buffer.server},
      {"free_share", say("Free space"), when(buffer.free_share >= 0, Value::share(buffer.free_share))},
      {"free_entries", say("Free directory entries"), when(gauge.free_entries >= 0, gauge.free_entries)},
      {"swaps", say("Swaps since start-up"), when(gauge.swaps >= 0, gauge.swaps)},
      {"hit_ratio", say("Hit ratio"), when(gauge.hit_ratio >= 0, Value::share(gauge.hit_ratio))}};
  Value parameters = buffer.lacks_entries ? names.entries : names.size;
  if (buffer.lacks_entries && buffer.lacks_space)
    parameters = say("{first} and {second}", names.size, names.entries);
  finding.action =
      say("Unbuffer what does not belong there. Then raise {parameters} in RZ10 until {share} stays free, "
          "and restart. Buffer nothing more before that.",
          parameters, Value::share(limits[buffer_free_percent] / 100));
}

void check_room(const BufferSystem& system, const std::vector<BufferAdvice>& all,
                std::vector<Finding>& found) {
  for (const auto& [holds, shortage] : room_shortages(system, all)) {
    const BufferRoom::Names names = BufferRoom{holds}.names();
    const Severity severity = shortage.displaced.empty() ? Severity::info : Severity::warning;
    Finding& finding = found.emplace_back(Finding{rules::buffer_pressure, severity, names.buffer});
    if (shortage.worst != nullptr) {
      describe_pressure(*shortage.worst, system.limits, finding);
    } else {
      finding.action =
          say("Check free space, free entries and swaps in ST02 on each server. Unbuffer what does not "
              "belong there, or raise {size} or {entries} in RZ10.",
              names.size, names.entries);
    }
    if (!shortage.displaced.empty())
      finding.summary.add(
          say("ST10 shows {tables} as displaced or not storable.", listed(shortage.displaced, 4)));
    if (!shortage.waiting.empty())
      finding.summary.add(
          say("Buffering {tables} as advised would take {size} and {entries:# directory entry|# directory "
              "entries}.",
              listed(shortage.waiting, 4), shortage.bytes, shortage.entries));
  }
}

}  // namespace

/// ST02 shows that less than `buffer_free_percent` of a table buffer's space or directory is free, or that
/// it has more than `buffer_swaps_per_day` swaps a day. Either is a warning, and both together are critical.
/// It is also a warning if ST10 shows displaced tables, and a note if only the advised tables do not fit.
/// The finding names the profile parameter to raise, for the one buffer of kernel 7.40 or for the two before
/// it.
const Rule rules::buffer_pressure{
    .id = "buffer.pressure",
    .title = say("Table buffer is short of room"),
    .area = "buffering",
    .owner = basis_and_developers,
    .thresholds = {&buffer_free_percent, &buffer_swaps_per_day},
    .manual =
        "A table buffer has less than `buffer_free_percent` free, or more than `buffer_swaps_per_day` swaps. "
        "Both together are critical. The finding names the parameter to raise."};

const BufferCheck checks::buffer_pressure{.on_system = check_room};

}  // namespace basiscope
