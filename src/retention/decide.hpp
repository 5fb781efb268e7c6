#pragma once

#include "retention/stock.hpp"

namespace basiscope {

/// What a plan does with one class.
struct Decision {
  const Stock* stock;
  const ClassStock* its;
  /// Nothing if the class is left as it is.
  std::optional<std::int64_t> wanted_days;
  /// Nobody chose the days.
  bool example = false;

  /// Nothing under a hold.
  std::optional<std::int64_t> days() const {
    return wanted_days && !its->rule.hold ? std::optional(std::max(*wanted_days, its->rule.minimum_days))
                                          : std::nullopt;
  }
  Mass removed() const { return days() ? its->older_than(*days()).removable : Mass(); }
  /// Of what is older than wanted: the rows that stay for their status, and for a minimum or hold.
  std::int64_t blocked_rows() const { return wanted_days ? its->older_than(*wanted_days).blocked.rows : 0; }
  std::int64_t protected_rows() const {
    return wanted_days ? its->older_than(*wanted_days).removable.rows - removed().rows : 0;
  }
  /// "IDocs", or "IDocs: invoices".
  std::string label() const;

  /// What --keep calls it.
  std::string key() const {
    return its == &stock->classes.back() ? std::string(info_of(stock->area).id) : its->rule.name;
  }
};

/// One per class that has rows. If nothing fits the budget, they go as far as is allowed, and a finding says
/// why.
std::vector<Decision> decide(const std::vector<Stock>& stocks, const PlanSettings& settings, Report& report);

}  // namespace basiscope
