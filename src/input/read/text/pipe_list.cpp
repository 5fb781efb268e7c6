#include "read/text/pipe_list.hpp"

#include <array>
#include <utility>

#include "read/furniture.hpp"
#include "read/header.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// What a position in a list counts depends on the code page that it was saved in.
enum class Measure { characters, screen, bytes };
constexpr std::array<Measure, 3> measures{Measure::characters, Measure::screen, Measure::bytes};

struct Pipe {
  std::size_t position;
  std::size_t byte;
};

std::vector<Pipe> find_pipes(std::string_view line, Measure measure) {
  std::vector<Pipe> pipes;
  std::size_t position = 0;
  for (std::string_view rest = line; !rest.empty();) {
    const std::size_t byte = line.size() - rest.size();
    const char32_t character = take_character(rest).value_or(replacement_character);
    if (character == '|') pipes.push_back({position, byte});
    if (measure == Measure::bytes) {
      position = line.size() - rest.size();
    } else {
      position += measure == Measure::screen ? display_width(character) : 1;
    }
  }
  return pipes;
}

/// Where a header has its pipes.
class Dividers {
 public:
  explicit Dividers(std::string_view header) {
    for (std::size_t i = 0; i < measures.size(); ++i) pipes_[i] = find_pipes(header, measures[i]);
  }

  /// The cells of `line` if it has a pipe at each divider and ends there. Other pipes are text.
  std::optional<std::vector<std::string>> cut(std::string_view line) const {
    for (std::size_t i = 0; i < measures.size(); ++i) {
      std::vector<std::string> cells;
      std::size_t begin = 0;
      for (const Pipe& pipe : find_pipes(line, measures[i])) {
        if (cells.size() == pipes_[i].size() || pipe.position != pipes_[i][cells.size()].position) continue;
        cells.emplace_back(line.substr(begin, pipe.byte - begin));
        begin = pipe.byte + 1;
      }
      if (cells.size() == pipes_[i].size() && trim(line.substr(begin)).empty()) return cells;
    }
    return std::nullopt;
  }

 private:
  std::array<std::vector<Pipe>, measures.size()> pipes_;
};

bool is_framed(std::string_view line) {
  if (!line.starts_with('|') || !line.ends_with('|')) line = trim(line);
  return line.size() > 1 && line.starts_with('|') && line.ends_with('|');
}

std::vector<std::string> labels_between_pipes(std::string_view line) {
  std::vector<std::string> labels;
  for (const std::string_view cell : split(line, '|')) labels.emplace_back(trim(cell));
  return labels;
}

class PipeLayout final : public Layout {
 public:
  /// A wide list breaks each row, and its header, over several lines.
  PipeLayout(const std::vector<std::string>& header_lines, bool boxed, const ReadOptions& options)
      : dividers_(join(header_lines, "")),
        first_line_(header_lines.front()),
        wrapped_(header_lines.size() > 1),
        boxed_(boxed),
        pipes_(count_byte(join(header_lines, ""), '|')),
        known_labels_(options.known_labels) {}

  std::size_t cut(std::string_view lines) const override {
    while (!lines.empty()) {
      const std::string_view line = last_line(lines);
      lines.remove_suffix(line.size());
      if (begins_row(line)) return lines.size();
    }
    return 0;
  }

  void split(Chunk& chunk, const Heading& heading) const override {
    find_marks(chunk.text, '|', chunk.marks);
    const MarkedLines lines(chunk);
    for (std::size_t line = 0; line < lines.size();) {
      // With no more pipes than the header, each of them is a divider, wherever the padding puts it.
      if (lines.cells(line) == pipes_ + 1 && is_framed(lines[line])) {
        add_line_in_place(chunk, heading, lines.first_cell(line), line, false);
        ++line;
      } else if (opens_another_table(lines, line, heading)) {
        line += skip_box(chunk, lines, line);
      } else {
        line += add_irregular(chunk, heading, lines, line);
      }
    }
    for (std::size_t line = lines.size(); boxed_ && line > 0 && !chunk.ends_in_a_row; --line) {
      const std::string_view text = trim(lines[line - 1]);
      if (!text.empty()) chunk.ends_in_a_row = text.starts_with('|') && !is_rule(text);
    }
  }

 private:
  bool begins_row(std::string_view line) const {
    return is_framed(line) &&
           (wrapped_ ? first_line_.cut(line).has_value() : count_byte(line, '|') >= pipes_);
  }

