#include "changes/clean_up.hpp"

#include <algorithm>
#include <cmath>

namespace basiscope {
namespace {

std::int64_t rows_of_day(const DayStock& day) {
  return day.removable_rows + day.blocked_rows;
}

}  // namespace

std::vector<AreaStates> states_at(const HistoryStore& store, const StoredSystem& system, UtcTime from,
                                  UtcTime to) {
  std::vector<AreaStates> all;
  Query query(
      store,
      "SELECT area, max(CASE WHEN as_of <= ?2 THEN as_of END), max(as_of), min(as_of) FROM observation "
      "WHERE system = ?1 AND as_of <= ?3 GROUP BY area");
  for (query.with(system.id, from, to); query.next();)
    all.push_back({std::string(query.text(0)), query.time(1), query.time(2), query.time(3)});
  return all;
}

std::map<std::string, DayStocks> stock_at(const HistoryStore& store, const StoredSystem& system,
                                          const std::string& area, UtcTime as_of) {
  std::map<std::string, DayStocks> stock;
  Query query(store,
              "SELECT class, day, removable_rows, removable_bytes, removable_disk, removable_memory, "
              "blocked_rows FROM stock WHERE system = ? AND area = ? AND as_of = ?");
  for (query.with(system.id, area, as_of); query.next();)
    stock[std::string(query.text(0))][std::string(query.text(1))] = {
        .removable_rows = query.number(2),
        .removable = {{query.number(3)}, {query.number(4)}, {query.number(5)}},
        .blocked_rows = query.number(6)};
  return stock;
}

Freed& Freed::operator+=(const Freed& other) {
  rows += other.rows;
  size += other.size;
  is_bound = is_bound || other.is_bound;
  return *this;
}

Message Freed::message() const {
  const Message sizes = both_sizes(memory(), disk());
  return sizes.empty() ? say("{rows:# row|# rows}", rows)
                       : say("{rows:# row|# rows}, estimated at {sizes}", rows, sizes);
}

std::int64_t removable_gone(const DayStock& was, const DayStock& is) {
  const std::int64_t blocked_gone =
      is.removable_rows == 0 ? 0 : std::max<std::int64_t>(0, was.blocked_rows - is.blocked_rows);
  return std::clamp<std::int64_t>(rows_of_day(was) - rows_of_day(is) - blocked_gone, 0, was.removable_rows);
}

Freed gone_between(const DayStocks& before, DayStocks& after) {
  Freed gone;
  for (const auto& [day, was] : before) {
    const double share = ratio(removable_gone(was, after[day]), was.removable_rows);
    const auto part = [share](auto size) {
      return decltype(size){std::llround(share * static_cast<double>(size.count))};
    };
    gone += {std::max<std::int64_t>(0, rows_of_day(was) - rows_of_day(after[day])),
             {part(was.removable.bytes), part(was.removable.disk), part(was.removable.memory)}};
  }
  return gone;
}

std::optional<Freed> freed_between(const HistoryStore& store, const StoredSystem& system,
                                   const AreaStates& area) {
  std::optional<Freed> freed;
  // Each day with the most that it has had since the last whole state. Classes may differ from state to
  // state, so they are taken together.
  DayStocks seen;
  bool is_sized = true;
  Query states(store,
               "SELECT as_of, whole FROM observation WHERE system = ? AND area = ? AND as_of BETWEEN ? AND ? "
               "ORDER BY as_of");
  for (states.with(system.id, area.area, area.before, area.after); states.next();) {
    DayStocks days;
    for (const auto& [name, of_class] : stock_at(store, system, area.area, states.time(0))) {
      for (const auto& [day, stock] : of_class) {
        days[day].removable_rows += stock.removable_rows;
        days[day].removable += stock.removable;
        days[day].blocked_rows += stock.blocked_rows;
      }
    }
    if (states.number(1) == 0) {
      is_sized = is_sized && !seen.empty();
      for (const auto& [day, stock] : days)
        seen[day] = rows_of_day(stock) > rows_of_day(seen[day]) ? stock : seen[day];
      continue;
    }
    if (states.time(0) > area.before) {
      freed = freed.value_or(Freed()) += gone_between(seen, days);
      freed->is_bound = freed->is_bound || !is_sized;
    }
    seen = std::move(days);
    is_sized = true;
  }
  return freed;
}

}  // namespace basiscope
