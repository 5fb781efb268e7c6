#pragma once

#include "buffer/advice/decide.hpp"

namespace basiscope {

/// As `decide_buffering`. If the period of ST10's counters is not known, it decides for each length that the
/// period may have, from an hour up. Advice that differs between them becomes undecided, and a factor that
/// differs becomes unknown.
std::vector<BufferAdvice> decide_for_any_period(const std::vector<TableUse>& uses,
                                                const BufferSystem& system);

}  // namespace basiscope
