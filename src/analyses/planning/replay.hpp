#pragma once

#include "analysis/context.hpp"
#include "planning/what_if.hpp"
#include "util/message.hpp"

namespace basiscope {

inline constexpr Phrase replay_section = say("Replay");

/// A figure at the head of the report, which comes from a simulation.
inline Metric simulated_metric(std::string key, Phrase label, Value value) {
  return {{std::move(key), label, std::move(value)},
          replay_section,
          Metric::Rank::headline,
          Metric::Basis::calculated};
}

struct ReplayScope {
  /// An unknown end is that of the complete runs.
  Interval period;
  /// The day on which the night to draw begins. Without it, the time in which most waited is drawn.
  std::optional<std::int64_t> night;
};

/// The real runs of a period, and their simulation without a change.
class Replay {
 public:
  /// Throws `Failure` if the export lacks a column, or the period has no runs.
  Replay(const Context& context, const std::vector<JobDuty>& duties, const ReplayScope& asked,
         Report& report);
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay() = default;

  /// The same system in another period.
  Workload workload_of(Interval period) const { return {context_.facts, duties_, period}; }

  /// How well the simulation matches what happened, and then how the runs fare with a change. Both
  /// `changed` and `change` are empty if there is none.
  void report_on(const std::vector<Placement>& changed, const Message& change, Report& report) const;

  /// Whether the runs wait for a downtime, and hardly for processes. The two are their delays with the
  /// downtimes and without them.
  bool is_due_to_downtime(const Delays& with, const Delays& without) const;

 private:
  Interval period_of(Interval asked, Report& report) const;
  void add_match(const std::vector<Placement>& unchanged, Report& report) const;
  void add_downtimes(Report& report) const;

  const Context& context_;
  const std::vector<JobDuty>& duties_;
  std::optional<std::int64_t> night_;

 public:
  const Workload workload;
  const std::vector<TimedJob> jobs = timed_jobs(workload, context_.data);
  const Delays real = workload.tally(workload.observed());
  const Delays as_it_is = workload.tally(workload.batch.simulate());
  const Delays undisturbed = workload.batch.downtimes.empty() ? as_it_is : workload.undisturbed();
};

void analyse_replay(const Context& context, const ReplayScope& asked, const WhatIf& what_if, Report& report);
/// `duties` are those of the config, with the windows that the request adds. `progress` is told the share
/// that is done.
void analyse_moves(const Context& context, const std::vector<JobDuty>& duties, const ReplayScope& asked,
                   const std::function<void(double)>& progress, Report& report);

}  // namespace basiscope
