#pragma once

#include <string>

#include "analysis/context.hpp"
#include "facts/number_ranges.hpp"

namespace basiscope {

inline constexpr Phrase ranges_section = say("Number ranges");

/// A count, or a rounded number where it does not fit one.
Value count_of_numbers(RangeNumber numbers);

/// "100/1000/01/2026": its client, subobject, number and year, as far as it has them.
std::string interval_id(const NumberInterval& interval, const Snapshot& data);

/// "01 (client 100, subobject 1000, to year 2026)".
Message interval_label(const NumberInterval& interval, const Snapshot& data);

/// The day on which it is full. Nothing if no numbers are drawn, if they last for fifty years, or if the
/// interval's last year ends first.
std::optional<std::int64_t> day_it_runs_out(const IntervalUse& use, const Facts& facts);

}  // namespace basiscope
