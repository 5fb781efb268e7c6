#pragma once

#include "facts/cut_offs.hpp"
#include "plan/family_hooks.hpp"

namespace basiscope {

/// The steps and sentences that the recipes of several families share.
class RecipeWriter {
 public:
  RecipeWriter(Recipe& unwritten, const Facts& known) : recipe(unwritten), facts(known) {}

  /// Writes the first steps: a count of each table whose export is not known to be whole, and the agreement.
  /// `kept_within` are the limits of a selection that the later steps keep within, so that the rows beyond
  /// them need no count.
  void begin(const std::set<TableId>& tables, const std::set<Coverage::Limit>& kept_within);
  void step(Message text) { recipe.steps.push_back(std::move(text)); }
  /// For a program that counts its days back from the day on which it runs. `amount` is what it should list.
  void test_run(const Message& amount);
  /// Notes that the family's clean-up is broken, if it is.
  void note_broken_clean_up();
  /// `why` says why the blocked rows stay, and is left out if there are none.
  void note_blocked(Message why);

  /// "A*, B, and exclude C".
  Message selection() const;
  /// The day in the SAP system on which the retention ends, and the one from which it counts back.
  std::int64_t cut_day() const { return facts.data.local(cut_offs.at(days)).day(); }
  std::int64_t today() const { return facts.data.local(cut_offs.now()).day(); }
  /// For how long the archive must be kept, by the strictest class whose rows the steps take.
  Message keep_archive() const;
  static Message keep_archive(const RetentionClass& rule);
  /// The `standard_clean_up` of jobs and spool. `goes_on` says what the standard job does.
  static Message standard_job(Message goes_on, Area area, const Facts& known);

  Recipe& recipe;
  const Facts& facts;
  const Stock& stock = recipe.stock();
  const ClassStock& its = *recipe.decision->its;
  const std::int64_t days = recipe.decision->days().value_or(0);
  const CutOffs cut_offs{recipe.table, facts};

 private:
  void count_first(TableId table, const std::set<Coverage::Limit>& kept_within);
};

}  // namespace basiscope
