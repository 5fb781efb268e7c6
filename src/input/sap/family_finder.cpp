#include "sap/family_finder.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace basiscope {

FamilyFinder::FamilyFinder(const std::vector<Area>& own) {
  const auto add = [](const TableFamily& family, std::vector<Pattern>& patterns) {
    for (const std::vector<std::string>* tables : {&family.tables, &family.other_tables}) {
      for (const std::string_view text : *tables)
        patterns.push_back(
            {text, text.substr(0, text.find_first_of("*+?")), {family.area, tables == &family.tables}});
    }
  };
  for (const Area area : own) add(family_of(area), own_);
  for (const TableFamily& family : built_in_families()) add(family, patterns_);
  std::erase_if(patterns_, [&](const Pattern& each) {
    return each.start == each.text && names_.emplace(each.text, each.member).second;
  });
  std::stable_sort(patterns_.begin(), patterns_.end(),
                   [](const Pattern& a, const Pattern& b) { return a.text.size() > b.text.size(); });
}

std::optional<FamilyFinder::Member> FamilyFinder::find(std::string_view table) const {
  const auto among = [&](const std::vector<Pattern>& patterns) -> std::optional<Member> {
    for (const Pattern& each : patterns) {
      if (table.starts_with(each.start) && matches_pattern(each.text, table)) return each.member;
    }
    return std::nullopt;
  };
  if (const std::optional<Member> member = among(own_)) return member;
  const auto named = names_.find(table);
  return named != names_.end() ? named->second : among(patterns_);
}

}  // namespace basiscope
