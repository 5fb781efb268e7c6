#include "landscape/system_period.hpp"

#include "facts/retention_settings.hpp"
#include "rulebook/rulebook.hpp"
#include "rules/analysis.hpp"
#include "rules/jobs.hpp"
#include "rules/spool.hpp"
#include "schedule/work.hpp"

namespace basiscope {
namespace {

void count_ended_runs(const PeriodCase& system, SystemPeriod& review) {
  const Snapshot& data = system.jobs.context.data;
  std::map<std::string, SystemPeriod::FailingJob> failing;
  for (const JobRun& run : data.runs) {
    if (!has_ended(run.status) || !system.has(last_seen(run))) continue;
    const std::int64_t day = data.local(last_seen(run)).day();
    const std::int64_t cancelled = run.status == JobStatus::aborted ? std::int64_t{run.weight} : 0;
    review.runs += run.weight;
    review.cancelled[day] += cancelled;
    if (run.has_runtime()) review.runtime[day] += run.runtime() * run.weight;
    if (cancelled == 0) continue;
    const std::string label = job_label(run, data);
    SystemPeriod::FailingJob& job = failing[label];
    job = {label, job.cancelled + cancelled, std::max(job.latest, last_seen(run))};
  }
  for (auto& [label, job] : failing) review.failing.push_back(std::move(job));
  std::stable_sort(review.failing.begin(), review.failing.end(), [](const auto& a, const auto& b) {
    return std::tie(a.cancelled, a.latest) > std::tie(b.cancelled, b.latest);
  });
}

/// From the last list before the period on. A list has only the largest tables, so a table that it lacks
/// counts with its nearest size, and is no growth.
void add_sizes(const PeriodCase& system, SystemPeriod& review) {
  constexpr std::int64_t days_of_growth = 30;
  Query query(
      system.judged.store,
      R"(SELECT (system, name, day) IN memory_size AS is_memory, name, CAST(julianday(day) - julianday('1970-01-01') AS INTEGER), bytes
      FROM table_size WHERE system = ?1 AND as_of <= ?3 AND day >= coalesce((SELECT max(day) FROM table_size WHERE system = ?1 AND as_of <= ?2), '')
      ORDER BY is_memory, day)");
  std::map<std::string, std::int64_t> latest;
  std::int64_t total = 0;
  std::int64_t change = 0;
  for (query.with(system.judged.system.id, system.period.from, system.period.to); query.next();) {
    if (latest.empty()) review.is_size_in_memory = query.number(0) != 0;
    if (review.is_size_in_memory != (query.number(0) != 0)) break;
    const auto [table, is_new] = latest.try_emplace(std::string(query.text(1)), query.number(3));
    total += is_new ? query.number(3) : 0;
    change += query.number(3) - std::exchange(table->second, query.number(3));
    review.size[query.number(2)] = change;
  }
  for (auto& [day, size] : review.size) size += total;
  if (review.size.size() > 1)
    review.growth =
        Bytes{change * days_of_growth / (review.size.rbegin()->first - review.size.begin()->first)};
}

std::int64_t promised_at(const JudgedSystem& judged, const std::string& area, UtcTime state) {
  return judged.store.number("SELECT sum(rows) FROM promise WHERE (system, area, as_of) = (?, ?, ?)",
                             judged.system.id, area, state);
}

/// Findings that tell of the future, and acceptances that are about to end.
void add_prospects(const PeriodCase& system, const Report& end, SystemPeriod& review) {
  constexpr std::int64_t next_month = 31;
  const std::set<std::string_view> forecasts{rules::growth_limit.id, rules::spool_number_range.id,
                                             "number_range.filling", rules::job_slowing.id};
  for (const Finding& finding : end.findings) {
    if (finding.counts() && forecasts.contains(finding.rule.id))
      review.prospects.push_back({finding.heading(), finding.summary});
  }
  const std::int64_t last_day = review.zone.to_local(system.period.to).day();
  for (const Acceptance& each : system.judged.accepted) {
    if (each.until && *each.until >= last_day && *each.until <= last_day + next_month)
      review.prospects.push_back({say("{rule}: {subject}", find_rule(each.rule)->title, each.subject),
                                  say("It is accepted only until {day}.", Value::date(*each.until))});
  }
}

/// Each area is compared from its last state before the period, or else from its first.
void compare_states(const PeriodCase& system, std::vector<AreaStates> areas, SystemPeriod& review) {
  const JudgedSystem& judged = system.judged;
  UtcTime start;
  for (AreaStates& area : areas) {
    if (!area.before) area.before = area.first;
    if (area.are_two() && area.area != "growth") start = std::max(start, area.before);
    const SystemPeriod::FreedArea freed{area, freed_between(judged.store, judged.system, area),
                                        promised_at(judged, area.area, area.before)};
    if (freed.freed.value_or(Freed()).rows > 0 || (freed.promised_rows > 0 && area.are_two()))
      review.freed.push_back(freed);
    if (const std::int64_t rows = promised_at(judged, area.area, area.after); rows > 0)
      review.prospects.push_back(
          {say("Planned clean-up: {area}", area_label(area.area)),
           say("{rows:# row is|# rows are} older than the chosen retention, and can go.", rows)});
  }
  if (start) review.start = judged.at(start);
}

}  // namespace

Message area_label(const std::string& area) {
  const Result<Area> family = RetentionSettings().find_family(area);
  return family ? family_of(*family).label : verbatim(area);
}

SystemPeriod unknown_system(std::string name, const Zone& zone, Interval period) {
  SystemPeriod review{std::move(name), zone};
  const std::int64_t end = zone.to_local(period.to + 1).day();
  for (std::int64_t day = zone.to_local(period.from - 1).day() + 1; day < end; ++day)
    review.uncovered_days.push_back(day);
  review.days = std::ssize(review.uncovered_days);
  return review;
}

SystemPeriod review_period(const JudgedSystem& judged, const Context& context, Interval period) {
  const Context of_jobs = context.in(Area::jobs);
  const JobFilter all;
  const JobCase jobs(of_jobs, all);
  const PeriodCase system{judged, jobs, period};
  SystemPeriod review = unknown_system(judged.system.name, judged.system.zone, period);
  std::erase_if(review.uncovered_days, [&](std::int64_t day) { return system.covered.has_day(day); });
  if (context.data.runs_complete_since > period.from)
    review.end_of_gap = review.zone.to_local(context.data.runs_complete_since);
  // What is noted of "growth" is what the extractor has not seen.
  Query states(judged.store,
               "SELECT as_of, may_hide_failures FROM observation WHERE system = ? AND area = 'growth' AND "
               "as_of BETWEEN ? AND ? ORDER BY as_of");
  for (states.with(judged.system.id, period.from, period.to); states.next();) {
    const std::int64_t day = review.zone.to_local(states.time(0)).day();
    std::erase(review.blind_days, day);
    if (states.number(1) != 0) review.blind_days.push_back(day);
  }
  review.deadlines = kept_deadlines(system);
  for (const Incident& each : incidents_of(system, review.deadlines))
    (each.is_accepted ? review.accepted_incidents : review.incidents).push_back(each);
  count_ended_runs(system, review);

  // A covered period without a state of its own ends with the state that covers it.
  const UtcTime first = judged.store.time(
      "SELECT min(as_of) FROM observation WHERE system = ? AND as_of >= ?", judged.system.id, period.from);
  const UtcTime end = system.covered.has({period.to, period.to}) ? std::max(first, period.to) : period.to;
  const std::vector<AreaStates> areas = states_at(judged.store, judged.system, period.from, end);
  for (const AreaStates& area : areas)
    review.as_of = std::max(review.as_of, review.zone.to_local(area.after));
  if (review.as_of < review.zone.to_local(period.from)) return review;
  add_prospects(system, review.end.emplace(judged.at(end)), review);
  compare_states(system, areas, review);
  add_sizes(system, review);
  return review;
}

}  // namespace basiscope
