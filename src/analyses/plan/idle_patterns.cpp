#include "plan/idle_patterns.hpp"

#include <algorithm>

#include "facts/classes.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

bool is_wildcard(char c) {
  return c == '*' || c == '?' || c == '+';
}

/// Its letters, digits and wildcards. SQL's % counts as a star.
std::string essence_of(std::string_view text) {
  std::string essence;
  for (const char c : upper(text)) {
    if (is_letter(c) || is_digit(c) || is_wildcard(c) || c == '%') essence += c == '%' ? '*' : c;
  }
  return essence;
}

std::size_t fixed_length(std::string_view essence) {
  return essence.size() -
         static_cast<std::size_t>(std::count_if(essence.begin(), essence.end(), is_wildcard));
}

/// Whether it matches if at most `slips` characters are added, left out, changed, or swapped with the next.
bool matches_with_slips(std::string_view pattern, std::string_view text, int slips) {
  std::vector<std::vector<int>> cost(pattern.size() + 1, std::vector<int>(text.size() + 1));
  for (std::size_t t = 0; t <= text.size(); ++t) cost[0][t] = static_cast<int>(t);
  for (std::size_t p = 1; p <= pattern.size(); ++p) {
    const char c = pattern[p - 1];
    const int gap = c == '*' ? 0 : 1;
    cost[p][0] = cost[p - 1][0] + gap;
    for (std::size_t t = 1; t <= text.size(); ++t) {
      cost[p][t] = std::min({cost[p - 1][t] + gap, cost[p][t - 1] + gap,
                             cost[p - 1][t - 1] + (c == text[t - 1] || is_wildcard(c) ? 0 : 1)});
      if (p > 1 && t > 1 && c == text[t - 2] && pattern[p - 2] == text[t - 1])
        cost[p][t] = std::min(cost[p][t], cost[p - 2][t - 2] + 1);
    }
  }
  return cost.back().back() <= slips;
}

/// The names that the classes of each exported area can match. Those of spool are its owners.
using NamesByArea = std::map<Area, std::set<std::string_view>>;

NamesByArea exported_names(const Snapshot& data) {
  std::map<Area, std::set<Name>> seen;
  for (const JobRuns runs : data.jobs) seen[Area::jobs].insert(runs.front().name);
  const bool hides_owners = data.coverage(TableId::spool).hides_users;
  for (const SpoolRequest& request : data.spool)
    seen[Area::spool].insert(hides_owners ? Name::none : request.owner);
  for (const IdocKind& kind : data.idocs.kinds) seen[Area::idocs].insert(kind.type);
  for (const auto& [area, rows] : data.header_rows) {
    for (const HeaderRow& row : rows) seen[area].insert(name_for_classes(row, data));
  }
  NamesByArea names;
  for (const auto& [area, own] : seen) {
    std::set<std::string_view>& texts = names[area];
    for (const Name name : own) {
      if (name != Name::none) texts.insert(data.names[name]);
    }
  }
  return names;
}

class PatternChecker {
 public:
  explicit PatternChecker(const Facts& facts)
      : settings_(facts.settings), names_(exported_names(facts.data)) {}

  /// `areas` are those whose names the pattern is for.
  void check(const RetentionClass& rule, const std::string& pattern, const std::vector<Area>& areas) {
    constexpr std::size_t telling_length = 3;
    const auto matches = [&](std::string_view name) { return matches_pattern(pattern, name); };
    const bool is_exported = names_.contains(rule.area);
    if (is_exported && names_.at(rule.area).empty()) return;
    for (const Area area : areas) {
      if (names_.contains(area) && std::any_of(names_.at(area).begin(), names_.at(area).end(), matches))
        return;
    }
    IdlePattern& found = idle.emplace_back(IdlePattern{&rule, pattern, is_exported});
    for (const auto& [area, names] : names_) {
      const bool is_own = std::count(areas.begin(), areas.end(), area) > 0;
      if (!is_own && (!found.meant.empty() || fixed_length(essence_of(pattern)) < telling_length)) continue;
      const Area kept_in = is_own ? rule.area : area;
      const auto meant = std::find_if(names.begin(), names.end(), [&](std::string_view name) {
        return (is_own ? nearly_matches(pattern, name) : matches(name)) && !is_kept_like(rule, name, kept_in);
      });
      if (meant == names.end()) continue;
      found.meant = *meant;
      found.meant_in = kept_in;
    }
  }

