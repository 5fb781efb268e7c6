#pragma once

#include <map>
#include <set>

#include "schedule/occupancy.hpp"

namespace basiscope {

/// A time in which all background processes of a server were busy while jobs waited for one.
/// Those of several servers that overlap are one.
struct Shortage {
  Interval period;
  std::set<const ServerLoad*> servers;
  std::vector<const JobRun*> waiters;
  Seconds total_wait = 0;
  Seconds longest_wait = 0;
  /// The time for which each job held processes of those servers.
  std::map<Name, Seconds> holders;
};

struct LateRun {
  const JobRun* run;
  /// The index of the shortage that explains it.
  std::optional<std::size_t> shortage;
  /// It was due while the system was down, or while the jobs of that time were made up.
  bool after_downtime = false;
};

/// The times after which jobs started late because the system was down: several were due while none started
/// and hardly any ran.
struct Downtimes {
  explicit Downtimes(const Facts& facts);

  /// In order.
  std::vector<Interval> times;
  /// The runs that were due in one of them, or while its jobs were made up.
  std::set<const JobRun*> held_up;
};

/// A shortage explains a wait if the server that ran the job was full for at least half of it. The result is
/// that time of shortage.
std::optional<Interval> full_while_waiting(const JobRun& run, Interval wait, const Occupancy& occupancy);

/// All late starts, and the shortages that explain them.
struct LateStarts {
  explicit LateStarts(const Facts& facts);

  std::vector<LateRun> runs;
  /// In order of time.
  std::vector<Shortage> shortages;
  const std::vector<Interval>& downtimes;
};

/// For each of `runs`, the time for which other jobs held the processes during its own wait. Empty where no
/// shortage explains it.
std::vector<std::map<Name, Seconds>> holders_of_waits(const std::vector<LateRun>& runs, const Facts& facts);

}  // namespace basiscope
