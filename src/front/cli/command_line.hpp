#pragma once

#include "cli/outputs.hpp"

namespace basiscope {

struct CommandLine {
  /// Null if the user asked for help or the version, which `text` then holds.
  const Command* command = nullptr;
  std::string text;
  std::vector<std::string> operands;
  Arguments arguments;
  OutputChoice output;
  bool strict = false;
};

/// `words` are without the program's name. Throws `UsageError`.
CommandLine parse_command_line(std::vector<std::string> words);

/// What `--help` says of a command, for other manuals.
struct CommandHelp {
  struct Flag {
    std::vector<std::string> names;
    std::string value;
    std::string help;
  };
  std::string operand;
  std::vector<Flag> flags;
};
CommandHelp help_of(const Command& command);

}  // namespace basiscope
