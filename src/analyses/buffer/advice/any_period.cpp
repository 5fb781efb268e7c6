#include "buffer/advice/any_period.hpp"

#include <fmt/core.h>

#include "rules/buffer.hpp"

namespace basiscope {
namespace {

constexpr const char* how_to_give_period =
    "Set period_hours under [buffering] in the config, or save ST10 for the previous day with its head.";

/// Leaves of `advice` what `other`, which is for a period of `length`, says too.
void keep_what_agrees(BufferAdvice& advice, const BufferAdvice& other, Seconds length) {
  using enum BufferAdvice::Kind;
  for (const FactorName& name : factor_names) {
    Factor& factor = advice.factors.*name.factor;
    if (factor.verdict == (other.factors.*name.factor).verdict) continue;
    factor.verdict = Factor::Verdict::unknown;
    factor.settle = "ST10's period (period_hours in the config)";
  }
  advice.is_unstable = advice.is_unstable && other.is_unstable;
  // The share of reads that bypass is the same for any period, and fixing them changes no setting.
  if (advice.kind == fix && length > 31 * one_day) return;
  if (!other.mending_saves_s && length <= 31 * one_day) advice.mending_saves_s.reset();
  if (advice.kind == other.kind && (advice.kind > change_type || advice.target == other.target)) return;
  advice.kind = undecided;
  advice.needs_period = true;
  advice.saved_s = 0;
  advice.reason = "The advice depends on the time that ST10's counters cover, which is not known.";
}

}  // namespace

std::vector<BufferAdvice> decide_for_any_period(const std::vector<TableUse>& uses, const BufferSystem& system,
                                                const BufferSettings& settings) {
  std::vector<BufferAdvice> all = decide_buffering(uses, system, settings);
  if (system.knows_period) return all;
  std::map<const TableUse*, BufferAdvice*> by_table;
  for (BufferAdvice& advice : all) by_table[advice.use] = &advice;
  for (const Seconds length : {one_hour, one_week, 31 * one_day, 92 * one_day, 365 * one_day}) {
    BufferSystem trial = system;
    trial.period_s = static_cast<double>(length);
    if (trial.period_s > system.longest_period_s) break;
    for (const BufferAdvice& other : decide_buffering(uses, trial, settings))
      keep_what_agrees(*by_table.at(other.use), other, length);
  }
  std::stable_sort(all.begin(), all.end(), [](const BufferAdvice& a, const BufferAdvice& b) {
    return std::max(a.kind, BufferAdvice::Kind::fix) < std::max(b.kind, BufferAdvice::Kind::fix);
  });
  return all;
}

void ask_for_period(const std::vector<BufferAdvice>& all, Report& report) {
  std::vector<std::string> tables;
  for (const BufferAdvice& advice : all) {
    if (advice.needs_period) tables.push_back(advice.use->facts.name);
  }
  if (tables.empty()) return;
  report.findings.push_back(
      {rules::buffer_candidate,
       Severity::info,
       "ST10",
       fmt::format("The list does not show how long a time its counters cover. The advice on {} depends on "
                   "that, so none is given: {}.",
                   counted(std::ssize(tables), "table"), join_some(tables, 8)),
       {{"tables", say("Tables"), std::ssize(tables)}},
       how_to_give_period});
}

}  // namespace basiscope
