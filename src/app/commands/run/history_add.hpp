#pragma once

#include "commands/command.hpp"
#include "config/settings.hpp"
#include "history/addition.hpp"

namespace basiscope {

/// What a request and its history say of an `Addition`.
struct HistoryAddition {
  /// Takes --history, --system, and --now, and the zone of a system that is known. Throws
  /// `UsageError`.
  explicit HistoryAddition(const Request& request);

  std::string path;
  std::string system;
  Settings settings;
  /// By default that of the exports.
  UtcTime as_of;
  /// For exports that show none, where nobody can be asked.
  UtcTime time_if_undated;
  /// As in an `Addition`.
  UtcTime jobs_since;
  std::vector<RunsPresent> runs_present;
  std::string extract_of;
  /// For `collect`: what the statement of each table covers.
  std::function<Coverage(TableId)> coverage_of;
  /// For `collect`: the tables that show failures, and whose statement has failed.
  std::set<TableId> left_out;
  /// Unless the system is new to the history.
  std::optional<StoredSystem> stored;

  /// All or nothing.
  Outcome add(const Request& request) const;
};

/// Judges each state by the config and the retentions that were stored with it.
JudgeMaker judge_maker(const Request& request);

/// That of --history, or the usual one.
std::string history_path(const Request& request);

/// To the system that it names, unless --system does. `request` has the other files that go with it.
Outcome add_extract(Request request, const Source& file, const Extract& extract);

/// Adds each extract among the files to the system that it names, the oldest first. Other files go with the
/// latest.
Outcome run_history_add(const Request& request);

}  // namespace basiscope
