#include "schedule/moments.hpp"

#include <gtest/gtest.h>

#include <random>

namespace basiscope::test {

TEST(Moments, AgreeWithASortedListAtEverySizeAndSpread) {
  std::mt19937 random(1);
  for (const std::size_t count : {0, 1, 63, 5000}) {
    for (const Seconds spread : {Seconds{0}, one_hour, one_week, UtcTime::max().seconds() - 1}) {
      std::vector<Seconds> times(count);
      for (Seconds& time : times)
        time = UtcTime::max().seconds() - std::uniform_int_distribution<Seconds>(0, spread)(random);
      Moments moments;
      for (const Seconds time : times) moments.expect(UtcTime(time));
      moments.make_room();
      for (const Seconds time : times) moments.add(UtcTime(time));
      moments.sort();

      std::sort(times.begin(), times.end());
      ASSERT_EQ(moments.size(), count);
      EXPECT_EQ(moments.count_until(-1), 0U);
      EXPECT_EQ(moments.count_until(2 * UtcTime::max().seconds()), count);
      Moments::Reader reader(moments);
      for (std::size_t i = 0; i < count; ++i) {
        ASSERT_EQ(reader[i], times[i]);
        for (const Seconds time : {times[i] - 1, times[i], times[i] + one_day}) {
          const auto later = std::upper_bound(times.begin(), times.end(), time);
          ASSERT_EQ(moments.count_until(time), static_cast<std::size_t>(later - times.begin()));
        }
      }
    }
  }
}

}  // namespace basiscope::test
