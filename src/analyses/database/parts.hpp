#pragma once

#include "database/analyse.hpp"

namespace basiscope {

/// Where the bytes of the size lists are, by family, risk and table.
void add_space(const Context& context, const DatabaseQuestion& question, Report& report);
/// What grew between size lists, and when that reaches a limit.
void add_growth(const Context& context, const DatabaseQuestion& question, Report& report);
/// The rows of one header table by cause, status and age, and their findings.
void add_causes(const Context& context, const HeaderTable& header, const DatabaseQuestion& question,
                Report& report);

/// Applies the `check` entries of the table's family to its rows.
void check_rows(const Context& context, const HeaderTable& header, Report& report);

}  // namespace basiscope
