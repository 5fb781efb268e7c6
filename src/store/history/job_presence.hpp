#pragma once

#include "history/stored_exports.hpp"

namespace basiscope {

/// What the job exports that are in use show of the runs that a history has.
struct JobPresence {
  /// A run that was last seen before this is no longer in the system.
  UtcTime since;
  Coverage coverage;
  /// The jobs that a selection after `coverage.until` has all runs of, with its time.
  std::map<std::string, UtcTime> covered_later;
  /// The stored job exports, each with its own coverage, and whether a later one stands in for it.
  struct Verdict {
    StoredExport file;
    Coverage coverage;
    bool is_replaced = false;
  };
  std::vector<Verdict> verdicts;
};

/// Compares the job exports of the additions up to `place` with each other, and with those `beside` the
/// history, which are imported but not merged.
JobPresence compare_job_exports(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                                const ImportOptions& options, Snapshot beside = {});

/// These two keep all but the verdicts, so that a reader need not compare the exports again.
void store_presence(const HistoryStore& store, const StoredSystem& system, const JobPresence& presence);
JobPresence stored_presence(const HistoryStore& store, const StoredSystem& system);

}  // namespace basiscope
