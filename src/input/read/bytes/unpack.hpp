#pragma once

#include "read/bytes/source.hpp"

namespace basiscope {

/// Takes a file that holds no others. A workbook or other office document comes with its parts.
using TakeFile = std::function<void(const Source& file, const std::vector<Source>& parts)>;

/// Looks through compression and archives, within the limits of read/limits.hpp. Throws `Failure`.
void unpack(const Source& file, const TakeFile& take);

}  // namespace basiscope
