#pragma once

#include "render/sink.hpp"
#include "report/listing.hpp"

namespace basiscope {

struct Screen {
  std::size_t width = 120;
  /// The lines that a summary may take. 0 asks for everything.
  std::size_t height = 40;
  bool colour = false;
};

/// Rating, headline figures, the main tables and the worst findings, and a count of whatever does not fit.
void write_text(const Report& report, const Screen& screen, const Sink& sink);

/// One line per row, with tabs between the cells.
void write_text(const Listing& listing, const Sink& sink);

}  // namespace basiscope
