#pragma once

#include <optional>

#include "schedule/occupancy.hpp"

namespace basiscope {

/// The operation modes and the class A reserve that the waits of `server` show. Jobs wait for a process
/// when no more run than ever start at that time of day, and one starts as another ends. Nothing if too
/// few waits are of that kind, or they show no limit below the `known` number of processes.
std::optional<Capacity> learn_capacity(const ServerLoad& server, std::int64_t known, const Zone& zone);

}  // namespace basiscope
