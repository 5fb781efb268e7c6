#include "retention/course.hpp"

#include <algorithm>

#include "facts/database_sizes.hpp"
#include "facts/hana_memory.hpp"

namespace basiscope {
namespace {

using Measure = std::int64_t (*)(const Mass&);

constexpr Measure disk_in = [](const Mass& mass) { return mass.disk().count; };
constexpr Measure memory_in = [](const Mass& mass) { return mass.memory.count; };
constexpr Measure entries_in = [](const Mass& mass) { return mass.entries; };

/// Adds one class, of which rows go at the age of `days`. Without `clears_backlog`, those that are already
/// older stay. With too little history for a forecast, it keeps its present size.
void add_course(const Decision& decision, const DailyRows& daily, std::optional<std::int64_t> days,
                bool clears_backlog, Measure measure, std::int64_t normal_rows, Course& course) {
  const std::vector<Holding>& by_age = decision.its->by_age;
  auto present = static_cast<double>(measure(decision.its->total()) -
                                     (clears_backlog ? measure(decision.removed()) : 0));
  if (!daily.arrivals) {
    course.add(present);
    return;
  }
  const DailyRows::Mix mix = daily.normal_mix(by_age);
  const double per_arrival = ratio(measure(mix.all), normal_rows);
  for (std::int64_t day = 0; day <= horizon_days; ++day) {
    if (const std::int64_t age = days.value_or(-1) - day + 1;
        day > 0 && age >= 0 && age < std::ssize(by_age)) {
      const Holding& aged = by_age[static_cast<std::size_t>(age)];
      const Mass planned =
          (Mass(aged.taken) += aged.unexpired).without(decision.takes_expired() ? aged.expired : Mass());
      present -= static_cast<double>(measure(clears_backlog ? planned : aged.removable));
    }
    // Those that were past the retention but not their expiry are taken to go after a week.
    if (day == 7 && days && clears_backlog)
      present -= static_cast<double>(measure(decision.its->older_than(*days).unexpired));
    const double arrived = daily.arrivals->total(day);
    const double gone =
        days ? (1 - mix.blocked_share) * daily.arrivals->total(std::max<std::int64_t>(0, day - *days)) : 0;
    const double added = per_arrival * (arrived - gone);
    course.middle[static_cast<std::size_t>(day)] += present + added;
    course.spread[static_cast<std::size_t>(day)] +=
        arrived > 0 ? added * daily.arrivals->spread(day) / arrived : 0;
  }
}

Outlook outlook_of(std::span<const Decision> decisions, Measure measure, const Facts& facts) {
  Outlook outlook;
  for (const Decision& each : decisions) {
    if (measure(each.its->total()) == 0) continue;
    const DailyRows& daily = facts.get<daily_rows_of_stocks>().at(each.stock);
    const std::int64_t normal_rows = daily.normal_mix(each.stock->by_age()).all.rows;
    const std::optional<std::int64_t> cleaned_at = each.stock->cleaned_at;
    add_course(each, daily, cleaned_at, false, measure, normal_rows, outlook.as_is);
    add_course(each, daily, each.wanted_days || each.its->rule.hold ? each.days() : cleaned_at, true, measure,
               normal_rows, outlook.planned);
  }
  return outlook;
}

/// It has lost over a twentieth of its size or rows, so the lists do not show how fast it grows.
bool was_cleaned(const TableSize& now, const Growth& growth) {
  return -growth.bytes.count > now.size.count / 20 ||
         -growth.rows.value_or(0) > std::max<std::int64_t>(0, now.rows) / 20;
}

/// The memory that is added each day, by the size lists. A table that shrank offsets no other's growth.
struct ListedGrowth {
  double of_all = 0;
  /// Of the tables for which the ages of their rows give no rate.
  double of_others = 0;
  bool is_known = false;

  /// What is loaded changes by the hour, so a table's growth counts by the share of it that is loaded now.
  explicit ListedGrowth(const Facts& facts) {
    const DatabaseSizes& sizes = facts.get<DatabaseSizes>();
    Memory hidden;
    for (const DatabaseSizes::Entry& entry : sizes.tables) {
      const std::optional<Growth> growth = sizes.growth_of(*entry.size);
      if (!growth || !growth->is_a_trend() || entry.size->memory.count == 0) continue;
      const double per_day =
          std::max(0.0, growth->bytes_per_day()) * ratio(entry.size->memory.count, entry.size->size.count);
      const Stock* const stock = entry.area && entry.is_cleaned ? stock_of(facts, *entry.area) : nullptr;
      of_all += per_day;
      is_known = true;
      if (stock != nullptr && facts.get<daily_rows_of_stocks>().at(stock).arrivals) continue;
      of_others += per_day;
      if (was_cleaned(*entry.size, *growth)) hidden += entry.size->memory;
    }
    is_known = is_known && hidden.count <= sizes.memory.count / 10;
  }
};

}  // namespace

void Course::add(double amount, double per_day) {
  for (std::size_t day = 0; day < middle.size(); ++day)
    middle[day] += amount + per_day * static_cast<double>(day);
}

double Course::at(std::int64_t day, double side) const {
  constexpr std::int64_t last_days = 28;
  const auto within = [&](std::int64_t when) {
    return middle[static_cast<std::size_t>(when)] + side * spread[static_cast<std::size_t>(when)];
  };
  if (day <= horizon_days) return std::max(0.0, within(day));
  const double change = std::max(0.0, within(horizon_days) - within(horizon_days - last_days));
  return std::max(0.0, within(horizon_days) + change * ratio(day - horizon_days, last_days));
}

std::optional<std::int64_t> Course::reaches(double limit, double side, std::int64_t last_day) const {
  for (std::int64_t day = 0; day <= last_day; ++day) {
    if (at(day, side) > limit) return day;
  }
  return std::nullopt;
}

std::map<const Stock*, DailyRows> daily_rows_of_stocks(const Facts& facts) {
  std::map<const Stock*, DailyRows> all;
  for (const Stock& stock : facts.get<all_stocks>())
    all.try_emplace(&stock, stock, stock.complete_days, facts);
  return all;
}

Outlook outlook_of_entries(std::span<const Decision> decisions, const Facts& facts) {
  return outlook_of(decisions, entries_in, facts);
}

Outlook outlook_of_areas(std::span<const Decision> decisions, const Facts& facts) {
  Outlook outlook =
      outlook_of(decisions, facts.get<main_space>() == Space::memory ? memory_in : disk_in, facts);
  outlook.add(static_cast<double>(facts.get<unexplained_size>().count));
  return outlook;
}

Outlook outlook_of_memory(std::span<const Decision> decisions, const Facts& facts) {
  Outlook outlook = outlook_of(decisions, memory_in, facts);
  const double of_rows = (outlook.as_is.at(horizon_days) - outlook.as_is.at(0)) / horizon_days;
  const ListedGrowth& lists = facts.get<ListedGrowth>();
  const std::optional<Memory> monthly = facts.settings.memory.monthly_growth;
  const double beside = monthly ? static_cast<double>(monthly->count) / days_of_a_month - of_rows
                                : std::max(lists.of_others, lists.of_all - of_rows);
  const Memory used = facts.get<HanaMemory>().used.value_or(Memory());
  outlook.add(static_cast<double>(used.count) - outlook.as_is.at(0), std::max(0.0, beside));
  return outlook;
}

bool knows_memory_growth(const Facts& facts) {
  return facts.settings.memory.monthly_growth || facts.get<ListedGrowth>().is_known;
}

}  // namespace basiscope
