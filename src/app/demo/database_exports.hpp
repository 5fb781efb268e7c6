#pragma once

#include "demo/exports.hpp"
#include "demo/sheet.hpp"
#include "util/random.hpp"

namespace basiscope {

/// Counts of some technical tables, the size lists of today and of eight weeks earlier, and HANA's memory. It
/// adds the rest of the database to `sizes`, which must have all others.
std::vector<SampleFile> database_exports(Random& random, SampleSheet& sizes);

}  // namespace basiscope
