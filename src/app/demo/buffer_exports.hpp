#pragma once

#include "demo/exports.hpp"
#include "demo/sheet.hpp"
#include "util/random.hpp"

namespace basiscope {

/// ST10, ST02, ST04, the dictionary, a profile and a program. Adds the tables' sizes to `sizes`.
std::vector<SampleFile> buffer_exports(Random& random, SampleSheet& sizes);

}  // namespace basiscope
