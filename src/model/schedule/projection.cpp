#include "schedule/projection.hpp"

#include <algorithm>

#include "facts/complete_runs.hpp"
#include "sap/housekeeping_programs.hpp"
#include "schedule/job_group.hpp"
#include "schedule/kind.hpp"
#include "util/cancel.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

using Basis = ExpectedRun::Basis;

/// `count` periods later on the clock. A day that a month lacks becomes its last.
LocalTime periods_after(LocalTime time, Seconds period, std::int64_t count) {
  if (period % one_month != 0) return time + period * count;
  CalendarDate date = calendar_date(time.day());
  const std::int64_t months = date.month - 1 + period / one_month * count;
  date = {date.year + static_cast<int>(months / 12), static_cast<int>(months % 12) + 1, date.day};
  while (!exists(date)) --date.day;
  return LocalTime(day_number(date) * one_day + time.time_of_day());
}

class Projector {
 public:
  Projector(const Facts& facts, Interval time, bool from_export)
      : data_(facts.data),
        time_(time),
        knows_waiting_(from_export && facts.data.has_waiting_runs()),
        complete_from_(facts.get<runs_complete_from>()) {}

  void add(const Series& whole) {
    past_.runs.clear();
    std::vector<const JobRun*> waiting;
    for (const JobRun* run : whole.runs) {
      if (run->start && slot_of(*run) <= time_.from) past_.runs.push_back(run);
      if (knows_waiting_ && is_pending(run->status) && run->planned &&
          data_.definition(*run).event == Name::none)
        waiting.push_back(run);
    }
    if (past_.runs.empty() && waiting.empty()) return;
    like_ = waiting.empty() ? past_.runs.back() : waiting.back();
    measure_runtimes();
    const Habit habit = past_.runs.empty() ? Habit() : habit_of(past_, data_);
    const bool steps_by_itself = habit.kind == JobKind::regular && habit.period != one_day;
    bool has_period = false;
    for (const JobRun* run : waiting) {
      const Seconds period = data_.definition(*run).period;
      has_period = has_period || period > 0;
      // One that is long overdue is stuck, and plans no successor.
      if (time_.from - run->planned > std::max(one_hour, period)) continue;
      expect(std::max(run->planned, time_.from + 1), period > 0 ? Basis::period : Basis::released);
      if (period > 0) step(run->planned, period, Basis::period);
    }
    if (past_.runs.empty() || has_period) return;
    const UtcTime last = std::max(slot_of(*past_.runs.back()), slot_of(*like_));
    if (habit.kind == JobKind::periodic) {
      if (!knows_waiting_ && !has_stopped(last, habit.period)) step(last, habit.period, Basis::period);
    } else if (steps_by_itself && (habit.period > one_day || !waiting.empty() || cycle() < one_week)) {
      if (!has_stopped(last, habit.period)) step(last, habit.period, Basis::pattern);
    } else if (habit.kind == JobKind::month_end) {
      repeat(one_month, last, Basis::pattern);
    } else if (habit.kind != JobKind::regular || !has_stopped(last, habit.period)) {
      repeat(cycle(), last,
             habit.kind == JobKind::ad_hoc || past_.runs.size() < 3 ? Basis::ad_hoc : Basis::pattern);
    }
  }

  std::vector<ExpectedRun> take() && {
    std::stable_sort(all_.begin(), all_.end(),
                     [](const ExpectedRun& a, const ExpectedRun& b) { return a.busy.from < b.busy.from; });
    return std::move(all_);
  }

 private:
  Seconds cycle() const { return time_.from - complete_from_ >= one_week - one_hour ? one_week : one_day; }

  void measure_runtimes() {
    constexpr std::size_t latest = 20;
    Sample runtimes;
    for (auto run = past_.runs.rbegin(); run != past_.runs.rend() && runtimes.size() < latest; ++run) {
      if ((*run)->status == JobStatus::finished && (*run)->has_runtime() && (*run)->end <= time_.from)
        runtimes.add((*run)->runtime());
    }
    runtime_ = runtimes.median();
    long_runtime_ = runtimes.percentile(90);
    lacks_runtime_ = runtimes.empty();
    const JobRun* const last = past_.runs.empty() ? nullptr : past_.runs.back();
    if (last == nullptr || last->status != JobStatus::running || time_.from - last->start > one_week) return;
    // One that is beyond all that is known of it may go on for as long again.
    const Seconds longest =
        last->start + long_runtime_ > time_.from ? long_runtime_ : 2 * (time_.from - last->start) + 1;
    all_.push_back({last,
                    {last->start, std::max(time_.from, last->start + runtime_)},
                    longest,
                    Basis::active,
                    lacks_runtime_});
  }

