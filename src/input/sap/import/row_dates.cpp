#include "sap/import/row_dates.hpp"

#include <algorithm>
#include <ctime>

#include "options/options.hpp"
#include "sap/clock_changes.hpp"

namespace basiscope {
namespace {

struct DayOfRows {
  UtcTime newest;
  std::int64_t records = 0;
  /// More than the records in a file of counts.
  std::int64_t rows = 0;
};

class DatedRows {
 public:
  void add(UtcTime time, std::int64_t weight) {
    if (!time) return;
    const auto index = static_cast<std::size_t>(time.day());
    if (index >= by_day_.size()) by_day_.resize(index + 1);
    DayOfRows& day = by_day_[index];
    day = {std::max(day.newest, time), day.records + 1, day.rows + weight};
  }

  /// Those that have rows, the newest first.
  std::vector<DayOfRows> days() const {
    std::vector<DayOfRows> filled;
    std::copy_if(by_day_.rbegin(), by_day_.rend(), std::back_inserter(filled),
                 [](const DayOfRows& day) { return day.records > 0; });
    return filled;
  }

 private:
  std::vector<DayOfRows> by_day_;
};

/// Whether `late` records that come `gap` days after the `earlier` ones cannot belong to them. The shorter
/// the gap, the more evidence it takes, since a quiet table has gaps too.
bool are_strays(std::int64_t late, std::int64_t gap, std::int64_t others,
                std::span<const DayOfRows> earlier) {
  constexpr std::int64_t few = 3;
  if (gap > 5 * 365) return late * 2 <= others;
  if (gap > 300) return others >= 10 && late <= std::max(few, others / 10);
  if (others < 50 || late > std::max(few, others / 100)) return false;
  if (gap > 60) return true;
  std::int64_t usual_gap = 0;
  for (std::size_t i = 1; i < std::min<std::size_t>(earlier.size(), 10); ++i)
    usual_gap = std::max(usual_gap, earlier[i - 1].newest.day() - earlier[i].newest.day());
  return earlier.size() >= 5 && gap > 5 * usual_gap;
}

/// How many of the newest days hold only strays. A day that `is_proven` holds none, nor does any before it,
/// unless it is still to come.
template <class Test>
std::size_t stray_days(std::span<const DayOfRows> days, Test is_proven) {
  DayOfRows all;
  for (const DayOfRows& day : days) all = {{}, all.records + day.records, all.rows + day.rows};
  DayOfRows late;
  std::size_t strays = 0;
  const UtcTime tomorrow(std::time(nullptr) + one_day);
  for (std::size_t i = 0; i + 1 < days.size() && (days[i].newest > tomorrow || !is_proven(days[i].newest));
       ++i) {
    late = {{}, late.records + days[i].records, late.rows + days[i].rows};
    if (late.rows * 3 > all.rows) break;
    if ((days[i].newest > tomorrow && days[i + 1].newest <= tomorrow) ||
        are_strays(late.records, days[i].newest.day() - days[i + 1].newest.day(), all.records - late.records,
                   days.subspan(i + 1)))
      strays = i + 1;
  }
  return strays;
}

std::map<TableId, std::vector<DayOfRows>> days_by_table(const Snapshot& data) {
  constexpr Seconds longest_run = 366 * one_day;
  std::map<TableId, DatedRows> tables;
  DatedRows& runs = tables[TableId::jobs];
  for (const JobRun& run : data.runs)
    runs.add(!run.end || (run.start && run.runtime() > longest_run)
                 ? run.start
                 : std::max(run.coarse ? run.start : UtcTime(), end_among_others(run, data.zone)),
             run.weight);
  // The duration of an active job in SM37 shows a time that no run has.
  if (data.has(TableId::job_list)) runs.add(data.last_job_activity, 0);
  const auto add = [&](TableId table, const auto& records, auto time, auto weight) {
    DatedRows& rows = tables[table];
    for (const auto& record : records) rows.add(record.*time, std::invoke(weight, record));
  };
  add(TableId::spool, data.spool, &SpoolRequest::created, &SpoolRequest::weight);
  add(TableId::temse, data.temse, &TemseObject::created, &TemseObject::weight);
  add(TableId::idocs, data.idocs.controls, &Idoc::created,
      [&](const Idoc& idoc) { return data.idocs.kinds[idoc.kind].weight; });
  add(TableId::idoc_statuses, data.idocs.statuses, &IdocStatusRow::time,
      [&](const IdocStatusRow& row) { return data.idocs.messages[row.kind].weight; });
  add(TableId::traffic, data.traffic, &Traffic::end, [](const Traffic& /*row*/) { return 1; });
  for (const ChainLog& log : data.schedule.chain_logs) tables[TableId::chain_logs].add(log.start, 1);
  for (const ChainStep& step : data.schedule.chain_steps) {
    if (step.state != ChainState::waiting)
      tables[TableId::chain_steps].add(std::max(step.start, step.end), 1);
  }
  for (const auto& [area, rows] : data.header_rows) {
    auto table = tables.end();
    for (const HeaderRow& row : rows) {
      if (table == tables.end() || table->first != row.table) table = tables.try_emplace(row.table).first;
      table->second.add(row.time, row.weight);
    }
  }
  std::map<TableId, std::vector<DayOfRows>> days;
  for (const auto& [table, rows] : tables) {
    if (std::vector<DayOfRows> filled = rows.days(); !filled.empty()) days[table] = std::move(filled);
  }
  return days;
}

void warn_of_strays(TableId table, std::int64_t records, UtcTime latest, Snapshot& data) {
  const Value stray = Value::date(data.local(latest).day());
  const Value last = Value::date(data.local(data.dates[table].newest).day());
  data.warnings.push_back(
      {.file = std::string(spec_of(table).name),
       .cause = table == TableId::jobs
                    ? say("{rows:# row is|# rows are} dated up to {stray}, long after all others, which end "
                          "on {last}; those dates are not used",
                          records, stray, last)
                    : say("{rows:# row is|# rows are} dated up to {stray}, long after all others, which end "
                          "on {last}; they count as new, and do not move the as-of time",
                          records, stray, last),
       .remedy =
           say("Check those rows. If their dates are right, give the time of the export with {setting}.",
               options::now)});
}

/// Takes from the runs their times after `last`.
void clear_stray_times(UtcTime last, Snapshot& data) {
  std::int64_t cleared = 0;
  for (JobRun& run : data.runs) {
    if (std::max(run.start, run.end) <= last) continue;
    ++cleared;
    run.end = {};
    if (run.start <= last) continue;
    run.start = {};
    if (run.planned > last) run.planned = {};
    if (run.status != JobStatus::finished) data.unjudged_rows[TableId::jobs] += run.weight;
  }
  warn_of_strays(TableId::jobs, std::max<std::int64_t>(cleared, 1), data.last_job_activity, data);
  data.last_job_activity = last;
}

}  // namespace

void survey_dates(Snapshot& snapshot, UtcTime known) {
  const std::map<TableId, std::vector<DayOfRows>> tables = days_by_table(snapshot);
  std::map<TableId, UtcTime> witnesses;
  const auto is_proven = [&](TableId table, UtcTime time) {
    UtcTime until = known;
    for (const InputFile& input : snapshot.inputs) {
      if (table_behind(input.table) == table) until = std::max(until, input.exported);
    }
    return (until && time - until <= 2 * one_day) ||
           std::any_of(witnesses.begin(), witnesses.end(), [&](const auto& other) {
             return other.first != table && std::abs(time - other.second) <= 2 * one_day;
           });
  };
  const auto strays_of = [&](TableId table) {
    return stray_days(tables.at(table), [&](UtcTime time) { return is_proven(table, time); });
  };
  std::map<TableId, UtcTime> newest;
  for (const auto& [table, days] : tables) newest[table] = days[strays_of(table)].newest;
  witnesses = std::move(newest);

  for (const auto& [table, days] : tables) {
    const std::size_t strays = strays_of(table);
    snapshot.dates[table] = {days[strays].newest, days[strays].rows};
    std::int64_t records = 0;
    for (std::size_t i = 0; i < strays; ++i) records += days[i].records;
    if (table != TableId::jobs && strays > 0) warn_of_strays(table, records, days.front().newest, snapshot);
    if (table == TableId::jobs && snapshot.last_job_activity > days[strays].newest)
      clear_stray_times(days[strays].newest, snapshot);
  }
}

}  // namespace basiscope
