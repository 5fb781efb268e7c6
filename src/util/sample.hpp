#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace basiscope {

/// In linear time. Highway 1.0's sort stores with an instruction that is very slow on AMD's Zen 4.
void sort_numbers(std::span<std::uint32_t> numbers);

/// Whole numbers from 0 to 2^32 - 1, such as runtimes in seconds, and their order statistics.
class Sample {
 public:
  /// A negative value counts as 0.
  void add(std::int64_t value) {
    values_.push_back(static_cast<std::uint32_t>(value < 0 ? 0 : value));
    sorted_ = false;
  }
  std::size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }

  /// By nearest rank: the smallest value that `percent` of all values do not exceed. 0 if there are none.
  std::int64_t percentile(unsigned percent);
  std::int64_t median() { return percentile(50); }
  std::int64_t max() { return percentile(100); }

 private:
  std::vector<std::uint32_t> values_;
  bool sorted_ = true;
};

}  // namespace basiscope
