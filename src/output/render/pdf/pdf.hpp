#pragma once

#include "render/sink.hpp"
#include "report/report.hpp"

namespace basiscope {

struct Document;

/// The PDF's, unless they are changed. Lengths are in points.
struct Spacing {
  /// The height of a line, as a multiple of the font's size.
  double leading = 1.3;
  /// How much lower a row of a table is than its lines and insets.
  double row_saving = 0;
  double above_footer = 8;
};

/// The page, from 1, on which each heading of the first level would stand.
std::vector<std::size_t> pages_of_sections(const Document& document, Spacing spacing);

/// Adds a warning if the font lacks some of the characters.
void write_pdf(const Report& report, const Sink& sink, std::vector<Diagnostic>& warnings);

}  // namespace basiscope
