#pragma once

#include "report/anonymize.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// Aliases for all users, partners and hosts in the data. An instance keeps its system id and number.
Aliases aliases_for(const Snapshot& data);

}  // namespace basiscope
