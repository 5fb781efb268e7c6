#pragma once

#include "planning/replay.hpp"

namespace basiscope {

/// Tables and charts that set a simulation with a change beside the one without. Both may be the same.
struct Comparison {
  const Context& context;
  const Workload& workload;
  const std::vector<Placement>& before;
  const std::vector<Placement>& after;
  bool has_change;

  void add_chains(Report& report) const;
  void add_deadlines(Report& report) const;
  /// The jobs that hold processes while others wait.
  void add_holders(const std::vector<TimedJob>& jobs, Report& report) const;
  void add_waits_by_hour(Report& report) const;
  /// Of the hours in which most waited.
  void add_timelines(Report& report) const;

 private:
  /// Each adds a column or cell, and another for the change if there is one.
  void add_columns(Table& table, const TableColumn& column) const;
  void add_cells(Row& row, Value was, Value is) const;
};

}  // namespace basiscope
