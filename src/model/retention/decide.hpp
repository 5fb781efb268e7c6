#pragma once

#include "facts/stock.hpp"

namespace basiscope {

/// A clean-up has spared a row only if it is this much older than the age at which the clean-up cuts.
inline constexpr std::int64_t clean_up_slack_days = 7;

/// What a plan does with one class.
struct Decision {
  const Stock* stock;
  const ClassStock* its;
  /// Nothing if the class is left as it is.
  std::optional<std::int64_t> wanted_days;
  /// Nobody chose the days.
  bool example = false;

  /// Its class's own, or more where one retention holds for the whole area.
  std::int64_t least_days = its->least_days;

  /// Nothing if no row may go.
  std::optional<std::int64_t> allowed_days() const {
    return wanted_days && least_days != for_ever ? std::optional(std::max(*wanted_days, least_days))
                                                 : std::nullopt;
  }
  /// The plan gives no step whose rows it cannot count.
  bool is_uncounted() const { return allowed_days() && !stock->can_count(allowed_days().value_or(0)); }
  /// Nothing if no row goes.
  std::optional<std::int64_t> days() const { return is_uncounted() ? std::nullopt : allowed_days(); }
  /// What the steps delete.
  Mass removed() const;
  /// Of those, the messages that are no older than `age`, and go since they have expired.
  Mass removed_within(std::int64_t age) const;
  /// So many more may go, or none of them: nothing shows on which side of the cut they are.
  std::int64_t rows_of_cut_day(std::optional<TableId> of_table = std::nullopt) const;
  /// What is older than the days times 24 hours, and has a status that lets it go.
  Mass due() const { return days() ? its->older_than(*days()).due() : Mass(); }
  /// Of what is older than wanted: the rows that stay for their status or expiry, and for a minimum or hold.
  std::int64_t blocked_rows() const {
    const Holding older = wanted_days ? its->older_than(*wanted_days) : Holding();
    return older.blocked.rows + older.unexpired.rows;
  }
  std::int64_t protected_rows() const;
  /// It is kept longer than it wants or must, since its program cannot tell it from another class.
  bool is_overruled() const {
    return wanted_days && least_days > std::max(*wanted_days, its->rule.least_days());
  }
  /// The steps start the Delete job for messages, which takes all that have expired.
  bool takes_expired() const { return days().value_or(for_ever) < stock->oldest_expired; }

  /// The age at which today's clean-up removes its rows. Nothing if it has spared some of them.
  std::optional<std::int64_t> cut_today() const;

  /// What --keep calls it.
  std::string key() const { return its->rule.name; }
};

/// The retention of each class: the one that the user chose, one that fits the budget, or an example.
struct Plan {
  explicit Plan(const Facts& facts);

  /// One per class that has rows.
  std::vector<Decision> decisions;
  /// If nothing fits the budget, the decisions go as far as is allowed.
  bool fits_budget = true;

  /// Those of one area.
  std::span<const Decision> of(const Stock& stock) const;
  /// Whether any class of the area is given one.
  bool has_retention(const Stock& stock) const;
};

/// What the areas' tables take beyond the rows of the stocks, in the `main_space`. No retention frees it, and
/// the budget, the size that remains and the forecast all count it.
Bytes unexplained_size(const Facts& facts);

/// A budget in figures.
struct BudgetTarget {
  Space space = Space::disk;
  Bytes present;
  Bytes most;
  /// For so many days after today it must hold too.
  std::int64_t days = 0;
};
/// A fact. Nothing without a budget, or for one of memory where the limit or the used memory is not known.
std::optional<BudgetTarget> budget_target(const Facts& facts);

}  // namespace basiscope
