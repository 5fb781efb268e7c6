#pragma once

#include <set>
#include <string>
#include <vector>

#include "facts/facts.hpp"
#include "sap/housekeeping_programs.hpp"

namespace basiscope {

/// How one housekeeping program is doing.
struct ProgramHealth {
  enum class State { ok, scheduled, ineffective, failing, missing, stopped, not_known };

  const HousekeepingProgram* program = nullptr;
  /// The one of its names that is in use.
  std::string name;
  State state = State::not_known;
  std::set<std::string> jobs;
  std::int64_t ended = 0;
  const JobRun* last_success = nullptr;
  /// The latest end of the job that has failed most often in a row, if it has not succeeded since.
  const JobRun* failure = nullptr;
  std::int64_t streak = 0;
  UtcTime last_start;
  /// A run that is released and not overdue.
  const JobRun* next = nullptr;
  /// If it is ineffective: the age at which it should have removed rows, and those that are older.
  Days limit;
  std::int64_t old_rows = 0;
};

/// Whether the exported runs and steps show every program that ran on their days.
bool shows_all_programs(const Snapshot& data);

/// The standard clean-up, found by program, whatever the jobs are called.
struct CleanUpHealth {
  explicit CleanUpHealth(const Facts& facts);

  /// Empty unless both jobs and steps were exported. An optional program is there only if a step names it.
  std::vector<ProgramHealth> programs;
  /// As in `ProgramRuns`.
  Seconds covered = 0;
  std::vector<std::string> jobs_without_steps;

  /// The program that cleans the area. Null if nothing is known of one.
  const ProgramHealth* of(Area area) const;
};

/// Whether the area's clean-up is known to be missing or failing.
bool clean_up_is_broken(const Facts& facts, Area area);

}  // namespace basiscope
