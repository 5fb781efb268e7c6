#include "sap/catalog.hpp"

#include <algorithm>

#include "sap/table_family.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

// clang-format off
const Field job_name{"JOBNAME", FieldType::text, say("Job name")};
const Field job_count{"JOBCOUNT", FieldType::code, say("With the name, the key of a run"), 8};
const Field step_number{"STEPCOUNT", FieldType::integer, say("Step number")};
const Field planned_date{"SDLSTRTDT", FieldType::date, say("Planned start date")};
const Field planned_time{"SDLSTRTTM", FieldType::time, say("Planned start time")};
const Field event_id{"EVENTID", FieldType::text, say("Event that starts the job")};

std::vector<Field> job_fields(std::initializer_list<Field> more = {}) {
  using enum FieldType;
  std::vector<Field> fields{
      job_name,
      job_count,
      {"STATUS", text, say("P, S, Z, Y, R, F or A, or the word for it")},
      planned_date,
      planned_time,
      {"STRTDATE", date, say("Actual start date")},
      {"STRTTIME", time, say("Actual start time")},
      {"ENDDATE", date, say("End date")},
      {"ENDTIME", time, say("End time")},
      {"SDLUNAME", text, say("Who scheduled it")},
      {"AUTHCKNAM", text, say("User in the job's header")},
      {"AUTHCKMAN", code, say("Client"), 3},
      {"PERIODIC", text, say("X if it repeats")},
      {"PRDMINS", integer, say("Period: minutes")},
      {"PRDHOURS", integer, say("Period: hours")},
      {"PRDDAYS", integer, say("Period: days")},
      {"PRDWEEKS", integer, say("Period: weeks")},
      {"PRDMONTHS", integer, say("Period: months")},
      {"CALENDARID", text, say("Factory calendar, which excuses days without a run")},
      {"PRDBEHAV", text, say("On a day that is no workday: D skip, B the workday before, A the one after, blank run")},
      {"CALCORRECT", text, say("Days by which the calendar has moved this start")},
      {"EOMCORRECT", integer, say("Days by which this month was too short for the start date")},
      {"EMERGMODE", text, say("W if it runs on the nth workday of a month")},
      event_id,
      {"EVENTPARM", text, say("Parameter of the event, which names a predecessor or a step of a process chain")},
      {"JOBCLASS", text, say("Priority A, B or C")},
      {"REAXSERVER", text, say("Instance that ran it")},
      {"BTCSYSREAX", text, say("Host that ran it, where REAXSERVER is empty")},
      {"EXECSERVER", text, say("Instance that was asked for")},
      {"TGTSRVGRP", text, say("Server group that was asked for, by its id or name")},
      {"LASTSTRTDT", date, say("No start after this date")},
      {"LASTSTRTTM", time, say("No start after this time")},
      {"BTCSYSTEM", text, say("Host that was asked for; only anonymizing needs it")},
      {"WPNUMBER", integer, say("Work process number")},
      {"WPPROCID", integer, say("Process id of the work process")},
      {"JOBLOG", text, say("Name of the job log")},
      row_count_field};
  fields.insert(fields.end(), more);
  return fields;
}

std::vector<TableSpec> job_tables() {
  using enum FieldType;
  const std::vector<std::string_view> repeats{
      "STRTDATE STRTTIME ENDDATE=STRTDATE ENDTIME=STRTTIME",
      "SDLSTRTDT SDLSTRTTM STRTDATE STRTTIME",
      "SDLSTRTDT SDLSTRTTM STRTDATE STRTTIME ENDDATE=STRTDATE ENDTIME=STRTTIME",
      "PRDMINS=PERIODIC PRDHOURS=PERIODIC PRDDAYS=PERIODIC PRDWEEKS=PERIODIC PRDMONTHS=PERIODIC PERIODIC",
      "JOBCOUNT EVENTCOUNT=JOBCOUNT",
      "EXECSERVER=REAXSERVER REAXSERVER"};
  return {
      {TableId::jobs, "TBTCO", say("Job runs"),
       say("SE16, table TBTCO, all statuses and job names, with field names as headings."),
       {"JOBNAME STRTDATE", "JOBNAME ENDDATE", "JOBNAME STATUS"}, {"JOBNAME", "STATUS"}, job_fields(), {}, false, repeats},
      {TableId::job_list, "SM37", say("Job overview"),
       say("SM37 for all jobs and users, then save the list to a local file."),
       {"JOBNAME DURATION STATUS", "JOBNAME DURATION STRTDATE"}, {"JOBNAME", "STATUS", "DURATION"},
       job_fields({{"DURATION", integer, say("Runtime in seconds")},
                   {"DELAY", integer, say("Start delay in seconds")},
                   {"DELAY_REASON", text, say("Why it started late")},
                   {"NUM_JOBS", integer, say("In HANA's statement: the runs that share the row and its runtime")}}),
       {}, false, repeats},
      {TableId::steps, "TBTCP", say("Job steps"),
       say("SE16, table TBTCP, for the same jobs as TBTCO."),
       {"JOBNAME PROGNAME", "JOBNAME LISTIDENT"}, {"JOBNAME", "PROGNAME"},
       {job_name, job_count, step_number,
        {"PROGNAME", text, say("Program")},
        {"VARIANT", text, say("Variant")},
        {"AUTHCKNAM", text, say("User that the step runs as")},
        {"LISTIDENT", integer, say("Spool number, or zeros")},
        {"STATUS", text, say("Status of the step")},
        row_count_field}},
      {TableId::time_queue, "TBTCS", say("Jobs that wait for their start time"),
       say("SE16, table TBTCS, whole."),
       {"JOBNAME JOBCOUNT SDLSTRTDT", "JOBNAME JOBCOUNT JOBGROUP"}, {"JOBNAME", "JOBCOUNT"},
       {job_name, job_count, planned_date, planned_time, {"JOBGROUP", text, say("Only helps to recognise the table")}}},
      {TableId::event_queue, "BTCEVTJOB", say("Jobs that wait for an event"),
       say("SE16, table BTCEVTJOB, whole."),
       {"EVENTID EVENTCOUNT", "EVENTID JOBNAME JOBCOUNT"}, {"EVENTID", "JOBNAME", "JOBCOUNT"},
       {event_id, {"EVENTCOUNT", code, say("Only helps to recognise the table"), 8}, job_name, job_count}},
      {TableId::spool_links, "TBTC_SPOOLID", say("Spool requests of job steps"),
       say("SE16, table TBTC_SPOOLID, whole."),
       {"JOBNAME SPOOLID"}, {"JOBNAME", "JOBCOUNT", "SPOOLID"},
       {job_name, job_count, step_number, {"SPOOLID", integer, say("Spool number")},
        {"RECYCLED", text, say("Set when the number no longer belongs to the job")}}}};
}

