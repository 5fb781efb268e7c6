#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "facts/as_of.hpp"
#include "facts/present_runs.hpp"
#include "sap/snapshot.hpp"
#include "sap/table_family.hpp"

namespace basiscope {

struct CleanUpHealth;
class DatabaseSizes;
class IdocModel;
struct MessageExpiry;
class ObjectSizes;
struct ObservedRetention;
struct RetentionSettings;
struct SpoolInventory;
struct Stock;

/// What follows from a snapshot, for all analyses to read. Each fact is computed once, by the first thread
/// that asks for it. The header of its name has its type.
class Facts {
 public:
  /// `data` and `settings` must outlive it. `now` is the as-of time, if the user has given one.
  Facts(const Snapshot& snapshot, const RetentionSettings& plan, UtcTime now);
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;
  ~Facts();

  const Snapshot& data;
  const RetentionSettings& settings;

  const AsOf as_of;

  /// The runs that the system still has. A history also has those that it has deleted.
  PresentRuns present_runs() const { return PresentRuns(data.runs); }
  /// The first start from which on the export holds about as many runs a day as it does lately. Before that
  /// lie only the rows that clean-up left behind, which show neither the load nor what has not run. Unknown
  /// if no run has started.
  UtcTime runs_complete_from() const;
  /// How long jobs or spool requests really stay. Null for another area, and where no row has a date.
  const ObservedRetention* observed_retention(Area area) const;
  const CleanUpHealth& clean_up() const;
  const SpoolInventory& spool() const;
  const IdocModel& idocs() const;
  const MessageExpiry& message_expiry() const;
  const DatabaseSizes& database() const;
  const ObjectSizes& sizes() const;
  /// One for each area that has dated rows.
  const std::vector<Stock>& stocks() const;
  /// Null if the area has none.
  const Stock* stock(Area area) const;

  /// Whether the area's clean-up is known to be missing or failing.
  bool clean_up_is_broken(Area area) const;

 private:
  struct Known;

  std::unique_ptr<Known> known_;
};

}  // namespace basiscope
