#pragma once

#include "plan/recipes.hpp"

namespace basiscope {

/// What one run of a clean-up program is to remove: the rows of a class, or of all that share one retention.
struct Removal {
  /// That of the first class.
  const Decision& decision;
  Message label;
  /// The rows that are older than the retention, and the younger ones that go since they have expired.
  Holding older;
  Mass younger;

  /// The recipe without its steps, for a family that has one program.
  Recipe recipe(Message program) const {
    return {.decision = &decision,
            .label = label,
            .program = std::move(program),
            .table = *decision.stock->tables.begin(),
            .removed = older.taken,
            .blocked_rows = older.blocked.rows,
            .archives = decision.stock->family().archives};
  }
};

/// All that the plan does in one way for one family, and in another for the next.
struct FamilyHooks {
  void (*add_recipes)(const Removal& removal, const Facts& facts, std::vector<Recipe>& recipes);
  /// Which job goes on removing the rows whatever a variant of one's own says, and how to stop it.
  Message (*standard_clean_up)(const TableFamily& family, const Facts& facts);
  /// What the size of one object consists of, unless it is a share of the family's.
  Phrase size_note;
  Phrase how_to_get_sizes = say("Add an export of table sizes.");
  /// What a change request says beyond the risks of any clean-up.
  Phrase further_risk;
  /// An object has no age until it has ended.
  bool ages_from_its_end = false;
  /// Its clean-up can take the oldest rows first, and the others on later nights.
  bool goes_in_portions = true;
};

/// Each is defined in the file of plan/families that has its name.
namespace hooks {
extern const FamilyHooks jobs;
extern const FamilyHooks spool;
extern const FamilyHooks idocs;
extern const FamilyHooks messages;
/// For a family that is nothing but its entry in families.toml or the config.
extern const FamilyHooks from_entry;
}  // namespace hooks

inline const FamilyHooks& hooks_of(const Stock& stock) {
  constexpr std::array by_area{&hooks::jobs, &hooks::spool, &hooks::idocs, &hooks::messages};
  return stock.family().has_own_code() ? *by_area[static_cast<std::size_t>(stock.area)] : hooks::from_entry;
}

inline Message standard_clean_up(const Stock& stock, const Facts& facts) {
  return hooks_of(stock).standard_clean_up(stock.family(), facts);
}

}  // namespace basiscope
