#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "read/tally.hpp"
#include "sap/buffer_records.hpp"
#include "sap/catalog.hpp"
#include "sap/coverage.hpp"
#include "sap/header_row.hpp"
#include "sap/records.hpp"
#include "sap/schedule_records.hpp"
#include "sap/system_records.hpp"
#include "sap/volume_records.hpp"
#include "util/zone.hpp"

namespace basiscope {

/// The `format` of a table that the ABAP extractor has written.
inline constexpr const char* extract_format = to_translate("extract");
inline constexpr const char* history_format = to_translate("history");

struct InputFile {
  std::string name;
  TableId table = TableId::jobs;
  std::string format;
  std::string encoding;
  Tally tally;
  std::set<std::string_view> fields;
  /// From the title line. `exported` is the start of the day unless `exported_exactly`.
  UtcTime exported;
  bool exported_exactly = false;
  /// What is known of its coverage before its rows are looked at: from its source, its end or the user.
  Coverage claim;
  /// That of its export, once the records are merged.
  Coverage coverage;
  /// In a history, the place of its addition among the others, from 1 on. The files of one table that share
  /// this are one export.
  std::int32_t addition = 0;
  /// A later export stands in for it, and none of its rows counts.
  bool is_superseded = false;

  /// It stands for the rows that a history has derived from all its exports of the table.
  bool is_from_history() const { return format == history_format; }
};

/// What the dates in the rows of one table show.
struct RowDates {
  /// Of the newest row whose date is not a stray one.
  UtcTime newest;
  /// The rows of that day.
  std::int64_t rows_of_newest_day = 0;
};

/// All runs of one job name, in the order of `JobRun::when`.
using JobRuns = std::span<const JobRun>;

/// Everything that was read from one system, merged.
struct Snapshot {
  Snapshot() = default;
  /// `jobs` points into `runs`, so a snapshot can be moved but not copied.
  Snapshot(Snapshot&&) = default;
  Snapshot& operator=(Snapshot&&) = default;
  ~Snapshot() = default;

  Names names;
  Zone zone;
  std::vector<InputFile> inputs;
  std::vector<Diagnostic> skipped_files;
  std::vector<Diagnostic> warnings;
  /// Rows that another file, or another row of the same key, has too, by table.
  std::map<TableId, std::int64_t> merged_rows;

  /// Grouped by name. `jobs` has the groups, ordered by `Name`.
  std::vector<JobRun> runs;
  std::vector<JobRuns> jobs;
  std::vector<JobDefinition> definitions;
  std::vector<JobPlace> places;
  std::vector<JobOrigin> origins;
  /// The latest moment at which a job was seen to start, run or end.
  UtcTime last_job_activity;
  /// By table: rows that were rejected or lost their date, and whose status may be that of a failure.
  std::map<TableId, std::int64_t> unjudged_rows;
  /// Of the tables that have dated rows. A list, such as SM37's, is under its table.
  std::map<TableId, RowDates> dates;
  /// Of each table that was exported. A list is under its table here too.
  std::map<TableId, Coverage> coverages;
  /// The tables that show failures, and that the extractor or `collect` could not read to their end.
  std::set<TableId> left_out;
  /// Those of which an extract of one client has displaced one of all clients.
  std::set<TableId> narrowed;
  /// From the host columns that only anonymizing needs.
  std::set<std::string, std::less<>> other_hosts;

  /// Each ordered by `job`.
  std::vector<JobStep> steps;
  std::vector<QueuedJob> time_queue;
  std::vector<QueuedJob> event_queue;
  std::vector<JobLink> job_links;
  std::vector<SpoolLink> spool_links;
  std::vector<LogMessage> log_messages;

  std::vector<WorkProcess> processes;
  ScheduleData schedule;
  /// Ordered by number.
  std::vector<SpoolRequest> spool;
  /// Ordered by name.
  std::vector<TemseObject> temse;
  SystemData system;

