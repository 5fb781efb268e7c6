#pragma once

#include <array>
#include <map>

#include "analysis/context.hpp"
#include "facts/amount.hpp"

/// The rows of a family, summed by one of their properties.
namespace basiscope {

/// Patterns. Each list holds alternatives, and an empty one allows everything.
struct VolumeFilter {
  /// Message types, or interfaces.
  std::vector<std::string> types;
  std::vector<std::string> partners;
  std::vector<std::string> statuses;
  std::vector<std::string> clients;
  UtcTime since;
  UtcTime until;

  bool active() const {
    return !types.empty() || !partners.empty() || !statuses.empty() || !clients.empty() || since || until;
  }
  bool has_time(UtcTime time) const {
    return (!since || time >= since) && (!until || (time && time <= until));
  }
};

/// Throws `Failure` if a filter is `used` whose column is not there, since it would silently match nothing.
void need_column(bool used, bool there, std::string_view flag, std::string_view column);

/// What an area's tables have in common.
struct BreakdownStyle {
  /// The start of their ids and titles: "idocs", "IDocs".
  std::string id;
  std::string noun;
  Message section;
  const char* blocked_label;
  bool has_segments = false;
  bool sized = true;
};

/// The largest first, in the table ID_by_KEY. Nothing if no row has the property.
void add_breakdown(const BreakdownStyle& style, const TableColumn& by,
                   const std::map<std::string, Amount>& amounts, const Context& context, Report& report);

/// Amounts by age, and rows by the day of the system's clock.
class AgeProfile {
 public:
  explicit AgeProfile(const Context& context) : context_(context) {}

  void add(UtcTime time, const Amount& amount) { add(time, context_.now, amount); }
  /// For a row whose export has another as-of time.
  void add(UtcTime time, UtcTime now, const Amount& amount);
  /// By days since 1970.
  const std::map<std::int64_t, Amount>& days() const { return days_; }

  /// The table ID_by_age and the chart ID_by_day.
  void report_to(const BreakdownStyle& style, Report& report, bool with_chart = true) const;

 private:
  const Context& context_;
  /// The last is for rows without a date.
  std::array<Amount, 7> bands_{};
  std::map<std::int64_t, Amount> days_;
  std::pair<const std::int64_t, Amount>* last_day_ = nullptr;
};

/// "A (120), B (7) and 3 more", the largest first.
std::string largest_of(const std::map<std::string, std::int64_t>& counts, std::size_t most);

}  // namespace basiscope
