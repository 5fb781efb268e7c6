#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "read/table.hpp"

namespace basiscope {

/// How many rows at the start of a file are looked at to find its header.
inline constexpr std::size_t header_search_rows = 120;

struct HeaderChoice {
  /// The last of its rows.
  std::size_t row = 0;
  int known_labels = 0;
  std::vector<std::string> labels;
  bool has_several_rows = false;

  /// The rows that count as titles. Those of a header of several rows do, so that later pages skip them.
  std::size_t titles() const { return row + (has_several_rows ? 1 : 0); }
};

/// Finds the header among the first rows of a file, none of them blank: the row on `header_line`, else
/// the one with most known labels, else the first that is text and has a label over the values below it.
/// Up to three rows are one header if more of their labels are known when they are read downwards.
std::optional<HeaderChoice> find_header(std::span<const OwnedRow> rows, const ReadOptions& options);

/// The trimmed cells of `row`.
std::vector<std::string> labels_of(const OwnedRow& row);
/// The cells of `row` as one line of text.
std::string as_line(const OwnedRow& row);
/// The number of cells up to the last one that is not blank.
std::size_t filled_width(const OwnedRow& row);

/// Whether `text` is a number, a date or a time.
bool is_quantity(std::string_view text);

/// What to throw when no row is a header.
NotATable no_header();

}  // namespace basiscope
