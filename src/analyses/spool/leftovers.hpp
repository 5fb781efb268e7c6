#pragma once

#include "facts/spool_inventory.hpp"
#include "spool/analyse.hpp"

namespace basiscope {

/// Adds what should be gone or has lost its partner: expired requests, orphans, and other TemSe objects.
void check_leftovers(const Context& context, const SpoolSettings& settings, const SpoolInventory& inventory,
                     Report& report);

}  // namespace basiscope
