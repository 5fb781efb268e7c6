#include "sap/import/tables.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

ChainState chain_state(FieldReader& row, const Column& column) {
  using enum ChainState;
  const std::string code = row.code_text(column);
  if (code.empty()) return unknown;
  for (const auto& [codes, state] :
       {std::pair("GF", finished), {"RJX", failed}, {"A", active}, {"PQY", waiting}, {"S", skipped}}) {
    if (code.size() == 1 && contains(codes, code)) return state;
  }
  row.reject(column, say("this is not a state of a process chain"),
             say("Export the field unconverted, as one letter."));
  return unknown;
}

std::uint32_t workdays_of(FieldReader& row, const Column& column, CalendarDate month) {
  const std::string_view days = row.required(column);
  std::uint32_t workdays = 0;
  for (std::size_t i = 0; exists(month); ++i, ++month.day) {
    // A spreadsheet keeps 15 digits of a number, and drops its leading zeros.
    if (i >= days.size() || (days[i] != '0' && days[i] != '1') || row.cells().is_number(column.index)) {
      row.reject(column, say("this is not a 0 or 1 for each day of the month"),
                 say("A spreadsheet has taken it for a number: use the file as SAP saved it."));
      break;
    }
    workdays |= (days[i] == '1' ? 1U : 0U) << i;
  }
  return workdays;
}

}  // namespace

PumpResult import_calendars(const Import& in) {
  return import_records(
      in, in.snapshot.schedule.calendars, [&in, id = in["IDENT"], year = in["JAHR"]](FieldReader& row) {
        row.required(id);
        row.required(year);
        CalendarYear found{row.code(id), static_cast<std::int32_t>(row.integer(year, 9999).value_or(0))};
        for (std::size_t i = 0; i < month_fields.size(); ++i)
          found.workdays[i] = workdays_of(row, in[month_fields[i]], {found.year, static_cast<int>(i) + 1, 1});
        return found;
      });
}

PumpResult import_chain_logs(const Import& in) {
  return import_records(in, in.snapshot.schedule.chain_logs,
                        [log = in["LOG_ID"], chain = in["CHAIN_ID"], date = in["DATUM"], time = in["ZEIT"],
                         state = in["ANALYZED_STATUS"]](FieldReader& row) {
                          row.required(date);
                          return ChainLog{row.intern(row.required(log)), row.intern(row.required(chain)),
                                          row.moment(date, time), chain_state(row, state)};
                        });
}

PumpResult import_chain_steps(const Import& in) {
  return import_records(
      in, in.snapshot.schedule.chain_steps,
      [&in, log = in["LOG_ID"], type = in["TYPE"], variant = in["VARIANTE"], count = in["JOB_COUNT"],
       date = in["BATCHDATE"], time = in["BATCHTIME"], start = in["STARTTIMESTAMP"], end = in["ENDTIMESTAMP"],
       state = in["STATE"]](FieldReader& row) {
        ChainStep step{row.intern(row.required(log)), row.code(type),       row.intern(row.required(variant)),
                       row.job_count(count),          row.timestamp(start), row.timestamp(end),
                       chain_state(row, state)};
        // Without a zone, only the system's own clock can be compared with the jobs.
        if (const UtcTime by_clock = row.moment(date, time);
            by_clock && (!step.start || !in.options.zone.known())) {
          step.end = step.start && step.end ? by_clock + (step.end - step.start) : UtcTime();
          step.start = by_clock;
        }
        return step;
      });
}

}  // namespace basiscope
