#pragma once

#include "analysis/context.hpp"
#include "plan/gain.hpp"
#include "plan/programs.hpp"
#include "plan/words.hpp"

namespace basiscope {

/// One value for a selection screen.
struct ScreenEntry {
  std::string_view field;
  std::string value;
};

/// How to remove just the rows that a plan has counted.
struct Recipe {
  /// Where all classes share one retention, that of the first.
  const Decision* decision = nullptr;
  std::string label;
  std::string_view program;
  /// The table by whose cut-offs it removes them.
  TableId table{};
  Mass removed;
  /// Older rows that stay for their status, and why.
  std::int64_t blocked_rows = 0;
  std::string_view blocked_by;
  /// Of the removed rows: the younger ones that the program takes whatever it is told.
  std::int64_t also_removed_rows = 0;
  std::string_view agree_with;
  /// The values of each run of the program. Usually there is one.
  std::vector<std::vector<ScreenEntry>> runs;
  std::vector<std::string> steps;

  Gain gain() const { return Gain().add(*decision->stock, removed); }
  /// "Owner: A, B; Expired: ticked".
  std::string values_of_run(std::size_t run) const;
};

/// One for each class that loses rows; for messages, one for each stack.
std::vector<Recipe> recipes_for(const std::vector<Decision>& decisions, const Facts& facts);

/// Which job goes on removing the area's rows whatever a variant of one's own says, and how to stop it.
std::string standard_clean_up(Area area, const Facts& facts);

}  // namespace basiscope
