#pragma once

#include "render/sink.hpp"
#include "report/listing.hpp"

namespace basiscope {

/// RFC 4180 with line feeds, headed by the columns' keys. Text that a spreadsheet would run as a formula
/// gets an apostrophe before it.
void write_csv(const Listing& listing, const Sink& sink);

}  // namespace basiscope
