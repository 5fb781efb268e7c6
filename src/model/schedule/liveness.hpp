#pragma once

#include <map>

#include "facts/facts.hpp"

namespace basiscope {

inline constexpr Threshold suspect_factor{
    "suspect_factor", 3, 1, 1000, say("An active job is suspect after this many times its long runtime")};
inline constexpr Threshold suspect_hours{
    "suspect_hours", 24, 0, 100'000,
    say("An active job that has no finished run is suspect after so many hours")};
inline constexpr Threshold process_list_minutes{
    "process_list_minutes", 60, 0, 100'000,
    say("A process list counts if it was taken this near to the as-of time")};

/// The processes of one instance, as one file shows them.
struct ProcessList {
  /// `untimely` is too far from the as-of time, and `incomplete` has rejected rows.
  enum class State { usable, untimely, incomplete };

  const InputFile* file = nullptr;
  State state = State::usable;
  /// Empty if it is not known. Such a list can confirm a job, but not disprove one.
  std::string instance;
  /// The as-of time, if the file has no exact one.
  UtcTime taken;
  std::vector<const WorkProcess*> processes;
};

/// A fact: all lists, also those that cannot be used.
std::vector<ProcessList> process_lists(const Facts& facts);

/// What is known about a row with status R, which outlives a crashed work process.
struct Liveness {
  enum class Proof { none, alive, dead };
  /// What shows that a run is dead: the state of its work process, that its instance has no process with its
  /// id, or that no background process of that instance is busy.
  enum class Sign { idle, not_background, no_such_process, none_busy };

  Proof proof = Proof::none;
  /// For a dead run: the sign, and the instance whose list shows it.
  Sign sign = Sign::idle;
  std::string_view instance;
  Seconds elapsed = 0;
  /// The usual and the longest finished run of its work, if there is one.
  std::optional<Seconds> usual;
  std::optional<Seconds> longest_before;
  bool far_too_long = false;

  bool holds_a_process() const { return proof == Proof::alive || (proof == Proof::none && !far_too_long); }
};

/// Judges every running row. A process list counts only if it is usable and covers the row's instance.
struct RunningJobs : std::map<const JobRun*, Liveness> {
  explicit RunningJobs(const Facts& facts);
};

/// Whether `server`, an instance or a host, is the instance named in a process list.
bool is_same_server(std::string_view server, std::string_view instance);

}  // namespace basiscope
