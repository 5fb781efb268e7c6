#include "sap/import/cautions.hpp"

#include "options/options.hpp"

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

std::vector<Diagnostic> cautions(const std::string& file, const PumpResult& result, bool has_no_hit_limit) {
  std::vector<Diagnostic> warnings;
  const std::int64_t rows = data_rows(result.tally);
  if (const std::int64_t rejected = total(result.tally.rejected); rejected > 0) {
    warnings.push_back({.cause = say("{rejected} of {rows:# row|# rows} rejected and left out of all figures",
                                     rejected, rows)});
    warnings.insert(warnings.end(), result.tally.examples.begin(), result.tally.examples.end());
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
    warnings.push_back(
        {.cause =
             say("its footer says {declared:# row|# rows}, but it has {rows}", *result.declared_rows, rows),
         .remedy = say("Save the query's output to a file again, without copying from a terminal.")});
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
