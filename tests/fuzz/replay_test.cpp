#include "fuzz/targets.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {

TEST(Fuzz, EachTargetGetsPastItsFirstChecksWithASeed) {
  for (const FuzzTarget& target : fuzz_targets()) {
    const Texts seeds = target.seeds();
    const auto accepted = std::count_if(seeds.begin(), seeds.end(),
                                        [&](const std::string& seed) { return target.accepts(seed); });
    EXPECT_GE(accepted * 3, std::ssize(seeds)) << target.name;
  }
}

TEST(Fuzz, WhatOnceBrokeAParserNoLongerDoes) {
  for (const FuzzTarget& target : fuzz_targets()) {
    std::error_code none_found;
    const std::string folder = BASISCOPE_SOURCE "/tests/fuzz/found/" + std::string(target.name);
    for (const auto& entry : std::filesystem::directory_iterator(folder, none_found))
      EXPECT_NO_THROW(target.accepts(read_file(entry.path()))) << entry.path();
  }
}

}  // namespace basiscope::test
