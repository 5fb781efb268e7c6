#pragma once

#include "config/settings.hpp"
#include "report/report.hpp"

namespace basiscope {

/// By their exit codes.
enum class CheckState { ok, warning, critical, unknown };

struct CheckResult {
  CheckState state = CheckState::unknown;
  /// Empty if it was not named.
  std::string system;
  /// The most telling first.
  std::vector<Message> reasons;
  /// Nothing if there is no dated data.
  std::optional<Seconds> age;
  Report report;
  std::vector<MetricLimit> limits;
};

/// A fault that is known comes before a system whose state is not.
CheckState worst_state(const std::vector<CheckResult>& results);

/// For several systems, a line for all comes before their own.
std::string nagios_text(const std::vector<CheckResult>& results);

/// As a local check of Checkmk's agent, with a service for each system.
std::string checkmk_text(const std::vector<CheckResult>& results);

/// Its labels are the system, a rule and a severity, and never a name from the data.
std::string prometheus_text(const std::vector<CheckResult>& results);

}  // namespace basiscope
