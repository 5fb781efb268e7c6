#pragma once

#include "commands/command.hpp"

namespace basiscope {

Outcome run_buffer_advise(const Request& request);
Outcome run_buffer_design(const Request& request);
Outcome run_buffer_sql(const Request& request);
Outcome run_buffer_simulate(const Request& request);

}  // namespace basiscope
