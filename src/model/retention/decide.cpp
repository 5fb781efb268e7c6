#include "retention/decide.hpp"

#include <algorithm>

#include <numeric>

#include "facts/hana_memory.hpp"
#include "facts/object_sizes.hpp"
#include "retention/budget.hpp"
#include "retention/course.hpp"

namespace basiscope {
namespace {

/// The decisions that must get the same days: each by itself, but together where a program cannot tell
/// classes apart.
std::vector<std::span<Decision>> groups_of(std::vector<Decision>& decisions) {
  std::vector<std::span<Decision>> groups;
  for (Decision& each : decisions) {
    if (each.stock->family().has_one_retention() && !groups.empty() &&
        groups.back().front().stock == each.stock) {
      groups.back() = {groups.back().data(), groups.back().size() + 1};
    } else {
      groups.emplace_back(&each, 1);
    }
  }
  return groups;
}

/// The rows of such an area all stay for as long as any class wants to keep its own. One without days keeps
/// them for ever, unless a budget `may_still_choose` some.
void share_one_duration(std::vector<Decision>& decisions, const RetentionSettings& settings,
                        bool may_still_choose) {
  for (const std::span<Decision> group : groups_of(decisions)) {
    const TableFamily& family = group.front().stock->family();
    if (!family.has_one_retention()) continue;
    std::int64_t longest = 0;
    for (const RetentionClass& rule : settings.classes) {
      if (rule.area == family.area) longest = std::max(longest, settings.chosen_days(rule).value_or(0));
    }
    for (const Decision& each : group)
      longest = std::max(longest, each.wanted_days.value_or(may_still_choose ? 0 : for_ever));
    for (Decision& each : group) each.least_days = std::max(each.least_days, longest);
  }
}

Mass all_stocked(const Facts& facts) {
  Mass sum;
  for (const Stock& stock : facts.get<all_stocks>()) sum += stock.total();
  return sum;
}

/// Classes whose days a budget chooses together.
struct OpenGroup {
  std::span<Decision> decisions;
  std::int64_t least_days = 1;
  /// The days that it may give up, the oldest first, and what each frees.
  std::vector<std::int64_t> ages;
  std::vector<std::int64_t> bytes;

  OpenGroup(std::span<Decision> group, Space space) : decisions(group) {
    for (const Decision& each : group)
      least_days =
          std::max({least_days, each.least_days, each.wanted_days ? 0 : each.its->rule.least_for_budget()});
    std::map<std::int64_t, Mass, std::greater<>> by_age;
    for (const Decision& each : group) {
      for (std::int64_t age = 0; const Holding& day : each.its->by_age) {
        if (const std::int64_t goes_at = each.stock->separable_age(age++);
            goes_at > least_days && day.taken.rows > 0)
          by_age[goes_at] += day.taken;
      }
    }
    for (const auto& [age, due] : by_age) {
      ages.push_back(age);
      bytes.push_back(due.in(space).count);
    }
  }

  /// One that gives up nothing gets the age of its oldest row, unless it `may_stay` as it is.
  void give_up(std::size_t count, bool may_stay) const {
    const auto is_chosen = [](const Decision& each) { return each.wanted_days.has_value(); };
    if (count == 0 && may_stay && std::none_of(decisions.begin(), decisions.end(), is_chosen)) return;
    const std::int64_t days = count > 0 ? ages[count - 1] - 1 : ages.empty() ? least_days : ages.front();
    for (Decision& each : decisions) each.wanted_days = each.wanted_days.value_or(days);
  }
};

/// Finds the decisions that keep to a budget.
class BudgetFitter {
 public:
  BudgetFitter(const Facts& facts, const Budget& budget, BudgetTarget target)
      : facts_(facts), budget_(budget), target_(target) {}

  /// Where audit data must go anyway, the technical data gives up only what is still needed then.
  std::vector<Decision> fit(std::vector<Decision> open) const {
    std::vector<Decision> strict = least_that_holds(open);
    bool takes_audit_data = false;
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (open[i].wanted_days || open[i].stock->family().risk == Risk::technical) continue;
      open[i].wanted_days = strict[i].wanted_days;
      takes_audit_data = takes_audit_data || strict[i].removed().rows > 0;
    }
    if (!takes_audit_data || !holds(strict)) return strict;
    std::vector<Decision> relaxed = least_that_holds(open);
    return holds(relaxed) ? relaxed : strict;
  }

  bool holds(const std::vector<Decision>& decisions) const {
    Mass removed;
    for (const Decision& each : decisions) removed += each.removed();
    if (target_.present.count - removed.in(target_.space).count > target_.most.count) return false;
    if (target_.days == 0) return true;
    const Outlook outlook =
        (budget_.is_of_used_memory ? outlook_of_memory : outlook_of_areas)(decisions, facts_);
    return !outlook.planned.reaches(static_cast<double>(target_.most.count), 0, target_.days);
  }

 private:
  /// They go as far as is allowed if nothing fits. For a later day, more must go than the excess of today,
  /// and how much more is found by bisection.
  std::vector<Decision> least_that_holds(const std::vector<Decision>& open) const {
    constexpr int halvings = 16;
    std::int64_t too_little = std::max<std::int64_t>(0, target_.present.count - target_.most.count);
    std::vector<Decision> best = freeing(open, too_little);
    if (target_.days == 0 || holds(best)) return best;
    std::int64_t enough = target_.present.count;
    best = freeing(open, enough);
    for (int step = holds(best) ? 0 : halvings; step < halvings; ++step) {
      const std::int64_t between = std::midpoint(too_little, enough);
      std::vector<Decision> tried = freeing(open, between);
      const bool is_enough = holds(tried);
      (is_enough ? enough : too_little) = between;
      if (is_enough) best = std::move(tried);
    }
    return best;
  }

