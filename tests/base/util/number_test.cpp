#include "util/number.hpp"

#include <gtest/gtest.h>

namespace basiscope::test {

TEST(Exponents, TheMarkBeforeOneNeverGroupsDigits) {
  // 1.234 x 10^11
  for (const char* text : {"1.234E+11", "1,234E+11", "1.234e11", "+1.23400000000000E+011"})
    EXPECT_EQ(read_integer(text, DecimalMark::unknown), 123'400'000'000) << text;
  EXPECT_EQ(read_number("1.234E-02", DecimalMark::unknown), "0.01234");
  EXPECT_EQ(read_number("1.234E+11", DecimalMark::comma), std::nullopt);
  EXPECT_EQ(read_number("1,234E+11", DecimalMark::point), std::nullopt);
  EXPECT_EQ(read_number("1,234.5E+11", DecimalMark::unknown), std::nullopt);
}

TEST(BareMarks, PlainDigitsMayEndInOne) {
  for (const char* text : {"1000.", "1000,", "+0001000."})
    EXPECT_EQ(read_integer(text, DecimalMark::unknown), 1000) << text;
  EXPECT_EQ(read_integer("-5.", DecimalMark::point), -5);
  for (const char* text : {".", "-.", "1.000.", "17.03.", "1,000."})
    EXPECT_EQ(read_number(text, DecimalMark::unknown), std::nullopt) << text;
}

TEST(PlainDoubles, AreWholeTextsWithinRange) {
  EXPECT_EQ(plain_double("-1234.5"), -1234.5);
  EXPECT_EQ(plain_double("0.0e-999"), 0);
  for (const char* text : {"", "1,5", "1.5 ", "inf", "nan", "1e999", "1e-999"})
    EXPECT_EQ(plain_double(text), std::nullopt) << text;
}

}  // namespace basiscope::test
