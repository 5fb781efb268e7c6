#pragma once

#include "planning/replay.hpp"

namespace basiscope {

/// A shorter wait is not looked into.
inline constexpr Seconds notable_delay = 2 * one_minute;

/// Tables and charts that set a simulation with a change beside the one without. Both may be the same.
struct Comparison {
  const Context& context;
  const Workload& workload;
  const std::vector<TimedJob>& jobs;
  const std::vector<Placement>& before;
  const std::vector<Placement>& after;
  bool has_change;

  void add_chains(Report& report) const;
  void add_deadlines(Report& report) const;
  /// The jobs that hold processes while others wait.
  void add_holders(Report& report) const;
  /// All that can be moved, by their names.
  void add_timed_jobs(Report& report) const;
  void add_waits_by_hour(Report& report) const;

  // These two are in nights.cpp. A night lasts from noon to noon.
  void add_nights(Report& report) const;
  /// Of the night that begins on that day, or else of the hours in which most waited. Throws `Failure` for a
  /// night outside the period.
  void add_timelines(std::optional<std::int64_t> night, Report& report) const;

 private:
  /// Each adds a column or cell, and another for the change if there is one.
  void add_columns(Table& table, const TableColumn& column) const;
  void add_cells(Row& row, Value was, Value is) const;
};

}  // namespace basiscope
