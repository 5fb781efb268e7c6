#pragma once

#include "support/scratch.hpp"

/// One table in each form that can be read. Markup begins with a comment of `padding` bytes, which moves the
/// places where its reader's blocks end.
namespace basiscope::test {

/// The header, then the rows.
using Grid = std::vector<Texts>;

std::string as_csv(const Grid& grid, char separator, const std::string& line_end, bool quote_all);
/// SAP's text with tabs, which has no quoting.
std::string as_tab_list(const Grid& grid, const std::string& line_end);
std::string as_pipe_list(const Grid& grid, const std::string& line_end);
std::string as_html(const Grid& grid, std::size_t padding = 0);
std::string as_mhtml(const Grid& grid, bool base64, std::size_t padding = 0);
std::string as_spreadsheetml(const Grid& grid, std::size_t padding = 0);
Files workbook_parts(const Grid& grid, bool shared_strings, std::size_t padding = 0);

/// With a byte order mark.
std::string as_utf16(std::string_view utf8, bool big_endian);
/// Of a text that has only characters of Latin-1.
std::string as_windows_1252(std::string_view utf8);

}  // namespace basiscope::test
