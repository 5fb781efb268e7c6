#pragma once

#include "history/derive.hpp"

namespace basiscope {

/// How many ended runs of a job the system has, in one status.
struct RunsPresent {
  std::string job;
  JobStatus status;
  std::int64_t runs;
};

/// Exports on their way into a history.
struct Addition {
  std::string system;
  std::vector<Source> files;
  /// Its `now` is the time of the exports, if the user has given it.
  ImportOptions import;
  EntrySettings settings;
  /// Where the job runs were fetched from this time on only: the rest that the system still has.
  UtcTime jobs_since;
  std::vector<RunsPresent> runs_present;
  /// By the computer's clock.
  UtcTime made;
  /// The SID that an extract gives. Empty for other exports.
  std::string extract_of;
};

struct AdditionResult {
  /// A history that has these exports already is `known`, unless the user now says something else of them:
  /// that they are whole or partial, their zone, or other retentions.
  enum class State { added, known, corrected, taken_back };

  State state = State::added;
  StoredSystem system;
  Entry entry;
  /// All that the history has of the system.
  std::int64_t runs = 0;
  /// The runs that have started and were not known.
  std::int64_t new_runs = 0;
  std::vector<Diagnostic> warnings;
};

/// `exports` is what was read of the addition's files, and is used up. The caller commits. Throws `Failure`
/// if they are of another system or zone.
AdditionResult add_to_history(const HistoryStore& store, Snapshot& exports, const Addition& addition,
                              const JudgeMaker& judge_for);

}  // namespace basiscope