  /// Chooses the days of the classes that have none yet. Data that needs an auditor's consent gives up only
  /// what the technical data cannot.
  std::vector<Decision> freeing(std::vector<Decision> decisions, std::int64_t needed) const {
    std::array<std::vector<OpenGroup>, 2> technical_first;
    for (const std::span<Decision> group : groups_of(decisions)) {
      const Stock& stock = *group.front().stock;
      if (group.front().least_days != for_ever && stock.total().in(target_.space).count > 0 &&
          std::any_of(group.begin(), group.end(), [](const Decision& each) { return !each.wanted_days; })) {
        technical_first[stock.family().risk == Risk::technical ? 0 : 1].emplace_back(group, target_.space);
        continue;
      }
      for (const Decision& each : group) needed -= each.removed().in(target_.space).count;
    }
    for (const std::vector<OpenGroup>& groups : technical_first) {
      std::vector<std::vector<std::int64_t>> bytes;
      bytes.reserve(groups.size());
      for (const OpenGroup& group : groups) bytes.push_back(group.bytes);
      const std::optional<std::vector<std::size_t>> counts = fewest_days_for(bytes, needed);
      for (std::size_t i = 0; i < groups.size(); ++i) {
        const std::size_t count = counts ? (*counts)[i] : bytes[i].size();
        // A class that need give up nothing today gets no retention for a later day to rest on.
        groups[i].give_up(count, budget_.is_of_used_memory || budget_.until);
        for (const std::int64_t freed : std::span(bytes[i]).first(count)) needed -= freed;
      }
    }
    share_one_duration(decisions, facts_.settings, false);
    return decisions;
  }

  const Facts& facts_;
  const Budget& budget_;
  BudgetTarget target_;
};

}  // namespace

Mass Decision::removed() const {
  const std::optional<std::int64_t> kept = days();
  return kept ? its->older_than(*kept).taken += removed_within(*kept) : Mass();
}

Mass Decision::removed_within(std::int64_t age) const {
  if (!takes_expired()) return {};
  return its->older_than(-1).expired.without(its->older_than(age).expired);
}

std::int64_t Decision::rows_of_cut_day(std::optional<TableId> of_table) const {
  std::int64_t sum = 0;
  for (const auto& [key, rows] : its->rows_of_cut_day)
    sum += key.second == days() && key.first == of_table.value_or(key.first) ? rows : 0;
  return sum;
}

std::int64_t Decision::protected_rows() const {
  if (!wanted_days) return 0;
  const std::int64_t expired = removed_within(days().value_or(0)).rows - removed_within(*wanted_days).rows;
  return its->older_than(*wanted_days).all().rows - blocked_rows() - due().rows - expired;
}

std::optional<std::int64_t> Decision::cut_today() const {
  const Holding older = its->older_than(stock->cleaned_at.value_or(0) + clean_up_slack_days);
  const Mass spared = stock->family().has_own_code() ? older.removable : older.all();
  return spared.rows > 0 ? std::nullopt : stock->cleaned_at;
}

Plan::Plan(const Facts& facts) {
  const RetentionSettings& settings = facts.settings;
  for (const Stock& stock : facts.get<all_stocks>()) {
    for (const ClassStock& its : stock.classes) {
      if (its.total().rows == 0) continue;
      Decision& decision = decisions.emplace_back(Decision{&stock, &its, settings.chosen_days(its.rule)});
      decision.example = !decision.wanted_days && settings.shows_examples();
      if (decision.example) decision.wanted_days = stock.family().example_days;
    }
  }
  const std::optional<BudgetTarget>& target = facts.get<budget_target>();
  share_one_duration(decisions, settings, target.has_value());
  if (!settings.budget || !target) return;
  const BudgetFitter fitter(facts, *settings.budget, *target);
  decisions = fitter.fit(decisions);
  fits_budget = fitter.holds(decisions);
}

std::span<const Decision> Plan::of(const Stock& stock) const {
  const auto is_its = [&](const Decision& each) { return each.stock == &stock; };
  const auto first = std::find_if(decisions.begin(), decisions.end(), is_its);
  return {first, std::find_if_not(first, decisions.end(), is_its)};
}

bool Plan::has_retention(const Stock& stock) const {
  return std::any_of(decisions.begin(), decisions.end(),
                     [&](const Decision& each) { return each.stock == &stock && each.wanted_days; });
}

Bytes unexplained_size(const Facts& facts) {
  const Space space = facts.get<main_space>();
  return {std::max<std::int64_t>(
      0, facts.get<ObjectSizes>().present_size(space).count - all_stocked(facts).in(space).count)};
}

std::optional<BudgetTarget> budget_target(const Facts& facts) {
  const std::optional<Budget>& budget = facts.settings.budget;
  if (!budget) return std::nullopt;
  const std::int64_t today = facts.data.local(facts.as_of.latest).day();
  const std::int64_t days = std::max<std::int64_t>(0, budget->until.value_or(today) - today);
  if (!budget->is_of_used_memory) {
    const Space space = facts.get<main_space>();
    return BudgetTarget{space, all_stocked(facts).in(space) += facts.get<unexplained_size>(),
                        budget->most.size, days};
  }
  const HanaMemory& hana = facts.get<HanaMemory>();
  const std::optional<Memory> most = budget->most.of(hana.limit);
  if (!most || !hana.used) return std::nullopt;
  return BudgetTarget{Space::memory, hana.used->bytes(), most->bytes(), days};
}

}  // namespace basiscope
