#include "read/values/date.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <string>

#include "read/languages.hpp"
#include "read/values/calendars.hpp"
#include "util/number.hpp"
#include "util/plain_word.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// The value of `count` digits at `at`, or a negative number if one is no digit.
template <std::size_t count>
int digits_at(std::string_view text, std::size_t at) {
  int value = 0;
  bool valid = true;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    valid &= is_digit(text[at + i]);
    value = value * 10 + (text[at + i] - '0');
  }
  return valid ? value : -1;
}

DateValue date_of(CalendarDate date) {
  if (exists(date)) return {Reading::valid, static_cast<std::int32_t>(day_number(date))};
  return {date.year == 0 && date.month == 0 && date.day == 0 ? Reading::initial : Reading::invalid};
}

TimeValue time_of(int hour, int minute, int second) {
  const int seconds = (hour * 60 + minute) * 60 + second;
  const bool valid =
      hour >= 0 && minute >= 0 && minute < 60 && second >= 0 && second < 60 && seconds <= one_day;
  return {valid ? Reading::valid : Reading::invalid, seconds};
}

/// A run of digits, or the name of a month.
struct DatePart {
  int value = -1;
  std::size_t length = 0;
  bool named = false;
};

DatePart take_digits(std::string_view& text) {
  DatePart part{0};
  for (; part.length < 5 && !text.empty() && is_digit(text.front()); text.remove_prefix(1), ++part.length) {
    part.value = part.value * 10 + (text.front() - '0');
  }
  return part.length == 0 ? DatePart() : part;
}

/// By `plain_word` of each name in any language, and of each start of it from three letters on. An
/// abbreviation of two months, such as "jui", gives -1.
std::map<std::string, int> months_by_name() {
  std::map<std::string, int> months;
  for (const Language& language : languages()) {
    for (int month = 1; const std::string& names : language.months) {
      for (const std::string_view name : split(names, ' ')) {
        for (std::string start = plain_word(name); start.size() >= 3; start.pop_back()) {
          if (int& known = months.emplace(start, month).first->second; known != month) known = -1;
        }
      }
      ++month;
    }
  }
  return months;
}

DatePart take_date_part(std::string_view& text) {
  constexpr std::size_t longest_name = 10;
  static const std::map<std::string, int> months = months_by_name();
  if (text.empty() || !is_letter(text.front())) return take_digits(text);
  const std::size_t length = text.find_first_of(" .,-/");
  const auto month = length > longest_name ? months.end() : months.find(plain_word(text.substr(0, length)));
  if (month == months.end()) return {};
  text.remove_prefix(length);
  return {month->second, 2, true};
}

std::string_view take_date_separator(std::string_view& text) {
  const std::string_view separator = text.substr(0, text.find_first_not_of(" .,-/"));
  text.remove_prefix(separator.size());
  return separator;
}

int full_year(DatePart year) {
  constexpr int first_of_last_century = 70;
  if (year.length != 2) return year.length == 4 ? year.value : -1;
  return year.value + (year.value < first_of_last_century ? 2000 : 1900);
}

DateValue in_either_order(int first, int second, int year, DateOrder order) {
  const DateValue day_first = date_of({year, second, first});
  const DateValue month_first = date_of({year, first, second});
  if (order != DateOrder::unknown) return order == DateOrder::day_first ? day_first : month_first;
  if (day_first.reading != Reading::valid) return month_first;
  return month_first.reading != Reading::valid || first == second ? day_first : DateValue{Reading::ambiguous};
}

DateValue year_first(CalendarDate date, std::string_view separator) {
  if (separator != "/" || date.year < 1000 || date.year >= 1600) return date_of(date);
  const std::optional<std::int32_t> day = is_iranian_year(date.year) ? day_of_iranian(date) : std::nullopt;
  return day ? DateValue{Reading::valid, *day} : DateValue();
}

