#include <algorithm>

#include "sap/housekeeping_programs.hpp"
#include "sap/import/tables.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Nothing for a value with letters.
std::optional<RangeNumber> range_number(FieldReader& row, const Column& column) {
  constexpr std::size_t spreadsheet_digits = 15;
  const std::string text = row.code_text(column);
  const std::size_t digits = text.size() - std::min(text.size(), text.find_first_not_of('0'));
  if (contains(text, "E+") || (digits > spreadsheet_digits && row.cells().is_number(column.index)))
    row.reject(column, say("this number has lost digits"), spreadsheet_damage);
  if (!all_digits(text)) {
    const std::optional<std::int64_t> grouped =
        contains(text, "E") ? std::nullopt : read_integer(text, DecimalMark::unknown);
    return grouped >= 0 ? std::optional<RangeNumber>(grouped) : std::nullopt;
  }
  if (digits > column.field->length) {
    row.reject(column, say("this has more than 20 digits"), say("Correct the row."));
    return std::nullopt;
  }
  RangeNumber number = 0;
  for (const char digit : text) number = number * 10 + (digit - '0');
  return number;
}

NumberObject::Buffer buffer_kind(const std::string& code) {
  using enum NumberObject::Buffer;
  return code.empty()  ? none
         : code == "X" ? memory
         : code == "L" ? local
         : code == "P" ? process
         : code == "S" ? parallel
                       : unknown;
}

ArchiveFile::State file_state(FieldReader& row, const Column& column) {
  using enum ArchiveFile::State;
  constexpr std::array by_code{writing, deleting, written, deleted, cancelled, reloaded};
  const std::string_view code = row.text(column);
  if (code.size() > 1)
    row.reject(column, say("this is not the status of an archive file"),
               say("Export the field unconverted, as one digit."));
  return code.size() == 1 && code[0] >= '0' && code[0] <= '5'
             ? by_code[static_cast<std::size_t>(code[0] - '0')]
             : unknown;
}

}  // namespace

PumpResult import_intervals(const Import& in) {
  return import_records(
      in, in.snapshot.system.intervals,
      [&in, client = in["CLIENT"], object = in["OBJECT"], subobject = in["SUBOBJECT"],
       number = in["NRRANGENR"], year = in["TOYEAR"], from = in["FROMNUMBER"], to = in["TONUMBER"],
       level = in["NRLEVEL"], external = in["EXTERNIND"]](FieldReader& row) {
        row.required(object);
        NumberInterval found{.client = row.code(client),
                             .object = row.code(object),
                             .subobject = row.code(subobject),
                             .number = row.code(number),
                             .to_year = static_cast<std::int32_t>(row.integer(year, 9999).value_or(0)),
                             .input = in.input,
                             .is_external = row.flag(external),
                             .has_level = static_cast<bool>(level)};
        if (found.is_external) return found;
        const std::optional<RangeNumber> first = range_number(row, from);
        const std::optional<RangeNumber> last = range_number(row, to);
        const std::optional<RangeNumber> drawn = range_number(row, level);
        if (!drawn && !row.text(level).empty())
          row.reject(level, say("this is not a whole number"), say("Correct the row."));
        if (!first || !last) return found;
        if (*last < *first)
          row.reject(to, say("the interval ends before it begins"), say("Correct the row."));
        if (row.failed()) return found;
        found.first = *first;
        found.size = *last - *first + 1;
        if (drawn > 0) found.used = std::clamp<RangeNumber>(drawn.value_or(0) - *first + 1, 0, found.size);
        return found;
      });
}

PumpResult import_number_objects(const Import& in) {
  return import_records(
      in, in.snapshot.system.number_objects,
      [&in, object = in["OBJECT"], buffer = in["BUFFER"], numbers = in["NOIVBUFFER"],
       percent = in["PERCENTAGE"], never_rolls = in["NONRSWAP"], yearly = in["YEARIND"]](FieldReader& row) {
        row.required(object);
        NumberObject found{.object = row.code(object),
                           .buffered_numbers = row.small(numbers),
                           .warning_share = row.amount(percent) / 100,
                           .is_yearly = row.flag(yearly),
                           .input = in.input};
        // A buffer of size 0 is no buffer.
        if (buffer)
          found.buffer = buffer_kind(numbers && found.buffered_numbers == 0 ? "" : row.code_text(buffer));
        if (never_rolls) found.rolls = !row.flag(never_rolls);
        return found;
      });
}

PumpResult import_variants(const Import& in) {
  return import_records(in, in.snapshot.system.variants,
                        [&in, program = in["REPORT"], variant = in["VARIANT"], field = in["SELNAME"],
                         kind = in["KIND"], sign = in["SIGN"], option = in["OPTION"], low = in["LOW"],
                         high = in["HIGH"]](FieldReader& row) -> std::optional<VariantValue> {
                          if (!is_clean_up_program(row.required(program))) return std::nullopt;
                          const bool is_parameter = row.code_text(kind) == "P";
                          return VariantValue{row.code(program),
                                              row.intern(row.required(variant)),
                                              row.code(field),
                                              is_parameter ? Name::none : row.code(sign),
                                              is_parameter ? Name::none : row.code(option),
                                              row.name(low),
                                              row.name(high),
                                              in.input};
                        });
}

PumpResult import_archive_runs(const Import& in) {
  return import_records(
      in, in.snapshot.system.archive_runs,
      [&in, run = in["DOCUMENT"], object = in["OBJECT"], client = in["CLIENT"], date = in["CREAT_DATE"],
       time = in["CREAT_TIME"], invalid = in["NOTGUILTY"], interrupted = in["INTERRUPTD"]](FieldReader& row) {
        row.required(run);
        row.required(object);
        return ArchiveRun{row.code(run),
                          row.code(object),
                          row.code(client),
                          row.moment(date, time),
                          invalid ? std::optional(row.flag(invalid)) : std::nullopt,
                          row.flag(interrupted),
                          in.input};
      });
}

PumpResult import_archive_files(const Import& in) {
  return import_records(
      in, in.snapshot.system.archive_files,
      [&in, run = in["DOCUMENT"], key = in["ARCHIV_KEY"], date = in["CREAT_DATE"], objects = in["OBJ_COUNT"],
       size = in["FILE_SIZE"], state = in["STATUS_FIL"], storage = in["STATUS_OPT"]](FieldReader& row) {
        row.required(run);
        return ArchiveFile{row.code(run),
                           row.intern(row.required(key)),
                           row.moment(date, {}),
                           row.integer(objects).value_or(-1),
                           {static_cast<std::int64_t>(row.amount(size))},
                           file_state(row, state),
                           row.text(storage) == "2",
                           in.input};
      });
}

}  // namespace basiscope
