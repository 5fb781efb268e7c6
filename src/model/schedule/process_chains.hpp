#pragma once

#include <map>

#include "facts/facts.hpp"
#include "schedule/interval.hpp"

namespace basiscope {

/// One run of a BW process chain, as its logs show it.
struct LoggedChainRun {
  /// It ends with the last of its steps that has ended.
  Interval time;
  ChainState state = ChainState::unknown;
  /// RSPCLOGCHAIN says that it has finished.
  bool is_confirmed = false;
  /// The last try of each step, in the order of their starts.
  std::vector<const ChainStep*> steps;
};

/// What RSPCLOGCHAIN and RSPCPROCESSLOG say. Without the first, a chain goes by its start variant.
struct ProcessChains {
  explicit ProcessChains(const Facts& facts);

  /// By chain, in the order of time.
  std::map<Name, std::vector<LoggedChainRun>> runs;
  /// For the job of each failed step: when the step was repeated, or a later run of its chain finished. The
  /// time is unknown if neither has happened.
  std::map<const JobRun*, UtcTime> made_up;
};

/// A system in which each process chain is a job, so that the schedule can expect its runs. Names mean the
/// same in both.
Snapshot chains_as_jobs(const Facts& facts);

/// Null if TBTCO does not have it.
const JobRun* job_of_step(const ChainStep& step, const Snapshot& data);

}  // namespace basiscope
