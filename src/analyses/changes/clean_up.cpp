#include "changes/clean_up.hpp"

#include <cmath>

#include "history/observations.hpp"
#include "options/options.hpp"
#include "report/bounds.hpp"

namespace basiscope {
namespace {

/// By class, and then by day.
using StockByDay = std::map<std::string, std::map<std::string, DayStock>>;

StockByDay stock_at(const HistoryStore& store, const StoredSystem& system, const std::string& area,
                    UtcTime as_of) {
  StockByDay stock;
  Query query(store,
              "SELECT class, day, removable_rows, removable_bytes, blocked_rows FROM stock WHERE system = ? "
              "AND area = ? AND as_of = ?");
  for (query.with(system.id, area, as_of); query.next();)
    stock[std::string(query.text(0))][std::string(query.text(1))] = {.removable_rows = query.number(2),
                                                                     .removable_bytes = {query.number(3)},
                                                                     .blocked_rows = query.number(4)};
  return stock;
}

/// What has become of one class. Rows are told apart by their day alone.
struct Outcome {
  std::int64_t gone_rows = 0;
  std::int64_t freed_rows = 0;
  double freed_bytes = 0;
};

/// A promise is for the oldest removable rows. On the day at which it ends, the rows that stay are taken to
/// be those that were not promised. Of a day that has fewer rows, but more blocked ones, only the fewer
/// count.
Outcome outcome_between(const std::map<std::string, DayStock>& before, std::map<std::string, DayStock>& after,
                        std::int64_t promised) {
  Outcome outcome;
  for (const auto& [day, was] : before) {
    const DayStock& is = after[day];
    const std::int64_t gone = std::max<std::int64_t>(
        0, was.removable_rows + was.blocked_rows - is.removable_rows - is.blocked_rows);
    const std::int64_t due = std::min(promised, was.removable_rows);
    const std::int64_t freed =
        std::min(due, is.removable_rows == 0
                          ? gone
                          : std::max<std::int64_t>(
                                0, gone - std::max<std::int64_t>(0, was.blocked_rows - is.blocked_rows)));
    promised -= due;
    outcome = {outcome.gone_rows + gone, outcome.freed_rows + freed,
               outcome.freed_bytes +
                   ratio(freed, was.removable_rows) * static_cast<double>(was.removable_bytes.count)};
  }
  return outcome;
}

/// The stored one; or, for a retention that is asked about now, one for the whole days before it.
std::optional<Promise> promise_for(const HistoryStore& store, const StoredSystem& system,
                                   const AreaStates& area, const StockByDay::value_type& stock,
                                   const std::map<std::string, std::int64_t>& keep) {
  if (keep.contains(stock.first)) {
    Promise promise{.keep_days = keep.at(stock.first)};
    const std::string first_kept = format_day(system.zone.to_local(area.before).day() - promise.keep_days);
    for (auto day = stock.second.begin(); day != stock.second.lower_bound(first_kept); ++day) {
      promise.rows += day->second.removable_rows;
      promise.bytes += day->second.removable_bytes;
    }
    return promise;
  }
  Query query(
      store,
      "SELECT keep_days, rows, bytes FROM promise WHERE system = ? AND area = ? AND as_of = ? AND class = ?");
  if (!query.with(system.id, area.area, area.before, stock.first).next()) return std::nullopt;
  return Promise{.keep_days = query.number(0), .rows = query.number(1), .bytes = {query.number(2)}};
}

/// The latest state of an area up to `until` whose exports were whole. Unknown if there is none.
UtcTime last_whole_state(const HistoryStore& store, const StoredSystem& system, const std::string& area,
                         UtcTime until) {
  return store.time(
      "SELECT max(as_of) FROM observation WHERE system = ? AND area = ? AND as_of <= ? AND whole", system.id,
      area, until);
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

void add_clean_up(const HistoryStore& store, const StoredSystem& system, const std::vector<AreaStates>& areas,
                  const std::map<std::string, std::int64_t>& keep, Report& report) {
  Table table{"clean_up",
              say("Changes"),
              say("What clean-up has freed"),
              {{"class", say("Class")},
               {"verdict", say("Promise")},
               {"gone_rows", say("Rows gone"), Unit::count},
               {"keep_days", say("Keep (days)"), Unit::count},
               {"promised_rows", say("Promised"), Unit::count},
               {"freed_rows", say("Of those, gone"), Unit::count},
               {"promised_bytes", say("Size promised"), Unit::bytes},
               {"freed_bytes", say("Size freed"), Unit::bytes}},
              say("A promise is what the retentions that were chosen at the earlier state would remove.")};
  for (AreaStates area : areas) {
    if (!area.are_two() || area.area == "growth" || area.area == "buffering") continue;
    const UtcTime earlier = area.before;
    area.after = last_whole_state(store, system, area.area, area.after);
    if (area.after <= earlier) {
      report.gaps.push_back(
          {say("What has the clean-up of {area} freed? Only a whole export shows that rows are gone.",
               area.area),
           area.area,
           say("If the latest export is the whole table, add it again with {setting}.", options::whole)});
      report.verdict.add(
          say("What is gone of {area} is not known, since its latest export is not shown to be whole.",
              area.area));
      continue;
    }
    // Only a whole export shows what share of the tables its rows take.
    const bool is_sized = last_whole_state(store, system, area.area, earlier) == earlier;
    const StockByDay before = stock_at(store, system, area.area, area.before);
    StockByDay after = stock_at(store, system, area.area, area.after);
    const auto is_new_class = [&](const StockByDay::value_type& each) {
      return !before.contains(each.first);
    };
    if (before.empty() ||
        (after.size() != before.size() && std::any_of(after.begin(), after.end(), is_new_class)) ||
        (after.size() < before.size() && after.size() == 1 && after.contains(area.area))) {
      if (!after.empty())
        report.assumptions.push_back(
            say("The clean-up of {area} is not compared: its classes differ, or one of the two exports "
                "has no dated rows.",
                area.area));
      continue;
    }
    for (const auto& stock : before) {
      const std::optional<Promise> promise = promise_for(store, system, area, stock, keep);
      const Outcome outcome = outcome_between(stock.second, after[stock.first], promise ? promise->rows : 0);
      const Phrase verdict = !promise                              ? say("none made")
                             : promise->rows == 0                  ? say("nothing was due")
                             : outcome.freed_rows == promise->rows ? say("kept")
                             : outcome.freed_rows > 0              ? say("partly kept")
                                                                   : say("not kept");
      Row& row = table.rows.emplace_back(Row{stock.first, verdict, outcome.gone_rows});
      if (promise) {
        const Bytes freed{outcome.freed_rows == promise->rows ? promise->bytes.count
                                                              : std::llround(outcome.freed_bytes)};
        row.insert(row.end(), {promise->keep_days, promise->rows, outcome.freed_rows,
                               when(promise->bytes.count > 0, at_most(!is_sized, promise->bytes)),
                               when(promise->bytes.count > 0, at_most(!is_sized, freed))});
        if (promise->rows > 0)
          report.verdict.add(say("Of the {rows:# row|# rows} promised for {class}, {gone} are gone.",
                                 promise->rows, stock.first, outcome.freed_rows));
      }
      row.resize(table.columns.size());
    }
  }
  if (!table.rows.empty()) report.main_tables.push_back(table.id);
  report.add(std::move(table));
}

std::optional<Freed> freed_between(const HistoryStore& store, const StoredSystem& system,
                                   const AreaStates& area) {
  std::optional<Freed> freed;
  // Each day with the most that it has had since the last whole state. Classes may differ from state to
  // state, so they are taken together.
  std::map<std::string, DayStock> seen;
  bool is_sized = true;
  Query states(store,
               "SELECT as_of, whole FROM observation WHERE system = ? AND area = ? AND as_of BETWEEN ? AND ? "
               "ORDER BY as_of");
  for (states.with(system.id, area.area, area.before, area.after); states.next();) {
    std::map<std::string, DayStock> days;
    for (const auto& [name, of_class] : stock_at(store, system, area.area, states.time(0))) {
      for (const auto& [day, stock] : of_class) {
        days[day].removable_rows += stock.removable_rows;
        days[day].removable_bytes += stock.removable_bytes;
        days[day].blocked_rows += stock.blocked_rows;
      }
    }
    if (states.number(1) == 0) {
      const auto rows = [](const DayStock& each) { return each.removable_rows + each.blocked_rows; };
      is_sized = is_sized && !seen.empty();
      for (const auto& [day, stock] : days) seen[day] = rows(stock) > rows(seen[day]) ? stock : seen[day];
      continue;
    }
    if (states.time(0) > area.before) {
      const Outcome outcome = outcome_between(seen, days, std::numeric_limits<std::int64_t>::max());
      const Freed before = freed.value_or(Freed());
      freed = {before.rows + outcome.gone_rows,
               {before.bytes.count + std::llround(outcome.freed_bytes)},
               before.is_bound || !is_sized};
    }
    seen = std::move(days);
    is_sized = true;
  }
  return freed;
}

}  // namespace basiscope
