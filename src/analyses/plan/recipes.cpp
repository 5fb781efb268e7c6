#include "plan/recipes.hpp"

#include <algorithm>

#include "plan/family_hooks.hpp"
#include "retention/course.hpp"

namespace basiscope {
namespace {

std::vector<Removal> removals_of(const Facts& facts) {
  std::vector<Removal> removals;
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
      Removal removal{first, group.size() > 1 ? stock.family().label : label_of(first)};
      for (const Decision* each : group) {
        removal.older += each->its->older_than(*first.days());
        removal.younger += each->removed_within(*first.days());
      }
      removals.push_back(std::move(removal));
    }
  }
  return removals;
}

bool takes_rows(const Removal& removal) {
  return removal.older.taken.rows + removal.younger.rows > 0;
}

}  // namespace

Message Recipe::rest_of_cut_day(const Facts& facts) const {
  std::int64_t rows = 0;
  for (const Decision& each : facts.get<Plan>().of(stock()))
    rows += covers(each) ? each.rows_of_cut_day(table) : 0;
  if (rows == 0) return {};
  return say(
      "Up to {rows} more may go, of the day on which the retention ends: the export counts by day, and the "
      "program cuts at a time.",
      rows);
}

Message Recipe::values_of_run(std::size_t run) const {
  std::vector<Value> values;
  for (const ScreenEntry& entry : runs[run])
    values.emplace_back(say("{field}: {value}", entry.field, entry.value));
  return joined(std::move(values), "; ");
}

std::vector<Message> Recipe::all_steps() const {
  std::vector<Message> all = steps;
  all.emplace_back(to_resolve)
      .add(stock().has_memory     ? say("The disk is free only after a reclaim of the data volume.")
           : needs_reorganisation ? say("The database usually frees the space only after a reorganisation.")
                                  : say("No reorganisation is needed."));
  return all;
}

Message Recipe::numbered_steps() const {
  Message text;
  for (int number = 1; const Message& step : all_steps()) text.add(say("({number}) {step}", number++, step));
  return text;
}

std::vector<Recipe> later_recipes(const Facts& facts) {
  std::vector<Recipe> recipes;
  for (const Removal& removal : removals_of(facts)) {
    const Decision& decision = removal.decision;
    if (!takes_rows(removal) && !decision.example &&
        facts.get<daily_rows_of_stocks>().at(decision.stock).arrivals)
      hooks_of(*decision.stock).add_recipes(removal, facts, recipes);
  }
  for (Recipe& recipe : recipes)
    recipe.steps.insert(
        recipe.steps.begin(),
        say("No row goes today, but the forecast counts on this retention. So these steps are "
            "required, and must run regularly."));
  return recipes;
}

std::vector<Recipe> all_recipes(const Facts& facts) {
  std::vector<Recipe> recipes;
  for (const Removal& removal : removals_of(facts)) {
    if (takes_rows(removal)) hooks_of(*removal.decision.stock).add_recipes(removal, facts, recipes);
  }
  for (Recipe& recipe : recipes) {
    if (recipe.removed.memory.count > 0)
      recipe.steps.emplace_back(
          say("Check in M_CS_TABLES that a delta merge has run: until then, RAW_RECORD_COUNT_IN_MAIN still "
              "counts the removed rows, and their memory is not free. Removing rows may not start a merge, "
              "and an old open transaction may delay the gain. A merge holds the old and the new table at "
              "once, so check first that there is room for that."));
  }
  std::stable_sort(recipes.begin(), recipes.end(),
                   [](const Recipe& a, const Recipe& b) { return a.removed.worth() > b.removed.worth(); });
  return recipes;
}

}  // namespace basiscope
