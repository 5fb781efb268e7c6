#include "system/range_words.hpp"

#include <limits>

#include "util/text.hpp"

namespace basiscope {

Value count_of_numbers(RangeNumber numbers) {
  if (numbers > std::numeric_limits<std::int64_t>::max()) return static_cast<double>(numbers);
  return static_cast<std::int64_t>(numbers);
}

std::string interval_id(const NumberInterval& interval, const Snapshot& data) {
  std::vector<std::string> parts{data.text(interval.client), data.text(interval.subobject),
                                 data.text(interval.number),
                                 interval.to_year == 0 ? "" : std::to_string(interval.to_year)};
  std::erase(parts, "");
  return join(parts, "/");
}

Message interval_label(const NumberInterval& interval, const Snapshot& data) {
  const Message place = joined(
      {when(interval.client != Name::none, say("client {client}", data.names[interval.client])),
       when(interval.subobject != Name::none, say("subobject {subobject}", data.names[interval.subobject])),
       when(interval.to_year != 0, say("to year {year}", Value::id(interval.to_year)))},
      ", ");
  return place.empty() ? verbatim(data.names[interval.number])
                       : say("{interval} ({place})", data.names[interval.number], place);
}

std::optional<std::int64_t> day_it_runs_out(const IntervalUse& use, const Facts& facts) {
  constexpr Days far{50 * 365};
  const std::optional<Days> left = use.days_left();
  if (!left || *left > far) return std::nullopt;
  const std::int64_t day = (facts.data.local(use.time).seconds() + left->seconds()) / one_day;
  const std::int32_t last_year = use.interval->to_year;
  // When a fiscal year ends that has outlived the calendar's is not known.
  if (last_year >= facts.get<NumberRanges>().year && last_year != 0 && calendar_date(day).year > last_year)
    return std::nullopt;
  return day;
}

}  // namespace basiscope
