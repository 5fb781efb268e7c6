#include "read/text/scan.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <span>

// Highway compiles the part between HWY_BEFORE_NAMESPACE and HWY_AFTER_NAMESPACE once per instruction set.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "read/text/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace basiscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t word_bytes = 64;
using Lanes = hn::CappedTag<std::int8_t, word_bytes>;

/// One bit for each of 64 bytes: those equal to `byte`.
HWY_INLINE std::uint64_t matches(const char* bytes, char byte) {
  const Lanes lanes;
  const auto wanted = hn::Set(lanes, static_cast<std::int8_t>(byte));
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < word_bytes; at += hn::Lanes(lanes)) {
    const auto loaded = hn::LoadU(lanes, reinterpret_cast<const std::int8_t*>(bytes + at));
    std::uint64_t part = 0;
    hn::StoreMaskBits(lanes, hn::Eq(loaded, wanted), reinterpret_cast<std::uint8_t*>(&part));
    bits |= part << at;
  }
  return bits;
}

/// The 64 bytes at `at`. Past the end of the text they are zeros, in `spare`.
HWY_INLINE const char* word_at(std::string_view text, std::size_t at, std::array<char, word_bytes>& spare) {
  if (at + word_bytes <= text.size()) return text.data() + at;
  spare.fill(0);
  std::memcpy(spare.data(), text.data() + at, text.size() - at);
  return spare.data();
}

bool is_ascii_in_lanes(std::string_view text) {
  const Lanes lanes;
  auto together = hn::Zero(lanes);
#pragma GCC unroll 4
  for (; text.size() >= hn::Lanes(lanes); text.remove_prefix(hn::Lanes(lanes)))
    together = hn::Or(together, hn::LoadU(lanes, reinterpret_cast<const std::int8_t*>(text.data())));
  for (const char byte : text) together = hn::Or(together, hn::Set(lanes, static_cast<std::int8_t>(byte)));
  return hn::AllFalse(lanes, hn::Lt(together, hn::Zero(lanes)));
}

std::size_t count_in_lanes(std::string_view text, char byte) {
  std::array<char, word_bytes> spare{};
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); at += word_bytes) {
    count += hwy::PopCount(matches(word_at(text, at, spare), byte));
  }
  const std::size_t padding = (word_bytes - text.size() % word_bytes) % word_bytes;
  return byte == '\0' ? count - padding : count;
}

/// Makes room for the marks of some more words after the `used` ones.
std::span<std::uint32_t> with_room(std::vector<std::uint32_t>& marks, std::size_t used) {
  marks.resize(std::max(marks.size(), used + 16 * word_bytes));
  return marks;
}

/// Writes `base` plus the place of each of the `count` bits that are set, and some more numbers after them.
HWY_INLINE void write_places(std::uint64_t bits, std::size_t count, std::uint32_t base,
                             std::uint32_t* places) {
#if HWY_TARGET == HWY_AVX3_DL
  const hn::Full512<std::uint8_t> bytes;
  const hn::Full512<std::uint32_t> numbers;
  const hn::Rebind<std::uint8_t, decltype(numbers)> burst;
  std::array<std::uint8_t, word_bytes> packed;
  hn::StoreU(hn::CompressBits(hn::Iota(bytes, 0), reinterpret_cast<const std::uint8_t*>(&bits)), bytes,
             packed.data());
  for (std::size_t done = 0; done < count; done += hn::Lanes(burst))
    hn::StoreU(hn::Add(hn::PromoteTo(numbers, hn::LoadU(burst, &packed[done])), hn::Set(numbers, base)),
               numbers, places + done);
#else
  constexpr std::size_t burst = 12;
  for (std::size_t done = 0; done < count; done += burst) {
#pragma GCC unroll 12
    for (std::size_t i = 0; i < burst; ++i, bits &= bits - 1)
      places[done + i] = base + static_cast<std::uint32_t>(std::countr_zero(bits));
  }
#endif
}

void mark_in_lanes(std::string_view text, char separator, Marks& marks) {
  std::array<char, word_bytes> spare{};
  std::span<std::uint32_t> starts;
  std::span<std::uint32_t> ends;
  std::size_t count = 1;
  std::size_t lines = 0;
  for (std::size_t at = 0; at < text.size(); at += word_bytes) {
    if (count + 2 * word_bytes > starts.size()) starts = with_room(marks.cell_starts, count);
    if (lines + 2 * word_bytes > ends.size()) ends = with_room(marks.line_ends, lines);
    const char* word = word_at(text, at, spare);
    std::uint64_t feeds = matches(word, '\n');
    const std::uint64_t all = feeds | matches(word, separator);
    // Writing an end even where there is none, and positions past the last mark, saves mispredicted branches.
    do {
      ends[lines] = static_cast<std::uint32_t>(count + hwy::PopCount(all & (feeds - 1) & ~feeds));
      lines += feeds != 0 ? 1 : 0;
      feeds &= feeds - 1;
    } while (feeds != 0);
    const std::size_t found = hwy::PopCount(all);
    write_places(all, found, static_cast<std::uint32_t>(at + 1), &starts[count]);
    count += found;
  }
  marks.line_ends.resize(lines);
}

}  // namespace basiscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace basiscope {

HWY_EXPORT(is_ascii_in_lanes);
HWY_EXPORT(count_in_lanes);
HWY_EXPORT(mark_in_lanes);

bool is_ascii(std::string_view text) {
  return HWY_DYNAMIC_DISPATCH(is_ascii_in_lanes)(text);
}

std::size_t count_byte(std::string_view text, char byte) {
  return HWY_DYNAMIC_DISPATCH(count_in_lanes)(text, byte);
}

void find_marks(std::string_view text, char separator, Marks& marks) {
  HWY_DYNAMIC_DISPATCH(mark_in_lanes)(text, separator, marks);
}

}  // namespace basiscope
#endif
