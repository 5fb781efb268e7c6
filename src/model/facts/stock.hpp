#pragma once

#include <set>

#include "facts/classes.hpp"
#include "facts/facts.hpp"
#include "facts/mass.hpp"

namespace basiscope {

struct Holding {
  /// Objects whose status lets them go, and the rest.
  Mass removable;
  Mass blocked;
  /// Of the removable ones: those whose own expiry has not come, and jobs that stay for the sake of their
  /// spool.
  Mass unexpired;
  Mass spared;

  /// The due ones again, but by the age at which the steps take them. That is lower where a program selects
  /// whole days, or the cut-off is earlier to be safe.
  Mass taken;
  /// Of those: the messages of PI's ABAP stack, which has a clean-up of its own, and those of the Adapter
  /// Engine that are known to have expired.
  Mass taken_on_abap;
  Mass expired;

  /// Those that nothing but their age keeps.
  Mass due() const { return removable.without(unexpired).without(spared); }
  Mass all() const { return Mass(removable) += blocked; }
  Holding& operator+=(const Holding& other) {
    for (Mass Holding::*part : {&Holding::removable, &Holding::blocked, &Holding::unexpired, &Holding::spared,
                                &Holding::taken, &Holding::taken_on_abap, &Holding::expired})
      this->*part += other.*part;
    return *this;
  }
};

struct ClassStock {
  /// The last class of an area has no patterns, and takes the rest.
  RetentionClass rule;
  /// What picks just this class in its clean-up program.
  NameSelection selection;
  /// Those of its rule; or, where the program cannot tell classes apart, of the strictest.
  std::int64_t least_days = 0;
  /// For spool: the requests that it has only because of their owner, and the patterns whose owners are not
  /// known.
  std::int64_t rows_by_owner_alone = 0;
  std::vector<std::string> unplaced_patterns;
  /// By age, rounded up to days. What is older than d days has an index above d.
  std::vector<Holding> by_age;
  /// By table and retention: the rows that are dated by their day alone, where the steps cut within that day.
  std::map<std::pair<TableId, std::int64_t>, std::int64_t> rows_of_cut_day;
  /// What has no age, such as a job that has not ended, or space that no row explains.
  Mass ageless;

  Holding older_than(std::int64_t days) const;
  Mass total() const { return older_than(-1).all() += ageless; }
};

/// What an area holds.
struct Stock {
  Area area;
  std::vector<ClassStock> classes;
  /// The main tables whose rows the steps can remove.
  std::set<TableId> tables;
  /// Of all classes.
  std::int64_t rows = 0;
  /// Whether the size of its rows on disk is known, and that in memory.
  bool has_disk = false;
  bool has_memory = false;
  /// For an output that has room for one size: memory if that is all that the lists give of its tables.
  Space space = Space::disk;
  /// The sizes rest on usual row lengths.
  bool assumed = false;
  /// The fields by which some rows stay, and which the export lacks.
  std::set<std::string> lacking_fields;
  /// Fewer rows may go than are counted: because of those fields, or for the family's `upper_limit`.
  bool has_bound_rows = false;
  /// Fewer bytes may be freed than are counted: for that reason, or since the export is not known to be
  /// whole.
  bool has_bound_sizes = false;
  /// Less memory may be freed: for one of those reasons, or since the lists give only fully loaded sizes.
  bool has_bound_memory = false;
  /// For messages: with a retention below this, the steps start the Delete job, which takes all that have
  /// expired.
  std::int64_t oldest_expired = 0;
  /// The age up to which no clean-up has thinned the data, and the age at which one removes rows, if one
  /// does.
  std::int64_t complete_days = 0;
  std::optional<std::int64_t> cleaned_at;
  /// As `complete_days`, by the daily volume alone.
  std::int64_t busy_days = 0;

  /// From a history: the rows that arrived at each age, as far back as it is complete.
  std::vector<std::int64_t> arrived_by_age;
  /// The retentions from the first to before the second would cut through a count over a range of days, so
  /// that nobody knows how many rows they remove.
  std::pair<std::int64_t, std::int64_t> uncounted_days{for_ever, 0};
  /// An extract has only the latest runs, and so every retention would remove an unknown number of older
  /// ones.
  bool lacks_older_rows = false;
  /// For jobs: the spool classes for whose sake some are spared.
  std::set<std::string> spared_for;

  const TableFamily& family() const { return family_of(area); }
  bool sized() const { return has_disk || has_memory; }
  bool has(Space kind) const { return kind == Space::memory ? has_memory : has_disk; }
  bool can_count(std::int64_t days) const {
    return !lacks_older_rows && (days < uncounted_days.first || days >= uncounted_days.second);
  }
  /// Rows of a higher age than the steps can tell apart go together.
  std::int64_t separable_age(std::int64_t age) const { return std::min(age, uncounted_days.first); }
  /// Of all classes.
  std::vector<Holding> by_age() const;
  Mass total() const;
};

/// One for each area that has dated rows.
std::vector<Stock> all_stocks(const Facts& facts);

/// Null if the area has none.
const Stock* stock_of(const Facts& facts, Area area);

/// The space of the largest stock. Totals that name no other, a budget in bytes and the forecast are of it.
Space main_space(const Facts& facts);

/// The rows that the steps remove from a class with a retention of `days`, by the name that classes match:
/// the job, the owner of spool, or a family's first cause.
std::map<Name, std::int64_t> due_by_name(const Facts& facts, Area area, std::string_view of_class,
                                         std::int64_t days);

/// Whether a row can never go as it is, whatever its age.
bool is_blocked(const HeaderRow& row);

}  // namespace basiscope
