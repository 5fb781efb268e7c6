#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace basiscope {

/// Source code that was copied with its line numbers, as from an editor, a printed list or a short dump.
struct NumberedSource {
  /// Line for line, without the numbers and the frame.
  std::string code;
  /// What the listing calls each of its lines.
  std::vector<std::int64_t> numbers;
};

/// Nothing unless most lines of `text` begin with rising numbers.
std::optional<NumberedSource> without_line_numbers(std::string_view text);

}  // namespace basiscope
