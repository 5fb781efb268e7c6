#pragma once

#include "render/plot.hpp"

namespace basiscope {

/// A native chart, whose data is the `plot_workbook` that its relation `workbook_id` names. Word refuses
/// elements that are out of the schema's order.
std::string chart_part(const Plot& plot, const std::string& workbook_id);

}  // namespace basiscope
