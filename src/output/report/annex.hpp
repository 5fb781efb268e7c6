#pragma once

namespace basiscope {

/// In a paper, the tables of this section follow the part to sign, from a new page on.
inline constexpr const char* annex_section = "Annex";

}  // namespace basiscope
