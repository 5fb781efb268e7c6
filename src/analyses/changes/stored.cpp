#include "changes/stored.hpp"

#include "retention/decide.hpp"
#include "rulebook/rulebook.hpp"

namespace basiscope {
namespace {

/// At the last second of a day, ages are whole days of the calendar.
std::vector<DayStock> stock_by_day(const Facts& facts) {
  const Snapshot& data = facts.data;
  const std::int64_t today = data.local(facts.as_of.latest).day();
  std::vector<DayStock> days;
  const Facts at_midnight(data, facts.system, data.zone.to_utc(LocalTime((today + 1) * one_day)));
  for (const Stock& stock : at_midnight.get<all_stocks>()) {
    for (const ClassStock& its : stock.classes) {
      std::map<std::int64_t, Holding> by_day;
      for (std::int64_t age = 0; const Holding& holding : its.by_age)
        by_day[std::min(today, today + 1 - age++)] += holding;
      for (const auto& [day, holding] : by_day) {
        if (holding.all().rows > 0)
          days.push_back({std::string(family_of(stock.area).id), its.rule.name, day, holding.removable.rows,
                          holding.removable.bytes(), holding.blocked.rows, holding.blocked.bytes()});
      }
    }
  }
  return days;
}

std::vector<Promise> promises_of(const Facts& facts) {
  std::vector<Promise> promises;
  for (const Decision& each : facts.get<Plan>().decisions) {
    if (!each.example && each.days())
      promises.push_back({std::string(family_of(each.stock->area).id), each.key(), *each.days(),
                          each.removed().rows, each.removed().bytes()});
  }
  return promises;
}

}  // namespace

StoredStock stock_to_store(const Facts& facts) {
  return {stock_by_day(facts), promises_of(facts)};
}

StoredFinding finding_to_store(const Finding& finding) {
  return {std::string(area_that_shows(finding)), std::string(finding.rule.id), finding.subject,
          std::string(id_of(finding.severity)),  finding.summary.text(),       !finding.accepted.empty()};
}

Severity severity_of(const StoredFinding& finding) {
  return finding.severity == id_of(Severity::critical) ? Severity::critical
         : finding.severity == id_of(Severity::info)   ? Severity::info
                                                       : Severity::warning;
}

Message heading_of(const StoredFinding& finding) {
  const Rule* const rule = find_rule(finding.rule);
  return say("{rule}: {subject}", rule != nullptr ? rule->title : verbatim(finding.rule), finding.subject);
}

}  // namespace basiscope
