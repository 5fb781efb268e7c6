#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "report/report.hpp"

namespace basiscope {

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// Those of the viewer's light theme.
namespace colours {

inline constexpr Colour text = 0x17212F;
inline constexpr Colour muted = 0x566274;
inline constexpr Colour line = 0xD5DBE4;
inline constexpr Colour calm = 0xEEF3FB;
inline constexpr Colour navy = 0x13233C;
inline constexpr Colour white = 0xFFFFFF;
inline constexpr Colour bad = 0xD63A30;
inline constexpr std::array<Colour, 5> series{0x2F66C4, 0x178A7A, 0x8C6BC8, 0xC9822A, 0x6B7A90};

/// Of a treemap. The last is for any other risk too.
inline constexpr std::array<std::pair<std::string_view, Colour>, 6> risks{{{"Technical", 0x127566},
                                                                           {"In flight", 0xB4352C},
                                                                           {"Audit", 0x96600F},
                                                                           {"Business", 0x2F66C4},
                                                                           {"Never to be cleaned", 0x7554B3},
                                                                           {"Unknown", 0x5D6B80}}};
/// Behind the words of a chart of states.
inline constexpr std::array<std::pair<std::string_view, Colour>, 7> states{{{"valid", 0xBFE6CD},
                                                                            {"stale", 0xF5B5B0},
                                                                            {"invalid", 0xD9C9F2},
                                                                            {"pending", 0xFBE3A6},
                                                                            {"loadable", 0xC4DAFA},
                                                                            {"absent", 0xF1F3F6},
                                                                            {"displaced", 0xC9CFD8}}};

struct Tone {
  Colour ink;
  Colour paper;
};

constexpr Tone of(Rating rating) {
  constexpr std::array<Tone, 4> tones{
      {{0x1B57B5, calm}, {0x17703F, 0xE4F5EA}, {0x855500, 0xFDF3D9}, {0xB4231C, 0xFDECEB}}};
  return tones[static_cast<std::size_t>(rating)];
}

constexpr Tone of(Severity severity) {
  constexpr std::array<Rating, 3> ratings{Rating::unrated, Rating::yellow, Rating::red};
  return of(ratings[static_cast<std::size_t>(severity)]);
}

}  // namespace colours
}  // namespace basiscope
