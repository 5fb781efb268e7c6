#pragma once

#include "buffer/sim/simulation.hpp"
#include "util/say.hpp"

namespace basiscope {

struct SimCounts {
  std::int64_t reads = 0;
  std::int64_t buffer_hits = 0;
  std::int64_t loads = 0;
  /// Of the database reads: those that could not use the buffer, and those whose unit is larger than it.
  std::int64_t bypassing_reads = 0;
  std::int64_t unstored_reads = 0;
  /// Of the hits.
  std::int64_t stale_reads = 0;
  std::int64_t cached_misses = 0;
  std::int64_t writes = 0;
  std::int64_t rollbacks = 0;
  std::int64_t ddlog_rows = 0;
  std::int64_t invalidations = 0;
  std::int64_t swaps = 0;
  double db_rows = 0;
  /// A stale read is as old as the first committed change that its row has missed.
  double stale_age_sum_s = 0;
  double stale_age_max_s = 0;
  /// The most that one server held at once.
  std::int64_t peak_bytes = 0;
  std::int64_t peak_entries = 0;

  std::int64_t db_reads() const { return reads - buffer_hits; }
  std::int64_t db_calls() const { return db_reads() + writes + ddlog_rows; }
  double hit_ratio() const { return ratio(buffer_hits, reads); }
  double stale_age_mean_s() const {
    return stale_reads > 0 ? stale_age_sum_s / static_cast<double>(stale_reads) : 0;
  }
  double db_seconds(const AccessCosts& costs) const {
    return costs.db_seconds(static_cast<double>(db_calls()), db_rows);
  }
  double seconds(const AccessCosts& costs) const {
    return db_seconds(costs) + static_cast<double>(buffer_hits) * costs.buffer_read_us / 1e6;
  }
};

/// A unit is `stale` while it is valid and lacks a committed change.
enum class UnitState : std::uint8_t { absent, valid, stale, invalid, pending, loadable, displaced };

Message word_of(UnitState state);

/// A key whose unit is followed over time.
struct WatchedKey {
  std::size_t table = 0;
  std::uint32_t key = 0;
};

struct SimResult {
  std::vector<SimCounts> tables;
  SimCounts all;
  Micros duration = 0;

  /// The watched unit on each server, whenever it changes on one, up to a limit.
  struct Moment {
    Micros time;
    std::vector<UnitState> states;
  };
  std::vector<Moment> moments;
  bool has_all_moments = true;
};

/// At one instant, polls come first, then commits that were due, then the workload in its order.
/// Throws `Failure` past a limit of `sim_limits`.
SimResult simulate(const Simulation& simulation, std::optional<WatchedKey> watched = std::nullopt);

}  // namespace basiscope
