#pragma once

#include <unordered_map>

#include "schedule/work.hpp"

namespace basiscope {

/// Runs of one name that have different keys do different work. It is 0 where nothing tells.
using WorkKey = std::uint64_t;

/// For each of `runs`, which are of one name and client, the key of its periodic schedule. Empty if the name
/// has only one.
std::vector<WorkKey> schedule_keys(std::span<const JobRun* const> runs, const Snapshot& data);

/// A fact: the keys of the runs that an event with a parameter starts, or that follow another. A successor's
/// key stands for all that lead to it, and for the schedule of the first of those.
struct StepKeys : std::unordered_map<const JobRun*, WorkKey> {
  explicit StepKeys(const Facts& facts);
};

}  // namespace basiscope
