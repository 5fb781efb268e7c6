#include "plan/portions.hpp"

#include <algorithm>
#include <cmath>

#include "facts/database_sizes.hpp"
#include "plan/family_hooks.hpp"

namespace basiscope {
namespace {

/// What it removes, the oldest first. That is never nothing.
std::map<std::int64_t, Mass, std::greater<>> rows_by_age(const Recipe& recipe, const Facts& facts) {
  if (!hooks_of(recipe.stock()).goes_in_portions) return {{0, recipe.removed}};
  std::map<std::int64_t, Mass, std::greater<>> by_age;
  for (const Decision& each : facts.get<Plan>().of(recipe.stock())) {
    for (std::int64_t age = 0; const Holding& day : each.its->by_age) {
      if (recipe.covers(each) && age > each.days().value_or(for_ever) && day.taken.rows > 0)
        by_age[each.stock->separable_age(age)] += day.taken;
      ++age;
    }
  }
  return by_age;
}

/// How many rows of the family's longest listed table go with each of the stock's `entries`.
double rows_per_entry(const Stock& stock, const Facts& facts) {
  const std::int64_t entries =
      std::max(stock.total().entries,
               listed_size(facts.data, stock.family().largest_table).value_or(ListedSize()).rows);
  std::int64_t most = entries;
  for (const DatabaseSizes::Entry& table : facts.get<DatabaseSizes>().tables) {
    if (table.area == stock.area && table.is_cleaned) most = std::max(most, table.size->rows);
  }
  return ratio(most, entries);
}

}  // namespace

std::vector<Portion> portions_of(std::span<const Recipe> recipes, std::int64_t per_night,
                                 const Facts& facts) {
  std::vector<Portion> portions;
  std::int64_t night = 1;
  std::int64_t load = 0;
  for (const Recipe& recipe : recipes) {
    if (recipe.removed.rows == 0) continue;
    const double scale = rows_per_entry(recipe.stock(), facts);
    for (const auto& [age, rows] : rows_by_age(recipe, facts)) {
      const std::int64_t work = std::llround(scale * static_cast<double>(rows.entries));
      if (load > 0 && load + work > per_night) {
        ++night;
        load = 0;
      }
      if (load == 0 || portions.back().recipe != &recipe) portions.push_back({night, &recipe});
      load += work;
      portions.back().removed += rows;
      portions.back().days = age - 1;
    }
    portions.back().days = recipe.decision->days().value_or(0);
  }
  return portions;
}

}  // namespace basiscope
