#pragma once

#include "facts/facts.hpp"

namespace basiscope {

/// How full HANA's memory is, by the config or else by HANA's views.
struct HanaMemory {
  explicit HanaMemory(const Facts& facts);

  /// The allocation limit, which is above 0.
  std::optional<Memory> limit;
  std::optional<Memory> used;
  /// When that was exported. Unknown if it is the config's, or its file has no date.
  UtcTime measured;
  /// The machine that the limit fits, and the next larger one. The usual sizes do not hold for several hosts.
  struct Upgrade {
    Memory from;
    Memory to;
  };
  std::optional<Upgrade> upgrade;

  /// What HANA's view says, of all hosts together.
  std::optional<HostMemory> viewed;
  /// Of several hosts, the one that uses the largest share of its own limit.
  std::optional<HostMemory> fullest;
  /// The listed tables take more than is used in all, so no share or money can rest on the two.
  bool is_contradicted = false;

  bool has_share() const { return limit && used && !is_contradicted; }
  /// Of the limit, after so much is freed.
  double share_less(Memory freed) const {
    return ratio(std::max(used.value_or(Memory()) - freed, Memory()).count, limit.value_or(Memory()).count);
  }
};

}  // namespace basiscope
