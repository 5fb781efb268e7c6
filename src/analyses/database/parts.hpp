#pragma once

#include "database/analyse.hpp"
#include "facts/database_sizes.hpp"

namespace basiscope {

/// Where the bytes of the size lists are, by family, risk and table.
void add_space(const Context& context, const DatabaseQuestion& question, Report& report);
/// What grew between size lists, and when that reaches a limit.
void add_growth(const Context& context, const DatabaseQuestion& question, Report& report);
/// The rows of one header table by cause, status and age, and their findings.
void add_causes(const Context& context, const HeaderTable& header, bool in_full, Report& report);

/// What TBTCP shows of a family's clean-up programs.
struct CleanUpSign {
  /// Empty if the family has no such program.
  std::string text;
  /// The exports would show a job that runs one, and there is none.
  bool is_missing = false;
};
CleanUpSign clean_up_sign(const Context& context, const TableFamily& family);

}  // namespace basiscope
