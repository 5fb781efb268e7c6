#pragma once

#include "demo/exports.hpp"

namespace basiscope {

/// Number ranges with an earlier reading, operation modes, variants and archiving runs.
std::vector<SampleFile> system_exports();

}  // namespace basiscope
