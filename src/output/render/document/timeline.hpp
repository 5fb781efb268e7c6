#pragma once

#include "render/document/blocks.hpp"

namespace basiscope {

/// A timeline as a table with a row for each work process, in which a run covers the columns of its time. It
/// shows the hours around `focus`, or else the last day. `note` is told which, and what the colours mean.
Grid timeline_grid(const Chart& chart, TimeSpan focus, Message& note);

}  // namespace basiscope
