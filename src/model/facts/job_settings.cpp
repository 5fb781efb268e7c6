#include "facts/job_settings.hpp"

#include "util/text.hpp"

namespace basiscope {
namespace {

/// Higher for a pattern that stands for fewer jobs: a whole name, and then one with more of a name's text.
std::pair<bool, std::ptrdiff_t> narrowness_of(std::string_view pattern) {
  const std::ptrdiff_t letters =
      std::count_if(pattern.begin(), pattern.end(), [](char c) { return c != '*' && c != '+' && c != '?'; });
  return {letters == std::ssize(pattern), letters};
}

}  // namespace

JobDuty duty_of(std::string_view job, const std::vector<JobDuty>& duties) {
  JobDuty merged;
  std::pair<bool, std::ptrdiff_t> narrowest{false, -1};
  for (const JobDuty& duty : duties) {
    const auto matches = [&](const std::string& pattern) { return matches_pattern(pattern, job); };
    if (std::none_of(duty.patterns.begin(), duty.patterns.end(), matches)) continue;
    if (merged.owner.empty()) merged.owner = duty.owner;
    if (!merged.runtime) merged.runtime = duty.runtime;
    if (!merged.month_end_factor) merged.month_end_factor = duty.month_end_factor;
    if (!merged.deadline) merged.deadline = duty.deadline;
    for (const std::string& pattern : duty.patterns) {
      if (!duty.may_start || narrowness_of(pattern) <= narrowest || !matches(pattern)) continue;
      narrowest = narrowness_of(pattern);
      merged.may_start = duty.may_start;
    }
    merged.critical = merged.critical || duty.critical;
  }
  return merged;
}

}  // namespace basiscope
