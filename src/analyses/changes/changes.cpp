#include "changes/changes.hpp"

#include <fmt/core.h>

#include "changes/proof.hpp"
#include "history/recent_runs.hpp"
#include "options/options.hpp"
#include "report/daily_window.hpp"
#include "rulebook/rulebook.hpp"
#include "rules/jobs.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

constexpr Phrase changes_section = say("Changes");

/// A job may have a new name each day, and a shortage other times.
bool is_about_the_same(const Finding& a, const Finding& b) {
  if (a.rule.id != b.rule.id) return false;
  if (a.subject == b.subject) return true;
  if (a.rule.id == rules::job_saturation.id) return is_same_window(a.subject, b.subject);
  if (!a.rule.is_about_jobs || a.rule.id == rules::job_silence.id) return false;
  const NamePattern group = pattern_of(a.subject);
  return group.dated && group.text == pattern_of(b.subject).text;
}

/// The highest severity that the same finding has among `others`. None is as good as a note.
Severity severity_among(const std::vector<Finding>& others, const Finding& finding) {
  Severity severity = Severity::info;
  for (const Finding& other : others) {
    if (other.severity > severity && is_about_the_same(finding, other)) severity = other.severity;
  }
  return severity;
}

/// Without the areas that were first added after `from`, of which nothing is known before.
FindingChanges changes_since(const JudgedSystem& judged, UtcTime from, UtcTime to) {
  Report after = judged.at(to);
  for (const AreaStates& area : states_at(judged.store, judged.system, from, UtcTime::max())) {
    if (!area.before)
      std::erase_if(after.findings, [&](const Finding& each) { return area_that_shows(each) == area.area; });
  }
  FindingChanges changes =
      compare_findings(stored_state(judged.store, judged.system, from, judged.accepted), after);
  std::erase_if(changes[Change::resolved], [&](const Finding& each) { return !judged.would_show(each, to); });
  return changes;
}

/// The areas of one sitting may have been added one by one, so the state before is one that has been followed
/// up by `time`. Unknown if there is none.
UtcTime state_before(const JudgedSystem& judged, UtcTime time) {
  return judged.store.time(
      R"(SELECT max(as_of) FROM observation AS old WHERE system = ?1 AND area <> 'growth' AND EXISTS (SELECT 1 FROM observation
      WHERE (system, area) = (old.system, old.area) AND as_of > old.as_of AND as_of <= ?2))",
      judged.system.id, time);
}

/// Without a state that was followed up, it is the first sitting. Unknown if there is none before `to`.
UtcTime start_of_comparison(const JudgedSystem& judged, UtcTime wanted, UtcTime to) {
  const auto last_by = [&](UtcTime limit) {
    return judged.store.time("SELECT max(as_of) FROM observation WHERE system = ? AND as_of <= ?",
                             judged.system.id, limit);
  };
  if (const UtcTime from = last_by(wanted ? wanted : state_before(judged, to))) return from;
  const UtcTime first =
      judged.store.time("SELECT min(as_of) FROM observation WHERE system = ?", judged.system.id);
  return last_by(std::min(first + one_hour, to - 1));
}

void add_finding_changes(FindingChanges changes, const std::vector<AreaStates>& areas, Report& report) {
  Table table{
      "finding_changes",
      changes_section,
      say("Findings that changed"),
      {{"change", say("Change")},
       {"severity", say("Severity")},
       {"rule", say("Rule")},
       {"subject", say("Subject")},
       {"summary", say("Summary")},
       {"rule_id", say("Rule id"), Unit::text, true}},
      say("Only findings that count for the rating: no notes, no accepted ones, and one for each cause. A "
          "finding is also resolved when the rows that showed it are gone or too old to count, or a "
          "threshold has changed.")};
  for (const AreaStates& area : areas) {
    if (area.are_two() || area.area == "growth") continue;
    report.assumptions.push_back(
        area.before
            ? say("The area {area} was not added again in this time, so it is not compared.", area.area)
            : say("The area {area} was first added in this time, so it is not compared.", area.area));
  }
  constexpr std::array change_words{say("new"), say("worse"), say("resolved"), say("better")};
  constexpr std::array severities{say("info"), say("warning"), say("critical")};
  for (const auto& [change, findings] : changes) {
    if (change == Change::unchanged) continue;
    for (const Finding& each : findings)
      table.rows.push_back({change_words[static_cast<std::size_t>(change)],
                            severities[static_cast<std::size_t>(each.severity)], rule_term(each.rule.id),
                            each.shown_subject(), each.summary, each.rule.id});
  }
  const auto count = [&](const char* key, Phrase label, Change change) {
    report.metrics.push_back({{key, label, std::ssize(changes[change])}, {}, Metric::Rank::headline});
  };
  count("changes.new", say("New findings"), Change::is_new);
  count("changes.resolved", say("Resolved"), Change::resolved);
  count("changes.worse", say("Worse"), Change::worse);
  count("changes.unchanged", say("Unchanged"), Change::unchanged);
  report.verdict.add(say("{new:# finding is|# findings are} new, and {resolved} resolved.",
                         changes[Change::is_new].size(), changes[Change::resolved].size()));
  report.add(std::move(table));
}

