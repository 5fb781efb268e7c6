#pragma once

#include "options/threshold.hpp"
#include "report/report.hpp"
#include "util/zone.hpp"

/// What keeps a morning check from seeing last night. None of it leaves a system green.
namespace basiscope {

/// Adds a finding if the system's data is too old at `now`, and returns whether it is. Without data,
/// `exported` is unknown.
bool check_stale(UtcTime exported, UtcTime now, const Zone& zone, const Thresholds& thresholds,
                 Report& report);

/// Adds a finding if the system has gone on sending until `latest`, but without a table that used to come
/// along. `tables` has the time at which each came last.
void check_lacking_tables(const std::map<std::string, UtcTime>& tables, UtcTime latest, const Zone& zone,
                          const Thresholds& thresholds, Report& report);

/// A file that may hold a system's latest data, and could not be used.
struct UnreadFile {
  Diagnostic why;
  /// A note, if nothing need be wrong with it.
  Severity severity = Severity::warning;
  /// That of its export, if it shows one.
  LocalTime time;
};

void note_unread(const UnreadFile& file, Report& report);

}  // namespace basiscope
