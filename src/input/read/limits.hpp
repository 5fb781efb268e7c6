#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "util/diagnostic.hpp"

/// What no real export comes near, and past which a file would take unbounded time or memory.
namespace basiscope::limits {

/// Also of a tag, a comment or a run of text in markup.
inline constexpr std::size_t longest_line = std::size_t{8} << 20U;
inline constexpr std::size_t longest_cell = std::size_t{1} << 20U;
inline constexpr std::size_t most_columns = 4096;
inline constexpr std::size_t most_attributes = 4096;
inline constexpr int deepest_element = 256;
inline constexpr int deepest_archive = 8;
inline constexpr std::size_t most_members = 10'000;
/// A file may unpack to the larger of this size and this multiple of its own.
inline constexpr std::int64_t free_expansion = std::int64_t{64} << 20U;
inline constexpr std::int64_t most_expansion = 500;

/// These throw `Failure` past the limit. `what` is such as "a line".
void check_line(std::size_t size, Phrase what);
void check_cell(std::string_view cell, std::int64_t line = 0);
void check_columns(std::size_t count, std::int64_t line);
void check_expansion(std::int64_t packed, std::int64_t unpacked);

}  // namespace basiscope::limits
