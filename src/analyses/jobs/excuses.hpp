#pragma once

#include "jobs/case.hpp"
#include "jobs/finding.hpp"

namespace basiscope {

/// A line of the morning's lists.
struct MorningEntry {
  Message severity;
  Message what;
  Value subject;
  Value owner;
  Message why;
  Message waiting;
  LocalTime when;
  std::string_view rule;
  /// The runs that it stands for, where those are counted.
  Value runs;
  Message change;

  Row row() const { return {severity, what, subject, owner, why, waiting, when, rule, runs, change}; }
};

/// Each cancelled, missing and unreadable run of the last day that is not among the `news`, with its excuse.
/// `notes` are the findings that the morning check leaves out. A cancellation that nothing can judge is a
/// blind spot.
std::vector<MorningEntry> excuses_of(const JobCase& jobs, const JobFindings& news, const JobFindings& notes,
                                     Scrutiny& scrutiny);

}  // namespace basiscope
