#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace basiscope {

/// `days` has, for each class, the bytes of the days that it may give up, the oldest first. Finds how many
/// each gives up so that at least `needed` bytes go with the fewest days in all, and of such choices one that
/// frees most. Nothing if even all of them are not enough.
std::optional<std::vector<std::size_t>> fewest_days_for(const std::vector<std::vector<std::int64_t>>& days,
                                                        std::int64_t needed);

}  // namespace basiscope
