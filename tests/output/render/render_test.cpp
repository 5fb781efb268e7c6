#include "render/csv.hpp"
#include "render/html.hpp"
#include "render/json.hpp"
#include "render/text/summary.hpp"
#include "support/scratch.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope::test {

TEST(Csv, TextThatLooksLikeAFormulaStaysText) {
  Table table{.columns = {{"a"}, {"b"}, {"c"}}};
  table.rows = {{"=cmd|x", "say \"a,b\"", std::int64_t{-5}}};
  std::string csv;
  write_csv(listing_of(table), [&](std::string_view part) { csv += part; });
  EXPECT_EQ(csv, "a,b,c\n'=cmd|x,\"say \"\"a,b\"\"\",-5\n");
}

TEST(Csv, CannotSteerATerminalButReachesAPipeAsItIs) {
  const Scratch folder(Files{{"in.csv", "Name,Qty\na\x1B[2Jb,1\n"}});
  // `script` gives the command a terminal.
  EXPECT_THAT(folder.run("script -qec '" BASISCOPE_PROGRAM " convert in.csv' /dev/null </dev/null").out,
              HasSubstr("a\\x1b[2Jb,1"));
  EXPECT_EQ(folder.run("basiscope convert in.csv").out, "Name,Qty\na\x1B[2Jb,1\n");
}

TEST(Json, ALinkHasTheSubjectAsAValue) {
  const Rule rule{.link = {say("Open"), "runs?job={subject}&status=error"}};
  std::string json;
  write_json(Report{.findings = {{.rule = rule, .subject = "A&b={area}"}}}, Audience::program,
             [&](std::string_view part) { json += part; });
  EXPECT_THAT(json, HasSubstr(R"("page":"runs","options":{"job":"A&b={area}","status":"error"})"));
}

TEST(Json, TellsOurWordsFromTheUsersNames) {
  Table table{.id = "by_job", .columns = {{"job"}}};
  table.rows = {{"(A JOB)"}, {say("(no job found)")}};
  std::string json;
  write_json(Report{.tables = {table}}, Audience::program, [&](std::string_view part) { json += part; });
  EXPECT_THAT(json, HasSubstr(R"("unnamed_rows":[1])"));
}

TEST(Html, StaysUnderFiveMegabytesAndSaysWhatItLeftOut) {
  Report report;
  report.tables.push_back(
      {.id = "wide", .columns = {{"text"}}, .rows = std::vector<Row>(4000, {std::string(900, '<')})});
  std::string page;
  write_html(report, [&](std::string_view part) { page += part; });
  EXPECT_LT(page.size(), 5'000'000U);
  EXPECT_TRUE(contains(page, "\"left_out\":3800"));
}

TEST(Summary, FitsTheScreenAndHasNoColourUnlessAsked) {
  const Report report = report_of({"demo"});
  std::string text;
  write_text(report, {79, 21, false}, [&](std::string_view part) { text += part; });
  EXPECT_LE(std::count(text.begin(), text.end(), '\n'), 21);
  for (const std::string_view line : split(text, '\n')) EXPECT_LE(display_width(line), 79U) << line;
  EXPECT_THAT(text, HasSubstr("SAP_REORG_SPOOL"));
  EXPECT_THAT(text, Not(HasSubstr("\x1B")));
}

}  // namespace basiscope::test
