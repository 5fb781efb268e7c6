#pragma once

#include <future>
#include <thread>

#include "options/option.hpp"

namespace basiscope {

/// Holds `check` to its --timeout. If that passes while this lives, a thread of its own reports UNKNOWN and
/// ends the program, so it works also when the check is stuck in a call to the system. Destroy it before
/// printing the verdict.
class CheckDeadline {
 public:
  /// Throws `UsageError` for a wrong --timeout.
  explicit CheckDeadline(const Arguments& arguments);
  CheckDeadline(const CheckDeadline&) = delete;
  CheckDeadline& operator=(const CheckDeadline&) = delete;
  ~CheckDeadline();

 private:
  std::promise<void> met_;
  std::jthread watcher_;
};

}  // namespace basiscope
