#pragma once

#include "idocs/survey.hpp"

namespace basiscope {

/// Errors and waiting IDocs that nobody has dealt with.
void check_idoc_backlogs(const Context& context, const IdocSettings& settings, const IdocSurvey& survey,
                         Report& report);

/// Returns the status records of the selected IDocs, or all of them if nothing is `filtered`.
std::int64_t check_retry_loops(const Context& context, const IdocSettings& settings, const IdocSurvey& survey,
                               bool filtered, Report& report);

void check_bulk_loads(const Context& context, const IdocSettings& settings, const IdocSurvey& survey,
                      Report& report);

}  // namespace basiscope
