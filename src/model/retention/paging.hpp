#pragma once

#include "facts/database_sizes.hpp"
#include "retention/decide.hpp"

namespace basiscope {

/// What HANA's Native Storage Extension would free of what some decisions leave. It keeps a table on disk,
/// and reads it through a cache.
struct Paging {
  Paging(std::span<const Decision> decisions, const Facts& facts);

  struct Candidate {
    const DatabaseSizes::Entry* entry = nullptr;
    /// What is in memory after the clean-up, and the smallest cache that SAP advises for it.
    Memory left;
    Memory cache;
  };
  /// Of the tables that SAP names, those that are not paged yet, and take more than their cache would.
  std::vector<Candidate> tables;

  /// With the smallest cache, or with `cache` for all tables if that is more.
  Memory saving(Memory cache = {}) const;
};

}  // namespace basiscope
