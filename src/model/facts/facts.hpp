#pragma once

#include "facts/as_of.hpp"
#include "facts/job_settings.hpp"
#include "facts/present_runs.hpp"
#include "facts/retention_settings.hpp"
#include "options/threshold.hpp"
#include "util/memo.hpp"

namespace basiscope {

/// What the user has said of a system, as far as facts depend on it.
struct SystemSettings {
  JobSettings jobs;
  RetentionSettings plan;
  Thresholds thresholds;
  /// The report is to be anonymized, so it must quote no business data, in which names cannot be found.
  bool is_anonymous = false;
};

/// What follows from a snapshot, for all analyses to read. A fact is a type that is constructed from the
/// `Facts`, or a function of them, and `get` computes it once: `facts.get<SpoolInventory>()`.
class Facts : public Memo<Facts> {
 public:
  /// `snapshot` and `all` must outlive it. `now` is the as-of time, if the user has given one.
  Facts(const Snapshot& snapshot, const SystemSettings& all, UtcTime now, unsigned most_threads = 1)
      : data(snapshot), system(all), as_of(snapshot, now), threads(most_threads) {}

  const Snapshot& data;
  const SystemSettings& system;
  const RetentionSettings& settings = system.plan;
  const Thresholds& thresholds = system.thresholds;
  const AsOf as_of;
  /// So many may work on one fact.
  const unsigned threads;
  /// The stocks count ages on the local clock, so that each day of age is one of the calendar.
  bool has_local_ages = false;

  /// The runs that the system still has. A history also has those that it has deleted.
  PresentRuns present_runs() const { return PresentRuns(data.runs); }
};

}  // namespace basiscope
