#include "sap/import/field_reader.hpp"

#include <charconv>
#include "options/options.hpp"
#include "read/values/calendars.hpp"
#include "sap/import/cautions.hpp"

namespace basiscope {
namespace {

constexpr Phrase export_again = say("Correct the row, or export the table again.");

}  // namespace

void FieldReader::reject_as_missing(const Column& column) {
  reject(column, say("a value is missing"), export_again);
}

std::string FieldReader::code_text(const Column& column) const {
  std::string cell = upper(text(column));
  if (cell.empty() || column.field->length == 0) return cell;
  if (cell.ends_with(".0")) cell.resize(cell.size() - 2);
  if (all_digits(cell) && cell.size() < column.field->length)
    cell.insert(0, column.field->length - cell.size(), '0');
  return cell;
}

Name FieldReader::code(const Column& column) {
  const std::string_view cell = text(column);
  const bool is_as_stored =
      cell.empty() ||
      ((is_letter(cell.front()) || cell.size() >= column.field->length) && !cell.ends_with(".0") &&
       std::none_of(cell.begin(), cell.end(), [](char c) { return c != to_upper(c); }));
  return is_as_stored ? names_.intern(cell) : names_.intern(code_text(column));
}

bool FieldReader::flag(const Column& column) const {
  const std::string_view cell = text(column);
  return cell == "X" ||
         (cell.find_first_not_of("0-") != std::string_view::npos && !options_.read.words->is(Word::no, cell));
}

std::optional<std::int64_t> FieldReader::integer(const Column& column, std::int64_t largest) {
  const std::string_view cell = text(column);
  if (cell.empty()) return std::nullopt;
  std::int64_t plain = 0;
  if (const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), plain);
      error == std::errc() && end == cell.data() + cell.size() && plain >= 0 && plain <= largest)
    return plain;
  const std::optional<std::int64_t> value =
      read_integer(cell, row_.is_number(column.index) ? DecimalMark::point : column.mark);
  if (value && *value >= 0 && *value <= largest) return value;
  reject(column, value ? say("the number is out of range") : say("this is not a whole number"), export_again);
  return std::nullopt;
}

std::int64_t FieldReader::weight(const Column& count) {
  // Far above any real table, and low enough to be multiplied by a size.
  constexpr std::int64_t most_rows = std::int64_t{1} << 40U;
  if (!count) return 1;
  required(count);
  return integer(count, most_rows).value_or(0);
}

JobCount FieldReader::unusual_job_count(const Column& column) {
  constexpr std::size_t length = 8;
  const std::string_view cell = required(column);
  std::optional<JobCount> count = JobCount::parse(cell);
  // A spreadsheet strips all leading zeros, and a narrow column the last digits.
  has_short_count_ = has_short_count_ || (cell.size() > 1 && cell.size() < length && cell.front() == '0');
  if (std::any_of(cell.begin(), cell.end(), [](char c) { return c == '.' || c == ',' || c == '+'; })) {
    // With an exponent it is whole only if every digit is still written.
    const auto number = read_integer(cell, DecimalMark::unknown);
    const bool rounded = has_exponent(cell) && cell.find_first_of("eE") <= length;
    if (number || has_exponent(cell))
      count = number && !rounded ? JobCount::parse(std::to_string(*number)) : std::nullopt;
  }
  if (!count)
    reject(column, say("this is not a job count"), has_exponent(cell) ? spreadsheet_damage : export_again);
  return count.value_or(JobCount());
}

std::optional<StatusWord> FieldReader::status_word(const Column& column) const {
  const std::string_view cell = text(column);
  if (!options_.status_words.empty()) {
    if (const auto own = options_.status_words.find(folded(cell)); own != options_.status_words.end())
      return {{own->second}};
  }
  return find_status_word(cell);
}

JobStatus FieldReader::job_status(const Column& column) const {
  const std::optional<StatusWord> word = status_word(column);
  return word && !word->is_guessed ? word->status : JobStatus::unknown;
}

DateValue FieldReader::date(const Column& column) {
  const std::string_view cell = text(column);
  const DateValue value = read_date_field(cell, column.order);
  if (value.reading == Reading::ambiguous) {
    reject(column, say("the date is ambiguous"),
           either(say("Choose the order with {setting} (dmy or mdy).", options::date_order),
                  say("Choose the order with {setting}.", options::date_order)));
  } else if (value.reading == Reading::invalid && is_islamic_date(cell)) {
    reject(column, islamic_date.cause, islamic_date.remedy);
  } else if (value.reading == Reading::invalid) {
    reject(column, say("this is not a date"), has_exponent(cell) ? spreadsheet_damage : export_again);
  } else if (value.reading == Reading::valid && value.day <= 0) {
    reject(column, say("the date is not after 1970-01-01"), export_again);
  }
  return value;
}

FieldReader::Stamp FieldReader::unusual_local(const Column& date_column, const Column& time_column) {
  const DateValue day = date(date_column);
  if (day.reading != Reading::valid) return {};
  if (!time_column) return {LocalTime(day.day * one_day + day.time.value_or(0)), !day.time};
  const TimeValue time = read_time_field(text(time_column));
  if (time.reading != Reading::valid) {
    reject(time_column,
           time.reading == Reading::empty ? say("the date has no time") : say("this is not a time of day"),
           export_again);
  }
  return {LocalTime(day.day * one_day + time.seconds)};
}

UtcTime FieldReader::timestamp(const Column& column) {
  if (!column) return {};
  if (const UtcTime usual = usual_timestamp(text(column))) return usual;
  const DateValue value = date(column);
  if (value.reading != Reading::valid) return {};
  return UtcTime(value.day * one_day + value.time.value_or(0) - value.offset.value_or(0));
}

UtcTime FieldReader::latest_timestamp(const Column& column) {
  if (const UtcTime usual = usual_timestamp(text(column))) return usual;
  const UtcTime time = timestamp(column);
  return time && !date(column).time ? time + (one_day - 1) : time;
}

std::int64_t FieldReader::sum(const Column& column, std::int64_t rows, std::int64_t largest) {
  const std::int64_t value = integer(column, largest).value_or(0);
  if (value > 0 && value < rows)
    reject(column, say("this is less than the count, so it is no sum"),
           say("Select SUM of this column, and do not group by it."));
  return value;
}

double FieldReader::amount(const Column& column) {
  constexpr double largest = 0x1p46;
  const std::string_view cell = text(column);
  if (cell.empty()) return 0;
  std::optional<double> number =
      read_decimal(cell, row_.is_number(column.index) ? DecimalMark::point : DecimalMark::unknown);
  if (!number) number = read_decimal(cell, column.mark);
  if (number && *number >= 0 && *number <= largest) return *number;
  if (!number && read_integer(cell, DecimalMark::unknown))
    reject(column, say("the number is ambiguous"), choose_a_decimal_mark());
  reject(column, number ? say("the number is out of range") : say("this is not a number"), export_again);
  return 0;
}

void FieldReader::reject(const Column& column, Phrase cause, const Message& remedy) {
  if (!fault_)
    fault_ = {.column = column.label, .value = std::string(text(column)), .cause = cause, .remedy = remedy};
}

}  // namespace basiscope
