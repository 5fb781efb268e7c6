#include "sap/import/binding.hpp"

#include "read/pump.hpp"
#include "read/values/evidence.hpp"

namespace basiscope {

Binding::Binding(TableReader& table, const Recognition& found, const ReadOptions& options) {
  constexpr std::int64_t sample_rows = 1000;
  const Heading& heading = table.heading();
  for (const auto& [field, indexes] : found.columns) {
    columns_.push_back({found.spec->field(field), indexes.front(), heading.labels[indexes.front()]});
  }

  std::vector<DateEvidence> dates(columns_.size());
  const auto settle = [&](std::size_t i) {
    return settle_date_order(dates[i], columns_[i].label, dates, heading, options);
  };
  const auto all_settled = [&] {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (const Result<SettledOrder> settled = settle(i); !settled || settled->warning) return false;
    }
    return true;
  };
  // These fields are whole numbers, so the right mark is the one under which more of them are whole.
  std::vector<std::int64_t> point_over_comma(columns_.size());
  std::int64_t rows = 0;
  visit_rows(table, [&](const RowView& row, std::int64_t line) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string_view cell = row[columns_[i].index];
      const FieldType type = columns_[i].field->type;
      if (type == FieldType::date || type == FieldType::timestamp) dates[i].add(cell, line);
      if (type != FieldType::integer || rows >= sample_rows || all_digits(cell)) continue;
      point_over_comma[i] +=
          (read_integer(cell, DecimalMark::point) ? 1 : 0) - (read_integer(cell, DecimalMark::comma) ? 1 : 0);
    }
    return ++rows % sample_rows != 0 || !all_settled();
  });

  // Columns with fractions take the mark on which those of whole numbers agree.
  const auto [least, most] = std::minmax_element(point_over_comma.begin(), point_over_comma.end());
  DecimalMark file_mark = options.decimal_mark;
  if (file_mark == DecimalMark::unknown && !columns_.empty() && (*least < 0) != (*most > 0))
    file_mark = *most > 0 ? DecimalMark::point : DecimalMark::comma;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    SettledOrder settled = value_or_throw(settle(i));
    columns_[i].order = settled.order;
    if (!warning_) warning_ = std::move(settled.warning);
    const DecimalMark proven = point_over_comma[i] > 0 ? DecimalMark::point : DecimalMark::comma;
    columns_[i].mark = point_over_comma[i] != 0                        ? proven
                       : columns_[i].field->type == FieldType::integer ? options.decimal_mark
                                                                       : file_mark;
  }
}

Column Binding::operator[](std::string_view field) const {
  const auto found = std::find_if(columns_.begin(), columns_.end(),
                                  [&](const Column& column) { return column.field->name == field; });
  return found == columns_.end() ? Column() : *found;
}

DateOrder Binding::date_order() const {
  const auto found = std::find_if(columns_.begin(), columns_.end(),
                                  [](const Column& column) { return column.order != DateOrder::unknown; });
  return found == columns_.end() ? DateOrder::unknown : found->order;
}

}  // namespace basiscope
