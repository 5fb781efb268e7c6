#include "calc/checks.hpp"
#include "rules/analysis.hpp"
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

constexpr Phrase steady_state = say(
    "This is a steady state: what is kept is the daily volume times the retention, provided that clean-up "
    "runs daily.");
constexpr Phrase keep_less_spool =
    say("Keep spool for fewer days in RSPO1041, or widen interval 01 of SPO_NUM in client 000. SAP advises "
        "at most 999,999.");
constexpr Phrase no_shrinking =
    say("Deleting rows usually frees no disk space until the database reorganises the table.");

// clang-format off
std::vector<CalcInput> with_growth(std::vector<CalcInput> inputs) {
  inputs.push_back({"growth", say("Yearly growth"), Unit::share, 0, {0, 10}, {0, 0.5}, say("Of the volume; ask the business, or compare with last year")});
  inputs.push_back({"years", say("Planning horizon"), Unit::years, 3, {0, 30}, {0, 10}, say("How far to look ahead with that growth")});
  return inputs;
}

Calculator jobs_calculator() {
  return {
      "jobs", say("Batch jobs and spool"),
      [](const CalcFigures& at) { return say("Spool takes {tst03_mb} in the database. With job logs, TemSe holds {temse_mb}, and {tsp01_rows} spool numbers are in use.", at["tst03_mb"], at["temse_mb"], at["tsp01_rows"]); },
      {"tst03_mb", "temse_mb", "tbtco_rows", "tsp01_rows"}, "spool_retention", {"spool_mb", "temse_mb"},
      {"horizon_temse_mb", "horizon_database_mb", "horizon_tsp01_rows"},
      with_growth({
          {"jobs", say("Jobs a day"), Unit::count, 4000, any_count, {100, 100'000}, say("SM37, or TBTCO by end date, over a normal day"), volume},
          {"steps", say("Steps per job"), Unit::number, 1.5, {0, 1000}, {1, 10}, say("Rows of TBTCP divided by rows of TBTCO")},
          {"spool_share", say("Jobs that make spool"), Unit::share, 0.4, any_share, any_share, say("A day's requests in SP01 divided by that day's jobs")},
          {"log_kb", say("Average job log"), Unit::kilobytes, 8, any_size, {1, 100}, say("SP12: the size of JOBLG objects divided by their number")},
          {"spool_kb", say("Average spool request"), Unit::kilobytes, 50, any_size, {1, 1000}, say("SP12: the size of SPOOL objects divided by their number")},
          {"job_retention", say("Job retention"), Unit::days, 14, any_days, {1, 90}, say("The variant of RSBTCDEL2")},
          {"spool_retention", say("Spool retention"), Unit::days, 14, any_days, {1, 90}, say("The variant of RSPO1041")},
          {"spool_store", say("Spool is stored in"), Unit::text, 0, {0, 1}, {0, 1}, say("Profile parameter rspo/store_location: db, or file for G"), plain, {"db", "file"}},
          {"log_store", say("Job logs are stored in"), Unit::text, 0, {0, 1}, {0, 1}, say("db if TBTCO's JOBLOG starts with DB0 to DB9"), plain, {"file", "db"}},
          {"spool_numbers", say("Spool numbers"), Unit::count, 32'000, {1, 2'147'483'648}, {32'000, 999'999}, say("The size of interval 01 of SPO_NUM, in NRIV of client 000")},
          {"other_requests", say("Other spool requests a day"), Unit::count, 0, any_count, {0, 50'000}, say("SP01: those of dialog users, and a job's further ones"), volume}}),
      {{"tbtco_rows", say("Rows in TBTCO"), Unit::count, "jobs * job_retention"},
       {"tbtcp_rows", say("Rows in TBTCP"), Unit::count, "tbtco_rows * steps"},
       {"tsp01_rows", say("Rows in TSP01"), Unit::count, "(jobs * spool_share + other_requests) * spool_retention"},
       {"joblog_mb", say("Job logs"), Unit::megabytes, "tbtco_rows * log_kb / 1024"},
       {"spool_mb", say("Spool"), Unit::megabytes, "tsp01_rows * spool_kb / 1024"},
       {"tst03_mb", say("Spool in TST03"), Unit::megabytes, R"(if(spool_store = "db", spool_mb, 0))"},
       {"temse_mb", say("TemSe"), Unit::megabytes, R"(if(log_store = "file", joblog_mb, 0) + spool_mb)"},
       {"database_mb", say("In the database"), Unit::megabytes, R"(if(log_store = "db", joblog_mb, 0) + tst03_mb)"},
       {"file_mb", say("In the file system"), Unit::megabytes, "joblog_mb + spool_mb - database_mb"},
       {"range_used", say("Spool numbers in use"), Unit::share, "tsp01_rows / spool_numbers", overall},
       {"horizon_temse_mb", say("TemSe at the horizon"), Unit::megabytes, "temse_mb * (1 + growth) ^ years"},
       {"horizon_database_mb", say("In the database at the horizon"), Unit::megabytes, "database_mb * (1 + growth) ^ years"},
       {"horizon_tsp01_rows", say("Rows in TSP01 at the horizon"), Unit::count, "tsp01_rows * (1 + growth) ^ years"}},
      {{"range_used >= 1", [](const CalcFigures& at) { return Finding{rules::spool_number_range, Severity::critical, "SPO_NUM",
        say("{tsp01_rows} requests do not fit into {spool_numbers} spool numbers. When the range is full, programs that print end with SPOOL_INTERNAL_ERROR.", at["tsp01_rows"], at["spool_numbers"]),
        at.evidence({"tsp01_rows", "spool_numbers"}), keep_less_spool}; }},
       {"range_used >= 0.8", [](const CalcFigures& at) { return Finding{rules::spool_number_range, Severity::warning, "SPO_NUM",
        say("{tsp01_rows} requests take {range_used} of the {spool_numbers} spool numbers.", at["tsp01_rows"], at["range_used"], at["spool_numbers"]),
        at.evidence({"tsp01_rows", "range_used", "spool_numbers"}), keep_less_spool}; }},
       {"horizon_tsp01_rows >= 0.8 * spool_numbers", [](const CalcFigures& at) { return Finding{rules::spool_number_range, Severity::warning, "SPO_NUM",
        say("In {years}, {horizon_tsp01_rows} requests will need most or all of the {spool_numbers} spool numbers.", at["years"], at["horizon_tsp01_rows"], at["spool_numbers"]),
        at.evidence({"years", "horizon_tsp01_rows", "spool_numbers"}), say("Plan to widen interval 01 of SPO_NUM in client 000, or to keep spool for fewer days.")}; }}},
      {steady_state,
       say("A job makes at most one spool request. All others, such as those of dialog users, belong in other_requests."),
       say("The sizes are those of logs and spool data, without the rows of TBTCO, TBTCP and TSP01 or any index."),
       no_shrinking}};
}

Calculator idoc_calculator() {
  return {
      "idoc", say("IDoc tables"),
      [](const CalcFigures& at) { return say("The IDoc tables hold {total_gb} and take in {monthly_gb} a month. The shorter retention would free {freed_gb}.", at["total_gb"], at["monthly_gb"], at["freed_gb"]); },
      {"total_gb", "monthly_gb", "idocs_online", "freed_gb"}, "retention", {"total_gb"}, {"horizon_gb"},
      with_growth({
          {"idocs", say("IDocs a day"), Unit::count, 50'000, any_count, {1000, 2'000'000}, say("WE02 or WE05 over a busy week, inbound and outbound together"), volume},
          {"segments", say("Segments per IDoc"), Unit::number, 25, {0, 1e6}, {1, 500}, say("Rows of EDID4 divided by rows of EDIDC")},
          {"segment_bytes", say("Segment"), Unit::bytes, 600, any_size, {100, 1100}, say("DB02: the size of EDID4 divided by its rows")},
          {"control_bytes", say("Control record"), Unit::bytes, 400, any_size, {100, 1000}, say("DB02: the size of EDIDC divided by its rows")},
          {"status_records", say("Status records per IDoc"), Unit::number, 3, {0, 1e6}, {1, 20}, say("Rows of EDIDS divided by rows of EDIDC; reprocessing can double them")},
          {"status_bytes", say("Status record"), Unit::bytes, 200, any_size, {100, 1000}, say("DB02: the size of EDIDS divided by its rows")},
          {"overhead", say("Database overhead"), Unit::share, 0.3, any_share, any_share, say("Indexes, free space and page overhead, from DB02")},
          {"retention", say("Retention"), Unit::days, 90, any_days, {7, 730}, say("How long IDocs stay before archiving object IDOC takes them in SARA")},
          {"target_retention", say("Retention after a cut"), Unit::days, 30, any_days, {7, 730}, say("What business and audit would agree to")},
          {"compression", say("Compression factor"), Unit::number, 1, {1, 1000}, {1, 10}, say("Raw size divided by the size in DB02; 1 is none")},
          {"bulk_idocs", say("One-off bulk load"), Unit::count, 0, any_count, {0, 10'000'000}, say("IDocs of a migration or initial load, which come on top"), volume},
          {"stuck_share", say("Never archivable"), Unit::share, 0, any_share, {0, 0.2}, say("WE02: the share of old IDocs whose status does not allow archiving")},
          {"stuck_days", say("Those have piled up for"), Unit::days, 365, any_days, {30, 3650}, say("WE02: the age of the oldest such IDoc")}}),
      {{"raw_bytes", say("One IDoc, raw"), Unit::bytes, "control_bytes + segments * segment_bytes + status_records * status_bytes", mean},
       {"stored_bytes", say("One IDoc, stored"), Unit::bytes, "raw_bytes * (1 + overhead) / compression", mean},
       {"daily_gb", say("New a day"), Unit::gigabytes, "idocs * stored_bytes / 2 ^ 30"},
       {"monthly_gb", say("New a month"), Unit::gigabytes, "daily_gb * 30"},
       {"extra_idocs", say("Bulk and stuck IDocs"), Unit::count, "bulk_idocs + idocs * stuck_share * max(0, stuck_days - retention)"},
       {"total_gb", say("IDoc tables"), Unit::gigabytes, "daily_gb * retention + extra_idocs * stored_bytes / 2 ^ 30"},
       {"idocs_online", say("IDocs online"), Unit::count, "idocs * retention + extra_idocs"},
       {"edid4_rows", say("Rows in EDID4"), Unit::count, "idocs_online * segments"},
       {"freed_gb", say("Freed by the cut"), Unit::gigabytes, "daily_gb * (1 - stuck_share) * max(0, retention - target_retention)", sum, gain},
       {"horizon_gb", say("IDoc tables at the horizon"), Unit::gigabytes,
        "total_gb + daily_gb * (retention * ((1 + growth) ^ years - 1) + stuck_share * 365 * years * (1 + (1 + growth) ^ years) / 2)"}},
      {{"edid4_rows >= 0.8 * 2 ^ 31", [](const CalcFigures& at) { return Finding{rules::growth_limit, Severity::warning, "EDID4",
        say("EDID4 would hold {edid4_rows} rows. On HANA, a table or partition can hold about 2.1 billion.", at["edid4_rows"]),
        at.evidence({"edid4_rows"}), say("Archive IDocs sooner with object IDOC in SARA, or have the database team partition the table.")}; }}},
      {steady_state,
       say("Without a compression factor, the sizes are an upper bound on HANA."),
       say("Only IDocs in an archivable status can go. Up to the horizon, the others pile up at the mean of today's and the final volume, which errs high."),
       say("A cut frees neither a bulk load nor IDocs that are not archivable. Agree any retention with business and audit."),
       no_shrinking}};
}

Calculator pipo_calculator() {
  return {
      "pipo", say("PI/PO message store"),
      [](const CalcFigures& at) { return say("The message store holds {total} before database overhead, and {daily} is written a day.", at["total"], at["daily"]); },
      {"total", "daily", "annual_tb", "no_delete_monthly"}, "retention", {"total"}, {"horizon_total"},
      with_growth({
          {"msgs", say("Messages a day"), Unit::count, 200'000, any_count, {1000, 5'000'000}, say("Message Monitoring in pimon, over a normal week; asynchronous ones only"), volume},
          {"payload", say("Average payload"), Unit::kilobytes, 25, any_size, {1, 1000}, say("Message sizes in pimon; give a large interface its own segment")},
          {"versions", say("Stored versions"), Unit::number, 2, {1, 100}, {1, 6}, say("Staging and logging, in NWA under XPI Service: Messaging System, or per integrated configuration")},
          {"overhead", say("Audit log and metadata"), Unit::kilobytes, 4, any_size, {0, 50}, say("Per message: the size of BC_MSG_AUDIT divided by the rows of BC_MSG")},
          {"retention", say("Retention"), Unit::days, 7, any_days, {1, 90}, say("xiadapter.inbound.persistDuration.default and its outbound twin, which are in milliseconds")},
          {"err", say("Messages in error"), Unit::share, 0.01, any_share, any_share, say("Message Monitoring in pimon")},
          {"err_ret", say("Errors stay for"), Unit::days, 30, any_days, {1, 365}, say("How long it takes until an error is resent or cancelled, and then deleted")}}),
      {{"daily", say("Written a day"), Unit::gigabytes, "msgs * (payload * versions + overhead) / 2 ^ 20"},
       {"ok_store", say("Within the retention"), Unit::gigabytes, "daily * retention"},
       {"err_store", say("Errors"), Unit::gigabytes, "daily * err * err_ret"},
       {"total", say("Message store"), Unit::gigabytes, "ok_store + err_store"},
       {"annual_tb", say("Written a year"), Unit::terabytes, "daily * 365 / 1024"},
       {"unresolved_monthly", say("Monthly growth if errors stay"), Unit::gigabytes, "daily * err * 30"},
       {"no_delete_monthly", say("Monthly growth without the delete job"), Unit::gigabytes, "daily * 30"},
       {"horizon_total", say("Message store at the horizon"), Unit::gigabytes, "total * (1 + growth) ^ years"}},
      {},
      {steady_state,
       say("This is the customary formula. It counts messages in error both within the retention and as errors, so it errs high."),
       say("Database overhead and compression are not included. What is written a year drives redo and backup volume."),
       no_shrinking}};
}

Calculator workers_calculator() {
  return {
      "idoc-workers", say("Work processes for inbound IDocs"),
      [](const CalcFigures& at) { return say("Work processes needed for the peak: {workers_needed}. With {workers}, {max_per_hour} IDocs an hour can be sustained, and at the peak {wait_probability} have to wait.", at["workers_needed"], at["workers"], at["max_per_hour"], at["wait_probability"]); },
      {"workers_needed", "max_per_hour", "wait_probability", "mean_wait_s"}, "workers", {"wait_probability"}, {"horizon_workers"},
      with_growth({
          {"peak_per_hour", say("IDocs in the peak hour"), Unit::count, 20'000, any_count, {1000, 200'000}, say("WE02 or WE05: inbound IDocs in the busiest hour of a busy week"), volume},
          {"seconds_per_idoc", say("Processing time"), Unit::seconds, 1.5, {0.001, 86'400}, {0.1, 10}, say("The runtime of a processing job in SM37, divided by its IDocs")},
          {"utilization", say("Planned utilization"), Unit::share, 0.7, {0.001, 1}, {0.3, 1}, say("How busy the processes may be; the rest absorbs bursts")},
          {"workers", say("Work processes"), Unit::count, 12, {1, 10'000}, {1, 40}, say("Those in SM50 or SM66 that IDoc processing may use"), whole}}),
      {{"load", say("Processes busy at the peak"), Unit::number, "peak_per_hour * seconds_per_idoc / 3600"},
       {"mean_seconds", say("Mean processing time"), Unit::seconds, "seconds_per_idoc", mean},
       {"workers_needed", say("Work processes needed"), Unit::count, "ceil(load / utilization)", overall},
       {"max_per_hour", say("IDocs an hour sustained"), Unit::count, "workers * utilization * 3600 / mean_seconds", overall, gain},
       {"blocking", say("Erlang B, used for the chance of waiting"), Unit::share, "if(load >= workers, 1, erlang_b(workers, load))", overall},
       {"wait_probability", say("Chance of waiting"), Unit::share, "if(load >= workers, 1, blocking / (1 - load / workers * (1 - blocking)))", overall},
       {"mean_wait_s", say("Mean wait"), Unit::seconds, "if(load >= workers, never, wait_probability * mean_seconds / (workers - load))", overall},
       {"horizon_load", say("Processes busy at the horizon"), Unit::number, "load * (1 + growth) ^ years"},
       {"horizon_workers", say("Work processes needed at the horizon"), Unit::count, "ceil(horizon_load / utilization)", overall}},
      {checks::overloaded, checks::too_few_workers, checks::too_few_workers_later},
      {say("The waits are those of Erlang C: IDocs arrive independently at a steady rate, and processing times scatter exponentially. IDocs that come in packets wait longer."),
       say("The processes do nothing else, and IDocs do not wait for each other's locks. Segments share all processes, at their mean processing time.")}};
}

Calculator backlog_calculator() {
  return {
      "idoc-backlog", say("Clearing failed IDocs"),
      [](const CalcFigures& at) { return say("{bulk_idocs} IDocs can be reprocessed in bulk, in {bulk_hours}. The other {manual_idocs} need a person. Time until they are cleared: {manual_days}.", at["bulk_idocs"], at["bulk_hours"], at["manual_idocs"], at["manual_days"]); },
      {"manual_days", "manual_idocs", "bulk_idocs", "bulk_hours"}, "people", {"manual_days"}, {},
      {{"backlog", say("Failed IDocs"), Unit::count, 20'000, any_count, {100, 500'000}, say("WE02 or WE05, with the error statuses and all dates"), volume},
       {"bulk_share", say("Fit for bulk reprocessing"), Unit::share, 0.8, any_share, any_share, say("Those whose cause can be fixed once; group them by their message in WE02")},
       {"bulk_per_hour", say("Bulk IDocs an hour"), Unit::count, 2000, {1, 1e9}, {100, 20'000}, say("Time a trial run")},
       {"manual_minutes", say("Time for one by hand"), Unit::minutes, 5, {0.01, 10'000}, {1, 60}, say("Time a sample of them")},
       {"people", say("People"), Unit::count, 2, {0, 10'000}, {1, 10}, say("Who work on the backlog")},
       {"hours_per_day", say("Working time a day"), Unit::hours, 6, {0, 24}, {1, 8}, say("Of each person, on this alone")},
       {"new_per_day", say("New errors a day"), Unit::count, 20, any_count, {0, 200}, say("WE02: those of a normal day that need a person"), plain, {}, "bulk_share"}},
      {{"bulk_idocs", say("IDocs in bulk"), Unit::count, "backlog * bulk_share"},
       {"manual_idocs", say("IDocs by hand"), Unit::count, "backlog - bulk_idocs"},
       {"bulk_hours", say("Bulk run"), Unit::hours, "bulk_idocs / bulk_per_hour"},
       {"manual_hours", say("Work by hand"), Unit::hours, "manual_idocs * manual_minutes / 60"},
       {"mean_minutes", say("Mean time for one"), Unit::minutes, "manual_minutes", mean},
       {"capacity", say("Cleared a day by hand"), Unit::count, "people * hours_per_day * 60 / if(manual_idocs > 0, manual_hours * 60 / manual_idocs, mean_minutes)", overall, gain},
       {"manual_days", say("Working days to clear"), Unit::days, "if(capacity > new_per_day, manual_idocs / (capacity - new_per_day), if(manual_idocs + new_per_day - capacity > 0, never, 0))", overall}},
      {checks::never_clears},
      {say("Days are working days, and new errors arrive on each. They take as long as the old ones do on average."),
       say("Bulk reprocessing succeeds at the first try, and needs none of the people's time.")}};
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
