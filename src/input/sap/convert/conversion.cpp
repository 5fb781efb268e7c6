#include "sap/convert/conversion.hpp"

#include <cmath>

#include "read/furniture.hpp"
#include "sap/identify.hpp"
#include "sap/import/cautions.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t rows_between_progress = 4096;

/// Text with tabs can end in a total that has no mark. It holds nothing but the sums of the rows above,
/// and lacks a cell that all of those have.
bool is_unmarked_total(const std::vector<std::string>& last, std::int64_t rows,
                       const std::vector<ColumnPlan>& columns, const std::vector<ColumnSurvey>& surveys) {
  bool lacks_key = false;
  bool has_sum = false;
  for (const ColumnPlan& column : columns) {
    const ColumnSurvey& survey = surveys[column.index];
    const std::string& cell = last[column.index];
    if (cell.empty()) {
      lacks_key = lacks_key || survey.filled == rows - 1;
      continue;
    }
    const std::optional<std::string> number =
        column.type == ColumnPlan::Type::number ? read_number(cell, column.mark) : std::nullopt;
    if (!number) return false;
    const double value = std::strtod(number->c_str(), nullptr);
    if (std::abs(survey.numbers(column.mark).sum - 2 * value) > 1e-9 * std::abs(value)) return false;
    has_sum = has_sum || value != 0;
  }
  return rows > 2 && lacks_key && has_sum;
}

Message kept_as_text(ColumnPlan::Type type, std::int64_t cells) {
  if (type == ColumnPlan::Type::number)
    return say("{cells:# cell is|# cells are} no valid number and kept as text", cells);
  if (type == ColumnPlan::Type::time)
    return say("{cells:# cell is|# cells are} no valid time and kept as text", cells);
  return say("{cells:# cell is|# cells are} no valid date and kept as text", cells);
}

}  // namespace

Conversion::Conversion(TableSource source, const ImportOptions& options)
    : source_(std::move(source)), options_(options), read_(with_known_labels(options)) {
  try {
    survey();
  } catch (const Failure& failure) {
    rethrow_in(source_.name, failure);
  }
  for (Diagnostic& warning : warnings_) warning.file = source_.name;
}

void Conversion::survey() {
  const std::unique_ptr<TableReader> table = source_.open(read_);
  const Heading& heading = table->heading();
  std::vector<ColumnSurvey> surveys(heading.labels.size());
  std::vector<std::string> last(surveys.size());
  std::int64_t last_line = 0;
  const PumpResult result = visit_rows(*table, [&](const RowView& row, std::int64_t line) {
    for (std::size_t i = 0; i < surveys.size(); ++i) {
      surveys[i].add(row, i, line);
      last[i] = row[i];
    }
    last_line = line;
    if (++rows_ % rows_between_progress == 0) tell_progress(table->progress() / 2);
    return true;
  });
  rejected_ = total(result.tally.rejected);
  refuse_if_misread(result.tally);
  warnings_ = cautions(source_.name, heading, result);
  if (const auto totals = result.tally.skipped.find(skipped_total.english);
      totals != result.tally.skipped.end())
    warnings_.push_back(
        {.cause = say("{rows:# row is marked as a total|# rows are marked as totals}, and left out",
                      totals->second)});
  columns_ = plan_columns(surveys, heading, identify(source_, heading, options_), read_, warnings_);
  if (heading.sap_list && is_unmarked_total(last, rows_, columns_, surveys)) {
    --rows_;
    warnings_.push_back({.line = last_line,
                         .cause = say("the last row is the sum of the others, and was left out as a total")});
  }
}

void Conversion::for_each_row(const std::function<void(std::vector<CleanCell>&)>& visit) {
  std::vector<std::pair<std::int64_t, Witness>> misfits(columns_.size());
  std::vector<CleanCell> cells(columns_.size());
  std::int64_t given = 0;
  const std::unique_ptr<TableReader> table = source_.open(read_);
  visit_rows(*table, [&](const RowView& row, std::int64_t line) {
    if (given == rows_) return false;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      std::optional<CleanCell> cell = clean_cell(row, columns_[i]);
      if (!cell) {
        cell = std::string(row[columns_[i].index]);
        ++misfits[i].first;
        misfits[i].second.note(row[columns_[i].index], line);
      }
      cells[i] = std::move(*cell);
    }
    visit(cells);
    if (++given % rows_between_progress == 0) tell_progress((1 + table->progress()) / 2);
    return true;
  });

  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const auto& [count, first] = misfits[i];
    if (count == 0) continue;
    warnings_.push_back(
        {source_.name, first.line, columns_[i].label, first.value, kept_as_text(columns_[i].type, count)});
  }
}

void Conversion::tell_progress(double share) const {
  if (options_.progress) options_.progress(share, source_.name);
}

}  // namespace basiscope
