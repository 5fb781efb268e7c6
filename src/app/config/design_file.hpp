#pragma once

#include "buffer/advice/table_use.hpp"
#include "config/settings.hpp"
#include "read/bytes/source.hpp"

namespace basiscope {

/// A table's design, with its use in one day. What it says of the servers goes to `settings`. Throws
/// `Failure`.
TableUse read_design(const Source& source, Settings& settings);

/// A design with every key, explained.
std::string_view design_template();

}  // namespace basiscope
