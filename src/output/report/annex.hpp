#pragma once

#include "util/message.hpp"

namespace basiscope {

/// In a paper, the tables of this section follow the part to sign, from a new page on.
inline constexpr Phrase annex_section = say("Annex");

}  // namespace basiscope
