#include "schedule/deadline.hpp"

#include "sap/clock_changes.hpp"
#include "schedule/interval.hpp"
#include "schedule/job_group.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

class DeadlineJudge {
 public:
  DeadlineJudge(const Series& series, UtcTime now, const Chains& chains, const Snapshot& data)
      : series_(series), now_(now), chains_(chains), data_(data) {}

  /// `lateness` is for how long after a deadline a start still belongs to it.
  std::optional<DeadlineState> judge(UtcTime deadline, Seconds lateness) const {
    using enum DeadlineState::Outcome;
    const Interval window{deadline + lateness - one_day, deadline + lateness};
    DeadlineState state{deadline <= now_ ? missed : at_risk, deadline};
    std::vector<const JobRun*> runs = runs_in(window);
    // Of a job that runs all day, yesterday's runs say nothing.
    if (constexpr std::ptrdiff_t few = 4; std::ssize(runs) > few)
      runs = runs_in({deadline - 2 * one_day / std::ssize(runs), deadline <= now_ ? deadline : window.to});
    for (const JobRun* run : runs) {
      const UtcTime end = end_of(*run);
      if (state.run == nullptr || !state.end || (end && end < state.end)) {
        state.run = run;
        state.end = end;
      }
    }
    if (state.run == nullptr)
      return (deadline <= now_ || lacks_successor()) && is_expected(window) ? std::optional(state)
                                                                            : std::nullopt;
    if (!state.end) state.obstacle = &chains_.awaited_by(*state.run);
    if (state.end && state.end <= deadline)
      state.outcome = state.run->status == JobStatus::finished ? met : on_course;
    return state;
  }

 private:
  std::vector<const JobRun*> runs_in(Interval window) const {
    std::vector<const JobRun*> runs;
    for (const JobRun* run : series_.runs) {
      if (run->status == JobStatus::unknown) continue;
      const UtcTime time = run->start ? run->start : chains_.awaited_by(*run).when();
      if (time >= window.from && time < window.to) runs.push_back(run);
    }
    return runs;
  }

  bool lacks_successor() const {
    const JobRun& last = *series_.runs.back();
    return has_ended(last.status) && data_.definition(last).period > 0 && data_.has_waiting_runs();
  }

  /// It ran on this day of both weeks before. One is enough if it also ran on the three days before, and a
  /// short export needs only two days.
  bool is_expected(Interval window) const {
    const auto first =
        std::find_if(series_.runs.begin(), series_.runs.end(), [](const JobRun* run) { return run->start; });
    if (first == series_.runs.end()) return false;
    const auto covered = [&](Seconds back) { return (*first)->start < window.to - back; };
    const auto ran = [&](Seconds back) { return !runs_in({window.from - back, window.to - back}).empty(); };
    const bool runs_daily = ran(one_day) && ran(2 * one_day) && ran(3 * one_day);
    if (covered(2 * one_week))
      return runs_daily ? ran(one_week) || ran(2 * one_week) : ran(one_week) && ran(2 * one_week);
    return covered(one_week) ? ran(one_week) && series_.runs.size() > 2 : ran(one_day) && ran(2 * one_day);
  }

  UtcTime end_of(const JobRun& run) const {
    if (has_ended(run.status))
      return run.status == JobStatus::finished ? std::max(run.start, run.end) : UtcTime();
    const JobRun& first = chains_.awaited_by(run);
    const Seconds usual = usual_runtime(first.name, data_);
    const bool overruns = first.status == JobStatus::running && usual > 0 &&
                          least_time_until_now(first.start, now_, data_) > 2 * usual + 10 * one_minute;
    if (overruns || first.status == JobStatus::aborted || first.status == JobStatus::scheduled ||
        first.status == JobStatus::suspended)
      return {};
    Seconds rest = 0;
    for (const JobRun* at = &run; at != &first; at = chains_.predecessor_of(*at))
      rest += usual_runtime(at->name, data_);
    if (first.status == JobStatus::finished) return now_ + rest;
    const UtcTime start = first.start ? first.start : std::max(now_, first.planned);
    return std::max(now_ + 1, start + usual) + rest;
  }

  const Series& series_;
  UtcTime now_;
  const Chains& chains_;
  const Snapshot& data_;
};

constexpr std::size_t latest_runs = 5;

}  // namespace

Seconds usual_runtime(Name job, const Snapshot& data) {
  const JobRuns runs = data.runs_of(job);
  Sample runtimes;
  for (auto run = runs.rbegin(); run != runs.rend() && runtimes.size() < latest_runs; ++run) {
    if (run->status == JobStatus::finished && run->has_runtime()) runtimes.add(run->runtime());
  }
  return runtimes.median();
}

std::vector<WatchedJob> jobs_with_deadlines(std::span<const JobRuns> jobs, const Facts& facts) {
  const Snapshot& data = facts.data;
  const std::vector<JobDuty>& duties = facts.system.jobs.duties;
  std::map<std::string, std::vector<JobRuns>> by_name;
  for (const JobRuns job_runs : jobs) {
    const std::string name = data.text(job_runs.front().name);
    if (!duty_of(name, duties).deadline) continue;
    const NamePattern pattern = pattern_of(name);
    by_name[pattern.dated && job_runs.size() <= 2 ? pattern.text : name].push_back(job_runs);
  }
  std::vector<WatchedJob> watched;
  for (const auto& [name, members] : by_name) {
    for (Series& series : split_into_series(members, data))
      watched.push_back({name, duty_of(data.names[members.front().front().name], duties), std::move(series)});
  }
  return watched;
}

std::vector<DeadlineState> judge_deadlines(const Series& series, Seconds time_of_day, UtcTime since,
                                           UtcTime now, const Facts& facts) {
  const Snapshot& data = facts.data;
  // The days are cut halfway between a deadline and the usual next start.
  Sample after_deadline;
  for (const JobRun* run : series.runs) {
    if (run->start)
      after_deadline.add((data.local(run->start).time_of_day() - time_of_day + one_day) % one_day);
  }
  const Seconds lateness = std::max(3 * one_hour, after_deadline.median() / 2);
  const LocalTime passed((data.local(since).seconds() - time_of_day) / one_day * one_day + time_of_day);
  const DeadlineJudge judge(series, now, facts.get<Chains>(), data);
  std::vector<DeadlineState> states;
  for (LocalTime deadline = passed; deadline <= data.local(now) + one_day; deadline = deadline + one_day) {
    const std::optional<DeadlineState> state = judge.judge(data.zone.to_utc(deadline), lateness);
    if (state && (state->run != nullptr || data.coverage(TableId::jobs).has_all_outcomes()))
      states.push_back(*state);
  }
  return states;
}

}  // namespace basiscope
