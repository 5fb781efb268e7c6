#pragma once

#include "landscape/system_period.hpp"

namespace basiscope {

/// What a provider has promised for each system.
struct ServiceTargets {
  /// The least share of deadlines that are kept.
  double deadlines = 0.95;
  /// The longest that a critical incident may last.
  Seconds repair = one_day;
};

struct DeadlineTally {
  std::int64_t days = 0;
  std::int64_t missed = 0;

  void add(std::span<const KeptDeadline> deadlines);
  /// Their share. Nothing without days.
  Value kept() const;
};

/// The rating of a whole period, and the reasons for it.
struct ServiceLevel {
  ServiceLevel(const SystemPeriod& system, const ServiceTargets& targets);

  DeadlineTally deadlines;
  Rating rating = Rating::green;
  Message why;
};

/// How a period is rated, for the reader of the report.
Message rating_scale(const ServiceTargets& targets);

}  // namespace basiscope
