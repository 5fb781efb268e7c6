#pragma once

#include "util/say.hpp"

namespace basiscope {

/// What a size is of. A table with LOBs may take 420 GB on disk and 1 GB in memory.
enum class Space : std::uint8_t { disk, memory, archive };

/// The heading of a column of such sizes.
constexpr Phrase label_of(Space space) {
  constexpr std::array labels{say("On disk"), say("In memory"), say("Archive space")};
  return labels[static_cast<std::size_t>(space)];
}

/// "3 GB in memory".
inline Message size_in(Space space, const Value& size) {
  if (space == Space::archive) return say("{size} of archive space", size);
  return space == Space::disk ? say("{size} on disk", size) : say("{size} in memory", size);
}

/// "3 GB in memory and 8 GB on disk", without a size that is nothing or 0.
inline Message both_sizes(const Value& memory, const Value& disk) {
  const auto is_some = [](const Value& size) { return !size.empty() && size.number() != 0; };
  if (is_some(memory) && is_some(disk)) return say("{memory} in memory and {disk} on disk", memory, disk);
  if (is_some(memory)) return size_in(Space::memory, memory);
  return is_some(disk) ? size_in(Space::disk, disk) : Message();
}

/// Sizes of different spaces cannot be added or compared. In a sentence, each says what it is of.
template <Space Kind>
struct Size {
  std::int64_t count = 0;

  Size& operator+=(Size other) {
    count += other.count;
    return *this;
  }
  friend Size operator+(Size a, Size b) { return {a.count + b.count}; }
  friend Size operator-(Size a, Size b) { return {a.count - b.count}; }
  friend std::strong_ordering operator<=>(Size, Size) = default;

  /// The bare figure, for a cell or a sentence that names the space itself.
  Bytes bytes() const { return {count}; }
  Message message() const { return size_in(Kind, bytes()); }
};

using Disk = Size<Space::disk>;
using Memory = Size<Space::memory>;
using ArchiveSpace = Size<Space::archive>;

}  // namespace basiscope
