#pragma once

#include "render/sink.hpp"
#include "report/report.hpp"

namespace basiscope {

/// Adds a warning if the font lacks some of the characters.
void write_pdf(const Report& report, const Sink& sink, std::vector<Diagnostic>& warnings);

}  // namespace basiscope
