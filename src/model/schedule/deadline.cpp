#include "schedule/deadline.hpp"

#include "sap/clock_changes.hpp"
#include "schedule/absence.hpp"
#include "schedule/job_group.hpp"
#include "schedule/pace.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

class DeadlineJudge {
 public:
  DeadlineJudge(const ClientJob& job, UtcTime now, const Facts& facts)
      : job_(job), now_(now), facts_(facts) {}

  /// `lateness` is for how long after a deadline a start still belongs to it.
  std::optional<DeadlineState> judge(UtcTime deadline, Seconds lateness) {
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
    const auto is_due = [&](const Work& work) { return is_due_in(work, window); };
    if (state.run == nullptr)
      return (deadline <= now_ || has_stopped()) &&
                     std::any_of(job_.works().begin(), job_.works().end(), is_due)
                 ? std::optional(state)
                 : std::nullopt;
    if (!state.end) state.obstacle = &chains_.awaited_by(*state.run);
    if (state.end && state.end <= deadline)
      state.outcome = state.run->status == JobStatus::finished ? met : on_course;
    return state;
  }

 private:
  std::vector<const JobRun*> runs_in(Interval window) const {
    std::vector<const JobRun*> runs;
    for (const JobRun* run : job_.whole.runs) {
      if (run->status == JobStatus::unknown) continue;
      const UtcTime time = run->start ? run->start : chains_.awaited_by(*run).when();
      if (time >= window.from && time < window.to) runs.push_back(run);
    }
    return runs;
  }

  /// It will not run again by itself.
  bool has_stopped() {
    const JobRun& last = chains_.first_of(*job_.whole.runs.back());
    return find_absence(works_.of(last), now_, facts_, works_).lacks_successor;
  }

  /// A successor is due if the first job of its chain is, and it mostly follows on such days. Work that has
  /// no timetable is taken as daily, since the config expects something of it.
  bool is_due_in(const Work& work, Interval window) {
    const auto last = std::find_if(work.runs.rbegin(), work.runs.rend(), [&](const JobRun* run) {
      return run->start && slot_of(*run) < window.from &&
             (work.habit.is_inferred() || data_.definition(*run).period > 0);
    });
    if (last == work.runs.rend() || (work.habit.period == 0 && work.runs.size() < 2)) return false;
    const JobRun& first = chains_.first_of(**last);
    const Seconds lead = slot_of(**last) - slot_of(first);
    if (&first != *last && !is_due_in(works_.of(first), {window.from - lead, window.to - lead})) return false;
    const Work daily{.runs = work.habit.period > 0 ? std::vector<const JobRun*>() : work.runs,
                     .habit = {JobKind::regular, one_day, {{data_.local(slot_of(**last)).time_of_day()}}},
                     .model = work.model};
    bool is_due = false;
    timetable_of(work.habit.period > 0 ? work : daily, facts_)
        .for_each(slot_of(**last), data_.definition(**last).date_rule, window.to - 1, [&](const Due& due) {
          is_due = is_due || (due.time >= window.from && due.rest == Due::Rest::none);
        });
    return is_due;
  }

  Seconds usual_runtime(const JobRun& run) { return pace_of(works_.of(run), facts_).usual; }

  UtcTime end_of(const JobRun& run) {
    if (has_ended(run.status))
      return run.status == JobStatus::finished ? std::max(run.start, run.end) : UtcTime();
    const JobRun& first = chains_.awaited_by(run);
    const Seconds usual = usual_runtime(first);
    const bool overruns = first.status == JobStatus::running && usual > 0 &&
                          least_time_until_now(first.start, now_, data_) > 2 * usual + 10 * one_minute;
    if (overruns || first.status == JobStatus::aborted || first.status == JobStatus::scheduled ||
        first.status == JobStatus::suspended)
      return {};
    Seconds rest = 0;
    for (const JobRun* at = &run; at != &first; at = chains_.predecessor_of(*at)) rest += usual_runtime(*at);
    if (first.status == JobStatus::finished) return now_ + rest;
    const UtcTime start = first.start ? first.start : std::max(now_, first.planned);
    return std::max(now_ + 1, start + usual) + rest;
  }

  const ClientJob& job_;
  UtcTime now_;
  const Facts& facts_;
  const Chains& chains_ = facts_.get<Chains>();
  const Snapshot& data_ = facts_.data;
  WorkFinder works_{facts_};
};

}  // namespace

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
    for (ClientJob& job : jobs_by_client(members, facts))
      watched.push_back({name, duty_of(data.names[members.front().front().name], duties), std::move(job)});
  }
  return watched;
}

std::vector<DeadlineState> judge_deadlines(const WatchedJob& job, Interval time, UtcTime now,
                                           const Facts& facts) {
  const Snapshot& data = facts.data;
  const Seconds time_of_day = job.duty.deadline.value_or(0);
  // The days are cut halfway between a deadline and the usual next start.
  Sample after_deadline;
  for (const JobRun* run : job.runs.whole.runs) {
    if (run->start)
      after_deadline.add((data.local(run->start).time_of_day() - time_of_day + one_day) % one_day);
  }
  const Seconds lateness = std::max(3 * one_hour, after_deadline.median() / 2);
  const LocalTime passed((data.local(time.from).seconds() - time_of_day) / one_day * one_day + time_of_day);
  DeadlineJudge judge(job.runs, now, facts);
  std::vector<DeadlineState> states;
  for (LocalTime deadline = passed; deadline <= data.local(time.to) + one_day;
       deadline = deadline + one_day) {
    const std::optional<DeadlineState> state = judge.judge(data.zone.to_utc(deadline), lateness);
    if (state && (state->run != nullptr || data.coverage(TableId::jobs).has_all_outcomes()))
      states.push_back(*state);
  }
  return states;
}

}  // namespace basiscope
