#pragma once

#include "changes/clean_up.hpp"
#include "landscape/incidents.hpp"

namespace basiscope {

/// By the day since 1970. A day of which nothing is known has no entry.
using DailyFigures = std::map<std::int64_t, std::int64_t>;

/// How one system did in a period.
struct SystemPeriod {
  struct FailingJob {
    std::string job;
    std::int64_t cancelled = 0;
    UtcTime latest;
  };
  struct FreedArea {
    AreaStates states;
    /// Nothing if no whole export shows it.
    std::optional<Freed> freed;
    std::int64_t promised_rows = 0;
  };
  /// Something that lies ahead.
  struct Prospect {
    Message what;
    Message detail;
  };

  std::string name;
  Zone zone;
  /// Its state at the end of the period. Nothing if it has none within the period.
  std::optional<Report> end;
  /// Its last state before the period, or else its first. Nothing if that is the same.
  std::optional<Report> start;
  /// Its latest state by the end of the period, however old.
  LocalTime as_of;

  /// The whole days of the period, and those of them that the history does not cover.
  std::int64_t days = 0;
  std::vector<std::int64_t> uncovered_days;
  /// Their last extract lacked a table or a client that shows failures.
  std::vector<std::int64_t> blind_days;
  /// Missed runs are looked for only after the history's latest gap, which ends then. Unknown if that is
  /// before the period.
  LocalTime end_of_gap;
  std::vector<KeptDeadline> deadlines;
  std::vector<Incident> incidents;
  std::vector<Incident> accepted_incidents;

  /// Of the runs that ended in the period.
  std::int64_t runs = 0;
  DailyFigures cancelled;
  DailyFigures runtime;
  /// The most cancelled first.
  std::vector<FailingJob> failing;
  /// Of the listed tables: on disk, or in memory if no list has their size on disk.
  DailyFigures size;
  bool is_size_in_memory = false;
  /// Scaled to 30 days. Nothing without two sizes.
  std::optional<Bytes> growth;
  std::vector<FreedArea> freed;
  std::vector<Prospect> prospects;
};

/// "IDocs" for "idocs".
Message area_label(const std::string& area);

/// One of which a history has nothing.
SystemPeriod unknown_system(std::string name, const Zone& zone, Interval period);

SystemPeriod review_period(const JudgedSystem& judged, const Context& context, Interval period);

}  // namespace basiscope
