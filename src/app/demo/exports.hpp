#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace basiscope {

inline constexpr const char* sample_zone = "Europe/Berlin";

struct SampleFile {
  std::string name;
  std::string text;
};

/// What an administrator would save from the sample system. The same seed gives the same bytes.
std::vector<SampleFile> sample_exports(std::uint64_t seed);

}  // namespace basiscope
