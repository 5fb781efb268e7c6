#include "changes/changes.hpp"

#include <fmt/core.h>

#include "changes/clean_up.hpp"
#include "changes/stored.hpp"
#include "history/runs.hpp"
#include "options/options.hpp"
#include "report/daily_window.hpp"
#include "rulebook/rulebook.hpp"
#include "rules/jobs.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

constexpr Phrase changes_section = say("Changes");

/// Removes and returns the earlier finding that is about the same thing, if there is one.
std::optional<StoredFinding> take_same(std::string_view rule, const std::string& subject,
                                       std::vector<StoredFinding>& earlier) {
  const auto first_that = [&](const auto& has_subject) {
    return std::find_if(earlier.begin(), earlier.end(), [&](const StoredFinding& other) {
      return other.rule == rule && has_subject(other.subject);
    });
  };
  auto same = first_that([&](const std::string& other) { return other == subject; });
  const Rule* const known = find_rule(rule);
  if (same == earlier.end() && known != nullptr && known->is_about_jobs && rule != rules::job_silence.id) {
    const NamePattern group = pattern_of(subject);
    same = first_that([&](const std::string& other) {
      return rule == rules::job_saturation.id ? is_same_window(subject, other)
                                              : group.dated && group.text == pattern_of(other).text;
    });
  }
  if (same == earlier.end()) return std::nullopt;
  StoredFinding found = std::move(*same);
  earlier.erase(same);
  return found;
}

/// In the order in which they are listed.
enum class Change { is_new, worse, resolved, better, unchanged };

/// The findings of the areas that can be compared, by what has become of them.
std::map<Change, std::vector<StoredFinding>> compare_findings(const HistoryStore& store,
                                                              const StoredSystem& system,
                                                              const std::vector<AreaStates>& areas) {
  std::map<Change, std::vector<StoredFinding>> changes;
  for (const AreaStates& area : areas) {
    if (!area.are_two()) continue;
    std::vector<StoredFinding> before = findings_at(store, system, area.area, area.before);
    for (const StoredFinding& finding : findings_at(store, system, area.area, area.after)) {
      const std::optional<StoredFinding> earlier = take_same(finding.rule, finding.subject, before);
      const Change change = !earlier                                       ? Change::is_new
                            : severity_of(finding) > severity_of(*earlier) ? Change::worse
                            : severity_of(finding) < severity_of(*earlier) ? Change::better
                                                                           : Change::unchanged;
      changes[change].push_back(finding);
    }
    for (const StoredFinding& finding : before) changes[Change::resolved].push_back(finding);
  }
  return changes;
}

void add_finding_changes(const HistoryStore& store, const StoredSystem& system,
                         const std::vector<AreaStates>& areas, Report& report) {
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
      say("A finding is also resolved when the rows that showed it are gone or too old to count, or a "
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
  std::map<Change, std::vector<StoredFinding>> changes = compare_findings(store, system, areas);
  for (auto& [change, findings] : changes) {
    if (change == Change::unchanged) continue;
    std::stable_sort(findings.begin(), findings.end(), [](const StoredFinding& a, const StoredFinding& b) {
      return severity_of(a) > severity_of(b);
    });
    for (const StoredFinding& each : findings) {
      const Message severity = severities[static_cast<std::size_t>(severity_of(each))];
      table.rows.push_back({change_words[static_cast<std::size_t>(change)],
                            each.is_accepted ? say("{severity}, accepted", severity) : severity,
                            rule_term(each.rule), each.subject, each.summary, each.rule});
    }
  }
  const auto count = [&](const char* key, Phrase label, Change change) {
    report.metrics.push_back({{key, label, std::ssize(changes[change])}, {}, Metric::Rank::headline});
  };
  count("changes.new", say("New findings"), Change::is_new);
  count("changes.resolved", say("Resolved"), Change::resolved);
  count("changes.worse", say("Worse"), Change::worse);
  count("changes.unchanged", say("Unchanged"), Change::unchanged);
  report.verdict = say("{new:# finding is|# findings are} new, and {resolved} resolved.",
                       changes[Change::is_new].size(), changes[Change::resolved].size());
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
               {"after_day", say("To"), Unit::date}},
              say("Deleting rows usually frees no disk space until the database reorganises the table.")};
  Query query(store, R"(SELECT a.name, a.bytes, b.bytes, b.rows - a.rows, a.day, b.day
      FROM (SELECT name, day, rows, bytes, max(as_of) FROM table_size WHERE system = ?1 AND as_of <= ?2 GROUP BY name) AS a
      JOIN (SELECT name, day, rows, bytes, max(as_of) FROM table_size WHERE system = ?1 AND as_of <= ?3 GROUP BY name) AS b ON a.name = b.name AND a.day < b.day
      ORDER BY abs(b.bytes - a.bytes) DESC, a.name)");
  for (query.with(system.id, question.from, question.to); query.next();) {
    table.rows.push_back({query.text(0), Bytes{query.number(1)}, Bytes{query.number(2)},
                          Bytes{query.number(2) - query.number(1)},
                          when(query.number_if_any(3).has_value(), query.number(3)),
                          Value::of(query.text(4), Unit::date), Value::of(query.text(5), Unit::date)});
  }
  if (!table.rows.empty()) report.main_tables.push_back(table.id);
  report.add(std::move(table));
}

