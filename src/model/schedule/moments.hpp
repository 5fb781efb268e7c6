#pragma once

#include <cstdint>
#include <vector>

#include "util/time.hpp"

namespace basiscope {

/// Millions of moments in order, in two bytes each. A moment is kept as its offset in a page of 65,536
/// seconds, and a page is small enough to be sorted in the processor's cache.
///
/// To fill it, `expect` each moment, call `make_room`, `add` the same moments, and `sort`.
class Moments {
  struct Page {
    std::size_t first = 0;
    std::size_t count = 0;
    Seconds begin = 0;
  };

 public:
  void expect(UtcTime time) {
    if (page_of(time) >= pages_.size()) reach(time);
    ++pages_[page_of(time)];
  }
  void make_room();
  void add(UtcTime time) { offsets_[--pages_[page_of(time)]] = static_cast<std::uint16_t>(time.seconds()); }
  void sort();

  std::size_t size() const { return offsets_.size(); }
  /// How many are at or before `time`.
  std::size_t count_until(Seconds time) const;

  /// Gives them by their index, in seconds. It is quick as long as one index is near the one before.
  class Reader {
   public:
    explicit Reader(const Moments& all) : all_(all) {}

    Seconds operator[](std::size_t index) {
      if (index - page_.first >= page_.count) [[unlikely]]
        page_ = all_.page_with(index);
      return page_.begin + all_.offsets_[index];
    }

   private:
    const Moments& all_;
    Page page_;
  };

 private:
  static constexpr unsigned page_bits = 16;

  /// Before the first page, it wraps round to beyond the last.
  std::size_t page_of(UtcTime time) const {
    return static_cast<std::size_t>(time.seconds() >> page_bits) - first_page_;
  }
  void reach(UtcTime time);
  Page page_with(std::size_t index) const;

  std::size_t first_page_ = 0;
  /// For each page: at first how many are expected. In the end the index of its first, and then `size()`.
  std::vector<std::uint32_t> pages_;
  std::vector<std::uint16_t> offsets_;
};

}  // namespace basiscope
