#pragma once

#include <map>

#include "analysis/context.hpp"
#include "facts/job_settings.hpp"

namespace basiscope {

/// What is known about a row with status R, which outlives a crashed work process.
struct Liveness {
  enum class Proof { none, alive, dead };

  Proof proof = Proof::none;
  /// What the process list shows, in words.
  std::string observation;
  Seconds elapsed = 0;
  /// The longest finished run of the job, if there is one.
  std::optional<Seconds> longest_before;
  bool far_too_long = false;

  bool holds_a_process() const { return proof == Proof::alive || (proof == Proof::none && !far_too_long); }
};

using RunningJobs = std::map<const JobRun*, Liveness>;

/// Judges every running row. A process list counts only if it covers the row's instance and was taken at
/// about the as-of time. Notes in `report` why a list could not be used.
RunningJobs judge_running(const Context& context, const JobSettings& settings, Report& report);

/// Whether `server`, an instance or a host, is the instance named in a process list.
bool is_same_server(std::string_view server, std::string_view instance);

}  // namespace basiscope
