#pragma once

#include "facts/facts.hpp"
#include "history/observations.hpp"
#include "report/conclude.hpp"

/// Between a judgement and the plain records that a history keeps of it.
namespace basiscope {

StoredStock stock_to_store(const Facts& facts);
/// `report` is not concluded yet.
std::vector<StoredFinding> findings_to_store(Report report, std::span<const Acceptance> accepted);

/// The findings and the rating of a system at a time, from the latest state of each area by then. They are
/// concluded as a report's are, under the acceptances that are given now.
Report stored_state(const HistoryStore& store, const StoredSystem& system, UtcTime time,
                    std::span<const Acceptance> accepted);

/// A system of a history, as the config at hand judges it.
struct JudgedSystem {
  const HistoryStore& store;
  const StoredSystem& system;
  std::span<const Acceptance> accepted;
  /// What `report` says of it.
  const Report& present;

  /// From its latest state on, that is the `present`. Before, it is the `stored_state`.
  Report at(UtcTime time) const;
  /// Whether the state of that time would have the finding, if it still held.
  bool would_show(const Finding& finding, UtcTime time) const;
};

}  // namespace basiscope
