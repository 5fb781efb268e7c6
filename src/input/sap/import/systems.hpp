#pragma once

#include "sap/snapshot.hpp"

namespace basiscope {

/// Server names show the SID. Throws `Failure` if two files have job runs of different systems in the same
/// time. Any other mixture gives a warning, since a system copy leaves the runs of its source behind.
void check_for_one_system(Snapshot& snapshot);

/// The SID that the server of the latest run shows, or else any other server. Empty if none does.
std::string system_name(const Snapshot& data);

}  // namespace basiscope
