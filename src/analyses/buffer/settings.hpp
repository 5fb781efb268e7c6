#pragma once

#include <map>

#include "buffer/buffering.hpp"

namespace basiscope {

/// What only people know about a table.
struct TableAnswers {
  /// Whether its readers can bear data as old as the sync interval.
  std::optional<bool> stale_reads_ok;
  /// It changes only well before it is read.
  std::optional<bool> quiet_changes;
  /// A critical process spends real time on it.
  std::optional<bool> business_critical;
  std::optional<bool> replacement_object;
};

/// A table as the user describes it, in place of exports.
struct DeclaredTable {
  Buffering buffering;
  std::vector<std::string> keys;
};

struct BufferSettings {
  /// What exports do not show, or what takes their place.
  std::optional<Release> release;
  std::optional<double> servers;
  std::optional<double> period_hours;
  std::optional<double> sync_interval_s;
  std::optional<double> app_cpu_percent;
  std::optional<double> db_cpu_percent;
  std::optional<Bytes> buffer_size;
  std::optional<Bytes> buffer_free;

  /// Patterns of the tables to report on. All still compete for room.
  std::vector<std::string> shown;
  /// Patterns of the files whose statements are checked.
  std::vector<std::string> sources;

  /// By pattern of names.
  std::vector<std::pair<std::string, TableAnswers>> answers;
  std::map<std::string, DeclaredTable> declared;

  /// Each from the most exact pattern that has it.
  TableAnswers answers_for(std::string_view table) const;
};

}  // namespace basiscope
