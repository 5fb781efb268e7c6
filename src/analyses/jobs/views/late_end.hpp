#pragma once

#include "jobs/case.hpp"
#include "schedule/lateness.hpp"

namespace basiscope {

/// For a single job: its latest selected run that has finished, or that is active and already late.
std::optional<LateEnd> selected_late_end(const JobCase& jobs);

/// When it ended, how much later than usual that is, and where the time went.
Message describe_late_end(const LateEnd& late, const Context& context);

/// What held processes while the jobs of a chain waited.
struct Holder {
  std::string job;
  /// Who scheduled it, and under whom it ran.
  Name scheduler{};
  Name user{};
  std::vector<const JobRun*> runs;
  Seconds held = 0;
};

/// The longest first. Only waits count that a shortage explains.
std::vector<Holder> holders_of(const LateEnd& late, const Facts& facts);

/// Adds its metrics, the tables "late_end" and "late_end_holders", and a chart of both.
void add_late_end(const JobCase& jobs, Report& report);

inline constexpr const char* late_end_chart = "late_end_timeline";

}  // namespace basiscope
