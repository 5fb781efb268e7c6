#include "facts/as_of.hpp"

#include <algorithm>

namespace basiscope {
namespace {

/// What one table shows of the time of its export.
struct ShownTime {
  UtcTime time;
  AsOf::Source source = AsOf::Source::chosen;
  /// Where only a day is known: how far it reaches before and after `time`.
  Seconds before = 0;
  Seconds after = 0;
  TableId table{};

  bool is_from_rows() const {
    return source == AsOf::Source::job_activity || source == AsOf::Source::newest_row;
  }
  bool is_near(UtcTime other) const {
    return other >= time - (before + one_sitting) && other <= time + (after + one_sitting);
  }
};

/// Whether a job export beside an extract goes on after it.
bool has_later_jobs(const Snapshot& data, const ShownTime& jobs, UtcTime extracted) {
  return jobs.time - extracted > one_hour && std::ranges::any_of(data.inputs, [](const InputFile& each) {
           return table_behind(each.table) == TableId::jobs && each.format != extract_format;
         });
}

std::map<TableId, ShownTime> shown_times(const Snapshot& data) {
  using enum AsOf::Source;
  constexpr Seconds rest_of_day = one_day - 1;
  std::map<TableId, ShownTime> times;
  for (const auto& [table, dates] : data.dates) {
    ShownTime& shown = times[table] = {
        .time = dates.newest, .source = table == TableId::jobs ? job_activity : newest_row, .table = table};
    // A day without a time is kept as its last second, or in the tables of jobs and spool as its first.
    for (const Seconds clock : {dates.newest.time_of_day(), data.local(dates.newest).time_of_day()}) {
      if (clock == rest_of_day) shown.before = rest_of_day;
      if (clock == 0) shown.after = rest_of_day;
    }
  }
  for (const InputFile& input : data.inputs) {
    if (!input.exported || input.table == TableId::processes) continue;
    ShownTime& shown = times[table_behind(input.table)];
    const bool is_extracted = input.format == extract_format;
    if (is_extracted && input.table == TableId::jobs && has_later_jobs(data, shown, input.exported)) continue;
    const bool is_stored = input.is_from_history() || is_extracted;
    const bool is_end_of_day = data.local(input.exported).time_of_day() == rest_of_day ||
                               input.exported.time_of_day() == rest_of_day;
    // A history knows when its export was taken, which may be before the end of the day that its counts show.
    if (input.exported > shown.time - (is_stored && shown.before > 0 ? shown.before + 1 : 0) || is_extracted)
      shown = {input.exported,
               is_extracted ? extract
               : is_stored  ? history
                            : title,
               is_end_of_day ? rest_of_day : 0, input.exported_exactly || is_stored ? 0 : rest_of_day};
  }
  return times;
}

/// That of the jobs, or else the latest.
ShownTime time_of_sitting(const std::map<TableId, ShownTime>& times, const Snapshot& data) {
  const bool by_jobs = times.contains(TableId::jobs);
  ShownTime sitting;
  for (const auto& [table, shown] : times) {
    if (by_jobs ? table == TableId::jobs : shown.time > sitting.time) sitting = shown;
  }
  const UtcTime by_rows = sitting.time;
  for (const InputFile& input : data.inputs) {
    if (input.table == TableId::processes && input.exported > sitting.time &&
        (!by_rows || (input.exported_exactly && input.exported - by_rows <= one_hour / 4)))
      sitting = {input.exported, AsOf::Source::process_list};
  }
  return sitting;
}

}  // namespace

AsOf::AsOf(const Snapshot& data, UtcTime chosen) {
  const std::map<TableId, ShownTime> times = shown_times(data);
  const ShownTime sitting = chosen ? ShownTime{chosen} : time_of_sitting(times, data);
  source = sitting.source;
  source_table = sitting.table;
  for (const auto& [table, shown] : times) {
    // A main table comes before those that describe it, which stand in only where it shows no time.
    const std::optional<Area> area = area_of(table);
    if (!area) continue;
    // What is in flight leaves when all is well, so the rows that are there do not date the export.
    const bool is_undated =
        family_of(*area).risk == Risk::in_flight && shown.is_from_rows() && shown.time < sitting.time;
    by_table.emplace(main_table_of(table),
                     chosen || is_undated || shown.is_near(sitting.time) ? sitting.time : shown.time);
  }
  for (const auto& [table, time] : by_table) latest = std::max(latest, time);
  if (!latest) latest = sitting.time;
}

UtcTime AsOf::of(TableId table) const {
  const auto found = by_table.find(main_table_of(table));
  return found == by_table.end() ? latest : found->second;
}

UtcTime AsOf::of(Area area) const {
  for (const TableId table : family_of(area).exports) {
    if (by_table.contains(table)) return of(table);
  }
  return latest;
}

}  // namespace basiscope
