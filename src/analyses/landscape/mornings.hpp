#pragma once

#include "report/report.hpp"

namespace basiscope {

/// The morning check of one system, concluded.
struct SystemMorning {
  Report report;
  std::string group;
  /// The time of its data. Unknown without any.
  LocalTime exported;
  /// Its data is too old, so its figures are not those of the last day.
  bool is_silent = false;
};

/// Fills `all` with a line for each system, and one ranked list of their findings as they stand. A finding
/// that `all` has already is of no system.
void join_mornings(std::vector<SystemMorning> mornings, Report& all);

}  // namespace basiscope
