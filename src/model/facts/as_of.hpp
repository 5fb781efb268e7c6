#pragma once

#include <map>

#include "sap/snapshot.hpp"
#include "sap/table_family.hpp"

namespace basiscope {

/// Exports whose times lie this near were taken together. It also covers the distance between UTC and any
/// zone.
inline constexpr Seconds one_sitting = 14 * one_hour;

/// When each export was taken, as far as it shows: by its newest row, or the date in its title. Those of one
/// sitting share a time, which is that of the jobs if there are any, because a table that was exported later
/// would make every waiting job look overdue.
class AsOf {
 public:
  /// It is `chosen` also where no export shows a time.
  enum class Source { chosen, job_activity, newest_row, title, extract, history, process_list };

  /// A time that the user has `chosen` holds for all.
  explicit AsOf(const Snapshot& data, UtcTime chosen = {});

  /// That of the table's main table, else `latest`.
  UtcTime of(TableId table) const;
  UtcTime of(Area area) const;
  UtcTime of(const HeaderRow& row) const { return of(row.table); }

  /// By main table, for those that show a time.
  std::map<TableId, UtcTime> by_table;
  /// Unknown if no export shows a time.
  UtcTime latest;
  /// Where the time of the sitting comes from, and for `newest_row` the table that has it.
  Source source = Source::chosen;
  TableId source_table{};
};

}  // namespace basiscope
