#pragma once

#include "retention/daily_rows.hpp"
#include "retention/decide.hpp"

/// How the stocks will grow, as things are and under some decisions.
namespace basiscope {

inline constexpr std::int64_t horizon_days = 730;

/// A quantity on each day from today, and half the width of its band.
struct Course {
  std::vector<double> middle = std::vector<double>(horizon_days + 1);
  std::vector<double> spread = middle;

  void add(double amount, double per_day = 0);
  /// Beyond the horizon, it goes on as in its last four weeks.
  double at(std::int64_t day, double side = 0) const;
  /// The first day on which it is above `limit`.
  std::optional<std::int64_t> reaches(double limit, double side = 0,
                                      std::int64_t last_day = horizon_days) const;
};

struct Outlook {
  Course as_is;
  Course planned;

  void add(double amount, double per_day = 0) {
    as_is.add(amount, per_day);
    planned.add(amount, per_day);
  }
  /// Makes it start at `present` at least. What the rows do not explain of that stays as it is.
  void raise_to(std::int64_t present) { add(std::max(0.0, static_cast<double>(present) - as_is.at(0))); }
};

/// A fact.
std::map<const Stock*, DailyRows> daily_rows_of_stocks(const Facts& facts);

/// The rows of the largest table.
Outlook outlook_of_entries(std::span<const Decision> decisions, const Facts& facts);

/// The size of the exported areas, in the `main_space`.
Outlook outlook_of_areas(std::span<const Decision> decisions, const Facts& facts);

/// All the memory that HANA uses. `decisions` has all classes. What grows beside them is taken from the
/// config, or else from earlier size lists.
Outlook outlook_of_memory(std::span<const Decision> decisions, const Facts& facts);

/// Whether the config or an earlier list gives a rate for the tables whose rows were not exported.
bool knows_memory_growth(const Facts& facts);

}  // namespace basiscope
