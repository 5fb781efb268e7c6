# basiscope_rules(GROUP/NAME [CHECK])
#
# Lists the files of the module's folder `rules`. A file RULE.cpp defines `rules::RULE`. The header
# "rules/NAME.hpp" declares them all, and has their addresses in `rules::of_NAME`. With CHECK, a type that
# NAME/check.hpp declares, each file also defines `checks::RULE`, and "checks/NAME.hpp" does the same for those.
function(basiscope_rules path)
  cmake_path(GET path FILENAME name)
  set(folder ${PROJECT_SOURCE_DIR}/src/${path}/rules)
  file(GLOB rules CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
  list(TRANSFORM rules REPLACE "[.]cpp$" "")
  basiscope_list(${name} rules report/rule.hpp "const Rule" "${rules}")
  if(ARGC GREATER 1)
    basiscope_list(${name} checks ${name}/check.hpp ${ARGV1} "${rules}")
  endif()
endfunction()

function(basiscope_list module space header type names)
  list(JOIN names ";\nextern ${type} " declarations)
  list(JOIN names ", &" addresses)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/${module}/${space}/${module}.hpp CONTENT [[
#pragma once
#include <array>
#include "@header@"
// NOLINTBEGIN(readability-redundant-declaration)
namespace basiscope::@space@ {
extern @type@ @declarations@;
inline constexpr std::array of_@module@{&@addresses@};
}
// NOLINTEND(readability-redundant-declaration)
]] @ONLY)
endfunction()
