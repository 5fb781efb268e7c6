#include "odbc/wide_text.hpp"

#include <gtest/gtest.h>

namespace basiscope::test {

TEST(WideText, KeepsCharactersOfEveryLength) {
  EXPECT_EQ(utf8_of(u""), "");
  EXPECT_EQ(utf8_of(u"AÜ語😀"), "AÜ語😀");
  EXPECT_EQ(utf8_of(u"語語"), "語語");
}

TEST(WideText, MarksHalfACharacterAndKeepsTheRest) {
  EXPECT_EQ(utf8_of(u"A\xD83D"), "A\uFFFD");
  EXPECT_EQ(utf8_of(u"\xD83DZ\xDE00Z"), "\uFFFDZ\uFFFDZ");
}

}  // namespace basiscope::test
