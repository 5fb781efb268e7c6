#include "util/sample.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace basiscope {

void sort_numbers(std::span<std::uint32_t> numbers) {
  constexpr std::size_t worth_counting = 64;
  if (numbers.size() < worth_counting) return std::sort(numbers.begin(), numbers.end());
  // A radix sort, by the bytes that differ once the least is taken off.
  const std::uint32_t least = *std::min_element(numbers.begin(), numbers.end());
  const auto byte_of = [least](std::uint32_t number, unsigned nth) {
    return static_cast<std::uint8_t>((number - least) >> (8 * nth));
  };
  std::array<std::array<std::uint32_t, 256>, 4> counts{};
  for (const std::uint32_t number : numbers) {
    ++counts[0][byte_of(number, 0)];
    ++counts[1][byte_of(number, 1)];
    ++counts[2][byte_of(number, 2)];
    if (byte_of(number, 3) != 0) ++counts[3][byte_of(number, 3)];
  }
  counts[3][0] = static_cast<std::uint32_t>(numbers.size()) - std::reduce(counts[3].begin(), counts[3].end());
  std::vector<std::uint32_t> spare(numbers.size());
  std::span<std::uint32_t> from = numbers;
  std::span<std::uint32_t> to = spare;
  for (unsigned nth = 0; nth < counts.size(); ++nth) {
    auto& next = counts[nth];
    if (next[0] == numbers.size()) continue;
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const std::uint32_t number : from) to[next[byte_of(number, nth)]++] = number;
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
