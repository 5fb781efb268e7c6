#include "read/values/calendars.hpp"

#include <array>
#include <utility>

#include "util/text.hpp"

namespace basiscope {

std::optional<int> take_japanese_era(std::string_view& text, bool takes_letters) {
  constexpr auto eras = std::to_array<std::pair<std::string_view, int>>({{"令和", 2018},
                                                                         {"令", 2018},
                                                                         {"㋿", 2018},
                                                                         {"R", 2018},
                                                                         {"平成", 1988},
                                                                         {"平", 1988},
                                                                         {"㍻", 1988},
                                                                         {"H", 1988},
                                                                         {"昭和", 1925},
                                                                         {"昭", 1925},
                                                                         {"㍼", 1925},
                                                                         {"S", 1925}});
  for (const auto& [sign, year] : eras) {
    if (!text.starts_with(sign) || (sign.size() == 1 && !takes_letters)) continue;
    const std::string_view rest = trim(text.substr(sign.size()));
    if (rest.empty() || !is_digit(rest.front())) break;
    text = rest;
    return year;
  }
  return std::nullopt;
}

std::optional<std::int32_t> day_of_iranian(CalendarDate date) {
  // Eight of each 33 years are leap years. The first six months have 31 days, and the others 30.
  const auto new_year = [](int year) {
    constexpr int start_of_year_1 = -492'268;
    return start_of_year_1 + 365 * (year - 1) + (8 * year + 21) / 33;
  };
  const int day = new_year(date.year) + 30 * (date.month - 1) + std::min(date.month - 1, 6) + date.day - 1;
  const bool exists = date.month >= 1 && date.month <= 12 && date.day >= 1 &&
                      date.day <= (date.month <= 6 ? 31 : 30) && day < new_year(date.year + 1);
  return exists ? std::optional(day) : std::nullopt;
}

bool is_islamic_date(std::string_view text) {
  return text.size() >= 10 && text[4] == '/' && text[7] == '/' && text > "1421" && text < "1600";
}

}  // namespace basiscope
