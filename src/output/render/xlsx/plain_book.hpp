#pragma once

#include "render/sink.hpp"
#include "report/listing.hpp"

namespace basiscope {

/// Writes a workbook of one table, of any length, and returns how many texts were too long for a cell.
/// libxlsxwriter takes three times as long for this, as it goes through temporary files and cannot pack for
/// speed.
std::int64_t write_plain_book(const Listing& listing, const Sink& sink);

}  // namespace basiscope