  /// Whether a box begins here whose header is neither this table's nor that of any known one. ST02 shows
  /// several such below its buffers.
  bool opens_another_table(const MarkedLines& lines, std::size_t line, const Heading& heading) const {
    if (line == 0 || line + 2 >= lines.size() || !lines[line].starts_with("--") || !is_rule(lines[line]))
      return false;
    const std::string_view header = lines[line + 1];
    if (is_framed(lines[line - 1]) || !is_framed(header) || is_rule(header) || !is_rule(lines[line + 2]) ||
        first_line_.cut(header) || repeats_title(header, heading))
      return false;
    std::vector<std::string> labels = labels_between_pipes(header);
    if (known_labels_ && known_labels_(labels) > 0) return false;
    std::erase(labels, "");
    const auto shared = std::count_if(labels.begin(), labels.end(), [&](const std::string& label) {
      return std::find(heading.labels.begin(), heading.labels.end(), label) != heading.labels.end();
    });
    return labels.size() > 1 && shared * 2 < std::ssize(labels) &&
           std::none_of(labels.begin(), labels.end(), is_quantity);
  }

  /// Skips the header below the rule at `top`, and the rows that have its dividers. Returns the lines taken.
  static std::size_t skip_box(Chunk& chunk, const MarkedLines& lines, std::size_t top) {
    const Dividers dividers(lines[top + 1]);
    std::size_t end = top + 3;
    while (end < lines.size() && dividers.cut(lines[end])) ++end;
    chunk.tally.skip(skipped_other_table, static_cast<std::int64_t>(end - top - 2));
    return end - top;
  }

  /// A line break is either part of a value, as it stands or as one position, or it wraps the row.
  std::optional<std::vector<std::string>> cut_joined(std::string_view text) const {
    std::string joined(text);
    for (const char removed : {'\r', '\n'}) {
      if (auto cells = dividers_.cut(joined)) return cells;
      std::erase(joined, removed);
    }
    return dividers_.cut(joined);
  }

  /// Returns the number of lines taken.
  std::size_t add_irregular(Chunk& chunk, const Heading& heading, const MarkedLines& lines,
                            std::size_t line) const {
    constexpr std::size_t most_lines = 32;
    const auto number = static_cast<std::int64_t>(line) + 1;
    const std::size_t end =
        trim(lines[line]).starts_with('|') ? std::min(lines.size(), line + most_lines) : line;
    for (std::size_t last = line; last < end && !is_rule(lines[line]); ++last) {
      if (last > line && !wrapped_ && begins_row(lines[last])) break;
      if (auto cells = cut_joined(lines.span(line, last))) {
        chunk.add_copy({number, std::move(*cells)}, pipes_ + 1);
        screen_last_row(chunk, heading);
        return last - line + 1;
      }
    }
    if (!skip_furniture(lines[line], chunk, heading)) {
      reject_misfit(lines[line], number, lines.cells(line) > pipes_ + 1, chunk);
    }
    return 1;
  }

  Dividers dividers_;
  Dividers first_line_;
  bool wrapped_;
  /// It has a rule above its header, and so should end with one.
  bool boxed_;
  std::size_t pipes_;
  decltype(ReadOptions::known_labels) known_labels_;
};

struct PipeHeader {
  std::vector<std::string> wrapped_lines;
  std::vector<std::string> labels;
  /// The index of the line after it.
  std::size_t end = 0;
};

/// The labels of lines that are read downwards, under the dividers of the line that has most. A heading that
/// spans several columns is left out. Nothing if the lines hold a number or do not line up.
std::optional<PipeHeader> stacked_header(std::span<const std::string_view> lines, std::size_t end) {
  const std::string_view finest =
      *std::max_element(lines.begin(), lines.end(), [](std::string_view a, std::string_view b) {
        return std::pair(!is_rule(a), count_byte(a, '|')) < std::pair(!is_rule(b), count_byte(b, '|'));
      });
  const std::vector<Pipe> dividers = find_pipes(finest, Measure::characters);
  PipeHeader header{{std::string(finest)}, std::vector<std::string>(dividers.size() + 1), end};
  for (const std::string_view line : lines) {
    if (is_rule(line)) continue;
    const std::vector<Pipe> pipes = find_pipes(line, Measure::characters);
    const std::vector<std::string> cells = labels_between_pipes(line);
    if (!is_framed(line) || std::any_of(cells.begin(), cells.end(), is_quantity)) return std::nullopt;
    for (std::size_t cell = 1, column = 0; cell < pipes.size(); ++cell) {
      const std::size_t before = column++;
      while (pipes.size() < dividers.size() && column < dividers.size() &&
             dividers[column].position != pipes[cell].position)
        ++column;
      if (column == dividers.size()) return std::nullopt;
      if (column == before + 1 && !is_rule(cells[cell]))
        header.labels[column] = std::string(trim(header.labels[column] + ' ' + cells[cell]));
    }
  }
  return header;
}

