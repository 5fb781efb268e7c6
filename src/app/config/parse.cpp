#include "config/parse.hpp"

#include <cmath>

#include "calc/quantity.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/units.hpp"

namespace basiscope {

Result<char> parse_separator(std::string_view text) {
  if (equals_ignoring_case(text, "tab") || text == "\\t" || text == "\t") return '\t';
  if (text.size() == 1 && text[0] >= ' ' && text[0] != '"' && !is_letter(text[0]) && !is_digit(text[0]))
    return text[0];
  return fail({.value = std::string(text),
               .cause = say("this is not a separator"),
               .remedy = say("Give one character such as ';', or the word tab.")});
}

Result<DateOrder> parse_date_order(std::string_view text) {
  if (equals_ignoring_case(text, "dmy")) return DateOrder::day_first;
  if (equals_ignoring_case(text, "mdy")) return DateOrder::month_first;
  return fail({.value = std::string(text),
               .cause = say("this is not an order of dates"),
               .remedy = say("Choose dmy or mdy.")});
}

Result<DecimalMark> parse_decimal_mark(std::string_view text) {
  if (equals_ignoring_case(text, "point") || text == ".") return DecimalMark::point;
  if (equals_ignoring_case(text, "comma") || text == ",") return DecimalMark::comma;
  return fail({.value = std::string(text),
               .cause = say("this is not a decimal mark"),
               .remedy = say("Choose point or comma.")});
}

Result<std::int64_t> parse_whole_number(std::string_view text, std::int64_t least, std::int64_t most) {
  const std::optional<std::int64_t> number = read_integer(trim(text), DecimalMark::unknown);
  if (number && *number >= least && *number <= most) return *number;
  return fail({.value = std::string(text),
               .cause = say("this is not a number in the allowed range"),
               .remedy = say("Give a whole number from {least} to {most}.", least, most)});
}

Result<std::string> parse_system_name(std::string_view text) {
  const std::string name = upper(trim(text));
  const auto fits = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; };
  if (!name.empty() && name.size() <= 30 && std::all_of(name.begin(), name.end(), fits)) return name;
  return fail({.value = std::string(text),
               .cause = say("the system needs a name of up to 30 letters, digits, - and _"),
               .remedy = say("Write, for instance, PRD.")});
}

Result<std::int64_t> parse_retention(std::string_view text) {
  // Days are whole, so 1,000 and 1.000 are a thousand.
  const std::optional<std::int64_t> whole = read_integer(trim(text), DecimalMark::unknown);
  double days = whole ? static_cast<double>(*whole) : parse_quantity(text, Unit::days).value_or(-1);
  // A minimum must not end early, so years have their leap days and every month has 31 days.
  if (days > 0 && std::fmod(days, 365) == 0 && lower(text).find_first_of("yj") != std::string::npos &&
      !contains(lower(text), "day"))
    days += std::ceil(days / 365 / 4);
  if (contains(lower(text), "mo")) days = std::ceil(days / 30 * 31);
  if (days >= 0 && days <= 36'600 && days == std::floor(days)) return std::llround(days);
  return fail({.value = std::string(text),
               .cause = say("this is not a retention"),
               .remedy = say("Write whole days up to 100 years, such as 90, 2w or 10y.")});
}

Result<Bytes> parse_size(std::string_view text) {
  const double bytes = parse_quantity(text, Unit::bytes).value_or(-1);
  if (bytes >= 0 && bytes < 0x1p60 && is_letter(trim(text).back())) return Bytes{std::llround(bytes)};
  return fail(
      {.value = std::string(text),
       .cause = say("this is not a size"),
       .remedy = say("Write it with its unit and without marks for thousands, such as 1500GB or 1.5TB.")});
}

Result<std::uint64_t> parse_seed(std::string_view text) {
  return parse_whole_number(text, 0, std::numeric_limits<std::int32_t>::max());
}

MonthDays month_around(std::int64_t day) {
  const CalendarDate date = calendar_date(day);
  return {day - date.day + 1, day_number({date.year + date.month / 12, date.month % 12 + 1, 1}) - 1};
}

Result<MonthDays> parse_month(std::string_view text) {
  const Result<TimeArgument> first =
      parse_moment(std::string(trim(text)) + "-01", Zone(), DateOrder::unknown);
  if (first && first->rest_of_day > 0) return month_around(first->moment.day());
  return fail({.value = std::string(text),
               .cause = say("this is not a month"),
               .remedy = say("Write it as 2026-11.")});
}

Result<TimeArgument> parse_moment(std::string_view text, const Zone& zone, DateOrder order) {
  const DateValue date = read_date(trim(text), order);
  if (date.reading != Reading::valid || date.day < 1 || date.day >= LocalTime::max().day()) {
    return fail({.value = std::string(text),
                 .cause = date.reading == Reading::ambiguous ? say("this date is ambiguous")
                                                             : say("this is not a time from 1970 to 2105"),
                 .remedy = say("Write it as 2026-02-18T08:00 or 2026-02-18.")});
  }
  const Seconds seconds = date.day * one_day + date.time.value_or(0);
  return TimeArgument{
      date.offset && zone.known() ? UtcTime(seconds - *date.offset) : zone.to_utc(LocalTime(seconds)),
      date.time ? 0 : zone.to_utc(LocalTime(seconds + one_day)) - zone.to_utc(LocalTime(seconds)) - 1};
}

Result<TimeArgument> parse_moment_or_age(std::string_view text, const Zone& zone, DateOrder order) {
  if (const Result<Seconds> age = parse_duration(text)) return TimeArgument{.ago = *age};
  Result<TimeArgument> moment = parse_moment(text, zone, order);
  if (!moment)
    moment.error().remedy =
        say("Write it as 2026-02-18T08:00 or 2026-02-18, or as an age such as 30m, 12h or 7d.");
  return moment;
}

Result<TimeArgument> parse_moment_or_long_age(std::string_view text, const Zone& zone) {
  const std::string spelled = lower(trim(text));
  const std::string_view unit = trim(
      std::string_view(spelled).substr(std::min(spelled.size(), spelled.find_first_not_of("0123456789."))));
  if (unit == "m")
    return fail({.value = std::string(text),
                 .cause = say("m could mean minutes or months"),
                 .remedy = say("Write months as 6mo, or minutes as 30min.")});
  if ((unit.size() > 1 && std::string_view("months").starts_with(unit)) ||
      (!unit.empty() && std::string_view("years").starts_with(unit)))
    return parse_retention(spelled).map(
        [](std::int64_t days) { return TimeArgument{.ago = days * one_day}; });
  Result<TimeArgument> time = parse_moment_or_age(text, zone, DateOrder::unknown);
  if (!time) time.error().remedy = say("Write it as 2026-02-18, or as an age such as 400d, 8w, 6mo or 2y.");
  return time;
}

}  // namespace basiscope
