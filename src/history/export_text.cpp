#include "history/export_text.hpp"

#include <fmt/format.h>

#include "read/bytes/gzip.hpp"
#include "read/pump.hpp"
#include "sap/import/binding.hpp"
#include "sap/parameters.hpp"
#include "util/csv.hpp"
#include "util/number.hpp"

namespace basiscope {
namespace {

/// The text fields that importers read as decimal numbers.
bool is_amount(const Field& field) {
  const std::string_view name = field.name;
  return name.starts_with("TIME_") || name.starts_with("SIZE_") || name == "AVG_MESSAGE_SIZE" ||
         name == "BYTES" || name == "MEMORY_SIZE_IN_TOTAL" || name.ends_with("_GB");
}

/// In a notation that needs no option. What is invalid stays as it is, and so is rejected again.
std::string plain_cell(const RowView& row, const Column& column) {
  const std::string_view cell = row[column.index];
  const FieldType type = column.field->type;
  if (type == FieldType::integer && !all_digits(cell)) {
    if (const auto number =
            read_integer(cell, row.is_number(column.index) ? DecimalMark::point : column.mark))
      return std::to_string(*number);
  } else if (type == FieldType::time) {
    if (const TimeValue time = read_time_field(cell); time.reading == Reading::valid)
      return format_clock(time.seconds);
  } else if (type == FieldType::date || type == FieldType::timestamp) {
    const DateValue date = read_date_field(cell, column.order);
    const Seconds offset = type == FieldType::timestamp ? date.offset.value_or(0) : 0;
    if (date.reading == Reading::valid && date.day > 0 && date.day < LocalTime::max().day())
      return date.time ? format_iso(LocalTime(date.day * one_day + *date.time - offset))
                       : format_day(date.day);
  } else if (is_amount(*column.field)) {
    std::optional<std::string> number =
        read_number(cell, row.is_number(column.index) ? DecimalMark::point : DecimalMark::unknown);
    if (!number) number = read_number(cell, column.mark);
    // Three decimals would be ambiguous.
    if (number)
      return number->size() - number->find('.') == 4 && contains(*number, ".") ? *number + '0' : *number;
  }
  return std::string(cell);
}

/// A process list counts only at its own time, and ST10 and ST02 are read with their heads.
std::string head_of(const InputFile& input, const Heading& heading, LocalTime taken) {
  std::string head = input.table == TableId::processes ? format_iso(taken) + '\n' : "";
  if (input.table < TableId::table_calls || input.table > TableId::statements) return head;
  for (const std::string& title : heading.titles) {
    append_csv_cell(head, "# " + title);
    head.back() = '\n';
  }
  return head;
}

}  // namespace

std::vector<std::string> export_text(const TableSource& source, const InputFile& input,
                                     const ImportOptions& options, UtcTime taken) {
  constexpr std::size_t part_size = std::size_t{16} << 20U;
  const ReadOptions read = with_known_labels(options.read, options.columns);
  std::unique_ptr<TableReader> table = source.open(read);
  const Recognition found = identify(source, table->heading(), options).value();
  const Binding binding(*table, found, read);
  table = source.open(read);

  std::vector<Column> columns;
  std::vector<std::string> names;
  for (const auto& [field, places] : found.columns) {
    columns.push_back(binding[field]);
    names.emplace_back(field);
  }
  std::string text = head_of(input, table->heading(),
                             options.zone.to_local(input.exported_exactly ? input.exported : taken)) +
                     join(names, ",") + ",\n";
  std::vector<std::string> parts;
  const Column parameter = binding["PARAMETER"];
  visit_rows(*table, [&](const RowView& row, std::int64_t /*line*/) {
    if (parameter && !is_buffer_parameter(row[parameter.index])) return true;
    for (const Column& column : columns) append_csv_cell(text, plain_cell(row, column));
    text += '\n';
    if (text.size() > part_size) parts.push_back(gzip(std::exchange(text, {})));
    return true;
  });
  parts.push_back(gzip(text));
  return parts;
}

void import_stored(std::vector<StoredText> texts, const ImportOptions& options, Snapshot& snapshot) {
  ImportOptions plain{.read = {.separator = ','},
                      .zone = options.zone,
                      .threads = options.threads,
                      .progress = options.progress};
  for (StoredText& text : texts) {
    plain.columns[text.table];
    plain.tables = {{text.name.substr(text.name.rfind('/') + 1), &spec_of(text.table)}};
    import_tables(find_tables({memory_source(text.name, std::move(text.content))}), plain, snapshot);
  }
}

}  // namespace basiscope
