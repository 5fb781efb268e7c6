#pragma once

#include <map>

#include "support/job_tables.hpp"

namespace basiscope::test {

/// TBTCO with any of its columns. An hourly job with a released successor shows that the system is up.
class ScheduleTable {
 public:
  using Cells = std::map<std::string, std::string>;

  /// The hourly job runs from `from` to `now`.
  ScheduleTable(LocalTime from, LocalTime now);

  /// A run that starts when it is planned, or that is released if that is after the as-of time. Returns what
  /// a successor has in EVENTPARM.
  std::string add(const std::string& name, LocalTime planned, const Cells& more = {},
                  Seconds runtime = one_minute, char status = 'F', Seconds delay = 0);

  /// Without the columns whose names start with one of `left_out`.
  Files files(Files more = {}, const Texts& left_out = {}) const;

  std::vector<Cells> rows;

 private:
  LocalTime now_;
};

inline const ScheduleTable::Cells every_day{{"PERIODIC", "X"}, {"PRDDAYS", "1"}};
inline const ScheduleTable::Cells every_workday{{"PERIODIC", "X"}, {"PRDDAYS", "1"}, {"CALENDARID", "01"}};

/// TFACS for 2026: Monday to Friday, less the `holidays`.
std::pair<std::string, std::string> tfacs_with(const std::vector<LocalTime>& holidays);

}  // namespace basiscope::test
