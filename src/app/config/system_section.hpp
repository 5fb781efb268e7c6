#pragma once

#include "config/section.hpp"

namespace basiscope {

/// Its `read` lists the system, whichever is at hand. It must be read before the sections that name systems.
ConfigSection system_config();

/// For the [[system]] at hand: takes its zone, limits and fields in place of the general ones.
void read_own_keys(const ConfigEntry& entry, Settings& settings);

/// Takes the classes of `other`, a reading of entries for other systems, unless the config has a [[system]]
/// for the one at hand and for each of `names`. A name may be mistyped, and a hold must not be lost by that.
void keep_classes_in_doubt(const std::vector<std::string>& names, const Settings& other, Settings& settings);

/// Says if entries cannot apply, since the system is unknown or they name none of the config.
void warn_of_idle_entries(const std::string& file, Settings& settings);

}  // namespace basiscope
