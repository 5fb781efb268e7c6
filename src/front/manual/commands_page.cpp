#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "manual/pages.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr std::string_view commands_head = R"(# Commands

The build writes this page from the program's help. `basiscope COMMAND --help` also shows an example.

- A `PATH` is a file, a folder, an archive or a history. It may contain `*` and `?`.
- In a `PATTERN`, `*` is any text and `+` is one character. Put it in quotes.
- A `TIME` is `2026-03-11`, `2026-03-11T22:00`, or an age such as `12h` or `7d`.
- If you repeat a filter, a row must match one of its values. Different filters must all match.

The exit code is 0 when the work is done, with or without findings. It is 1 for unusable input or a failure, and 2 for
wrong usage. [`check`](monitoring.md#check) has its own codes.

## The commands

Each lists its own options. The [options that they share](#options-of-most-commands) follow at the end.
)";

std::string flag_line(const CommandHelp::Flag& flag) {
  return fmt::format("- `{}`: {}.\n", trim(fmt::format("{} {}", join(flag.names, ", "), flag.value)),
                     flag.help);
}

}  // namespace

std::string commands_page() {
  // Each option's line, once for each command that has it.
  std::vector<std::string> lines;
  for (const Command& command : program_commands()) {
    for (const CommandHelp::Flag& flag : help_of(command).flags) lines.push_back(flag_line(flag));
  }
  std::string page(commands_head);
  std::string of_most;
  std::string of_several;
  for (const Command& command : program_commands()) {
    const CommandHelp help = help_of(command);
    std::string own;
    std::vector<std::string> shared;
    for (const CommandHelp::Flag& flag : help.flags) {
      const std::string line = flag_line(flag);
      const auto commands = std::ranges::count(lines, line);
      const bool is_common = 3 * commands > std::ssize(program_commands());
      std::string& list = commands == 1 ? own : is_common ? of_most : of_several;
      if (!contains(list, line)) list += line;
      if (commands > 1 && !is_common) shared.push_back(flag.names.back());
    }
    page += fmt::format("\n### {}\n\n{}.", trim(fmt::format("{} {}", command.name, help.operand)),
                        command.summary);
    if (!shared.empty()) page += fmt::format(" It takes `{}`.", join(shared, "`, `"));
    page += own.empty() ? "\n" : "\n\n" + own;
  }
  return fmt::format("{}\n## Options of most commands\n\n{}\n## Options of several commands\n\n{}", page,
                     of_most, of_several);
}

}  // namespace basiscope
