#pragma once

#include "facts/clean_up_health.hpp"
#include "jobs/case.hpp"
#include "jobs/finding.hpp"
#include "schedule/liveness.hpp"

namespace basiscope {

/// One piece of work, and all that a rule may know besides.
struct WorkCase {
  const Context& context;
  const Work& work;
  /// The time up to which all its runs are known. What has not happened is judged then.
  UtcTime known_until;
  const Habit& habit = work.habit;

  double value_of(const Threshold& threshold) const { return context.facts.thresholds[threshold]; }
  JobFinding finding(const Rule& rule, Severity severity, const JobRun& run) const {
    return finding_on(run, habit, rule, severity, context);
  }
  /// Whether what became of `run` is the business of whoever started it, and not the administrator's.
  bool is_private(const JobRun& run) const;
};

/// What the morning check calls the findings of a rule. It has no default, so that each rule must choose.
struct MorningWord {
  constexpr MorningWord(Phrase word) : what(word) {}  // NOLINT(google-explicit-constructor)
  Phrase what;
};

inline constexpr MorningWord not_in_the_morning{Phrase()};

/// The check of a file in jobs/rules. It has the functions that its rule needs, and the others are null.
struct JobCheck {
  MorningWord morning;
  /// These three are called for the whole history of each selected job, from several threads. The first gets
  /// all runs of a name and client together, and the others get each piece of work.
  std::optional<JobFinding> (*on_job)(const WorkCase&) = nullptr;
  std::optional<JobFinding> (*on_work)(const WorkCase&) = nullptr;
  std::optional<JobFinding> (*on_active_run)(const WorkCase&, const JobRun&, const Liveness&) = nullptr;
  /// It is called for each standard clean-up program, unless the jobs are filtered.
  std::optional<JobFinding> (*on_program)(const ProgramHealth&, const Context&) = nullptr;
  JobFindings (*on_system)(const JobCase&) = nullptr;
  /// It is called last, and may put the findings of any rule beneath one that stands for them.
  void (*on_findings)(const Context&, JobFindings&) = nullptr;
};

/// Applies the checks of `jobs`, and groups the findings that have one cause.
JobFindings run_checks(const JobCase& jobs);

}  // namespace basiscope
