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
    const auto number = static_cast<std::uint32_t>(value < 0 ? 0 : value);
    ++size_;
    if (number < counts_.size()) {
      ++counts_[number];
    } else {
      keep(number);
    }
  }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  /// By nearest rank: the smallest value that `percent` of all values do not exceed. 0 if there are none.
  std::int64_t percentile(unsigned percent);
  std::int64_t median() { return percentile(50); }
  std::int64_t max() { return percentile(100); }

 private:
  void keep(std::uint32_t number);

  std::size_t size_ = 0;
  /// Once there are many, the small numbers are only counted.
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> values_;
  bool sorted_ = true;
};

}  // namespace basiscope
