#pragma once

#include <vector>

#include "schedule/capacity.hpp"
#include "schedule/interval.hpp"
#include "util/zone.hpp"

namespace basiscope {

/// One run, as the scheduler gets it.
struct RunRequest {
  static constexpr std::int16_t none = -1;

  /// The simulation does not use it if it has a predecessor.
  UtcTime due;
  std::uint32_t runtime = 0;
  /// The index of its predecessor, which is lower than its own; and the time from that one's end until it is
  /// due.
  std::int32_t after = none;
  std::uint32_t pause = 0;
  /// From when it is due until the scheduler sees it.
  std::uint16_t lag = 0;
  /// The index of the only server that may run it. The indexes after those of the servers are of the groups.
  std::int16_t target = none;
  /// 0 is A.
  std::uint8_t job_class = 2;
  /// It does not run, and nor do its successors.
  bool is_dropped = false;
};

/// When and where a run ran, or would. All is unknown for one that does not run.
struct Placement {
  UtcTime due;
  Interval busy;
  std::int32_t server = RunRequest::none;

  Seconds delay() const { return std::max<Seconds>(0, busy.from - due); }
};

/// New times at which some requests are due, by their index. These have no predecessor, and are not dropped.
using DueTimes = std::vector<std::pair<std::uint32_t, UtcTime>>;

/// What differs in one simulation, so that it needs no copy of the requests.
struct Variation {
  /// On each server.
  std::int64_t more_processes = 0;
  DueTimes moved;
  /// As if the system had been up all the time.
  bool without_downtimes = false;
};

/// All that decides when jobs start.
struct BatchModel {
  std::vector<RunRequest> requests;
  std::vector<Capacity> servers;
  /// No job starts in these, which are in order.
  std::vector<Interval> downtimes;
  const Zone* zone = nullptr;
  /// The indexes of the servers of each server group.
  std::vector<std::vector<std::size_t>> groups;

  bool may_run(const RunRequest& request, std::size_t server) const;

  /// SAP's background scheduler, event by event. Class A goes before B and C; within a class, a run with a
  /// target server goes first, and then the one that was due first. A run takes the server of its group, or
  /// of all, that has most free processes. One that finds none for a week after all others gets no server,
  /// and counts as starting then.
  std::vector<Placement> simulate(const Variation& variation = {}) const;
};

}  // namespace basiscope
