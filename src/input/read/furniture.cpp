#include "read/furniture.hpp"

#include <algorithm>

#include "read/header.hpp"
#include "read/values/evidence.hpp"
#include "util/plain_word.hpp"

namespace basiscope {
namespace {

bool is_total_mark(std::string_view cell, const Words& words) {
  if (cell.starts_with('*')) return true;
  // A name such as TOTAL_ or /SUM is none.
  return !is_plainly_data(cell, "", words) && cell.find_first_of("_/") == std::string_view::npos &&
         words.is(Word::total, cell);
}

/// A star or "Total" can be a value too, so a total must also leave a column empty or hold only numbers,
/// and have no date or time.
bool is_total(const RowView& row, std::size_t mark, const std::vector<std::string>& labels) {
  std::size_t numbers = 0;
  std::size_t texts = 0;
  std::size_t blanks = 0;
  for (std::size_t column = mark + 1; column < labels.size(); ++column) {
    const std::string_view cell = row[column];
    if (cell.empty()) {
      blanks += labels[column].empty() ? 0 : 1;
    } else if (read_number(cell, DecimalMark::point) || read_number(cell, DecimalMark::comma)) {
      ++numbers;
    } else if (is_quantity(cell)) {
      return false;
    } else {
      ++texts;
    }
  }
  if (texts == 0) return true;
  return numbers > 0 && row[mark].starts_with('*') && (labels[mark].empty() || blanks >= texts);
}

/// Whether the cells after `column` hold nothing but blanks and dashes.
bool stands_alone(const RowView& row, std::size_t column, const std::vector<std::string>& labels) {
  while (++column < labels.size()) {
    if (!is_rule(row[column])) return false;
  }
  return true;
}

/// The row's text, if it has two filled cells at most and ends in a word.
std::string short_line(const RowView& row, const std::vector<std::string>& labels) {
  std::vector<std::string> cells;
  for (std::size_t column = 0; column < labels.size() && cells.size() <= 2; ++column) {
    if (!row[column].empty()) cells.emplace_back(row[column]);
  }
  return cells.size() > 2 || is_digit(cells.back().back()) ? "" : join(cells, " ");
}

/// The number that opens a footer such as "31.000 Spool requests displayed".
std::optional<std::int64_t> count_in_footer(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("| "), line.size()));
  return read_integer(trim(line.substr(0, line.find_first_not_of(" 0123456789.,"))), DecimalMark::unknown);
}

bool repeats_header(const RowView& row, const std::vector<std::string>& labels) {
  for (std::size_t column = 0; column < labels.size(); ++column) {
    if (row[column] != labels[column]) return false;
  }
  return true;
}

/// Page titles differ only in their numbers and spacing.
std::string letters_of(std::string_view line) {
  std::string letters = plain_word(line);
  std::erase_if(letters, is_digit);
  return letters;
}

/// The count in "2 rows selected (overall time ...)", "2 record(s) selected." or "(2 rows)".
std::optional<std::int64_t> declared_rows(std::string_view line) {
  const bool bracketed = line.starts_with('(');
  const std::size_t end = std::min(line.find(" row"), line.find(" record(s)"));
  if (end == std::string_view::npos || !(bracketed || contains(line, " selected"))) return std::nullopt;
  const std::size_t begin = bracketed ? 1 : 0;
  return read_integer(line.substr(begin, end - begin), DecimalMark::unknown);
}

}  // namespace

bool repeats_title(std::string_view line, const Heading& heading) {
  const std::string letters = letters_of(line);
  const auto same = [&](const std::string& title) { return letters_of(title) == letters; };
  return !letters.empty() && std::any_of(heading.titles.begin(), heading.titles.end(), same);
}

bool is_title(std::string_view line, const Heading& heading) {
  if (repeats_title(line, heading) || heading.words->is(Word::page, letters_of(line)) ||
      line.starts_with("-----"))
    return true;
  // SAP's page heading: the date, a title and the page number.
  const std::size_t gap = line.find("   ");
  return gap != std::string_view::npos && is_digit(line.back()) &&
         line.find_first_of("|\t") == std::string_view::npos && !date_opening(line).empty();
}

bool is_footer(std::string_view line, const Words& words) {
  if (declared_rows(line) || line.starts_with("```") || (line.starts_with("hdbsql") && contains(line, "=>")))
    return true;
  const std::size_t text = std::min(line.find_first_not_of("| 0123456789.,"), line.size());
  const auto has_digit = [](std::string_view part) {
    return std::any_of(part.begin(), part.end(), is_digit);
  };
  return !has_digit(line.substr(text)) &&
         words.is_in(has_digit(line) ? Word::footer : Word::empty_list, line);
}

bool is_rule(std::string_view line) {
  return line.find_first_not_of("-=+|: \t\r\n\f\x1A") == std::string_view::npos;
}

void screen_last_row(Chunk& chunk, const Heading& heading) {
  const std::vector<std::string>& labels = heading.labels;
  const RowView row = chunk[chunk.size() - 1];
  std::size_t first = 0;
  std::string_view cell;
  while (first < labels.size() && (cell = row[first]).empty()) ++first;

  if (cell.empty() || ((cell.starts_with("--") || cell.starts_with(":-")) &&
                       stands_alone(row, first, labels) && is_rule(cell))) {
    chunk.remove_last();
  } else if (cell == labels[first] && repeats_header(row, labels)) {
    chunk.tally.skip(skipped_header);
    chunk.remove_last();
  } else if (is_total_mark(cell, *heading.words) && is_total(row, first, labels)) {
    chunk.tally.skip(skipped_total);
    chunk.remove_last();
  } else if (is_digit(cell.front())) {
    const std::string line = short_line(row, labels);
    if (!line.empty() && is_footer(line, *heading.words) && skip_furniture(line, chunk, heading))
      chunk.remove_last();
  }
}

bool skip_furniture(std::string_view line, Chunk& chunk, const Heading& heading) {
  line = trim(line);
  if (is_rule(line)) return true;
  const std::optional<std::int64_t> declared = declared_rows(line);
  if (declared) chunk.declared_rows = chunk.declared_rows.value_or(0) + *declared;
  const bool footer = is_footer(line, *heading.words);
  // The largest number is that of all rows, and the others count those in one state.
  if (footer && !declared) chunk.declared_rows = std::max(chunk.declared_rows, count_in_footer(line));
  if (!footer && !is_title(line, heading)) return false;
  chunk.tally.skip(footer ? say("footer") : skipped_title);
  return true;
}

void reject_misfit(std::string_view line, std::int64_t number, bool too_many, Chunk& chunk) {
  chunk.tally.reject(
      {.line = number,
       .value = std::string(trim(line)),
       .cause = too_many ? too_many_cells : too_few_cells,
       .remedy = too_many ? say("A value may hold the separator: export as an unconverted list or XLSX.")
                          : say("The file may be cut short or edited: export it again.")});
}

}  // namespace basiscope
