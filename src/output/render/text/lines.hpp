#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

/// Pieces of terminal output. Every text is made printable first, so that none can steer the terminal.
namespace basiscope {

using Lines = std::vector<std::string>;

/// As the terminal has it, without control characters.
std::string shown(const Value& value);

/// `text` broken at blanks. The first line starts with `lead`, and the others with as many blanks.
Lines wrap(std::string_view lead, const Message& text, std::size_t width);

/// The header and the first `rows` rows, aligned. Leaves out empty columns, and those past `width`.
Lines align(const Table& table, std::size_t rows, std::size_t width);

}  // namespace basiscope
