#pragma once

#include <algorithm>

#include "buffer/sim/engine.hpp"

namespace basiscope {

/// A unit, as it is on every server.
struct UnitShape {
  std::uint32_t first_key;
  std::uint32_t end_key;
  double rows;
  std::int64_t bytes;
  std::size_t table;
};

/// A unit on one server.
struct UnitCopy {
  enum class Held : std::uint8_t { absent, valid, invalidated, displaced };
  Held held = Held::absent;
  bool lacks_a_change = false;
  /// Reads that must still go to the database.
  std::uint16_t wait = 0;
  std::uint32_t open_writes = 0;
  std::uint32_t loads = 0;
  std::uint32_t uses = 0;

  bool takes_room() const { return held == Held::valid || held == Held::invalidated; }

  UnitState state() const {
    if (open_writes > 0) return UnitState::invalid;
    if (held == Held::valid) return lacks_a_change ? UnitState::stale : UnitState::valid;
    if (held == Held::invalidated) return wait > 0 ? UnitState::pending : UnitState::loadable;
    return held == Held::absent ? UnitState::absent : UnitState::displaced;
  }
};

/// The room in one server's buffer. An invalidated unit keeps its room.
class ServerBuffer {
 public:
  ServerBuffer(const SimSystem& system, const std::vector<UnitShape>& shapes, std::size_t tables)
      : units(shapes.size()), system_(system), shapes_(shapes), by_table_(tables) {}

  /// Finds room for a unit, and tells `displaced` of each unit that has to go. False if the unit is larger
  /// than the buffer.
  template <class Displaced>
  bool admit(std::uint32_t unit, SimResult& result, Displaced displaced) {
    const UnitShape& shape = shapes_[unit];
    if (system_.bytes > 0 && shape.bytes > system_.bytes) return false;
    if (!has_room(shape.bytes, 1)) displace(shape.bytes, displaced);
    residents_.push_back(unit);
    count(shape, 1);
    for (const auto& [use, peak] :
         {std::pair(all_, &result.all), {by_table_[shape.table], &result.tables[shape.table]}}) {
      peak->peak_bytes = std::max(peak->peak_bytes, use.bytes);
      peak->peak_entries = std::max(peak->peak_entries, use.entries);
    }
    return true;
  }

  std::vector<UnitCopy> units;

 private:
  struct Use {
    std::int64_t bytes = 0;
    std::int64_t entries = 0;
  };

  bool has_room(std::int64_t bytes, std::int64_t entries) const {
    return (system_.bytes == 0 || all_.bytes + bytes <= system_.bytes) &&
           (system_.entries == 0 || all_.entries + entries <= system_.entries);
  }

  void count(const UnitShape& shape, int sign) {
    for (Use* use : {&all_, &by_table_[shape.table]})
      *use = {use->bytes + sign * shape.bytes, use->entries + sign};
  }

  /// The least used go, until the new unit fits. Small ones go on until a twentieth is free besides, so that
  /// runs are rare. Each run halves all counts of use, so older reads weigh less.
  template <class Displaced>
  void displace(std::int64_t needed, Displaced displaced) {
    constexpr std::int64_t spare = 20;
    std::sort(residents_.begin(), residents_.end(), [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(units[a].uses, a) > std::pair(units[b].uses, b);
    });
    while (!residents_.empty() && !has_room(needed + system_.bytes / spare, 1 + system_.entries / spare)) {
      const std::uint32_t unit = residents_.back();
      if (has_room(needed, 1) && system_.bytes > 0 && shapes_[unit].bytes > system_.bytes / spare) break;
      residents_.pop_back();
      count(shapes_[unit], -1);
      units[unit].held = UnitCopy::Held::displaced;
      units[unit].uses = 0;
      displaced(unit);
    }
    for (const std::uint32_t unit : residents_) units[unit].uses /= 2;
  }

  const SimSystem& system_;
  const std::vector<UnitShape>& shapes_;
  std::vector<std::uint32_t> residents_;
  Use all_;
  std::vector<Use> by_table_;
};

}  // namespace basiscope
