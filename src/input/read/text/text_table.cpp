#include "read/text/text_table.hpp"

#include "read/header.hpp"
#include "read/limits.hpp"
#include "read/parts.hpp"
#include "read/text/client_error.hpp"
#include "read/text/delimited.hpp"
#include "read/text/pipe_list.hpp"

namespace basiscope {
namespace {

constexpr std::size_t head_size = std::size_t{512} << 10U;
/// A short row is filled up to the header's width, so a wide table gets small chunks.
constexpr std::size_t most_cells_in_a_chunk = std::size_t{16} << 20U;

/// A copy that broke off leaves whole blocks of zeros, which would pass as blanks.
void refuse_zeroed_blocks(std::string_view text) {
  constexpr std::size_t half_a_block = 2048;
  for (std::size_t at = 0; at + half_a_block <= text.size(); at += half_a_block) {
    if (text.substr(at, half_a_block).find_first_not_of('\0') == std::string_view::npos)
      throw Failure({.cause = say("it is damaged: a long stretch of it is zero bytes"),
                     .remedy = say("Copy or export the file again.")});
  }
}

/// A message may also stand above a table, or be one of its values. Then the table counts.
void refuse_client_error(std::string_view head, const std::optional<LayoutGuess>& guess) {
  if (guess && guess->known_labels > 0) return;
  std::optional<Diagnostic> error = find_client_error(head);
  if (error && (!guess || error->line == guess->heading.lines_before || guess->fit <= 0.5))
    throw NotATable(std::move(*error));
}

class TextTable final : public TableReader {
 public:
  TextTable(TextFile text, LayoutGuess guess, std::size_t chunk_size)
      : stream_(std::move(text.bytes)),
        encoding_(std::move(text.encoding)),
        layout_(std::move(guess.layout)),
        heading_(std::move(guess.heading)),
        chunk_size_(std::min(chunk_size, most_cells_in_a_chunk / heading_.labels.size())) {}

  const Heading& heading() const override { return heading_; }
  double progress() const override { return stream_->progress(); }

  bool fetch(Chunk& chunk) override {
    std::string& text = chunk.text;
    text.replace(0, carried_.size(), carried_);
    std::size_t kept = carried_.size();
    carried_.clear();
    for (std::size_t more = chunk_size_; replace_from(*stream_, text, kept, more) == more;
         kept = more = text.size()) {
      const std::string_view lines(text.data(), text.rfind('\n') + 1);
      refuse_zeroed_blocks(std::string_view(text).substr(lines.size()));
      limits::check_line(text.size() - lines.size(), say("a line"));
      std::size_t cut = lines.empty() ? 0 : layout_->cut(lines);
      if (cut == 0 && lines.size() > limits::longest_line) cut = lines.size();
      if (cut == 0) continue;
      carried_.assign(text, cut);
      text.resize(cut);
      return true;
    }
    if (text.empty()) return false;
    chunk.unterminated = !text.ends_with('\n');
    if (chunk.unterminated) text += '\n';
    return true;
  }

  void split(Chunk& chunk) const override {
    refuse_zeroed_blocks(chunk.text);
    for (std::string_view rest = chunk.text; rest.size() > limits::longest_line;)
      limits::check_line(take_line(rest).size(), say("a line"));
    encoding_->to_utf8(chunk.text);
    layout_->split(chunk, heading_);
    for (std::size_t row = 0; chunk.text.size() > limits::longest_cell && row < chunk.size(); ++row) {
      for (std::size_t column = 0; column < heading_.labels.size(); ++column)
        limits::check_cell(chunk[row].raw(column));
    }
  }

 private:
  Stream stream_;
  std::shared_ptr<Encoding> encoding_;
  std::unique_ptr<Layout> layout_;
  Heading heading_;
  std::size_t chunk_size_;
  std::string carried_;
};

Stream lines_of(ByteStream& file, FilePart part) {
  std::string all;
  while (append_from(file, all, block_size) > 0) continue;
  std::string_view rest = all;
  for (std::int64_t line = 1; line < part.first_line; ++line) take_line(rest);
  const std::string_view from_first = rest;
  for (std::int64_t line = part.first_line; line <= part.last_line && !rest.empty(); ++line) take_line(rest);
  return memory_stream(
      std::make_shared<const std::string>(from_first.substr(0, from_first.size() - rest.size())));
}

/// Without blank lines and frames.
std::vector<OwnedRow> rows_in(std::string_view text, Dialect dialect) {
  std::vector<OwnedRow> rows;
  for (std::int64_t line = 1; !text.empty();) {
    Record record = read_record(text, dialect);
    if (!std::all_of(record.cells.begin(), record.cells.end(), is_rule))
      rows.push_back({line, std::move(record.cells)});
    line += static_cast<std::int64_t>(record.lines);
    text.remove_prefix(record.size);
  }
  return rows;
}

}  // namespace

std::unique_ptr<TableReader> open_text_table(TextFile text, const ReadOptions& options) {
  if (options.part) text.bytes = lines_of(*text.bytes, *options.part);
  std::string raw_head = peek(text.bytes, head_size);
  if (raw_head.size() == head_size) raw_head.resize(raw_head.rfind('\n') + 1);
  std::string head = raw_head;
  text.encoding->to_utf8(head);

  std::optional<LayoutGuess> guess;
  if (options.separator == '\0') guess = guess_pipe_list(head, options);
  if (!guess || guess->known_labels == 0) {
    std::optional<LayoutGuess> delimited = guess_delimited(head, options);
    if (!guess || (delimited && delimited->known_labels > 0 && !delimited->lies_within(*guess)))
      guess = std::move(delimited);
  }
  refuse_client_error(head, guess);
  if (!guess) throw no_header();
  limits::check_columns(guess->heading.labels.size(), guess->heading.lines_before);
  guess->heading.encoding = text.encoding;
  guess->heading.words = options.words;
  if (options.seeks_parts) guess->heading.parts = find_parts(rows_in(head, guess->dialect), options);

  std::string_view body = raw_head;
  for (std::int64_t line = 0; line < guess->heading.lines_before; ++line) take_line(body);
  skip(*text.bytes, raw_head.size() - body.size());
  if (options.part) guess->heading.lines_before += options.part->first_line - 1;
  return std::make_unique<TextTable>(std::move(text), std::move(*guess), options.chunk_size);
}

}  // namespace basiscope
