#pragma once

#include <string_view>

#include "read/table.hpp"

/// Tells data from what stands around it: frames, page titles, repeated headers, totals and footers.
namespace basiscope {

inline constexpr Phrase skipped_title = say("title");
inline constexpr Phrase skipped_header = say("repeated header");
inline constexpr Phrase skipped_total = say("total");
inline constexpr Phrase skipped_other_table = say("line of another table");
inline constexpr Phrase too_many_cells = say("the row has more cells than the header");
inline constexpr Phrase too_few_cells = say("the row has fewer cells than the header");

/// Whether a line is, but for its numbers, one of those above the header or a line of the header itself.
bool repeats_title(std::string_view line, const Heading& heading);

/// That, or the heading of a page.
bool is_title(std::string_view line, const Heading& heading);

/// Such as "2 rows selected" or "16 Spool requests displayed".
bool is_footer(std::string_view line, const Words& words);

/// A blank line, or a line of a frame.
bool is_rule(std::string_view line);

/// Takes the chunk's last row out again if it is blank, repeats the header or is a total.
void screen_last_row(Chunk& chunk, const Heading& heading);

/// Whether a row's first cell that is not empty shows at a glance that it is none of those. `raw` may be
/// padded.
inline bool is_plainly_data(std::string_view raw, std::string_view label, const Words& words) {
  if (raw.size() < 2 || (!label.empty() && raw[0] == label[0] && raw.starts_with(label))) return false;
  const bool is_ascii = static_cast<signed char>(raw[1]) >= 0;
  return is_digit(raw[0]) || (is_letter(raw[0]) && is_ascii && !words.may_open_a_total(raw[0], raw[1]));
}

/// Counts a line that does not fit the columns as skipped, if it is a title or footer. False if it is not.
bool skip_furniture(std::string_view line, Chunk& chunk, const Heading& heading);

/// Counts a line that has too few or too many cells as rejected.
void reject_misfit(std::string_view line, std::int64_t number, bool too_many, Chunk& chunk);

}  // namespace basiscope
