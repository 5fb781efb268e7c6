#pragma once

#include "options/option.hpp"

/// Every option of a command. Those that only concern a terminal are in cli/.
namespace basiscope::options {

// clang-format off
inline constexpr Option config{"config", "FILE", "TOML file of thresholds, column mappings and accepted findings; `basiscope config` prints one", "Analysis"};
inline constexpr Option now{"now", "TIME", "As-of time, such as 2026-02-18T08:00; by default that of the export", "Analysis"};
inline constexpr Option zone{"tz", "ZONE", "Time zone of the SAP system, such as Europe/Berlin", "Analysis"};
inline constexpr Option limit{"limit", "N|all", "Most rows of a table; by default 10,000, and all in CSV and Excel", "Analysis"};
inline constexpr Option system{"system", "SID", "The system's name for the report, and which one of a history", "Analysis"};
inline constexpr Option threads{"threads", "N", "Threads to use; by default one per core", "Analysis"};

inline constexpr Option table{"table", "[FILE=]TABLE", "Which table a file is, where its columns do not show it", "Reading", true};
inline constexpr Option column{"column", "TABLE.FIELD=HEADING", "Which heading a field has, as under [columns] in the config", "Reading", true};
inline constexpr Option encoding{"encoding", "NAME", "Code page of text that is not Unicode; by default windows-1252", "Reading"};
inline constexpr Option separator{"separator", "CHAR", "Separator of a CSV file, or tab", "Reading"};
inline constexpr Option header_line{"header-line", "N", "Line or row that holds the column headings", "Reading"};
inline constexpr Option date_order{"date-order", "dmy|mdy", "How to read a date such as 01/02/2026", "Reading"};
inline constexpr Option decimal_mark{"decimal-mark", "point|comma", "How to read a number such as 1.200 where its column leaves that open", "Reading"};
inline constexpr Option whole{"whole", "TABLE|all", "The export of this table has all its rows, of all clients", "Reading", true};
inline constexpr Option sheet{"sheet", "PATTERN", "Which sheet of a workbook, or file of an archive", "Reading"};

inline constexpr Option job{"job", "NAME", "One job in detail: runs, steps, log errors, spool and application logs", "Filters"};
inline constexpr Option name{"name", "PATTERN", "Job names; * is any text and + one character", "Filters", true};
inline constexpr Option status{"status", "STATUS", "scheduled, released, suspended, ready, running, finished or cancelled", "Filters", true};
inline constexpr Option user{"user", "PATTERN", "Scheduler or step user of a job, or owner of spool", "Filters", true};
inline constexpr Option owner{"owner", "PATTERN", "Owner of a job, as [[job]] in the config gives it", "Filters", true};
inline constexpr Option client{"client", "PATTERN", "Client", "Filters", true};
inline constexpr Option program{"program", "PATTERN", "Program of a step; needs TBTCP", "Filters", true};
inline constexpr Option since{"since", "TIME", "From this time, or this long before the as-of time, such as 12h", "Filters"};
inline constexpr Option until{"until", "TIME", "Up to this time; a date includes that whole day", "Filters"};

inline constexpr Option type{"type", "PATTERN", "Message type", "Filters", true};
inline constexpr Option interface{"interface", "PATTERN", "Interface", "Filters", true};
inline constexpr Option partner{"partner", "PATTERN", "Partner, sender or receiver", "Filters", true};
inline constexpr Option idoc_status{"status", "STATUS", "A code such as 51, or error or waiting", "Filters", true};
inline constexpr Option message_status{"status", "STATUS", "A code such as NDLV, or final or open", "Filters", true};

inline constexpr Option table_name{"name", "PATTERN", "Table names", "Filters", true};

inline constexpr Option search{"search", "TEXT", "What the job name, status, reason, scheduler or server must hold", "Page"};
inline constexpr Option sort{"sort", "COLUMN", "job, start, status, runtime_s, delay_s, planned, client, scheduler or server", "Page"};
inline constexpr Option descending{"descending", "", "The largest first", "Page"};
inline constexpr Option offset{"offset", "N", "Rows to pass over", "Page"};

inline constexpr Option keep{"keep", "AREA=DAYS", "Retention of jobs, spool, idocs, messages, another family or a class of the config", "Plan", true};
inline constexpr Option family{"family", "ID", "One family of tables, such as application_log, with all its causes", "Filters"};
inline constexpr Option budget{"budget", "SIZE", "Find the retentions that fit this size, such as 500GB", "Plan"};

inline constexpr Option change_request{"change-request", "", "Write the plan as a change request to sign, with the steps in an annex", "Plan"};

inline constexpr Option more_processes{"add-processes", "[INSTANCE=]N", "So many more background processes on each instance, or on one", "What if", true};
inline constexpr Option move{"move", "JOB=HH:MM", "Start these jobs at that time", "What if", true};
inline constexpr Option drop_job{"drop", "JOB", "Leave out these jobs and their successors", "What if", true};
inline constexpr Option job_class{"class", "JOB=A|B|C", "Give these jobs another class", "What if", true};
inline constexpr Option reserve{"reserve", "[INSTANCE=]N", "Reserve so many processes for class A", "What if", true};
inline constexpr Option grow{"grow", "[JOB=]PERCENT", "Make the runtimes longer by this share, such as 20%", "What if", true};
inline constexpr Option may_start{"may-start", "JOB=HH:MM-HH:MM", "These jobs may move within that time, as with may_start in the config", "What if", true};
inline constexpr Option days{"days", "N", "How far to look ahead; by default 7", "Calendar"};
inline constexpr Option length{"length", "DURATION", "Of the maintenance window, such as 4h", "Calendar"};

inline constexpr Option from{"from", "PATH", "Measure the inputs in these exports", "Calculation", true};
inline constexpr Option measured{"measured", "KEY", "The value that is given for this input was measured in exports", "Calculation", true};
inline constexpr Option sweep{"sweep", "KEY[=FROM..TO[:STEP]]", "Results over the values of one input", "Calculation"};
inline constexpr Option solve{"solve", "KEY", "The input to solve for", "Calculation"};
inline constexpr Option target{"target", "OUTPUT=VALUE", "What the solution must keep to; <= and >= say on which side", "Calculation"};
inline constexpr Option draws_seed{"seed", "N", "Seed of the draws from ranges such as payload=10..80", "Calculation"};
inline constexpr Option scenario{"scenario", "FILE", "Start from a saved scenario", "Scenarios"};
inline constexpr Option compare{"compare", "FILE", "Show a saved scenario side by side with this one", "Scenarios"};
inline constexpr Option save_scenario{.name = "save", .value = "FILE.toml", .help = "Save the inputs as a scenario", .group = "Scenarios", .writes = true};
inline constexpr Option title{"title", "TEXT", "What to call this scenario", "Scenarios"};

inline constexpr Option release{"release", "7.52", "Release of SAP_BASIS whose rules apply, from 7.00 to 7.58", "Buffering"};
inline constexpr Option buffered{"buffered", "TABLE=KIND[:KEY,...]", "A table's buffering and key, such as ZRATES=generic2:MANDT,CURR,DAY", "Buffering", true};
inline constexpr Option source{"source", "PATTERN", "Check only the statements of these files", "Buffering", true};
inline constexpr Option print_template{"template", "", "Print a commented file to start from", "Buffering"};
inline constexpr Option compare_types{"compare", "", "Run no buffering, single, each generic length and full", "Buffering"};
inline constexpr Option sim_sweep{"sweep", "KEY[=FROM..TO[:STEP]]", "Results by sync_interval, buffer_size or change_rate", "Buffering", true};
inline constexpr Option watch{"watch", "[TABLE:]KEY", "The key whose unit's states are drawn; by default that of the first write", "Buffering"};

inline constexpr Option port{"port", "N", "Port to listen on; by default a free one", "Server"};
inline constexpr Option host{"host", "ADDRESS", "Listen here, and not on loopback alone; nothing is encrypted", "Server"};
inline constexpr Option upload_limit{"upload-limit", "SIZE", "What all uploads may take together; by default 20GB", "Server"};
inline constexpr Option no_open{"no-open", "", "Do not open a browser", "Server"};

inline constexpr Option history{.name = "history", .value = "FILE.db", .help = "The history; by default basiscope-history.db", .group = "History", .writes = true};
inline constexpr Option partial{"partial", "", "The exports are a selection, and say nothing of the rows that they lack", "History"};
inline constexpr Option changes_from{"since", "TIME", "The state at this time, or this long before the latest; by default the last but one", "History"};
inline constexpr Option changes_to{"until", "TIME", "The state to compare it with; by default the latest", "History"};
inline constexpr Option period_from{"since", "TIME", "The start of the period, or its length; by default 30d", "History"};
inline constexpr Option period_to{"until", "TIME", "Its end; by default the latest state", "History"};
inline constexpr Option before{"before", "TIME", "Remove what is older than this time, or this age, such as 400d, 6mo or 2y", "History"};
inline constexpr Option drop{"drop", "", "Remove the whole system", "History"};
inline constexpr Option for_good{"for-good", "", "Also erase all that is removed or taken back, which otherwise can be brought back for 30 days", "History"};
inline constexpr Option dry_run{"dry-run", "", "Show what would be removed, and remove nothing", "History"};

inline constexpr Option dialect{"dialect", "NAME", "hana, oracle, sqlserver, db2, ase or postgresql", "Database"};
inline constexpr Option print_sql{"print-sql", "", "Print the statements for a DBA to run, and connect to nothing", "Database"};
inline constexpr Option dsn{"dsn", "NAME", "ODBC data source, or a connection string without a password", "Database"};
inline constexpr Option db_user{"db-user", "NAME", "Its password comes from BASISCOPE_DB_PASSWORD or a prompt", "Database"};
inline constexpr Option schema{"schema", "NAME", "Schema of the ABAP tables; by default the usual one of the dialect", "Database"};
inline constexpr Option java_schema{"java-schema", "NAME", "Schema of PI/PO's BC_MSG", "Database"};
inline constexpr Option one_client{"client", "CLIENT", "Only this client; by default all", "Database"};
inline constexpr Option skip{"skip", "TABLE", "Leave this table's statement out", "Database", true};
inline constexpr Option count_from{"count-from", "SIZE", "Count the rows of the families that are at least this large; by default 1GB", "Database"};
inline constexpr Option jobs_since{"since", "TIME", "Job runs that ended from then on; by default what the history lacks", "Database"};
inline constexpr Option timeout{"timeout", "DURATION", "The longest that a statement may take; by default 10min", "Database"};

inline constexpr Option abapgit{.name = "abapgit", .value = "FILE.zip", .help = "Save it as an abapGit package, in place of printing it", .group = "Extractor", .writes = true};

inline constexpr Option check_format{"format", "NAME", "nagios, checkmk or prometheus", "Monitoring"};
inline constexpr Option prometheus{.name = "prometheus", .value = "FILE.prom", .help = "Also write Prometheus text to this file", .group = "Monitoring", .writes = true};
inline constexpr Option max_age{"max-age", "DURATION", "Older data gives UNKNOWN; by default 26h", "Monitoring"};
inline constexpr Option check_timeout{.name = "timeout", .value = "DURATION", .help = "End with UNKNOWN after this long; a plain number is seconds; by default 10min", .group = "Monitoring", .short_flag = "-t"};
inline constexpr Option exit_zero{"exit-zero", "", "Exit with 0 in every state, as a cached local check of Checkmk must", "Monitoring"};
inline constexpr Option clock{"now", "TIME", "The time of the check; by default the clock's", "Monitoring"};

inline constexpr Option anonymize{"anonymize", "", "Replace user, host and partner names", "Output"};

inline constexpr Option no_appendix{"no-appendix", "", "Leave the detail tables out of documents", "Output"};

inline constexpr Option seed{"seed", "N", "Another sample with the same faults", "Sample"};
inline constexpr Option save{.name = "save", .value = "FOLDER", .help = "Also save the sample's exports, to try the other commands on", .group = "Sample", .writes = true};
// clang-format on

}  // namespace basiscope::options
