#pragma once

#include "config/section.hpp"

namespace basiscope {

/// The keys of [plan] that are about HANA's memory.
std::vector<ConfigKey> memory_keys();
void read_memory_keys(const ConfigEntry& entry, MemorySettings& memory);

/// "500GB", "80%", "1.5TB in memory", or one of those followed by "until 2028" or another date. A year or a
/// month stands for its last day.
Result<Budget> parse_budget(std::string_view text);

}  // namespace basiscope
