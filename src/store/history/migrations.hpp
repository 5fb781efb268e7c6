#pragma once

#include <span>

namespace basiscope {

/// The nth script makes version n of the schema from the one before. A released one never changes;
/// docs/history.md describes the result.
std::span<const char* const> schema_migrations();

}  // namespace basiscope
