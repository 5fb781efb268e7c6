#include "analysis/breakdown.hpp"

#include "report/bounds.hpp"
#include "util/space.hpp"

namespace basiscope {
namespace {

constexpr std::array<Seconds, 5> band_ends{one_day, 7 * one_day, 30 * one_day, 90 * one_day, 365 * one_day};
constexpr std::array band_labels{say("Up to 1 day"),   say("1 to 7 days"),       say("7 to 30 days"),
                                 say("30 to 90 days"), say("90 days to 1 year"), say("Over 1 year"),
                                 say("No date")};

[[noreturn]] void refuse_filter(const Message& filter, const Value& column) {
  throw Failure({.cause = say("{filter} needs the column {column}, which the export lacks", filter, column),
                 .remedy = say("Export it, or leave the filter out.")});
}

}  // namespace

void need_column(const Option& option, const std::vector<std::string>& patterns, bool there,
                 const Value& column) {
  if (!patterns.empty() && !there) refuse_filter(option.message(), column);
}

void need_time_column(const VolumeFilter& filter, bool there, const Value& column) {
  if ((filter.since || filter.until) && !there) refuse_filter(say("a filter by time"), column);
}

Table BreakdownStyle::table(const TableColumn& by, Message title) const {
  Table table{id + "_by_" + by.key,
              section,
              std::move(title),
              {by,
               {"rows", noun, Unit::count},
               {"segments", say("Segments"), Unit::count},
               {"bytes", size_label, Unit::bytes},
               {"errors", say("In error"), Unit::count},
               {"blocked", blocked_label, Unit::count}}};
  if (memory_share > 0)
    table.columns.insert(table.columns.end() - 2, {"memory_bytes", label_of(Space::memory), Unit::bytes});
  return table;
}

Row BreakdownStyle::row(Value name, const Amount& amount) const {
  const Value size = when(sized, at_most(has_bound_sizes, amount.bytes));
  Row row{std::move(name), amount.rows,   when(has_segments, amount.segments), size,
          amount.errors,   amount.blocked};
  const Bytes memory{static_cast<std::int64_t>(static_cast<double>(amount.bytes.count) * memory_share)};
  if (memory_share > 0) row.insert(row.end() - 2, at_most(has_bound_sizes, memory));
  return row;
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

Table AgeProfile::table(const BreakdownStyle& style) const {
  Table ages = style.table({"age", say("Age")}, say("{rows} by age", style.noun));
  for (std::size_t i = 0; i < bands_.size() && !days_.empty(); ++i) {
    if (bands_[i].rows > 0) ages.rows.push_back(style.row(band_labels[i], bands_[i]));
  }
  return ages;
}

Chart AgeProfile::chart(const BreakdownStyle& style) const {
  constexpr std::int64_t most_days = 120;
  if (days_.empty()) return {};
  Chart daily{{style.id + "_by_day",
               style.section,
               say("{rows} by day", style.noun),
               {{"day", say("Day"), Unit::date},
                {"removable", say("Others"), Unit::count},
                {"blocked", style.blocked_label, Unit::count}},
               say("Only those that still exist, over at most the last {days} days.", most_days)}};
  const std::int64_t last = std::min(days_.rbegin()->first, context_.data.local(context_.now).day());
  for (std::int64_t day = std::max(days_.begin()->first, last - most_days + 1); day <= last; ++day) {
    const Amount amount = days_.contains(day) ? days_.at(day) : Amount();
    daily.rows.push_back({Value::date(day), amount.rows - amount.blocked, amount.blocked});
  }
  return daily;
}

}  // namespace basiscope
