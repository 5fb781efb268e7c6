#include "report/daily_window.hpp"

#include "util/text.hpp"

namespace basiscope {

std::optional<Seconds> parse_hour_minute(std::string_view text) {
  const std::vector<std::string_view> parts = split(trim(text), ':');
  if (parts.size() != 2 || parts[0].size() > 2 || parts[1].size() != 2 || !all_digits(parts[0]) ||
      !all_digits(parts[1]))
    return std::nullopt;
  const int hour = std::stoi(std::string(parts[0]));
  const int minute = std::stoi(std::string(parts[1]));
  return hour < 24 && minute < 60 ? std::optional(hour * one_hour + minute * one_minute) : std::nullopt;
}

bool is_same_window(std::string_view a, std::string_view b) {
  constexpr std::size_t length = std::string_view("02:00-03:30").size();
  if (a.size() < length || b.size() < length) return false;
  const auto day = [](std::string_view subject) { return subject.substr(0, subject.size() - length); };
  const auto start = [](std::string_view subject) {
    return parse_hour_minute(subject.substr(subject.size() - length, length / 2));
  };
  const std::optional<Seconds> first = start(a);
  const std::optional<Seconds> second = start(b);
  return first && second && clock_distance(*first, *second) <= same_time_of_day &&
         (day(a).empty() || day(b).empty() || day(a) == day(b));
}

}  // namespace basiscope
