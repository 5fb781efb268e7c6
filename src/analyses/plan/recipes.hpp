#pragma once

#include "plan/gain.hpp"
#include "plan/words.hpp"

namespace basiscope {

/// One value for a selection screen. The field's label says what it is for; a release may word it otherwise.
struct ScreenEntry {
  Message field;
  Message value;
};

/// How to remove just the rows that a plan has counted.
struct Recipe {
  /// Where all classes share one retention, that of the first.
  const Decision* decision = nullptr;
  Message label;
  Message program;
  /// The table by whose cut-offs it removes them.
  TableId table{};
  Mass removed;
  /// Older rows that stay for their status.
  std::int64_t blocked_rows = 0;
  /// Of the removed rows: the younger ones that the program takes whatever it is told.
  std::int64_t also_removed_rows = 0;
  /// It writes an archive, where the others only delete.
  bool archives = false;
  bool needs_reorganisation =
      removed.database.count > 0 || removed.memory.count > 0 || !decision->stock->sized();
  /// The values of each run of the program. Usually there is one.
  std::vector<std::vector<ScreenEntry>> runs;
  std::vector<Message> steps;
  /// What must be seen to before the clean-up can take more.
  Message to_resolve;

  const Stock& stock() const { return *decision->stock; }
  /// Whether its steps carry that out.
  bool covers(const Decision& other) const {
    return &other == decision || (other.stock == decision->stock && stock().family().has_one_retention());
  }
  Gain gain() const { return Gain().add(stock(), removed); }
  /// "at most 3 rows".
  Message counted_rows() const { return say("{rows:# row|# rows}", gain().rows()); }
  /// How many more its steps may take than it has counted. Mostly empty.
  Message rest_of_cut_day(const Facts& facts) const;
  /// "Owner: A, B; Expired: ticked".
  Message values_of_run(std::size_t run) const;
  /// The steps, and a last one on what is left to do after them.
  std::vector<Message> all_steps() const;
  /// Those as one text: "(1) Agree it with audit. (2) ...".
  Message numbered_steps() const;
};

/// A fact: one for each class that loses rows, the largest gain first. Messages have one for each stack.
std::vector<Recipe> all_recipes(const Facts& facts);

/// For the chosen retentions that remove nothing today, but on which the forecast counts.
std::vector<Recipe> later_recipes(const Facts& facts);

}  // namespace basiscope
