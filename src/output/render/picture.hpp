#pragma once

#include "report/report.hpp"

namespace basiscope {

/// With it, an HTML report stays small enough for a mail.
inline constexpr std::size_t largest_picture = 1 << 20;

/// Fails unless `bytes` are a whole PNG or JPEG file that is not too large.
Result<Picture> read_picture(std::string bytes);

/// Row by row as 0xRRGGBB, as they look on white paper. Empty if it cannot be decoded.
std::vector<std::uint32_t> pixels_of(const Picture& picture);

}  // namespace basiscope
