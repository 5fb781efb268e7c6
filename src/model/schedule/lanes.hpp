#pragma once

#include <cstdint>
#include <queue>

#include "schedule/interval.hpp"

namespace basiscope {

/// The lanes of one server.
class LanePacker {
 public:
  /// To be called in the order of start.
  std::int32_t lane_for(Interval busy) {
    for (; !taken_.empty() && taken_.top().first <= busy.from; taken_.pop()) free_.push(taken_.top().second);
    if (free_.empty()) free_.push(++lanes_);
    const std::int32_t lane = free_.top();
    free_.pop();
    taken_.emplace(busy.to, lane);
    return lane;
  }

 private:
  template <class T>
  using LeastFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;
  LeastFirst<std::pair<UtcTime, std::int32_t>> taken_;
  LeastFirst<std::int32_t> free_;
  std::int32_t lanes_ = 0;
};

}  // namespace basiscope
