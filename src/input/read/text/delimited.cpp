#include "read/text/delimited.hpp"

#include <tuple>

#include "read/furniture.hpp"
#include "read/header.hpp"
#include "read/text/stray_quotes.hpp"
#include "util/say.hpp"
#include "util/units.hpp"

namespace basiscope {
namespace {

/// Whether the only quotes of a line stand at both ends of cells, so that it can be viewed in place.
bool plainly_quoted(const Chunk& chunk, const MarkedLines& lines, std::size_t line) {
  const RowView row(chunk.text.data(), &chunk.marks.cell_starts[lines.first_cell(line)], nullptr, false);
  std::size_t quotes = 0;
  for (std::size_t column = 0; column < lines.cells(line); ++column) {
    const std::string_view cell = row[column];
    if (!cell.starts_with('"')) continue;
    if (cell.size() < 2 || !cell.ends_with('"')) return false;
    quotes += 2;
  }
  return quotes == count_byte(lines[line], '"');
}

class DelimitedLayout final : public Layout {
 public:
  DelimitedLayout(Dialect dialect, const OwnedRow& header, bool sap_list)
      : dialect_(dialect),
        columns_(header.cells.size()),
        labelled_(filled_width(header)),
        sap_list_(sap_list) {}

  std::size_t cut(std::string_view lines) const override {
    if (!dialect_.quoting || !contains(lines, "\"")) return lines.size();
    const std::size_t quotes = count_byte(lines, '"');
    const std::string_view last = last_line(lines);
    if (quotes % 2 == 0 && count_byte(last, '"') % 2 == 0 && is_whole_row(last)) return lines.size();
    std::size_t at = 0;
    while (at < lines.size()) {
      const Record record = read_row(lines.substr(at), dialect_, columns_);
      if (record.open) break;
      at += record.size;
    }
    return at;
  }

  void split(Chunk& chunk, const Heading& heading) const override {
    find_marks(chunk.text, dialect_.separator, chunk.marks);
    const bool quoted = dialect_.quoting && contains(chunk.text, "\"");
    const MarkedLines lines(chunk);
    for (std::size_t line = 0; line < lines.size();) {
      if (lines.cells(line) == columns_ && (!quoted || plainly_quoted(chunk, lines, line))) {
        add_line_in_place(chunk, heading, lines.first_cell(line), line, quoted);
        ++line;
      } else {
        line += add_irregular(chunk, heading, lines, line);
      }
    }
    chunk.ends_in_a_cell = chunk.unterminated && chunk.size() > 0 && !chunk.text.ends_with("\"\n") &&
                           !chunk.text.ends_with("\r\n") &&
                           chunk.line(chunk.size() - 1) == std::ssize(chunk.marks.line_ends);
  }

  /// SAP leaves out the empty cells at the end of a row of text with tabs.
  bool fits(const OwnedRow& row) const {
    if (filled_width(row) > columns_) return false;
    if (row.cells.size() >= labelled_) return true;
    return dialect_.separator == '\t' && row.cells.size() > 1 && (!sap_list_ || row.cells.front().empty());
  }

 private:
  bool is_whole_row(std::string_view line) const {
    const Record record = read_record(line, dialect_);
    return !record.open && record.cells.size() == columns_ && columns_ > 2;
  }

  /// Returns the number of lines taken.
  std::size_t add_irregular(Chunk& chunk, const Heading& heading, const MarkedLines& lines,
                            std::size_t line) const {
    Record record = read_row(lines.from(line), dialect_, columns_);
    const OwnedRow row{static_cast<std::int64_t>(line) + 1, std::move(record.cells)};
    const bool cut_off =
        chunk.unterminated && line + record.lines == lines.size() && row.cells.size() < labelled_;
    if (fits(row) && !cut_off) {
      chunk.add_copy(row, columns_);
      screen_last_row(chunk, heading);
    } else if (!skip_furniture(as_line(row), chunk, heading)) {
      reject_misfit(lines[line], row.line, row.cells.size() > columns_, chunk);
    }
    return record.lines;
  }

