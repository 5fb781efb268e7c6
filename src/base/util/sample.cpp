#include "util/sample.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace basiscope {

void sort_numbers(std::span<std::uint32_t> numbers) {
  constexpr std::size_t worth_counting = 64;
  if (numbers.size() < worth_counting) return std::sort(numbers.begin(), numbers.end());
  // A radix sort, by the bits that differ once the least is taken off. The more numbers there are, the wider
  // a digit may be.
  std::uint32_t least = numbers.front();
  std::uint32_t most = least;
  for (const std::uint32_t number : numbers) {
    least = std::min(least, number);
    most = std::max(most, number);
  }
  const auto bits = static_cast<unsigned>(std::bit_width((most - least) | 1U));
  const unsigned widest = numbers.size() < 1U << 14U ? 8 : 12;
  const unsigned digits = (bits + widest - 1) / widest;
  const unsigned width = (bits + digits - 1) / digits;
  std::vector<std::uint32_t> next(std::size_t{1} << width);
  std::vector<std::uint32_t> spare(numbers.size());
  std::span<std::uint32_t> from = numbers;
  std::span<std::uint32_t> to = spare;
  for (unsigned shift = 0; shift < bits; shift += width) {
    const auto digit_of = [=](std::uint32_t number) {
      return (number - least) >> shift & ((1U << width) - 1);
    };
    std::fill(next.begin(), next.end(), 0);
    for (const std::uint32_t number : from) ++next[digit_of(number)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const std::uint32_t number : from) to[next[digit_of(number)]++] = number;
    std::swap(from, to);
  }
  if (from.data() != numbers.data()) std::copy(from.begin(), from.end(), numbers.begin());
}

void Sample::keep(std::uint32_t number) {
  constexpr std::size_t many = 256;
  constexpr std::size_t small_numbers = 2048;
  values_.push_back(number);
  sorted_ = false;
  if (size_ != many) return;
  counts_.resize(small_numbers);
  std::erase_if(values_, [&](std::uint32_t each) { return each < small_numbers && ++counts_[each] > 0; });
}

std::int64_t Sample::percentile(unsigned percent) {
  if (empty()) return 0;
  std::size_t rank = std::max<std::size_t>((size_ * percent + 99) / 100, 1);
  const std::size_t counted = size_ - values_.size();
  if (rank <= counted) {
    std::size_t number = 0;
    for (; rank > counts_[number]; ++number) rank -= counts_[number];
    return static_cast<std::int64_t>(number);
  }
  if (!sorted_) sort_numbers(values_);
  sorted_ = true;
  return values_[rank - counted - 1];
}

}  // namespace basiscope
