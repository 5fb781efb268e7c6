#include "cli/commands.hpp"

#include "cli/collect.hpp"
#include "cli/monitor/check.hpp"
#include "mcp/serve.hpp"
#include "options/options.hpp"
#include "server/serve.hpp"

namespace basiscope {

std::span<const Command> program_commands() {
  using namespace options;
  using enum Command::Operands;
  using enum Command::Makes;
  static const std::vector<Command> all = [] {
    std::vector<Command> list{
        {"serve",
         "Everything in a browser, on this computer",
         optional_paths,
         text,
         {port, host, upload_limit, no_open, config, zone},
         run_serve,
         "basiscope serve"},
        {"collect",
         "Add counts from the database to a history, or print the SQL",
         none,
         report,
         {dialect, print_sql, dsn, db_user, schema, java_schema, one_client, options::skip, count_from,
          jobs_since, timeout, options::system, history, keep, config, now, zone, language},
         run_collect,
         "basiscope collect --dialect hana --print-sql"},
        {"check", "A plug-in for Nagios, Checkmk and Prometheus", paths, text,
         with_reading({check_format, prometheus, max_age, check_timeout, exit_zero, options::clock,
                       options::system, group, zone, anonymize, language}),
         run_check, "basiscope check basiscope-history.db --system PRD"},
        {"mcp", "Answer an assistant over the Model Context Protocol", paths, text,
         with_reading({options::system, now, zone, anonymize}), run_mcp,
         "basiscope mcp exports --anonymize"}};
    for (Command& command : list) command.reach = Command::Reach::command_line;
    list.insert(list.begin(), commands().begin(), commands().end());
    return list;
  }();
  return all;
}

std::string_view summary_of_group(std::string_view word) {
  return word == "schedule"  ? "Plan the batch: replay, optimize, calendar, window"
         : word == "history" ? "Keep exports over time: add, list, changes, undo, redo, zone, prune"
                             : "Table buffering: advise, design, sql, simulate";
}

}  // namespace basiscope
