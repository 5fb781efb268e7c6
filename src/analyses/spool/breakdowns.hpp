#pragma once

#include "facts/spool_inventory.hpp"
#include "spool/analyse.hpp"

namespace basiscope {

/// Adds rows and bytes by age, owner, job, program, kind and storage.
void add_breakdowns(const Context& context, const SpoolInventory& inventory, Report& report);

/// What a TemSe object is, by the start of its name. Empty if that is no letter.
std::string temse_group(std::string_view name);
inline constexpr Phrase other_temse_group = say("(other)");

}  // namespace basiscope
