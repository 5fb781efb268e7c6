#pragma once

#include <optional>
#include <span>
#include <string>

#include "report/report.hpp"

namespace basiscope {

/// A finding that the user knows of and does not want to be rated on.
struct Acceptance {
  std::string rule;
  /// A pattern.
  std::string subject = "*";
  std::string reason;
  /// The last day on which it holds, counted from 1970.
  std::optional<std::int64_t> until;
};

void order_by_urgency(std::vector<Finding>& findings);

/// Sets accepted findings aside, orders the rest by urgency, and rates the system.
/// `judged` is false if the inputs allowed no rule to be checked.
void conclude(Report& report, std::span<const Acceptance> acceptances, bool judged);

}  // namespace basiscope
