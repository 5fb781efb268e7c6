#include "util/names.hpp"

#include <utility>

#include "util/eight_bytes.hpp"
#include "util/os.hpp"

namespace basiscope {
namespace {

std::uint32_t hash_of(std::string_view text) {
  return static_cast<std::uint32_t>(hash_text(text));
}

}  // namespace

Name Names::intern(std::string_view text) {
  if (text.empty()) return Name::none;
  const std::uint32_t hash = hash_of(text);
  Slot& slot = slots_[slot_for(text, hash)];
  if (slot.name != Name::none) return slot.name;

  const auto name = static_cast<Name>(size());
  slot = {hash, name};
  texts_ += text;
  begins_.push_back(texts_.size());
  if (size() * 2 > slots_.size()) grow();
  return name;
}

std::optional<Name> Names::find(std::string_view text) const {
  if (text.empty()) return Name::none;
  const Name name = slots_[slot_for(text, hash_of(text))].name;
  return name == Name::none ? std::nullopt : std::optional(name);
}

void Names::clear() {
  constexpr std::size_t first_slots = 256;
  texts_.clear();
  begins_.assign(2, 0);
  slots_.assign(first_slots, {});
}

std::vector<Name> Names::adopt(const Names& other) {
  std::vector<Name> adopted(other.size());
  // Among millions of names each look-up misses the cache, so ask for its slot early.
  constexpr std::size_t lead = 16;
  for (std::size_t i = 1; i < other.size(); ++i) {
    if (i + lead < other.size())
      __builtin_prefetch(&slots_[hash_of(other[static_cast<Name>(i + lead)]) & (slots_.size() - 1)]);
    adopted[i] = intern(other[static_cast<Name>(i)]);
  }
  return adopted;
}

std::size_t Names::slot_for(std::string_view text, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.name == Name::none || (slot.hash == hash && (*this)[slot.name] == text)) return at;
  }
}

void Names::grow() {
  const std::vector<Slot> old = std::exchange(slots_, {});
  slots_.reserve(old.size() * 2);
  os::expect_dense_use(slots_.data(), slots_.capacity() * sizeof(Slot));
  slots_.resize(old.size() * 2);
  for (const Slot& slot : old) {
    if (slot.name == Name::none) continue;
    std::size_t at = slot.hash & (slots_.size() - 1);
    while (slots_[at].name != Name::none) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

}  // namespace basiscope
