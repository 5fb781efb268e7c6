#pragma once

#include "facts/spool_numbers.hpp"
#include "spool/analyse.hpp"

namespace basiscope {

/// How full the number range SPO_NUM is, and when it runs out if nothing is deleted.
struct RangeUse : SpoolNumbers {
  explicit RangeUse(const Context& context);

  double share = ratio(used, size);
  std::optional<double> per_day;
  /// Nothing if the size or the rate is not known, or the day is far away.
  std::optional<double> days_left;
  Value runs_out;

  std::vector<NamedValue> figures() const;
  /// Adds those figures, and says what they rest on.
  void report_to(Report& report) const;
};

}  // namespace basiscope
