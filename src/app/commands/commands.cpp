#include "commands/command.hpp"
#include "commands/run/all_mornings.hpp"
#include "commands/run/analyse.hpp"
#include "commands/run/buffer.hpp"
#include "commands/run/calc.hpp"
#include "commands/run/convert.hpp"
#include "commands/run/demo.hpp"
#include "commands/run/extractor.hpp"
#include "commands/run/history.hpp"
#include "commands/run/history_add.hpp"
#include "commands/run/history_edit.hpp"
#include "commands/run/inspect.hpp"
#include "commands/run/jobs.hpp"
#include "commands/run/landscape.hpp"
#include "commands/run/plan.hpp"
#include "commands/run/schedule.hpp"
#include "commands/run/tables.hpp"
#include "commands/run/volumes.hpp"
#include "commands/run/window.hpp"
#include "config/config_file.hpp"
#include "options/options.hpp"

namespace basiscope {
namespace {

std::vector<Option> with_analysis(std::vector<Option> own) {
  using namespace options;
  own.insert(own.end(), {options::system, now, zone, limit, threads, anonymize, no_appendix});
  return with_reading(std::move(own));
}

/// Every report can be translated.
std::vector<Command> with_language(std::vector<Command> all) {
  for (Command& command : all) {
    if (command.makes == Command::Makes::report) command.options.push_back(options::language);
  }
  return all;
}

Outcome run_config(const Request& /*request*/) {
  return {config_template()};
}

}  // namespace

std::vector<Option> with_reading(std::vector<Option> own) {
  using namespace options;
  own.insert(own.end(),
             {config, table, column, encoding, separator, header_line, date_order, decimal_mark, whole});
  return own;
}

std::span<const Command> commands() {
  using namespace options;
  using enum Command::Operands;
  using enum Command::Makes;
  static const std::vector<Command> all = with_language(
      {{"report", "Everything that the exports allow: what is wrong, and what to do", paths, report,
        with_analysis({}), run_report, "basiscope report exports -o report.html"},
       {"jobs", "Batch jobs: statistics, findings and single runs", paths, report,
        with_analysis({job, name, status, user, owner, client, program, since, until}), run_jobs,
        "basiscope jobs exports --status cancelled --since 12h"},
       {"morning",
        "The morning check on one screen: which jobs and interfaces failed, and what waits for them", paths,
        report, with_analysis({group, name, owner, client, mail_to, mail_from}), run_morning,
        "basiscope morning exports"},
       {"nightly",
        "Unattended: add what is new in a folder to a history, and write the morning of all systems", paths,
        report,
        with_reading({history, group, owner, options::system, options::clock, zone, keep, threads, anonymize,
                      mail_to, mail_from}),
        run_nightly, "basiscope nightly extracts --mail-to basis@example.com -o morning.eml", "", nullptr,
        Command::Reach::command_line},
       {"runs", "Single job runs, searched, sorted and paged", paths, report,
        with_analysis({job, name, status, user, owner, client, program, since, until, search, sort,
                       descending, offset}),
        run_runs, "basiscope runs exports --sort runtime_s --descending --limit 20"},
       {"timeline", "What ran between two times, on which work process", paths, report,
        with_analysis({since, until}), run_timeline, "basiscope timeline exports --since 12h -o night.pdf"},
       {"schedule replay", "Simulate the real runs, and what more processes or a moved job would change",
        paths, report,
        with_analysis(
            {since, until, more_processes, options::move, drop_job, job_class, reserve, grow, night}),
        run_replay, "basiscope schedule replay exports --since 7d --add-processes 2"},
       {"schedule optimize", "The fewest moves that meet the deadlines and cut the waiting", paths, report,
        with_analysis({since, until, may_start, night}), run_optimize,
        "basiscope schedule optimize exports --config basiscope.toml"},
       {"schedule calendar", "The runs and the load of the coming days", paths, report,
        with_analysis({days, name, owner}), run_calendar,
        "basiscope schedule calendar exports --days 14 -o jobs.ics"},
       {"schedule window",
        "The best times for a downtime of a system or a group, and the jobs that each hits", paths, report,
        with_analysis({length, days, window_times, freeze, notice, window_start, group}), run_window,
        "basiscope schedule window exports --length 4h --allow Sat-Sun --notice 2d"},
       {"spool", "Spool requests, job logs and other TemSe objects", paths, report,
        with_analysis({user, client, since, until}), run_spool,
        "basiscope spool exports --show spool_by_owner"},
       {"idocs", "IDocs: outages, the worklist of errors, volume and bulk loads", paths, report,
        with_analysis({type, partner, idoc_status, client, since, until}), run_idocs,
        "basiscope idocs exports --status error --show idocs_by_partner"},
       {"messages", "PI/PO messages: outages, volume, backlogs and stored versions", paths, report,
        with_analysis({interface, partner, message_status, since, until}), run_messages,
        "basiscope messages exports --status open"},
       {"database", "The whole database from a size list: where the space is, why, and the remedy", paths,
        report, with_analysis({family}), run_database,
        "basiscope database largest-tables.txt -o database.html"},
       {"plan", "What a retention would remove, a forecast, and the actions", paths, report,
        with_analysis({keep, budget, change_request}), run_plan,
        "basiscope plan exports --keep idocs=90 --keep messages=7"},
       {"calc", "Size tables and work processes before there is data", words, report,
        with_reading({from, measured, sweep, solve, target, draws_seed, scenario, compare, save_scenario,
                      title, options::system, now, zone, anonymize}),
        run_calc, "basiscope calc pipo msgs=500k payload=10..80 --solve retention --target total=200GB", "",
        calc_help},
       {"buffer advise", "Which tables to buffer or unbuffer, from ST10 and the dictionary", paths, report,
        with_analysis({table_name, release}), run_buffer_advise,
        "basiscope buffer advise exports --show buffer_factors"},
       {"buffer design",
        "The same for a table that does not exist yet",
        optional_file,
        report,
        {print_template, config},
        run_buffer_design,
        "basiscope buffer design --template > ztable.toml"},
       {"buffer sql", "Whether the statements in ABAP source or ST04 use the buffer", paths, report,
        with_reading({release, buffered, source, options::system, limit, zone}), run_buffer_sql,
        "basiscope buffer sql src exports --release 7.57"},
       {"buffer simulate", "Simulate the table buffers of several servers", optional_file, report,
        with_reading({compare_types, sim_sweep, watch, print_template, threads}), run_buffer_simulate,
        "basiscope buffer simulate scenario.toml --compare --sweep change_rate"},
       {"history add", "Keep what these exports show of a system", paths, report,
        with_reading({options::system, history, partial, keep, now, zone, threads}), run_history_add,
        "basiscope history add exports --system PRD", "", nullptr, Command::Reach::command_line},
       {"history list",
        "All systems of a history, their state, and every addition",
        optional_paths,
        report,
        {options::system, history, config},
        run_history_list,
        "basiscope history list"},
       {"history changes",
        "New and resolved findings, and what clean-up has freed",
        optional_paths,
        report,
        {options::system, history, changes_from, changes_to, keep, config},
        run_history_changes,
        "basiscope history changes --system PRD --since 30d"},
       {"history undo",
        "Take back an addition, a prune or a drop, by its number",
        words,
        report,
        {history},
        run_history_undo,
        "basiscope history undo 17",
        "",
        nullptr,
        Command::Reach::command_line},
       {"history redo",
        "Make an entry count again that was taken back",
        words,
        report,
        {history},
        run_history_redo,
        "basiscope history redo 17",
        "",
        nullptr,
        Command::Reach::command_line},
       {"history zone",
        "Give a system its time zone, or correct it",
        words,
        report,
        {options::system, history},
        run_history_zone,
        "basiscope history zone Europe/Berlin --system PRD",
        "",
        nullptr,
        Command::Reach::command_line},
       {"history prune",
        "Remove old entries, or a system",
        optional_paths,
        report,
        {options::system, history, before, drop, for_good, dry_run},
        run_history_prune,
        "basiscope history prune --before 400d",
        "",
        nullptr,
        Command::Reach::command_line},
       {"landscape",
        "All systems of a history, or the service report for a group and a month",
        optional_paths,
        report,
        {history, group, options::system, month, period_from, period_to, config},
        run_landscape,
        "basiscope landscape basiscope-history.db --month last -o service.pdf"},
       {"extractor",
        "Print the ABAP report that writes all tables of a system into one file",
        none,
        text,
        {abapgit, config},
        run_extractor,
        "basiscope extractor > zbasiscope_extract.abap"},
       {"inspect", "What each file and column is recognised as", paths, report, with_reading({}), run_inspect,
        "basiscope inspect exports --show columns"},
       {"convert", "Any SAP export as a clean table", file, listing, with_reading({sheet}), run_convert,
        "basiscope convert EXPORT.XLSX -o clean.csv"},
       {"demo",
        "The report of a built-in, synthetic system",
        none,
        report,
        {seed, save, save_landscape, config, limit, anonymize, no_appendix},
        run_demo,
        "basiscope demo --save sample",
        "basiscope-demo.html"},
       {"tables",
        "The tables that can be read, or the fields and headings of one",
        word,
        text,
        {},
        run_tables,
        "basiscope tables TBTCO"},
       {"config",
        "Print a config file with every key and its default",
        none,
        text,
        {},
        run_config,
        "basiscope config > basiscope.toml"}});
  return all;
}

}  // namespace basiscope
