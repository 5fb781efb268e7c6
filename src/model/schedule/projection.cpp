#include "schedule/projection.hpp"

#include <algorithm>

#include "facts/complete_runs.hpp"
#include "sap/housekeeping_programs.hpp"
#include "schedule/absence.hpp"
#include "schedule/chains.hpp"
#include "schedule/job_group.hpp"
#include "schedule/pace.hpp"
#include "util/cancel.hpp"

namespace basiscope {
namespace {

using Basis = ExpectedRun::Basis;

class Projector {
 public:
  Projector(const Facts& facts, Interval time, bool from_export)
      : facts_(facts), time_(time), knows_waiting_(from_export && facts.data.has_waiting_runs()) {}

  void add(const Work& work) {
    work_ = &work;
    pace_ = pace_of(work, facts_, time_.from);
    const JobRun* last = nullptr;
    bool has_period = false;
    for (const JobRun* run : work.runs) {
      if (run->start && slot_of(*run) <= time_.from) last = run;
      if (run->status == JobStatus::running && run->start <= time_.from) add_active(*run);
      if (!knows_waiting_ || !is_pending(run->status) || !run->planned ||
          data_.definition(*run).event != Name::none)
        continue;
      has_period = has_period || data_.definition(*run).period > 0;
      add_waiting(*run);
    }
    // A successor comes with its predecessor.
    if (last == nullptr || has_period || chains_.predecessor_of(*last) != nullptr) return;
    const Habit& habit = work.habit;
    if (habit.kind == JobKind::month_end) {
      repeat(one_month, Basis::pattern);
    } else if (habit.period > 0) {
      add_by_timetable(*last);
    } else {
      const bool has_a_week = time_.from - facts_.get<runs_complete_from>() >= one_week - one_hour;
      repeat(has_a_week ? one_week : one_day,
             habit.kind == JobKind::ad_hoc || work.runs.size() < 3 ? Basis::ad_hoc : Basis::pattern);
    }
  }

  std::vector<ExpectedRun> take() && {
    std::stable_sort(all_.begin(), all_.end(),
                     [](const ExpectedRun& a, const ExpectedRun& b) { return a.busy.from < b.busy.from; });
    return std::move(all_);
  }

 private:
  /// A run of a chain, and when it starts after the end of the first.
  struct Follower {
    const JobRun* like;
    Seconds delay;
    Pace pace;
  };

  const std::vector<Follower>& followers_of(const JobRun& first) {
    const auto [known, is_new] = followers_.try_emplace(&first);
    std::map<const JobRun*, Seconds> ends;
    for (const JobRun* run : is_new ? chains_.after(first) : std::vector<const JobRun*>()) {
      const Pace pace = pace_of(works_.of(*run), facts_, time_.from);
      known->second.push_back({run, ends[chains_.predecessor_of(*run)], pace});
      ends[run] = known->second.back().delay + pace.usual;
    }
    return known->second;
  }

  /// The run whose successors show what follows `run`: itself, or the latest of its work that finished. Of
  /// chains that are planned for the same time, each has its own.
  const JobRun& model_of(const JobRun& run) const {
    const std::vector<const JobRun*>& runs = work_->runs;
    if (chains_.links().empty() || (!chains_.after(run).empty() && run.status != JobStatus::aborted))
      return run;
    const auto is_twin = [&](const JobRun* other) { return other < &run && slot_of(*other) == slot_of(run); };
    const auto twins = std::count_if(runs.begin(), runs.end(), is_twin);
    auto model = std::find_if(runs.rbegin(), runs.rend(), [&](const JobRun* each) {
      return each->status == JobStatus::finished && each->start <= time_.from;
    });
    if (runs.rend() - model > twins) model += twins;
    return model == runs.rend() ? run : **model;
  }

  void add_followers(const JobRun& model, Interval first, Basis basis) {
    if (chains_.links().empty()) return;
    for (const auto& [like, delay, pace] : followers_of(model)) {
      const UtcTime start = std::max(first.to + delay, time_.from + 1);
      if (start <= time_.to)
        all_.push_back(
            {like, {start, start + pace.usual}, pace.long_runtime, basis, !pace.is_known, first.from});
    }
  }

  void expect(const JobRun& like, const JobRun& model, UtcTime start, Basis basis) {
    if (start <= time_.from || start > time_.to) return;
    all_.push_back({&like, {start, start + pace_.usual}, pace_.long_runtime, basis, !pace_.is_known});
    add_followers(model, {start, start + pace_.usual}, basis == Basis::ad_hoc ? basis : Basis::predecessor);
  }

  void add_active(const JobRun& run) {
    if (time_.from - run.start > one_week) return;
    // One that is beyond all that is known of it may go on for as long again.
    const Seconds longest =
        run.start + pace_.long_runtime > time_.from ? pace_.long_runtime : 2 * (time_.from - run.start) + 1;
    const UtcTime end = std::max(time_.from, run.start + pace_.usual);
    all_.push_back({&run, {run.start, end}, longest, Basis::active, !pace_.is_known});
    add_followers(model_of(run), {run.start, end}, Basis::predecessor);
  }

