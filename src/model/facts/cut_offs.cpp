#include "facts/cut_offs.hpp"

#include <algorithm>
#include <ctime>

namespace basiscope {
namespace {

bool is_stamped_in_utc(TableId table, const Snapshot& data) {
  const HeaderTable* const header = header_of(table);
  if (header != nullptr) return header->is_utc;
  return table == TableId::temse || table == TableId::traffic || (table == TableId::spool && data.has(table));
}

/// Without a zone, UTC and local time may be up to 14 hours apart. This is the as-of time as far as it is
/// sure to have come on the table's own clock. A time that the user or a title gives is local.
UtcTime on_own_clock(TableId table, const Facts& facts) {
  const Snapshot& data = facts.data;
  const UtcTime as_of = facts.as_of.of(table);
  const bool is_utc = is_stamped_in_utc(table, data);
  if (!as_of || data.zone.known() || (!is_utc && facts.as_of.source == AsOf::Source::chosen)) return as_of;
  UtcTime proven = as_of - one_sitting;
  bool has_other_clock = false;
  for (const auto& [other, dates] : data.dates) {
    if (is_stamped_in_utc(other, data) == is_utc)
      proven = std::max(proven, dates.newest);
    else
      has_other_clock = true;
  }
  for (const InputFile& input : data.inputs) {
    // A history may have dated its exports by rows of the other clock.
    if (!is_utc && !(has_other_clock && input.is_from_history())) proven = std::max(proven, input.exported);
  }
  return std::min(as_of, proven);
}

/// Clocks are put forward in March or April, and in the south in September or October.
UtcTime end_of_last_spring(UtcTime now) {
  const CalendarDate date = calendar_date(now.day());
  const CalendarDate end = date.month >= 9   ? CalendarDate{date.year, 11, 1}
                           : date.month >= 3 ? CalendarDate{date.year, 5, 1}
                                             : CalendarDate{date.year - 1, 11, 1};
  return UtcTime(day_number(end) * one_day);
}

}  // namespace

UtcTime computer_time() {
  return UtcTime(std::time(nullptr));
}

UtcTime time_for_ages(TableId table, const Facts& facts) {
  // The end of today lies less far ahead in any zone.
  constexpr Seconds believable = one_day + one_sitting;
  const UtcTime time =
      facts.as_of.source == AsOf::Source::chosen ? facts.as_of.of(table) : on_own_clock(table, facts);
  return time - computer_time() > believable ? computer_time() : time;
}

CutOffs::CutOffs(TableId table, const Facts& facts)
    : zone_(facts.data.zone),
      now_(std::min(time_for_ages(table, facts), computer_time())),
      range_starts_(facts.data.coverage(table).range_starts) {
  const Snapshot& data = facts.data;
  const TableFamily& family = family_of(area_of(table).value_or(Area::jobs));
  // The programs for jobs, spool and messages are given days, and count back on the right clock themselves.
  if (family.has_own_code() && family.area != Area::idocs) return;
  takes_date_ = true;
  bool is_local = !is_stamped_in_utc(table, data);
  // One step has one date for all the tables of its family.
  for (const HeaderTable& header : family.headers) {
    if (!header.stays.empty() || !facts.as_of.by_table.contains(header.spec.id)) continue;
    now_ = std::min(now_, on_own_clock(header.spec.id, facts));
    is_local = is_local || !header.is_utc;
  }
  takes_whole_days_ =
      !family.has_own_code() ||
      std::any_of(data.inputs.begin(), data.inputs.end(), [&](const InputFile& each) {
        return each.table == table && (!each.fields.contains("CRETIM") || each.fields.contains(count_field));
      });
  if (is_local && !zone_.known()) steady_since_ = end_of_last_spring(now_);
}

std::optional<std::int64_t> CutOffs::start_of_range(std::int64_t day) const {
  const auto start = std::lower_bound(range_starts_.begin(), range_starts_.end(), day, std::greater());
  return start == range_starts_.begin() || start == range_starts_.end() ? std::nullopt
                                                                        : std::optional(*start);
}

UtcTime CutOffs::at(std::int64_t days) const {
  UtcTime cut = now_ - days * one_day;
  if (days > 0 && cut < steady_since_) cut = cut - one_hour;
  // Within a range of days, the rows on either side of a cut are not known. So a date moves to the range's
  // start.
  const std::int64_t day = zone_.to_local(cut).day();
  if (const auto start = start_of_range(day); start && takes_date_)
    return zone_.to_utc(LocalTime(*start * one_day));
  return takes_whole_days_ ? zone_.to_utc(LocalTime(day * one_day)) : cut;
}

std::int64_t CutOffs::days_to_enter(std::int64_t days) const {
  return takes_date_ ? zone_.to_local(now_).day() - zone_.to_local(at(days)).day() : days;
}

std::int64_t CutOffs::age_of(UtcTime time) const {
  std::int64_t age = (std::max<Seconds>(0, now_ - time) + one_day - 1) / one_day;
  while (age > 0 && time >= at(age - 1)) --age;
  return age;
}

std::int64_t CutOffs::age_of_all(UtcTime time) const {
  if (range_starts_.empty()) return 0;
  // The programs that take days work on stamps in UTC.
  const std::int64_t day = takes_date_ ? zone_.to_local(time).day() : time.day();
  const std::optional<std::int64_t> start = start_of_range(day);
  if (!start) return day < range_starts_.back() ? for_ever : 0;
  return age_of(takes_date_ ? zone_.to_utc(LocalTime(*start * one_day)) : UtcTime(*start * one_day));
}

bool CutOffs::cuts_through_day_of(UtcTime time) const {
  const UtcTime next = time + 1;
  return !takes_date_ && next.seconds() % one_minute == 0 &&
         (next.time_of_day() == 0 || zone_.to_local(next).time_of_day() == 0) &&
         next - one_day < at(age_of(time));
}

}  // namespace basiscope
