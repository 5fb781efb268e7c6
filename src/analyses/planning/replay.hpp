#pragma once

#include "analysis/context.hpp"
#include "planning/what_if.hpp"
#include "util/message.hpp"

namespace basiscope {

inline constexpr Phrase replay_section = say("Replay");

/// The real runs of a period, and their simulation without a change.
class Replay {
 public:
  /// An unknown end of `asked` is that of the complete runs. Throws `Failure` if the export lacks a column,
  /// or the period has no runs.
  Replay(const Context& context, const JobSettings& settings, Interval asked, Report& report);
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay() = default;

  /// The same system in another period.
  Workload workload_of(Interval period) const { return {context_.facts, settings_.duties, period}; }

  /// How well the simulation matches what happened, and then how the runs fare with a change. `change` is
  /// empty if `changed` has none.
  void report_on(const std::vector<Placement>& changed, const std::string& change, Report& report) const;

 private:
  Interval period_of(Interval asked, Report& report) const;
  void add_match(Report& report) const;

  const Context& context_;
  const JobSettings& settings_;
  const Occupancy& occupancy_ = context_.facts.get<Occupancy>();

 public:
  const Workload workload;
  const std::vector<TimedJob> jobs = timed_jobs(workload, context_.data);
  const std::vector<Placement> unchanged = workload.batch.simulate();
};

void analyse_replay(const Context& context, const JobSettings& settings, Interval asked,
                    const WhatIf& what_if, Report& report);
/// `progress` is told the share that is done.
void analyse_moves(const Context& context, const JobSettings& settings, Interval asked,
                   const std::function<void(double)>& progress, Report& report);

}  // namespace basiscope
