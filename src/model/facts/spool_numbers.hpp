#pragma once

#include "sap/snapshot.hpp"

namespace basiscope {

/// The number range SPO_NUM. It wraps, so its use is the number of requests and not the level that NRIV
/// shows.
struct SpoolNumbers {
  std::int64_t used = 0;
  std::int64_t size = 0;
  /// The size is from NRIV.
  bool measured = false;
  /// The requests prove that the default does not apply, and `size` is only a lower bound.
  bool at_least = false;
};

SpoolNumbers spool_numbers(const Snapshot& data);

}  // namespace basiscope
