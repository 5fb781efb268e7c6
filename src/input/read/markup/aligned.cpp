#include "read/markup/aligned.hpp"

#include <span>

#include "read/header.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// Positions from `begin` up to `end`.
struct Gutter {
  std::size_t begin;
  std::size_t end;
};

std::u32string characters_of(const OwnedRow& line) {
  std::u32string characters;
  for (std::string_view text = line.cells.front(); !text.empty();) {
    characters += take_character(text).value_or(replacement_character);
  }
  return characters;
}

bool blank_at(const std::u32string& line, std::size_t position) {
  return position >= line.size() || line[position] == U' ';
}

/// Between each two words of the first line, the longest stretch that is blank in nearly all lines.
std::vector<Gutter> find_gutters(std::span<const std::u32string> lines) {
  const std::u32string& header = lines.front();
  const auto is_open = [&](std::size_t position) {
    const auto filled = std::count_if(lines.begin(), lines.end(),
                                      [&](const std::u32string& line) { return !blank_at(line, position); });
    return filled * 20 <= std::ssize(lines);
  };
  std::vector<Gutter> gutters;
  std::size_t gap = header.find(U' ', header.find_first_not_of(U' '));
  for (std::size_t word = 0; (word = header.find_first_not_of(U' ', gap)) != std::u32string::npos;
       gap = header.find(U' ', word)) {
    Gutter best{gap, gap};
    for (std::size_t begin = gap, at = gap; at < word; ++at) {
      if (!is_open(at)) begin = at + 1;
      if (at + 1 - begin > best.end - best.begin) best = {begin, at + 1};
    }
    if (best.end > best.begin) gutters.push_back(best);
  }
  return gutters;
}

/// Each cut falls in the longest run of blanks that the line has in the gutter.
std::optional<std::vector<std::string>> cut_at_gutters(const std::u32string& line,
                                                       const std::vector<Gutter>& gutters) {
  std::vector<std::string> cells(gutters.size() + 1);
  std::size_t at = 0;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    std::size_t cut = line.size();
    if (column < gutters.size()) {
      std::size_t longest = 0;
      for (std::size_t run = 0, position = gutters[column].begin; position < gutters[column].end;
           ++position) {
        run = blank_at(line, position) ? run + 1 : 0;
        if (run > longest) cut = position;
        longest = std::max(longest, run);
      }
      if (longest == 0) return std::nullopt;
    }
    for (; at < std::min(cut, line.size()); ++at) append_character(cells[column], line[at]);
  }
  return cells;
}

struct AlignedHeader {
  std::vector<Gutter> gutters;
  std::int64_t line = 0;
  /// The lines that open with a symbol are those of groups.
  bool has_groups = false;
};

class AlignedRows final : public RowSource {
 public:
  AlignedRows(std::unique_ptr<RowSource> lines, AlignedHeader header)
      : lines_(std::move(lines)), header_(std::move(header)) {}
  double progress() const override { return lines_->progress(); }

 private:
  bool advance() override {
    std::optional<GridRow> row = lines_->next();
    if (!row) return false;
    row->is_group = header_.has_groups && row->line > header_.line && row->opens_with_symbol;
    if (row->line >= header_.line && !row->is_group) {
      auto cells =
          filled_width(*row) == 1 ? cut_at_gutters(characters_of(*row), header_.gutters) : std::nullopt;
      row->misfit = !cells;
      if (cells) row->cells = std::move(*cells);
    }
    row->numbers.clear();
    emit(std::move(*row));
    return true;
  }

  std::unique_ptr<RowSource> lines_;
  AlignedHeader header_;
};

/// The line that heads most columns. Without gutters if there is none.
AlignedHeader find_aligned_header(const std::vector<OwnedRow>& head, const ReadOptions& options) {
  constexpr std::size_t most_titles = 30;
  constexpr std::size_t widest_line = 4096;
  std::vector<std::u32string> texts;
  texts.reserve(head.size());
  for (const OwnedRow& row : head) texts.push_back(characters_of(row).substr(0, widest_line));

  AlignedHeader best;
  std::pair<int, std::size_t> best_score;
  for (std::size_t i = 0; i + 1 < head.size() && i < most_titles; ++i) {
    std::vector<Gutter> gutters = find_gutters(std::span(texts).subspan(i));
    const std::vector<std::string> labels = labels_of({0, *cut_at_gutters(texts[i], gutters)});
    if (options.header_line > 0 ? head[i].line != options.header_line
                                : std::any_of(labels.begin(), labels.end(), is_quantity))
      continue;
    if (const std::pair score(options.known_labels ? options.known_labels(labels) : 0, gutters.size());
        score > best_score) {
      best_score = score;
      best = {std::move(gutters), head[i].line};
    }
  }
  return best;
}

/// A list of two levels has a line of labels for each, and then begins with a group. A group's line opens
/// with a symbol, and an item's does not. Without gutters if the list is not like that.
AlignedHeader find_header_of_items(const RowSource& lines, const std::vector<OwnedRow>& head,
                                   const ReadOptions& options) {
  std::vector<OwnedRow> others;
  std::size_t first_group = head.size();
  for (std::size_t i = 0; i < head.size(); ++i) {
    if (!lines.ahead(i).opens_with_symbol) {
      others.push_back(head[i]);
    } else {
      first_group = std::min(first_group, i);
    }
  }
  if (first_group < 2 || first_group == head.size()) return {};
  const std::vector<std::string_view> upper_words = split(head[first_group - 2].cells.front(), ' ');
  if (std::any_of(upper_words.begin(), upper_words.end(),
                  [](std::string_view word) { return !word.empty() && is_quantity(word); }))
    return {};
  others.erase(others.begin(), others.begin() + static_cast<std::ptrdiff_t>(first_group - 1));
  AlignedHeader header = find_aligned_header(others, options);
  header.has_groups = true;
  return header.line == head[first_group - 1].line ? header : AlignedHeader();
}

}  // namespace

std::unique_ptr<RowSource> cut_aligned_lines(std::unique_ptr<RowSource> lines, const ReadOptions& options) {
  const std::vector<OwnedRow> head = lines->look_ahead(header_search_rows);
  AlignedHeader header = find_header_of_items(*lines, head, options);
  if (header.gutters.empty()) header = find_aligned_header(head, options);
  if (header.gutters.empty()) throw no_header();
  return std::make_unique<AlignedRows>(std::move(lines), std::move(header));
}

}  // namespace basiscope
