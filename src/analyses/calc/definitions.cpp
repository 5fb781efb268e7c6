#include "calc/calculator.hpp"

#include "rules/analysis.hpp"
#include "rules/calc.hpp"
#include "rules/spool.hpp"

namespace basiscope {
namespace {

using enum CalcInput::Role;
using enum CalcOutput::Sense;
using enum CalcOutput::Total;

constexpr Bounds any_count{0, 1e12};
constexpr Bounds any_size{0, 1e10};
constexpr Bounds any_days{0, 36'500};
constexpr Bounds any_share{0, 1};

constexpr std::string_view steady_state =
    "This is a steady state: what is kept is the daily volume times the retention, provided that clean-up "
    "runs daily.";
constexpr std::string_view no_shrinking =
    "Deleting rows usually frees no disk space until the database reorganises the table.";

// clang-format off
std::vector<CalcInput> with_growth(std::vector<CalcInput> inputs) {
  inputs.push_back({"growth", "Yearly growth", Unit::share, 0, {0, 10}, {0, 0.5}, "Of the volume; ask the business, or compare with last year"});
  inputs.push_back({"years", "Planning horizon", Unit::years, 3, {0, 30}, {0, 10}, "How far to look ahead with that growth"});
  return inputs;
}

Calculator jobs_calculator() {
  return {
      "jobs", "Batch jobs and spool",
      "Spool takes {tst03_mb} in the database. With job logs, TemSe holds {temse_mb}, and {tsp01_rows} spool numbers are in use.",
      {"tst03_mb", "temse_mb", "tbtco_rows", "tsp01_rows"}, "spool_retention", {"spool_mb", "temse_mb"},
      {"horizon_temse_mb", "horizon_database_mb", "horizon_tsp01_rows"},
      with_growth({
          {"jobs", "Jobs a day", Unit::count, 4000, any_count, {100, 100'000}, "SM37, or TBTCO by end date, over a normal day", volume},
          {"steps", "Steps per job", Unit::number, 1.5, {0, 1000}, {1, 10}, "Rows of TBTCP divided by rows of TBTCO"},
          {"spool_share", "Jobs that make spool", Unit::share, 0.4, any_share, any_share, "A day's requests in SP01 divided by that day's jobs"},
          {"log_kb", "Average job log", Unit::kilobytes, 8, any_size, {1, 100}, "SP12: the size of JOBLG objects divided by their number"},
          {"spool_kb", "Average spool request", Unit::kilobytes, 50, any_size, {1, 1000}, "SP12: the size of SPOOL objects divided by their number"},
          {"job_retention", "Job retention", Unit::days, 14, any_days, {1, 90}, "The variant of RSBTCDEL2"},
          {"spool_retention", "Spool retention", Unit::days, 14, any_days, {1, 90}, "The variant of RSPO1041"},
          {"spool_store", "Spool is stored in", Unit::text, 0, {0, 1}, {0, 1}, "Profile parameter rspo/store_location: db, or file for G", plain, {"db", "file"}},
          {"log_store", "Job logs are stored in", Unit::text, 0, {0, 1}, {0, 1}, "db if TBTCO's JOBLOG starts with DB0 to DB9", plain, {"file", "db"}},
          {"spool_numbers", "Spool numbers", Unit::count, 32'000, {1, 2'147'483'648}, {32'000, 999'999}, "The size of interval 01 of SPO_NUM, in NRIV of client 000"},
          {"other_requests", "Other spool requests a day", Unit::count, 0, any_count, {0, 50'000}, "SP01: those of dialog users, and a job's further ones", volume}}),
      {{"tbtco_rows", "Rows in TBTCO", Unit::count, "jobs * job_retention"},
       {"tbtcp_rows", "Rows in TBTCP", Unit::count, "tbtco_rows * steps"},
       {"tsp01_rows", "Rows in TSP01", Unit::count, "(jobs * spool_share + other_requests) * spool_retention"},
       {"joblog_mb", "Job logs", Unit::megabytes, "tbtco_rows * log_kb / 1024"},
       {"spool_mb", "Spool", Unit::megabytes, "tsp01_rows * spool_kb / 1024"},
       {"tst03_mb", "Spool in TST03", Unit::megabytes, R"(if(spool_store = "db", spool_mb, 0))"},
       {"temse_mb", "TemSe", Unit::megabytes, R"(if(log_store = "file", joblog_mb, 0) + spool_mb)"},
       {"database_mb", "In the database", Unit::megabytes, R"(if(log_store = "db", joblog_mb, 0) + tst03_mb)"},
       {"file_mb", "In the file system", Unit::megabytes, "joblog_mb + spool_mb - database_mb"},
       {"range_used", "Spool numbers in use", Unit::share, "tsp01_rows / spool_numbers", overall},
       {"horizon_temse_mb", "TemSe at the horizon", Unit::megabytes, "temse_mb * (1 + growth) ^ years"},
       {"horizon_database_mb", "In the database at the horizon", Unit::megabytes, "database_mb * (1 + growth) ^ years"},
       {"horizon_tsp01_rows", "Rows in TSP01 at the horizon", Unit::count, "tsp01_rows * (1 + growth) ^ years"}},
      {{rules::spool_number_range, Severity::critical, "SPO_NUM", "range_used >= 1",
        "{tsp01_rows} requests do not fit into {spool_numbers} spool numbers. When the range is full, programs that print end with SPOOL_INTERNAL_ERROR.",
        "Keep spool for fewer days in RSPO1041, or widen interval 01 of SPO_NUM in client 000. SAP advises at most 999,999."},
       {rules::spool_number_range, Severity::warning, "SPO_NUM", "range_used >= 0.8",
        "{tsp01_rows} requests take {range_used} of the {spool_numbers} spool numbers.",
        "Keep spool for fewer days in RSPO1041, or widen interval 01 of SPO_NUM in client 000. SAP advises at most 999,999."},
       {rules::spool_number_range, Severity::warning, "SPO_NUM", "horizon_tsp01_rows >= 0.8 * spool_numbers",
        "In {years}, {horizon_tsp01_rows} requests will need most or all of the {spool_numbers} spool numbers.",
        "Plan to widen interval 01 of SPO_NUM in client 000, or to keep spool for fewer days."}},
      {steady_state,
       "A job makes at most one spool request. All others, such as those of dialog users, belong in other_requests.",
       "The sizes are those of logs and spool data, without the rows of TBTCO, TBTCP and TSP01 or any index.",
       no_shrinking}};
}

Calculator idoc_calculator() {
  return {
      "idoc", "IDoc tables",
      "The IDoc tables hold {total_gb} and take in {monthly_gb} a month. The shorter retention would free {freed_gb}.",
      {"total_gb", "monthly_gb", "idocs_online", "freed_gb"}, "retention", {"total_gb"}, {"horizon_gb"},
      with_growth({
          {"idocs", "IDocs a day", Unit::count, 50'000, any_count, {1000, 2'000'000}, "WE02 or WE05 over a busy week, inbound and outbound together", volume},
          {"segments", "Segments per IDoc", Unit::number, 25, {0, 1e6}, {1, 500}, "Rows of EDID4 divided by rows of EDIDC"},
          {"segment_bytes", "Segment", Unit::bytes, 600, any_size, {100, 1100}, "DB02: the size of EDID4 divided by its rows"},
          {"control_bytes", "Control record", Unit::bytes, 400, any_size, {100, 1000}, "DB02: the size of EDIDC divided by its rows"},
          {"status_records", "Status records per IDoc", Unit::number, 3, {0, 1e6}, {1, 20}, "Rows of EDIDS divided by rows of EDIDC; reprocessing can double them"},
          {"status_bytes", "Status record", Unit::bytes, 200, any_size, {100, 1000}, "DB02: the size of EDIDS divided by its rows"},
          {"overhead", "Database overhead", Unit::share, 0.3, any_share, any_share, "Indexes, free space and page overhead, from DB02"},
          {"retention", "Retention", Unit::days, 90, any_days, {7, 730}, "How long IDocs stay before archiving object IDOC takes them in SARA"},
          {"target_retention", "Retention after a cut", Unit::days, 30, any_days, {7, 730}, "What business and audit would agree to"},
          {"compression", "Compression factor", Unit::number, 1, {1, 1000}, {1, 10}, "Raw size divided by the size in DB02; 1 is none"},
          {"bulk_idocs", "One-off bulk load", Unit::count, 0, any_count, {0, 10'000'000}, "IDocs of a migration or initial load, which come on top", volume},
          {"stuck_share", "Never archivable", Unit::share, 0, any_share, {0, 0.2}, "WE02: the share of old IDocs whose status does not allow archiving"},
          {"stuck_days", "Those have piled up for", Unit::days, 365, any_days, {30, 3650}, "WE02: the age of the oldest such IDoc"}}),
      {{"raw_bytes", "One IDoc, raw", Unit::bytes, "control_bytes + segments * segment_bytes + status_records * status_bytes", mean},
       {"stored_bytes", "One IDoc, stored", Unit::bytes, "raw_bytes * (1 + overhead) / compression", mean},
       {"daily_gb", "New a day", Unit::gigabytes, "idocs * stored_bytes / 2 ^ 30"},
       {"monthly_gb", "New a month", Unit::gigabytes, "daily_gb * 30"},
       {"extra_idocs", "Bulk and stuck IDocs", Unit::count, "bulk_idocs + idocs * stuck_share * max(0, stuck_days - retention)"},
       {"total_gb", "IDoc tables", Unit::gigabytes, "daily_gb * retention + extra_idocs * stored_bytes / 2 ^ 30"},
       {"idocs_online", "IDocs online", Unit::count, "idocs * retention + extra_idocs"},
       {"edid4_rows", "Rows in EDID4", Unit::count, "idocs_online * segments"},
       {"freed_gb", "Freed by the cut", Unit::gigabytes, "daily_gb * (1 - stuck_share) * max(0, retention - target_retention)", sum, gain},
       {"horizon_gb", "IDoc tables at the horizon", Unit::gigabytes,
        "total_gb + daily_gb * (retention * ((1 + growth) ^ years - 1) + stuck_share * 365 * years * (1 + (1 + growth) ^ years) / 2)"}},
      {{rules::growth_limit, Severity::warning, "EDID4", "edid4_rows >= 0.8 * 2 ^ 31",
        "EDID4 would hold {edid4_rows} rows. On HANA, a table or partition can hold about 2.1 billion.",
        "Archive IDocs sooner with object IDOC in SARA, or have the database team partition the table."}},
      {steady_state,
       "Without a compression factor, the sizes are an upper bound on HANA.",
       "Only IDocs in an archivable status can go. Up to the horizon, the others pile up at the mean of today's and the final volume, which errs high.",
       "A cut frees neither a bulk load nor IDocs that are not archivable. Agree any retention with business and audit.",
       no_shrinking}};
}

Calculator pipo_calculator() {
  return {
      "pipo", "PI/PO message store",
      "The message store holds {total} before database overhead, and {daily} is written a day.",
      {"total", "daily", "annual_tb", "no_delete_monthly"}, "retention", {"total"}, {"horizon_total"},
      with_growth({
          {"msgs", "Messages a day", Unit::count, 200'000, any_count, {1000, 5'000'000}, "Message Monitoring in pimon, over a normal week; asynchronous ones only", volume},
          {"payload", "Average payload", Unit::kilobytes, 25, any_size, {1, 1000}, "Message sizes in pimon; give a large interface its own segment"},
          {"versions", "Stored versions", Unit::number, 2, {1, 100}, {1, 6}, "Staging and logging, in NWA under XPI Service: Messaging System, or per integrated configuration"},
          {"overhead", "Audit log and metadata", Unit::kilobytes, 4, any_size, {0, 50}, "Per message: the size of BC_MSG_AUDIT divided by the rows of BC_MSG"},
          {"retention", "Retention", Unit::days, 7, any_days, {1, 90}, "xiadapter.inbound.persistDuration.default and its outbound twin, which are in milliseconds"},
          {"err", "Messages in error", Unit::share, 0.01, any_share, any_share, "Message Monitoring in pimon"},
          {"err_ret", "Errors stay for", Unit::days, 30, any_days, {1, 365}, "How long it takes until an error is resent or cancelled, and then deleted"}}),
      {{"daily", "Written a day", Unit::gigabytes, "msgs * (payload * versions + overhead) / 2 ^ 20"},
       {"ok_store", "Within the retention", Unit::gigabytes, "daily * retention"},
       {"err_store", "Errors", Unit::gigabytes, "daily * err * err_ret"},
       {"total", "Message store", Unit::gigabytes, "ok_store + err_store"},
       {"annual_tb", "Written a year", Unit::terabytes, "daily * 365 / 1024"},
       {"unresolved_monthly", "Monthly growth if errors stay", Unit::gigabytes, "daily * err * 30"},
       {"no_delete_monthly", "Monthly growth without the delete job", Unit::gigabytes, "daily * 30"},
       {"horizon_total", "Message store at the horizon", Unit::gigabytes, "total * (1 + growth) ^ years"}},
      {},
      {steady_state,
       "This is the customary formula. It counts messages in error both within the retention and as errors, so it errs high.",
       "Database overhead and compression are not included. What is written a year drives redo and backup volume.",
       no_shrinking}};
}

Calculator workers_calculator() {
  return {
      "idoc-workers", "Work processes for inbound IDocs",
      "Work processes needed for the peak: {workers_needed}. With {workers}, {max_per_hour} IDocs an hour can be sustained, and at the peak {wait_probability} have to wait.",
      {"workers_needed", "max_per_hour", "wait_probability", "mean_wait_s"}, "workers", {"wait_probability"}, {"horizon_workers"},
      with_growth({
          {"peak_per_hour", "IDocs in the peak hour", Unit::count, 20'000, any_count, {1000, 200'000}, "WE02 or WE05: inbound IDocs in the busiest hour of a busy week", volume},
          {"seconds_per_idoc", "Processing time", Unit::seconds, 1.5, {0.001, 86'400}, {0.1, 10}, "The runtime of a processing job in SM37, divided by its IDocs"},
          {"utilization", "Planned utilization", Unit::share, 0.7, {0.001, 1}, {0.3, 1}, "How busy the processes may be; the rest absorbs bursts"},
          {"workers", "Work processes", Unit::count, 12, {1, 10'000}, {1, 40}, "Those in SM50 or SM66 that IDoc processing may use", whole}}),
      {{"load", "Processes busy at the peak", Unit::number, "peak_per_hour * seconds_per_idoc / 3600"},
       {"mean_seconds", "Mean processing time", Unit::seconds, "seconds_per_idoc", mean},
       {"workers_needed", "Work processes needed", Unit::count, "ceil(load / utilization)", overall},
       {"max_per_hour", "IDocs an hour sustained", Unit::count, "workers * utilization * 3600 / mean_seconds", overall, gain},
       {"blocking", "Erlang B, a step to the next", Unit::share, "if(load >= workers, 1, erlang_b(workers, load))", overall},
       {"wait_probability", "Chance of waiting", Unit::share, "if(load >= workers, 1, blocking / (1 - load / workers * (1 - blocking)))", overall},
       {"mean_wait_s", "Mean wait", Unit::seconds, "if(load >= workers, never, wait_probability * mean_seconds / (workers - load))", overall},
       {"horizon_load", "Processes busy at the horizon", Unit::number, "load * (1 + growth) ^ years"},
       {"horizon_workers", "Work processes needed at the horizon", Unit::count, "ceil(horizon_load / utilization)", overall}},
      {{rules::calc_overloaded, Severity::critical, "workers", "load >= workers",
        "The peak would keep {load} processes busy, and there are {workers}. While it lasts, the queue grows without end.",
        "Provide {workers_needed} work processes, shorten the processing time, or spread the peak."},
       {rules::calc_too_few_workers, Severity::warning, "workers", "workers_needed > workers",
        "At the peak, {workers} work processes are busier than the planned {utilization}.",
        "Provide {workers_needed} work processes, or accept a mean wait of {mean_wait_s}."},
       {rules::calc_too_few_workers, Severity::warning, "workers", "horizon_workers > workers",
        "In {years}, the peak will need {horizon_workers} work processes, and there are {workers}.",
        "Plan to add work processes as the volume grows."}},
      {"The waits are those of Erlang C: IDocs arrive independently at a steady rate, and processing times scatter exponentially. IDocs that come in packets wait longer.",
       "The processes do nothing else, and IDocs do not wait for each other's locks. Segments share all processes, at their mean processing time."}};
}

Calculator backlog_calculator() {
  return {
      "idoc-backlog", "Clearing failed IDocs",
      "{bulk_idocs} IDocs can be reprocessed in bulk, in {bulk_hours}. The other {manual_idocs} need a person. Time until they are cleared: {manual_days}.",
      {"manual_days", "manual_idocs", "bulk_idocs", "bulk_hours"}, "people", {"manual_days"}, {},
      {{"backlog", "Failed IDocs", Unit::count, 20'000, any_count, {100, 500'000}, "WE02 or WE05, with the error statuses and all dates", volume},
       {"bulk_share", "Fit for bulk reprocessing", Unit::share, 0.8, any_share, any_share, "Those whose cause can be fixed once; group them by their message in WE02"},
       {"bulk_per_hour", "Bulk IDocs an hour", Unit::count, 2000, {1, 1e9}, {100, 20'000}, "Time a trial run"},
       {"manual_minutes", "Time for one by hand", Unit::minutes, 5, {0.01, 10'000}, {1, 60}, "Time a sample of them"},
       {"people", "People", Unit::count, 2, {0, 10'000}, {1, 10}, "Who work on the backlog"},
       {"hours_per_day", "Working time a day", Unit::hours, 6, {0, 24}, {1, 8}, "Of each person, on this alone"},
       {"new_per_day", "New errors a day", Unit::count, 20, any_count, {0, 200}, "WE02: those of a normal day that need a person"}},
      {{"bulk_idocs", "IDocs in bulk", Unit::count, "backlog * bulk_share"},
       {"manual_idocs", "IDocs by hand", Unit::count, "backlog - bulk_idocs"},
       {"bulk_hours", "Bulk run", Unit::hours, "bulk_idocs / bulk_per_hour"},
       {"manual_hours", "Work by hand", Unit::hours, "manual_idocs * manual_minutes / 60"},
       {"mean_minutes", "Mean time for one", Unit::minutes, "manual_minutes", mean},
       {"capacity", "Cleared a day by hand", Unit::count, "people * hours_per_day * 60 / if(manual_idocs > 0, manual_hours * 60 / manual_idocs, mean_minutes)", overall, gain},
       {"manual_days", "Working days to clear", Unit::days, "if(capacity > new_per_day, manual_idocs / (capacity - new_per_day), if(manual_idocs + new_per_day - capacity > 0, never, 0))", overall}},
      {{rules::calc_never_clears, Severity::critical, "people", "manual_days >= 2 ^ 1000",
        "The backlog never clears: {capacity} errors can be handled a day, and {new_per_day} new ones arrive.",
        "Fix the causes of new errors, or put more people or hours on them."}},
      {"Days are working days, and new errors arrive on each. They take as long as the old ones do on average.",
       "Bulk reprocessing succeeds at the first try, and needs none of the people's time."}};
}
// clang-format on

}  // namespace

std::span<const Calculator> calculators() {
  static const std::vector<Calculator> all = [] {
    std::vector<Calculator> list{jobs_calculator(), idoc_calculator(), pipo_calculator(),
                                 workers_calculator(), backlog_calculator()};
    for (Calculator& calculator : list) calculator.compile();
    return list;
  }();
  return all;
}

}  // namespace basiscope