std::vector<Field> log_fields(std::initializer_list<Field> first) {
  using enum FieldType;
  std::vector<Field> fields(first);
  fields.insert(fields.end(), {
      {"ENTERDATE", date, say("Date")},
      {"ENTERTIME", time, say("Time")},
      {"MSGID", code, say("Message class"), 2},
      {"MSGNO", code, say("Message number"), 3},
      {"MSGTYPE", text, say("Message type: only A, E and X are kept")}});
  return fields;
}

std::vector<TableSpec> log_and_process_tables() {
  using enum FieldType;
  return {
      {TableId::log_table, "TBTCJOBLOG", say("Job logs in the database"),
       say("SE16, tables TBTCJOBLOG0 to TBTCJOBLOG9, with MSGTYPE A and E."),
       {"JOBNAME MSGNO"}, {"JOBNAME", "JOBCOUNT", "MSGID", "MSGNO", "MSGTYPE"},
       log_fields({job_name, job_count, {"LINENUMBER", integer, say("Line of the log")},
                   {"MSGV1", text, say("Message variable")}, {"MSGV2", text, say("Message variable")},
                   {"MSGV3", text, say("Message variable")}, {"MSGV4", text, say("Message variable")}})},
      {TableId::log_list, "JOBLOG", say("One job's log"),
       say("SM37, open the job log of the cancelled run, then save the list to a local file."),
       {"TEXT MSGNO ENTERTIME", "TEXT MSGTYPE ENTERTIME"}, {"TEXT", "MSGTYPE"},
       log_fields({{"TEXT", text, say("Message text")}})},
      {TableId::processes, "PROCESSES", say("Work process list"),
       say("sapcontrol -nr NN -function ABAPGetSystemWPTable, right after exporting the jobs."),
       {"WP_TYP WP_PID"}, {"WP_TYP", "WP_PID", "WP_STATUS"},
       {{"INSTANCE", text, say("Instance, as host_SID_nn")},
        {"WP_NO", integer, say("Work process number")},
        {"WP_TYP", text, say("Type: BTC or BGD for background")},
        {"WP_PID", integer, say("Process id")},
        {"WP_STATUS", text, say("Wait, Run, Hold, Stop or Ended")},
        {"WP_REPORT", text, say("Program")}}}};
}

