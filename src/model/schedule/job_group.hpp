#pragma once

#include <string>
#include <vector>

#include "facts/facts.hpp"

namespace basiscope {

struct NamePattern {
  /// The name with "*" for its dates and counters.
  std::string text;
  /// One of them is long enough to be a date, so that each name probably runs once.
  bool dated = false;
};

/// Digits count where they stand apart, are six or more, or are at most three at the end. So the number
/// in "RSPO1041" stays, and that in "ZLOAD01" does not.
NamePattern pattern_of(std::string_view job_name);

/// Two or more jobs whose names differ only by a date or counter.
struct JobGroup {
  NamePattern pattern;
  std::vector<JobRuns> members;
};

/// Ordered by pattern.
std::vector<JobGroup> find_job_groups(const std::vector<JobRuns>& jobs, const Names& names);

/// A fact: the groups among all jobs.
std::vector<JobGroup> all_job_groups(const Facts& facts);

/// The names, those with the largest amount first. Several that differ only by a date are one pattern.
std::vector<std::string> top_names(const std::map<Name, std::int64_t>& amounts, const Snapshot& data);

/// Each job by itself, but together those of a group that has a new name for each run, since only that has a
/// history. It refers to both lists.
std::vector<std::span<const JobRuns>> group_dated_jobs(const std::vector<JobRuns>& jobs,
                                                       const std::vector<JobGroup>& groups,
                                                       const Names& names);

/// Its name; or the pattern of that, if it has a new name for each run.
std::string job_label(const JobRun& run, const Snapshot& data);

}  // namespace basiscope
