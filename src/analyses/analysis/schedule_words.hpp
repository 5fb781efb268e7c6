#pragma once

#include "report/report.hpp"
#include "schedule/occupancy.hpp"
#include "schedule/work.hpp"

/// What several analyses say of the schedule model.
namespace basiscope {

Phrase label_of(JobKind kind);

/// Programs read its id, and people read "cancelled" for "aborted".
Message status_term(JobStatus status);

/// "every 15 min", "daily".
Message format_period(Seconds period);

Message server_label(const ServerLoad& load, const Snapshot& data);

/// Of a `Chart::Kind::timeline`, which is drawn by their order.
std::vector<TableColumn> timeline_columns();

/// Says why a process list proves less than it could, or nothing.
void note_process_lists(const Facts& facts, Report& report);

/// Of each instance in the config on which no job ran.
void warn_of_unknown_servers(const Facts& facts, Report& report);

/// Of each pattern that gives a deadline, a time to start or the mark "critical" to no job.
void warn_of_unknown_jobs(const Snapshot& data, const std::vector<JobDuty>& duties, Report& report);

}  // namespace basiscope
