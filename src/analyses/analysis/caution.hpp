#pragma once

#include <string>

#include "facts/facts.hpp"

namespace basiscope {

/// A sentence for the end of an action that sets a clean-up going, if the config protects rows that it would
/// take. Otherwise nothing.
std::string caution_for(std::optional<Area> area, const Facts& facts);

}  // namespace basiscope
