#pragma once

#include <functional>
#include <optional>

#include "facts/facts.hpp"
#include "schedule/capacity.hpp"

namespace basiscope {

/// The background processes that TPFID and BTCOMSET give the instances for which `belongs` holds, together.
/// Nothing if there is no such instance, or if the tables leave a time of day open for one.
std::optional<Capacity> capacity_by_modes(const Snapshot& data,
                                          const std::function<bool(std::string_view)>& belongs);

/// Whether TSRVLST has the instance or host `server` in the group that has this id or name.
bool is_in_server_group(Name server, Name group, const Snapshot& data);

}  // namespace basiscope
