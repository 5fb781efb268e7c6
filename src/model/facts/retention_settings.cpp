#include "facts/retention_settings.hpp"

#include <algorithm>

#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {

Message Budget::message() const {
  const Value amount = most.share          ? say("{share} of the memory limit", most.value())
                       : is_of_used_memory ? size_in(Space::memory, most.size)
                                           : most.value();
  return until ? say("{amount} until {day}", amount, Value::date(*until)) : listed({amount});
}

std::optional<std::int64_t> RetentionSettings::chosen_days(const RetentionClass& rule) const {
  if (const auto others = keep.find(key_of_others(rule.area));
      others != keep.end() && rule.name == key_of(rule.area))
    return others->second;
  if (const auto own = keep.find(rule.name); own != keep.end()) return own->second;
  const auto of_area = keep.find(key_of(rule.area));
  return rule.keep_days || of_area == keep.end() ? rule.keep_days : of_area->second;
}

std::pair<std::int64_t, std::int64_t> RetentionSettings::strictness(const RetentionClass& rule) const {
  const std::int64_t otherwise = budget             ? rule.least_for_budget()
                                 : shows_examples() ? family_of(rule.area).example_days
                                                    : for_ever;
  return {std::max(rule.least_days(), chosen_days(rule).value_or(otherwise)), rule.least_days()};
}

std::vector<std::string> RetentionSettings::protected_classes(Area area) const {
  std::vector<std::string> names;
  for (const RetentionClass& rule : classes) {
    const bool is_touched = rule.area == area || (area == Area::jobs && rule.area == Area::spool);
    if (is_touched && (rule.least_days() > 0 || rule.archive_days > 0)) names.push_back(rule.name);
  }
  return names;
}

std::vector<const TableFamily*> RetentionSettings::families() const {
  std::vector<const TableFamily*> all;
  all.reserve(own_families.size() + built_in_families().size());
  for (const Area area : own_families) all.push_back(&family_of(area));
  for (const TableFamily& family : built_in_families()) all.push_back(&family);
  return all;
}

std::string RetentionSettings::key_of(Area area) const {
  std::string key(family_of(area).id);
  while (std::any_of(classes.begin(), classes.end(),
                     [&](const RetentionClass& each) { return each.name == key; }))
    key.insert(0, "all_");
  return key;
}

Result<Area> RetentionSettings::find_family(std::string_view id) const {
  std::vector<std::string> ids;
  for (const TableFamily* family : families()) {
    if (equals_ignoring_case(family->id, trim(id)) || equals_ignoring_case(family->label.english(), trim(id)))
      return family->area;
    ids.emplace_back(family->id);
  }
  return fail({.value = std::string(id),
               .cause = say("this is not an area, or family of tables"),
               .remedy = suggest(id, ids)});
}

}  // namespace basiscope
