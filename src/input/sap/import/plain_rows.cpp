#include "sap/import/plain_rows.hpp"

#include "read/bytes/gzip.hpp"
#include "read/pump.hpp"
#include "sap/housekeeping_programs.hpp"
#include "sap/identify.hpp"
#include "sap/idoc_status.hpp"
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
         name == "BYTES" || name == "FILE_SIZE" || name == "PERCENTAGE" || name == "MEMORY_SIZE_IN_TOTAL" ||
         name.ends_with("_GB");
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
    if (date.reading == Reading::initial) return {};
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

class PlainRowWriter final : public ChunkWorker {
 public:
  PlainRowWriter(const std::vector<Column>& columns, const ImportOptions& options, bool wants_parts,
                 PlainRows& all)
      : columns_(columns), options_(options), wants_parts_(wants_parts), all_(all) {}

  void convert(Chunk& chunk) override {
    text_.clear();
    digest_ = 0;
    for (std::size_t row = 0; row < chunk.size(); ++row) add(chunk[row]);
    if (wants_parts_) text_ = gzip(text_);
  }

  void commit(double /*progress*/) override {
    constexpr std::size_t part_size = std::size_t{16} << 20U;
    all_.digest += digest_;
    if (!wants_parts_) return;
    if (all_.parts.empty() || all_.parts.back().size() > part_size) all_.parts.emplace_back();
    all_.parts.back() += text_;
  }

 private:
  bool is_idoc_error(const RowView& row) const {
    const auto status = std::find_if(columns_.begin(), columns_.end(),
                                     [](const Column& each) { return each.field->name == "STATUS"; });
    const std::int64_t code =
        status == columns_.end() ? 0 : read_integer(plain_cell(row, *status), DecimalMark::point).value_or(0);
    return code > 0 && code < 100 &&
           idoc_status(static_cast<std::uint32_t>(code)).kind == IdocStatusInfo::Class::error;
  }

  void add(const RowView& row) {
    const std::size_t start = text_.size();
    essence_.clear();
    for (const Column& column : columns_) {
      // The variables of a message are business data, and only those of an error are ever shown.
      const bool is_needless = column.field->name.starts_with("STAPA") && !is_idoc_error(row);
      std::string cell = is_needless ? std::string() : plain_cell(row, column);
      // A profile may hold passwords.
      if (column.field->name == "PARAMETER" && !is_buffer_parameter(cell)) return text_.resize(start);
      if (column.field == variant_program_ && !is_clean_up_program(cell)) return text_.resize(start);
      if (column.field->name == "STATUS" && !options_.status_words.empty()) {
        if (const auto word = options_.status_words.find(folded(cell)); word != options_.status_words.end())
          cell = id_of(word->second);
      }
      if (wants_parts_) append_csv_cell(text_, cell);
      // A spreadsheet strips leading zeros, and leaves a time that is not set empty.
      essence_.append(cell, std::min(cell.size(), cell.find_first_not_of("0:"))).push_back('|');
    }
    text_ += '\n';
    digest_ += hash_text(essence_);
  }

  const std::vector<Column>& columns_;
  const ImportOptions& options_;
  /// The variants of other programs may hold passwords too.
  const Field* variant_program_ = spec_of(TableId::variants).field("REPORT");
  bool wants_parts_;
  PlainRows& all_;
  std::string text_;
  std::string essence_;
  std::uint64_t digest_ = 0;
};

}  // namespace

PlainRows plain_rows_of(const TableSource& source, const ImportOptions& options, bool wants_parts) {
  const ReadOptions read = with_known_labels(options);
  std::unique_ptr<TableReader> table = source.open(read);
  const Recognition found = identify(source, table->heading(), options).value();
  const Binding binding(*table, found, read);
  table = source.open(read);

  PlainRows all{.titles = table->heading().titles};
  std::vector<Column> columns;
  for (const auto& [field, places] : found.columns) {
    columns.push_back(binding[field]);
    append_csv_cell(all.header, field);
  }
  all.header += '\n';
  all.digest = hash_text(all.header);
  ImportOptions words;
  if (area_of(found.spec->id) == Area::jobs) words.status_words = options.status_words;
  pump(*table, options.threads,
       [&] { return std::make_unique<PlainRowWriter>(columns, words, wants_parts, all); });
  return all;
}

}  // namespace basiscope
