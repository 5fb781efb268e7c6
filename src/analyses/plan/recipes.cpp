#include "plan/recipes.hpp"

#include <algorithm>

#include "plan/family_hooks.hpp"

namespace basiscope {

Message Recipe::values_of_run(std::size_t run) const {
  std::vector<Value> values;
  for (const ScreenEntry& entry : runs[run])
    values.emplace_back(say("{field}: {value}", entry.field, entry.value));
  return joined(std::move(values), "; ");
}

std::vector<Message> Recipe::all_steps() const {
  std::vector<Message> all = steps;
  all.emplace_back(to_resolve)
      .add(needs_reorganisation ? say("The database usually frees the space only after a reorganisation.")
                                : say("No reorganisation is needed."));
  return all;
}

Message Recipe::numbered_steps() const {
  Message text;
  for (int number = 1; const Message& step : all_steps()) text.add(say("({number}) {step}", number++, step));
  return text;
}

std::vector<Recipe> all_recipes(const Facts& facts) {
  std::vector<Recipe> recipes;
  for (const Stock& stock : facts.get<all_stocks>()) {
    // The decisions that one run of a program carries out.
    std::vector<std::vector<const Decision*>> groups;
    for (const Decision& each : facts.get<Plan>().of(stock)) {
      if (!each.days()) continue;
      if (groups.empty() || !stock.family().has_one_retention()) groups.emplace_back();
      groups.back().push_back(&each);
    }
    for (const std::vector<const Decision*>& group : groups) {
      const Decision& first = *group.front();
      Removal removal{first, group.size() > 1 ? verbatim(stock.family().label) : label_of(first)};
      for (const Decision* each : group) {
        removal.older += each->its->older_than(*first.days());
        removal.younger += each->removed_within(*first.days());
      }
      if (removal.older.taken.rows + removal.younger.rows > 0)
        hooks_of(stock).add_recipes(removal, facts, recipes);
    }
  }
  std::stable_sort(recipes.begin(), recipes.end(),
                   [](const Recipe& a, const Recipe& b) { return a.removed.bytes() > b.removed.bytes(); });
  return recipes;
}

}  // namespace basiscope
