#pragma once

#include "analysis/context.hpp"
#include "buffer/settings.hpp"
#include "util/message.hpp"
#include "util/text.hpp"

namespace basiscope {

inline constexpr Phrase buffering_section = say("Table buffering");

/// A table buffer, by the server on which it is tightest.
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

/// The system around the tables.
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
  bool knows_interval = false;
  /// Nothing without rdisp/bufrefmode.
  std::optional<SyncMode> mode;
  int local_wait = 5;
  int sync_wait = 5;
  std::vector<BufferRoom> rooms;

  bool is_one_server() const { return knows_servers && servers == 1; }
  bool never_syncs() const { return mode && servers > 1 && !(mode->sends && mode->polls); }
  double per_day(double count) const { return count * one_day / period_s; }
  /// The words that follow a figure of `per_day`.
  const char* a_day() const { return knows_period ? "a day" : "in ST10's period"; }

  /// The index in `rooms` of the buffer that holds this type.
  std::optional<std::size_t> room_for(BufferType type) const;

  /// "up to 2 min after a commit".
  std::string worst_staleness() const;
};

/// From the config, ST10, ST02, the profile parameters, and the servers that other exports name. Adds to
/// `report` the health of the buffers, the findings on synchronisation, and what is assumed.
BufferSystem survey_buffer_system(const Snapshot& data, const BufferSettings& settings, Report& report);

}  // namespace basiscope
