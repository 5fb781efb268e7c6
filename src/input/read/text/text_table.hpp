#pragma once

#include "read/table.hpp"

namespace basiscope {

/// Opens a pipe list or separated text. `stream` and `encoding` come from `normalise_text`.
std::unique_ptr<TableReader> open_text_table(Stream stream, const std::string& encoding,
                                             const ReadOptions& options);

}  // namespace basiscope
