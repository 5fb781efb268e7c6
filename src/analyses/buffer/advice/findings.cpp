#include "buffer/advice/findings.hpp"

#include "options/named.hpp"
#include "rules/buffer.hpp"

namespace basiscope {
namespace {

Message saving_sentence(double seconds, const BufferSystem& system) {
  if (std::abs(system.per_day(seconds)) < 1) return say("The database hardly notices that.");
  const Value time = system.daily_time(std::abs(seconds));
  if (seconds >= 0)
    return system.knows_period ? say("That saves about {time} of database time a day.", time)
                               : say("That saves about {time} of database time in ST10's period.", time);
  return system.knows_period
             ? say("Its buffer still saves about {time} of database time a day, which this would cost.", time)
             : say("Its buffer still saves about {time} of database time in ST10's period, which this would "
                   "cost.",
                   time);
}

Message setting_action(const BufferAdvice& advice, const BufferSystem& system) {
  const TableUse& use = *advice.use;
  Message action;
  if (advice.kind == BufferAdvice::Kind::enable) {
    if (advice.factors.staleness.verdict == Factor::Verdict::unknown)
      action.add(say("First ask the data's owner: {question}", staleness_question(use, system)));
    if (use.facts.permission == TechnicalSettings::Permission::unknown)
      action.add(say("Stop if SE13 says \"Buffering not allowed\"; DD09L would show that."));
    if (use.facts.data_class == "APPL0")
      action.add(say("It holds master data, which is not normally buffered, so check that it stays small."));
  }
  if (!use.is_design && !is_customer_table(use.facts.name))
    action.add(say("It is not in the customer's name range, so look for a note from its vendor first."));
  action.add(say("In SE13 for {table}, choose {setting}.", use.facts.name, se13_setting(use, advice.target)));
  if (advice.target && !use.has_statements)
    action.add(say("To see whether its statements can use that, run {command}.", named::buffer_sql_command));
  return action;
}

}  // namespace

Message se13_setting(const TableUse& use, Buffering buffering) {
  const std::span keys(use.facts.keys);
  switch (buffering.type) {
    case BufferType::full: return say(R"("Buffering switched on" and "Fully buffered")");
    case BufferType::single: return say(R"("Buffering switched on" and "Single records buffered")");
    case BufferType::generic:
      return say(
          R"("Buffering switched on" and "Generic area buffered", with {fields:# key field|# key fields} ({names}))",
          buffering.generic_fields,
          listed(keys.first(std::min<std::size_t>(buffering.generic_fields, keys.size()))));
    default: return say(R"("Buffering allowed but switched off")");
  }
}

Message staleness_question(const TableUse& use, const BufferSystem& system) {
  return say("Can those who read {table} accept data that is outdated by {time}?", use.facts.name,
             system.worst_staleness());
}

Phrase saving_label(const BufferSystem& system) {
  return system.knows_period ? say("Database time saved a day, modelled")
                             : say("Database time saved in ST10's period, modelled");
}

Finding table_finding(const Rule& rule, const BufferAdvice& advice, const BufferSystem& system,
                      Message action, double saved_s, bool with_factors) {
  const TableUse& use = *advice.use;
  Finding finding{rule, Severity::info, use.facts.name, advice.reason, {}, std::move(action), saved_s};
  // All advice that saves time has that one measure, whatever its rule.
  if (saved_s > 0) finding.ranked_with = rules::buffer_enable.id;
  std::vector<NamedValue>& facts = finding.evidence;
  facts = {{"saved_s", saving_label(system), when(saved_s > 0, system.daily_time(saved_s))},
           {"buffering", say("Buffering now"), when(!use.is_design, use.buffering.label())}};
  if (!with_factors) return finding;
  facts.push_back({"advised", say("Advised"), when(advice.changes_setting(), advice.target.label())});
  if (use.hit_ratio)
    facts.push_back({"hit_ratio", say("Reads answered by the buffer"), Value::share(*use.hit_ratio)});
  if (saved_s < 0)
    facts.push_back({"cost_s",
                     system.knows_period ? say("Database time added a day, modelled")
                                         : say("Database time added in ST10's period, modelled"),
                     system.daily_time(-saved_s)});
  for (const FactorName& name : factor_names) {
    const Factor& factor = advice.factors.*name.factor;
    facts.push_back({name.key, name.label, joined({word_for(factor.verdict), factor.value}, ": ")});
  }
  return finding;
}

Finding setting_finding(const Rule& rule, const BufferAdvice& advice, const BufferSystem& system) {
  constexpr double weighty_s = 600;
  Finding finding = table_finding(rule, advice, system, setting_action(advice, system), advice.saved_s);
  const double days = (system.knows_period ? system.period_s : system.longest_period_s) / one_day;
  if (!advice.use->is_design && advice.saved_s / days >= weighty_s) finding.severity = Severity::warning;
  finding.summary.add(advice.target ? say("Buffer it: {buffering}.", advice.target.label())
                                    : say("Unbuffer it."));
  finding.summary.add(saving_sentence(advice.saved_s, system));
  finding.evidence.insert(finding.evidence.end(), advice.simulated.begin(), advice.simulated.end());
  return finding;
}

}  // namespace basiscope
