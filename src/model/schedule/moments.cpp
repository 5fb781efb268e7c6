#include "schedule/moments.hpp"

#include <array>
#include <numeric>
#include <span>

#include "util/os.hpp"

namespace basiscope {
namespace {

/// A radix sort, by the low byte and then by the high one.
void sort_offsets(std::span<std::uint16_t> offsets, std::vector<std::uint16_t>& spare) {
  constexpr std::size_t worth_counting = 64;
  if (offsets.size() < worth_counting) return std::sort(offsets.begin(), offsets.end());
  std::array<std::uint32_t, 256> by_low{};
  std::array<std::uint32_t, 256> by_high{};
  for (const std::uint16_t offset : offsets) {
    ++by_low[offset & 0xFFU];
    ++by_high[offset >> 8U];
  }
  for (auto* next : {&by_low, &by_high}) std::exclusive_scan(next->begin(), next->end(), next->begin(), 0U);
  spare.resize(offsets.size());
  for (const std::uint16_t offset : offsets) spare[by_low[offset & 0xFFU]++] = offset;
  for (const std::uint16_t offset : spare) offsets[by_high[offset >> 8U]++] = offset;
}

}  // namespace

void Moments::reach(UtcTime time) {
  const auto page = static_cast<std::size_t>(time.seconds() >> page_bits);
  if (pages_.empty()) first_page_ = page;
  if (page < first_page_) pages_.insert(pages_.begin(), first_page_ - page, 0);
  first_page_ = std::min(first_page_, page);
  pages_.resize(std::max(pages_.size(), page_of(time) + 1));
}

void Moments::make_room() {
  pages_.push_back(0);
  std::partial_sum(pages_.begin(), pages_.end(), pages_.begin());
  offsets_.reserve(pages_.back());
  os::expect_dense_use(offsets_.data(), pages_.back() * sizeof(std::uint16_t));
  offsets_.resize(pages_.back());
}

void Moments::sort() {
  std::vector<std::uint16_t> spare;
  for (std::size_t page = 0; page + 1 < pages_.size(); ++page)
    sort_offsets(std::span(offsets_).subspan(pages_[page], pages_[page + 1] - pages_[page]), spare);
}

std::size_t Moments::count_until(Seconds time) const {
  const Seconds page = (time >> page_bits) - static_cast<Seconds>(first_page_);
  if (page < 0) return 0;
  if (page + 1 >= std::ssize(pages_)) return size();
  const auto first = pages_.begin() + page;
  const auto later = std::upper_bound(offsets_.begin() + first[0], offsets_.begin() + first[1],
                                      static_cast<std::uint16_t>(time));
  return static_cast<std::size_t>(later - offsets_.begin());
}

Moments::Page Moments::page_with(std::size_t index) const {
  const auto first = std::upper_bound(pages_.begin(), pages_.end(), index) - 1;
  return {first[0], first[1] - first[0],
          (static_cast<Seconds>(first_page_) + (first - pages_.begin())) << page_bits};
}

}  // namespace basiscope
