#pragma once

#include "plan/gain.hpp"
#include "report/report.hpp"
#include "retention/course.hpp"

namespace basiscope {

/// Something that a quantity must not pass.
struct GrowthLimit {
  Message name;
  Value most;
  Outlook outlook;
  /// What to do about it. Empty if another rule warns of this limit.
  Message action;
  /// What its outlook assumes, if anything.
  Message assumption;
  const char* chart = "forecast";
};

/// A fact: how the stocks will grow as things are, and under the plan.
struct Forecast {
  explicit Forecast(const Facts& facts);

  /// The date of a day of a `Course`, if there is one.
  Value date(std::optional<std::int64_t> day) const { return day ? Value::date(today + *day) : Value(); }

  std::int64_t today = 0;
  /// Of the exported areas, in the `main_space`.
  Outlook size;
  /// Some area has both sizes and enough history.
  bool has_size = false;
  std::vector<GrowthLimit> limits;
  /// What the plan frees today.
  Gain gain;
};

/// The plan's check of the rule growth.limit.
void check_growth_limits(const Facts& facts, std::vector<Finding>& findings);

}  // namespace basiscope
