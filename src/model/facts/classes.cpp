#include "facts/classes.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace basiscope {

bool has_match(const std::vector<std::string>& patterns, std::string_view name) {
  return !name.empty() && std::any_of(patterns.begin(), patterns.end(),
                                      [&](const std::string& each) { return matches_pattern(each, name); });
}

std::string screen_pattern(std::string_view pattern) {
  std::string text = upper(pattern);
  std::replace(text.begin(), text.end(), '?', '+');
  return text;
}

ScreenValue screen_name(std::string_view name) {
  return {std::string(name), name.find_first_of("*+") != std::string_view::npos};
}

Name name_for_classes(const HeaderRow& row, const Snapshot& data) {
  const std::vector<Cause>& causes = header_of(row.table)->causes;
  const bool is_alias =
      !causes.empty() && causes.front().kind == Cause::Kind::person && data.coverage(row.table).hides_users;
  return is_alias || is_on_abap(row) ? Name::none : row.causes[0];
}

Classes::Classes(Area area, const RetentionSettings& settings) : settings_(settings) {
  std::copy_if(settings.classes.begin(), settings.classes.end(), std::back_inserter(rules_),
               [&](const RetentionClass& rule) { return rule.area == area; });
  rules_.push_back({.name = settings.key_of(area), .area = area});
}

std::size_t Classes::stricter(std::size_t a, std::size_t b) const {
  return std::pair(settings_.strictness(rules_[a]), b) > std::pair(settings_.strictness(rules_[b]), a) ? a
                                                                                                       : b;
}

std::size_t Classes::strictest() const {
  std::size_t found = rest();
  for (std::size_t i = 0; i < rest(); ++i) {
    if (settings_.strictness(rules_[i]) > settings_.strictness(rules_[found])) found = i;
  }
  return found;
}

NameSelection Classes::selection(std::size_t index, const std::vector<ScreenValues>& names) const {
  NameSelection picked{names[index]};
  for (std::size_t other = 0; other < rest(); ++other) {
    if (other != index && (index == rest() || stricter(index, other) == other))
      picked.exclude.insert(names[other].begin(), names[other].end());
  }
  return picked;
}

}  // namespace basiscope
