#include "planning/window_rules.hpp"

#include <algorithm>

#include "planning/day_names.hpp"
#include "read/values/date.hpp"
#include "report/daily_window.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Seconds days_a_week = 7;

/// One entry of the allowed times, cut into its words.
struct TimeWords {
  /// "D" for a day, "T" for a time of day, "-" for a dash, and "?" for anything else.
  std::string shape;
  /// 0 is Monday.
  std::vector<Seconds> days;
  std::vector<Seconds> times;

  explicit TimeWords(std::string_view text) {
    for (const std::string_view part : split(text, '-')) {
      for (const std::string_view word : split(trim(part), ' ')) {
        if (!word.empty()) add(lower(word));
      }
      shape += '-';
    }
    if (!shape.empty()) shape.pop_back();
  }

 private:
  void add(const std::string& word) {
    const auto day = std::find_if(day_names.begin(), day_names.end(), [&](Phrase name) {
      return word.size() > 1 && lower(name.english).starts_with(word);
    });
    const std::optional<Seconds> time =
        word == "24:00" || word == "23:59" ? one_day : parse_hour_minute(word);
    if (day != day_names.end()) days.push_back(day - day_names.begin());
    if (time) times.push_back(*time);
    shape += day != day_names.end() ? 'D' : time ? 'T' : '?';
  }
};

/// From one point of a cycle on to the next time that another comes. That is a whole cycle if they are equal.
Seconds length_within(Seconds cycle, Seconds from, Seconds to) {
  return (to - from + 2 * cycle - 1) % cycle + 1;
}

/// Empty if the words have no known shape.
std::vector<AllowedTimes::Span> spans_in(TimeWords words) {
  if (words.shape == "DT-DT") {
    const Seconds from = words.days[0] * one_day + words.times[0];
    return {{from, length_within(one_week, from, words.days[1] * one_day + words.times[1])}};
  }
  if (words.shape == "T-T") {
    words.days = {0, days_a_week - 1};
  } else if (words.shape == "D" || words.shape == "D-D") {
    words.times = {0, one_day};
  } else if (words.shape != "DT-T" && words.shape != "D-DT-T") {
    return {};
  }
  std::vector<AllowedTimes::Span> spans;
  for (Seconds day = words.days.front();; day = (day + 1) % days_a_week) {
    spans.push_back({day * one_day + words.times[0], length_within(one_day, words.times[0], words.times[1])});
    if (day == words.days.back()) return spans;
  }
}

}  // namespace

Result<AllowedTimes> parse_allowed_times(std::string_view text) {
  AllowedTimes allowed{std::string(trim(text))};
  bool follows_whole_days = false;
  for (const std::string_view entry : split(text, ',')) {
    const TimeWords words(entry);
    const std::vector<AllowedTimes::Span> spans = spans_in(words);
    if (spans.empty())
      return fail(
          {.value = std::string(text),
           .cause = say("these are not days of the week or hours"),
           .remedy = say("Write them as Sat-Sun, 22:00-05:00, Mon-Fri 20:00-05:00 or Sat 18:00-Sun 12:00.")});
    if (follows_whole_days && !words.times.empty())
      return fail({.value = std::string(text),
                   .cause = say("it is not clear whether the hours also hold for the days before the comma"),
                   .remedy = say("Give each day its hours, as in Sat 00:00-24:00, Sun 08:00-12:00.")});
    follows_whole_days = words.times.empty();
    allowed.spans.insert(allowed.spans.end(), spans.begin(), spans.end());
  }
  return allowed;
}

bool Freeze::covers(std::int64_t day) const {
  if (!is_monthly) return day >= first && day <= last;
  const std::int64_t of_month = calendar_date(day).day;
  const bool has_begun = of_month >= first || calendar_date(day + 1).day == 1;
  return first <= last ? has_begun && of_month <= last : has_begun || of_month <= last;
}

Message Freeze::message() const {
  Message days;
  if (is_monthly) {
    days = first == last ? say("day {day} of each month", first)
                         : say("days {first} to {last} of each month", first, last);
  } else {
    days = first == last ? say("{date}", Value::date(first))
                         : say("{first} to {last}", Value::date(first), Value::date(last));
  }
  return reason.empty() ? days : say("{days} ({reason})", days, reason);
}

Result<Freeze> parse_freeze(std::string_view first, std::string_view last) {
  constexpr std::int64_t longest_month = 31;
  const bool is_monthly = trim(first).size() <= 2;
  std::vector<std::int64_t> days;
  for (const std::string_view text : {trim(first), trim(last)}) {
    const std::int64_t of_month =
        !text.empty() && text.size() <= 2 && all_digits(text) ? std::stoi(std::string(text)) : 0;
    const DateValue date = read_date(text, DateOrder::unknown);
    if (is_monthly ? of_month < 1 || of_month > longest_month : date.reading != Reading::valid || date.time)
      return fail({.value = std::string(text),
                   .cause = say("this is not a day of a freeze"),
                   .remedy = say("Give two dates such as 2026-12-20, or two days of the month such as 28.")});
    days.push_back(is_monthly ? of_month : date.day);
  }
  if (!is_monthly && days[1] < days[0])
    return fail({.value = std::string(last),
                 .cause = say("the freeze ends before it begins"),
                 .remedy = say("Check the years, and give the first day first.")});
  return Freeze{days[0], days[1], is_monthly};
}

Result<Freeze> parse_freeze_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  Result<Freeze> freeze =
      parse_freeze(text.substr(0, dots), dots == std::string_view::npos ? text : text.substr(dots + 2));
  if (!freeze) {
    freeze.error().value = text;
    freeze.error().remedy =
        say("Write it as 2026-12-20..2027-01-06, or as 28..3 for those days of each month.");
  }
  return freeze;
}

Result<Seconds> parse_notice(std::string_view text) {
  constexpr Seconds longest = 90 * one_day;
  const Seconds notice = trim(text) == "0" ? 0 : parse_duration(text).value_or(-1);
  if (notice >= 0 && notice <= longest) return notice;
  return fail({.value = std::string(text),
               .cause = say("this is not a notice of up to 90 days"),
               .remedy = say("Write a number and a unit, such as 48h or 3d.")});
}

bool WindowRules::allows(LocalTime from, LocalTime to) const {
  while (!allowed.empty() && from < to) {
    const Seconds in_week = from.weekday() * one_day + from.time_of_day();
    Seconds left = 0;
    for (const AllowedTimes& times : allowed) {
      for (const AllowedTimes::Span span : times.spans)
        left = std::max(left, span.length - (in_week - span.from + one_week) % one_week);
    }
    if (left == 0) return false;
    from = from + left;
  }
  return true;
}

const Freeze* WindowRules::freeze_during(LocalTime from, LocalTime to) const {
  for (const Freeze& freeze : freezes) {
    for (std::int64_t day = from.day(); day <= (to - 1).day(); ++day) {
      if (freeze.covers(day)) return &freeze;
    }
  }
  return nullptr;
}

Message WindowRules::allowed_in_words() const {
  std::vector<Value> texts;
  texts.reserve(allowed.size());
  for (const AllowedTimes& times : allowed) texts.emplace_back(times.text);
  return listed(std::move(texts));
}

}  // namespace basiscope
