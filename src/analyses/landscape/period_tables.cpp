#include "landscape/period_views.hpp"
#include "report/bounds.hpp"

namespace basiscope {
namespace {

Table table_of_systems(const char* id, Phrase title, std::vector<TableColumn> columns, Message note = {}) {
  columns.insert(columns.begin(), {"system", say("System")});
  return {id, landscape_section, title, std::move(columns), std::move(note)};
}

Value day_in(const SystemPeriod& system, UtcTime time) {
  return Value::date(system.zone.to_local(time).day());
}

Message effects_of(const Incident& incident) {
  std::vector<Value> headings;
  headings.reserve(incident.effects.size());
  for (const Finding& effect : incident.effects) headings.emplace_back(effect.heading());
  return listed(std::move(headings), 3);
}

Message trend_between(const Report& before, const Report& now) {
  const std::pair was(before.count(Severity::critical), before.count(Severity::warning));
  const auto order = std::pair(now.count(Severity::critical), now.count(Severity::warning)) <=> was;
  if (std::is_eq(order)) return say("same");
  return std::is_gt(order)
             ? say("worse: was {critical} critical, {warnings:# warning|# warnings}", was.first, was.second)
             : say("better: was {critical} critical, {warnings:# warning|# warnings}", was.first, was.second);
}

}  // namespace

Table end_states_table(SystemPeriods systems) {
  Table table = table_of_systems("systems", say("Each system at the end of the period"),
                                 {{"state", say("Rating")},
                                  {"as_of", say("As of"), Unit::date},
                                  {"critical", say("Critical"), Unit::count},
                                  {"warnings", say("Warnings"), Unit::count},
                                  {"trend", say("Trend")},
                                  {"growth_bytes", say("Growth in 30 days"), Unit::bytes},
                                  {"top_issue", say("Top issue")}},
                                 say("Green means no finding in the areas that were added. Findings with one "
                                     "cause count once, and accepted "
                                     "ones not at all. Trend, growth and clean-up count from the last state "
                                     "before the period, or else from "
                                     "the first within it."));
  for (const SystemPeriod& system : systems) {
    const Value as_of = when(static_cast<bool>(system.as_of), Value::date(system.as_of.day()));
    if (!system.end) {
      table.rows.push_back(
          {system.name, say("no data"), as_of, {}, {}, {}, {}, say("Nothing was added in this period.")});
      continue;
    }
    const Report& end = *system.end;
    table.rows.push_back({system.name, word_of(end.rating), as_of, end.count(Severity::critical),
                          end.count(Severity::warning),
                          system.start ? trend_between(*system.start, end) : say("one state only"),
                          system.growth && !system.is_size_in_memory ? *system.growth : Value(),
                          end.rating >= Rating::yellow ? end.findings.front().heading() : Message()});
  }
  return table;
}

Table service_table(SystemPeriods systems, const ServiceTargets& targets) {
  Table table = table_of_systems("landscape_service", say("Each system over the whole period"),
                                 {{"state", say("Rating")},
                                  {"covered_days", say("Whole days covered"), Unit::count},
                                  {"kept", say("Deadlines kept"), Unit::share},
                                  {"incidents", say("Incidents"), Unit::count},
                                  {"why", say("Why")}},
                                 rating_scale(targets));
  for (const SystemPeriod& system : systems) {
    const ServiceLevel level(system, targets);
    const std::int64_t covered = system.days - std::ssize(system.uncovered_days);
    table.rows.push_back({system.name, word_of(level.rating), covered, level.deadlines.kept(),
                          when(covered > 0 || !system.incidents.empty(), std::ssize(system.incidents)),
                          level.why});
  }
  return table;
}

Table kept_deadlines_table(SystemPeriods systems) {
  Table table = table_of_systems("landscape_deadlines", say("Deadlines"),
                                 {{"job", say("Job")},
                                  {"deadline", say("Deadline")},
                                  {"days", say("Days"), Unit::count},
                                  {"missed", say("Missed"), Unit::count},
                                  {"kept", say_as("a deadline", "Kept"), Unit::share},
                                  {"latest", say("Last missed"), Unit::date},
                                  {"owner", say("Owner")}},
                                 say("The deadlines are those of the config. A day counts if the job was due "
                                     "by its calendar, and the history covers the time of the deadline."));
  for (const SystemPeriod& system : systems) {
    for (const KeptDeadline& each : system.deadlines) {
      const DeadlineTally tally{each.days, std::ssize(each.misses)};
      table.rows.push_back({system.name, each.job, Value::clock(each.duty.deadline.value_or(0)), tally.days,
                            tally.missed, tally.kept(),
                            each.misses.empty() ? Value() : day_in(system, each.misses.back().deadline),
                            each.duty.owner});
    }
  }
  return table;
}

Table incidents_table(SystemPeriods systems) {
  Table table = table_of_systems("landscape_incidents", say("Incidents"),
                                 {{"severity", say("Severity")},
                                  {"from", say("Began"), Unit::time},
                                  {"duration_s", say("Duration"), Unit::seconds},
                                  {"what", say("What")},
                                  {"to", say("Over by"), Unit::time}},
                                 say("A job's incident lasts until a later run has finished its work. Unless "
                                     "it is critical, it is listed from "
                                     "{time} on. An open one counts up to the end of the period, or of the "
                                     "data. Interfaces are seen only when exports are "
                                     "added. Accepted ones come last, and are neither counted nor rated.",
                                     Value::seconds(shortest_incident)));
  const auto add = [&](const SystemPeriod& system, Phrase word, const Incident& each) {
    table.rows.push_back(
        {system.name, word, system.zone.to_local(each.from),
         at_most(each.over > each.seen, Value::seconds(std::max(each.seen, each.over) - each.from)),
         effects_of(each), each.over ? Value(system.zone.to_local(each.over)) : say("still open")});
  };
  for (const auto& [severity, word] :
       {std::pair(Severity::critical, say("critical")), {Severity::warning, say("warning")}}) {
    for (const SystemPeriod& system : systems) {
      for (const Incident& each : system.incidents) {
        if (each.severity() == severity) add(system, word, each);
      }
    }
  }
  for (const SystemPeriod& system : systems) {
    for (const Incident& each : system.accepted_incidents) add(system, say("accepted"), each);
  }
  return table;
}

Table ended_runs_table(SystemPeriods systems) {
  Table table = table_of_systems("landscape_runs", say("Job runs that ended in the period"),
                                 {{"runs", say("Runs"), Unit::count},
                                  {"cancelled", say("Cancelled"), Unit::count},
                                  {"share", say("Share"), Unit::share},
                                  {"jobs", say("Jobs affected"), Unit::count}});
  for (const SystemPeriod& system : systems) {
    std::int64_t cancelled = 0;
    for (const SystemPeriod::FailingJob& job : system.failing) cancelled += job.cancelled;
    if (system.runs > 0)
      table.rows.push_back({system.name, system.runs, cancelled, Value::share(ratio(cancelled, system.runs)),
                            std::ssize(system.failing)});
  }
  return table;
}

Table failing_jobs_table(SystemPeriods systems) {
  constexpr std::size_t most = 5;
  Table table = table_of_systems("landscape_failures", say("The jobs that were cancelled most often"),
                                 {{"job", say("Job")},
                                  {"cancelled", say("Cancelled"), Unit::count},
                                  {"latest", say("Latest"), Unit::time}},
                                 say("Up to five of each system."));
  for (const SystemPeriod& system : systems) {
    for (const SystemPeriod::FailingJob& job :
         std::span(system.failing).first(std::min(most, system.failing.size())))
      table.rows.push_back({system.name, job.job, job.cancelled, system.zone.to_local(job.latest)});
  }
  return table;
}

Table freed_table(SystemPeriods systems) {
  Table table = table_of_systems("landscape_freed", say("What clean-up has really freed"),
                                 {{"area", say("Area")},
                                  {"gone_rows", say("Rows gone"), Unit::count},
                                  {"freed_bytes", say("Their size"), Unit::bytes, true},
                                  {"freed_memory_bytes", label_of(Space::memory), Unit::bytes},
                                  {"freed_disk_bytes", label_of(Space::disk), Unit::bytes},
                                  {"promised_rows", say("Rows planned"), Unit::count},
                                  {"from", say("From"), Unit::date},
                                  {"to", say("To"), Unit::date}},
                                 say("Rows that an export had and a later whole one lacks. Without that, it "
                                     "is not known. Their sizes are estimates. The disk "
                                     "usually shrinks only after a reorganisation."));
  for (const SystemPeriod& system : systems) {
    for (const auto& [area, known, promised] : system.freed) {
      const Freed freed = known.value_or(Freed());
      table.rows.push_back({system.name, area_label(area.area), when(known.has_value(), freed.rows),
                            freed.bytes(), freed.memory(), freed.disk(), when(promised > 0, promised),
                            day_in(system, area.before), day_in(system, area.after)});
    }
  }
  return table;
}

Table prospects_table(SystemPeriods systems) {
  Table table = table_of_systems("landscape_outlook", say("What is coming"),
                                 {{"what", say("What")}, {"detail", say("Detail")}},
                                 say("As it was known at the end of the period: limits that come near, jobs "
                                     "that slow down, planned clean-up, "
                                     "and acceptances that end within a month."));
  for (const SystemPeriod& system : systems) {
    for (const auto& [what, detail] : system.prospects) table.rows.push_back({system.name, what, detail});
  }
  return table;
}

}  // namespace basiscope
