#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

const Texts clean_table{"Name|Day|Amount", "Müller|2026-03-17|1234.5", "B & C|2026-03-18|-7"};
const std::string plain_csv = "Name,Day,Amount\nMüller,2026-03-17,1234.5\nB & C,2026-03-18,-7\n";

const std::string html_table =
    "<html><body><table class=list><tr><td>Name<td>Day<td>Amount"
    "<tr><td><nobr>M&#xfc;ller&nbsp;</nobr><td>17.03.2026<td>1.234,50"
    "<tr><td>B&nbsp;&amp;&nbsp;C<td>18.03.2026<td>7,00-</table></body></html>";

std::string utf16(std::u16string_view text) {
  return {reinterpret_cast<const char*>(text.data()), text.size() * 2};
}

/// With its parts in ALV's order, the sheet before its strings.
std::string alv_workbook(const std::string& more_rows) {
  return zipped(
      {{"xl/workbook.xml", R"(<workbook xmlns:r="r"><sheets><sheet name="S" r:id="a"/></sheets></workbook>)"},
       {"xl/worksheets/sheet1.xml", R"(<worksheet><sheetData>
<row r="1"><c r="A1" t="s"><v>2</v></c><c r="B1" t="s"><v>3</v></c><c r="C1" t="s"><v>4</v></c></row>
<row r="2" outlineLevel="1"><c r="A2" t="s"><v>0</v></c><c r="B2" s="1"><v>46098</v></c><c r="C2"><v>1234.500</v></c></row>
<row r="3" outlineLevel="1"><c r="A3" t="s"><v>1</v></c><c r="B3" s="1"><v>46099</v></c><c r="C3"><v>-7</v></c></row>)" +
                                        more_rows + "</sheetData></worksheet>"},
       {"xl/styles.xml",
        R"(<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>)"},
       {"xl/sharedStrings.xml",
        "<sst><si><t>Müller</t></si><si><t>B &amp; C</t></si><si><t>Name</t></si><si><t>Day</t></si>"
        "<si><t>Amount</t></si></sst>"},
       {"[Content_Types].xml", "<Types/>"},
       {"xl/_rels/workbook.xml.rels",
        R"(<Relationships><Relationship Id="a" Type="x/worksheet" Target="worksheets/sheet1.xml"/></Relationships>)"}});
}

}  // namespace

TEST(Formats, PipeListInLatin1WithARepeatedPageAndATotal) {
  EXPECT_EQ(converted("19.03.2026   Dynamic List Display   1\r\n"
                      "-----------------------------\r\n"
                      "|Name  |Day       |   Amount|\r\n"
                      "-----------------------------\r\n"
                      "|M\xFCller|17.03.2026|1.234,50 |\r\n"
                      "19.03.2026   Dynamic List Display   2\r\n"
                      "|Name  |Day       |   Amount|\r\n"
                      "|B & C |18.03.2026|    7,00-|\r\n"
                      "|*     |          |1.227,50 |\r\n"
                      "-----------------------------"),
            clean_table);
}

TEST(Formats, APipeWithinAValueDoesNotSplitIt) {
  EXPECT_THAT(converted("-----------\n|Name |Qty|\n-----------\n|a|b c|  4|\n|d    |  5|\n-----------\n"),
              ElementsAre("Name|Qty", "a|b c|4", "d|5"));
}

TEST(Formats, TextWithTabsInUtf16) {
  EXPECT_EQ(
      converted(utf16(u"\uFEFF03/19/2026     Dynamic List Display     1\r\n\r\n\r\n"
                      u"\tName\tDay\t\t   Amount\r\n\r\n"
                      u"\tMüller\t03/17/2026\t\t 1,234.50\r\n\r\n\tB & C\t03/18/2026\t\t    7.00-\r\n")),
      clean_table);
}

TEST(Formats, CsvAfterExcel) {
  EXPECT_EQ(
      converted("\xEF\xBB\xBFJobs of March;;\r\n;;\r\nName;Day;Amount\r\n\"Müller\";17.03.26;\"1.234,5\"\r\n"
                ";;\r\nB & C;18.03.26;-7"),
      clean_table);
}

TEST(Formats, HdbsqlWithBannerAndFooter) {
  EXPECT_EQ(converted("Welcome to the SAP HANA Database interactive terminal.\n\nName,Day,Amount\n"
                      "\"Müller\",\"2026-03-17\",1234.5\n\"B & C\",\"2026-03-18\",-7\n"
                      "2 rows selected (overall time 3.1 msec; server time 376 usec)\n"),
            clean_table);
}

TEST(Formats, HtmlAndMhtml) {
  EXPECT_EQ(converted(html_table), clean_table);
  EXPECT_EQ(
      converted("MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=\"b\"\r\n\r\n--b\r\n"
                "Content-Transfer-Encoding: text/html\r\nContent-Type: text/html; charset=\"utf-8\"\r\n\r\n" +
                html_table + "\r\n--b--\r\n"),
      clean_table);
}

TEST(Formats, SpreadsheetMl) {
  const auto cell = [](const std::string& type, const std::string& text) {
    return "<Cell><Data ss:Type=\"" + type + "\">" + text + "</Data></Cell>";
  };
  EXPECT_EQ(
      converted(R"(<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" )"
                R"(xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table><Row>)" +
                cell("String", "Name") + cell("String", "Day") + cell("String", "Amount") + "</Row><Row>" +
                cell("String", "Müller") + cell("DateTime", "2026-03-17T00:00:00.000") +
                cell("Number", "1234.5") + "</Row><Row>" + cell("String", "B &amp; C") +
                cell("DateTime", "2026-03-18T00:00:00.000") + cell("Number", "-7") +
                "</Row></Table></Worksheet></Workbook>"),
      clean_table);
}

