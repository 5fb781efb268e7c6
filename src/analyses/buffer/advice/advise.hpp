#pragma once

#include "buffer/advice/table_use.hpp"

namespace basiscope {

/// Advice on each table in ST10, and the health of the buffers. Its figures are headlines if it is
/// `asked_for`, and not a part of a larger report.
void advise_buffering(const Context& context, const BufferSettings& settings, bool asked_for, Report& report);

/// The same for a table that does not exist yet.
Report advise_on_design(const TableUse& use, const BufferSettings& settings, const Thresholds& limits);

}  // namespace basiscope
