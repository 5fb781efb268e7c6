#include "read/values/evidence.hpp"

#include "options/options.hpp"

namespace basiscope {

void DateEvidence::add(std::string_view text, std::int64_t line) {
  if (text.find_first_of("/-") == std::string_view::npos) return;
  const DateValue by_day = read_date(text, DateOrder::day_first);
  const DateValue by_month = read_date(text, DateOrder::month_first);
  if (by_day.reading == Reading::valid && by_month.reading == Reading::valid) {
    if (by_day.day != by_month.day) either.note(text, line);
    needs_order = needs_order || text.find_first_of("/-") <= 2;
  } else if (by_day.reading == Reading::valid) {
    day_first.note(text, line);
  } else if (by_month.reading == Reading::valid) {
    month_first.note(text, line);
  }
}

std::string date_opening(std::string_view title) {
  for (const std::string_view gap : {"  ", " "}) {
    const std::string_view stamp = title.substr(0, title.find(gap));
    if (!all_digits(stamp) && read_date(stamp, DateOrder::unknown).reading != Reading::invalid)
      return std::string(stamp);
  }
  return {};
}

std::string title_stamp(const Heading& heading) {
  return heading.titles.empty() ? "" : date_opening(heading.titles.front());
}

Result<DateOrder> settle_date_order(const DateEvidence& column, const std::string& label,
                                    std::span<const DateEvidence> file, const Heading& heading,
                                    const ReadOptions& options) {
  const auto order_of = [](bool day_first) {
    return day_first ? DateOrder::day_first : DateOrder::month_first;
  };
  const auto refuse = [&](const Witness& witness, Phrase cause, const Message& remedy) {
    return fail(
        {.line = witness.line, .column = label, .value = witness.value, .cause = cause, .remedy = remedy});
  };
  if (static_cast<bool>(column.day_first) != static_cast<bool>(column.month_first)) {
    const DateOrder own = order_of(static_cast<bool>(column.day_first));
    if (options.date_order == DateOrder::unknown || options.date_order == own) return own;
    return refuse(
        column.day_first ? column.day_first : column.month_first,
        say("this date does not fit the chosen order, and no date of its column confirms that order"),
        say("Correct {setting}. If the files differ in their order, convert this one first.",
            options::date_order));
  }
  if (options.date_order != DateOrder::unknown) return options.date_order;

  DateEvidence title;
  title.add(title_stamp(heading), 0);
  bool day_first{title.day_first};
  bool month_first{title.month_first};
  for (const DateEvidence& other : file) {
    day_first = day_first || other.day_first;
    month_first = month_first || other.month_first;
  }
  if (day_first != month_first) return order_of(day_first);
  if (!column.either) return DateOrder::unknown;
  return refuse(
      column.either,
      day_first
          ? say("the file has dates with the day first and with the month first, so this one is ambiguous")
          : say("the dates are ambiguous, since none shows whether day or month comes first"),
      either(say("Choose the order with {setting} (dmy or mdy).", options::date_order),
             say("Choose the order with {setting}.", options::date_order)));
}

}  // namespace basiscope
