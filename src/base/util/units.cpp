#include "util/units.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "util/number.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"

namespace basiscope {
namespace {

struct TimeUnit {
  Unit unit;
  std::string_view word;
  Seconds length;
};

constexpr std::array<TimeUnit, 5> time_units{{{Unit::days, "weeks", one_week},
                                              {Unit::days, "days", one_day},
                                              {Unit::hours, "hours", one_hour},
                                              {Unit::minutes, "minutes", one_minute},
                                              {Unit::seconds, "seconds", 1}}};

std::string group_digits(std::string number) {
  // TRANSLATORS: Replace the marks for thousands and for decimals. Each may be any text without digits.
  constexpr Phrase usual = say("1,234.5");
  const std::string_view sample = LanguageScope::current().of(usual.english);
  const auto mark_between = [&](char before, char after) {
    const std::size_t from = sample.find(before) + 1;
    return sample.substr(from, sample.find(after) - from);
  };
  const std::size_t first = number.starts_with('-') ? 1 : 0;
  std::size_t at = std::min(number.find('.'), number.size());
  if (at < number.size()) number.replace(at, 1, mark_between('4', '5'));
  while (at > first + 3) number.insert(at -= 3, mark_between('1', '2'));
  return number;
}

}  // namespace

std::string written_date(std::string_view year, std::string_view month, std::string_view day) {
  // TRANSLATORS: A date. The year has four digits, and the others two.
  if (!year.empty()) return say("{year}-{month}-{day}", year, month, day).text();
  // TRANSLATORS: A date on the axis of a chart.
  return say("{month}-{day}", month, day).text();
}

std::string format_count(std::int64_t count) {
  return group_digits(std::to_string(count));
}

std::string format_number(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : group_digits(std::move(text));
}

std::string format_significant(double value, int decimals) {
  constexpr int most = 9;
  const int needed = value == 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(std::abs(value))));
  return format_number(value, std::clamp(needed, decimals, most));
}

std::string format_bytes(Bytes bytes) {
  constexpr std::array<std::string_view, 5> labels{"B", "KB", "MB", "GB", "TB"};
  auto value = static_cast<double>(bytes.count);
  std::size_t unit = 0;
  for (; std::abs(value) >= 1024 && unit + 1 < labels.size(); ++unit) value /= 1024;
  return fmt::format("{} {}", format_number(value, std::abs(value) < 10 ? 2 : 1), labels[unit]);
}

std::string format_duration(Seconds seconds) {
  if (seconds < 0) return '-' + format_duration(-seconds);
  for (std::size_t i = 1; i + 1 < time_units.size(); ++i) {
    const TimeUnit& large = time_units[i];
    const TimeUnit& small = time_units[i + 1];
    if (seconds < large.length) continue;
    const Seconds rest = seconds % large.length / small.length;
    // TRANSLATORS: Short for days, as in "2 d 5 h".
    const std::string symbol =
        large.unit == Unit::days ? say("d").text() : std::string(symbol_of(large.unit));
    const std::string whole = fmt::format("{} {}", format_count(seconds / large.length), symbol);
    return rest == 0 ? whole : fmt::format("{} {} {}", whole, rest, symbol_of(small.unit));
  }
  return fmt::format("{} {}", seconds, symbol_of(Unit::seconds));
}

Result<Seconds> parse_duration(std::string_view text) {
  constexpr double longest = 200.0 * 365 * one_day;
  const std::string spelled = lower(trim(text));
  const std::size_t digits = std::min(spelled.find_first_not_of("0123456789."), spelled.size());
  const double amount = plain_double(spelled.substr(0, digits)).value_or(-1);
  const std::string_view word = trim(std::string_view(spelled).substr(digits));
  if (amount >= 1 && digits > 4 && spelled[digits - 4] == '.') {
    return fail({.value = std::string(text),
                 .cause = say("its mark may be a decimal mark or group thousands, so it is ambiguous"),
                 .remedy = say("Write thousands without a mark, and a fraction with fewer decimals.")});
  }
  for (const TimeUnit& unit : time_units) {
    const double seconds = amount * static_cast<double>(unit.length);
    if (!word.empty() && unit.word.starts_with(word) && seconds >= 0 && seconds <= longest) {
      return std::llround(seconds);
    }
  }
  return fail({.value = std::string(text),
               .cause = say("this is not a length of time"),
               .remedy = say("Write a number and a unit, such as 30m, 12h or 7d.")});
}

}  // namespace basiscope
