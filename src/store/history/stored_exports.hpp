#pragma once

#include <limits>

#include "history/entries.hpp"
#include "sap/import/plain_rows.hpp"
#include "sap/snapshot.hpp"

/// The files of each addition, kept as `PlainRows`. They hold the system's own clock times, and so can be
/// read again in another zone.
namespace basiscope {

struct StoredExport {
  std::int64_t id = 0;
  std::int64_t entry = 0;
  /// That of its addition.
  std::int32_t place = 0;
  TableId table = TableId::jobs;
  std::string file;
  Coverage claim;
  UtcTime as_of;
  /// The rejected rows of its table that may be failures.
  std::int64_t unjudged = 0;
};

inline constexpr std::int32_t last_place = std::numeric_limits<std::int32_t>::max();

/// Their rows are gathered in tables of their own, over all additions.
constexpr bool holds_runs(TableId table) {
  return table <= TableId::steps;
}

/// "jobs", "spool", another family, or "buffering"; empty for a table that describes the system.
std::string_view observed_area(TableId table);

/// Returns its number. `rows` are those of the whole table, with the first of its files.
std::int64_t store_export(const HistoryStore& store, const Entry& entry, const InputFile& input,
                          const PlainRows& text, const Snapshot& exports, std::int64_t rows);

/// These two leave out the tables of a config's own families that `mapping` does not know.
std::vector<StoredExport> exports_of(const HistoryStore& store, const Entry& entry,
                                     const ColumnMapping& mapping);
/// Those of the additions up to `place` that none of these has replaced, the oldest first.
std::vector<StoredExport> exports_in_use(const HistoryStore& store, const StoredSystem& system,
                                         std::int32_t place, const ColumnMapping& mapping);

/// Those of one table, in use or not, the oldest first.
std::vector<StoredExport> all_exports_of(const HistoryStore& store, const StoredSystem& system,
                                         std::int32_t place, TableId table);

/// Notes that the export is out of use from the addition `by` on.
void mark_replaced(const HistoryStore& store, const StoredExport& file, const Entry& by);

/// Appends one input for each to a snapshot that is not merged yet. Of `options`, only the zone, the time,
/// threads and progress count. The inputs have the times that their files show, and not yet their `as_of`.
void import_stored(const HistoryStore& store, std::span<const StoredExport> files,
                   const ImportOptions& options, Snapshot& snapshot);

/// As `import_stored`, with each input dated as the history has it.
void import_dated(const HistoryStore& store, std::span<const StoredExport> files,
                  const ImportOptions& options, Snapshot& snapshot);

}  // namespace basiscope
