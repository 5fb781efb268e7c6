#pragma once

#include "jobs/check.hpp"

namespace basiscope {

/// A finding about a standard clean-up program.
JobFinding finding_on_program(const ProgramHealth& health, const Rule& rule, Severity severity);

/// Applies `chosen` to each standard clean-up program. With `only`, to the one that cleans that area.
void check_housekeeping(const Context& context, std::span<const JobCheck* const> chosen,
                        std::optional<Area> only, JobFindings& findings);

/// Names the export that is missing, if the programs cannot be judged.
void ask_for_programs(const Context& context, Report& report);

/// Adds the table of the programs, and the retention that the jobs show.
void add_housekeeping(const Context& context, Report& report);

/// Adds the findings and the table for the program that cleans one area.
void audit_housekeeping(const Context& context, Report& report, Area area);

}  // namespace basiscope
