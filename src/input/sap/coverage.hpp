#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "util/message.hpp"
#include "util/time.hpp"

namespace basiscope {

/// How much of a table its export holds: all of it, a selection, or an unknown part. An export proves that
/// something is missing or gone only within its coverage.
struct Coverage {
  /// What shows that the export has every row within its `limits`. `source` is the extractor or `collect`.
  enum class Proof { none, standard_jobs, row_count, user, source };

  /// A sign that rows were left out. Those up to `since` are conditions that a selection screen could have.
  enum class Limit {
    /// Its value is the one that all rows have: an IDoc status such as 51, or a job status such as "aborted".
    /// A job export without a finished run has this limit too, and its value then lists the statuses.
    status,
    /// The scheduler of jobs, or the owner of spool requests.
    user,
    client,
    /// The message type, the interface, or a family's first cause.
    cause,
    day,
    /// Job names that start with Z or Y.
    own_jobs,
    no_standard_jobs,
    only_standard_jobs,
    /// The job runs that ended before this day were not read.
    since,
    /// Its value is the number of rows, which is one at which SE16 or Excel stop.
    hit_limit,
    /// The file lacks its closing line, or its footer tells of more rows.
    cut_off,
    /// Its value is the number of rows that a size list gives, which is far more.
    row_count,
    /// It lacks recent rows that an earlier export has.
    lost_rows,
    /// It is the list of HANA_ABAP_BatchJobs, which leaves out short runs unless it is changed.
    long_runs,
    /// The user has said so.
    partial,
    /// The extractor has stopped at its budget.
    budget,
  };

  Proof proof = Proof::none;
  std::map<Limit, std::string> limits;
  /// Some rows of the export could not be read.
  bool has_rejected_rows = false;
  /// Some words for job statuses are not known, or only guessed.
  bool has_unsure_statuses = false;
  /// A history also counts rows of an earlier export that a later one lacks, and that may be gone.
  bool has_unconfirmed_rows = false;
  /// The extractor has replaced the user names, so no name can be matched or entered in SAP.
  bool hides_users = false;
  /// Known only in a history that has nothing but selections after this time.
  UtcTime until;
  /// Known only where several exports count together: the time of the oldest. Its rows may have gone since.
  UtcTime oldest;
  /// If the extractor has counted old rows in ranges of days: the day from which on it has single days, and
  /// then the first day of each range, in falling order. A count has the day of its newest row.
  std::vector<std::int64_t> range_starts;

  bool is_whole() const { return proof != Proof::none && limits.empty(); }
  bool is_selection() const { return !limits.empty(); }
  bool has(Limit limit) const { return limits.contains(limit); }
  /// Whether a row that the export lacks is not in the table.
  bool proves_absence() const { return is_whole() && !has_rejected_rows; }
  /// Whether all its rows were in the table at the as-of time. In a history, some may have gone unseen.
  bool is_current() const { return !until && !has_unconfirmed_rows; }
  /// The time at which to judge whether rows have stayed too long.
  UtcTime seen_at(UtcTime as_of) const { return is_current() || !oldest ? as_of : std::min(as_of, oldest); }
  /// Whether it left rows out in a way that no condition describes, so that any row may be missing.
  bool lacks_any_rows() const { return limits.upper_bound(Limit::since) != limits.end(); }

  /// Whether it has every row of the jobs or types that it names, whatever became of them.
  bool has_all_outcomes() const { return !lacks_any_rows() && !has(Limit::status); }

  /// Whether failures up to the as-of time may be among the rows that it lacks.
  bool may_hide_failures() const { return !has_all_outcomes() || until || has_unsure_statuses; }

  /// "whole", "selection" or "unknown".
  std::string_view id() const;
  /// Why it is that, as in "only client 100; only status 51".
  Message reason() const;

  /// For a history, which stores these texts.
  std::string serialised() const;
  static Coverage parse(std::string_view text);
};

}  // namespace basiscope
