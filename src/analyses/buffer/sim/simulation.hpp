#pragma once

#include <cmath>
#include <memory>

#include "buffer/buffering.hpp"
#include "buffer/sim/key_space.hpp"

/// What is simulated.
namespace basiscope {

/// Whole microseconds, so that a poll at 0.1 s intervals meets an event at 0.3 s exactly.
using Micros = std::int64_t;

inline Micros micros_of(double seconds) {
  return std::llround(seconds * 1e6);
}

inline double seconds_of(Micros time) {
  return static_cast<double>(time) / 1e6;
}

namespace sim_limits {
inline constexpr int servers = 256;
inline constexpr std::size_t tables = 100;
inline constexpr std::size_t streams = 100;
inline constexpr double seconds = 1e9;
/// The keys of all tables, times the servers.
inline constexpr double copies = 10e6;
inline constexpr std::size_t trace_rows = 20'000'000;
/// Of all runs of a command together.
inline constexpr double events = 5e9;
inline constexpr std::size_t sweep_steps = 100;
}  // namespace sim_limits

struct SimSystem {
  int servers = 1;
  double sync_interval_s = 120;
  /// By server; 0 where there is none.
  std::vector<double> sync_offsets_s;
  SyncMode mode;
  /// The reads that go to the database before a reload: zcsa/inval_reload_c and zcsa/sync_reload_c.
  int local_wait = 5;
  int sync_wait = 5;
  /// Before 7.40, a write from a work area updates the writer's buffer.
  bool updates_in_place = false;
  /// Of each server's buffer. 0 is no limit.
  std::int64_t bytes = 0;
  std::int64_t entries = 0;
};

struct SimTable {
  std::string name;
  KeyShape key;
  Buffering buffering;
  std::int64_t row_bytes = 100;
  std::shared_ptr<const KeySpace> keys;
  /// For rates: the values of each key field, and whether `keys` has one without rows after each run.
  std::vector<std::uint32_t> key_values;
  bool has_missing_keys = false;
};

struct Event {
  enum class Op : std::uint8_t { read, read_missing, read_bypass, write, write_where, write_native };
  Micros time = 0;
  /// Of a write: when it is committed or rolled back.
  Micros settled = 0;
  /// The keys under the `fields` leading fields that it gives.
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  /// As `EventStream::rows_each`.
  float rows = 0;
  std::uint8_t fields = 0;
  std::uint8_t server = 0;
  std::uint8_t table = 0;
  Op op = Op::read;
  bool rolled_back = false;

  bool is_write() const { return op >= Op::write; }
};

/// Reads or writes of one kind, at a rate.
struct EventStream {
  std::size_t table = 0;
  Event::Op op = Event::Op::read;
  double per_s = 0;
  /// The leading key fields that it gives.
  int fields = 0;
  /// The exponent of Zipf's law over the keys; 0 favours none.
  double skew = 0;
  /// Counted from 0. Without it, each event takes one at random.
  std::optional<int> server;
  bool evenly_spaced = false;
  /// It is active from `from_s` for `for_s`, and again after each `every_s` if that is above 0.
  double from_s = 0;
  double for_s = sim_limits::seconds;
  double every_s = 0;
  double commit_after_s = 0;
  double rollback_share = 0;
  /// What a read brings from the database, if not all rows under its key fields.
  double rows_each = 0;

  /// How many events it makes on average.
  double events(double duration_s) const {
    const double span = std::max(0.0, duration_s - from_s);
    const double rounds = every_s > 0 ? std::floor(span / every_s) : 0;
    return per_s * (rounds * for_s + std::min(for_s, span - rounds * every_s));
  }
};

struct Simulation {
  SimSystem system;
  std::vector<SimTable> tables;
  AccessCosts costs;

  /// The workload is the trace if there is one, else the streams.
  std::shared_ptr<const std::vector<Event>> trace;
  std::vector<EventStream> streams;
  double duration_s = 0;
  std::uint64_t seed = 1;

  /// Sentences about where it comes from.
  std::vector<Message> assumptions;

  double events() const {
    double all = trace ? static_cast<double>(trace->size()) : 0;
    for (const EventStream& stream : streams) all += stream.events(duration_s);
    return all;
  }
};

}  // namespace basiscope