void add_size_changes(const HistoryStore& store, const StoredSystem& system, const ChangeQuestion& question,
                      Report& report) {
  Table table{"size_changes",
              changes_section,
              say("Table sizes, as the database measured them"),
              {{"table", say("Table")},
               {"before_bytes", say("Before"), Unit::bytes},
               {"after_bytes", say("After"), Unit::bytes},
               {"change_bytes", say("Change"), Unit::bytes},
               {"change_rows", say("Change in rows"), Unit::count},
               {"before_day", say("From"), Unit::date},
               {"after_day", say("To"), Unit::date},
               {"space", say("Size")}},
              say("Deleting rows usually frees no disk space until the database reorganises the table.")};
  Query query(
      store,
      R"(SELECT a.name, a.bytes, b.bytes, b.rows - a.rows, a.day, b.day, (?1, b.name, b.day) IN memory_size
      FROM (SELECT name, day, rows, bytes, max(as_of) FROM table_size WHERE system = ?1 AND as_of <= ?2 GROUP BY name) AS a
      JOIN (SELECT name, day, rows, bytes, max(as_of) FROM table_size WHERE system = ?1 AND as_of <= ?3 GROUP BY name) AS b ON a.name = b.name AND a.day < b.day
      WHERE ((?1, a.name, a.day) IN memory_size) = ((?1, b.name, b.day) IN memory_size)
      ORDER BY abs(b.bytes - a.bytes) DESC, a.name)");
  for (query.with(system.id, question.from, question.to); query.next();) {
    table.rows.push_back({query.text(0), Bytes{query.number(1)}, Bytes{query.number(2)},
                          Bytes{query.number(2) - query.number(1)},
                          when(query.number_if_any(3).has_value(), query.number(3)),
                          Value::of(query.text(4), Unit::date), Value::of(query.text(5), Unit::date),
                          label_of(query.number(6) != 0 ? Space::memory : Space::disk)});
  }
  if (!table.rows.empty()) report.main_tables.push_back(table.id);
  report.add(std::move(table));
}

void add_finding_trend(const JudgedSystem& judged, Report& report) {
  Chart chart{
      {"finding_trend",
       changes_section,
       say("Findings over the whole history"),
       {{"time", say("Time"), Unit::time}, {"findings", say("Warnings and critical findings"), Unit::count}}},
      Chart::Kind::steps};
  Query times(judged.store, "SELECT DISTINCT as_of FROM observation WHERE system = ? ORDER BY as_of");
  for (times.with(judged.system.id); times.next();) {
    const Report state = judged.at(times.time(0));
    chart.rows.push_back({judged.system.zone.to_local(times.time(0)),
                          state.count(Severity::critical) + state.count(Severity::warning)});
  }
  if (chart.rows.size() > 2) report.add(std::move(chart));
}

}  // namespace

Row overview_row(const JudgedSystem& judged) {
  const auto& [store, system, accepted, present] = judged;
  const UtcTime first_run =
      store.time("SELECT min(nullif(started, 0)) FROM run_row WHERE system = ?", system.id);
  Query states(store,
               "SELECT count(DISTINCT as_of), replace(group_concat(DISTINCT nullif(area, 'growth')), ',', "
               "', ') FROM observation WHERE system = ?");
  states.with(system.id).next();
  return {system.name,
          word_of(present.rating),
          system.zone.to_local(latest_observation(store, system)),
          present.count(Severity::critical),
          present.count(Severity::warning),
          count_runs(store, system),
          system.zone.to_local(first_run),
          states.number(0),
          states.text(1),
          system.zone.name()};
}

