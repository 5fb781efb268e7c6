#include "read/chunk.hpp"

namespace basiscope {

void Chunk::add_copy(const OwnedRow& row, std::size_t columns) {
  rows_.push_back(
      {static_cast<std::uint32_t>(owned_starts_.size()), static_cast<std::uint32_t>(row.line), false, true});
  const std::size_t filled = std::min(columns, row.cells.size());
  const std::size_t first = owned_starts_.size();
  std::size_t at = owned_text_.size();
  std::size_t size = columns + 1;
  for (std::size_t column = 0; column < filled; ++column) size += row.cells[column].size();
  owned_text_.append(size, '\n');
  owned_starts_.resize(first + columns + 1);
  owned_numbers_.resize(first + columns + 1);
  for (std::size_t column = 0; column <= columns; ++column, ++at) {
    owned_starts_[first + column] = static_cast<std::uint32_t>(at);
    if (column < row.numbers.size() && row.numbers[column]) owned_numbers_[first + column] = 1;
    if (column < filled) at += row.cells[column].copy(&owned_text_[at], std::string::npos);
  }
}

void Chunk::pad() {
  for (std::string* each : {&text, &owned_text_}) each->append(each->empty() ? 0 : 8, '\0');
}

void Chunk::clear() {
  marks.line_ends.clear();
  piece.reset();
  unterminated = false;
  ends_in_a_cell = false;
  ends_in_a_row.reset();

  declared_rows.reset();
  tally = {};
  rows_.clear();
  owned_text_.clear();
  owned_starts_.clear();
  owned_numbers_.clear();
}

}  // namespace basiscope
