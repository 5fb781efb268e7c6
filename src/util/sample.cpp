#include "util/sample.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>

namespace basiscope {

void sort_numbers(std::span<std::uint32_t> numbers) {
  constexpr std::size_t worth_counting = 48;
  if (numbers.size() < worth_counting) return std::sort(numbers.begin(), numbers.end());
  std::uint32_t least = numbers.front();
  std::uint32_t most = least;
  for (const std::uint32_t number : numbers) {
    least = std::min(least, number);
    most = std::max(most, number);
  }
  // A radix sort of the bits that differ. A digit has no more values than there are numbers, or fit a cache.
  const auto bits = static_cast<unsigned>(std::bit_width(most - least));
  const unsigned widest = std::min(12U, static_cast<unsigned>(std::bit_width(numbers.size())));
  const unsigned passes = (bits + widest - 1) / widest;
  if (passes == 0) return;
  const unsigned width = (bits + passes - 1) / passes;
  std::vector<std::size_t> next(std::size_t{1} << width);
  const auto spare =
      std::make_unique_for_overwrite<std::uint32_t[]>(numbers.size());  // NOLINT(*-avoid-c-arrays)
  std::span<std::uint32_t> from = numbers;
  std::span<std::uint32_t> to(spare.get(), numbers.size());
  for (unsigned shift = 0; shift < bits; shift += width, std::swap(from, to)) {
    const auto digit = [least, shift, mask = next.size() - 1](std::uint32_t number) {
      return (number - least) >> shift & mask;
    };
    std::fill(next.begin(), next.end(), 0);
    for (const std::uint32_t number : from) ++next[digit(number)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
    for (const std::uint32_t number : from) to[next[digit(number)]++] = number;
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
