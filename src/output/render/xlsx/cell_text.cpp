#include "render/xlsx/cell_text.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "render/plot.hpp"
#include "util/utf8.hpp"

namespace basiscope {

std::optional<double> cell_number(const Value& value, Unit unit) {
  constexpr double most_exact = 1e15;
  const std::optional<double> number = value.number();
  if (!number) return is_numeric(unit) || unit == Unit::text ? std::nullopt : serial_of(value.exact());
  return std::holds_alternative<std::int64_t>(value.data) && std::abs(*number) >= most_exact ? std::nullopt
                                                                                             : number;
}

std::string cell_text(std::string_view text, std::int64_t& cut_texts) {
  constexpr std::size_t longest = 32'000;
  const auto is_plain = [](char c) { return static_cast<signed char>(c) >= ' ' && c != 'x'; };
  if (text.size() <= longest && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  std::string safe;
  while (!text.empty() && safe.size() < longest) {
    const bool like_escape = text.starts_with("_x") && text.size() > 6 && text[6] == '_';
    const char32_t character = take_character(text).value_or(replacement_character);
    if (like_escape || (character < ' ' && character != '\n' && character != '\t')) {
      safe += fmt::format("_x{:04X}_", static_cast<unsigned>(character));
    } else {
      append_character(safe, character == 0xFFFE || character == 0xFFFF ? replacement_character : character);
    }
  }
  cut_texts += text.empty() ? 0 : 1;
  return text.empty() ? safe : safe + "...";
}

}  // namespace basiscope
