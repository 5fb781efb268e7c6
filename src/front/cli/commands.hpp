#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// The engine's commands, and those that need a network, a database or a process of their own.
std::span<const Command> program_commands();

/// What the commands that start with this word are for.
std::string_view summary_of_group(std::string_view word);

}  // namespace basiscope
