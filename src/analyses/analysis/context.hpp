#pragma once

#include <string>

#include "facts/facts.hpp"
#include "report/report.hpp"

namespace basiscope {

/// What every analysis works on.
struct Context {
  const Facts& facts;
  unsigned threads = 1;
  /// The most rows that a table gets.
  std::size_t row_limit = std::numeric_limits<std::size_t>::max();
  const Snapshot& data = facts.data;
  UtcTime now = facts.as_of.latest;

  /// The same, at the as-of time of one area.
  Context in(Area area) const { return {facts, threads, row_limit, data, facts.as_of.of(area)}; }

  /// The same, at the time up to which all runs of one job are known. What has not happened is judged then.
  Context about(Name job) const {
    const auto known = data.runs_known_until.find(job);
    return {facts, threads, row_limit, data,
            known == data.runs_known_until.end() ? now : std::min(now, known->second)};
  }

  /// The SAP system's clock at that moment.
  Value time(UtcTime moment) const { return data.local(moment); }

  Value text(Name name) const { return data.names[name]; }
};

/// A question that an export of `table` would answer.
inline Gap gap(Message question, TableId table) {
  return {std::move(question), std::string(spec_of(table).name), spec_of(table).how};
}

/// A question that further fields of `table` would answer.
inline Gap gap(Message question, TableId table, const Value& fields) {
  const std::string name(spec_of(table).name);
  return {std::move(question), name, say("Export {table} with {fields}.", name, fields)};
}

/// Sorts `items` by `comes_first`, keeps the first `limit`, and notes in `table` how many were left out.
template <class Item, class Order>
void keep_first(std::vector<Item>& items, std::size_t limit, Table& table, Order comes_first) {
  if (items.size() > limit) {
    const auto end = items.begin() + static_cast<std::ptrdiff_t>(limit);
    std::nth_element(items.begin(), end, items.end(), comes_first);
    table.left_out = items.end() - end;
    items.erase(end, items.end());
  }
  std::sort(items.begin(), items.end(), comes_first);
}

}  // namespace basiscope
