#include "facts/stock.hpp"

#include <cmath>

#include "facts/clean_up_health.hpp"
#include "facts/database_sizes.hpp"
#include "facts/object_sizes.hpp"
#include "facts/observed_retention.hpp"
#include "facts/stock_taking.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

void find_spaces(Stock& stock, const Facts& facts) {
  const DatabaseSizes& sizes = facts.get<DatabaseSizes>();
  const Mass total = stock.total();
  // Of tables that are not loaded, the gain in memory is known too: it is none.
  const auto is_unloaded = [&](const DatabaseSizes::Entry& each) {
    return each.area == stock.area && each.is_cleaned && each.size->memory.count == 0;
  };
  stock.has_memory =
      total.memory.count > 0 ||
      (sizes.has_memory() && std::any_of(sizes.tables.begin(), sizes.tables.end(), is_unloaded));
  if (total.memory.count > 0 && total.disk().count == 0) stock.has_disk = false;
  if (total.memory.count > 0 && total.database.count == 0) stock.space = Space::memory;
  stock.has_bound_memory = stock.has_bound_sizes || sizes.has_bound_memory;
}

/// Goes back for as long as days with a quarter of the recent volume follow each other within a week.
std::int64_t complete_days_of(const std::vector<Holding>& by_age) {
  constexpr std::size_t recent_days = 14;
  Sample recent;
  for (const Holding& day : by_age) {
    if (day.removable.rows > 0 && recent.size() < recent_days)
      recent.add(std::min<std::int64_t>(day.removable.rows, std::numeric_limits<std::uint32_t>::max()));
  }
  std::int64_t last = 0;
  for (std::int64_t age = 1; age < std::ssize(by_age) && (last == 0 || age - last <= 7); ++age) {
    const std::int64_t rows = by_age[static_cast<std::size_t>(age)].removable.rows;
    if (rows > 0 && rows * 4 >= recent.median()) last = age;
  }
  return recent.empty() ? std::ssize(by_age) - 1 : last;
}

std::vector<std::int64_t> arrivals_in_history(const TableFamily& info, const Facts& facts) {
  const auto days = facts.data.past_volumes.find(info.id);
  if (days == facts.data.past_volumes.end()) return {};
  std::vector<Holding> by_age(1);
  for (const auto& [day, rows] : days->second) {
    const auto age = static_cast<std::size_t>(
        std::max<std::int64_t>(0, facts.data.local(facts.as_of.of(info.area)).day() - day));
    by_age.resize(std::max(by_age.size(), age + 1));
    by_age[age].removable.rows = rows;
  }
  std::vector<std::int64_t> rows(static_cast<std::size_t>(complete_days_of(by_age)));
  for (std::size_t age = 0; age < rows.size(); ++age) rows[age] = by_age[age].removable.rows;
  return rows;
}

/// Sets `cleaned_at` by what the rows show, unless the stock has that from a setting of SAP's.
void find_clean_up_age(Stock& stock, const Facts& facts) {
  if (stock.lacks_older_rows) return;
  if (const ObservedRetention* seen = observed_retention(facts, stock.area);
      seen != nullptr && seen->typical.count <= facts.thresholds[longest_retention_days]) {
    stock.cleaned_at = std::llround(std::ceil(seen->typical.count));
    // Some rows may outlive the clean-up by far, and hide where it cuts.
    stock.complete_days = std::min(stock.complete_days, *stock.cleaned_at);
  }
  // What cannot be removed has outlived the rest, so something removes the rest.
  Holding older;
  for (const ClassStock& each : stock.classes) older += each.older_than(stock.complete_days + 7);
  if (!stock.cleaned_at && older.blocked.rows > older.removable.rows) stock.cleaned_at = stock.complete_days;
}

}  // namespace

Holding ClassStock::older_than(std::int64_t days) const {
  Holding sum;
  for (std::int64_t age = days + 1; age < std::ssize(by_age); ++age)
    sum += by_age[static_cast<std::size_t>(age)];
  return sum;
}

std::vector<Holding> Stock::by_age() const {
  std::vector<Holding> all;
  for (const ClassStock& each : classes) {
    all.resize(std::max(all.size(), each.by_age.size()));
    for (std::size_t age = 0; age < each.by_age.size(); ++age) all[age] += each.by_age[age];
  }
  return all;
}

Mass Stock::total() const {
  Mass sum;
  for (const ClassStock& each : classes) sum += each.total();
  return sum;
}

std::vector<Stock> all_stocks(const Facts& facts) {
  std::vector<Stock> stocks;
  for (const Area area : {Area::jobs, Area::spool, Area::idocs, Area::messages})
    stocks.push_back(take_stock(area, facts));
  for (const auto& [area, rows] : facts.data.header_rows) {
    if (!family_of(area).has_own_code()) stocks.push_back(take_stock(area, facts));
  }
  std::erase_if(stocks, [](const Stock& stock) { return stock.by_age().empty(); });
  for (Stock& stock : stocks) {
    const TableFamily& info = stock.family();
    stock.rows = stock.total().rows;
    stock.lacks_older_rows =
        stock.area == Area::jobs && facts.data.coverage(TableId::jobs).has(Coverage::Limit::since);
    stock.has_bound_rows = !stock.lacking_fields.empty() || (info.clean_up && !info.upper_limit.empty());
    stock.has_bound_sizes =
        stock.has_bound_rows || std::any_of(stock.tables.begin(), stock.tables.end(), [&](TableId table) {
          return facts.get<ObjectSizes>().are_bounds(table);
        });
    find_spaces(stock, facts);
    stock.complete_days = stock.busy_days = complete_days_of(stock.by_age());
    stock.arrived_by_age = arrivals_in_history(info, facts);
    if (clean_up_is_broken(facts, stock.area))
      stock.cleaned_at.reset();
    else
      find_clean_up_age(stock, facts);
  }
  return stocks;
}

Space main_space(const Facts& facts) {
  std::pair<Bytes, Space> largest{{}, Space::disk};
  for (const Stock& stock : facts.get<all_stocks>())
    largest = std::max(largest, {stock.total().in(stock.space), stock.space});
  return largest.second;
}

const Stock* stock_of(const Facts& facts, Area area) {
  const std::vector<Stock>& all = facts.get<all_stocks>();
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Stock& each) { return each.area == area; });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace basiscope
