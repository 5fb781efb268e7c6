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
  const auto targets = fuzz_targets();
  std::size_t replayed = 0;
  for (const auto& folder : std::filesystem::directory_iterator(BASISCOPE_SOURCE "/tests/fuzz/found")) {
    const auto target = std::find_if(targets.begin(), targets.end(), [&](const FuzzTarget& each) {
      return folder.path().filename() == each.name;
    });
    ASSERT_TRUE(target != targets.end()) << folder.path() << " is named after no target";
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      EXPECT_NO_THROW(target->accepts(read_file(entry.path()))) << entry.path();
      ++replayed;
    }
  }
  EXPECT_GT(replayed, 0U);
}

}  // namespace basiscope::test
