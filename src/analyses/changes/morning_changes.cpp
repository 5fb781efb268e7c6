#include "changes/morning_changes.hpp"

#include "changes/changes.hpp"

namespace basiscope {

void add_morning_changes(const HistoryStore& store, const StoredSystem& system, UtcTime exported,
                         std::span<const Acceptance> accepted,
                         const std::function<bool(const Finding&)>& is_selected, Report& morning) {
  auto [since, changes] = latest_changes({store, system, accepted, morning}, exported);
  if (!since) return;
  for (Finding& finding : morning.findings) {
    for (const auto& [change, word] :
         {std::pair(Change::is_new, say("new")), std::pair(Change::worse, say("worse"))}) {
      for (const Finding& other : changes[change]) {
        if (other.key() == finding.key() && other.summary == finding.summary) finding.to_do.change = word;
      }
    }
  }
  Table table{resolved_table,
              {},
              say("Resolved since the last state"),
              {{"what", say("What")},
               {"subject", say("Job or subject")},
               {"last_seen", say("Last seen"), Unit::time},
               {"rule_id", say("Rule id"), Unit::text, true}}};
  // The morning applies only some rules, so the stored state must lack a finding too.
  FindingChanges gone = compare_findings({.findings = std::move(changes[Change::resolved])},
                                         stored_state(store, system, UtcTime::max(), accepted));
  for (const Finding& past : gone[Change::resolved]) {
    if (is_selected(past))
      table.rows.push_back(
          {past.rule.title, past.shown_subject(), system.zone.to_local(since), past.rule.id});
  }
  const auto count = [&](const char* key, Phrase label, std::int64_t findings) {
    morning.metrics.push_back({{key, label, findings}, {}, Metric::Rank::headline});
  };
  count("morning.new", say("New or worse"),
        std::ssize(changes[Change::is_new]) + std::ssize(changes[Change::worse]));
  count("morning.resolved", say("Resolved"), std::ssize(table.rows));
  morning.add(std::move(table));
}

}  // namespace basiscope