/// With an `era`, the first number counts the years after that one.
DateValue take_separated_date(std::string_view& text, DateOrder order, std::optional<int> era) {
  DatePart first = take_date_part(text);
  if (era && first.length <= 2) first = {*era + first.value, 4};
  const std::string_view separator = take_date_separator(text);
  const DatePart second = take_date_part(text);
  const std::string_view second_separator = take_date_separator(text);
  const DatePart third = take_digits(text);
  if (first.value < 0 || second.value < 0 || third.value < 0 || second.length > 2 || separator.empty())
    return {};
  if (!first.named && !second.named &&
      (separator != second_separator || (separator != "." && separator != "/" && separator != "-"))) {
    return {};
  }
  if (first.length == 4)
    return third.length > 2 ? DateValue() : year_first({first.value, second.value, third.value}, separator);
  if (first.length > 2) return {};
  if (first.value == 0 && second.value == 0 && third.value == 0) return {Reading::initial};
  if (first.named) return date_of({full_year(third), first.value, second.value});
  if (second.named || separator == ".") return date_of({full_year(third), second.value, first.value});
  return in_either_order(first.value, second.value, full_year(third), order);
}

/// Removes "Z", "+01:00" or "-0500" from the end.
std::optional<std::int32_t> take_offset(std::string_view& text) {
  if (text.ends_with('Z')) {
    text.remove_suffix(1);
    return 0;
  }
  const std::size_t at = text.find_last_of("+-");
  if (at == std::string_view::npos) return std::nullopt;
  std::string digits(text.substr(at + 1));
  std::erase(digits, ':');
  if (!all_digits(digits) || (digits.size() != 2 && digits.size() != 4)) return std::nullopt;
  const int minutes = digits_at<2>(digits, 0) * 60 + (digits.size() == 4 ? digits_at<2>(digits, 2) : 0);
  const int sign = text[at] == '-' ? -1 : 1;
  text = text.substr(0, at);
  return sign * minutes * 60;
}

DateValue with_time(DateValue date, TimeValue time) {
  if (time.reading != Reading::valid) return {};
  date.time = time.seconds;
  return date;
}

DateValue compact_date(std::string_view text) {
  return date_of({digits_at<4>(text, 0), digits_at<2>(text, 4), digits_at<2>(text, 6)});
}

TimeValue compact_time(std::string_view text) {
  return time_of(digits_at<2>(text, 0), digits_at<2>(text, 2), digits_at<2>(text, 4));
}

/// What replication tools and databases write for a date that is not set, also in a zone west of UTC.
bool means_not_set(std::int32_t day) {
  constexpr auto dates = std::to_array<CalendarDate>(
      {{1970, 1, 1}, {1969, 12, 31}, {1900, 1, 1}, {1899, 12, 31}, {1899, 12, 30}, {1753, 1, 1}, {1, 1, 1}});
  return day <= 0 &&
         std::any_of(dates.begin(), dates.end(), [&](auto date) { return day_number(date) == day; });
}

/// `is_date_field` allows a Latin letter for the Japanese era, which would else be a code.
DateValue read_any_date(std::string_view text, DateOrder order, bool is_date_field) {
  if (text.empty()) return {Reading::empty};
  const std::optional<int> era =
      is_digit(text.front()) ? std::nullopt : take_japanese_era(text, is_date_field);
  if (!era && text.size() == 8 && is_digit(text[1]) && is_digit(text[2]) && is_digit(text[4]))
    return compact_date(text);
  if (text.size() == 10 && text[2] == '.' && text[5] == '.') {
    return date_of({digits_at<4>(text, 6), digits_at<2>(text, 3), digits_at<2>(text, 0)});
  }
  if ((text.size() == 14 || text.size() == 16) && all_digits(text)) {
    return with_time(compact_date(text), compact_time(text.substr(8)));
  }
  DateValue date = take_separated_date(text, order, era);
  // HANA's statements write a day as "2026/03/20 (FRI)", and an hour as "2026/03/20 14".
  if (text.size() == 3 && text[0] == ' ' && all_digits(text.substr(1)) && is_date_field)
    return with_time(date, time_of(digits_at<2>(text, 1), 0, 0));
  if (text.empty() || (text.starts_with(" (") && text.ends_with(')') && text.size() == 6) ||
      date.reading == Reading::invalid)
    return date;
  // Db2 writes 2026-02-18-08.00.00.123456.
  if (text.size() >= 9 && text[0] == '-' && text[3] == '.' && text[6] == '.')
    return with_time(date, time_of(digits_at<2>(text, 1), digits_at<2>(text, 4), digits_at<2>(text, 7)));
  if (text.front() != 'T' && text.front() != ' ' && text.front() != ',') return {};
  text.remove_prefix(1);
  date.offset = take_offset(text);
  return with_time(date, read_time(trim(text)));
}