  void expect(UtcTime start, Basis basis) {
    if (start > time_.from && start <= time_.to)
      all_.push_back({like_, {start, start + runtime_}, long_runtime_, basis, lacks_runtime_});
  }

  /// It had no run at this time of the last two weeks, as far as its runs reach back.
  bool rests_at(UtcTime slot, Seconds period) const {
    const Seconds tolerance = std::min(period / 2, one_day / 2);
    const std::int64_t weeks_ahead = (slot - time_.from + one_week - 1) / one_week;
    bool is_known = false;
    for (const std::int64_t weeks : {std::max<std::int64_t>(1, weeks_ahead), weeks_ahead + 1}) {
      const UtcTime then = data_.zone.to_utc(data_.local(slot) - weeks * one_week);
      if (period >= one_week || past_.runs.empty() || then < slot_of(*past_.runs.front()) - one_day * 3 ||
          then < complete_from_)
        continue;
      const auto next = std::partition_point(past_.runs.begin(), past_.runs.end(), [&](const JobRun* run) {
        return run->start < then - tolerance;
      });
      if (next != past_.runs.end() && slot_of(**next) <= then + tolerance) return false;
      is_known = true;
    }
    return is_known;
  }

  /// It has left out three runs, or two days' worth, at times at which it does not rest.
  bool has_stopped(UtcTime last, Seconds period) const {
    std::int64_t missed = 0;
    const std::int64_t most = period >= one_day ? 2 : std::max<Seconds>(3, one_hour / period);
    for (UtcTime slot = last + period; slot < time_.from && missed < most; slot = slot + period)
      missed += rests_at(slot, period) ? 0 : 1;
    return missed >= most || time_.from - last > one_week + period;
  }

  void step(UtcTime first, Seconds period, Basis basis) {
    const JobDefinition& definition = data_.definition(*like_);
    const bool may_rest =
        basis == Basis::pattern || definition.calendar != Name::none || !data_.has_job_field("CALENDARID");
    for (std::int64_t count = 1;; ++count) {
      const UtcTime slot = data_.zone.to_utc(periods_after(data_.local(first), period, count));
      if (slot > time_.to || slot == UtcTime::max()) return;
      if (!may_rest || !rests_at(slot, period)) expect(slot, basis);
    }
  }

  /// The runs of the last `cycle` come again, after those that are known.
  void repeat(Seconds cycle, UtcTime known_until, Basis basis) {
    for (auto run = past_.runs.rbegin(); run != past_.runs.rend() && (*run)->start > time_.from - cycle;
         ++run) {
      for (std::int64_t count = 1; count <= (time_.to - time_.from) / cycle + 1; ++count) {
        const UtcTime slot = data_.zone.to_utc(periods_after(data_.local(slot_of(**run)), cycle, count));
        if (known_until <= time_.from || slot > known_until + one_hour) expect(slot, basis);
      }
    }
  }

  const Snapshot& data_;
  Interval time_;
  bool knows_waiting_;
  UtcTime complete_from_;
  std::vector<ExpectedRun> all_;

  /// Of the job at hand.
  Series past_;
  const JobRun* like_ = nullptr;
  Seconds runtime_ = 0;
  Seconds long_runtime_ = 0;
  bool lacks_runtime_ = false;
};

}  // namespace

std::vector<ExpectedRun> project_runs(const Facts& facts, Interval time, bool from_export) {
  Projector projector(facts, time, from_export);
  for (const std::span<const JobRuns> group :
       group_dated_jobs(facts.data.jobs, facts.get<all_job_groups>(), facts.data.names)) {
    stop_if_cancelled();
    for (const Series& series : split_into_series(group, facts.data)) projector.add(series);
  }
  return std::move(projector).take();
}

}  // namespace basiscope
