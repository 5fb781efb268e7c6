#pragma once

#include "options/option.hpp"

/// Every option of a command. Those that only concern a terminal are in cli/.
namespace basiscope::options {

// clang-format off
inline constexpr Option config{.name = "config", .label = say("Config"), .value = "FILE", .help = "TOML file of systems, limits and accepted findings; by default basiscope.toml here, or else your own", .group = "Analysis", .attaches = true};
inline constexpr Option now{"now", say("As-of time"), "TIME", "As-of time, such as 2026-02-18T08:00; by default that of the export", "Analysis"};
inline constexpr Option zone{"tz", say("Time zone"), "ZONE", "Time zone of the SAP system, such as Europe/Berlin", "Analysis"};
inline constexpr Option limit{"limit", say("Limit"), "N|all", "Most rows of a table; by default 10,000, and all in CSV and Excel", "Analysis"};
inline constexpr Option system{"system", say("System"), "SID", "The system's name for the report, and which one of a history", "Analysis"};
inline constexpr Option group{"group", say("Group"), "NAME", "The systems of this group, as [[system]] in the config gives it", "Analysis"};
inline constexpr Option threads{"threads", say("Threads"), "N", "Threads to use; by default one per core", "Analysis"};

inline constexpr Option table{"table", say("Table"), "[FILE=]TABLE", "Which table a file is, where its columns do not show it", "Reading", true};
inline constexpr Option column{"column", say("Column"), "TABLE.FIELD=HEADING", "Which heading a field has, as under [columns] in the config", "Reading", true};
inline constexpr Option encoding{"encoding", say("Code page"), "NAME", "Code page of text that is not Unicode; by default windows-1252", "Reading"};
inline constexpr Option separator{"separator", say("Separator"), "CHAR", "Separator of a CSV file, or tab", "Reading"};
inline constexpr Option header_line{"header-line", say("Header line"), "N", "Line or row that holds the column headings", "Reading"};
inline constexpr Option date_order{"date-order", say("Date order"), "dmy|mdy", "How to read a date such as 01/02/2026", "Reading"};
inline constexpr Option decimal_mark{"decimal-mark", say("Decimal mark"), "point|comma", "How to read a number such as 1.200 where its column leaves that open", "Reading"};
inline constexpr Option whole{"whole", say("This is the whole table"), "TABLE|all", "The export of this table has all its rows, of all clients", "Reading", true};
inline constexpr Option sheet{"sheet", say("Sheet"), "PATTERN", "Which sheet of a workbook, or file of an archive", "Reading"};

inline constexpr Option job{"job", say("Job"), "NAME", "One job in detail: runs, steps, log errors, spool and application logs", "Filters"};
inline constexpr Option name{"name", say("Name"), "PATTERN", "Job names; * is any text and + one character", "Filters", true};
inline constexpr Option status{"status", say("Status"), "STATUS", "scheduled, released, suspended, ready, running, finished or cancelled", "Filters", true};
inline constexpr Option user{"user", say("User"), "PATTERN", "Scheduler or step user of a job, or owner of spool", "Filters", true};
inline constexpr Option owner{"owner", say("Owner"), "PATTERN", "Owner of a job, as [[job]] in the config gives it", "Filters", true};
inline constexpr Option client{"client", say("Client"), "PATTERN", "Client", "Filters", true};
inline constexpr Option program{"program", say("Program"), "PATTERN", "Program of a step; needs TBTCP", "Filters", true};
inline constexpr Option since{"since", say("Since"), "TIME", "From this time, or this long before the as-of time, such as 12h", "Filters"};
inline constexpr Option until{"until", say("Until"), "TIME", "Up to this time; a date includes that whole day", "Filters"};

inline constexpr Option type{"type", say("Type"), "PATTERN", "Message type", "Filters", true};
inline constexpr Option interface{"interface", say("Interface"), "PATTERN", "Interface", "Filters", true};
inline constexpr Option partner{"partner", say("Partner"), "PATTERN", "Partner, sender or receiver", "Filters", true};
inline constexpr Option idoc_status{"status", say("Status"), "STATUS", "A code such as 51, or error or waiting", "Filters", true};
inline constexpr Option message_status{"status", say("Status"), "STATUS", "A code such as NDLV, or final or open", "Filters", true};

inline constexpr Option table_name{"name", say("Name"), "PATTERN", "Table names", "Filters", true};

inline constexpr Option search{"search", say("Search"), "TEXT", "What the job name, status, reason, scheduler or server must hold", "Page"};
inline constexpr Option sort{"sort", say("Sort"), "COLUMN", "job, start, status, runtime_s, delay_s, planned, client, scheduler or server", "Page"};
inline constexpr Option descending{"descending", say("Descending"), "", "The largest first", "Page"};
inline constexpr Option offset{"offset", say("Offset"), "N", "Rows to pass over", "Page"};

inline constexpr Option keep{"keep", say("Retention"), "AREA=DAYS", "Retention of jobs, spool, idocs, messages, another family or a class of the config", "Plan", true};
inline constexpr Option family{"family", say("Family"), "ID", "One family of tables, such as application_log, with all its causes", "Filters"};
inline constexpr Option budget{"budget", say("Budget"), "SIZE", "Find the retentions that fit this size, such as 500GB, or this share of HANA's memory, such as \"80% until 2028\"", "Plan"};

inline constexpr Option change_request{"change-request", say("Change request"), "", "Write the plan as a change request to sign, with the steps in an annex", "Plan"};

inline constexpr Option more_processes{"add-processes", say("More processes"), "[INSTANCE=]N", "So many more background processes on each instance, or on one", "What if", true};
inline constexpr Option move{"move", say("Move"), "JOB=HH:MM", "Start these jobs at that time", "What if", true};
inline constexpr Option drop_job{"drop", say("Drop"), "JOB", "Leave out these jobs and their successors", "What if", true};
inline constexpr Option job_class{"class", say("Class"), "JOB=A|B|C", "Give these jobs another class", "What if", true};
inline constexpr Option reserve{"reserve", say("Reserve"), "[INSTANCE=]N", "Reserve so many processes for class A", "What if", true};
inline constexpr Option grow{"grow", say("Grow"), "[JOB=]PERCENT", "Make the runtimes longer by this share, such as 20%", "What if", true};
inline constexpr Option may_start{"may-start", say("May start"), "JOB=HH:MM-HH:MM", "These jobs may move within that time, as with may_start in the config", "What if", true};
inline constexpr Option night{"night", say("Night"), "DATE", "Draw the night that begins on this day; by default the time in which most waited", "What if"};
inline constexpr Option days{"days", say("Days"), "N", "How far to look ahead; by default 7", "Calendar"};
inline constexpr Option length{"length", say("Length"), "DURATION", "Of the maintenance window, such as 4h", "Calendar"};
inline constexpr Option window_times{"allow", say("Allowed times"), "TIMES", "The window must lie within these, such as Sat-Sun, Mon-Fri 20:00-05:00 or Sat 18:00-Sun 12:00", "Calendar", true};
inline constexpr Option freeze{"freeze", say("Freezes"), "FROM..TO", "No window on these days, such as 2026-12-20..2027-01-06, or 28..3 of each month", "Calendar", true};
inline constexpr Option notice{"notice", say("Notice"), "DURATION", "The window begins at least this long after the as-of time, such as 3d", "Calendar"};
inline constexpr Option window_start{"start", say("Proposed start"), "TIME", "Check the window that begins then, and compare it with the best", "Calendar"};

inline constexpr Option from{"from", say("From"), "PATH", "Measure the inputs in these exports", "Calculation", true};
inline constexpr Option measured{"measured", say("Measured"), "KEY", "The value that is given for this input was measured in exports", "Calculation", true};
inline constexpr Option sweep{"sweep", say("Sweep"), "KEY[=FROM..TO[:STEP]]", "Results over the values of one input", "Calculation"};
inline constexpr Option solve{"solve", say("Solve"), "KEY", "The input to solve for", "Calculation"};
inline constexpr Option target{"target", say("Target"), "OUTPUT=VALUE", "What the solution must keep to; <= and >= say on which side", "Calculation"};
inline constexpr Option draws_seed{"seed", say("Seed"), "N", "Seed of the draws from ranges such as payload=10..80", "Calculation"};
inline constexpr Option scenario{.name = "scenario", .label = say("Scenario"), .value = "FILE", .help = "Start from a saved scenario", .group = "Scenarios", .attaches = true};
inline constexpr Option compare{.name = "compare", .label = say("Compare"), .value = "FILE", .help = "Show a saved scenario side by side with this one", .group = "Scenarios", .attaches = true};
inline constexpr Option save_scenario{.name = "save", .label = say("Save"), .value = "FILE.toml", .help = "Save the inputs as a scenario", .group = "Scenarios", .writes = true};
inline constexpr Option title{"title", say("Title"), "TEXT", "What to call this scenario", "Scenarios"};

inline constexpr Option release{"release", say("Release"), "7.52", "Release of SAP_BASIS whose rules apply, from 7.00 to 7.58", "Buffering"};
inline constexpr Option buffered{"buffered", say("Buffered"), "TABLE=KIND[:KEY,...]", "A table's buffering and key, such as ZRATES=generic2:MANDT,CURR,DAY", "Buffering", true};
inline constexpr Option source{"source", say("Source"), "PATTERN", "Check only the statements of these files", "Buffering", true};
inline constexpr Option print_template{"template", say("Template"), "", "Print a commented file to start from", "Buffering"};
inline constexpr Option compare_types{"compare", say("Compare"), "", "Run no buffering, single, each generic length and full", "Buffering"};
inline constexpr Option sim_sweep{"sweep", say("Sweep"), "KEY[=FROM..TO[:STEP]]", "Results by sync_interval, buffer_size or change_rate", "Buffering", true};
inline constexpr Option watch{"watch", say("Watch"), "[TABLE:]KEY", "The key whose unit's states are drawn; by default that of the first write", "Buffering"};

inline constexpr Option port{"port", say("Port"), "N", "Port to listen on; by default a free one", "Server"};
inline constexpr Option host{"host", say("Host"), "ADDRESS", "Listen here, and not on loopback alone; nothing is encrypted", "Server"};
inline constexpr Option upload_limit{"upload-limit", say("Upload limit"), "SIZE", "What all uploads may take together; by default 20GB", "Server"};
inline constexpr Option no_open{"no-open", say("No open"), "", "Do not open a browser", "Server"};

inline constexpr Option history{.name = "history", .label = say("History"), .value = "FILE.db", .help = "The history; by default basiscope-history.db", .group = "History", .writes = true};
inline constexpr Option partial{"partial", say("Partial"), "", "The exports are a selection, and say nothing of the rows that they lack", "History"};
inline constexpr Option changes_from{"since", say("Since"), "TIME", "The state at this time, or this long before the latest; by default the last but one", "History"};
inline constexpr Option changes_to{"until", say("Until"), "TIME", "The state to compare it with; by default the latest", "History"};
inline constexpr Option month{"month", say("Month"), "MONTH", "The month to rate, such as 2026-11, or last", "History"};
inline constexpr Option period_from{"since", say("Since"), "TIME", "The start of the period, or its length; by default 30d", "History"};
inline constexpr Option period_to{"until", say("Until"), "TIME", "Its end; by default the latest state", "History"};
inline constexpr Option before{"before", say("Before"), "TIME", "Remove what is older than this time, or this age, such as 400d, 6mo or 2y", "History"};
inline constexpr Option drop{"drop", say("Drop"), "", "Remove the whole system", "History"};
inline constexpr Option for_good{"for-good", say("For good"), "", "Also erase all that is removed or taken back, which otherwise can be brought back for 30 days", "History"};
inline constexpr Option dry_run{"dry-run", say("Dry run"), "", "Show what would be removed, and remove nothing", "History"};

inline constexpr Option dialect{"dialect", say("Dialect"), "NAME", "hana, oracle, sqlserver, db2, ase or postgresql", "Database"};
inline constexpr Option print_sql{"print-sql", say("Print SQL"), "", "Print the statements for a DBA to run, and connect to nothing", "Database"};
inline constexpr Option dsn{"dsn", say("Data source"), "NAME", "ODBC data source, or a connection string without a password", "Database"};
inline constexpr Option db_user{"db-user", say("Database user"), "NAME", "Its password comes from BASISCOPE_DB_PASSWORD or a prompt", "Database"};
inline constexpr Option schema{"schema", say("Schema"), "NAME", "Schema of the ABAP tables; by default the usual one of the dialect", "Database"};
inline constexpr Option java_schema{"java-schema", say("Java schema"), "NAME", "Schema of PI/PO's BC_MSG", "Database"};
inline constexpr Option one_client{"client", say("Client"), "CLIENT", "Only this client; by default all", "Database"};
inline constexpr Option skip{"skip", say("Skip"), "TABLE", "Leave this table's statement out", "Database", true};
inline constexpr Option count_from{"count-from", say("Count from"), "SIZE", "Count the rows of the families that are at least this large; by default 1GB", "Database"};
inline constexpr Option jobs_since{"since", say("Since"), "TIME", "Job runs that ended from then on; by default what the history lacks", "Database"};
inline constexpr Option timeout{"timeout", say("Timeout"), "DURATION", "The longest that a statement may take; by default 10min", "Database"};

inline constexpr Option abapgit{.name = "abapgit", .label = say("abapGit package"), .value = "FILE.zip", .help = "Save it as an abapGit package, in place of printing it", .group = "Extractor", .writes = true};

inline constexpr Option check_format{"format", say("Format"), "NAME", "nagios, checkmk or prometheus", "Monitoring"};
inline constexpr Option prometheus{.name = "prometheus", .label = say("Prometheus"), .value = "FILE.prom", .help = "Also write Prometheus text to this file", .group = "Monitoring", .writes = true};
inline constexpr Option max_age{"max-age", say("Max age"), "DURATION", "Older data gives UNKNOWN; by default 26h", "Monitoring"};
inline constexpr Option check_timeout{.name = "timeout", .label = say("Timeout"), .value = "DURATION", .help = "End with UNKNOWN after this long; a plain number is seconds; by default 10min", .group = "Monitoring", .short_flag = "-t"};
inline constexpr Option exit_zero{"exit-zero", say("Exit zero"), "", "Exit with 0 in every state, as a cached local check of Checkmk must", "Monitoring"};
inline constexpr Option clock{"now", say("As-of time"), "TIME", "The time of the check; by default the clock's", "Monitoring"};

inline constexpr Option anonymize{"anonymize", say("Anonymize"), "", "Replace user, host and partner names", "Output"};

inline constexpr Option language{"language", say("Language"), "en|de", "Language of the report; by default that of the config, or else English", "Output"};

inline constexpr Option mail_to{"mail-to", say("Mail to"), "ADDRESS", "The recipient that a .eml file names", "Output", true};
inline constexpr Option mail_from{"mail-from", say("Mail from"), "ADDRESS", "Its sender; by default the program that sends it decides", "Output"};

inline constexpr Option no_appendix{"no-appendix", say("No appendix"), "", "Leave the detail tables out of documents", "Output"};

inline constexpr Option seed{"seed", say("Seed"), "N", "Another sample with the same faults", "Sample"};
inline constexpr Option save{.name = "save", .label = say("Save"), .value = "FOLDER", .help = "Also save the sample's exports, to try the other commands on", .group = "Sample", .writes = true};
inline constexpr Option save_landscape{.name = "landscape", .label = say("Landscape"), .value = "FOLDER", .help = "Save the extracts, config and history of four systems, and show their morning", .group = "Sample", .writes = true};
// clang-format on

}  // namespace basiscope::options
