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

std::string nagios_line(const CheckResult& result);

/// As a local check of Checkmk's agent.
std::string checkmk_line(const CheckResult& result);

/// Its labels are the system, a rule and a severity, and never a name from the data.
std::string prometheus_text(const CheckResult& result);

}  // namespace basiscope
