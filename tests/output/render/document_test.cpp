#include <fmt/core.h>

#include <regex>

#include "support/job_tables.hpp"
#include "support/office.hpp"
#include "support/volume_tables.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

const Texts awkward_names{"=cmd|x", "<b>&amp;", "Задача_Łódź"};

Files awkward_jobs() {
  JobTables system;
  for (const std::string& name : awkward_names) system.repeat({name, march(10), 'A'}, 3, one_day);
  return {{"jobs.csv", system.tbtco()}};
}

/// The names of the children of each `parent` must come in this order.
void expect_order(const Scratch& scratch, const std::string& part, const std::string& parent,
                  const Texts& order) {
  const std::string ranks = ' ' + join(order, " ") + ' ';
  for (const std::string& name : order) {
    const std::string earlier = ranks.substr(0, ranks.find(' ' + name + ' ') + 1);
    const std::string misplaced = fmt::format(
        R"(count(//*[local-name()="{0}"]/*[local-name()="{1}"]/following-sibling::*[contains("{2}", concat(" ", local-name(), " "))]))"
        R"( + count(//*[local-name()="{0}"]/*[not(contains("{3}", concat(" ", local-name(), " ")))]))",
        parent, name, earlier, ranks);
    EXPECT_EQ(trim(scratch.run(fmt::format("xmllint --xpath '{}' {} | sort -u", misplaced, part)).out), "0")
        << parent << ' ' << name;
  }
}

}  // namespace

TEST(Pdf, HasAFirstPageToActOnAndNumberedPages) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("basiscope demo -o d.pdf").code, 0);
  const std::string first = scratch.run("pdftotext -l 1 d.pdf -").out;
  for (const char* part :
       {"DEM: Basis report", "RED", "PI/PO messages", "space to gain", "What has changed", "Owner",
        "Do these first", "RSPO1041", "2026-03-12 07:30", BASISCOPE_VERSION, "Page 1 of"})
    EXPECT_THAT(first, HasSubstr(part));
  const Exit all = scratch.run("pdftotext d.pdf -");
  EXPECT_EQ(all.err, "");
  for (const char* part :
       {"TBTCO.txt", "1024-based", "The first 6 of 2", "Contents", "Yellow runs started late"})
    EXPECT_TRUE(contains(all.out, part)) << part;
  EXPECT_EQ(scratch.run("pdftotext -layout d.pdf - | grep -c 'Z_EDI_ORDERS_IN  *36  *2026'").out, "1\n")
      << "its 36 cancelled runs share a row";
  EXPECT_EQ(scratch.run("pdfimages -list d.pdf | tail -n +3").out, "");
  EXPECT_EQ(scratch.run("pdffonts d.pdf | tail -n +3 | grep -v 'Liberation.* yes yes yes'").out, "");
}

TEST(Pdf, ItsContentsGiveTheRightPagesAndItsAppendixCanGo) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("basiscope demo -o d.pdf && basiscope demo --no-appendix -o s.pdf").code, 0);
  const std::string contents = scratch.run("pdftotext -layout -f 2 -l 2 d.pdf -").out;
  std::smatch page;
  ASSERT_TRUE(std::regex_search(contents, page, std::regex(R"(Appendix: IDocs +(\d+))")));
  EXPECT_THAT(scratch.run(fmt::format("pdftotext -f {0} -l {0} d.pdf -", page.str(1))).out,
              HasSubstr("Appendix: IDocs"));
  const std::string shorter = scratch.run("pdftotext s.pdf -").out;
  EXPECT_TRUE(contains(shorter, "Findings and their evidence") && contains(shorter, "Assumptions"));
  EXPECT_FALSE(contains(shorter, "Appendix"));
}

TEST(Documents, ShowLabelsAndNoFlagsOrIds) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("basiscope demo --save e").code, 0);
  const std::regex jargon(
      R"( --[a-z]|`|\[\[|\baborted\b|\b[Mm]end\b|\b(job|spool|idoc|buffer|plan|database)\.[a-z_]{4}|\b[a-z]+_[a-z]+ )");
  for (const char* words : {"report e", "plan e --keep idocs=90", "jobs e --status cancelled", "morning e",
                            "database e", "buffer advise e", "schedule optimize e"}) {
    const std::string text =
        scratch.run(fmt::format("basiscope {} -o d.pdf >/dev/null && pdftotext d.pdf -", words)).out;
    ASSERT_TRUE(contains(text, "Page 1 of")) << words;
    for (const std::string_view line : split(text, '\n'))
      EXPECT_FALSE(std::regex_search(line.begin(), line.end(), jargon)) << words << ": " << line;
  }
}

