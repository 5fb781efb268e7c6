#pragma once

#include "plan/daily_rows.hpp"
#include "plan/gain.hpp"
#include "report/report.hpp"

namespace basiscope {

inline constexpr std::int64_t horizon_days = 730;

/// A quantity on each day from today, and half the width of its band.
struct Course {
  std::vector<double> middle = std::vector<double>(horizon_days + 1);
  std::vector<double> spread = middle;

  void add_constant(double amount) {
    for (double& each : middle) each += amount;
  }
  double at(std::int64_t day, double side = 0) const {
    return std::max(0.0,
                    middle[static_cast<std::size_t>(day)] + side * spread[static_cast<std::size_t>(day)]);
  }
  std::optional<std::int64_t> reaches(double limit, double side = 0) const {
    for (std::int64_t day = 0; day <= horizon_days; ++day) {
      if (at(day, side) > limit) return day;
    }
    return std::nullopt;
  }
};

struct Outlook {
  Course as_is;
  Course planned;

  void add_constant(double amount) {
    as_is.add_constant(amount);
    planned.add_constant(amount);
  }
  /// Makes it start at `present` at least. What the rows do not explain of that stays as it is.
  void raise_to(std::int64_t present) {
    add_constant(std::max(0.0, static_cast<double>(present) - as_is.at(0)));
  }
};

/// Something that a quantity must not pass.
struct GrowthLimit {
  Message name;
  Value most;
  Outlook outlook;
  /// What to do about it. Empty if another rule warns of this limit.
  Message action;
  /// What its outlook assumes, if anything.
  Message assumption;
};

/// A fact: how the stocks will grow as things are, and under the plan.
struct Forecast {
  explicit Forecast(const Facts& facts);

  /// The date of a day of a `Course`, if there is one.
  Value date(std::optional<std::int64_t> day) const { return day ? Value::date(today + *day) : Value(); }

  std::int64_t today = 0;
  std::vector<std::pair<const Stock*, DailyRows>> areas;
  /// In bytes.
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
