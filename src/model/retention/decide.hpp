#pragma once

#include "analysis/context.hpp"
#include "facts/stock.hpp"
#include "report/bounds.hpp"
#include "util/message.hpp"

namespace basiscope {

inline constexpr Phrase plan_section = say("Retention plan");
inline constexpr Phrase forecast_section = say("Forecast");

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
  std::optional<std::int64_t> days() const {
    return wanted_days && least_days != for_ever ? std::optional(std::max(*wanted_days, least_days))
                                                 : std::nullopt;
  }
  /// What the steps delete.
  Mass removed() const;
  /// Of those, the messages that are no older than `age`, and go since they have expired.
  Mass removed_within(std::int64_t age) const;
  /// What is older than the days times 24 hours, and has a status that lets it go.
  Mass due() const { return days() ? its->older_than(*days()).due() : Mass(); }
  /// Of what is older than wanted: the rows that stay for their status or expiry, and for a minimum or hold.
  std::int64_t blocked_rows() const {
    const Holding older = wanted_days ? its->older_than(*wanted_days) : Holding();
    return older.blocked.rows + older.unexpired.rows;
  }
  std::int64_t protected_rows() const;

  /// "IDocs", or "IDocs: invoices".
  std::string label() const;

  /// What --keep calls it.
  std::string key() const { return its->rule.name; }
};

/// What some decisions remove, as figures that say "at most" where the exports prove no more.
struct Gain {
  Mass mass;
  bool is_sized = false;
  bool has_bound_rows = false;
  bool has_bound_bytes = false;

  Gain& add(const Stock& stock, const Mass& removed);
  Value rows() const { return at_most(has_bound_rows, mass.rows); }
  /// Empty if no size is known.
  Value bytes() const { return size(mass.bytes()); }
  /// For a part of the bytes.
  Value size(Bytes part) const { return when(is_sized, at_most(has_bound_bytes, part)); }
  /// "at most 3 rows".
  std::string counted_rows(std::string_view noun = "row") const;
};

struct Plan {
  /// One per class that has rows.
  std::vector<Decision> decisions;
  /// If nothing fits the budget, the decisions go as far as is allowed.
  bool fits_budget = true;
};

Plan decide(const Facts& facts);

/// What the areas' tables take beyond the rows of the stocks. No retention frees it, and the budget, the size
/// that remains and the forecast all count it.
Bytes unexplained_size(const Facts& facts);

}  // namespace basiscope
