#include "retention/decide.hpp"

#include <algorithm>

#include "facts/object_sizes.hpp"
#include "retention/budget.hpp"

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

/// The rows of such an area all stay for as long as any class wants to keep its own.
void share_one_duration(std::vector<Decision>& decisions, const RetentionSettings& settings) {
  for (const std::span<Decision> group : groups_of(decisions)) {
    const TableFamily& family = group.front().stock->family();
    if (!family.has_one_retention()) continue;
    std::int64_t longest = 0;
    for (const RetentionClass& rule : settings.classes) {
      if (rule.area == family.area) longest = std::max(longest, settings.chosen_days(rule).value_or(0));
    }
    for (const Decision& each : group)
      longest = std::max(longest, each.wanted_days.value_or(settings.budget ? 0 : for_ever));
    for (Decision& each : group) each.least_days = std::max(each.least_days, longest);
  }
}

/// Chooses the days of the classes that have none yet. They go as far as is allowed if nothing fits into
/// `room`.
void fit_budget(std::vector<Decision>& decisions, Bytes room) {
  std::int64_t excess = -room.count;
  std::vector<std::span<Decision>> open;
  std::vector<std::vector<std::int64_t>> bytes;
  std::vector<std::vector<std::int64_t>> ages;
  std::vector<std::int64_t> leasts;
  for (const std::span<Decision> group : groups_of(decisions)) {
    const bool is_open =
        group.front().least_days != for_ever && group.front().stock->sized &&
        std::any_of(group.begin(), group.end(), [](const Decision& each) { return !each.wanted_days; });
    std::int64_t least = std::max<std::int64_t>(1, group.front().least_days);
    for (const Decision& each : group)
      least = std::max(least, each.wanted_days ? 0 : each.its->rule.least_for_budget());
    std::map<std::int64_t, Mass, std::greater<>> by_age;
    for (const Decision& each : group) {
      excess += each.its->total().bytes().count - (is_open ? 0 : each.removed().bytes().count);
      for (std::int64_t age = std::ssize(each.its->by_age) - 1; age > least; --age) {
        if (const Mass due = each.its->by_age[static_cast<std::size_t>(age)].taken; due.rows > 0)
          by_age[age] += due;
      }
    }
    if (!is_open) continue;
    open.push_back(group);
    leasts.push_back(least);
    bytes.emplace_back();
    ages.emplace_back();
    for (const auto& [age, due] : by_age) {
      bytes.back().push_back(due.bytes().count);
      ages.back().push_back(age);
    }
  }

  const std::optional<std::vector<std::size_t>> counts = fewest_days_for(bytes, excess);
  for (std::size_t i = 0; i < open.size(); ++i) {
    const std::size_t count = counts ? (*counts)[i] : ages[i].size();
    // A class that gives up nothing still needs a retention, or it would outgrow the budget at once.
    const std::int64_t untouched = ages[i].empty() ? leasts[i] : ages[i].front();
    for (Decision& each : open[i])
      each.wanted_days = each.wanted_days.value_or(count > 0 ? ages[i][count - 1] - 1 : untouched);
  }
}

}  // namespace

Mass Decision::removed() const {
  const std::optional<std::int64_t> kept = days();
  return kept ? its->older_than(*kept).taken += removed_within(*kept) : Mass();
}

Mass Decision::removed_within(std::int64_t age) const {
  if (!takes_expired()) return {};
  return its->older_than(-1).expired.without(its->older_than(age).expired);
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
  share_one_duration(decisions, settings);
  if (!settings.budget) return;
  const Bytes room{settings.budget->count - facts.get<unexplained_size>().count};
  fit_budget(decisions, room);
  share_one_duration(decisions, settings);
  Mass remaining;
  for (const Decision& each : decisions) remaining += each.its->total().without(each.removed());
  fits_budget = remaining.bytes() <= room;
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
  Mass explained;
  for (const Stock& stock : facts.get<all_stocks>()) {
    for (const ClassStock& its : stock.classes) explained += its.total();
  }
  return {std::max<std::int64_t>(0, facts.get<ObjectSizes>().present_size().count - explained.bytes().count)};
}

}  // namespace basiscope
