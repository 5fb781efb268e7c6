#pragma once

#include <functional>
#include <vector>

#include "facts/retention_settings.hpp"
#include "history/runs.hpp"
#include "report/report.hpp"
#include "sap/import/options.hpp"

namespace basiscope {

class Facts;

/// How much of a system some exports show.
struct StatedCoverage {
  /// They say nothing of what they lack.
  bool is_partial = false;
  /// They come from the database, and so are surely whole.
  bool is_collected = false;
  /// What was chosen in the ABAP extractor.
  bool is_of_one_client = false;
  bool hides_users = false;
  /// Where the job runs were fetched from this time on only: the rest that the system still has.
  UtcTime jobs_since;
  std::vector<RunsPresent> runs_present;
};

/// Exports on their way into a history.
struct Addition {
  std::string system;
  std::vector<Source> files;
  /// Its `now` is the time of the exports, if the user has given it.
  ImportOptions import;
  RetentionSettings plan;
  StatedCoverage coverage;
  /// All findings of a state, accepted ones too.
  std::function<std::vector<Finding>(const Facts&)> judge;
};

/// What became of the export of one table.
struct TableResult {
  /// `older` than the history's; `dropped` is a stored one that the addition has outdated.
  enum class State { kept, known, older, left_out, dropped };

  TableId table = TableId::jobs;
  State state = State::kept;
  UtcTime as_of;
  std::int64_t rows = 0;
  /// As a sentence.
  std::string outcome;
};

struct AdditionResult {
  std::vector<TableResult> tables;
  bool has_changed = false;
  /// The runs that have started and were not known, and all that the history now has.
  std::int64_t new_runs = 0;
  std::int64_t runs = 0;
  std::vector<Diagnostic> warnings;

  /// Null if nothing is said of it.
  const TableResult* of(TableId table) const;
};

/// `exports` is what was read of the addition's files. The caller commits. Throws `Failure` if
/// they are of another system.
AdditionResult add_to_history(const HistoryStore& store, const Snapshot& exports, const Addition& addition);

}  // namespace basiscope
