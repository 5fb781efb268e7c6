#include "facts/clean_up_health.hpp"

#include <algorithm>
#include <cmath>

#include "facts/chosen_retention.hpp"
#include "facts/message_expiry.hpp"
#include "facts/observed_retention.hpp"
#include "facts/program_runs.hpp"

namespace basiscope {
namespace {

ProgramHealth follow_runs(const HousekeepingProgram& program, std::span<const ProgramRun> runs, UtcTime now,
                          const Snapshot& data) {
  ProgramHealth health{&program, std::string(program.program)};
  std::map<std::pair<Name, Name>, std::pair<std::int64_t, const ProgramRun*>> streaks;
  for (const ProgramRun& each : runs) {
    const JobRun& run = *each.run;
    health.jobs.insert(data.text(run.name));
    health.last_start = std::max(health.last_start, run.start);
    if (is_pending(run.status) && (!run.planned || run.planned + one_day > now)) health.next = &run;
    if (!has_ended(each.status)) continue;
    ++health.ended;
    health.name = data.text(each.program);
    auto& [streak, latest] = streaks[{run.name, data.definition(run).client}];
    streak = each.status == JobStatus::aborted ? streak + 1 : 0;
    latest = &each;
    if (streak == 0) health.last_success = &run;
  }
  for (const auto& [job, entry] : streaks) {
    const auto& [streak, latest] = entry;
    // A job that failed and was given up does not count once another has taken over.
    const bool replaced = health.last_success != nullptr &&
                          health.last_success->when() > latest->run->when() &&
                          (data.definition(*latest->run).repeats == JobDefinition::Repeats::no ||
                           now - latest->run->when() > 2 * program.period);
    if (streak <= health.streak || replaced) continue;
    health.streak = streak;
    health.failure = latest->run;
    health.name = data.text(latest->program);
  }
  return health;
}

/// Notes in `health` the rows that a program which finishes should have removed, if they are enough to tell.
bool leaves_old_rows(ProgramHealth& health, const Facts& facts) {
  constexpr double standard_days = 14;
  constexpr std::int64_t fewest_rows = 10;
  const std::optional<Area> area = health.program->cleans;
  const ObservedRetention* const seen = area ? observed_retention(facts, *area) : nullptr;
  if (seen == nullptr || health.last_success == nullptr) return false;
  const double longest = facts.thresholds[longest_retention_days];
  const double stated = stated_days(facts, *area);
  const double expected = stated > 0                       ? stated + 2
                          : seen->typical.count <= longest ? 2 * std::max(seen->typical.count, standard_days)
                                                           : longest;
  const UtcTime now = facts.as_of.of(*area);
  const UtcTime rows_seen = facts.data.coverage(family_of(*area).exports.front()).seen_at(now);
  const Days since_success = Days::of(now - std::min(rows_seen, health.last_success->when()));
  health.limit = {std::ceil(expected) + std::floor(std::max(0.0, since_success.count))};
  health.old_rows = seen->rows_from_age(std::llround(health.limit.count));
  if (*area == Area::jobs && stated <= 0 && health.old_rows >= fewest_rows)
    health.old_rows = runs_kept_without_reason(facts, health.limit);
  return health.old_rows >= fewest_rows && health.old_rows * 100 >= seen->rows_from_age(0);
}

/// Whether the exports would show a run of the program if there were one.
bool would_be_seen(const HousekeepingProgram& program, const ProgramRuns& runs, const Snapshot& data) {
  const auto found = runs.by_program.find(&program);
  const bool steps_lack_their_runs = found != runs.by_program.end() && found->second.empty();
  const JobRuns standard = data.runs_of(data.names.find(program.standard_job).value_or(Name::none));
  const bool runs_lack_their_steps =
      !standard.empty() && records_of(data.steps, standard.front().name).empty();
  // "About two periods": an export of 14 days holds slightly less than two weeks.
  return runs.covered >= program.period * 19 / 10 && !steps_lack_their_runs && !runs_lack_their_steps &&
         shows_all_programs(data);
}

ProgramHealth::State judge_program(ProgramHealth& health, const ProgramRuns& runs, const Facts& facts) {
  using enum ProgramHealth::State;
  const HousekeepingProgram& program = *health.program;
  if (health.failure != nullptr) return failing;
  const bool ran_lately =
      health.last_start && std::min(runs.known_until, facts.data.last_job_activity) - health.last_start <=
                               std::max(program.period * 21 / 10, one_day);
  if (ran_lately || health.next != nullptr)
    return leaves_old_rows(health, facts) ? ineffective : ran_lately ? ok : scheduled;
  if (!would_be_seen(program, runs, facts.data)) return not_known;
  return program.need == HousekeepingProgram::Need::optional ? stopped : missing;
}

}  // namespace

bool shows_all_programs(const Snapshot& data) {
  const Coverage& jobs = data.coverage(TableId::jobs);
  const auto is_by_date = [](const auto& limit) {
    return limit.first == Coverage::Limit::since || limit.first == Coverage::Limit::day;
  };
  return std::all_of(jobs.limits.begin(), jobs.limits.end(), is_by_date) &&
         !data.coverage(TableId::steps).lacks_any_rows();
}

CleanUpHealth::CleanUpHealth(const Facts& facts) {
  if (!facts.data.has(TableId::steps) || !facts.data.has_jobs()) return;
  const ProgramRuns runs(facts);
  covered = runs.covered;
  jobs_without_steps = runs.jobs_without_steps;
  for (const HousekeepingProgram& program : housekeeping_programs) {
    const auto found = runs.by_program.find(&program);
    const bool is_named = found != runs.by_program.end();
    if (!is_named && program.need == HousekeepingProgram::Need::optional) continue;
    ProgramHealth& health = programs.emplace_back(
        follow_runs(program, is_named ? found->second : std::span<const ProgramRun>(),
                    std::min(runs.known_until, facts.as_of.of(Area::jobs)), facts.data));
    health.state = judge_program(health, runs, facts);
  }
}

const ProgramHealth* CleanUpHealth::of(Area area) const {
  const auto found = std::find_if(programs.begin(), programs.end(),
                                  [&](const ProgramHealth& each) { return each.program->cleans == area; });
  return found == programs.end() ? nullptr : &*found;
}

bool clean_up_is_broken(const Facts& facts, Area area) {
  if (area == Area::messages) return facts.get<MessageExpiry>().overdue.shows_a_fault();
  const ProgramHealth* const program = facts.get<CleanUpHealth>().of(area);
  return program != nullptr &&
         (program->state == ProgramHealth::State::missing || program->state == ProgramHealth::State::failing);
}

}  // namespace basiscope
