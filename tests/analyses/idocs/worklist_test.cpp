#include "idocs/error_text.hpp"
#include "render/json.hpp"
#include "support/test_history.hpp"
#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

/// IDocs 1 to 3 and 5 are old errors of one message in two languages, 6 to 11 young ones of another.
Files worklist_files() {
  std::string edids =
      "DOCNUM,COUNTR,STATUS,STAMID,STAMNO,STATXT,STAPA1,STAPA2\n"
      "1,1,51,V1,391,Customer & is blocked,Smith & Sons,\n"
      "2,1,51,V1,391,Customer & is blocked,Smith & Sons,\n"
      "3,1,51,V1,391,Customer & is blocked,Jones,\n"
      "4,1,53,V1,311,Order & was saved,SECRET,\n"
      "5,1,51,V1,391,Kunde & ist gesperrt,Meier,\n";
  for (int number = 6; number <= 11; ++number)
    edids += fmt::format("{},1,02,E0,094,Cannot open &2,x,/out\n", number);
  return {
      {"EDIDC.csv",
       IdocTable().add(3, 9, 51).add(1, 9, 53).add(1, 8, 51).add(6, 1, 2, "INVOIC").add(9, 0.01, 64).text},
      {"EDIDS.csv", edids}};
}

Texts worklist_rows(const Report& report) {
  return rows(report, "idoc_worklist",
              {"partner", "type", "status", "rows", "program", "error_text", "owner", "numbers"});
}

}  // namespace

TEST(Worklist, FillsTextsAsAbapDoes) {
  const std::array<std::string_view, 4> all{"a&", "b", "", "$1"};
  EXPECT_EQ(with_variables("& &4 & &1", all), "a& $1 b a&");
  EXPECT_EQ(with_variables("$ $2 && $$ &&1", all), "a& b & $ &1");
  EXPECT_EQ(with_variables("<&3> & & & & &", all), "<> a& b  $1");
  EXPECT_EQ(with_variables("& and &, &3", std::span(all).first(1)), "a& and &, &3");
}

TEST(Worklist, HasTheOwnerTheProgramAndTheNumbersOfEachCause) {
  const Report report = volume_report({"idocs"}, worklist_files());
  EXPECT_THAT(
      worklist_rows(report),
      ElementsAre("US|INVOIC|02|6|RBDAGAIN|E0 094: Cannot open /out|Basis|6-11",
                  "THEM|ORDERS|51|4|RBDMANI2|V1 391: Customer Smith & Sons is blocked, and 2 variants of "
                  "it|Application: sales|1-3, 5",
                  "THEM|ORDERS|64|9|RBDAPP01|Waiting to be posted|Basis|12-20"));
  EXPECT_THAT(rows(report, "idoc_numbers", {"idoc", "error_text"}),
              Contains("0000000000000003|V1 391: Customer Jones is blocked"));
}

TEST(Worklist, TheBacklogNamesItsOwnCauses) {
  EXPECT_THAT(
      finding(volume_report({"idocs"}, worklist_files()), "idoc.error_backlog").summary.text(),
      testing::AllOf(HasSubstr("4 in status 51 with texts such as “V1 391"), Not(HasSubstr("E0 094"))));
}

TEST(Worklist, IsTheSameFromAHistory) {
  const TestHistory history;
  history.add(worklist_files(), volume_now);
  EXPECT_EQ(worklist_rows(history.ask({"idocs"})), worklist_rows(volume_report({"idocs"}, worklist_files())));
}

TEST(Worklist, QuotesNoVariableIfAnonymized) {
  std::string json;
  write_json(volume_report({"idocs", "--anonymize"}, worklist_files()), Audience::program,
             [&](std::string_view part) { json += part; });
  for (const char* name : {"Smith", "Jones", "Meier", "/out", "THEM"})
    EXPECT_THAT(json, Not(HasSubstr(name)));
  EXPECT_THAT(json, HasSubstr("Customer & is blocked"));
}

}  // namespace basiscope::test