Report history_overview(std::vector<Row> systems) {
  Table table{"systems",
              say("Systems"),
              say("Each system at its latest state"),
              {{"system", say("System")},
               {"state", say("Rating")},
               {"as_of", say("As of"), Unit::time},
               {"critical", say("Critical"), Unit::count},
               {"warnings", say("Warnings"), Unit::count},
               {"runs", say("Job runs"), Unit::count},
               {"first_run", say("Since"), Unit::time},
               {"states", say("Times added"), Unit::count},
               {"areas", say("Areas")},
               {"zone", say("Zone")}}};
  table.rows = std::move(systems);
  const auto troubled =
      std::count_if(table.rows.begin(), table.rows.end(), [](const Row& row) { return row[3].number() > 0; });
  Report report{
      .title = say("History"),
      .verdict = say("{systems:# system|# systems}, of which {troubled:# has|# have} critical findings.",
                     table.rows.size(), troubled),
      .metrics = {{{"history.systems", say("Systems"), std::ssize(table.rows)},
                   {},
                   Metric::Rank::in_a_table}},
      .main_tables = {table.id},
      .layout = Layout::figures};
  report.add(std::move(table));
  return report;
}

Report history_changes(const JudgedSystem& judged, ChangeQuestion question) {
  const auto& [store, system, accepted, present] = judged;
  question.to = store.time("SELECT max(as_of) FROM observation WHERE system = ? AND as_of <= ?", system.id,
                           question.to ? question.to : UtcTime::max());
  question.from = start_of_comparison(judged, question.from, question.to);
  if (!question.from || question.from >= question.to) {
    throw Failure({.file = store.name(),
                   .cause = say("the history has no two states of {system} in this time", system.name),
                   .remedy = say("Add a later export, or choose other dates with {since} and {until}.",
                                 options::changes_from, options::changes_to)});
  }
  Report report{
      .title = say("Changes in {system} since {time}", system.name, system.zone.to_local(question.from)),
      .system = system.name,
      .as_of = system.zone.to_local(question.to),
      .zone = system.zone.name(),
      .main_tables = {"finding_changes"},
      .layout = Layout::figures};
  const std::vector<AreaStates> areas = states_at(store, system, question.from, question.to);
  add_proof(store, system, areas, question, report);
  add_finding_changes(changes_since(judged, question.from, question.to), areas, report);
  add_size_changes(store, system, question, report);
  add_finding_trend(judged, report);

  report.assumptions.emplace_back(size_convention);
  return report;
}

FindingChanges compare_findings(const Report& before, const Report& after) {
  FindingChanges changes;
  for (const Finding& finding : after.findings) {
    if (!finding.counts()) continue;
    const Severity was = severity_among(before.findings, finding);
    const Severity is = severity_among(after.findings, finding);
    changes[was == Severity::info ? Change::is_new
            : is > was            ? Change::worse
            : is < was            ? Change::better
                                  : Change::unchanged]
        .push_back(finding);
  }
  for (const Finding& past : before.findings) {
    if (past.counts() && std::max(severity_among(after.findings, past),
                                  severity_among(after.accepted, past)) == Severity::info)
      changes[Change::resolved].push_back(past);
  }
  return changes;
}

std::pair<UtcTime, FindingChanges> latest_changes(const JudgedSystem& judged, UtcTime exported) {
  const UtcTime latest = latest_observation(judged.store, judged.system);
  // Exports beside the history are a further state.
  const UtcTime since = exported - latest > one_hour ? latest : state_before(judged, latest);
  return {since, since ? changes_since(judged, since, UtcTime::max()) : FindingChanges()};
}

std::vector<Row> changes_in_findings(const JudgedSystem& judged) {
  const Zone& zone = judged.system.zone;
  const auto [since, changes] = latest_changes(judged, zone.to_utc(judged.present.as_of));
  if (!since) return {};
  const LocalTime time = zone.to_local(since);
  const std::array labels{say("New since {time}", time), say("Worse since {time}", time),
                          say("Resolved since {time}", time)};
  std::vector<Row> rows;
  for (const auto& [change, findings] : changes) {
    if (change > Change::resolved) break;
    std::vector<Value> headings;
    for (const Finding& each : findings) headings.emplace_back(each.heading());
    rows.push_back({labels[static_cast<std::size_t>(change)],
                    say("{count} ({findings})", headings.size(), listed(headings, 3))});
  }
  if (rows.empty()) rows.push_back({say("Findings"), say("None is new or resolved since {time}.", time)});
  return rows;
}

}  // namespace basiscope