TEST(Documents, AChangeRequestIsSignedWithinFourPagesAndHasEveryStepAfterThat) {
  IdocTable idocs;
  std::string config;
  for (int i = 0; i < 40; ++i) {
    idocs.add(2, 200, 53, fmt::format("TYPE{}", i));
    config += fmt::format(
        "[[retention]]\nname = 'c{0}'\narea = 'idocs'\nmatch = 'TYPE{0}'\nkeep_days = {1}\n", i, 30 + i);
  }
  const Scratch scratch(Files{{"idocs.csv", idocs.add(1, 150, 53).text}, {"c.toml", config}});
  ASSERT_EQ(scratch.run("basiscope demo --save e").code, 0);
  for (const char* words : {"e --keep idocs=90",
                            "e --keep "
                            "idocs=30,jobs=7,spool=3,messages=2,application_log=30,workflow=90,change_"
                            "pointers=30,table_logging=90",
                            "idocs.csv --now 2026-03-31 --config c.toml"}) {
    const Exit made =
        scratch.run(fmt::format("basiscope plan {} --change-request -o r.pdf -o w.docx", words));
    ASSERT_EQ(made.code, 0) << made.err;
    ASSERT_EQ(run_office(scratch, "--convert-to pdf w.docx").code, 0);
    for (const char* file : {"r.pdf", "w.pdf"}) {
      const std::string text = scratch.run(fmt::format("pdftotext {} -", file)).out;
      const std::string to_sign = text.substr(0, text.find("Signature"));
      EXPECT_LT(std::count(to_sign.begin(), to_sign.end(), '\f'), 4) << words << ' ' << file;
      EXPECT_THAT(text.substr(to_sign.size()), HasSubstr(contains(words, "c.toml") ? "Annex 40" : "Annex 1"))
          << words;
    }
  }
}

TEST(Pdf, HasEveryNameOfAStepThatIsLongerThanAPage) {
  std::string config = "[[retention]]\nname = 'kept'\narea = 'idocs'\nhold = true\nmatch = [";
  IdocTable idocs;
  for (int i = 1000; i < 1600; ++i) {
    idocs.add(1, 200, 53, fmt::format("HELD_TYPE_{}", i));
    config += fmt::format("'HELD_TYPE_{}', ", i);
  }
  const Scratch scratch(Files{{"idocs.csv", idocs.add(1, 150, 53).text}, {"c.toml", config + ']'}});
  const Exit made = scratch.run(
      "basiscope plan idocs.csv --now 2026-03-31 --keep idocs=90 --config c.toml --change-request -o r.pdf "
      ">/dev/null && pdftotext r.pdf -");
  for (int i = 1000; i < 1600; ++i)
    ASSERT_THAT(made.out, HasSubstr(fmt::format("HELD_TYPE_{}", i))) << made.err;
}

TEST(Pdf, KeepsEveryWordOnThePageAndClearOfOthers) {
  const Scratch scratch(
      Files{{"jobs.csv", JobTables().repeat({std::string(900, 'W'), march(10), 'A'}, 3, one_day).tbtco()}});
  for (const char* words : {"demo", "report jobs.csv", "calc idoc idocs=1..999bn growth=900 --sweep idocs"}) {
    const std::string boxes =
        scratch.run(fmt::format("basiscope {} -o d.pdf >/dev/null && pdftotext -bbox d.pdf -", words)).out;
    ASSERT_TRUE(contains(boxes, "<word")) << words;
    std::vector<std::array<double, 4>> page;
    for (const std::string_view line : split(boxes, '\n')) {
      if (contains(line, "<page")) page.clear();
      if (!contains(line, "<word")) continue;
      const auto edge = [&](const char* name) { return std::stod(std::string(parameter(line, name))); };
      const std::array box{edge("xMin"), edge("yMin"), edge("xMax"), edge("yMax")};
      EXPECT_TRUE(box[0] > 20 && box[2] < 575 && box[3] < 825) << words << line;
      const auto covers = [&](const auto& other) {
        return box[0] + 1 < other[2] && other[0] + 1 < box[2] && box[1] + 1 < other[3] &&
               other[1] + 1 < box[3];
      };
      EXPECT_TRUE(std::none_of(page.begin(), page.end(), covers)) << words << line;
      page.push_back(box);
    }
  }
}

