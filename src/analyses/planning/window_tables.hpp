#pragma once

#include "planning/window_finder.hpp"
#include "planning/windows.hpp"

namespace basiscope {

inline constexpr Phrase window_section = say("Maintenance windows");

/// What one downtime does to all systems.
struct Downtime {
  Downtime(Interval time, const std::vector<WindowFinder>& finders);

  Interval window;
  /// In the order of the systems.
  std::vector<Harms> by_system;
  /// Their sums, and the earliest of their stops.
  std::array<std::int64_t, 3> runs{};
  std::int64_t critical_jobs = 0;
  UtcTime stop = window.from;
};

/// The windows, the jobs that each hits, and among several systems what each window is for each of them.
class WindowTables {
 public:
  WindowTables(const std::vector<WindowSystem>& systems, const WindowQuestion& question);

  /// `number` is 0 for the proposed window.
  void add(std::int64_t number, const Downtime& downtime);
  void put_into(Report& report) &&;

 private:
  const std::vector<WindowSystem>& systems_;
  Table windows_;
  Table by_system_;
  Table jobs_;
};

}  // namespace basiscope
