#include "support/schedule_table.hpp"

#include <fmt/format.h>

#include "support/generated_system.hpp"

namespace basiscope::test {

ScheduleTable::ScheduleTable(LocalTime from, LocalTime now) : now_(now) {
  for (LocalTime time = now + one_hour; time >= from; time = time - one_hour)
    add("Z_PULSE", time, {{"PERIODIC", "X"}, {"PRDHOURS", "1"}}, 0);
}

std::string ScheduleTable::add(const std::string& name, LocalTime planned, const Cells& more, Seconds runtime,
                               char status, Seconds delay) {
  Cells& row = rows.emplace_back(more);
  const auto set = [&](const char* date, const char* clock, LocalTime time) {
    row.insert({{date, stamp(time).substr(0, 8)}, {clock, stamp(time).substr(8, 6)}});
  };
  if (planned > now_ || !planned) status = 'S';
  row.insert({{"JOBNAME", name},
              {"JOBCOUNT", fmt::format("{:08}", rows.size())},
              {"STATUS", std::string(1, status)}});
  if (planned) set("SDLSTRTDT", "SDLSTRTTM", planned);
  if (status != 'S') set("STRTDATE", "STRTTIME", planned + delay);
  if (status == 'F' || status == 'A') set("ENDDATE", "ENDTIME", planned + delay + runtime);
  return fmt::format("{:32}{}", name, row["JOBCOUNT"]);
}

Files ScheduleTable::files(Files more, const Texts& left_out) const {
  RawTable table{"TBTCO", {}, rows};
  std::set<std::string> columns;
  for (const Cells& row : rows) {
    for (const auto& [column, cell] : row) columns.insert(column);
  }
  std::copy_if(columns.begin(), columns.end(), std::back_inserter(table.columns),
               [&](const std::string& column) {
                 return std::none_of(left_out.begin(), left_out.end(),
                                     [&](const std::string& start) { return column.starts_with(start); });
               });
  more.emplace_back("TBTCO.csv", table.csv());
  return more;
}

std::pair<std::string, std::string> tfacs_with(const std::vector<LocalTime>& holidays) {
  std::string header = "IDENT,JAHR";
  std::string row = "01,2026";
  for (int month = 1; month <= 12; ++month) {
    header += fmt::format(",MON{:02}", month);
    row += ',';
    for (CalendarDate date{2026, month, 1}; exists(date); ++date.day) {
      const LocalTime day(day_number(date) * one_day);
      row += day.weekday() < 5 && std::count(holidays.begin(), holidays.end(), day) == 0 ? '1' : '0';
    }
  }
  return {"TFACS.csv", header + '\n' + row + '\n'};
}

}  // namespace basiscope::test
