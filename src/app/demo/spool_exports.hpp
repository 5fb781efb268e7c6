#pragma once

#include "demo/exports.hpp"
#include "demo/runs.hpp"

namespace basiscope {

/// TSP01 and TST01. Gives the runs their spool numbers.
std::vector<SampleFile> spool_exports(std::vector<SampleRun>& runs, Random& random);

}  // namespace basiscope
