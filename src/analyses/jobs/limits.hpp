#pragma once

#include "jobs/check.hpp"

namespace basiscope {

/// Adds what the exports leave open about the jobs, and what is assumed in their place.
void note_limits(const JobCase& jobs, const JobFindings& findings, Report& report);

/// Whether the delay of a run is known.
bool has_planned_starts(const Snapshot& data);

}  // namespace basiscope
