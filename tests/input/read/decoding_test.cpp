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

TEST(Decoding, AFileThatIsUtf8OnlyInPartIsRefusedUntilItsEncodingIsNamed) {
  // A chunk has 256 KB, and the search for the header 512 KB.
  std::string between;
  for (int i = 0; i < 100'000; ++i) between += "Smith;3\n";
  const std::string in_code_page = "M\xFCller;1\n";
  const std::string in_utf8 = "Möller;2\n";
  const Texts mixtures{in_code_page + in_utf8, in_code_page + between + in_utf8,
                       in_utf8 + between + in_code_page};
  for (const std::string& rows : mixtures) {
    EXPECT_THAT(failure_of([&] { lacks_a_character("Name;Qty\n" + rows); }),
                testing::AllOf(HasSubstr("only a part of its text is valid UTF-8"), HasSubstr("--encoding")));
    EXPECT_TRUE(lacks_a_character("Name;Qty\n" + rows, "UTF-8"));
  }
  EXPECT_THAT(failure_of([] {
                converted(as_html({{"Name", "Qty"}, {"M\xFCller", "1"}, {"Möller", "2"}}));
              }),
              HasSubstr("only a part"));
}

TEST(Decoding, TwoLettersThatPassForUtf8DoNotRefuseAFile) {
  // In Windows-1252, DF 93 is ß“. In UTF-8, it is a letter of N'Ko.
  EXPECT_THAT(converted("Name;Qty\n\x84"
                        "Fu\xDF\x93;1\n"),
              Contains("„Fuß“|1"));
}

TEST(Decoding, Utf16WithoutAMarkIsNotSkippedInAFolder) {
  const Files files{{"a.csv", "JOBNAME,JOBCOUNT,STATUS\nZ_FINE,1,F\n"},
                    {"b.csv", little_endian(u"JOBNAME,JOBCOUNT,STATUS\nZ_FAILS,1,A\n")}};
  EXPECT_THAT(failure_of([&] { report_of({"jobs"}, files); }), HasSubstr("b.csv: this seems to be UTF-16"));
  EXPECT_EQ(metric(report_of({"jobs", "--encoding", "utf-16le"}, files), "jobs.status.aborted"), "1");
}

TEST(Decoding, ANamedCodePageHoldsForAllOfAFileThatIsNotAllUtf8) {
  // In Windows-1251, D0 is Р, B8 is ё and DF is Я. In UTF-8, D0 B8 is и.
  const std::string start = "Name;Qty\n\xD0\xB8;1\n" + std::string(600'000, '\n');
  EXPECT_THAT(converted(start, {"--encoding", "windows-1251"}), ElementsAre("Name|Qty", "и|1"));
  EXPECT_THAT(converted(start + "\xDF;2\n", {"--encoding", "windows-1251"}),
              ElementsAre("Name|Qty", "Рё|1", "Я|2"));
}

TEST(Decoding, Utf16WithoutAMarkIsReadOnlyIfItIsNamed) {
  const std::string unmarked = little_endian(u"Name;Qty\nMüller;1\n");
  EXPECT_THAT(failure_of([&] { converted(unmarked); }),
              testing::AllOf(HasSubstr("UTF-16 without a byte order mark"), HasSubstr("--encoding")));
  for (const std::string& content : {unmarked, std::string("Name;Qty\nM\xFCller;1\n")})
    EXPECT_THAT(converted(content, {"--encoding", "utf-16le"}), ElementsAre("Name|Qty", "Müller|1"));
}

TEST(Decoding, XmlIsReadInTheCodePageThatItDeclares) {
  EXPECT_THAT(
      converted("<?xml version='1.0' encoding='windows-1250'?><Workbook><Row><Cell><Data>Name</Data></Cell>"
                "<Cell><Data>Qty</Data></Cell></Row><Row><Cell><Data>\x8F &amp; <![CDATA[<b>]]></Data></Cell>"
                "<Cell><Data>1</Data></Cell></Row></Workbook>"),
      ElementsAre("Name|Qty", "Ź & <b>|1"));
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
