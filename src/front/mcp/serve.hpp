#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// Answers JSON-RPC messages, one to a line, until standard input ends and every call has its answer.
Outcome run_mcp(const Request& request);

}  // namespace basiscope
