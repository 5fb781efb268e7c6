#include <random>

#include <filesystem>

#include "support/job_tables.hpp"
#include "support/scratch.hpp"
#include "util/eight_bytes.hpp"
#include "util/names.hpp"
#include "util/parallel.hpp"
#include "util/sample.hpp"
#include "util/text.hpp"
#include "util/units.hpp"
#include "util/utf8.hpp"
#include "util/whole_file.hpp"
#include "util/zone.hpp"

namespace basiscope::test {

TEST(Units, SizesAre1024Based) {
  EXPECT_EQ(format_bytes({1023}), "1,023 B");
  EXPECT_EQ(format_bytes({1536}), "1.5 KB");
  EXPECT_EQ(format_bytes({std::int64_t{5} << 40U}), "5 TB");
}

TEST(Units, DurationsShowTheirTwoLargestUnits) {
  EXPECT_EQ(format_duration(59), "59 s");
  EXPECT_EQ(format_duration(2 * 3600 + 5 * 60 + 9), "2 h 5 min");
  EXPECT_EQ(format_duration(86'400), "1 d");
}

TEST(Units, ADurationNeedsAUnit) {
  EXPECT_EQ(parse_duration("1.5d").value(), 36 * 3600);
  EXPECT_EQ(parse_duration("30 min").value(), 1800);
  for (const char* text : {"12", "h", "-1h", "3 years", "1.000h"}) EXPECT_FALSE(parse_duration(text)) << text;
}

TEST(Text, PatternsWorkAsInSap) {
  EXPECT_TRUE(matches_pattern("z_*_run", "Z_FI_PAYMENT_RUN"));
  EXPECT_TRUE(matches_pattern("Z_+", "Z_Ä"));
  EXPECT_FALSE(matches_pattern("Z_+", "Z_"));
  EXPECT_FALSE(matches_pattern("Z", "Z_JOB"));
}

TEST(Text, ControlCharactersCannotReachATerminal) {
  const std::string safe = printable("a\x1B[2J\xFF");
  EXPECT_EQ(safe.find_first_of("\x1B\xFF"), std::string::npos);
  EXPECT_THAT(safe, HasSubstr("[2J"));
}

TEST(Text, EightDigitsAreReadAtOnce) {
  for (const char* digits : {"00000000", "12345678", "99999999", "90000009"})
    EXPECT_EQ(value_of_eight(word_at(digits)), std::stoul(digits));
}

TEST(Sample, SortsAsTheLibraryDoesAtEverySizeAndSpread) {
  for (const std::size_t size : {70, 5000, 20'000}) {
    for (const unsigned unused_bits : {0, 7, 9, 19, 31}) {
      std::vector<std::uint32_t> numbers(size);
      for (std::uint32_t i = 0; std::uint32_t & number : numbers)
        number = ~(++i * 2'654'435'761U >> unused_bits);
      std::vector<std::uint32_t> expected = numbers;
      std::sort(expected.begin(), expected.end());
      sort_numbers(numbers);
      EXPECT_EQ(numbers, expected) << size << ' ' << unused_bits;
    }
  }
}

TEST(Sample, PercentilesGoByNearestRank) {
  Sample sample;
  for (int value = 200; value > 0; --value) sample.add(value);
  EXPECT_EQ(sample.median(), 100);
  EXPECT_EQ(sample.percentile(95), 190);
  EXPECT_EQ(sample.max(), 200);
}

TEST(Names, KeepTheirNumbersAsThePoolGrows) {
  Names names;
  for (std::size_t i = 1; i < 5000; ++i) ASSERT_EQ(index_of(names.intern(std::to_string(i))), i);
  EXPECT_EQ(index_of(names.intern("17")), 17U);
  EXPECT_EQ(names[Name{4321}], "4321");
}

TEST(Zone, TheNightOfTheClockChangeIsAnHourShort) {
  const Zone berlin = Zone::named("Europe/Berlin").value();
  EXPECT_EQ(berlin.to_utc(march(29, 4)) - berlin.to_utc(march(29, 1)), 2 * one_hour);
  EXPECT_EQ(berlin.to_local(berlin.to_utc(march(29, 4))), march(29, 4));
  EXPECT_FALSE(Zone::named("Europe/Atlantis"));
}

TEST(Parallel, AFailureOnAnyThreadReachesTheCaller) {
  const auto work = [](std::size_t i) {
    if (i == 77) throw Failure({.cause = say("broken")});
  };
  EXPECT_THAT(failure_of([&] { parallel_for(100, 4, work); }), HasSubstr("broken"));
}

TEST(WholeFile, LeavesTheOldFileUnlessItIsCommitted) {
  const Scratch scratch(Files{{"report.txt", "old"}});
  WholeFile(scratch.path("report.txt")).write("half");
  EXPECT_EQ(scratch.read("report.txt"), "old");
  EXPECT_THAT(scratch.names(), ElementsAre("report.txt"));
  write_whole_file(scratch.path("report.txt"), "new");
  EXPECT_EQ(scratch.read("report.txt"), "new");
}

TEST(Zone, KnowsLinksOddOffsetsAndTheYearsAfter2037) {
  const auto offset_in = [](const char* name, CalendarDate day) {
    const UtcTime time(day_number(day) * one_day);
    return Zone::named(name)->to_local(time).seconds() - time.seconds();
  };
  EXPECT_EQ(offset_in("asia/calcutta", {2026, 1, 1}), 19'800);
  EXPECT_EQ(offset_in("America/St_Johns", {2026, 1, 1}), -12'600);
  EXPECT_EQ(offset_in("Australia/Sydney", {2026, 1, 1}), 39'600);
  EXPECT_EQ(offset_in("CET", {2045, 7, 1}), 7200);
  EXPECT_EQ(offset_in("Europe/Berlin", {2105, 7, 1}), 7200);
  EXPECT_EQ(offset_in("Europe/Berlin", {2106, 1, 1}), 3600);
  EXPECT_EQ(offset_in("UTC", {2026, 7, 1}), 0);
}

TEST(Sample, SortsAsTheStandardLibraryDoes) {
  std::mt19937 random(1);
  for (const std::size_t count : {0, 47, 48, 1000, 70'000}) {
    for (const unsigned spread : {0U, 1U, 300U, 8'000'000U, 0xFFFF'FFFFU}) {
      std::vector<std::uint32_t> numbers(count);
      for (std::uint32_t& number : numbers)
        number = 0xFFFF'FFFFU - std::uniform_int_distribution(0U, spread)(random);
      std::vector<std::uint32_t> expected = numbers;
      std::sort(expected.begin(), expected.end());
      sort_numbers(numbers);
      EXPECT_EQ(numbers, expected) << count << ' ' << spread;
    }
  }
}

TEST(Sample, GivesTheSameRanksWhetherItCountsOrKeeps) {
  for (const std::int64_t count : {100, 255, 256, 257, 5000}) {
    Sample sample;
    for (std::int64_t i = count; i > 0; --i) sample.add(i * 10);
    for (const unsigned percent : {1U, 4U, 5U, 50U, 95U, 100U})
      EXPECT_EQ(sample.percentile(percent), (count * percent + 99) / 100 * 10) << count;
  }
}

}  // namespace basiscope::test
