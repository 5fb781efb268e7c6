#pragma once

#include <bitset>
#include <map>
#include <vector>

#include "history/store.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// How well a row says which runs it stands for.
enum class Precision { undated_count, dated_count, day_alone, listed, keyed };

/// A bit for each.
using Precisions = std::bitset<5>;

Precision precision_of(const JobRun& run);

/// Whether `exports` and a history with such `stored` runs can have one run in two forms, such as a row of
/// TBTCO and one of an SM37 list, or a count. Otherwise the key of the table tells.
bool may_overlap_in_other_forms(Precisions stored, const Snapshot& exports);

/// The stored rows of one job, against which those of an export are settled, so that no run counts twice. Of
/// two forms of a run, the more precise one stays.
class KnownRuns {
 public:
  KnownRuns(const HistoryStore& store, const StoredSystem& system, std::string_view job, UtcTime as_of);

  /// What is still to be stored of a row. Its weight is 0 if the history has all of it.
  struct Rest {
    JobRun run;
    UtcTime last_seen;
  };
  Rest settle(const JobRun& run);

  /// A `twin` that no row of the job has.
  std::int64_t new_twin() { return ++last_twin_; }
  /// Writes what settling has changed of the stored rows.
  void save() const;

 private:
  struct Row {
    JobRun run;
    std::int64_t twin = 0;
    UtcTime last_seen;
    /// Of its weight, what no row of the export has claimed.
    std::int64_t free = 0;
    bool has_changed = false;
  };

  std::vector<Row*> candidates_for(const JobRun& run);
  bool may_be_same(const JobRun& run, const Row& row) const;
  std::int64_t day_of(UtcTime time) const { return system_.zone.to_local(time).day(); }

  const HistoryStore& store_;
  const StoredSystem& system_;
  std::string_view job_;
  UtcTime as_of_;
  UtcTime present_since_;
  std::int64_t last_twin_ = 0;
  /// The latest first.
  std::vector<Row> rows_;
  std::multimap<UtcTime, Row*> exact_by_start_;
  /// By the days of their start and end, and under 0 without either.
  std::multimap<std::int64_t, Row*> vague_by_day_;
  std::multimap<std::int64_t, Row*> exact_by_day_;
};

}  // namespace basiscope
