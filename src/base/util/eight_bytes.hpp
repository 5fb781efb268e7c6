#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

/// Short texts taken eight bytes at a time, where a call to the C library would cost more than the work.
namespace basiscope {

static_assert(std::endian::native == std::endian::little, "the first character must be the lowest byte");

template <class Word = std::uint64_t>
Word word_at(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

/// Differs for any two texts of one length up to eight.
inline std::uint64_t short_word(std::string_view text) {
  const std::size_t size = text.size();
  if (size >= 4)
    return word_at<std::uint32_t>(text.data()) | std::uint64_t{word_at<std::uint32_t>(&text[size - 4])}
                                                     << 32U;
  const auto byte = [&](std::size_t at) { return std::uint64_t{static_cast<unsigned char>(text[at])}; };
  return size == 0 ? 0 : byte(0) | byte(size / 2) << 8U | byte(size - 1) << 16U;
}

/// Without the spaces at its end.
inline std::string_view without_padding(std::string_view text) {
  for (; text.size() >= 8; text.remove_suffix(8)) {
    if (const std::uint64_t others = word_at(&text[text.size() - 8]) ^ 0x2020'2020'2020'2020U; others != 0)
      return {text.data(), text.size() - static_cast<std::size_t>(std::countl_zero(others)) / 8};
  }
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

/// A hash whose bits are all good, and the same on every system.
inline std::uint64_t hash_text(std::string_view text) {
  __extension__ using Product = unsigned __int128;
  std::uint64_t hash = text.size() * 0xBF58'476D'1CE4'E5B9U;
  const auto mix = [&hash](std::uint64_t word) {
    const Product product = static_cast<Product>(hash ^ word) * 0x9E37'79B9'7F4A'7C15U;
    hash = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  };
  for (; text.size() > 8; text.remove_prefix(8)) mix(word_at(text.data()));
  mix(short_word(text));
  mix(0);
  return hash;
}

/// The number that a word of eight digits spells.
inline std::uint64_t value_of_eight(std::uint64_t digits) {
  digits = (digits & 0x0F0F'0F0F'0F0F'0F0FU) * (10 * 0x100 + 1) >> 8U;
  digits = (digits & 0x00FF'00FF'00FF'00FFU) * (100 * 0x1'0000 + 1) >> 16U;
  return (digits & 0x0000'FFFF'0000'FFFFU) * (10'000 * 0x1'0000'0000 + 1) >> 32U;
}

inline bool is_eight_digits(std::uint64_t word) {
  constexpr std::uint64_t high_halves = 0xF0F0'F0F0'F0F0'F0F0U;
  return ((word & high_halves) | ((word + 0x0606'0606'0606'0606U) & high_halves) >> 4U) ==
         0x3333'3333'3333'3333U;
}

}  // namespace basiscope
