#pragma once

#include <optional>

#include "analysis/context.hpp"
#include "analysis/schedule_words.hpp"
#include "rules/jobs.hpp"

namespace basiscope {

/// What makes one finding more important than another.
namespace importance {
inline constexpr int critical_job = 8;
inline constexpr int blocks_others = 3;
inline constexpr int class_a = 2;
inline constexpr int expected_to_run = 2;
inline constexpr int dump = 1;
inline constexpr int cancelled_by_hand = -2;
}  // namespace importance

/// A finding with what `group_by_cause` and the morning check must know of it.
struct JobFinding : Finding {
  /// The run that it is about. Null for a finding on many jobs.
  const JobRun* run = nullptr;
  /// It keeps its severity where it shares the cause of many others.
  bool is_weighty = false;
  /// It has a cause of its own, even if many others look alike.
  bool stands_alone = false;
  /// For a note: why it is no warning. The morning check lists that.
  Message excuse;
  /// It is nothing but that excuse, and no report has it as a finding.
  bool is_only_excuse = false;
  /// Whether the morning check shows it. Where the rule does not say, it shows all but notes.
  std::optional<bool> is_news;

  void add_evidence(std::initializer_list<NamedValue> more) { evidence.insert(evidence.end(), more); }
};

using JobFindings = std::vector<JobFinding>;

/// A finding about the job of `run`. What is known of that job gives its first evidence, its owner and its
/// importance. A warning on a job that the config calls critical becomes critical.
JobFinding finding_on(const JobRun& run, const Rule& rule, Severity severity, const Context& context);
JobFinding finding_on(const JobRun& run, const Habit& habit, const Rule& rule, Severity severity,
                      const Context& context);

}  // namespace basiscope