  void add_waiting(const JobRun& run) {
    const JobDefinition& definition = data_.definition(run);
    // One that is long overdue is stuck, and plans no successor.
    if (time_.from - run.planned > std::max<Seconds>(one_hour, definition.period)) return;
    if (definition.start_window > 0 && run.planned + definition.start_window < time_.from) return;
    const JobRun& model = model_of(run);
    expect(run, model, std::max(run.planned, time_.from + 1),
           definition.period > 0 ? Basis::period : Basis::released);
    if (definition.period == 0 || definition.period != work_->habit.period) return;
    timetable_of(*work_, facts_).for_each(run.planned, definition.date_rule, time_.to, [&](const Due& due) {
      if (is_expected(due)) expect(run, model, due.time, Basis::period);
    });
  }

  static bool is_expected(const Due& due) {
    return due.rest == Due::Rest::none || due.rest == Due::Rest::unseen;
  }

  /// It has stopped if SAP has no successor for it, or if it has left out two days or an hour's runs.
  void add_by_timetable(const JobRun& last) {
    const Habit& habit = work_->habit;
    const Absence absence = find_absence(*work_, time_.from, facts_, works_);
    const std::int64_t most = habit.period >= one_day ? 2 * std::max<std::int64_t>(1, std::ssize(habit.times))
                                                      : std::max<Seconds>(3, one_hour / habit.period);
    const bool has_stopped =
        !absence.gaps.empty() && absence.gaps.back().open_ended && absence.gaps.back().count >= most;
    if ((absence.lacks_successor && knows_waiting_) || has_stopped ||
        (work_->is_replaced && habit.is_inferred()) || time_.from - slot_of(last) > one_week + habit.period)
      return;
    const JobRun& latest = knows_waiting_ && work_->runs.back()->planned ? *work_->runs.back() : last;
    const JobRun& model = model_of(last);
    timetable_of(*work_, facts_)
        .for_each(slot_of(latest), data_.definition(latest).date_rule, time_.to, [&](const Due& due) {
          const auto own = std::find_if(habit.times.begin(), habit.times.end(), [&](DailyTime each) {
            return each.at == data_.local(due.time).time_of_day();
          });
          const DailyTime row = own == habit.times.end() ? DailyTime() : *own;
          for (std::int64_t nth = 0; nth < row.runs && is_expected(due); ++nth)
            expect(last, model, due.time + nth * row.step,
                   habit.is_inferred() ? Basis::pattern : Basis::period);
        });
  }

  /// Work without a timetable brings the load of its last `cycle` again.
  void repeat(Seconds cycle, Basis basis) {
    const Habit every{JobKind::periodic, cycle};
    const JobDefinition plain;
    const Timetable dates(every, plain, {}, facts_);
    for (auto run = work_->runs.rbegin(); run != work_->runs.rend() && (*run)->when() > time_.from - cycle;
         ++run) {
      if (!(*run)->start || (*run)->start > time_.from) continue;
      dates.for_each(slot_of(**run), {}, time_.to,
                     [&](const Due& due) { expect(**run, **run, due.time, basis); });
    }
  }

  const Facts& facts_;
  const Snapshot& data_ = facts_.data;
  const Chains& chains_ = facts_.get<Chains>();
  Interval time_;
  bool knows_waiting_;
  WorkFinder works_{facts_};
  std::map<const JobRun*, std::vector<Follower>> followers_;
  std::vector<ExpectedRun> all_;
  /// The work at hand.
  const Work* work_ = nullptr;
  Pace pace_;
};

}  // namespace

std::vector<ExpectedRun> project_runs(const Facts& facts, Interval time, bool from_export) {
  Projector projector(facts, time, from_export);
  for (const std::span<const JobRuns> group :
       group_dated_jobs(facts.data.jobs, facts.get<all_job_groups>(), facts.data.names)) {
    stop_if_cancelled();
    for (const ClientJob& job : jobs_by_client(group, facts, from_export ? UtcTime() : time.from)) {
      for (const Work& work : job.works()) projector.add(work);
    }
  }
  return std::move(projector).take();
}

bool is_standstill(const Facts& facts, UtcTime now) {
  const UtcTime last = facts.data.last_job_activity;
  const UtcTime overdue = now - scaled(facts.thresholds[overdue_minutes], one_minute);
  if (!last || !facts.data.has_job_field("STRTTIME") || overdue <= last) return false;
  if (now - last > one_day) return true;
  const std::vector<ExpectedRun> runs = project_runs(facts, {last, overdue}, true);
  return std::any_of(runs.begin(), runs.end(), [&](const ExpectedRun& run) {
    // A learned time is not exact.
    return run.basis < Basis::pattern || (run.basis == Basis::pattern && run.busy.from < overdue - one_hour &&
                                          facts.data.definition(*run.like).event == Name::none);
  });
}

}  // namespace basiscope