TEST(Formats, AlvWorkbookWithoutItsTotalRow) {
  EXPECT_EQ(converted(alv_workbook("")), clean_table);
  EXPECT_EQ(converted(alv_workbook(R"(<row r="4"><c r="C4"><v>1227.5</v></c></row>)")), clean_table);
}

TEST(Formats, ArchivesAndCompressedFiles) {
  EXPECT_EQ(converted(compressed(plain_csv, "gzip")), clean_table);
  EXPECT_EQ(converted(compressed(plain_csv, "zstd")), clean_table);
  EXPECT_EQ(converted(zipped({{"__MACOSX/._a", "junk"}, {"in/EXPORT.XLSX", alv_workbook("")}})), clean_table);
}

TEST(Formats, AFileThatBreaksOffIsRefused) {
  std::string rows = plain_csv;
  for (int i = 0; i < 3000; ++i) rows += "N" + std::to_string(i * i) + ",2026-03-18,1\n";
  for (const std::string& whole : {compressed(rows, "gzip"), compressed(rows, "zstd"), zipped({{"a", rows}})})
    EXPECT_THAT(failure_of([&] { converted(whole.substr(0, whole.size() / 2)); }), HasSubstr("export"));
}

TEST(Formats, AZipOfAnotherMethodIsNotCalledDamaged) {
  const auto packed_with = [](char method) {
    // The method stands at byte 8 of a member's header, and at byte 10 of its entry in the directory.
    std::string zip = zipped({{"a.csv", plain_csv}});
    zip[8] = zip[zip.find("PK\x01\x02") + 10] = method;
    return Scratch(Files{{"in.zip", zip}}).run("basiscope convert in.zip").err;
  };
  EXPECT_THAT(packed_with(9), testing::AllOf(HasSubstr("in.zip/a.csv"), HasSubstr("Deflate64"),
                                             HasSubstr("Unpack"), Not(HasSubstr("damaged"))));
  EXPECT_THAT(packed_with(6), testing::AllOf(HasSubstr("another method"), Not(HasSubstr("damaged"))));
}

TEST(Formats, AFileOfAFewBytesIsText) {
  EXPECT_THAT(converted("A,B\nx,1\n"), ElementsAre("A|B", "x|1"));
}

TEST(Formats, ACodePageCanBeNamed) {
  EXPECT_THAT(converted("Name;Qty\n\xC7\xE0\xE4\xE0\xF7\xE0;1\n", {"--encoding", "windows-1251"}),
              ElementsAre("Name|Qty", "Задача|1"));
}

TEST(Formats, AmbiguousDatesNameTheFlagThatSettlesThem) {
  const std::string csv = "Name,Day\nA,01/02/2026\n";
  EXPECT_THAT(failure_of([&] { converted(csv); }),
              testing::AllOf(HasSubstr("01/02/2026"), HasSubstr("--date-order")));
  EXPECT_THAT(converted(csv, {"--date-order", "dmy"}), Contains("A|2026-02-01"));
  EXPECT_THAT(converted(csv + "B,01/13/2026\n"), Contains("A|2026-01-02"));
}

TEST(Formats, TheDecimalMarkIsDecidedPerColumn) {
  EXPECT_THAT(converted("Calls;Time;Key\n4.440;1.23;0004\n1.200.300;0.5;0017\n"),
              ElementsAre("Calls|Time|Key", "4440|1.23|0004", "1200300|0.5|0017"));
}

TEST(Formats, AnSapListIsNotGuessedEither) {
  const auto list = [](const std::string& title, const std::string& rows) {
    return title + "   Dynamic List Display   1\n-----\n|Name|Day       |Amount|\n-----\n" + rows + "-----\n";
  };
  const std::string row = "|A   |01/02/2026| 1,200|\n";
  EXPECT_THAT(failure_of([&] { converted(list("03/04/2026", row)); }), HasSubstr("--date-order"));
  // The title shows the order of the dates, and nothing shows the decimal mark.
  EXPECT_THAT(converted(list("03/14/2026", row)), Contains("A|2026-01-02|1,200"));
  EXPECT_THAT(converted(list("03/14/2026", row), {"--decimal-mark", "point"}), Contains("A|2026-01-02|1200"));
}

TEST(Formats, AnOrderThatTheDatesDisproveIsRefused) {
  EXPECT_THAT(failure_of([] {
                converted("Name,Day\nA,01/02/2026\nB,01/13/2026\n", {"--date-order", "dmy"});
              }),
              HasSubstr("01/13/2026"));
}

TEST(Formats, TheOrderIsSettledByRowsFarDown) {
  std::string idocs = "STATUS,MESTYP,CREDAT,COUNT\n";
  for (int i = 0; i < 1500; ++i) idocs += "53,ORDERS,03/03/2026,1\n";
  const Report report =
      report_of({"idocs"}, {{"a", idocs + "53,ORDERS,03/04/2026,1\n53,ORDERS,03/14/2026,1\n"}});
  EXPECT_EQ(number(report, "idocs.rows"), 1502);
}

}  // namespace basiscope::test
