#pragma once

#include "schedule/moves.hpp"

namespace basiscope {

/// Changes to a replay. Each has a pattern for jobs or instances; an empty one stands for all.
struct WhatIf {
  template <class Value>
  using Changes = std::vector<std::pair<std::string, Value>>;

  Changes<std::int64_t> more_processes;
  Changes<std::int64_t> reserves;
  /// Times of day.
  Changes<Seconds> moves;
  std::vector<std::string> drops;
  /// 0 is A.
  Changes<std::uint8_t> classes;
  /// Shares of the runtime.
  Changes<double> growth;

  /// In words. Empty without a change.
  Message describe() const;
  /// Throws `Failure` for a pattern that matches nothing, since that would look like a change without effect.
  BatchModel apply(const Workload& workload, const std::vector<TimedJob>& jobs, const Snapshot& data) const;
};

}  // namespace basiscope
