#include "sap/import/cautions.hpp"

#include "options/options.hpp"
#include "read/furniture.hpp"
#include "read/parts.hpp"

namespace basiscope {
namespace {

std::int64_t data_rows(const Tally& tally) {
  return tally.used + total(tally.rejected);
}

/// Titles, the header and blank rows take some of a sheet's rows.
bool fills_a_sheet(std::int64_t rows) {
  constexpr std::int64_t slack = 8;
  const auto near = [rows](std::int64_t limit) { return rows <= limit && rows >= limit - slack; };
  return near(65'536) || near(1'048'576);
}

/// What people type as a limit: 1,000, 5,000, 9,999.
bool is_round_limit(std::int64_t rows) {
  for (std::int64_t power = 1000; power <= 1'000'000; power *= 10) {
    if (rows == power - 1 || rows == power || rows == 2 * power || rows == 5 * power) return true;
  }
  return false;
}

}  // namespace

bool is_at_hit_limit(const Tally& tally) {
  const std::int64_t rows = data_rows(tally);
  return rows == 200 || rows == 500 || is_round_limit(rows) || fills_a_sheet(rows);
}

bool is_cut_off(const PumpResult& result) {
  return result.lacks_closing_rule || result.declared_rows.value_or(0) > data_rows(result.tally);
}

void refuse_if_misread(const Tally& tally) {
  const std::int64_t rejected = total(tally.rejected);
  for (const auto& [cause, remedy] : {islamic_date, another_header}) {
    if (!tally.rejected.contains(cause.english)) continue;
    const auto shown =
        std::find_if(tally.examples.begin(), tally.examples.end(),
                     [wanted = Message(cause)](const Diagnostic& each) { return each.cause == wanted; });
    throw Failure(shown != tally.examples.end() ? *shown : Diagnostic{.cause = cause, .remedy = remedy});
  }
  if (rejected <= tally.used) return;
  Diagnostic first = tally.examples.front();
  first.cause = tally.used == 0
                    ? say("no row can be used; in the first, {fault}", first.cause)
                    : say("{rejected} of its {rows} rows cannot be used, which is too many for a report "
                          "on the rest; in the first, {fault}",
                          rejected, data_rows(tally), first.cause);
  throw Failure(std::move(first));
}

std::int64_t rows_passed_over(const Heading& heading, const Tally& tally) {
  const auto below = tally.skipped.find(skipped_other_table.english);
  return rows_above_header(heading) + (below == tally.skipped.end() ? 0 : below->second);
}

std::vector<Diagnostic> cautions(const std::string& file, const Heading& heading, const PumpResult& result,
                                 bool has_no_hit_limit) {
  std::vector<Diagnostic> warnings;
  const std::int64_t rows = data_rows(result.tally);
  if (const std::int64_t rejected = total(result.tally.rejected); rejected > 0) {
    warnings.push_back({.cause = say("{rejected} of {rows:# row|# rows} rejected and left out of all figures",
                                     rejected, rows)});
    warnings.insert(warnings.end(), result.tally.examples.begin(), result.tally.examples.end());
  }
  if (const std::int64_t lines = rows_passed_over(heading, result.tally); lines > 0) {
    warnings.push_back(
        {.cause = say("{lines:# line|# lines} above its header or in another table {lines:seems|seem} to "
                      "hold data, and "
                      "{lines:is|are} not read",
                      lines),
         .remedy =
             say("If you need that data, give each table a file of its own, with its header at the top.")});
  }
  if (!has_no_hit_limit && fills_a_sheet(rows)) {
    warnings.push_back(
        {.cause =
             say("its {rows} rows fill an Excel sheet, so the export may be cut off at Excel's limit", rows),
         .remedy = say("Export it as text, or in several parts.")});
  } else if (!has_no_hit_limit && is_at_hit_limit(result.tally)) {
    warnings.push_back(
        {.cause = say("it has exactly {rows} rows, so the export may be cut off at SE16's limit", rows),
         .remedy = say("Clear \"Maximum No. of Hits\", and compare with \"Number of Entries\".")});
  }
  if (result.lacks_closing_rule) {
    warnings.push_back(
        {.cause = say("the list lacks its closing line of dashes, so it may be cut off"),
         .remedy = say("Save it again, and compare its rows with the number that SAP shows.")});
  }
  if (result.ends_in_a_cell) {
    warnings.push_back(
        {.cause = say("its last line has no line break, so it may be cut off within that line"),
         .remedy = say("Compare its last row with the table. If the file is whole, add a line break.")});
  }
  if (result.declared_rows && *result.declared_rows != rows) {
    warnings.push_back({.cause = say("its footer says {declared:# row|# rows}, but it has {rows}",
                                     *result.declared_rows, rows),
                        .remedy = say("Save it to a file again, without copying from a screen.")});
  }
  if (result.undecoded) {
    warnings.push_back(
        {.cause = say("some bytes are not valid in {encoding} and were replaced", result.encoding),
         .remedy =
             say("Name the right code page with {setting}. If the file states its own, export it again.",
                 options::encoding)});
  }
  for (Diagnostic& warning : warnings) warning.file = file;
  return warnings;
}

}  // namespace basiscope
