#pragma once

#include "buffer/advice/decide.hpp"

namespace basiscope {

/// What to choose in a table's technical settings.
std::string se13_setting(const TableUse& use, Buffering buffering);

/// The question for the owner of a table's data.
std::string staleness_question(const TableUse& use, const BufferSystem& system);

/// Adds the findings for one table. `simulated` is further evidence.
void add_advice_findings(const BufferAdvice& advice, const BufferSystem& system,
                         std::vector<NamedValue> simulated, Report& report);

/// One finding for each buffer that cannot hold its tables, or the advised ones.
void add_room_findings(const std::vector<BufferAdvice>& all, const BufferSystem& system, Report& report);

}  // namespace basiscope