std::vector<TableSpec> schedule_tables() {
  using enum FieldType;
  const Field log{"LOG_ID", text, say("The id of one run of a chain")};
  std::vector<Field> year{{"IDENT", code, say("Factory calendar, as in CALENDARID"), 2},
                          {"JAHR", integer, say("Year")}};
  std::vector<std::string_view> whole_year{"IDENT", "JAHR"};
  for (const std::string_view month : month_fields) {
    year.push_back({month, text, say("One character for each day of the month: 1 is a workday")});
    whole_year.push_back(month);
  }
  return {
      {TableId::calendars, "TFACS", say("Factory calendars"),
       say("SE16, table TFACS, for this year and the next. Do not open the file in a spreadsheet."),
       {"IDENT JAHR MON01"}, whole_year, year},
      {TableId::chain_logs, "RSPCLOGCHAIN", say("Runs of process chains"),
       say("SE16, table RSPCLOGCHAIN, for the last two weeks by DATUM."),
       {"CHAIN_ID LOG_ID"}, {"CHAIN_ID", "LOG_ID", "DATUM", "ZEIT"},
       {{"CHAIN_ID", text, say("Process chain")}, log,
        {"DATUM", date, say("Start date")}, {"ZEIT", time, say("Start time")},
        {"ANALYZED_STATUS", text, say("State of the whole run")}}},
      {TableId::chain_steps, "RSPCPROCESSLOG", say("Steps of process chains"),
       say("SE16, table RSPCPROCESSLOG, for the same days by BATCHDATE."),
       {"LOG_ID VARIANTE"}, {"LOG_ID", "TYPE", "VARIANTE", "STATE"},
       {log, {"TYPE", text, say("Process type")},
        {"VARIANTE", text, say("Process variant")},
        {"JOB_COUNT", code, say("The count of its job in TBTCO"), 8},
        {"BATCHDATE", date, say("Date, where the timestamps are empty")}, {"BATCHTIME", time, say("Time")},
        {"STATE", text, say("G or F if it ended well; R, J or X if not")},
        {"STARTTIMESTAMP", timestamp, say("Start, in UTC")}, {"ENDTIMESTAMP", timestamp, say("End, in UTC")}}}};
}

std::vector<TableSpec> spool_tables() {
  using enum FieldType;
  const Field number{"RQIDENT", integer, say("Spool number")};
  const Field client{"RQCLIENT", code, say("Client"), 3};
  const Field owner{"RQOWNER", text, say("Owner")};
  return {
      {TableId::spool, "TSP01", say("Spool requests"),
       say("SE16, table TSP01, whole."),
       {"RQIDENT RQCRETIME", "RQIDENT RQOWNER", "RQCRETIME COUNT"}, {"RQCRETIME"},
       {number, client, owner,
        {"RQ2NAME", text, say("Often the start of the program's name")},
        {"RQCRETIME", timestamp, say("Created, in UTC")},
        {"RQDELTIME", timestamp, say("Expires, in UTC")},
        {"RQO1NAME", text, say("Its TemSe object")},
        row_count_field},
       {}, false, {"RQCLIENT RQO1CLIE=RQCLIENT", "RQOWNER RQRECEIVER=RQOWNER", "RQCRETIME RQDELTIME=RQCRETIME"}},
      {TableId::spool_list, "SP01", say("List of spool requests"),
       say("SP01 for all users and dates, then save the list to a local file."),
       {"RQIDENT DATE"}, {"RQIDENT", "DATE"},
       {number, client, owner, {"DATE", date, say("Date created")}, {"TIME", time, say("Time created")}}},
      {TableId::temse, "TST01", say("TemSe objects"),
       say("SE16, table TST01, whole."),
       {"DNAME DSIZE", "DNAME DPART DCRETIME", "DNAME DSTOTYP"}, {"DNAME", "DSIZE"},
       {{"DCLIENT", code, say("Client"), 3},
        {"DNAME", text, say("Object name")},
        {"DPART", integer, say("Part")},
        {"DCRETIME", timestamp, say("Created")},
        {"DDELTIME", timestamp, say("Expires")},
        {"DCREATER", text, say("User")},
        {"DSTOTYP", text, say("D for database, F for file")},
        {"DSIZE", integer, say("Bytes; in a file of counts, of all the rows counted")},
        row_count_field}}};
}
// clang-format on

}  // namespace

const Field* TableSpec::field(std::string_view field_name) const {
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const Field& candidate) { return candidate.name == field_name; });
  return found == fields.end() ? nullptr : &*found;
}

std::span<const TableSpec> written_tables() {
  static const std::vector<TableSpec> tables = [] {
    std::vector<TableSpec> all;
    for (const auto& group : {job_tables(), log_and_process_tables(), schedule_tables(), spool_tables(),
                              system_tables(), volume_tables(), buffer_tables()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return tables;
}

std::span<const TableSpec> catalog() {
  static const std::vector<TableSpec> tables = [] {
    std::vector<TableSpec> all(written_tables().begin(), written_tables().end());
    for (const TableFamily& family : built_in_families()) {
      for (const HeaderTable& header : family.headers) all.push_back(header.spec);
    }
    std::sort(all.begin(), all.end(), [](const TableSpec& a, const TableSpec& b) { return a.id < b.id; });
    return all;
  }();
  return tables;
}

const TableSpec& spec_of(TableId id) {
  if (id > catalog().back().id) return header_of(id)->spec;
  return *std::find_if(catalog().begin(), catalog().end(),
                       [&](const TableSpec& spec) { return spec.id == id; });
}

Result<const TableSpec*> find_spec(std::string_view name) {
  std::vector<std::string> names;
  for (const TableSpec& spec : catalog()) {
    if (equals_ignoring_case(spec.name, name)) return &spec;
    names.emplace_back(spec.name);
  }
  return fail({.value = std::string(name),
               .cause = say("this is not a table that can be read"),
               .remedy = suggest(name, names)});
}

}  // namespace basiscope
