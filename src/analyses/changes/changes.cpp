#include "changes/changes.hpp"

#include <fmt/core.h>

#include "changes/clean_up.hpp"
#include "history/observations.hpp"
#include "history/runs.hpp"
#include "report/daily_window.hpp"
#include "rulebook/rulebook.hpp"
#include "rules/jobs.hpp"
#include "schedule/job_group.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase changes_section = say("Changes");

struct PastFinding {
  std::string severity;
  std::string summary;
  bool accepted;
};

using PastFindings = std::map<std::pair<std::string, std::string>, PastFinding>;

PastFindings findings_at(const HistoryStore& store, const StoredSystem& system, const std::string& area,
                         UtcTime as_of) {
  PastFindings found;
  Query query(store,
              "SELECT rule, subject, severity, summary, accepted FROM finding WHERE system = ? AND area = ? "
              "AND as_of = ?");
  for (query.with(system.id, area, as_of); query.next();)
    found[{std::string(query.text(0)), std::string(query.text(1))}] = {
        std::string(query.text(2)), std::string(query.text(3)), query.number(4) != 0};
  return found;
}

/// Removes and returns the earlier finding that is about the same thing, if there is one.
PastFindings::node_type take_same(const PastFindings::key_type& finding, PastFindings& earlier) {
  const std::string& rule = finding.first;
  const std::string& subject = finding.second;
  if (earlier.contains(finding) || !rule.starts_with("job.")) return earlier.extract(finding);
  const NamePattern family = pattern_of(subject);
  const auto same = std::find_if(earlier.begin(), earlier.end(), [&](const PastFindings::value_type& other) {
    if (other.first.first != rule) return false;
    if (rule == rules::job_saturation.id) return is_same_window(subject, other.first.second);
    return rule != rules::job_silence.id && family.dated &&
           family.text == pattern_of(other.first.second).text;
  });
  return same == earlier.end() ? PastFindings::node_type() : earlier.extract(same);
}

/// For each area, its latest state at each of the two times.
std::vector<AreaStates> states_to_compare(const HistoryStore& store, const StoredSystem& system,
                                          const ChangeQuestion& question) {
  std::vector<AreaStates> all;
  Query query(
      store,
      R"(SELECT area, max(CASE WHEN as_of <= ?2 THEN as_of END), max(as_of) FROM observation WHERE system = ?1 AND as_of <= ?3 GROUP BY area)");
  for (query.with(system.id, question.from, question.to); query.next();)
    all.push_back({std::string(query.text(0)), query.time(1), query.time(2)});
  return all;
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
  std::map<std::string, std::int64_t> counts;
  for (const AreaStates& area : areas) {
    if (!area.before || area.before == area.after) {
      if (area.area != "growth")
        report.assumptions.push_back(
            fmt::format("The area {} was {}, so it is not compared.", area.area,
                        area.before ? "not added again in this time" : "first added in this time"));
      continue;
    }
    PastFindings before = findings_at(store, system, area.area, area.before);
    const auto add = [&](const char* change, const PastFindings::value_type& finding) {
      ++counts[change];
      table.rows.push_back({change, finding.second.severity + (finding.second.accepted ? ", accepted" : ""),
                            finding.first.first, finding.first.second, finding.second.summary,
                            finding.first.first});
    };
    for (const auto& finding : findings_at(store, system, area.area, area.after)) {
      const auto earlier = take_same(finding.first, before);
      const std::string& severity = finding.second.severity;
      if (earlier.empty()) {
        add("new", finding);
      } else if (earlier.mapped().severity != severity) {
        add(severity == "critical" || earlier.mapped().severity == "info" ? "worse" : "better", finding);
      } else {
        ++counts["unchanged"];
      }
    }
    for (const auto& finding : before) add("resolved", finding);
  }
  const auto rank = [](const Row& row) {
    return std::pair(std::string_view("new worse resolved better").find(row[0].exact()),
                     std::string_view("cwi").find(row[1].exact().front()));
  };
  std::stable_sort(table.rows.begin(), table.rows.end(),
                   [&](const Row& a, const Row& b) { return rank(a) < rank(b); });
  for (const auto& [key, label] : {std::pair("new", "New findings"),
                                   {"resolved", "Resolved"},
                                   {"worse", "Worse"},
                                   {"unchanged", "Unchanged"}})
    report.metrics.push_back(
        {{fmt::format("changes.{}", key), label, counts[key]}, {}, Metric::Rank::headline});
  report.verdict = fmt::format("{} new, and {} resolved.",
                               counted(counts["new"], "finding is", "findings are"), counts["resolved"]);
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
  Query query(
      store,
      R"(SELECT as_of, area, (SELECT count(*) FROM finding WHERE (system, area, as_of) = (o.system, o.area, o.as_of) AND severity <> 'info' AND NOT accepted)
      FROM observation AS o WHERE system = ? ORDER BY as_of)");
  for (query.with(system.id); query.next();) {
    by_area[std::string(query.text(1))] = query.number(2);
    std::int64_t all = 0;
    for (const auto& [area, count] : by_area) all += count;
    const Value time = system.zone.to_local(query.time(0));
    if (!chart.rows.empty() && chart.rows.back().front().data == time.data) chart.rows.pop_back();
    chart.rows.push_back({time, all});
  }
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
    Query runs(store, "SELECT min(nullif(started, 0)) FROM job_run WHERE system = ?");
    Query states(store,
                 "SELECT count(DISTINCT as_of), replace(group_concat(DISTINCT nullif(area, 'growth')), ',', "
                 "', ') FROM observation WHERE system = ?");
    runs.with(system.id).next();
    states.with(system.id).next();
    const std::int64_t critical = findings("critical");
    const std::int64_t warnings = findings("warning");
    troubled += critical > 0 ? 1 : 0;
    table.rows.push_back({system.name,
                          critical > 0   ? "red"
                          : warnings > 0 ? "yellow"
                                         : "no findings",
                          system.zone.to_local(latest_observation(store, system)), critical, warnings,
                          runs_kept(store, system), system.zone.to_local(runs.time(0)), states.number(0),
                          states.text(1), system.zone.name()});
  }
  Report report{
      .title = say("History"),
      .verdict = fmt::format("{}, of which {} critical findings.", counted(std::ssize(table.rows), "system"),
                             counted(troubled, "has", "have")),
      .metrics = {{{"history.systems", say("Systems"), std::ssize(table.rows)},
                   {},
                   Metric::Rank::in_a_table}},
      .main_tables = {table.id},
      .is_estimate = true};
  report.add(std::move(table));
  return report;
}

