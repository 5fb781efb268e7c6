#pragma once

#include <string>
#include <vector>

#include "demo/sample_jobs.hpp"
#include "util/random.hpp"

namespace basiscope {

struct SampleRun {
  const SampleJob* job = nullptr;
  std::string name;
  std::string count;
  LocalTime planned;
  LocalTime start;
  LocalTime end;
  char status = 'S';
  int process = 0;
  int pid = 0;
  /// Its spool request, if it has one.
  std::int64_t spool = 0;
  /// 0 for about that of its job.
  Seconds runtime = 0;
  /// The message that ends its log, if it is cancelled by chance.
  std::string_view cancelled_with;
  /// EVENTID and EVENTPARM.
  std::string event;
  std::string event_parameter;
};

/// Background processes are numbered from here.
inline constexpr int first_sample_process = 10;
/// Of a job that finds a free process.
inline constexpr Seconds longest_sample_delay = 25;

int sample_pid(std::size_t server, int process);

/// Plays the schedule on the servers' processes, so that jobs are late because they really had to wait.
/// Ordered by planned start.
std::vector<SampleRun> sample_runs(Random& random);

}  // namespace basiscope
