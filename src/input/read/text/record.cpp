#include "read/text/record.hpp"

#include <algorithm>
#include <optional>

#include "read/limits.hpp"

namespace basiscope {
namespace {

/// Reads a quoted cell at `at` into `cell`, and returns the position of what ends it.
std::optional<std::size_t> read_quoted(std::string_view text, std::size_t at, char separator,
                                       std::string& cell, bool& open) {
  constexpr std::size_t longest_quoted = std::size_t{64} << 10U;
  const auto skip_spaces = [&] {
    while (at < text.size() && text[at] != separator && (text[at] == ' ' || text[at] == '\r')) ++at;
  };
  skip_spaces();
  if (at == text.size() || text[at] != '"') return std::nullopt;
  const std::string_view reach = text.substr(0, at + longest_quoted);
  for (++at;; ++at) {
    const std::size_t quote = reach.find('"', at);
    if (quote == std::string_view::npos) {
      open = open || reach.size() == text.size();
      return std::nullopt;
    }
    cell += text.substr(at, quote - at);
    at = quote + 1;
    if (at == text.size() || text[at] != '"') break;
    cell += '"';
  }
  skip_spaces();
  return at == text.size() || text[at] == separator || text[at] == '\n' ? std::optional(at) : std::nullopt;
}

}  // namespace

Record read_record(std::string_view text, Dialect dialect) {
  Record record;
  for (std::size_t at = 0;; ++at) {
    // What lies past the limit is gathered in one cell, which makes the row too wide.
    std::string& cell =
        record.cells.size() > limits::most_columns ? record.cells.back() : record.cells.emplace_back();
    const std::size_t before = cell.size();
    if (const auto end =
            dialect.quoting ? read_quoted(text, at, dialect.separator, cell, record.open) : std::nullopt) {
      at = *end;
    } else {
      const std::size_t begin = at;
      while (at < text.size() && text[at] != dialect.separator && text[at] != '\n') ++at;
      cell.replace(before, std::string::npos, text.substr(begin, at - begin));
    }
    if (at == text.size() || text[at] == '\n') {
      record.size = std::min(at + 1, text.size());
      record.lines = 1 + static_cast<std::size_t>(std::count(text.begin(), text.begin() + at, '\n'));
      return record;
    }
  }
}

}  // namespace basiscope