  IdocData idocs;
  /// These are ordered by id.
  std::map<Area, std::vector<HeaderRow>> header_rows;
  std::vector<MessageCopy> message_copies;
  std::vector<Traffic> traffic;
  /// The present size of each table, and its earlier ones by day. Both are ordered by `table`.
  std::vector<TableSize> table_sizes;
  std::vector<TableSize> past_sizes;
  std::vector<LobSegment> lob_segments;
  std::vector<HostMemory> host_memory;
  BufferData buffers;

  /// From a history: the rows that arrived, by area and day, whether or not they are still there; and the
  /// time from which it has every run.
  std::map<std::string, std::map<std::int64_t, std::int64_t>, std::less<>> past_volumes;
  UtcTime runs_complete_since;
  /// If a history was read without its past runs: the time before which it has more than these.
  UtcTime past_runs_end;
  /// From a history whose latest exports are selections: the jobs that those do not cover, each with the time
  /// up to which all its runs are known.
  std::map<Name, UtcTime> runs_known_until;

  bool has(TableId table) const;
  bool has_jobs() const { return has(TableId::jobs) || has(TableId::job_list); }
  bool has_chain_logs() const { return has(TableId::chain_logs) || has(TableId::chain_steps); }
  bool has_spool() const { return has(TableId::spool) || has(TableId::spool_list); }
  bool has_messages() const { return has(TableId::messages) || has(TableId::abap_messages); }
  bool has_buffer_monitors() const { return has(TableId::table_calls) || has(TableId::buffer_gauges); }

  /// Whether some file of the table has the field.
  bool has(TableId table, std::string_view field) const;
  bool has_job_field(std::string_view field) const {
    return has(TableId::jobs, field) || has(TableId::job_list, field);
  }
  /// Whether the jobs were exported with those that have not started.
  bool has_waiting_runs() const;
  /// Unknown for a table that was not exported.
  const Coverage& coverage(TableId table) const;

  std::string text(Name name) const { return std::string(names[name]); }
  LocalTime local(UtcTime time) const { return zone.to_local(time); }
  const JobDefinition& definition(const JobRun& run) const {
    return definitions[origins[run.origin].definition];
  }
  const JobPlace& place(const JobRun& run) const { return places[origins[run.origin].place]; }
  std::uint32_t input_of(const JobRun& run) const { return origins[run.origin].input; }
  std::span<const HeaderRow> rows_of(Area area) const;
  /// Empty if there is no such job.
  JobRuns runs_of(Name job) const;
  /// The size of the interval of SPO_NUM that the system uses: 01 of client 000. Nothing without NRIV.
  std::optional<std::int64_t> spool_numbers() const;
  /// Null if there is none.
  const SpoolRequest* spool_request(std::uint32_t number) const;
};

/// The records of one run, from one of the snapshot's lists that are ordered by `job`.
template <class Record>
std::span<const Record> records_of(const std::vector<Record>& records, JobKey job) {
  if (!job.count) return {};
  const auto first =
      std::partition_point(records.begin(), records.end(), [&](const Record& r) { return r.job < job; });
  return {first, std::find_if(first, records.end(), [&](const Record& r) { return r.job != job; })};
}

/// The records of all runs of a name.
template <class Record>
std::span<const Record> records_of(const std::vector<Record>& records, Name job) {
  const auto first =
      std::partition_point(records.begin(), records.end(), [&](const Record& r) { return r.job.name < job; });
  return {first,
          std::partition_point(first, records.end(), [&](const Record& r) { return r.job.name == job; })};
}

/// The steps of a run. For a row of SM37, which has no key, those of any run of its name.
std::span<const JobStep> steps_of(const JobRun& run, const Snapshot& data);
/// Only those that have its name and job count.
std::span<const JobStep> own_steps_of(const JobRun& run, const Snapshot& data);

}  // namespace basiscope
