#pragma once

#include <chrono>
#include <string>

namespace basiscope {

/// A bar on standard error, if that is a terminal and the work lasts long enough to wonder.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { stop(); }

  void show(double share, const std::string& file);
  /// Wipes the bar, and shows it no more.
  void stop();

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t width_;
  Clock::time_point next_;
  bool visible_ = false;
};

}  // namespace basiscope
