#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "util/os.hpp"
#include "util/utf8.hpp"

namespace basiscope {

using namespace std::chrono_literals;

ProgressBar::ProgressBar() : width_(os::terminal_size(stderr).columns), next_(Clock::now() + 300ms) {}

void ProgressBar::show(double share, const std::string& file) {
  constexpr std::size_t bar_width = 24;
  if (width_ < 2 * bar_width || Clock::now() < next_) return;
  next_ = Clock::now() + 100ms;
  share = std::clamp(share, 0.0, 1.0);
  const std::string line =
      fmt::format("[{:{}}] {:3.0f} % {}", std::string(static_cast<std::size_t>(share * bar_width), '#'),
                  bar_width, share * 100, printable(file));
  os::write_text(stderr, fmt::format("\r{:{}}", shorten(line, width_ - 1), width_ - 1));
  visible_ = true;
}

void ProgressBar::stop() {
  if (std::exchange(visible_, false)) os::write_text(stderr, fmt::format("\r{:{}}\r", "", width_ - 1));
  width_ = 0;
}

}  // namespace basiscope
