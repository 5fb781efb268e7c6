#pragma once

#include <span>

#include "report/rule.hpp"

namespace basiscope {

/// The rules on a system's data, whose findings the config can accept. The calculators have their own.
std::span<const Rule* const> all_rules();

/// Null if there is none, as for an id that a later release has stored.
const Rule* find_rule(std::string_view id);

/// The id for programs, and for people the title, if the rule is known.
Message rule_term(std::string_view id);

/// Those of all rules, each once.
std::vector<const Threshold*> all_thresholds();

}  // namespace basiscope