  Dialect dialect_;
  std::size_t columns_;
  std::size_t labelled_;
  bool sap_list_;
};

Message format_name(char separator, bool sap_list) {
  if (separator == '\t') return sap_list ? say("text with tabs") : say("tab-separated text");
  if (separator == ',') return say("CSV");
  // A history keeps the name as text, which can be translated only if it has no argument.
  if (separator == ';') return say("CSV with ;");
  if (separator == '|') return say("CSV with |");
  return say("CSV with {separator}", std::string(1, separator));
}

std::optional<LayoutGuess> guess_with(std::string_view head, char separator, const ReadOptions& options) {
  std::vector<OwnedRow> rows;
  std::vector<std::pair<std::string_view, std::int64_t>> text_and_last_line;
  for (std::int64_t line = 1;
       !head.empty() && (rows.size() < header_search_rows || line <= options.header_line);) {
    Record record = read_record(head, {separator});
    OwnedRow row{line, std::move(record.cells)};
    line += static_cast<std::int64_t>(record.lines);
    if (!is_rule(as_line(row))) {
      rows.push_back(std::move(row));
      text_and_last_line.emplace_back(head.substr(0, record.size), line - 1);
    }
    head.remove_prefix(record.size);
  }
  const std::optional<HeaderChoice> choice = find_header(rows, options);
  if (!choice || rows[choice->row].cells.size() < 2) return std::nullopt;

  const OwnedRow header{rows[choice->row].line, choice->labels};
  const auto [header_text, header_end] = text_and_last_line[choice->row];
  const bool sap_list = separator == '\t' && header_text.starts_with('\t') && !contains(header_text, "\"");
  auto layout = std::make_unique<DelimitedLayout>(Dialect{separator, !sap_list}, header, sap_list);
  std::int64_t fitting = 1;
  std::set<std::int64_t> row_lines;
  for (std::size_t i = choice->row + 1; i < rows.size(); ++i) {
    if (!layout->fits(rows[i])) continue;
    ++fitting;
    for (std::int64_t line = rows[i].line; line <= text_and_last_line[i].second; ++line)
      row_lines.insert(line);
  }

  Heading heading{.format = format_name(separator, sap_list),
                  .sap_list = sap_list,
                  .labels = header.cells,
                  .lines_before = header_end};
  std::transform(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(choice->titles()),
                 std::back_inserter(heading.titles), as_line);
  return LayoutGuess{std::move(layout),      std::move(heading),
                     choice->known_labels,   ratio(fitting, std::ssize(rows)),
                     {separator, !sap_list}, std::move(row_lines)};
}

bool has_lines_after(std::string_view text, std::int64_t line) {
  for (; line > 0; --line) take_line(text);
  return !trim(text).empty();
}

bool is_better(const LayoutGuess& a, const LayoutGuess& b) {
  if (a.lies_within(b) || b.lies_within(a)) return b.lies_within(a);
  return std::tuple(a.known_labels, a.fit, a.heading.labels.size()) >
         std::tuple(b.known_labels, b.fit, b.heading.labels.size());
}

}  // namespace

std::optional<LayoutGuess> guess_delimited(std::string_view head, const ReadOptions& options) {
  constexpr std::string_view usual = "\t;,|";
  // These occur in ordinary text as well, so they must explain nearly every line of several, or give known
  // labels.
  constexpr std::string_view unusual = "^~#!:@\x1F ";
  if (options.separator != '\0') return guess_with(head, options.separator, options);
  constexpr std::string_view excel_hint = "sep=";
  if (head.starts_with(excel_hint) && head.size() > excel_hint.size()) {
    ReadOptions below_hint = options;
    if (below_hint.header_line == 0) below_hint.header_line = 2;
    return guess_with(head, head[excel_hint.size()], below_hint);
  }

  std::optional<LayoutGuess> best;
  for (const auto& [separators, least_fit] : {std::pair(usual, 0.3), std::pair(unusual, 0.9)}) {
    for (const char separator : separators) {
      if (head.find(separator) == std::string_view::npos) continue;
      std::optional<LayoutGuess> guess = guess_with(head, separator, options);
      const bool enough = guess && guess->fit >= least_fit && separator != ' ' &&
                          (separators == usual || has_lines_after(head, guess->heading.lines_before));
      if ((enough || (guess && guess->known_labels > 0 && (separator != ' ' || guess->fit >= least_fit))) &&
          (!best || is_better(*guess, *best))) {
        best = std::move(guess);
      }
    }
    if (best) break;
  }
  return best;
}

}  // namespace basiscope
