#include "read/header.hpp"

#include "options/options.hpp"

#include <algorithm>

namespace basiscope {
namespace {

bool could_be_header(const std::vector<std::string>& labels) {
  std::size_t words = 0;
  std::size_t quantities = 0;
  for (const std::string& label : labels) {
    if (label.ends_with(':') && words == 0) return false;
    if (!label.empty()) ++(is_quantity(label) ? quantities : words);
  }
  return words > 0 && quantities * 3 <= words;
}

/// The share of the values below a row that have a label in it. The first column may lack one, as the
/// row numbers of database clients do.
double coverage(const std::vector<std::string>& labels, std::span<const OwnedRow> below) {
  std::size_t values = 0;
  std::size_t labelled = 0;
  for (const OwnedRow& row : below) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const bool has_label = column < labels.size() && !labels[column].empty();
      if (trim(row.cells[column]).empty() || (column == 0 && !has_label)) continue;
      ++values;
      labelled += has_label ? 1 : 0;
    }
  }
  return values == 0 ? 1 : static_cast<double>(labelled) / static_cast<double>(values);
}

HeaderChoice with_rows_below(const HeaderChoice& top, std::span<const OwnedRow> rows,
                             const ReadOptions& options) {
  HeaderChoice best = top;
  std::vector<std::string> labels = top.labels;
  for (std::size_t i = top.row + 1; options.known_labels && i < std::min(rows.size(), top.row + 3); ++i) {
    const std::vector<std::string> more = labels_of(rows[i]);
    if (filled_width(rows[top.row]) < 2 || std::any_of(more.begin(), more.end(), [](const std::string& cell) {
          return !cell.empty() && is_quantity(cell);
        }))
      break;
    labels.resize(std::max(labels.size(), more.size()));
    for (std::size_t column = 0; column < more.size(); ++column)
      labels[column] = std::string(trim(labels[column] + ' ' + more[column]));
    const int known = options.known_labels(labels);
    if (known > best.known_labels && known > options.known_labels(more)) best = {i, known, labels, true};
  }
  return best;
}

}  // namespace

std::optional<HeaderChoice> find_header(std::span<const OwnedRow> rows, const ReadOptions& options) {
  constexpr std::size_t most_titles = 50;
  constexpr double enough_coverage = 0.8;
  std::optional<HeaderChoice> known;
  std::optional<HeaderChoice> likely;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<std::string> labels = labels_of(rows[i]);
    const bool chosen = rows[i].line == options.header_line;
    if (!chosen && (options.header_line > 0 || i > most_titles || !could_be_header(labels))) continue;
    const HeaderChoice choice{i, options.known_labels ? options.known_labels(labels) : 0, labels};
    const HeaderChoice taller = with_rows_below(choice, rows, options);
    if (chosen) return taller;
    if (taller.known_labels > (known ? known->known_labels : 0)) known = taller;
    if (!likely && coverage(labels, rows.subspan(i + 1)) >= enough_coverage) likely = choice;
  }
  return known ? known : likely;
}

std::vector<std::string> labels_of(const OwnedRow& row) {
  std::vector<std::string> labels;
  labels.reserve(row.cells.size());
  for (const std::string& cell : row.cells) labels.emplace_back(trim(cell));
  return labels;
}

std::string as_line(const OwnedRow& row) {
  std::vector<std::string> cells = labels_of(row);
  std::erase(cells, "");
  return with_plain_spaces(join(cells, "   "));
}

std::size_t filled_width(const OwnedRow& row) {
  std::size_t width = row.cells.size();
  while (width > 0 && trim(row.cells[width - 1]).empty()) --width;
  return width;
}

bool is_quantity(std::string_view text) {
  return read_number(text, DecimalMark::point) || read_number(text, DecimalMark::comma) ||
         read_date(text, DateOrder::unknown).reading != Reading::invalid ||
         read_time(text).reading != Reading::invalid;
}

NotATable no_header() {
  return NotATable({.cause = say("no table with a header was found"),
                    .remedy = say("Export with column headings, or name their line with {line} and the "
                                  "separator with {separator}.",
                                  options::header_line, options::separator)});
}

}  // namespace basiscope
