#pragma once

#include <string>
#include <vector>

#include "read/bytes/source.hpp"
#include "read/markup/cell_style.hpp"

namespace pugi {
class xml_node;  // NOLINT(readability-identifier-naming)
}

/// The parts of an XLSX file that its sheets refer to.
namespace basiscope {

struct Workbook {
  struct Sheet {
    std::string name;
    Source part;
  };
  std::vector<Sheet> sheets;
  bool from_1904 = false;
};

/// The part with this path, in any letter case. Null if there is none.
const Source* find_part(const std::vector<Source>& parts, std::string_view path);

Workbook read_workbook(const std::vector<Source>& parts);

/// By the index that cells give in their attribute `s`.
std::vector<CellStyle> read_cell_styles(const std::vector<Source>& parts);

struct SharedStrings {
  std::string texts;
  /// One more than there are strings.
  std::vector<std::size_t> begins{0};
};
SharedStrings read_shared_strings(const std::vector<Source>& parts);

/// Sets `text` to that of a shared or inline string, without its phonetic guide.
void read_rich_text(const pugi::xml_node& item, std::string& text);

/// Resolves "_x000D_", by which XLSX writes the characters that XML forbids.
std::string unescape_xlsx(std::string_view text);

}  // namespace basiscope