DateValue read_date_or_number(std::string_view text, DateOrder order) {
  // Serial numbers from 1982 to 2119.
  constexpr double first_serial = 30000;
  constexpr double last_serial = 80000;
  // The id of a delta queue's transaction begins with its time.
  constexpr std::size_t transaction_id_length = 23;
  const DateValue date = read_any_date(
      text.size() == transaction_id_length && all_digits(text) ? text.substr(0, 14) : text, order, true);
  if (date.reading != Reading::invalid) return date;
  // A mask that SAP GUI shows for an empty date.
  if (text.find_first_not_of(" ./") == std::string_view::npos) return {Reading::empty};
  const std::optional<std::string> number = read_number(text, DecimalMark::unknown);
  if (!number || (has_exponent(text) && text.size() < number->size())) return {};
  if (*number == "0") return {Reading::initial};
  // A timestamp of 14 digits with decimals of a second, as SXMSPMAST has.
  if (number->find('.') == 14) return read_date(number->substr(0, 14), order);
  const double serial = std::strtod(number->c_str(), nullptr);
  return serial >= first_serial && serial < last_serial ? from_serial(serial) : read_date(*number, order);
}

}  // namespace

DateValue read_date(std::string_view text, DateOrder order) {
  return read_any_date(text, order, false);
}

DateValue read_date_field(std::string_view text, DateOrder order) {
  const DateValue date = read_date_or_number(text, order);
  return date.reading == Reading::valid && means_not_set(date.day) ? DateValue{Reading::initial} : date;
}

TimeValue read_time(std::string_view text) {
  if (text.empty()) return {Reading::empty};
  if (text.size() == 8 && text[2] == ':' && text[5] == ':') {
    return time_of(digits_at<2>(text, 0), digits_at<2>(text, 3), digits_at<2>(text, 6));
  }
  const auto take_after_colon = [&text] {
    text.remove_prefix(1);
    const DatePart part = take_digits(text);
    return part.length == 2 ? part.value : -1;
  };
  const DatePart hour = take_digits(text);
  if (hour.length > 2 || !text.starts_with(':')) return {};
  const int minute = take_after_colon();
  const int second = text.starts_with(':') ? take_after_colon() : 0;
  if (text.starts_with('.') || text.starts_with(','))
    text.remove_prefix(std::min(text.find_first_not_of("0123456789", 1), text.size()));
  if (text.empty()) return time_of(hour.value, minute, second);

  const std::string half = upper(trim(text));
  if ((half != "AM" && half != "PM") || hour.value < 0 || hour.value > 12) return {};
  return time_of(hour.value % 12 + (half == "PM" ? 12 : 0), minute, second);
}

TimeValue read_time_field(std::string_view text) {
  constexpr std::size_t length = 6;
  if (text.size() == length) {
    if (const TimeValue time = compact_time(text); time.reading == Reading::valid) return time;
  }
  if (const TimeValue time = read_time(text); time.reading != Reading::invalid) return time;
  if (text.find_first_not_of(" :") == std::string_view::npos) return {Reading::empty};
  if (const std::optional<std::int64_t> whole = read_integer(text, DecimalMark::unknown)) {
    const std::string digits = std::to_string(*whole);
    return digits.size() > length ? TimeValue()
                                  : compact_time(std::string(length - digits.size(), '0') + digits);
  }
  if (const auto number = read_number(text, DecimalMark::unknown); number && number->starts_with("0.")) {
    return {Reading::valid,
            static_cast<std::int32_t>(std::lround(std::strtod(number->c_str(), nullptr) * one_day))};
  }
  // A time that a spreadsheet has given a dummy date.
  const DateValue stamp = read_date(text, DateOrder::month_first);
  if (stamp.reading == Reading::valid && !stamp.time && means_not_set(stamp.day)) return {Reading::valid, 0};
  return stamp.time ? TimeValue{Reading::valid, *stamp.time} : TimeValue();
}

DateValue from_serial(double serial) {
  constexpr std::int64_t serial_of_1970 = 25569;
  constexpr double serial_of_10000 = 2958466;
  if (!(serial >= 0 && serial < serial_of_10000)) return {};
  const std::int64_t seconds = std::llround(serial * one_day);
  DateValue date{Reading::valid, static_cast<std::int32_t>(seconds / one_day - serial_of_1970)};
  if (seconds % one_day != 0) date.time = static_cast<std::int32_t>(seconds % one_day);
  return date;
}

}  // namespace basiscope
