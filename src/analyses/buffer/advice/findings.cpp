#include "buffer/advice/findings.hpp"

#include <fmt/core.h>

#include "rules/buffer.hpp"

namespace basiscope {
namespace {

Value daily_seconds(double seconds, const BufferSystem& system) {
  return Value::seconds(std::llround(system.per_day(seconds)));
}

std::string saving_sentence(double seconds, const BufferSystem& system) {
  const std::string time = daily_seconds(std::abs(seconds), system).display();
  if (std::abs(system.per_day(seconds)) < 1) return "The database hardly notices that.";
  return seconds >= 0
             ? fmt::format("That saves about {} of database time {}.", time, system.a_day())
             : fmt::format("Its buffer still saves about {} of database time {}, which this would cost.",
                           time, system.a_day());
}

std::vector<NamedValue> evidence_of(const BufferAdvice& advice, double saved_s, const BufferSystem& system) {
  const TableUse& use = *advice.use;
  std::vector<NamedValue> facts{
      {"saved_s", fmt::format("Database time saved {}, modelled", system.a_day()),
       when(saved_s > 0, daily_seconds(saved_s, system))},
      {"buffering", say("Buffering now"), when(!use.is_design, use.buffering.label())},
      {"advised", say("Advised"), when(advice.changes_setting(), advice.target.label())},
      {"hit_ratio", say("Reads answered by the buffer"),
       when(use.hit_ratio.has_value(), Value::share(use.hit_ratio.value_or(0)))}};
  if (saved_s < 0)
    facts.push_back({"cost_s", fmt::format("Database time added {}, modelled", system.a_day()),
                     daily_seconds(-saved_s, system)});
  for (const FactorName& name : factor_names) {
    const Factor& factor = advice.factors.*name.factor;
    facts.push_back({name.key, name.label,
                     std::string(id_of(factor.verdict)) + (factor.value.empty() ? "" : ": " + factor.value)});
  }
  return facts;
}

std::string setting_action(const BufferAdvice& advice, const BufferSystem& system) {
  const TableUse& use = *advice.use;
  std::vector<std::string> steps;
  if (advice.kind == BufferAdvice::Kind::enable) {
    if (advice.factors.staleness.verdict == Factor::Verdict::unknown)
      steps.push_back("First ask the data's owner: " + staleness_question(use, system));
    if (use.facts.permission == TechnicalSettings::Permission::unknown)
      steps.emplace_back("Stop if SE13 says \"Buffering not allowed\"; DD09L would show that.");
    if (use.facts.data_class == "APPL0")
      steps.emplace_back(
          "It holds master data, which is not normally buffered, so check that it stays small.");
  }
  if (!use.is_design && !is_customer_table(use.facts.name))
    steps.emplace_back("It is not in the customer's name range, so look for a note from its vendor first.");
  steps.push_back(
      fmt::format("In SE13 for {}, choose {}.", use.facts.name, se13_setting(use, advice.target)));
  if (advice.target && !use.has_statements)
    steps.emplace_back("`basiscope buffer sql` shows whether its statements can use that.");
  return join(steps, " ");
}

Finding bypass_finding(const BufferAdvice& advice, const BufferSystem& system) {
  const TableUse& use = *advice.use;
  Finding finding{rules::buffer_bypassed,
                  Severity::warning,
                  use.facts.name,
                  fmt::format("It is buffered ({}), yet {} of its {} reach the database with no load or "
                              "change to explain them. Fixing that saves about {} of database time {}.",
                              use.buffering.label(), format_share(*use.bypass_share),
                              counted(std::llround(use.read_count()), "read"),
                              daily_seconds(*advice.mending_saves_s, system).display(), system.a_day()),
                  evidence_of(advice, *advice.mending_saves_s, system),
                  say("Keep the buffering, and have the statements fixed. "),
                  *advice.mending_saves_s};
  // The factors are those of the other setting, which has a finding of its own.
  if (advice.kind != BufferAdvice::Kind::fix) finding.evidence.resize(2);
  finding.evidence.push_back({"statement", say("Most frequent"), use.worst_statement});
  finding.action +=
      use.worst_statement.empty()
          ? "Find them in ST04's SQL cache or with ST05; `basiscope buffer sql` says why each bypasses."
          : "Start with the one at " + use.worst_statement;
  if (const auto room = system.room_for(use.buffering.type); room && system.rooms[*room].swaps_heavily)
    finding.summary += " The buffer also swaps heavily, which may explain a part.";
  return finding;
}

}  // namespace

std::string se13_setting(const TableUse& use, Buffering buffering) {
  const std::vector<std::string>& keys = use.facts.keys;
  switch (buffering.type) {
    case BufferType::full: return R"("Buffering switched on" and "Fully buffered")";
    case BufferType::single: return R"("Buffering switched on" and "Single records buffered")";
    case BufferType::generic:
      return fmt::format(R"("Buffering switched on" and "Generic area buffered", with {} ({}))",
                         counted(buffering.generic_fields, "key field"),
                         join({keys.begin(), keys.begin() + std::min<std::ptrdiff_t>(buffering.generic_fields,
                                                                                     std::ssize(keys))},
                              ", "));
    default: return R"("Buffering allowed but switched off")";
  }
}

std::string staleness_question(const TableUse& use, const BufferSystem& system) {
  return fmt::format("Can those who read {} accept data that is outdated by {}?", use.facts.name,
                     system.worst_staleness());
}

void add_advice_findings(const BufferAdvice& advice, const BufferSystem& system,
                         std::vector<NamedValue> simulated, Report& report) {
  using enum BufferAdvice::Kind;
  constexpr double weighty_s = 600;
  const TableUse& use = *advice.use;
  if (advice.mending_saves_s) report.findings.push_back(bypass_finding(advice, system));
  Finding finding{rules::buffer_candidate, Severity::info, use.facts.name, advice.reason, {}, {},
                  advice.saved_s};
  if (advice.changes_setting()) {
    finding.rule = advice.kind == enable    ? rules::buffer_enable
                   : advice.kind == disable ? rules::buffer_disable
                                            : rules::buffer_change_type;
    const bool is_harm =
        advice.kind == disable &&
        (advice.saved_s > 0 || advice.factors.staleness.is_against() || advice.factors.room.is_against());
    const double days = (system.knows_period ? system.period_s : system.longest_period_s) / one_day;
    if (!use.is_design && (is_harm || advice.saved_s / days >= weighty_s))
      finding.severity = Severity::warning;
    finding.summary +=
        fmt::format(" {} {}", advice.target ? "Buffer it: " + advice.target.label() + '.' : "Unbuffer it.",
                    saving_sentence(advice.saved_s, system));
    finding.action = setting_action(advice, system);
  } else if (advice.kind == wait) {
    finding.action = fmt::format("{}, and run this again. The setting would then be {}.",
                                 advice.factors.room.is_against()
                                     ? "Unbuffer what does not belong in the buffer, or enlarge it"
                                 : advice.factors.load.is_against() ? "Relieve the application servers"
                                                                    : "Correct rdisp/bufrefmode",
                                 se13_setting(use, advice.target));
  } else if (advice.kind == undecided && !use.setting_differs && !advice.needs_period) {
    finding.action = use.size ? "Add DD09L, or look at its technical settings in SE13."
                              : "Add its size from DB02 to the table sizes, and run this again.";
  } else if (advice.is_unstable) {
    finding.rule = rules::buffer_unstable;
    finding.action =
        say("Leave it for now, and find out with ST05 or `basiscope buffer sql` which program changes it.");
  } else if (use.is_design) {
    finding.rule = rules::buffer_leave;
    finding.action = R"(In SE13, choose "Buffering not allowed".)";
  } else {
    return;
  }
  finding.evidence = evidence_of(advice, advice.saved_s, system);
  std::move(simulated.begin(), simulated.end(), std::back_inserter(finding.evidence));
  report.findings.push_back(std::move(finding));
}

void add_room_findings(const std::vector<BufferAdvice>& all, const BufferSystem& system, Report& report) {
  struct Want {
    std::vector<std::string> displaced;
    std::vector<std::string> waiting;
    Bytes bytes;
    std::int64_t entries = 0;
  };
  std::map<BufferGauge::Holds, Want> wants;
  const auto want_of = [&](BufferType type) -> Want& {
    const std::optional<std::size_t> room = system.room_for(type);
    return wants[room ? system.rooms[*room].holds : BufferGauge::Holds::all];
  };
  for (const BufferAdvice& advice : all) {
    const TableUse& use = *advice.use;
    if (use.lacks_room && advice.kind != BufferAdvice::Kind::disable)
      want_of(use.buffering.type).displaced.push_back(use.facts.name);
    if (advice.kind != BufferAdvice::Kind::wait || !advice.factors.room.is_against()) continue;
    Want& want = want_of(advice.target.type);
    const BufferEstimate added = added_to_buffer(use, advice.target, system);
    want.waiting.push_back(use.facts.name);
    want.bytes += {added.bytes};
    want.entries += added.entries;
  }
  for (const auto& [holds, want] : wants) {
    const BufferRoom::Names names = BufferRoom{holds}.names();
    auto finding = std::find_if(report.findings.begin(), report.findings.end(), [&](const Finding& each) {
      return each.rule.id == rules::buffer_pressure.id && each.subject == names.buffer;
    });
    if (finding == report.findings.end()) {
      finding = report.findings.insert(
          finding, {rules::buffer_pressure,
                    want.displaced.empty() ? Severity::info : Severity::warning,
                    names.buffer,
                    {},
                    {},
                    fmt::format("Check free space, free entries and swaps in ST02 on each server. Unbuffer "
                                "what does not belong there, or raise {} or {} in RZ10.",
                                names.size, names.entries)});
    }
    if (!want.displaced.empty())
      finding->summary +=
          fmt::format(" ST10 shows {} as displaced or not storable.", join_some(want.displaced, 4));
    if (!want.waiting.empty())
      finding->summary += fmt::format(" Buffering {} as advised would take {} and {}.",
                                      join_some(want.waiting, 4), format_bytes(want.bytes),
                                      counted(want.entries, "directory entry", "directory entries"));
    finding->summary = std::string(trim(finding->summary));
  }
}

}  // namespace basiscope