Report history_changes(const HistoryStore& store, const StoredSystem& system, ChangeQuestion question) {
  const auto state_time = [&](const char* choice, UtcTime limit) {
    Query query(store,
                fmt::format("SELECT {}(as_of) FROM observation WHERE system = ? AND as_of <= ?", choice));
    return query.with(system.id, limit).next() ? query.time(0) : UtcTime();
  };
  question.to = state_time("max", question.to ? question.to : UtcTime::max());
  // The areas of one sitting may have been added one by one, so the state before is one that has been
  // followed up.
  const UtcTime wanted =
      question.from
          ? question.from
          : UtcTime(store.number(
                R"(SELECT max(as_of) FROM observation AS old WHERE system = ?1 AND area <> 'growth' AND EXISTS (SELECT 1 FROM observation
      WHERE (system, area) = (old.system, old.area) AND as_of > old.as_of AND as_of <= ?2))",
                system.id, question.to));
  question.from =
      state_time("max", wanted)
          ? state_time("max", wanted)
          : state_time("max", std::min(state_time("min", question.to) + one_hour, question.to - 1));
  if (!question.from || question.from >= question.to) {
    throw Failure({.file = store.name(),
                   .cause = fmt::format("the history has no two states of {} in this time", system.name),
                   .remedy = say("Add a later export, or choose other dates with --since and --until.")});
  }
  Report report{.title = fmt::format("Changes in {} since {}", system.name,
                                     format_time(system.zone.to_local(question.from))),
                .system = system.name,
                .as_of = system.zone.to_local(question.to),
                .zone = system.zone.name(),
                .main_tables = {"finding_changes"},
                .is_estimate = true};
  const std::vector<AreaStates> areas = states_to_compare(store, system, question);
  add_finding_changes(store, system, areas, report);
  add_clean_up(store, system, areas, question.keep, report);
  add_size_changes(store, system, question, report);
  add_finding_trend(store, system, report);
  if (report.table("size_changes") != nullptr) report.main_tables.emplace_back("size_changes");
  report.assumptions.emplace_back(size_convention);
  return report;
}

std::vector<Row> changes_in_findings(const HistoryStore& store, const StoredSystem& system,
                                     const Facts& facts, const Report& report) {
  std::map<std::string, std::vector<std::string>> changes;
  const auto note = [&](const char* change, std::string_view rule, const std::string& subject) {
    changes[change].push_back(fmt::format("{}: {}", rule_term(rule), subject));
  };
  UtcTime since = UtcTime::max();
  for (const AreaStates& area :
       states_to_compare(store, system, {.from = facts.as_of.latest - one_hour, .to = UtcTime::max()})) {
    const Result<Area> family = facts.settings.find_family(area.area);
    // An area that has not been exported again has nothing to compare.
    if (!area.before ||
        (area.before == area.after && (!family || facts.as_of.of(*family) - area.before < one_hour)))
      continue;
    since = std::min(since, area.before);
    PastFindings before = findings_at(store, system, area.area, area.before);
    for (const std::vector<Finding>* list : {&report.findings, &report.accepted}) {
      for (const Finding& finding : *list) {
        if (area_that_shows(finding) != area.area || finding.severity == Severity::info) continue;
        const auto earlier = take_same({std::string(finding.rule.id), finding.subject}, before);
        if (!finding.accepted.empty()) continue;
        if (earlier.empty() || earlier.mapped().severity == "info")
          note("New", finding.rule.id, finding.subject);
        else if (finding.severity == Severity::critical && earlier.mapped().severity != "critical")
          note("Worse", finding.rule.id, finding.subject);
      }
    }
    for (const auto& [key, past] : before) {
      if (past.severity != "info" && !past.accepted) note("Resolved", key.first, key.second);
    }
  }
  std::vector<Row> rows;
  if (since == UtcTime::max()) return rows;
  const std::string when = " since " + format_time(system.zone.to_local(since));
  for (const char* change : {"New", "Worse", "Resolved"}) {
    if (changes.contains(change))
      rows.push_back(
          {change + when, fmt::format("{} ({})", changes[change].size(), join_some(changes[change], 3))});
  }
  if (rows.empty()) rows.push_back({"Findings", "None is new or resolved" + when + '.'});
  return rows;
}

}  // namespace basiscope
