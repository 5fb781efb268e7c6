#include <fmt/core.h>

#include "read/chunk.hpp"
#include "read/values/date.hpp"
#include "read/values/usual.hpp"
#include "support/commands.hpp"
#include "util/number.hpp"

namespace basiscope::test {

TEST(Dates, EverySpellingGivesTheSameDay) {
  for (const char* text : {"20260317", "17.03.2026", "17.3.26", "03/17/2026", "17/03/2026", "03-17-2026",
                           "2026.03.17", "2026/03/17", "2026-03-17", "3/17/26", "46098", "20260317.0"}) {
    const DateValue date = read_date_field(text, DateOrder::unknown);
    EXPECT_EQ(date.reading, Reading::valid) << text;
    EXPECT_EQ(format_day(date.day), "2026-03-17") << text;
  }
}

TEST(Dates, EmptyInitialAmbiguousAndInvalidAreToldApart) {
  const auto reading = [](const char* text) { return read_date_field(text, DateOrder::unknown).reading; };
  EXPECT_EQ(reading(""), Reading::empty);
  EXPECT_EQ(reading("00000000"), Reading::initial);
  EXPECT_EQ(reading("00.00.0000"), Reading::initial);
  EXPECT_EQ(reading("01/02/2026"), Reading::ambiguous);
  EXPECT_EQ(reading("29.02.2026"), Reading::invalid);
  EXPECT_EQ(reading("20261301"), Reading::invalid);
}

TEST(Dates, TimestampsOfDatabasesAndOfPiAreRead) {
  for (const char* text : {"20260218080009.1234567", "20.260.218.080.009,1234567", "2026-02-18 08:00:09.000",
                           "18.02.26 08:00:09,123000", "2026-02-18-08.00.09.123456"}) {
    const DateValue date = read_date_field(text, DateOrder::unknown);
    EXPECT_EQ(format_day(date.day) + ' ' + format_clock(date.time.value_or(0)), "2026-02-18 08:00:09")
        << text;
  }
}

TEST(Times, LostZerosAndSpreadsheetFractionsAreRestored) {
  EXPECT_EQ(read_time_field("500").seconds, 5 * 60);
  EXPECT_EQ(read_time_field("0.75").seconds, 18 * 3600);
  EXPECT_EQ(read_time_field("12:30:00 AM").seconds, 30 * 60);
  EXPECT_EQ(read_time_field("240000").seconds, 24 * 3600);
  EXPECT_EQ(read_time_field("12:60:00").reading, Reading::invalid);
}

TEST(Dates, TheShortCutAgreesWithTheFullReader) {
  for (const int year : {1971, 2000, 2024, 2026, 2099}) {
    for (int month_day = 0; month_day < 1400; ++month_day) {
      const int month = month_day / 100;
      const int day = month_day % 100;
      const std::int64_t expected = exists({year, month, day}) ? day_number({year, month, day}) : not_usual;
      for (const char* form : {"{0}{1:02}{2:02}", "{2:02}.{1:02}.{0}", "{0}-{1:02}-{2:02}"})
        ASSERT_EQ(usual_day(fmt::format(fmt::runtime(form), year, month, day)), expected) << form;
    }
  }
  for (const char* text : {"2026031:", "2026 317", "17,03,2026", ""}) EXPECT_EQ(usual_day(text), not_usual);
}

TEST(Dates, TheShortCutForTimestampsAgreesWithTheFullReader) {
  for (const std::string whole : {"20260317081500", "2026031708150000", "20260317081500.1234567",
                                  "2026-03-17 08:15:00", "2026-03-17T08:15:00", "17.03.2026 08:15:00"}) {
    EXPECT_EQ(usual_timestamp(whole),
              UtcTime(day_number({2026, 3, 17}) * one_day + 8 * one_hour + 15 * one_minute));
    for (std::size_t at = 0; at < whole.size(); ++at) {
      for (const char other : std::string_view("09.-: TZ")) {
        const std::string text = std::string(whole).replace(at, 1, 1, other);
        const DateValue full = read_date_field(text, DateOrder::unknown);
        const UtcTime usual = usual_timestamp(text);
        EXPECT_TRUE(!usual || (full.reading == Reading::valid &&
                               usual.seconds() == full.day * one_day + full.time.value_or(0)))
            << text;
      }
    }
  }
}

TEST(RawCells, AreTheSameOnlyIfEveryByteIsWhateverFollows) {
  for (std::uint32_t size = 1; size < 40; ++size) {
    const std::string text(size + 8, 'a');
    const RawCells cells(text.data(), size);
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::string changed = std::string(text).replace(at, 1, "b");
      const RawCells other(changed.data(), size);
      EXPECT_EQ(cells == other, at >= size) << size << ' ' << at;
      EXPECT_EQ(cells.mixed_into(0) == other.mixed_into(0), at >= size) << size << ' ' << at;
    }
  }
}

TEST(Times, TheShortCutTakesOnlyDigits) {
  for (std::size_t at = 0; at < 6; ++at) {
    for (int byte = 0; byte < 256; ++byte) {
      const std::string text = std::string("000000").replace(at, 1, 1, static_cast<char>(byte));
      EXPECT_TRUE(is_digit(text[at]) || usual_seconds(text) == not_usual) << at << ' ' << byte;
    }
  }
}

TEST(Times, TheShortCutAgreesWithTheFullReader) {
  for (int digits = 0; digits < 260'000; digits += 7) {
    const std::string text = fmt::format("{:06}", digits);
    const TimeValue full = read_time_field(text);
    const bool usual = full.reading != Reading::invalid && digits < 240'000;
    ASSERT_EQ(usual_seconds(text), usual ? full.seconds : not_usual) << text;
    ASSERT_EQ(usual_seconds(std::string(text).insert(4, ":").insert(2, ":")), usual_seconds(text));
  }
}

TEST(Numbers, GroupsAndSignsAreRead) {
  const auto read = [](const char* text) { return read_number(text, DecimalMark::unknown).value_or("none"); };
  EXPECT_EQ(read("17,819.25"), "17819.25");
  EXPECT_EQ(read("60.860,904"), "60860.904");
  EXPECT_EQ(read("1 234,5-"), "-1234.5");
  EXPECT_EQ(read("1,23E+3"), "1230");
  EXPECT_EQ(read("1.200"), "none");
  EXPECT_EQ(read("1.2.3"), "none");
  EXPECT_EQ(read_integer("1.200", DecimalMark::unknown), 1200);
}

}  // namespace basiscope::test
