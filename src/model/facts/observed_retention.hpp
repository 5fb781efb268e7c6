#pragma once

#include <optional>
#include <vector>

#include "facts/facts.hpp"

namespace basiscope {

inline constexpr Threshold job_retention_days{
    "job_retention_days", 0, 0, 36'500,
    say("What your variant of RSBTCDEL2 should keep; 0 takes it from the data")};
inline constexpr Threshold spool_retention_days{
    "spool_retention_days", 0, 0, 36'500,
    say("What your variant of RSPO1041 should keep; 0 takes it from the data")};
inline constexpr Threshold longest_retention_days{
    "longest_retention_days", 90, 1, 36'500,
    say("A retention in the data that is longer than this counts as no clean-up")};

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

/// Of jobs or spool: the days that its variant is meant to keep. 0 if the user has not said.
double stated_days(const Facts& facts, Area area);

/// An expiry near the year 2100 is taken to mean "keep for ever".
bool is_kept_for_ever(const SpoolRequest& request);

}  // namespace basiscope
