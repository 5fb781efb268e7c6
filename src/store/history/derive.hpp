#pragma once

#include <functional>

#include "facts/facts.hpp"
#include "history/entries.hpp"
#include "history/observations.hpp"
#include "sap/import/options.hpp"
#include "sap/snapshot.hpp"

/// All tables but those of the entries and their exports are derived: the additions are gone through in the
/// order of their times. So the order in which they were added, or taken back, leaves no trace.
namespace basiscope {

/// How the caller judges a state, under the settings of one entry. The history only keeps the results.
struct Judge {
  /// Only its tables, threads and progress count.
  ImportOptions import;
  std::function<StoredStock(const Snapshot&)> stock;
  /// All findings, accepted ones too. By then, the snapshot has the daily volumes that follow from the stock.
  std::function<std::vector<StoredFinding>(const Snapshot&)> findings;
  /// What those two go by.
  SystemSettings settings;
};
using JudgeMaker = std::function<Judge(const StoredSystem&, const EntrySettings&)>;

/// Stores the time of an addition and of each of its exports. `own` is what they show by themselves, and
/// `exports` has the number of each of its inputs.
void date_addition(const HistoryStore& store, Entry& entry, const Snapshot& own,
                   std::span<const std::int64_t> exports);

/// Brings the derived tables up to date after an addition was made, changed or taken back whose time is
/// `changed`. The states before that time stay as they are. Without a time, all is derived anew.
void derive(const HistoryStore& store, const StoredSystem& system, UtcTime changed,
            const JudgeMaker& judge_for);

/// As `derive`, for an addition that has just been made. One that is later than all others is only added.
void derive_with(const HistoryStore& store, const StoredSystem& system, const Entry& added,
                 const JudgeMaker& judge_for);

/// Reads all additions anew in that zone. Returns the system as it then is.
StoredSystem change_zone(const HistoryStore& store, StoredSystem system, const Zone& zone,
                         const JudgeMaker& judge_for);

}  // namespace basiscope
