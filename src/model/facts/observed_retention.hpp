#pragma once

#include <optional>
#include <vector>

#include "facts/facts.hpp"

namespace basiscope {

/// How long rows really stay.
struct ObservedRetention {
  /// How far back the typical job or program still has rows.
  Days typical;
  Days oldest;
  /// Rows by age in whole days.
  std::vector<std::int64_t> rows_by_age;

  /// Those that are at least so many days old.
  std::int64_t rows_from_age(std::int64_t days) const;
};

/// From the end dates of finished and aborted jobs, and from the creation of spool requests that are not
/// kept for ever. Nothing where no row has a date.
std::optional<ObservedRetention> observe_job_retention(const Facts& facts);
std::optional<ObservedRetention> observe_spool_retention(const Facts& facts);

/// How long jobs or spool requests really stay. Null for another area, and where no row has a date.
const ObservedRetention* observed_retention(const Facts& facts, Area area);

/// An expiry near the year 2100 is taken to mean "keep for ever".
bool is_kept_for_ever(const SpoolRequest& request);

}  // namespace basiscope
