#pragma once

#include "render/pdf/canvas.hpp"
#include "render/plot.hpp"

namespace basiscope {

/// Draws the plot, with its legend and labels, within `frame`.
void draw(const Plot& plot, Box frame, Canvas& canvas);

}  // namespace basiscope
