#pragma once

#include "plan/portions.hpp"
#include "report/report.hpp"

namespace basiscope {

/// For an approver who does not know the tables: what the data is, what goes, and its legal period.
Table plain_words_table(std::span<const Recipe> recipes, const Facts& facts);

/// The portions by night, each with the rows to expect.
Table schedule_table(std::span<const Portion> portions, const Facts& facts);

}  // namespace basiscope
