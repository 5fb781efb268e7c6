#include "read/pump.hpp"
#include "support/table_forms.hpp"

namespace basiscope::test {
namespace {

bool lacks_a_character(const std::string& content, const std::string& encoding = "") {
  const auto table = find_tables({memory_source("table", content)}).at(0).open({.encoding = encoding});
  return visit_rows(*table, [](const RowView& /*row*/, std::int64_t /*line*/) { return true; }).undecoded;
}

std::string little_endian(std::u16string_view text) {
  std::string bytes;
  for (const char16_t unit : text) bytes += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
  return bytes;
}

}  // namespace

TEST(Decoding, AByteThatTheCodePageLacksNamesTheFlagThatSettlesIt) {
  // 0x8F is Ź in Windows-1250, and nothing in Windows-1252.
  const Files files{{"jobs.csv", "JOBNAME,JOBCOUNT,STATUS\nZ_\x8F,00000001,F\n"}};
  EXPECT_THAT(warnings(report_of({"jobs"}, files)), HasSubstr("--encoding"));
  EXPECT_THAT(warnings(report_of({"jobs", "--encoding", "windows-1250"}, files)),
              Not(HasSubstr("--encoding")));
  EXPECT_THAT(converted("Name;Qty\nZ_\x8F;1\n", {"--encoding", "windows-1250"}), Contains("Z_Ź|1"));
}

TEST(Decoding, AByteThatCannotBeDecodedIsNoticedInEveryForm) {
  EXPECT_TRUE(lacks_a_character("Name;Qty\nZ\x8F;1\n"));
  EXPECT_TRUE(lacks_a_character("N\x8F;Qty\nZ;1\n"));
  EXPECT_TRUE(lacks_a_character("Name;Qty\nZ\x98;1\n", "WINDOWS-1251"));
  EXPECT_TRUE(lacks_a_character("\xEF\xBB\xBFName;Qty\nZ\xFC;1\n"));
  EXPECT_TRUE(lacks_a_character(little_endian(u"\uFEFFName;Qty\nZ\xD800;1\n")));
  EXPECT_TRUE(lacks_a_character(as_html({{"Name", "Qty"}, {"Z\x8F", "1"}})));
  EXPECT_TRUE(lacks_a_character("<meta charset=windows-1251>" + as_html({{"Name", "Qty"}, {"Z\x98", "1"}})));
}

TEST(Decoding, AccentsThatDecodeGiveNoAlarm) {
  EXPECT_FALSE(lacks_a_character("Name;Qty\nM\xFCller;1\n"));
  EXPECT_FALSE(lacks_a_character("Name;Qty\nMüller;1\n"));
  EXPECT_FALSE(lacks_a_character(little_endian(u"\uFEFFName;Qty\nMüller 𠮷;1\n")));
}

TEST(Decoding, HalfAPairInUtf16CostsOnlyThatCharacter) {
  EXPECT_THAT(converted(little_endian(u"\uFEFFName;Qty\nZ\xD800y;1\n\xDC00z;2\n")),
              ElementsAre("Name|Qty", "Z\uFFFDy|1", "\uFFFDz|2"));
}

TEST(Decoding, APairInUtf16MayLieAcrossTwoBlocks) {
  // After the mark, 9 units of header and 32,758 letters, the pair takes units 32,768 and 32,769. A block of
  // 64 KB has 32,768.
  const std::string name = std::string(32'758, 'a') + "𠮷";
  for (const bool big_endian : {false, true})
    EXPECT_THAT(converted(as_utf16("Name;Qty\n" + name + ";1\n", big_endian)), Contains(name + "|1"));
}

}  // namespace basiscope::test
