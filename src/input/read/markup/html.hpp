#pragma once

#include "read/table.hpp"

namespace basiscope {

/// `head` is the start of a file, in lower case.
bool is_html(std::string_view head);

/// Opens the rows of all tables of a page as one table. Rows are numbered in place of lines.
std::unique_ptr<TableReader> open_html(TextFile text, Phrase format, const ReadOptions& options);

}  // namespace basiscope
