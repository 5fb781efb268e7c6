#include "sap/import/import.hpp"

#include "read/furniture.hpp"
#include "read/header.hpp"
#include "sap/idoc_status.hpp"
#include "sap/import/cautions.hpp"
#include "sap/import/header_rows.hpp"
#include "util/plain_word.hpp"

namespace basiscope {
namespace {

/// Whether the row's status says that all went well.
bool shows_success(const RowView& row, const Import& import) {
  if (const HeaderTable* header = header_of(import.id)) return shows_final_state(row, import, *header);
  const Column column = import["STATUS"];
  const std::string_view status = column ? row[column.index] : "";
  if (table_behind(import.id) == TableId::jobs) return find_job_status(status) == JobStatus::finished;
  const std::int64_t code = read_integer(status, DecimalMark::point).value_or(0);
  return code > 0 && code < 100 &&
         idoc_status(static_cast<std::uint32_t>(code)).kind == IdocStatusInfo::Class::success;
}

}  // namespace

[[gnu::noinline]] void account_for_fault(Diagnostic fault, const RowView& row, std::int64_t line,
                                         const Import& import, Chunk& chunk) {
  const Heading& heading = import.table.heading();
  OwnedRow filled;
  for (std::size_t column = 0; column < heading.labels.size(); ++column) {
    if (const std::string_view cell = row[column]; !cell.empty()) filled.cells.emplace_back(cell);
  }
  const std::string text = as_line(filled);
  if ((filled.cells.size() <= 3 || repeats_title(text, heading)) && skip_furniture(text, chunk, heading))
    return;

  if (std::none_of(filled.cells.begin(), filled.cells.end(), is_quantity) &&
      recognise(filled.cells, import.options)) {
    // The header of a second file may differ from that of the first in letter case, or by a byte order mark.
    if (plain_word(text) == plain_word(join(heading.labels, ""))) return chunk.tally.skip(skipped_header);
    return chunk.tally.reject({.line = line, .cause = another_header.cause, .remedy = another_header.remedy});
  }
  // An unmarked total has nothing but a few numbers.
  const auto is_amount = [](const std::string& cell) {
    return read_integer(cell, DecimalMark::unknown).has_value();
  };
  if (fault.value.empty() && row[0].empty() && filled.cells.size() * 3 <= heading.labels.size() &&
      std::all_of(filled.cells.begin(), filled.cells.end(), is_amount)) {
    chunk.tally.skip(skipped_total);
    return;
  }
  if (fault.value.empty()) fault.value = text;
  fault.line = line;
  if (shows_success(row, import)) ++import.notes.harmless_rejects;
  chunk.tally.reject(std::move(fault));
}

}  // namespace basiscope
