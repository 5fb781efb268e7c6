#include "rulebook/rulebook.hpp"

#include <algorithm>

#include "rules/analysis.hpp"
#include "rules/buffer.hpp"
#include "rules/database.hpp"
#include "rules/idocs.hpp"
#include "rules/jobs.hpp"
#include "rules/messages.hpp"
#include "rules/plan.hpp"
#include "rules/spool.hpp"
#include "rules/system.hpp"
#include "util/say.hpp"

namespace basiscope {

std::span<const Rule* const> all_rules() {
  using namespace rules;
  static const std::vector<const Rule*> all = [](const auto&... lists) {
    std::vector<const Rule*> together;
    (together.insert(together.end(), lists.begin(), lists.end()), ...);
    return together;
  }(of_jobs, of_spool, of_idocs, of_messages, of_database, of_analysis, of_plan, of_buffer, of_system);
  return all;
}

const Rule* find_rule(std::string_view id) {
  const std::span<const Rule* const> all = all_rules();
  const auto found = std::find_if(all.begin(), all.end(), [&](const Rule* each) { return each->id == id; });
  return found == all.end() ? nullptr : *found;
}

Message rule_term(std::string_view id) {
  const Rule* const rule = find_rule(id);
  return rule == nullptr ? verbatim(id) : term(id, rule->title);
}

std::vector<const Threshold*> all_thresholds() {
  std::vector<const Threshold*> all;
  for (const Rule* rule : all_rules()) {
    for (const Threshold* threshold : rule->thresholds) {
      if (std::count(all.begin(), all.end(), threshold) == 0) all.push_back(threshold);
    }
  }
  return all;
}

}  // namespace basiscope
