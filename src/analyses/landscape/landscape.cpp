#include "landscape/landscape.hpp"

#include "landscape/period_views.hpp"
#include "report/bounds.hpp"

namespace basiscope {
namespace {

/// "November 2026", or its first and last day.
Message name_of_period(const LandscapeQuestion& question) {
  constexpr std::array months{say("January"),   say("February"), say("March"),    say("April"),
                              say("May"),       say("June"),     say("July"),     say("August"),
                              say("September"), say("October"),  say("November"), say("December")};
  const CalendarDate first = calendar_date(question.first_day);
  const bool is_month = first.day == 1 && calendar_date(question.last_day + 1).day == 1 &&
                        question.last_day - question.first_day < 31;
  return is_month
             ? say("{month} {year}", months[static_cast<std::size_t>(first.month - 1)], Value::id(first.year))
             : say("{from} to {to}", Value::date(question.first_day), Value::date(question.last_day));
}

Message title_of(const LandscapeQuestion& question) {
  const Message period = name_of_period(question);
  if (!question.is_service_report) return say("System landscape, {period}", period);
  return question.group.empty() ? say("Service report, {period}", period)
                                : say("Service report for {group}, {period}", question.group, period);
}

/// Orders the systems from the worst, where what is not known is worse than green, and rates all by the
/// first.
void rate_systems(std::vector<SystemPeriod>& systems, const LandscapeQuestion& question, Report& report) {
  using enum Rating;
  const auto rating_of = [&](const SystemPeriod& system) {
    if (question.is_service_report) return ServiceLevel(system, question.targets).rating;
    return system.end ? system.end->rating : unrated;
  };
  std::map<Rating, std::int64_t> count;
  auto rest = systems.begin();
  for (const Rating rating : {red, yellow, unrated, green}) {
    const auto end = std::stable_partition(
        rest, systems.end(), [&](const SystemPeriod& each) { return rating_of(each) == rating; });
    count[rating] = end - std::exchange(rest, end);
  }
  if (!systems.empty()) report.rating = rating_of(systems.front());
  report.verdict = count[unrated] > 0
                       ? say("{systems:# system|# systems}: {red} red, {yellow} yellow, {green} green, "
                             "{others} not rated.",
                             systems.size(), count[red], count[yellow], count[green], count[unrated])
                       : say("{systems:# system|# systems}: {red} red, {yellow} yellow, {green} green.",
                             systems.size(), count[red], count[yellow], count[green]);
}

void add_totals(SystemPeriods systems, const LandscapeQuestion& question, Report& report) {
  DeadlineTally deadlines;
  Freed freed;
  std::int64_t incidents = 0;
  std::int64_t days = 0;
  std::int64_t covered = 0;
  for (const SystemPeriod& system : systems) {
    deadlines.add(system.deadlines);
    incidents += std::ssize(system.incidents);
    days += system.days;
    covered += system.days - std::ssize(system.uncovered_days);
    for (const SystemPeriod::FreedArea& area : system.freed) freed += area.freed.value_or(Freed());
  }
  const auto add = [&](const char* key, Phrase label, Value value, bool is_headline = false) {
    report.metrics.push_back(
        {{key, label, std::move(value)},
         {},
         is_headline && question.is_service_report ? Metric::Rank::headline : Metric::Rank::in_a_table});
  };
  add("landscape.systems", say("Systems"), std::ssize(systems));
  add("landscape.deadline_days", say("Deadlines due"), deadlines.days);
  add("landscape.deadlines_missed", say("Deadlines missed"), deadlines.missed);
  add("landscape.deadlines_kept", say("Deadlines kept"), deadlines.kept(), true);
  add("landscape.incidents", say("Incidents"), incidents, covered + incidents > 0);
  const bool is_disk = freed.size.disk.count > 0 || freed.size.memory.count == 0;
  add("landscape.freed_bytes", is_disk ? say("Freed on disk, estimated") : say("Freed in memory, estimated"),
      freed.size.disk.count > 0 ? freed.disk() : at_most(freed.is_bound, freed.size.bytes),
      freed.size.bytes.count > 0);
  add("landscape.freed_memory_bytes", say("Freed in memory, estimated"), freed.memory(),
      is_disk && freed.size.memory.count > 0);
  add("landscape.covered", say("Days covered by the history"), Value::share(ratio(covered, days)), true);
  if (!question.is_service_report) return;
  if (deadlines.days > 0)
    report.verdict.add(say("{kept} of {days:# deadline|# deadlines} kept.", deadlines.days - deadlines.missed,
                           deadlines.days));
  if (covered < days) report.verdict.add(say("The history does not cover the whole period."));
  if (std::ranges::any_of(systems,
                          [](const SystemPeriod& each) { return static_cast<bool>(each.end_of_gap); }))
    report.verdict.add(say("Missed runs before a gap in the history were not looked for."));
}

}  // namespace

Report landscape_report(std::vector<SystemPeriod> systems, const LandscapeQuestion& question) {
  Report report{.title = title_of(question), .assumptions = {size_convention}, .layout = Layout::paper};
  rate_systems(systems, question, report);
  add_totals(systems, question, report);
  const auto add = [&](Table table) {
    table.printed_rows = table.rows.size();
    report.main_tables.push_back(table.id);
    report.key_parts.push_back(table.id);
    report.add(std::move(table));
  };
  add(end_states_table(systems));
  add(service_table(systems, question.targets));
  add(kept_deadlines_table(systems));
  add(incidents_table(systems));
  for (Chart& chart : period_charts(systems, question.first_day, question.last_day)) {
    report.key_parts.push_back(chart.id);
    report.add(std::move(chart));
  }
  add(ended_runs_table(systems));
  add(failing_jobs_table(systems));
  add(freed_table(systems));
  add(prospects_table(systems));
  // A customer reads about the period first, and last how it ended.
  if (question.is_service_report)
    std::rotate(report.key_parts.begin(), report.key_parts.begin() + 1, report.key_parts.end());
  return report;
}

}  // namespace basiscope
