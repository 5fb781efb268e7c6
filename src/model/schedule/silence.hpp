#pragma once

#include <vector>

#include "facts/facts.hpp"
#include "schedule/interval.hpp"

namespace basiscope {

/// A fact: the times of a quarter of an hour or more in which no job at all has started, in order.
std::vector<Interval> find_silences(const Facts& facts);

}  // namespace basiscope
