#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "read/bytes/source.hpp"
#include "read/bytes/stream.hpp"

namespace basiscope {

/// The files in a zip or tar archive, named by their path within it.
/// Throws `Failure` if there are more than `most`.
std::vector<Source> archive_members(const Source& archive, std::size_t most);

Stream unzstd(Stream compressed);

}  // namespace basiscope
