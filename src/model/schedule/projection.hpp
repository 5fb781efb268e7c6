#pragma once

#include "facts/facts.hpp"
#include "schedule/interval.hpp"

namespace basiscope {

/// A run that is expected.
struct ExpectedRun {
  /// An ad hoc run only stands for the load that such runs have brought, and an active one has begun already.
  enum class Basis { period, released, pattern, predecessor, ad_hoc, active };

  /// The latest real run of its job.
  const JobRun* like;
  /// By its usual runtime.
  Interval busy;
  /// One in ten of those took longer.
  Seconds long_runtime;
  Basis basis;
  /// No run of its work has finished yet, and the config gives no runtime. So it counts as taking no time.
  bool lacks_runtime = false;
  /// For a successor: when the first job of its chain starts.
  UtcTime chain_start;

  bool is_foreseen() const { return basis < Basis::ad_hoc; }
};

/// The runs that start after `time.from` and up to `time.to`, and those that are active then, in order. It
/// knows only the runs that were due by `time.from`, so it can be tried on days that have passed.
/// `from_export` says that `time.from` is the time of the export, so that its waiting runs count too.
std::vector<ExpectedRun> project_runs(const Facts& facts, Interval time, bool from_export);

/// Whether runs were due between the last job activity and `now`, or more than a day has passed.
bool is_standstill(const Facts& facts, UtcTime now);

}  // namespace basiscope
