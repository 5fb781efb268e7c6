#include "sap/import/binding.hpp"

#include "options/options.hpp"
#include "read/pump.hpp"
#include "read/values/evidence.hpp"
#include "sap/table_family.hpp"

namespace basiscope {
namespace {

/// What the numbers of one column show about their decimal mark. A count above 0 speaks for the point.
struct MarkEvidence {
  /// Of the cells that are a number under one mark only.
  std::int64_t as_numbers = 0;
  /// Of the cells that are a whole number under one mark only, in a field of whole numbers.
  std::int64_t as_whole_numbers = 0;
  Witness either;

  void add(std::string_view cell, FieldType type, std::int64_t line) {
    if (cell.empty() || all_digits(cell) || (type != FieldType::integer && type != FieldType::text)) return;
    const std::optional<std::string> point = read_number(cell, DecimalMark::point);
    const std::optional<std::string> comma = read_number(cell, DecimalMark::comma);
    as_numbers += (point ? 1 : 0) - (comma ? 1 : 0);
    if (point && comma && point != comma) either.note(cell, line);
    if (type == FieldType::integer)
      as_whole_numbers +=
          (read_integer(cell, DecimalMark::point) ? 1 : 0) - (read_integer(cell, DecimalMark::comma) ? 1 : 0);
  }
};

DecimalMark mark_by(std::int64_t point_over_comma, DecimalMark otherwise) {
  return point_over_comma > 0 ? DecimalMark::point : point_over_comma < 0 ? DecimalMark::comma : otherwise;
}

/// The mark on which the columns of whole numbers agree.
DecimalMark mark_of_file(const std::vector<MarkEvidence>& columns) {
  bool point = false;
  bool comma = false;
  for (const MarkEvidence& each : columns) {
    const std::int64_t lead = each.as_numbers != 0 ? each.as_numbers : each.as_whole_numbers;
    point = point || (each.as_whole_numbers != 0 && lead > 0);
    comma = comma || (each.as_whole_numbers != 0 && lead < 0);
  }
  return mark_by((point ? 1 : 0) - (comma ? 1 : 0), DecimalMark::unknown);
}

/// The mark on which the sizes of a list agree that may have a fraction.
DecimalMark mark_of_sizes(const std::vector<MarkEvidence>& marks, const std::vector<Column>& columns) {
  std::set<DecimalMark> shown;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Field& field = *columns[i].field;
    if (field.type == FieldType::text && (field.name.ends_with("_GB") || field.name.ends_with("_MB")))
      shown.insert(mark_by(marks[i].as_numbers, DecimalMark::unknown));
  }
  shown.erase(DecimalMark::unknown);
  return shown.size() == 1 ? *shown.begin() : DecimalMark::unknown;
}

/// Whether the time at which the table was exported decides an age, or which of two lists is the later.
bool goes_by_its_title(TableId table) {
  return table == TableId::table_sizes || table == TableId::processes || table == TableId::job_list ||
         table == TableId::spool_list || (area_of(table) && main_table_of(table) == table);
}

}  // namespace

Message choose_a_decimal_mark() {
  return either(say("Choose it with {setting} (point or comma).", options::decimal_mark),
                say("Choose it with {setting}.", options::decimal_mark));
}

Binding::Binding(TableReader& table, const Recognition& found, const ReadOptions& options) {
  constexpr std::int64_t sample_rows = 1000;
  const Heading& heading = table.heading();
  for (const auto& [field, indexes] : found.columns) {
    columns_.push_back({found.spec->field(field), indexes.front(), heading.labels[indexes.front()]});
  }

  std::vector<DateEvidence> dates(columns_.size());
  std::vector<MarkEvidence> marks(columns_.size());
  // The rows themselves must settle it, so that they can also disprove the user's order.
  const auto all_settled = [&] {
    return std::all_of(dates.begin(), dates.end(), [&](const DateEvidence& each) {
      const Result<DateOrder> order = settle_date_order(each, "", dates, heading, {});
      return order && (*order != DateOrder::unknown || !each.needs_order);
    });
  };
  // Any row of a size list may be the one that shows its decimal mark.
  const bool is_size_list = found.spec->id == TableId::table_sizes;
  std::int64_t rows = 0;
  visit_rows(table, [&](const RowView& row, std::int64_t line) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string_view cell = row[columns_[i].index];
      const FieldType type = columns_[i].field->type;
      if (type == FieldType::date || type == FieldType::timestamp) dates[i].add(cell, line);
      if ((rows < sample_rows || is_size_list) && !row.is_number(columns_[i].index))
        marks[i].add(cell, type, line);
    }
    return ++rows % sample_rows != 0 || is_size_list || !all_settled();
  });

  DecimalMark file_mark = options.decimal_mark;
  if (file_mark == DecimalMark::unknown) file_mark = mark_of_sizes(marks, columns_);
  if (file_mark == DecimalMark::unknown) file_mark = mark_of_file(marks);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Column& column = columns_[i];
    column.order = value_or_throw(settle_date_order(dates[i], column.label, dates, heading, options));
    const bool is_whole = column.field->type == FieldType::integer;
    column.mark = is_whole ? mark_by(marks[i].as_whole_numbers, options.decimal_mark) : file_mark;
    // Sizes are mostly whole, but a column that has 1234.567 means a fraction by 512.125 too.
    if (!is_whole || is_size_list) column.mark = mark_by(marks[i].as_numbers, column.mark);
    if (const Witness& either = marks[i].either; either && column.mark == DecimalMark::unknown)
      ambiguous_numbers_[column.field->name] = {
          .line = either.line,
          .column = column.label,
          .value = either.value,
          .cause = say(
              "the numbers are ambiguous, since none shows whether the decimal mark is a point or a comma"),
          .remedy = choose_a_decimal_mark()};
  }

  DateEvidence title;
  title.add(title_stamp(heading), 1);
  const Result<DateOrder> order = settle_date_order(title, "", dates, heading, options);
  if (order || goes_by_its_title(found.spec->id)) title_order_ = value_or_throw(order);
}

Column Binding::operator[](std::string_view field) const {
  const auto found = std::find_if(columns_.begin(), columns_.end(),
                                  [&](const Column& column) { return column.field->name == field; });
  return found == columns_.end() ? Column() : *found;
}

Column Binding::amounts(std::string_view field) const {
  if (const auto doubt = ambiguous_numbers_.find(field); doubt != ambiguous_numbers_.end())
    throw Failure(doubt->second);
  return (*this)[field];
}

}  // namespace basiscope
