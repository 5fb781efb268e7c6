#include "facts/job_settings.hpp"

#include "util/text.hpp"

namespace basiscope {

JobDuty duty_of(std::string_view job, const std::vector<JobDuty>& duties) {
  JobDuty merged;
  for (const JobDuty& duty : duties) {
    const auto matches = [&](const std::string& pattern) { return matches_pattern(pattern, job); };
    if (std::none_of(duty.patterns.begin(), duty.patterns.end(), matches)) continue;
    if (merged.owner.empty()) merged.owner = duty.owner;
    if (!merged.deadline) merged.deadline = duty.deadline;
    if (!merged.may_start) merged.may_start = duty.may_start;
    merged.critical = merged.critical || duty.critical;
  }
  return merged;
}

}  // namespace basiscope
