#pragma once

#include "database/analyse.hpp"
#include "facts/database_sizes.hpp"

namespace basiscope {

/// What TBTCP shows of a family's clean-up programs.
struct CleanUpSign {
  /// Empty if the family has no such program.
  Message text;
  /// If the exports would show a job that runs one, and there is none: the days that they cover. Otherwise 0.
  std::int64_t days_missing = 0;
  Message programs;
};
CleanUpSign clean_up_sign(const Context& context, const TableFamily& family);

/// In the order of `Risk`.
inline constexpr std::array risk_labels{say("Technical"), say("In flight"),           say("Audit"),
                                        say("Business"),  say("Never to be cleaned"), say("Unknown")};
inline constexpr std::array risk_meanings{
    say("Basis decides, once the rows are old enough"),
    say("Unfinished business data: resolve it, and never delete it by age"),
    say("Archive only, and the owner must agree"),
    say("The owner decides; archive only"),
    say("No retention applies"),
    say("Find out what it is before you touch it")};

/// A family that takes at least 1 % of the size lists, or that the user has chosen.
struct FamilyCase {
  const DatabaseQuestion& question;
  const TableFamily& family;
  /// On disk, unless the lists give only memory.
  Bytes bytes;
  Space space = Space::disk;
  /// "3 GB in memory and 8 GB on disk".
  Message sizes;
  /// By what the families are ranked.
  Value share;
  Message largest_tables;
  CleanUpSign clean_up;
  /// How to export the ages of its rows. Empty if they are there, or cannot be had.
  Message next_export;
};

struct DatabaseCheck {
  /// Null for a rule whose conditions and words are in the `check` entries of data/families.toml.
  std::optional<Finding> (*of_family)(const FamilyCase& its) = nullptr;
  /// For each listed table, if no family is chosen.
  std::optional<Finding> (*of_table)(const DatabaseSizes::Entry& entry, const Facts& facts) = nullptr;
};

}  // namespace basiscope
