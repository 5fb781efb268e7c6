#pragma once

#include <map>

#include "facts/facts.hpp"
#include "sap/housekeeping_programs.hpp"

namespace basiscope {

/// A job run in which a housekeeping program is a step.
struct ProgramRun {
  const JobRun* run;
  Name program;
  /// The step's own status where it has ended, else the job's.
  JobStatus status;
};

/// What TBTCP and the job list together show of the housekeeping programs.
struct ProgramRuns {
  explicit ProgramRuns(const Facts& facts);

  /// In order of time. A program that no step names has no entry; one whose steps have no run has an empty
  /// one.
  std::map<const HousekeepingProgram*, std::vector<ProgramRun>> by_program;
  /// The latest unbroken time in which nearly every run has its steps.
  Seconds covered = 0;
  /// After this, the runs lack their steps or are selections, and so do not show that a program has not run.
  UtcTime known_until = UtcTime::max();
  /// Jobs that have run repeatedly and have no step at all, so that they may run any program.
  std::vector<std::string> jobs_without_steps;
};

}  // namespace basiscope
