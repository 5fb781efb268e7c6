#pragma once

#include "plan/words.hpp"
#include "report/report.hpp"

namespace basiscope {

/// The check of one of the plan's rules.
struct PlanCheck {
  void (*run)(const Facts& facts, std::vector<Finding>& findings);
  /// It also runs for a report of which the plan is only a part.
  bool is_in_every_report = true;
};

}  // namespace basiscope
