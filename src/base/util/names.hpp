#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace basiscope {

/// A text in a `Names` pool. Names are numbered in the order of their first use, after the empty text.
enum class Name : std::uint32_t { none = 0 };

constexpr std::size_t index_of(Name name) {
  return static_cast<std::size_t>(name);
}

/// Stores each distinct text once. A view stays valid until the next call of `intern` or `clear`.
class Names {
 public:
  Names() { clear(); }

  Name intern(std::string_view text);
  std::optional<Name> find(std::string_view text) const;
  std::string_view operator[](Name name) const {
    const std::size_t begin = begins_[index_of(name)];
    return {texts_.data() + begin, begins_[index_of(name) + 1] - begin};
  }
  /// Counts the empty text too.
  std::size_t size() const { return begins_.size() - 1; }
  void clear();

  /// Interns all of `other`. The result maps its names, by index, to the names here.
  std::vector<Name> adopt(const Names& other);

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Name name = Name::none;
  };
  std::size_t slot_for(std::string_view text, std::uint32_t hash) const;
  void grow();

  std::string texts_;
  std::vector<std::size_t> begins_;
  std::vector<Slot> slots_;
};

}  // namespace basiscope