/// The header that begins at `first`. It takes in the lines up to the next rule if the rows after that
/// rule are wrapped in the same way, or if those lines continue the labels.
PipeHeader header_at(const std::vector<std::string_view>& lines, std::size_t first) {
  constexpr std::size_t most_lines = 8;
  PipeHeader header{{std::string(lines[first])}, labels_between_pipes(lines[first]), first + 1};
  std::size_t rule = first + 1;
  // A rule below a spanning heading leaves the other columns open.
  while (rule < lines.size() &&
         (!is_rule(lines[rule]) || (is_framed(lines[rule]) && contains(lines[rule], "|   "))))
    ++rule;
  const std::size_t count = rule - first;
  if (count == 1 || count > most_lines || rule + 1 >= lines.size() || !contains(lines[rule], "--") ||
      !is_framed(lines[rule + 1]) || is_rule(lines[rule + 1])) {
    return header;
  }
  const Dividers dividers(lines[first]);
  const bool wrapped = rule + 2 < lines.size() && !dividers.cut(lines[first + 1]) &&
                       dividers.cut(lines[rule + 1]) && Dividers(lines[first + 1]).cut(lines[rule + 2]);
  if (!wrapped) return stacked_header(std::span(lines).subspan(first, count), rule).value_or(header);
  header.wrapped_lines.assign(&lines[first], &lines[rule]);
  header.labels = labels_between_pipes(join(header.wrapped_lines, ""));
  header.end = rule;
  return header;
}

}  // namespace

std::optional<LayoutGuess> guess_pipe_list(std::string_view head, const ReadOptions& options) {
  std::vector<std::string_view> lines;
  const std::size_t wanted = header_search_rows + static_cast<std::size_t>(options.header_line);
  while (!head.empty() && lines.size() < wanted) lines.push_back(take_line(head));

  // Boxes with statistics or sort criteria can come first. The table is the box with most cells.
  std::optional<std::size_t> best;
  std::pair<int, std::size_t> best_score;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool opens_box = i == 0 || is_rule(lines[i - 1]) || !is_framed(lines[i - 1]);
    const bool candidate = options.header_line > 0 ? std::cmp_equal(i + 1, options.header_line) : opens_box;
    if (!candidate || !is_framed(lines[i]) || is_rule(lines[i])) continue;
    const std::size_t pipes = count_byte(lines[i], '|');
    std::size_t cells = 0;
    for (std::size_t below = i; below < lines.size(); ++below) {
      cells += count_byte(lines[below], '|') == pipes ? pipes - 2 : 0;
    }
    const std::pair score(options.known_labels ? options.known_labels(header_at(lines, i).labels) : 0, cells);
    if (!best || score > best_score) {
      best = i;
      best_score = score;
    }
  }
  if (!best) return std::nullopt;

  PipeHeader header = header_at(lines, *best);
  Heading heading{.format = say("unconverted list"),
                  .sap_list = true,
                  .labels = std::move(header.labels),
                  .lines_before = static_cast<std::int64_t>(header.end)};
  for (std::size_t i = 0; i < header.end; ++i) {
    // The parts of a header of several lines count as titles, so that they are skipped on later pages.
    if (!is_rule(lines[i]) && (i < *best || header.end > *best + 1))
      heading.titles.push_back(with_plain_spaces(trim(lines[i])));
  }
  LayoutGuess guess{std::make_unique<PipeLayout>(header.wrapped_lines,
                                                 *best > 0 && lines[*best - 1].starts_with("--"), options),
                    std::move(heading),
                    best_score.first,
                    1,
                    {'|', false}};
  // A cell may run over several lines, of which only the first opens with a pipe.
  bool is_open = false;
  for (std::size_t i = header.end; i < lines.size(); ++i) {
    const std::string_view line = trim(lines[i]);
    if (is_open || line.starts_with('|')) guess.row_lines.insert(static_cast<std::int64_t>(i) + 1);
    is_open = (is_open || line.starts_with('|')) && !line.ends_with('|');
  }
  return guess;
}

}  // namespace basiscope
