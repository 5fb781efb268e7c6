#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "read/tally.hpp"
#include "read/text/scan.hpp"
#include "util/eight_bytes.hpp"
#include "util/text.hpp"

namespace basiscope {

/// A row that owns its cells, for the formats and lines that cannot be viewed in place.
struct OwnedRow {
  std::int64_t line = 0;
  std::vector<std::string> cells;
  /// Which cells the file itself types as numbers. It may end before the cells do.
  std::vector<bool> numbers;
};

/// Neighbouring cells as they stand in a chunk, with the byte that follows each. They are taken eight bytes
/// at a time, and so the chunk must be padded.
class RawCells {
 public:
  /// Unlike any cells.
  RawCells() = default;
  RawCells(const char* text, std::uint32_t size) : text_(text), size_(size) {}

  friend bool operator==(RawCells a, RawCells b) {
    if (a.size_ != b.size_) return false;
    std::size_t at = 0;
    for (; at + 8 < a.size_; at += 8) {
      if (word_at(a.text_ + at) != word_at(b.text_ + at)) return false;
    }
    return (word_at(a.text_ + at) ^ word_at(b.text_ + at)) << a.bits_past_end() == 0;
  }

  /// Only the high bits of the result are good.
  std::uint64_t mixed_into(std::uint64_t hash) const {
    const auto mix = [&hash](std::uint64_t word) {
      hash = (std::rotl(hash, 29) ^ word) * 0x9E37'79B9'7F4A'7C15U;
    };
    std::size_t at = 0;
    for (; at + 8 < size_; at += 8) mix(word_at(text_ + at));
    mix(word_at(text_ + at) << bits_past_end() >> bits_past_end());
    return hash;
  }

 private:
  std::size_t bits_past_end() const { return (0 - size_) * 8 % 64; }

  const char* text_ = nullptr;
  std::size_t size_ = 0;
};

/// The cells of one row, as views into a `Chunk`.
class RowView {
 public:
  RowView(const char* text, const std::uint32_t* starts, const std::uint8_t* numbers, bool quoted)
      : text_(text), starts_(starts), numbers_(numbers), quoted_(quoted) {}

  /// With its padding and quotes.
  std::string_view raw(std::size_t column) const {
    return {text_ + starts_[column], starts_[column + 1] - starts_[column] - 1};
  }

  RawCells raw(std::size_t first, std::size_t last) const {
    return {text_ + starts_[first], starts_[last + 1] - starts_[first]};
  }

  std::string_view operator[](std::size_t column) const {
    const std::string_view cell = trimmed(raw(column));
    return quoted_ && cell.starts_with('"') ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
  }

  /// A guess at `operator[]` for a date or time, which is right unless the result holds a blank or quote.
  std::string_view unpadded(std::size_t column) const {
    std::string_view cell = raw(column);
    while (cell.ends_with(' ')) cell.remove_suffix(1);
    return quoted_ ? (*this)[column] : cell;
  }

  /// Whether the file types the cell as a number, which then has a decimal point and no grouping.
  bool is_number(std::size_t column) const { return numbers_ != nullptr && numbers_[column] != 0; }

 private:
  static std::string_view trimmed(std::string_view cell) {
    const auto visible = [](char c) { return static_cast<signed char>(c) > ' '; };
    if (cell.empty() || (visible(cell.front()) && visible(cell.back()))) return cell;
    cell = without_padding(cell);
    return cell.empty() || (visible(cell.front()) && visible(cell.back())) ? cell : trim(cell);
  }

  const char* text_;
  const std::uint32_t* starts_;
  const std::uint8_t* numbers_;
  bool quoted_;
};

/// Consecutive data rows of a table, each with as many cells as the header. Reusable after `clear`.
class Chunk {
 public:
  /// Whole lines of a text file, and their marks.
  std::string text;
  Marks marks;
  /// The text is a piece of a document instead, and this is its number.
  std::optional<std::size_t> piece;
  /// The file ended within the last line.
  bool unterminated = false;
  /// Whether a list's last line, blank ones aside, is a row and not its closing rule.
  std::optional<bool> ends_in_a_row;
  /// The file ends with a row whose last cell may have gone on.
  bool ends_in_a_cell = false;

  /// What a database client's footer says that it selected.
  std::optional<std::int64_t> declared_rows;
  /// Lines are counted from the start of the chunk.
  Tally tally;

  std::size_t size() const { return rows_.size(); }
  std::int64_t line(std::size_t row) const { return rows_[row].line; }
  RowView operator[](std::size_t index) const {
    const Row& row = rows_[index];
    if (row.owned) return {owned_text_.data(), &owned_starts_[row.first], &owned_numbers_[row.first], false};
    return {text.data(), &marks.cell_starts[row.first], nullptr, row.quoted};
  }

  /// Adds the row whose first cell has the index `first` in `marks`.
  void add_in_place(std::uint32_t first, std::int64_t line, bool quoted) {
    rows_.push_back({first, static_cast<std::uint32_t>(line), quoted, false});
  }
  /// Adds a copy of `row`, cut or filled with empty cells to `columns`.
  void add_copy(const OwnedRow& row, std::size_t columns);
  void remove_last() { rows_.pop_back(); }
  /// Makes eight bytes past any cell readable. To be called after the last row is added.
  void pad();
  /// `text` stays, to be overwritten.
  void clear();

 private:
  struct Row {
    std::uint32_t first;
    std::uint32_t line;
    bool quoted;
    bool owned;
  };
  std::vector<Row> rows_;
  std::string owned_text_;
  std::vector<std::uint32_t> owned_starts_;
  std::vector<std::uint8_t> owned_numbers_;
};

}  // namespace basiscope