void add_finding_trend(const HistoryStore& store, const StoredSystem& system, Report& report) {
  Chart chart{
      {"finding_trend",
       changes_section,
       say("Findings over the whole history"),
       {{"time", say("Time"), Unit::time}, {"findings", say("Warnings and critical findings"), Unit::count}}},
      Chart::Kind::steps};
  std::map<std::string, std::int64_t> by_area;
  std::map<UtcTime, std::int64_t> by_time;
  Query query(
      store,
      R"(SELECT as_of, area, (SELECT count(*) FROM finding WHERE (system, area, as_of) = (o.system, o.area, o.as_of) AND severity <> 'info' AND NOT accepted)
      FROM observation AS o WHERE system = ? ORDER BY as_of)");
  for (query.with(system.id); query.next();) {
    by_area[std::string(query.text(1))] = query.number(2);
    std::int64_t& all = by_time[query.time(0)] = 0;
    for (const auto& [area, count] : by_area) all += count;
  }
  for (const auto& [time, all] : by_time) chart.rows.push_back({system.zone.to_local(time), all});
  if (chart.rows.size() > 2) report.add(std::move(chart));
}

}  // namespace

Report history_overview(const HistoryStore& store) {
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
  std::int64_t troubled = 0;
  for (const StoredSystem& system : store.systems()) {
    const auto findings = [&](const char* severity) {
      return store.number(R"(SELECT count(*) FROM finding WHERE system = ?1 AND severity = ?2 AND NOT accepted
          AND (area, as_of) IN (SELECT area, max(as_of) FROM observation WHERE system = ?1 GROUP BY area))",
                          system.id, severity);
    };
    const UtcTime first_run =
        store.time("SELECT min(nullif(started, 0)) FROM job_run WHERE system = ?", system.id);
    Query states(store,
                 "SELECT count(DISTINCT as_of), replace(group_concat(DISTINCT nullif(area, 'growth')), ',', "
                 "', ') FROM observation WHERE system = ?");

    states.with(system.id).next();
    const std::int64_t critical = findings("critical");
    const std::int64_t warnings = findings("warning");
    troubled += critical > 0 ? 1 : 0;
    table.rows.push_back({system.name,
                          critical > 0   ? say("red")
                          : warnings > 0 ? say("yellow")
                                         : say("no findings"),
                          system.zone.to_local(latest_observation(store, system)), critical, warnings,
                          runs_kept(store, system), system.zone.to_local(first_run), states.number(0),
                          states.text(1), system.zone.name()});
  }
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

Report history_changes(const HistoryStore& store, const StoredSystem& system, ChangeQuestion question) {
  const auto state_time = [&](const char* choice, UtcTime limit) {
    return store.time(
        fmt::format("SELECT {}(as_of) FROM observation WHERE system = ? AND as_of <= ?", choice), system.id,
        limit);
  };
  question.to = state_time("max", question.to ? question.to : UtcTime::max());
  // The areas of one sitting may have been added one by one, so the state before is one that has been
  // followed up.
  const UtcTime wanted =
      question.from
          ? question.from
          : store.time(
                R"(SELECT max(as_of) FROM observation AS old WHERE system = ?1 AND area <> 'growth' AND EXISTS (SELECT 1 FROM observation
      WHERE (system, area) = (old.system, old.area) AND as_of > old.as_of AND as_of <= ?2))",
                system.id, question.to);
  question.from =
      state_time("max", wanted)
          ? state_time("max", wanted)
          : state_time("max", std::min(state_time("min", question.to) + one_hour, question.to - 1));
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
  add_finding_changes(store, system, areas, report);
  add_clean_up(store, system, areas, question.keep, report);
  add_size_changes(store, system, question, report);
  add_finding_trend(store, system, report);

  report.assumptions.emplace_back(size_convention);
  return report;
}

std::vector<Row> changes_in_findings(const HistoryStore& store, const StoredSystem& system,
                                     const Facts& facts, std::span<const Finding> findings,
                                     std::span<const Finding> accepted) {
  std::map<Change, std::vector<Value>> changes;
  UtcTime since = UtcTime::max();
  for (const AreaStates& area : states_at(store, system, facts.as_of.latest - one_hour, UtcTime::max())) {
    const Result<Area> family = facts.settings.find_family(area.area);
    // An area that has not been exported again has nothing to compare.
    if (!area.before ||
        (area.before == area.after && (!family || facts.as_of.of(*family) - area.before < one_hour)))
      continue;
    since = std::min(since, area.before);
    std::vector<StoredFinding> before = findings_at(store, system, area.area, area.before);
    for (const std::span<const Finding> list : {findings, accepted}) {
      for (const Finding& finding : list) {
        if (area_that_shows(finding) != area.area || finding.severity == Severity::info) continue;
        const std::optional<StoredFinding> earlier = take_same(finding.rule.id, finding.subject, before);
        const Severity was = earlier ? severity_of(*earlier) : Severity::info;
        if (finding.accepted.empty() && finding.severity > was)
          changes[was == Severity::info ? Change::is_new : Change::worse].emplace_back(finding.heading());
      }
    }
    for (const StoredFinding& past : before) {
      if (severity_of(past) != Severity::info && !past.is_accepted)
        changes[Change::resolved].emplace_back(heading_of(past));
    }
  }
  if (since == UtcTime::max()) return {};
  const LocalTime time = system.zone.to_local(since);
  if (changes.empty()) return {Row{say("Findings"), say("None is new or resolved since {time}.", time)}};
  const std::array labels{say("New since {time}", time), say("Worse since {time}", time),
                          say("Resolved since {time}", time)};
  std::vector<Row> rows;
  rows.reserve(changes.size());
  for (const auto& [change, headings] : changes)
    rows.push_back({labels[static_cast<std::size_t>(change)],
                    say("{count} ({findings})", headings.size(), listed(headings, 3))});
  return rows;
}

}  // namespace basiscope
