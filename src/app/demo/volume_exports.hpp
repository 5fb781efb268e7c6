#pragma once

#include "demo/exports.hpp"
#include "demo/sheet.hpp"
#include "util/random.hpp"

namespace basiscope {

/// IDocs that were never archived, PI messages whose delete job has stopped. Adds their tables to `sizes`.
std::vector<SampleFile> volume_exports(Random& random, SampleSheet& sizes);

}  // namespace basiscope
