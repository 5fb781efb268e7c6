#pragma once

#include <cmath>

#include "render/document/blocks.hpp"

/// The parts of a Word document that do not depend on its content.
namespace basiscope {

inline long twips(double points) {
  return std::lround(points * 20);
}

/// `content` as the root element `name` of a part.
std::string word_part(std::string_view name, const std::string& content);

/// "Heading1".
std::string style_id(const TextStyle& style);
inline constexpr const char* table_style = "ReportTable";

std::string styles_part();
std::string numbering_part();
/// With `updates_fields`, Word offers to put its own page numbers into the contents.
std::string settings_part(bool updates_fields);
std::string footer_part(const std::string& text);
std::string properties_part(const std::string& title);

}  // namespace basiscope
