#pragma once

#include "render/pdf/canvas.hpp"
#include "render/plot.hpp"

namespace basiscope {

/// Fills `box` with the plot's tiles, those of a group together.
void draw_treemap(const Plot& plot, Box box, Canvas& canvas);

}  // namespace basiscope
