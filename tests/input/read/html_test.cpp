#include <fmt/core.h>

#include "support/commands.hpp"

namespace basiscope::test {
namespace {

std::string page_with(const std::string& cell) {
  return "<html><body><table><tr><td>Name</td><td>Qty</td></tr><tr>" + cell +
         "<td>1</td></tr></table></body></html>";
}

/// A line of a list in which each line is one cell. It starts in list column 8.
std::string list_line(std::string text, bool with_symbol = false) {
  for (std::size_t at = 0; (at = text.find(' ')) != std::string::npos;) text.replace(at, 1, "&nbsp;");
  return fmt::format("<tr><td>{}<font face=courier><nobr id=l0001008>{}</nobr></font></td></tr>",
                     with_symbol ? "<font face=SAPDings><nobr id=l0001005>5</nobr></font>" : "", text);
}

}  // namespace

TEST(HtmlPage, AnAttributeMayHoldWhatEndsATag) {
  EXPECT_THAT(converted(page_with(R"(<td title="a>b colspan=2">X</td>)")), ElementsAre("Name|Qty", "X|1"));
}

TEST(HtmlPage, ReferencesAreResolvedAndOtherSignsStay) {
  EXPECT_THAT(converted(page_with("<td>&Scaron;koda &ndash; &#x17D;&#382;</td>")), Contains("Škoda – Žž|1"));
  EXPECT_THAT(converted(page_with("<td>R&D a < b &amp;lt;</td>")), Contains("R&D a < b &lt;|1"));
}

TEST(HtmlPage, WhatABrowserHidesIsNoText) {
  EXPECT_THAT(converted("<!DOCTYPE html><html><head><title>a</title><style>td {}</style></head><!script!>" +
                        page_with("<![if x]><td>X<![endif]><!-- <td> --><script>'<td>'</script></td>")),
              ElementsAre("Name|Qty", "X|1"));
}

TEST(HtmlPage, ATableAfterTheEndOfAnotherPageIsRead) {
  EXPECT_THAT(converted("<html><head></head><body></body></html>" + page_with("<td>X</td>") +
                        page_with("<td>Y</td>")),
              ElementsAre("Name|Qty", "X|1", "Y|1"));
}

TEST(HtmlPage, APageThatBreaksOffIsRefusedButAMissingEndTagIsBorne) {
  const std::string rows = "<html><body><table><tr><td>Name<td>Qty<tr><td>X<td>1";
  for (const char* end : {"", "</td></tr>", "<td sty", "</tab", "<!-- </table></html>"})
    EXPECT_THAT(failure_of([&] { converted(rows + end); }), HasSubstr("middle of its table")) << end;
  for (const char* end : {"</table>", "</body></html>\r\n", "</html><!-- x -->"})
    EXPECT_THAT(converted(rows + end), ElementsAre("Name|Qty", "X|1")) << end;
}

TEST(HtmlPage, EitherTagOfARowEndsIt) {
  EXPECT_THAT(converted("<table><td>Name<td>Qty</tr><td><nobr>X<td><nobr>1<tr><td>Y<td>2</table>"),
              ElementsAre("Name|Qty", "X|1", "Y|2"));
}

TEST(HtmlPage, TheGroupLinesOfAListOfTwoLevelsAreNoRows) {
  EXPECT_THAT(converted("<html><table>" + list_line("Shipping point and total") +
                        list_line("Delivery  Route   Weight") + list_line("Northern harbour      30", true) +
                        list_line("801       R1          10") + list_line("802       R2          20") +
                        list_line("Southern harbour       5", true) + list_line("803       R1           5") +
                        "</table></html>"),
              ElementsAre("Delivery|Route|Weight", "801|R1|10", "802|R2|20", "803|R1|5"));
}

TEST(HtmlPage, ASymbolInAListOfOneLevelHidesNoRow) {
  EXPECT_THAT(converted("<html><table>" + list_line("17.03.2026 Deliveries") +
                        list_line("Delivery  Route   Weight") + list_line("801       R1          10", true) +
                        list_line("802       R2          20") + "</table></html>"),
              ElementsAre("Delivery|Route|Weight", "801|R1|10", "802|R2|20"));
}

}  // namespace basiscope::test
