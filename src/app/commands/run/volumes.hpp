#pragma once

#include "analysis/context.hpp"
#include "commands/command.hpp"

namespace basiscope {

bool has_spool_data(const Snapshot& data);
bool has_idoc_data(const Snapshot& data);
bool has_message_data(const Snapshot& data);
Outcome run_spool(const Request& request);
Outcome run_idocs(const Request& request);
Outcome run_messages(const Request& request);
Outcome run_database(const Request& request);

}  // namespace basiscope
