#pragma once

#include "read/text/record.hpp"

namespace basiscope {

/// As `read_record`, under a header of `columns` cells. Where a pair of quotes would join what are plainly
/// rows or cells of their own, it takes those quotes as ordinary characters, and reads one line.
Record read_row(std::string_view text, Dialect dialect, std::size_t columns);

}  // namespace basiscope
