#include "util/zone.hpp"

#include <algorithm>
#include <charconv>

#include "util/text.hpp"

namespace basiscope {
namespace embedded {
/// For each zone a line TZ="name", then lines of the day, the new local time and the new offset of each
/// change.
std::string_view zones();
}  // namespace embedded

namespace {

int number_in(std::string_view digits) {
  int number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

/// Of "02", "02:30", "+0530" or "-004430".
Seconds seconds_in(std::string_view text) {
  std::string digits;
  std::copy_if(text.begin(), text.end(), std::back_inserter(digits), is_digit);
  digits.resize(6, '0');
  const Seconds all = number_in(digits);
  return (all / 10'000 * one_hour + all / 100 % 100 * one_minute + all % 100) *
         (text.starts_with('-') ? -1 : 1);
}

}  // namespace

Result<Zone> Zone::named(std::string_view name) {
  constexpr std::string_view opening = "TZ=\"";
  Zone zone;
  for (std::string_view rest = embedded::zones(); !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.starts_with(opening)) {
      if (zone.known()) break;
      const std::string_view its = line.substr(opening.size(), line.size() - opening.size() - 1);
      if (equals_ignoring_case(its, name)) zone.name_ = its;
    } else if (zone.known() && !line.empty()) {
      const std::vector<std::string_view> fields = split(line, '\t');
      Period& period = zone.periods_.emplace_back(Period{0, seconds_in(fields.at(2))});
      if (const std::string_view day = fields[0]; day != "-")
        period.begin =
            day_number({number_in(day), number_in(day.substr(5)), number_in(day.substr(8))}) * one_day +
            seconds_in(fields[1]) - period.offset;
    }
  }
  if (zone.known()) return zone;
  return fail({.value = std::string(name),
               .cause = say("there is no such time zone"),
               .remedy = say("Give a name such as Europe/Berlin, America/New_York or UTC.")});
}

std::vector<Zone::Period>::const_iterator Zone::period_at(Seconds utc) const {
  return std::upper_bound(periods_.begin() + 1, periods_.end(), utc,
                          [](Seconds time, const Period& period) { return time < period.begin; }) -
         1;
}

Zone::Steady Zone::steady_around(LocalTime time) const {
  const Seconds last = day_number({2099, 1, 1}) * one_day;
  if (periods_.empty()) return {one_day, last, 0};
  const auto period = period_at(time.seconds());
  return {period->begin + one_day, period + 1 == periods_.end() ? last : (period + 1)->begin - one_day,
          period->offset};
}

Zone::Readings Zone::look_up(LocalTime time) const {
  // No offset reaches a day, so at most one change lies within a day of the reading.
  const auto before = period_at(time.seconds() - one_day);
  const auto after = before + 1;
  const UtcTime by_old(time.seconds() - before->offset);
  if (after == periods_.end()) return {by_old, by_old};

  const UtcTime by_new(time.seconds() - after->offset);
  if (by_new.seconds() < after->begin) return {by_old, by_old};
  return {by_old.seconds() < after->begin ? by_old : by_new, by_new};
}

}  // namespace basiscope
