#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace basiscope::test {

/// A way to give any bytes to some of our parsers. Refusing them is right; any other exception is a fault.
struct FuzzTarget {
  std::string_view name;
  void (*parse)(const std::string& input);
  /// Valid inputs to start from.
  std::vector<std::string> (*seeds)();

  /// False if the input was refused.
  bool accepts(const std::string& input) const;
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace basiscope::test
