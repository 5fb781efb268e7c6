#include "buffer/advice/any_period.hpp"
#include "options/named.hpp"

namespace basiscope {
namespace {

/// Leaves of `advice` what `other`, which is for a period of `length`, says too.
void keep_what_agrees(BufferAdvice& advice, const BufferAdvice& other, Seconds length) {
  using enum BufferAdvice::Kind;
  for (const FactorName& name : factor_names) {
    Factor& factor = advice.factors.*name.factor;
    if (factor.verdict == (other.factors.*name.factor).verdict) continue;
    factor.verdict = Factor::Verdict::unknown;
    factor.settle = say("ST10's period ({key} in the config)", named::period_hours);
  }
  advice.is_unstable = advice.is_unstable && other.is_unstable;
  // The share of reads that bypass is the same for any period, and fixing them changes no setting.
  if (advice.kind == fix && length > 31 * one_day) return;
  if (!other.mending_saves_s && length <= 31 * one_day) advice.mending_saves_s.reset();
  if (advice.kind == other.kind && (advice.kind > change_type || advice.target == other.target)) return;
  advice.kind = undecided;
  advice.needs_period = true;
  advice.saved_s = 0;
  advice.reason = say("The advice depends on the time that ST10's counters cover, which is not known.");
}

}  // namespace

std::vector<BufferAdvice> decide_for_any_period(const std::vector<TableUse>& uses,
                                                const BufferSystem& system) {
  std::vector<BufferAdvice> all = decide_buffering(uses, system);
  if (system.knows_period) return all;
  std::map<const TableUse*, BufferAdvice*> by_table;
  for (BufferAdvice& advice : all) by_table[advice.use] = &advice;
  for (const Seconds length : {one_hour, one_week, 31 * one_day, 92 * one_day, 365 * one_day}) {
    BufferSystem trial = system;
    trial.period_s = static_cast<double>(length);
    if (trial.period_s > system.longest_period_s) break;
    for (const BufferAdvice& other : decide_buffering(uses, trial))
      keep_what_agrees(*by_table.at(other.use), other, length);
  }
  std::stable_sort(all.begin(), all.end(), [](const BufferAdvice& a, const BufferAdvice& b) {
    return std::max(a.kind, BufferAdvice::Kind::fix) < std::max(b.kind, BufferAdvice::Kind::fix);
  });
  return all;
}

}  // namespace basiscope