  std::vector<IdlePattern> idle;

 private:
  bool is_kept_like(const RetentionClass& rule, std::string_view name, Area area) const {
    return std::any_of(settings_.classes.begin(), settings_.classes.end(), [&](const RetentionClass& other) {
      return other.area == area && (has_match(other.match, name) || has_match(other.owners, name)) &&
             other.least_days() >= rule.least_days() &&
             std::max(other.least_days(), other.archive_days) >= rule.archive_days &&
             std::max(other.least_days(), settings_.chosen_days(other).value_or(0)) >=
                 rule.keep_days.value_or(0);
    });
  }

  const RetentionSettings& settings_;
  NamesByArea names_;
};

}  // namespace

bool nearly_matches(std::string_view pattern, std::string_view value) {
  const std::string wanted = essence_of(pattern);
  const std::string name = essence_of(value);
  const std::size_t length = fixed_length(wanted);
  if (length == 0 || name.empty()) return false;
  // A short pattern, above all one with a star, is a slip away from almost anything.
  const bool is_open = contains(wanted, "*");
  const int slips = length >= 9 ? 2 : length >= (is_open ? 5 : 4) ? 1 : 0;
  std::string list(pattern);
  std::replace_if(
      list.begin(), list.end(), [](char c) { return c == ',' || c == ';'; }, ' ');
  const std::vector<std::string_view> words = split(list, ' ');
  return matches_with_slips(wanted, name, slips) || (length >= 3 && matches_pattern(wanted + '*', name)) ||
         (length >= 5 && matches_pattern('*' + wanted + '*', name)) ||
         (name.size() >= 5 && wanted.starts_with(name)) ||
         std::any_of(words.begin(), words.end(), [&](std::string_view word) {
           return fixed_length(word) >= 3 && matches_pattern(word, value);
         });
}

Diagnostic IdlePattern::diagnostic() const {
  const std::string_view area = family_of(rule->area).id;
  if (meant.empty())
    return {.cause = say("the pattern {pattern} of the retention class {class} protects nothing in {area}",
                         pattern, rule->name, area),
            .remedy = say("Check the pattern, and that the export has the rows that it is for.")};
  if (meant_in != rule->area)
    return {.cause = say("the pattern {pattern} of the retention class {class} protects nothing in {area}, "
                         "but it matches {name} in {other}",
                         pattern, rule->name, area, meant, family_of(meant_in).id),
            .remedy = say("Correct the area of the class. If the area is right, leave the pattern out for "
                          "this change, or give those rows a class too.")};
  const auto star = [](char c) { return c == '*' || c == '%' ? "*" : ""; };
  return {.cause = say("the pattern {pattern} of the retention class {class} protects nothing in {area}, but "
                       "it nearly matches {name}",
                       pattern, rule->name, area, meant),
          .remedy = say(
              "Write {pattern} in the config. If that is not meant, leave the pattern out for this change.",
              star(pattern.front()) + meant + star(pattern.back()))};
}

std::vector<IdlePattern> idle_patterns(const Facts& facts) {
  if (facts.settings.classes.empty()) return {};
  PatternChecker checker(facts);
  for (const RetentionClass& rule : facts.settings.classes) {
    std::vector<Area> areas{rule.area};
    for (const std::string& pattern : rule.owners) checker.check(rule, pattern, areas);
    if (rule.area == Area::spool) areas.push_back(Area::jobs);
    for (const std::string& pattern : rule.match) checker.check(rule, pattern, areas);
  }
  return std::move(checker.idle);
}

}  // namespace basiscope
