#pragma once

#include "analysis/context.hpp"
#include "facts/job_settings.hpp"
#include "schedule/projection.hpp"

namespace basiscope {

struct CalendarQuestion {
  std::int64_t days = 7;
  /// Patterns. An empty list allows all.
  std::vector<std::string> names;
  std::vector<std::string> owners;
};

/// As `project_runs`, from the as-of time on. Throws `Failure` if the export has no times.
std::vector<ExpectedRun> coming_runs(const Context& context, Seconds length, Report& report);

void analyse_calendar(const Context& context, const CalendarQuestion& question, Report& report);

}  // namespace basiscope
