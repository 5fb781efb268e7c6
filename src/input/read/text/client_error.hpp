#pragma once

#include <optional>
#include <string_view>

#include "util/diagnostic.hpp"

namespace basiscope {

/// The first error message of hdbsql, sqlplus, Db2's command line or isql in the first lines of a file, with
/// its line, as the reason why the file is no table.
std::optional<Diagnostic> find_client_error(std::string_view head);

}  // namespace basiscope
