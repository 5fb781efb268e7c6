#pragma once

#include "analysis/context.hpp"

namespace basiscope {

inline constexpr Phrase database_section = say("Database");

struct DatabaseQuestion {
  /// It is what the user came for, and not a part of the whole report. Each large family is then explained as
  /// a finding.
  bool asked_for = false;
  /// Only this one, and in full.
  std::optional<Area> family;
};

/// Whether there is a size list, or rows of a family that has no command of its own.
bool has_database_data(const Snapshot& data);
/// If it is asked for, it also names the main tables of the report.
void analyse_database(const Context& context, const DatabaseQuestion& question, Report& report);

/// The exported tables in which calls or updates can be stuck, such as ARFCSSTATE and TRFCQOUT, and that of
/// the dumps.
std::vector<TableId> queue_tables(const Snapshot& data);
/// For the morning check: only what is stuck in them. A finding that is news has a `to_do`.
void check_queues(const Context& context, Report& report);

}  // namespace basiscope
