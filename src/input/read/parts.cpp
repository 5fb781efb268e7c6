#include "read/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "read/furniture.hpp"
#include "read/header.hpp"
#include "read/values/evidence.hpp"

namespace basiscope {
namespace {

using Cells = std::vector<std::string>;

Cells filled_cells(const OwnedRow& row) {
  Cells cells = labels_of(row);
  std::erase(cells, "");
  return cells;
}

bool has_quantity(const Cells& cells) {
  return std::any_of(cells.begin(), cells.end(), is_quantity);
}

/// A line by itself, a line of a selection, or SAP's page heading: a date, a title and a page number.
bool may_be_a_title(const Cells& cells) {
  const auto is_prompt = [](const std::string& cell) { return cell.ends_with(':') || contains(cell, ": "); };
  return cells.size() < 2 || is_prompt(cells.front()) ||
         (cells.size() <= 3 && !date_opening(cells.front()).empty() && !is_quantity(cells[1]) &&
          (cells.size() == 2 || cells[2].size() <= 4));
}

bool is_known_header(const OwnedRow& row, const ReadOptions& options) {
  const auto opens_with_digit = [](const std::string& cell) {
    return !cell.empty() && is_digit(cell.front());
  };
  if (std::any_of(row.cells.begin(), row.cells.end(), opens_with_digit)) return false;
  const Cells cells = filled_cells(row);
  return cells.size() >= 2 && !has_quantity(cells) && options.known_labels(labels_of(row)) > 0;
}

class PartFinder {
 public:
  PartFinder(std::span<const OwnedRow> rows, const ReadOptions& options) : rows_(rows), options_(options) {}

  std::vector<FilePart> find() {
    std::vector<FilePart> parts{{}};
    for (std::size_t row = 0; row + 1 < rows_.size(); ++row) {
      if (!is_known_header(rows_[row], options_) || !has_quantity(filled_cells(rows_[row + 1]))) continue;
      const std::size_t top = top_of_titles(row);
      if (header_ && !begins_another(top, row)) continue;
      if (header_) {
        parts.back().last_line = rows_[top].line - 1;
        parts.push_back({.first_line = rows_[top - 1].line + 1});
      }
      above_ = {};
      for (const OwnedRow& title : rows_.first(row).subspan(header_ ? top : 0))
        above_.titles.push_back(as_line(title));
      header_ = row;
    }
    return parts;
  }

 private:
  /// The first of the titles and further header lines above `header`.
  std::size_t top_of_titles(std::size_t header) const {
    const auto belongs_above = [&](const OwnedRow& row) {
      const Cells cells = filled_cells(row);
      return (may_be_a_title(cells) && !is_footer(as_line(row), *options_.words)) ||
             (!has_quantity(cells) && repeats_title(as_line(row), above_));
    };
    std::size_t top = header;
    while (top > header_.value_or(0) + 2 && belongs_above(rows_[top - 1])) --top;
    return top;
  }

  /// It has other labels, a new title or another day, or it is the last table once more.
  bool begins_another(std::size_t top, std::size_t header) const {
    const auto is_new = [&](const OwnedRow& title) {
      const std::string line = as_line(title);
      const std::string date = date_opening(line);
      const bool is_of_another_day =
          !date.empty() && !title_stamp(above_).empty() && date != title_stamp(above_);
      return is_of_another_day || !is_title(line, above_);
    };
    const std::span<const OwnedRow> titles = rows_.first(header).subspan(top);
    const auto same_row = [&](std::size_t below) {
      return filled_cells(rows_[header + below]) == filled_cells(rows_[*header_ + below]);
    };
    return !same_row(0) || same_row(1) || std::any_of(titles.begin(), titles.end(), is_new);
  }

  std::span<const OwnedRow> rows_;
  const ReadOptions& options_;
  /// Of the table at hand.
  std::optional<std::size_t> header_;
  Heading above_;
};

/// Titles are kept as lines, in which three blanks or a pipe stand between cells.
Cells cells_of_title(std::string title) {
  for (std::size_t gap = 0; (gap = title.find("   ")) != std::string::npos;) title.replace(gap, 3, "|");
  OwnedRow row;
  for (const std::string_view cell : split(title, '|')) row.cells.emplace_back(cell);
  return filled_cells(row);
}

}  // namespace

std::vector<FilePart> find_parts(std::span<const OwnedRow> rows, const ReadOptions& options) {
  return PartFinder(rows, options).find();
}

std::vector<TableSource> split_into_parts(const TableSource& source, ReadOptions options) try {
  // Nobody pastes more, and looking into a large workbook takes long.
  constexpr std::int64_t largest_paste = std::int64_t{4} << 20U;
  if (source.extract || source.size > largest_paste || options.header_line > 0) return {source};
  options.seeks_parts = true;
  const std::vector<FilePart> parts = source.open(options)->heading().parts;
  if (parts.size() < 2) return {source};
  const auto opener_of = [open = source.open](FilePart part) {
    return [open, part](ReadOptions within) {
      within.part = part;
      return open(within);
    };
  };
  options.seeks_parts = false;
  const std::string date = title_stamp(opener_of(parts.front())(options)->heading());
  std::vector<TableSource> tables;
  tables.reserve(parts.size());
  for (const FilePart& part : parts)
    tables.push_back({.name = fmt::format("{} [{}]", source.name, tables.size() + 1),
                      .size = source.size / std::ssize(parts),
                      .named_directly = source.named_directly,
                      .open = opener_of(part),
                      .date_above = date});
  return tables;
} catch (const Failure&) {
  // Whoever reads it learns why.
  return {source};
}

std::int64_t rows_above_header(const Heading& heading) {
  const auto labels = heading.labels.size() - std::count(heading.labels.begin(), heading.labels.end(), "");
  std::int64_t rows = 0;
  std::size_t width_of_table = 0;
  for (const std::string& title : heading.titles) {
    const Cells cells = cells_of_title(title);
    if (may_be_a_title(cells) || cells.size() < std::min<std::size_t>(labels, 3)) continue;
    if (!has_quantity(cells)) {
      width_of_table = cells.size();
    } else if (cells.size() * 2 > std::min(labels, width_of_table > 0 ? width_of_table : labels)) {
      ++rows;
    }
  }
  return rows;
}

}  // namespace basiscope
