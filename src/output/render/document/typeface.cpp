#include "render/document/typeface.hpp"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>

#include "util/utf8.hpp"

namespace basiscope {
namespace embedded {
std::string_view regular_font();
std::string_view bold_font();
}  // namespace embedded

Typeface::Typeface(bool bold) {
  const std::string_view font = bold ? embedded::bold_font() : embedded::regular_font();
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  if (FT_Init_FreeType(&library) != 0 ||
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.data()), std::ssize(font), 0,
                         &face) != 0) {
    FT_Done_FreeType(library);
    throw std::bad_alloc();
  }
  face_.reset(face, [library](FT_Face /*owned by the library*/) { FT_Done_FreeType(library); });
}

double Typeface::advance(char32_t character) const {
  FT_Fixed units = 0;
  FT_Get_Advance(face_.get(), FT_Get_Char_Index(face_.get(), character), FT_LOAD_NO_SCALE, &units);
  return static_cast<double>(units) / face_->units_per_EM;
}

double Typeface::width(std::string_view text, double size) const {
  double sum = 0;
  while (!text.empty()) sum += advance(take_character(text).value_or(replacement_character));
  return sum * size;
}

bool Typeface::can_show(std::string_view text) const {
  while (!text.empty()) {
    if (FT_Get_Char_Index(face_.get(), take_character(text).value_or(replacement_character)) == 0)
      return false;
  }
  return true;
}

std::size_t Typeface::fitting_bytes(std::string_view text, double size, double room) const {
  std::size_t bytes = 0;
  for (std::string_view rest = text; !rest.empty(); bytes = text.size() - rest.size()) {
    room -= advance(take_character(rest).value_or(replacement_character)) * size;
    if (room < -0.01 && bytes > 0) break;
  }
  return bytes;
}

std::vector<std::string> Typeface::wrap(std::string_view text, double size, double line_width,
                                        double indent) const {
  std::vector<std::string> lines;
  do {
    std::size_t end = fitting_bytes(text, size, line_width - (lines.empty() ? indent : 0));
    if (const std::size_t blank = text.rfind(' ', end); end < text.size() && blank != std::string_view::npos)
      end = blank;
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  } while (!text.empty());
  return lines;
}

std::string Typeface::fit(std::string_view text, double size, double line_width) const {
  if (fitting_bytes(text, size, line_width) == text.size()) return std::string(text);
  return std::string(text.substr(0, fitting_bytes(text, size, line_width - size))) + "…";
}

}  // namespace basiscope
