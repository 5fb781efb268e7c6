#include "render/csv.hpp"

#include "util/text.hpp"

namespace basiscope {
namespace {

bool looks_like_formula(std::string_view text) {
  const std::string_view visible = trim(text);
  return visible.size() > 1 && contains("=+-@", visible.substr(0, 1));
}

void append_csv_text(std::string& line, std::string_view text) {
  const bool quoted = text.find_first_of("\",;\t\r\n") != std::string_view::npos;
  if (quoted) line += '"';
  if (looks_like_formula(text)) line += '\'';
  for (const char c : text) line.append(c == '"' ? 2 : 1, c);
  if (quoted) line += '"';
}

}  // namespace

void write_csv(const Listing& listing, const Sink& sink) {
  std::string line;
  const auto write_row = [&](const Row& row) {
    line.clear();
    for (const Value& value : row) {
      if (&value != row.data()) line += ',';
      if (const auto* text = std::get_if<std::string>(&value.data)) {
        append_csv_text(line, *text);
      } else if (const auto* message = std::get_if<Message>(&value.data)) {
        append_csv_text(line, message->text());
      } else {
        line += value.exact();
      }
    }
    // An empty line would be no row.
    line += line.empty() ? "\"\"\n" : "\n";
    sink(line);
  };
  Row header;
  for (const TableColumn& column : listing.columns) header.emplace_back(column.key);
  write_row(header);
  listing.for_each_row(write_row);
}

}  // namespace basiscope
