#include <nlohmann/json.hpp>

#include "support/job_tables.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

Files one_failure(const std::string& more_rows = "") {
  return {{"in/jobs.csv", JobTables().add({"Z_A", march(12), 'A'}).tbtco() + more_rows}};
}

}  // namespace

TEST(Cli, JsonKeepsToTheContract) {
  const Exit exit = Scratch(one_failure()).run("basiscope report in --format json");
  ASSERT_EQ(exit.code, 0) << exit.err;
  const auto json = nlohmann::json::parse(exit.out);
  EXPECT_EQ(json["schema"], 1);
  EXPECT_EQ(json["as_of"], "2026-03-12T00:01:00");
  EXPECT_EQ(json["inputs"][0]["table"], "TBTCO");
  EXPECT_EQ(json["inputs"][0]["rejected"], 0);
  EXPECT_EQ(json["metrics"]["jobs.status.aborted"], 1);
  for (const char* key : {"rule", "severity", "subject", "summary", "evidence", "action"})
    EXPECT_TRUE(json["findings"][0].contains(key)) << key;
}

TEST(Cli, ConvertTypesItsCells) {
  const Exit exit = Scratch(Files{{"a.txt", "Key;Day;Qty;Note\n007;17.03.2026;1,5;\n"}})
                        .run("basiscope convert a.txt --format json");
  EXPECT_EQ(nlohmann::json::parse(exit.out)["rows"].dump(), R"([["007","2026-03-17",1.5,null]])");
}

TEST(Cli, WrongUsageExitsWith2AndUnusableInputWith1) {
  const Scratch scratch(one_failure());
  for (const auto& [words, code, message] :
       {std::tuple("", 2, "command"), std::tuple("reprot in", 2, "Did you mean report?"),
        std::tuple("jobs in --statsu A", 2, "--status"), std::tuple("jobs in --since soon", 2, "soon"),
        std::tuple("report in -o x.exe", 2, ".html"), std::tuple("report in --tz Mars", 2, "Mars"),
        std::tuple("report nowhere", 1, "nowhere"), std::tuple("spool in", 1, "TSP01"),
        std::tuple("report in -o no/folder/x.html", 1, "no/folder")}) {
    const Exit exit = scratch.run(std::string("basiscope ") + words);
    EXPECT_EQ(exit.code, code) << words;
    EXPECT_THAT(exit.err, HasSubstr(message)) << words;
  }
}

TEST(Cli, StrictWritesNothingWhenARowIsRejected) {
  const Scratch scratch(one_failure("Z_B,broken\n"));
  EXPECT_EQ(scratch.run("basiscope report in --strict -o r.html").code, 1);
  EXPECT_THAT(scratch.names(), ElementsAre("in"));
  const Exit lenient = scratch.run("basiscope report in -o r.html -o r.json");
  EXPECT_EQ(lenient.code, 0);
  EXPECT_THAT(lenient.err, HasSubstr("Z_B,broken"));
  EXPECT_THAT(scratch.names(), ElementsAre("in", "r.html", "r.json"));
}

TEST(Cli, AnInputIsNeverOverwrittenButAnEarlierReportIs) {
  const Scratch scratch(one_failure());
  EXPECT_EQ(scratch.run("basiscope report in -o in/jobs.csv").code, 2);
  EXPECT_EQ(scratch.read("in/jobs.csv"), one_failure().front().second);
  const Exit again = scratch.run("basiscope report in -o in/r.html && basiscope report in -o in/r.html");
  EXPECT_EQ(again.code, 0);
  EXPECT_THAT(again.err, HasSubstr("in/r.html: skipped, since this is a report of basiscope"));
}

TEST(Cli, AnEarlierWorkbookInTheFolderIsNoExportButAConvertedTableIs) {
  const Scratch scratch(one_failure());
  const Exit exit = scratch.run(
      "basiscope convert in/jobs.csv -o in/jobs.xlsx >/dev/null && rm in/jobs.csv && "
      "basiscope demo -o in/r.xlsx >/dev/null && basiscope report in --format json");
  const auto report = nlohmann::json::parse(exit.out);
  ASSERT_EQ(report["inputs"].size(), 1);
  EXPECT_EQ(report["inputs"][0]["file"], "in/jobs.xlsx");
  EXPECT_THAT(report["skipped_files"].dump(), HasSubstr("in/r.xlsx: this is a report of basiscope"));
}

TEST(Cli, ExpandsWildcardsThatTheShellHasLeft) {
  const Scratch scratch(one_failure());
  scratch.write("in/notes.txt", "not a table");
  const Exit exit = scratch.run("basiscope jobs 'i?/*.CSV' --format json");
  EXPECT_EQ(nlohmann::json::parse(exit.out)["inputs"][0]["file"], "in/jobs.csv");
  EXPECT_THAT(scratch.run("basiscope jobs in/jobs.csv 'in/*.xlsx'").err,
              HasSubstr("in/*.xlsx: there is no such file"));
}

TEST(Cli, AFullDiskIsAFailure) {
  EXPECT_EQ(Scratch(one_failure()).run("basiscope report in --format json >/dev/full").code, 1);
}

TEST(Config, TheTemplateIsValidWithEveryKeySwitchedOn) {
  const Exit exit = Scratch(one_failure())
                        .run(
                            "basiscope config | sed -E '/separator|JOBNAME =/d; 1!s/^# //' >c.toml && "
                            "basiscope report in --config c.toml");
  EXPECT_EQ(exit.code, 0) << exit.err;
  EXPECT_THAT(exit.out, HasSubstr("Europe/Berlin"));
}

TEST(Config, EachSectionRefusesAKeyThatItDoesNotDeclare) {
  for (const char* heading :
       {"[input]", "[[retention]]", "[[job]]", "[[accept]]", "[[server]]", "[plan]", "[change_request]",
        "[buffering]", "[buffering.tables.ZT]", "[check]", "[check.limits.x]"}) {
    EXPECT_THAT(failure_of([&] {
                  report_of({"demo"}, {{"config.toml", std::string(heading) + "\nnonsense = 1"}});
                }),
                HasSubstr("line 2: this key is not known here"))
        << heading;
  }
}

TEST(Config, AMistakeIsRefusedWithItsLine) {
  const auto error_in = [](const char* config) {
    return failure_of([&] { report_of({"demo"}, {{"config.toml", config}}); });
  };
  EXPECT_THAT(error_in("[thresholds]\noverdue_minute = 5"),
              testing::AllOf(HasSubstr("line 2"), HasSubstr("Did you mean overdue_minutes?")));
  EXPECT_THAT(error_in("[thresholds]\nslowing_factor = -1"), HasSubstr("slowing_factor"));
  EXPECT_THAT(error_in("version = 99"), HasSubstr("version"));
}

}  // namespace basiscope::test
