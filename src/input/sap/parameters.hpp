#pragma once

#include <algorithm>
#include <array>

#include "util/text.hpp"

namespace basiscope {

/// Other profile parameters may hold secrets, and are not kept.
inline bool is_buffer_parameter(std::string_view name) {
  constexpr std::array<std::string_view, 4> wanted{"rdisp/bufref", "zcsa/", "rtbb/", "rsdb/tbi_"};
  return std::any_of(wanted.begin(), wanted.end(), [small = lower(trim(name))](std::string_view start) {
    return small.starts_with(start);
  });
}

}  // namespace basiscope
