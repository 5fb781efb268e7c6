#pragma once

#include <cstdint>
#include <random>

namespace basiscope {

/// The same numbers for a seed on every platform, which the standard's distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// Both ends included.
  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(most - least + 1));
  }

  /// Within a fifth of `typical`.
  std::int64_t around(std::int64_t typical) { return typical * between(80, 120) / 100; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace basiscope
