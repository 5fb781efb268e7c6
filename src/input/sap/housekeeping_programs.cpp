#include "sap/housekeeping_programs.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace basiscope {

std::optional<Area> area_cleaned_by(std::string_view program) {
  const auto is_it = [&](std::string_view other) { return equals_ignoring_case(other, program); };
  for (const TableFamily& family : built_in_families()) {
    if (std::any_of(family.programs.begin(), family.programs.end(), is_it)) return family.area;
  }
  return std::nullopt;
}

bool is_clean_up_program(std::string_view program) {
  const std::string name = upper(program);
  const auto is_it = [&](const HousekeepingProgram& each) {
    return each.program == name || each.alternative == name;
  };
  return !name.empty() && (area_cleaned_by(name) ||
                           std::any_of(housekeeping_programs.begin(), housekeeping_programs.end(), is_it));
}

}  // namespace basiscope