TEST(Pdf, RepeatsTheHeaderOfATableOnEachPage) {
  const std::string text = Scratch()
                               .run(
                                   "basiscope calc pipo --sweep retention=1..150:1 -o c.pdf >/dev/null && "
                                   "pdftotext -layout c.pdf -")
                               .out;
  int pages = 0;
  for (const std::string_view page : split(text, '\f')) {
    if (!std::regex_search(page.begin(), page.end(), std::regex(R"(\n *\d+ days +[\d,.]+ GB)"))) continue;
    ++pages;
    EXPECT_TRUE(std::regex_search(page.begin(), page.end(), std::regex("Retention +Message"))) << page;
  }
  EXPECT_GE(pages, 3);
}

TEST(Pdf, WarnsOfCharactersThatItsFontLacks) {
  const Exit exit = Scratch(Files{{"jobs.csv", JobTables().add({"夜間\uFFFF", march(10), 'A'}).tbtco()}})
                        .run("basiscope report jobs.csv -o r.pdf");
  EXPECT_EQ(exit.code, 0);
  EXPECT_THAT(exit.err, HasSubstr("boxes"));
}

TEST(Documents, KeepAwkwardNamesAsText) {
  const Scratch scratch(awkward_jobs());
  ASSERT_EQ(scratch.run("basiscope jobs jobs.csv -o r.pdf -o w.docx -o x.xlsx -o c.csv").code, 0);
  ASSERT_EQ(run_office(scratch, "--convert-to pdf w.docx x.xlsx").code, 0);
  for (const char* file : {"r.pdf", "w.pdf", "x.pdf"}) {
    const std::string text = scratch.run(fmt::format("pdftotext {} -", file)).out;
    for (const std::string& name : awkward_names) EXPECT_TRUE(contains(text, name)) << file << ' ' << name;
  }
  EXPECT_THAT(scratch.read("c.csv"), HasSubstr("\n'=cmd|x,"));
}

TEST(Word, HasHeadingsAndNativeChartsInTheOrderOfTheSchema) {
  const Scratch scratch;
  ASSERT_EQ(scratch
                .run("basiscope demo -o d.docx && basiscope calc pipo -o c.docx && unzip -q -d d d.docx && "
                     "unzip -q -d c c.docx")
                .code,
            0);
  EXPECT_EQ(scratch.run("find c d -name '*.xml' -o -name '*.rels' -type f | xargs xmllint --noout").code, 0);
  EXPECT_TRUE(
      contains(scratch.read("d/word/styles.xml"), R"(w:styleId="Heading1"><w:name w:val="heading 1"/>)"));
  EXPECT_TRUE(contains(scratch.read("d/word/document.xml"), "<w:tblHeader/>"));
  EXPECT_THAT(scratch.read("c/word/charts/_rels/chart1.xml.rels"),
              HasSubstr("\"../embeddings/chart1.xlsx\""));
  EXPECT_EQ(scratch.run("unzip -tq c/word/embeddings/chart1.xlsx").code, 0);

  ASSERT_EQ(run_office(scratch, "--convert-to pdf d.docx").code, 0);
  const std::string contents = scratch.run("pdftotext -layout -f 2 -l 2 d.pdf -").out;
  std::smatch page;
  ASSERT_TRUE(std::regex_search(contents, page, std::regex(R"(Appendix: IDocs[. ]+(\d+))")));
  EXPECT_THAT(scratch.run(fmt::format("pdftotext -f {0} -l {0} d.pdf -", page.str(1))).out,
              HasSubstr("Appendix: IDocs"));
  EXPECT_THAT(scratch.read("d/word/settings.xml"), HasSubstr("updateFields"));
  EXPECT_THAT(scratch.read("c/word/settings.xml"), Not(HasSubstr("updateFields")));

  const std::string text = "?/word/document.xml ?/word/styles.xml";
  expect_order(scratch, text, "pPr",
               {"pStyle", "keepNext", "keepLines", "pageBreakBefore", "numPr", "pBdr", "shd", "tabs",
                "spacing", "ind", "jc", "outlineLvl"});
  expect_order(scratch, text, "tblPr", {"tblStyle", "tblW", "tblBorders", "tblLayout", "tblCellMar"});
  const std::string charts = "?/word/charts/*.xml";
  expect_order(
      scratch, charts, "ser",
      {"idx", "order", "tx", "spPr", "invertIfNegative", "marker", "cat", "val", "xVal", "yVal", "smooth"});
  expect_order(scratch, charts, "valAx",
               {"axId", "scaling", "delete", "axPos", "majorGridlines", "title", "numFmt", "majorTickMark",
                "minorTickMark", "tickLblPos", "spPr", "crossAx", "crosses", "crossBetween", "majorUnit"});
}

}  // namespace basiscope::test
