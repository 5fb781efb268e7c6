#pragma once

#include <array>
#include <functional>
#include <map>

#include "analysis/context.hpp"
#include "facts/amount.hpp"
#include "options/option.hpp"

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
  std::vector<std::string> users;

  bool active() const {
    return !types.empty() || !partners.empty() || !statuses.empty() || !clients.empty() || !users.empty() ||
           since || until;
  }
  bool has_time(UtcTime time) const {
    return (!since || time >= since) && (!until || (time && time <= until));
  }
};

/// These throw `Failure` if a filter is used whose column is not there, since it would match nothing.
void need_column(const Option& option, const std::vector<std::string>& patterns, bool there,
                 const Value& column);
void need_time_column(const VolumeFilter& filter, bool there, const Value& column);

inline Value name_or(Value name, Phrase none) {
  return name.empty() ? none : std::move(name);
}

/// Groups by the text of their names, which then settles ties.
template <class Groups>
auto by_text(const Groups& groups, const Snapshot& data) {
  std::map<std::string, typename Groups::mapped_type> named;
  for (const auto& [name, group] : groups) named[data.text(name)] = group;
  return named;
}

inline std::pair<Bytes, std::int64_t> size_and_rows(const Amount& amount) {
  return {amount.bytes, amount.rows};
}

/// The groups that `table` has room for, in falling order of their `measure`.
template <class Key, class Group, class Measure>
auto largest_first(const std::map<Key, Group>& groups, Measure measure, const Context& context,
                   Table& table) {
  std::vector<std::pair<Key, Group>> ranked(groups.begin(), groups.end());
  keep_first(ranked, context.row_limit, table, [&](const auto& a, const auto& b) {
    return std::forward_as_tuple(std::invoke(measure, b.second), a.first) <
           std::forward_as_tuple(std::invoke(measure, a.second), b.first);
  });
  return ranked;
}

/// What the tables of a family have in common.
struct BreakdownStyle {
  /// The start of their ids, and what the rows are called: "idocs", "IDocs".
  std::string id;
  Message noun;
  Phrase section;
  Phrase blocked_label;
  bool has_segments = false;
  bool sized = true;
  /// The sizes are shares of the listed tables, which only a whole export makes exact.
  bool has_bound_sizes = false;
  Phrase size_label = say("Size");
  /// The memory to each byte on disk. Where it is above 0, the tables have a column of memory too.
  double memory_share = 0;

  /// The table ID_by_KEY, still without rows.
  Table table(const TableColumn& by, Message title) const;
  Row row(Value name, const Amount& amount) const;
};

/// The largest first, each with the `label` of its key. It is empty if no row has the property.
template <class Key, class Label = std::identity>
Table breakdown_of(const std::map<Key, Amount>& amounts, const BreakdownStyle& style, const TableColumn& by,
                   Message title, const Context& context, Label label = {}) {
  Table table = style.table(by, std::move(title));
  if (amounts.size() == 1 && label(amounts.begin()->first).empty()) return table;
  for (const auto& [key, amount] : largest_first(amounts, size_and_rows, context, table))
    table.rows.push_back(style.row(name_or(label(key), say("(none)")), amount));
  return table;
}

/// Amounts by age, and rows by the day of the system's clock.
class AgeProfile {
 public:
  explicit AgeProfile(const Context& context) : context_(context) {}

  void add(UtcTime time, const Amount& amount) { add(time, context_.now, amount); }
  /// For a row whose export has another as-of time.
  void add(UtcTime time, UtcTime now, const Amount& amount);
  /// By days since 1970.
  const std::map<std::int64_t, Amount>& days() const { return days_; }

  /// ID_by_age and ID_by_day. They are empty if no row has a date.
  Table table(const BreakdownStyle& style) const;
  Chart chart(const BreakdownStyle& style) const;

 private:
  const Context& context_;
  /// The last is for rows without a date.
  std::array<Amount, 7> bands_{};
  std::map<std::int64_t, Amount> days_;
  std::pair<const std::int64_t, Amount>* last_day_ = nullptr;
};

/// "A (120), B (7) and 3 more", the largest first.
template <class Key, class Label = std::identity>
Message largest_of(const std::map<Key, std::int64_t>& counts, std::size_t most, Label label = {}) {
  std::vector<std::pair<Key, std::int64_t>> ranked(counts.begin(), counts.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::vector<Value> parts;
  for (const auto& [key, count] : ranked) {
    if (!label(key).empty()) parts.emplace_back(say("{name} ({count})", label(key), count));
  }
  return listed(std::move(parts), most);
}

}  // namespace basiscope
