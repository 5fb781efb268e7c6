#pragma once

#include "facts/spool_inventory.hpp"
#include "spool/number_range.hpp"

namespace basiscope {

struct SpoolCase {
  const Context& context;
  /// What passed the filter.
  const SpoolInventory& inventory;
  /// Nothing without requests, or with a filter.
  std::optional<RangeUse> range;
};

using SpoolCheck = void(const SpoolCase& spool, Report& report);

}  // namespace basiscope
