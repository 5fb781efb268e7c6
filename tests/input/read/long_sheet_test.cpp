#include <fmt/core.h>

#include "support/table_forms.hpp"

namespace basiscope::test {
namespace {

constexpr int long_sheet_rows = 30'000;

/// Each thousandth row has no valid date, and is followed by a blank one. `@` stands for the namespace
/// prefix.
std::string long_sheet(const std::string& prefix, const std::string& after = "") {
  std::string xml = "<@worksheet>\n<@sheetData>";
  const auto add = [&](const Texts& cells) {
    xml += "<@row>";
    for (const std::string& cell : cells) xml += R"(<@c t="inlineStr"><@is><@t>)" + cell + "</@t></@is></@c>";
    xml += "</@row>\n";
  };
  add({"JOBNAME", "JOBCOUNT", "STATUS", "STRTDATE"});
  for (int row = 1; row <= long_sheet_rows; ++row) {
    add({"Z_A&#38;<![CDATA[<B>]]><!-- & </row><row> -->", fmt::format("{:08}", row), "F",
         row % 1000 == 0 ? "never" : "20260301"});
    if (row % 1000 == 0) xml += "<@row/>";
  }
  xml += "</@sheetData>" + after + "</@worksheet>";
  std::string spelled;
  for (const char c : xml) spelled += c == '@' ? prefix : std::string(1, c);
  return spelled;
}

Exit read_sheet(const std::string& xml, int threads, const std::string& strings = "<sst/>") {
  Files parts = workbook_parts({}, false);
  for (auto& [path, content] : parts)
    content = path == "xl/s.xml" ? xml : path == "xl/sharedStrings.xml" ? strings : content;
  return Scratch(Files{{"in.xlsx", zipped(parts)}})
      .run(fmt::format("basiscope jobs in.xlsx --format json --threads {}", threads));
}

}  // namespace

TEST(LongSheet, ReadsTheSameAtAnyNumberOfThreadsAndInAnySpelling) {
  const Exit alone = read_sheet(long_sheet(""), 1);
  EXPECT_THAT(alone.out,
              testing::AllOf(testing::ContainsRegex("\"jobs.rows\": ?29970"), HasSubstr("Z_A&<B>")));
  EXPECT_THAT(alone.err, HasSubstr("2002"));
  std::string drawings;
  for (int i = 0; drawings.size() < 10'000'000; ++i)
    drawings += fmt::format("<from><xdr:col>{0}</xdr:col><xdr:row>{0}</xdr:row></from>", i);
  for (const std::string& xml :
       {long_sheet(""), long_sheet("x:"), long_sheet("", drawings), as_utf16(long_sheet(""), false)}) {
    const Exit together = read_sheet(xml, 5);
    EXPECT_EQ(together.out, alone.out);
    EXPECT_EQ(together.err, alone.err);
  }
}

TEST(LongSheet, IsRefusedWhereverItIsDamaged) {
  const std::string whole = long_sheet("");
  for (const std::size_t near : {whole.size() / 2, whole.size() - 1000}) {
    const std::size_t at = whole.find("Z_A", near);
    for (const std::string& xml :
         {whole.substr(0, whole.find("\n<row>", at)), std::string(whole).insert(at, "<b>"),
          std::string(whole).insert(at, "3&#0;"), std::string(whole).insert(at, "&nbsp;"),
          std::string(whole).insert(at, "\xFF"), std::string(whole).insert(at, 1, '\0')})
      EXPECT_THAT(read_sheet(xml, 3).err, HasSubstr("damaged or cut short"));
  }
  EXPECT_THAT(read_sheet("<!DOCTYPE a [<!ENTITY b 'c'>]>" + whole, 3).err, HasSubstr("declares entities"));
}

TEST(LongSheet, MayNotRepeatALongTextWithoutEnd) {
  std::string xml = long_sheet("");
  std::string rows;
  for (int i = 0; i < 5000; ++i) rows += R"(<row><c t="s"><v>0</v></c></row>)";
  xml.insert(xml.find("</sheetData>"), rows);
  EXPECT_THAT(read_sheet(xml, 2, "<sst><si><t>" + std::string(500'000, 'x') + "</t></si></sst>").err,
              HasSubstr("more than 500 times"));
}

}  // namespace basiscope::test
