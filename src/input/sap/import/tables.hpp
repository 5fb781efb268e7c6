#pragma once

#include "sap/import/import.hpp"

namespace basiscope {

/// Reads a file of `table` into the snapshot.
PumpResult import_table(TableId table, const Import& import);

// These are the importers that have files of their own.

/// Reads TBTCO or an SM37 list.
PumpResult import_job_runs(const Import& import);
PumpResult import_calendars(const Import& in);
PumpResult import_chain_logs(const Import& in);
PumpResult import_chain_steps(const Import& in);
PumpResult import_intervals(const Import& in);
PumpResult import_number_objects(const Import& in);
PumpResult import_mode_times(const Import& in);
PumpResult import_mode_processes(const Import& in);
PumpResult import_server_groups(const Import& in);
PumpResult import_variants(const Import& in);
PumpResult import_archive_runs(const Import& in);
PumpResult import_archive_files(const Import& in);
PumpResult import_idocs(const Import& in);
PumpResult import_idoc_statuses(const Import& in);
PumpResult import_idoc_segments(const Import& in);
PumpResult import_status_rules(const Import& in);

PumpResult import_message_copies(const Import& in, MessageCopy::Kind kind);
PumpResult import_traffic(const Import& in);
PumpResult import_table_calls(const Import& in);
PumpResult import_buffer_gauges(const Import& in);
PumpResult import_statements(const Import& in);
PumpResult import_parameters(const Import& in);

/// DD09L, DD03L, DD02L, or an abapGit file, which has all three.
PumpResult import_dictionary(const Import& in);

}  // namespace basiscope
