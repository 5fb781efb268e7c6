#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

/// Passes over text with the widest vector instructions that the processor has.
namespace basiscope {

bool is_ascii(std::string_view text);
std::size_t count_byte(std::string_view text, char byte);

/// Where the cells and lines of a text begin. The buffers are kept from one text to the next.
struct Marks {
  /// 0, then the position after each separator and line feed. Longer than needed.
  std::vector<std::uint32_t> cell_starts;
  /// For each line, the index in `cell_starts` of the position after its line feed.
  std::vector<std::uint32_t> line_ends;
};

void find_marks(std::string_view text, char separator, Marks& marks);

}  // namespace basiscope
