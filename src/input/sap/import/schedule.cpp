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

/// A daily row may have any filler for a date.
std::int64_t exception_day(const FieldReader& row, const Column& column) {
  const DateValue date = read_date_field(row.text(column), column.order);
  return date.reading == Reading::valid && date.day > 0 && date.day < LocalTime::max().day() ? date.day : 0;
}

/// A spreadsheet leaves midnight empty.
Seconds switch_time(FieldReader& row, const Column& column) {
  const TimeValue time = read_time_field(row.text(column));
  if (time.reading != Reading::valid && time.reading != Reading::empty)
    row.reject(column, say("this is not a time of day"), say("Correct the row."));
  return time.seconds;
}

}  // namespace

PumpResult import_mode_times(const Import& in) {
  return import_records(in, in.snapshot.schedule.mode_times, [&in](FieldReader& row) {
    row.required(in["MODENAME"]);
    return ModeTime{row.code(in["SETNAME"]),           row.code(in["SETTYPE"]),
                    row.code(in["MODENAME"]),          exception_day(row, in["STARTDATE"]),
                    exception_day(row, in["ENDDATE"]), switch_time(row, in["STARTTIME"]),
                    switch_time(row, in["ENDTIME"]),   in.input};
  });
}

PumpResult import_mode_processes(const Import& in) {
  return import_records(
      in, in.snapshot.schedule.mode_processes, [&in](FieldReader& row) -> std::optional<ModeProcesses> {
        // Far above what one instance can have.
        constexpr std::int64_t most = 9999;
        std::string instance(row.text(in["APSERVER"]));
        if (const std::string_view host = row.text(in["HOST"]); instance.empty() && !host.empty())
          instance.append(host).append("_").append(row.text(in["INSTNAME"]));
        if (instance.empty() || row.text(in["BANAME"]).empty()) return std::nullopt;
        return ModeProcesses{row.code(in["BANAME"]),
                             row.intern(instance),
                             row.name(in["HOST"]),
                             static_cast<std::int32_t>(row.integer(in["WPNOBTC"], most).value_or(0)),
                             static_cast<std::int32_t>(row.integer(in["WPNOBTCA"], most).value_or(0)),
                             in.input};
      });
}

PumpResult import_server_groups(const Import& in) {
  return import_records(in, in.snapshot.schedule.group_members, [&in](FieldReader& row) {
    return GroupMember{row.code(in["GUID"]), row.code(in["GRPNAME"]), row.name(in["APPSRVNAME"]), in.input};
  });
}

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
