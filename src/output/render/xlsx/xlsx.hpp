#pragma once

#include "render/sink.hpp"
#include "report/listing.hpp"

namespace basiscope {

/// Both add a warning if a text was too long for a cell.
void write_xlsx(const Report& report, const Sink& sink, std::vector<Diagnostic>& warnings);
void write_xlsx(const Listing& listing, const Sink& sink, std::vector<Diagnostic>& warnings);

}  // namespace basiscope
