#pragma once

#include <semaphore>

#include "server/workspaces.hpp"

namespace basiscope {

/// Runs calls for any number of threads. Calculators run at once. Other work takes turns at a lower priority.
class Runner {
 public:
  /// `abandoned` is asked now and then. Throws `Cancelled`, `Refusal`, or what the command throws.
  std::string answer(Call call, Workspace& workspace, const std::function<bool()>& abandoned);

 private:
  std::string answer_in_turn(Call call, Workspace& workspace);

  static constexpr int most_at_once = 4;
  std::counting_semaphore<most_at_once> turns_{most_at_once};
  std::atomic<int> in_progress_ = 0;
};

}  // namespace basiscope
