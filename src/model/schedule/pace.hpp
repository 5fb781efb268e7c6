#pragma once

#include "schedule/work.hpp"

namespace basiscope {

/// How long a piece of work takes, by its latest finished runs. One long run changes nothing. After two in a
/// row, it is expected to stay slow.
struct Pace {
  Seconds usual = 0;
  /// One run in ten takes longer.
  Seconds long_runtime = 0;
  /// The longest but one, or of few runs the longest.
  Seconds longest = 0;
  /// The longest of all.
  Seconds record = 0;
  /// Those that it rests on.
  std::size_t runs = 0;
  /// A run has finished, or the config gives a runtime.
  bool is_known = false;
};

/// Only the runs count that ended by `until`.
Pace pace_of(const Work& work, const Facts& facts, UtcTime until = UtcTime::max());

}  // namespace basiscope
