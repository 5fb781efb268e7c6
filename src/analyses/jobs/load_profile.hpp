#pragma once

#include <array>

#include "schedule/occupancy.hpp"

namespace basiscope {

/// The mean number of busy background processes, over all servers, by the system's clock.
class LoadProfile {
 public:
  explicit LoadProfile(const Facts& facts);

  /// Nothing if the data does not cover that hour. 0 is Monday.
  std::optional<double> at(int weekday, int hour) const;

  struct Slot {
    /// Seconds since midnight.
    Seconds start = 0;
    double busy = 0;
  };
  /// Among the times of day that are about the quietest for `length`, the nearest to `near`.
  /// Nothing with less than a day of data.
  std::optional<Slot> quiet_slot(Seconds length, Seconds near) const;

 private:
  static constexpr Seconds step = 15 * one_minute;
  struct Mean {
    double sum = 0;
    int count = 0;
  };
  std::array<Mean, one_week / one_hour> by_hour_of_week_;
  std::array<Mean, one_day / step> by_step_of_day_;
};

}  // namespace basiscope
