#include "analysis/breakdown.hpp"

#include <fmt/core.h>

#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr std::array<Seconds, 5> band_ends{one_day, 7 * one_day, 30 * one_day, 90 * one_day, 365 * one_day};
constexpr std::array band_labels{"Up to 1 day",       "1 to 7 days", "7 to 30 days", "30 to 90 days",
                                 "90 days to 1 year", "Over 1 year", "No date"};

Table amounts_table(const BreakdownStyle& style, const TableColumn& by) {
  return {style.id + "_by_" + by.key,
          style.section,
          style.noun + " by " + lower(by.label),
          {by,
           {"rows", style.noun, Unit::count},
           {"segments", say("Segments"), Unit::count},
           {"bytes", say("Size"), Unit::bytes},
           {"errors", say("In error"), Unit::count},
           {"blocked", style.blocked_label, Unit::count}}};
}

Row amounts_row(const BreakdownStyle& style, const std::string& name, const Amount& amount) {
  return {name,
          amount.rows,
          when(style.has_segments, amount.segments),
          when(style.sized, amount.bytes),
          amount.errors,
          amount.blocked};
}

}  // namespace

void need_column(bool used, bool there, std::string_view flag, std::string_view column) {
  if (used && !there)
    throw Failure({.cause = fmt::format("{} needs the column {}, which the export lacks", flag, column),
                   .remedy = say("Export it, or leave the filter out.")});
}

void add_breakdown(const BreakdownStyle& style, const TableColumn& by,
                   const std::map<std::string, Amount>& amounts, const Context& context, Report& report) {
  if (amounts.size() == 1 && amounts.contains("")) return;
  Table table = amounts_table(style, by);
  std::vector<std::pair<std::string, Amount>> ranked(amounts.begin(), amounts.end());
  keep_first(ranked, context.row_limit, table, [](const auto& a, const auto& b) {
    return std::tie(b.second.bytes, b.second.rows, a.first) <
           std::tie(a.second.bytes, a.second.rows, b.first);
  });
  for (const auto& [name, amount] : ranked)
    table.rows.push_back(amounts_row(style, name.empty() ? "(none)" : name, amount));
  report.add(std::move(table));
}

void AgeProfile::add(UtcTime time, UtcTime now, const Amount& amount) {
  if (!time) {
    bands_.back() += amount;
    return;
  }
  bands_[static_cast<std::size_t>(std::lower_bound(band_ends.begin(), band_ends.end(), now - time) -
                                  band_ends.begin())] += amount;
  const std::int64_t day = context_.data.local(time).day();
  if (last_day_ == nullptr || last_day_->first != day) last_day_ = &*days_.try_emplace(day).first;
  last_day_->second += amount;
}

void AgeProfile::report_to(const BreakdownStyle& style, Report& report, bool with_chart) const {
  constexpr std::int64_t most_days = 120;
  if (days_.empty()) return;
  Table table = amounts_table(style, {"age", say("Age")});
  for (std::size_t i = 0; i < bands_.size(); ++i) {
    if (bands_[i].rows > 0) table.rows.push_back(amounts_row(style, band_labels[i], bands_[i]));
  }
  report.add(std::move(table));

  if (!with_chart) return;
  Chart chart{{style.id + "_by_day",
               style.section,
               style.noun + " by day",
               {{"day", say("Day"), Unit::date},
                {"removable", say("Others"), Unit::count},
                {"blocked", style.blocked_label, Unit::count}},
               fmt::format("Only those that still exist, over at most the last {} days.", most_days)}};
  const std::int64_t last = std::min(days_.rbegin()->first, context_.data.local(context_.now).day());
  for (std::int64_t day = std::max(days_.begin()->first, last - most_days + 1); day <= last; ++day) {
    const Amount amount = days_.contains(day) ? days_.at(day) : Amount();
    chart.rows.push_back({Value::date(day), amount.rows - amount.blocked, amount.blocked});
  }
  report.add(std::move(chart));
}

std::string largest_of(const std::map<std::string, std::int64_t>& counts, std::size_t most) {
  std::vector<std::pair<std::string, std::int64_t>> ranked(counts.begin(), counts.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::vector<std::string> parts;
  for (const auto& [name, count] : ranked) {
    if (!name.empty()) parts.push_back(fmt::format("{} ({})", name, format_count(count)));
  }
  return join_some(parts, most);
}

}  // namespace basiscope
