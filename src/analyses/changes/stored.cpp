#include "changes/stored.hpp"

#include "changes/clean_up.hpp"
#include "retention/decide.hpp"
#include "rulebook/rulebook.hpp"
#include "util/packing.hpp"

namespace basiscope {
namespace {

StoredSize size_to_store(const Mass& mass, const Stock& stock) {
  return {mass.in(stock.space), mass.disk(), mass.memory};
}

/// At the last second of a day, ages are whole days of the calendar.
std::vector<DayStock> stock_by_day(const Facts& facts) {
  const Snapshot& data = facts.data;
  const std::int64_t today = data.local(facts.as_of.latest).day();
  std::vector<DayStock> days;
  Facts at_midnight(data, facts.system, data.zone.to_utc(LocalTime((today + 1) * one_day)));
  at_midnight.has_local_ages = true;
  for (const Stock& stock : at_midnight.get<all_stocks>()) {
    for (const ClassStock& its : stock.classes) {
      std::map<std::int64_t, Holding> by_day;
      for (std::int64_t age = 0; const Holding& holding : its.by_age)
        by_day[std::min(today, today + 1 - age++)] += holding;
      for (const auto& [day, holding] : by_day) {
        if (holding.all().rows > 0)
          days.push_back({std::string(family_of(stock.area).id), its.rule.name, day, holding.removable.rows,
                          size_to_store(holding.removable, stock), holding.blocked.rows,
                          holding.blocked.in(stock.space)});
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
                          each.removed().rows, size_to_store(each.removed(), *each.stock)});
  }
  return promises;
}

Finding finding_of(const StoredFinding& stored) {
  const Rule* const rule = find_rule(stored.rule);
  std::vector<Message> messages = unpacked(stored.messages);
  if (messages.size() != 2) messages = {verbatim(stored.summary), {}};
  return {.rule = rule != nullptr ? *rule : Rule{.id = "unknown", .title = say("Finding of a later release")},
          .severity = stored.severity == id_of(Severity::critical) ? Severity::critical
                      : stored.severity == id_of(Severity::info)   ? Severity::info
                                                                   : Severity::warning,
          .subject = stored.subject,
          .summary = messages[0],
          .under = stored.under,
          .since = stored.since,
          .exact_subject = stored.exact_subject,
          .same_as = stored.same_as,
          .subject_words = messages[1]};
}

}  // namespace

StoredStock stock_to_store(const Facts& facts) {
  return {stock_by_day(facts), promises_of(facts)};
}

std::vector<StoredFinding> findings_to_store(Report report, std::span<const Acceptance> accepted) {
  std::vector<Finding> findings = report.findings;
  order_by_urgency(findings);
  conclude(report, accepted, true);
  std::set<std::string> accepted_keys;
  for (const Finding& each : report.accepted) accepted_keys.insert(each.key());
  std::vector<StoredFinding> stored;
  stored.reserve(findings.size());
  for (const Finding& each : findings)
    stored.push_back({std::string(area_that_shows(each)), std::string(each.rule.id), each.subject,
                      std::string(id_of(each.severity)), each.summary.text(),
                      accepted_keys.contains(each.key()), each.under, each.same_as, each.exact_subject,
                      each.since ? each.since : each.to_do.when, packed({each.summary, each.subject_words})});
  return stored;
}

Report stored_state(const HistoryStore& store, const StoredSystem& system, UtcTime time,
                    std::span<const Acceptance> accepted) {
  Report state;
  for (const AreaStates& area : states_at(store, system, time, time)) {
    state.as_of = std::max(state.as_of, system.zone.to_local(area.after));
    state.scrutiny.note_check(area.area != "growth");
    state.scrutiny.note_blind_spot(may_hide_failures(store, system, area.area, area.after));
    for (const StoredFinding& each : findings_at(store, system, area.area, area.after))
      state.findings.push_back(finding_of(each));
  }
  conclude(state, accepted, state.scrutiny.allows_green());
  return state;
}

bool JudgedSystem::would_show(const Finding& finding, UtcTime time) const {
  // What is noted of "growth" is of all areas.
  const std::string_view area = area_that_shows(finding);
  return area == "growth" || !may_hide_failures(store, system, area, time);
}

Report JudgedSystem::at(UtcTime time) const {
  return time >= latest_observation(store, system) ? present : stored_state(store, system, time, accepted);
}

}  // namespace basiscope
