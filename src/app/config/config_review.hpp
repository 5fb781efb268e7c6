#pragma once

#include "read/bytes/source.hpp"
#include "report/report.hpp"

namespace basiscope {

/// The table "config_notes", of the entries that have no effect: an earlier one shadows them, or they ran out
/// before `today`. It reads the config for each of its systems, and throws `Failure` for a fault in any.
Table review_config(const Source& file, std::int64_t today);

}  // namespace basiscope
