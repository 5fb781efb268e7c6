#pragma once

#include "plan/recipes.hpp"

namespace basiscope {

/// One run of a recipe's steps, with a longer retention than the final one, or at last with that.
struct Portion {
  /// Counted from 1.
  std::int64_t night = 0;
  const Recipe* recipe = nullptr;
  std::int64_t days = 0;
  /// What it removes after the portions before it.
  Mass removed;
};

/// Spreads the recipes over nights, in their order and the oldest rows first. A night has up to `per_night`
/// rows of the largest tables, and more only where one day's rows, or a clean-up that cannot be split, have
/// more.
std::vector<Portion> portions_of(std::span<const Recipe> recipes, std::int64_t per_night, const Facts& facts);

}  // namespace basiscope
