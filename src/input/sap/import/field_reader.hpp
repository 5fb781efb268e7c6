#pragma once

#include <optional>

#include "read/values/usual.hpp"
#include "sap/import/binding.hpp"
#include "sap/import/options.hpp"
#include "sap/records.hpp"

namespace basiscope {

inline constexpr Phrase spreadsheet_damage =
    say("A spreadsheet has rounded it: use the file as SAP saved it.");

/// Turns the cells of one row into values. An absent column, an empty cell and an initial value give an
/// empty result. So does an invalid value, but it also becomes the row's `fault`.
class FieldReader {
 public:
  FieldReader(RowView row, Names& names, const ImportOptions& options, std::optional<Diagnostic>& fault)
      : row_(row), names_(names), options_(options), fault_(fault) {}

  const RowView& cells() const { return row_; }
  [[gnu::always_inline]] std::string_view text(const Column& column) const {
    const std::string_view cell = column ? row_[column.index] : std::string_view();
    // Database clients write these for NULL.
    return cell == "?" || cell == "NULL" ? std::string_view() : cell;
  }
  /// As `text`, but an empty cell is a fault.
  [[gnu::always_inline]] std::string_view required(const Column& column) {
    const std::string_view cell = text(column);
    if (column && cell.empty()) reject_as_missing(column);
    return cell;
  }

  Name name(const Column& column) { return names_.intern(text(column)); }
  Name intern(std::string_view text) { return names_.intern(text); }
  /// In capitals, and with leading zeros to the field's length if it is a number.
  std::string code_text(const Column& column) const;
  Name code(const Column& column);
  /// SAP's "X", or a spreadsheet's word for it.
  bool flag(const Column& column) const;

  /// From 0 to `largest`.
  std::optional<std::int64_t> integer(const Column& column,
                                      std::int64_t largest = std::numeric_limits<std::int32_t>::max());
  std::int32_t small(const Column& column, std::int32_t otherwise = 0) {
    return static_cast<std::int32_t>(integer(column).value_or(otherwise));
  }
  /// 1 unless the file is one of counts.
  std::int64_t weight(const Column& count);

  JobCount job_count(const Column& column) {
    const std::string_view cell = column ? row_.unpadded(column.index) : std::string_view();
    return cell.size() == 8 && is_eight_digits(word_at(cell.data())) ? JobCount::of_eight(cell)
                                                                     : unusual_job_count(column);
  }
  bool has_short_count() const { return has_short_count_; }
  JobKey job(const Column& name, const Column& count) { return {intern(required(name)), job_count(count)}; }
  /// Nothing if the word is not known.
  std::optional<StatusWord> status_word(const Column& column) const;
  /// Unknown if its word is only guessed.
  JobStatus job_status(const Column& column) const;

  struct Stamp {
    LocalTime time;
    /// Only the day is known.
    bool coarse = false;
  };
  Stamp local(const Column& date, const Column& time) {
    if (date && time) {
      const int day = usual_day(row_.unpadded(date.index));
      const int seconds = usual_seconds(row_.unpadded(time.index));
      if (day != not_usual && seconds != not_usual) return {LocalTime(day * one_day + seconds)};
    }
    return unusual_local(date, time);
  }
  UtcTime moment(const Column& date, const Column& time) {
    return options_.zone.to_utc(local(date, time).time);
  }
  UtcTime timestamp(const Column& column);
  /// As those two, but a day without a time gives its last second.
  UtcTime latest_moment(const Column& date, const Column& time) {
    const Stamp stamp = local(date, time);
    return options_.zone.to_utc(stamp.coarse ? stamp.time + (one_day - 1) : stamp.time);
  }
  UtcTime latest_timestamp(const Column& column);

  /// A whole number that, in a file of counts, is the sum over `rows` rows. 0 if it is empty.
  std::int64_t sum(const Column& column, std::int64_t rows, std::int64_t largest = std::int64_t{1} << 46U);
  /// A number from 0 up that may have a fraction. 0 if it is empty.
  double amount(const Column& column);

  /// Keeps the first fault of the row.
  void reject(const Column& column, Phrase cause, const Message& remedy);
  bool failed() const { return fault_.has_value(); }

 private:
  void reject_as_missing(const Column& column);
  JobCount unusual_job_count(const Column& column);
  DateValue date(const Column& column);
  Stamp unusual_local(const Column& date, const Column& time);

  RowView row_;
  Names& names_;
  const ImportOptions& options_;
  std::optional<Diagnostic>& fault_;
  bool has_short_count_ = false;
};

}  // namespace basiscope
