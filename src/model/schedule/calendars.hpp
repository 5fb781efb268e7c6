#pragma once

#include <map>
#include <optional>

#include "facts/facts.hpp"

namespace basiscope {

/// What shows that a day is a holiday.
enum class HolidaySource { none, config, tfacs, resumed, others_rested };

/// The factory calendars, by their ids. `Name::none` stands for the jobs that name none, and rest at
/// weekends. Days count from 1970.
class Calendars {
 public:
  explicit Calendars(const Facts& facts);

  /// Only TFACS knows which days of the week are workdays. Nothing if the config takes its place.
  std::optional<bool> is_workday_by_tfacs(Name calendar, std::int64_t day) const;

  /// The config or TFACS says so. Where neither covers that year, the runs may show it. `has_resumed` says
  /// that SAP has planned a later run of the job in question.
  HolidaySource holiday(Name calendar, std::int64_t day, bool has_resumed = false) const;

  /// Without TFACS, the workdays are Monday to Friday, less the holidays.
  bool is_workday(Name calendar, std::int64_t day) const;

 private:
  std::optional<bool> is_holiday_by_config(Name calendar, std::int64_t day) const;

  const Facts& facts_;
  /// Those of TFACS that a job names, or else all.
  std::vector<Name> in_use_;
};

inline bool is_weekend(std::int64_t day) {
  constexpr int saturday = 5;
  return LocalTime(day * one_day).weekday() >= saturday;
}

}  // namespace basiscope
