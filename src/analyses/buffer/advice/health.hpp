#pragma once

#include "analysis/context.hpp"

namespace basiscope {

inline constexpr Phrase buffering_section = say("Table buffering");

inline constexpr Threshold buffer_free_percent{
    "buffer_free_percent", 10, 0, 100,
    say("This share of a buffer's space and directory entries must stay free")};
inline constexpr Threshold buffer_swaps_per_day{"buffer_swaps_per_day", 10'000, 0, 1e12,
                                                say("A buffer with more swaps a day swaps heavily")};
inline constexpr Threshold buffer_hit_percent{"buffer_hit_percent", 95, 0, 100,
                                              say("A table buffer should reach this hit ratio")};

/// The room in a table buffer.
struct BufferRoom {
  BufferGauge::Holds holds = BufferGauge::Holds::all;
  std::optional<std::int64_t> bytes;
  /// What can be added before the share that must stay free is touched. Negative if it is already.
  std::optional<std::int64_t> spare_bytes;
  std::optional<std::int64_t> spare_entries;
  bool swaps_heavily = false;

  /// As ST02 calls it, and the parameters of its size and its directory.
  struct Names {
    const char* buffer;
    const char* size;
    const char* entries;
  };
  Names names() const;
};

/// One row of ST02, worked out.
struct BufferHealth {
  BufferHealth(const BufferGauge& row, const Snapshot& data, const Thresholds& limits);

  /// How many of the three signs of too little room it shows.
  int troubles() const {
    return (lacks_space ? 1 : 0) + (lacks_entries ? 1 : 0) + (room.swaps_heavily ? 1 : 0);
  }

  BufferGauge gauge;
  std::string server;
  BufferRoom room;
  /// Negative if it is not known.
  double free_share;
  double swaps_per_day;
  bool lacks_space;
  bool lacks_entries;
  /// Its hit ratio is low although it has room.
  bool misses_often;
};

/// Each buffer, by the server on which it is tightest.
std::vector<BufferRoom> tightest_rooms(const std::vector<BufferHealth>& all);

Table health_table(const std::vector<BufferHealth>& all);

}  // namespace basiscope
