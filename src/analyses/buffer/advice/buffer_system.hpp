#pragma once

#include <cmath>

#include "buffer/advice/health.hpp"
#include "buffer/settings.hpp"
#include "util/text.hpp"

namespace basiscope {

/// The system around the tables: its servers, their buffers, and how they synchronise.
struct BufferSystem {
  /// At least so many, unless the user has said.
  int servers = 1;
  bool knows_servers = false;
  /// What the counters cover. If that is not known, a day leaves each figure "per day" as it was counted.
  double period_s = one_day;
  bool knows_period = false;
  /// The most that an unknown period can be.
  double longest_period_s = 365 * one_day;
  double sync_interval_s = 120;
  /// The profiles may differ. `sync_interval_s` is then the longest of their values.
  double shortest_interval_s = 120;
  bool knows_interval = false;
  /// Nothing without rdisp/bufrefmode.
  std::optional<SyncMode> mode;
  int local_wait = 5;
  int sync_wait = 5;
  /// Each value of rdisp/bufrefmode and rdisp/bufreftime, as the profiles have it.
  std::vector<std::string> given_modes;
  std::vector<std::string> given_intervals;
  /// Empty without ST02. `rooms` then come from the profiles or the config.
  std::vector<BufferHealth> health;
  std::vector<BufferRoom> rooms;
  std::optional<double> app_cpu_percent;
  std::optional<double> db_cpu_percent;
  Thresholds limits;
  std::vector<Diagnostic> warnings;

  bool is_one_server() const { return knows_servers && servers == 1; }
  bool never_syncs() const { return mode && servers > 1 && !(mode->sends && mode->polls); }
  double per_day(double count) const { return count * one_day / period_s; }
  /// A time on the database in the period of the counters, as it is reported.
  Value daily_time(double seconds) const { return Value::seconds(std::llround(per_day(seconds))); }

  /// The index in `rooms` of the buffer that holds this type.
  std::optional<std::size_t> room_for(BufferType type) const;

  /// "up to 2 min after a commit".
  Message worst_staleness() const;
};

/// From the config, ST10, ST02, the profile parameters, and the servers that other exports name.
BufferSystem survey_buffer_system(const Snapshot& data, const BufferSettings& settings,
                                  const Thresholds& limits);

}  // namespace basiscope
