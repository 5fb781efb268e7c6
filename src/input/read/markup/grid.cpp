#include "read/markup/grid.hpp"

#include <map>
#include <mutex>

#include "read/furniture.hpp"
#include "read/header.hpp"
#include "read/limits.hpp"
#include "read/markup/totals.hpp"
#include "read/parts.hpp"

namespace basiscope {
namespace {

/// The tree of such a piece stays in the processor's cache.
constexpr std::size_t piece_size = 2 * block_size;

class GridTable final : public TableReader {
 public:
  GridTable(std::unique_ptr<RowSource> rows, Heading heading, std::size_t chunk_size)
      : rows_(std::move(rows)), heading_(std::move(heading)), chunk_size_(chunk_size) {}

  const Heading& heading() const override { return heading_; }
  double progress() const override { return rows_->progress(); }

  /// Only the parsing can be done side by side, since a total is known by the rows above it. So that no
  /// thread waits, a piece that is parsed early is left to the chunk of the one before.
  void split(Chunk& chunk) const override {
    if (!chunk.piece) return;
    std::vector<GridRow> rows = pieces_->parse(chunk.text);
    std::unique_lock lock(mutex_);
    parsed_[*chunk.piece] = std::move(rows);
    while (auto next = parsed_.extract(pieces_added_)) {
      lock.unlock();
      for (GridRow& row : next.mapped()) {
        pieces_->give_line(row);
        if (filled_width(row) > 0) add(row, chunk);
      }
      next = {};
      lock.lock();
      ++pieces_added_;
    }
  }

  bool fetch(Chunk& chunk) override {
    if (is_at_a_piece()) {
      chunk.piece = pieces_fetched_++;
      return pieces_->cut(chunk.text, std::min(chunk_size_, piece_size));
    }

    std::size_t size = 0;
    while (size < chunk_size_ && !is_at_a_piece()) {
      const std::optional<GridRow> row = rows_->next();
      if (!row) break;
      for (const std::string& cell : row->cells) size += cell.size();
      size += std::max(row->cells.size(), heading_.labels.size());
      add(*row, chunk);
    }
    return size > 0;
  }

 private:
  bool is_at_a_piece() const { return pieces_ != nullptr && !rows_->has_rows_ahead(); }

  void add(const GridRow& row, Chunk& chunk) const {
    const std::size_t width = filled_width(row);
    const std::size_t columns = heading_.labels.size();
    if (row.is_group) {
      chunk.tally.skip(say("group line"));
      return;
    }
    if ((width == 1 || row.misfit) && skip_furniture(as_line(row), chunk, heading_)) return;
    if (row.misfit || width > columns) {
      reject_misfit(as_line(row), row.line, width > columns, chunk);
    } else if (totals_.is_total(row)) {
      chunk.tally.skip(skipped_total);
    } else {
      chunk.add_copy(row, columns);
      screen_last_row(chunk, heading_);
    }
  }

  std::unique_ptr<RowSource> rows_;
  Heading heading_;
  std::size_t chunk_size_;
  PiecedRows* pieces_ = dynamic_cast<PiecedRows*>(rows_.get());
  std::size_t pieces_fetched_ = 0;
  mutable std::mutex mutex_;
  mutable std::map<std::size_t, std::vector<GridRow>> parsed_;
  mutable std::size_t pieces_added_ = 0;
  mutable TotalSpotter totals_;
};

class RowsOfPart final : public RowSource {
 public:
  RowsOfPart(std::unique_ptr<RowSource> rows, FilePart part) : all_(std::move(rows)), part_(part) {}
  double progress() const override { return all_->progress(); }

 private:
  bool advance() override {
    std::optional<GridRow> row = all_->next();
    if (!row || row->line > part_.last_line) return false;
    if (row->line >= part_.first_line) emit(std::move(*row));
    return true;
  }

  std::unique_ptr<RowSource> all_;
  FilePart part_;
};

}  // namespace

void RowSource::emit(GridRow row) {
  limits::check_columns(row.cells.size(), row.line);
  if (filled_width(row) > 0) rows_.push_back(std::move(row));
}

bool PiecedRows::advance() {
  std::string piece;
  if (!cut(piece, block_size / 4)) return false;
  for (GridRow& row : parse(piece)) {
    give_line(row);
    emit(std::move(row));
  }
  return true;
}

std::optional<GridRow> RowSource::next() {
  while (rows_.empty() && more_) more_ = advance();
  if (rows_.empty()) return std::nullopt;
  GridRow row = std::move(rows_.front());
  rows_.pop_front();
  return row;
}

std::vector<OwnedRow> RowSource::look_ahead(std::size_t count) {
  while (rows_.size() < count && more_) more_ = advance();
  return {rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(std::min(count, rows_.size()))};
}

std::unique_ptr<TableReader> open_grid(std::unique_ptr<RowSource> rows, Heading heading,
                                       const ReadOptions& options) {
  constexpr std::size_t rows_of_a_paste = 2000;
  if (options.part) rows = std::make_unique<RowsOfPart>(std::move(rows), *options.part);
  if (options.seeks_parts) heading.parts = find_parts(rows->look_ahead(rows_of_a_paste), options);
  heading.words = options.words;
  const std::vector<OwnedRow> head =
      rows->look_ahead(header_search_rows + static_cast<std::size_t>(options.header_line));
  const std::optional<HeaderChoice> choice = find_header(head, options);
  if (!choice) throw no_header();
  heading.labels = choice->labels;
  for (std::size_t i = 0; i < head.size(); ++i) {
    if (i < choice->titles()) heading.titles.push_back(as_line(head[i]));
    if (i <= choice->row) rows->next();
    // A remark beside the table has no label, and does not shift any cell.
    if (i > choice->row) heading.labels.resize(std::max(heading.labels.size(), filled_width(head[i])));
  }
  return std::make_unique<GridTable>(std::move(rows), std::move(heading), options.chunk_size);
}

std::unique_ptr<TableReader> open_made_grid(std::unique_ptr<RowSource> rows, Heading heading,
                                            ReadOptions options) {
  options.header_line = 1;
  options.seeks_parts = false;
  return open_grid(std::move(rows), std::move(heading), options);
}

}  // namespace basiscope
