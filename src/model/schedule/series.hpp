#pragma once

#include <span>
#include <vector>

#include "sap/snapshot.hpp"

namespace basiscope {

/// The runs that are judged together: those of one job in one client, in the order of time.
/// Rows of counts and rows without times of day take no part.
struct Series {
  std::vector<const JobRun*> runs;
  Name client{};
};

/// `jobs` is one job, or the members of a group that has a new name for each run.
std::vector<Series> split_into_series(std::span<const JobRuns> jobs, const Snapshot& data);

/// The time that a periodic run stands for.
inline UtcTime slot_of(const JobRun& run) {
  return run.planned ? run.planned : run.start;
}

}  // namespace basiscope
