#pragma once

#include "history/entries.hpp"
#include "sap/snapshot.hpp"

/// The job runs, their steps and their links of all additions, each once. A run is the same if its job, count
/// and start are; `KnownRuns` finds it in other forms.
namespace basiscope {

/// Where the export `hides_users`, its names replace none.
void store_runs(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports, UtcTime as_of,
                bool hides_users);
/// With the links, and the fields that were exported.
void store_steps(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports,
                 UtcTime as_of, bool hides_users);

/// Notes that the runs which were last seen before `present_from` have left the system, and removes those of
/// them that waited. An export that has all runs of its jobs gives its time as `as_of`: a run of such a job
/// that was due by then, and that it lacks, has been withdrawn too.
void withdraw_waiting_runs(const HistoryStore& store, const StoredSystem& system, UtcTime present_from,
                           UtcTime as_of);

/// What follows FROM, for the rows of a system that are not of its past.
std::string recent_rows(std::string_view table, const StoredSystem& system);

/// What the column `status` holds.
JobStatus status_named(std::string_view id);
/// Sets what the column `flags` holds.
void set_flags(std::int64_t flags, JobRun& run);

/// Unknown without a job export.
UtcTime runs_present_from(const HistoryStore& store, const StoredSystem& system);

/// The ended runs that the system still has.
std::int64_t ended_runs_present(const HistoryStore& store, const StoredSystem& system);

/// Unknown if there is none.
UtcTime latest_job_end(const HistoryStore& store, const StoredSystem& system);

}  // namespace basiscope
