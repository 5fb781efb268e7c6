#pragma once

#include "facts/facts.hpp"
#include "util/say.hpp"

namespace basiscope {

/// A sentence for the end of an action that sets a clean-up going, if the config protects rows that it would
/// take. Otherwise nothing.
Message caution_for(std::optional<Area> area, const Facts& facts);

}  // namespace basiscope
