#include "report/report.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace basiscope {

std::string_view id_of(Severity severity) {
  constexpr std::array<std::string_view, 3> ids{"info", "warning", "critical"};
  return ids[static_cast<std::size_t>(severity)];
}

Message severity_term(Severity severity) {
  constexpr std::array words{say("info"), say("warning"), say("critical")};
  return term(id_of(severity), words[static_cast<std::size_t>(severity)]);
}

std::string_view id_of(Chart::Kind kind) {
  constexpr std::array<std::string_view, 9> ids{"bars",  "steps",   "points", "heatmap", "timeline",
                                                "lines", "tornado", "states", "treemap"};
  return ids[static_cast<std::size_t>(kind)];
}

std::string_view id_of(Rating rating) {
  constexpr std::array<std::string_view, 4> ids{"unrated", "green", "yellow", "red"};
  return ids[static_cast<std::size_t>(rating)];
}

Phrase word_of(Rating rating) {
  constexpr std::array words{say("not rated"), say("green"), say("yellow"), say("red")};
  return words[static_cast<std::size_t>(rating)];
}

std::int64_t InputSummary::rejected_rows() const {
  std::int64_t all = 0;
  for (const auto& [reason, count] : rejected) all += count;
  return all;
}

std::int64_t Report::count(Severity severity) const {
  return std::count_if(findings.begin(), findings.end(),
                       [&](const Finding& each) { return each.severity == severity && each.counts(); });
}

const Table* Report::table(std::string_view id) const {
  const auto found =
      std::find_if(tables.begin(), tables.end(), [&](const Table& each) { return each.id == id; });
  return found == tables.end() ? nullptr : &*found;
}

const Chart* Report::chart(std::string_view id) const {
  const auto found =
      std::find_if(charts.begin(), charts.end(), [&](const Chart& each) { return each.id == id; });
  return found == charts.end() ? nullptr : &*found;
}

bool Report::is_key(const Table& part) const {
  return part.section == overview_section ||
         std::count(main_tables.begin(), main_tables.end(), part.id) > 0 ||
         std::count(key_parts.begin(), key_parts.end(), part.id) > 0;
}

const Metric* Report::metric(std::string_view key) const {
  const auto found =
      std::find_if(metrics.begin(), metrics.end(), [&](const Metric& each) { return each.key == key; });
  return found == metrics.end() ? nullptr : &*found;
}

void Report::add(Table table) {
  if (!table.rows.empty() || std::count(main_tables.begin(), main_tables.end(), table.id) > 0)
    tables.push_back(std::move(table));
}

void Report::add(Chart chart) {
  if (!chart.rows.empty()) charts.push_back(std::move(chart));
}

void Report::add(Report part) {
  const auto append = [](auto& list, auto& more) {
    std::move(more.begin(), more.end(), std::back_inserter(list));
  };
  append(metrics, part.metrics);
  append(findings, part.findings);
  append(tables, part.tables);
  append(charts, part.charts);
  append(gaps, part.gaps);
  append(warnings, part.warnings);
  append(assumptions, part.assumptions);
}

std::vector<const Finding*> Report::beneath(const Finding& lead) const {
  std::vector<const Finding*> found;
  const std::string key = lead.key();
  for (const Finding& finding : findings) {
    if (finding.under == key) found.push_back(&finding);
  }
  return found;
}

std::string_view area_of(const Finding& finding) {
  return finding.area.empty() ? finding.rule.area : finding.area;
}

std::string_view area_that_shows(const Finding& finding) {
  return finding.rule.area == "jobs" ? finding.rule.area : area_of(finding);
}

Message labelled(const Message& label, const Value& value) {
  // A time keeps its seconds, which it loses in a sentence.
  const bool is_time = value.unit == Unit::time && !value.empty();
  return say("{label}: {value}", label, is_time ? Value::of(value, Unit::date) : value);
}

Table findings_table(const Report& report) {
  Table table{"findings",
              {},
              say("Findings"),
              {{"severity", say("Severity")},
               {"rule", say("Rule")},
               {"subject", say("Subject")},
               {"summary", say("Summary")},
               {"action", say("Action")},
               {"evidence", say("Evidence")},
               {"under", say("Same cause as")},
               {"owner", say("Owner")}}};
  std::map<std::string, const Finding*> leads;
  for (const Finding& finding : report.findings) leads.emplace(finding.key(), &finding);
  for (const Finding& finding : report.findings) {
    std::vector<Value> facts;
    for (const NamedValue& fact : finding.evidence) {
      if (!fact.label.empty()) facts.emplace_back(labelled(fact.label, fact.value));
    }
    const auto lead = leads.find(finding.under);
    table.rows.push_back(
        {severity_term(finding.severity), term(finding.rule.id, finding.rule.title), finding.shown_subject(),
         finding.summary, finding.action, joined(std::move(facts), "; "),
         lead == leads.end() ? Message() : either(verbatim(finding.under), lead->second->heading()),
         finding.owner});
  }
  return table;
}

}  // namespace basiscope
