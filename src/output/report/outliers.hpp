#pragma once

#include "report/report.hpp"

namespace basiscope {

/// Gives a chart over time a `ceiling` and a note, if a few of its values are so large that the others would
/// be flat.
void cut_off_outliers(Chart& chart);

}  // namespace basiscope
