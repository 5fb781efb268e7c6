#pragma once

#include <optional>
#include <string>

#include "util/diagnostic.hpp"

namespace basiscope {

/// Why the file at `path` must not be replaced, if so: it is an export of any table, an archive that holds
/// one, a history or a config, or it cannot be read. A report of basiscope may be replaced.
std::optional<Diagnostic> objection_to_overwriting(const std::string& path);

/// Throws that objection as a `UsageError`.
void refuse_to_overwrite_data(const std::string& path);

}  // namespace basiscope
