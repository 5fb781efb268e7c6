#include "facts/cut_offs.hpp"
#include "plan/idle_patterns.hpp"
#include "render/json.hpp"
#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

/// 3 old orders and 5 old invoices, and a hold with these keys.
Report plan_with_hold(const std::string& keys, Texts words = {}) {
  words.insert(words.begin(), {"plan", "--keep", "idocs=30"});
  return volume_report(words, {{"a", IdocTable().add(3, 99, 53).add(5, 99, 53, "INVOIC").text},
                               {"config.toml", "[[retention]]\nname = 'legal'\nhold = true\n" + keys}});
}

std::string refusal_of_hold(const std::string& keys) {
  return failure_of([&] { plan_with_hold(keys, {"--change-request"}); });
}

/// A quarter of the orders is old, and the list gives the three tables 4 GB.
Files orders_and_sizes() {
  return {{"EDIDC.csv", IdocTable().add(10, 200, 53).add(30, 5, 53).text},
          {"sizes.csv", "TABLE_NAME,SIZE_GB\nEDIDC,1\nEDIDS,1\nEDID4,2\n"}};
}

Texts screen_values(const Report& report) {
  return rows(report, "action_fields", {"field", "value"});
}

}  // namespace

TEST(Patterns, AreTrimmedAndSplit) {
  for (const char* match : {"' INVOIC '", "'INVOIC\xC2\xA0'", "'DESADV, INVOIC'", "['DESADV;invoic', '']"})
    EXPECT_EQ(number(plan_with_hold(std::string("area = 'idocs'\nmatch = ") + match), "plan.removable_rows"),
              3)
        << match;
  EXPECT_THAT(refusal_of_hold("area = 'idocs'\nmatch = ' '"), HasSubstr("no pattern"));
  EXPECT_TRUE(nearly_matches("Z_A,Z_B", "Z_B"));
}

TEST(Patterns, ThatAreSuggestedKeepTheirWildcard) {
  EXPECT_THAT(refusal_of_hold("area = 'idocs'\nmatch = 'INVIOC*'"), HasSubstr("Write INVOIC* in"));
}

TEST(Holds, OnSpoolSpareTheJobsWhoseStepsWereNotExported) {
  const Files files{
      {"a", JobTables().add({"Z_SEEN", march(1)}).add({"Z_UNSEEN", march(1)}).tbtco()},
      {"b", "JOBNAME,JOBCOUNT,STEPCOUNT,PROGNAME,AUTHCKNAM\nZ_SEEN,00000001,1,ZA,BATCH\n"},
      {"config.toml", "[[retention]]\nname = 'fi'\narea = 'spool'\nowners = 'FI_*'\nhold = true"}};
  const Report report = volume_report({"plan", "--keep", "jobs=7"}, files);
  EXPECT_EQ(number(report, "plan.removable_rows"), 1);
  EXPECT_THAT(screen_values(report), Contains(HasSubstr("exclude Z_UNSEEN")));
}

TEST(Patterns, NearlyMatchWhatWasProbablyMeant) {
  for (const char* pattern :
       {"INVOICE", "INVIOC", "INVOI", "INV", "INVOIC02", "INVOICE*", "INV%", "ORDERS INVOIC", "IN-VOIC"})
    EXPECT_TRUE(nearly_matches(pattern, "INVOIC")) << pattern;
  for (const char* pattern : {"ORDRSP", "ORDCHG", "Z*", "DES*", "O"})
    EXPECT_FALSE(nearly_matches(pattern, "ORDERS")) << pattern;
}

TEST(Patterns, ThatMissWhatWasMeantStopTheChangeRequest) {
  EXPECT_THAT(refusal_of_hold("area = 'idocs'\nmatch = ['ORDERS', 'INVOICE']"),
              testing::AllOf(HasSubstr("legal"), HasSubstr("INVOICE"), HasSubstr("nearly matches INVOIC")));
  EXPECT_THAT(refusal_of_hold("area = 'messages'\nmatch = 'INVOIC*'"), HasSubstr("matches INVOIC in idocs"));
  EXPECT_THAT(warnings(plan_with_hold("area = 'idocs'\nmatch = 'INVOICE'")),
              HasSubstr("nearly matches INVOIC"));
}

TEST(Patterns, ThatProtectNothingElseAreNamedInTheChangeRequest) {
  const auto idle = [](const char* keys) {
    return rows(plan_with_hold(keys, {"--change-request"}), "request_idle_patterns", {"class", "pattern"});
  };
  EXPECT_THAT(idle("area = 'idocs'\nmatch = ['INVOIC', 'INVOICE', 'DESADV']"),
              ElementsAre("legal|INVOICE", "legal|DESADV"));
  EXPECT_THAT(idle("area = 'messages'\nmatch = '*'"), ElementsAre("legal|*"));
}

TEST(PlanClock, RefusesATimeToCome) {
  const Files files{{"a", IdocTable().add(3, 99, 53).text}};
  EXPECT_THAT(failure_of([&] {
                report_of({"plan", "--now", "2092-03-12"}, files);
              }),
              HasSubstr("2092-03-12"));
  EXPECT_THAT(failure_of([] {
                report_of({"plan"}, {{"a", IdocTable().add(3, -66 * 365, 53).text}});
              }),
              HasSubstr("ahead of this computer's clock"));
}

TEST(PlanClock, IsNotMovedByAFewRowsOfNextWeek) {
  const auto today = static_cast<double>(march(31).day() - computer_time().day());
  const Report report =
      report_of({"plan", "--keep", "idocs=10"},
                {{"a", IdocTable().add(2, today + 30, 53).add(3, today + 5, 53).add(1, today - 7, 53).text}});
  EXPECT_EQ(number(report, "plan.removable_rows"), 2);
}

TEST(PlanClock, LimitsTheCutOffsOfTheReport) {
  const auto today = static_cast<double>(march(31).day() - computer_time().day());
  const Report report = report_of({"report", "--now", "2092-03-12"},
                                  {{"a", IdocTable().add(2, today + 100, 53).add(3, today + 5, 53).text}});
  EXPECT_EQ(number(report, "plan.removable_rows"), 2);
  EXPECT_THAT(rows(report, "actions", {"variant"}).front(), Not(HasSubstr("209")));
}

TEST(PlanClock, WithoutAZoneATimeInUtcAgesNoIdoc) {
  // The newest message is 8 hours after the newest IDoc, as it would be in California.
  const Files files{{"idocs", IdocTable().add(1, 60.5, 53).add(1, 70.25, 53).add(1, 75, 53).text},
                    {"messages", MessageTable().add(1, 60.5 - 1.0 / 3, "DLVD").text}};
  EXPECT_EQ(number(report_of({"plan", "--keep", "idocs=10"}, files), "plan.removable_rows"), 1);
  EXPECT_EQ(number(report_of({"plan", "--keep", "idocs=10", "--tz", "UTC"}, files), "plan.removable_rows"),
            2);
}

TEST(PlanClock, WithoutAZoneTheStepsAllowForAClockChange) {
  // It is 10 days and half an hour old by the clock, which may have been put forward since.
  const Files files{{"idocs", IdocTable().add(1, 10 + 0.5 / 24, 53).add(1, 20, 53).text}};
  EXPECT_EQ(number(volume_report({"plan", "--keep", "idocs=10"}, files), "plan.removable_rows"), 1);
  EXPECT_EQ(
      number(volume_report({"plan", "--keep", "idocs=10", "--tz", "UTC"}, files), "plan.removable_rows"), 2);
}

TEST(Budget, StopsAtTheFamilysLeastRetentionUnlessALowerOneIsNamed) {
  IdocTable table;
  for (int age = 0; age < 100; ++age) table.add(1, age + 0.5, 53);
  const auto days = [&](const std::string& config) {
    return rows(volume_report({"plan", "--budget", "1KB"}, {{"a", table.text}, {"config.toml", config}}),
                "plan", {"keep_days"});
  };
  EXPECT_THAT(days(""), ElementsAre("90"));
  EXPECT_THAT(days("[[retention]]\nname = 'all'\narea = 'idocs'\nmatch = '*'\nminimum_days = 20"),
              ElementsAre("20"));
}

TEST(Budget, CountsTheSameBytesAsTheLimit) {
  // The versions take 1 GB that no retention is known to free.
  const Report report =
      volume_report({"plan", "--budget", "500MB"}, {{"a", MessageTable().add(9, 20, "DLVD").text},
                                                    {"sizes.csv", "TABLE_NAME,SIZE_GB\nBC_MSG_VERSION,1\n"}});
  EXPECT_THAT(findings(report, "plan.no_fit"), testing::SizeIs(1));
  EXPECT_EQ(number(report, "plan.remaining_bytes"), (1 << 30) - 9000);
}

TEST(PlanTotals, HaveTheYoungerMessagesThatTheDeleteJobTakes) {
  const Files files{{"a", MessageTable().add(1, 5, "DLVD").add(2, 9, "DLVD").add(4, 20, "DLVD").text}};
  const Report plan = volume_report({"plan", "--keep", "messages=10"}, files);
  EXPECT_EQ(number(plan, "plan.messages.removable_rows"), 4);
  EXPECT_EQ(number(plan, "plan.removable_rows"), 6);
  EXPECT_EQ(number(plan, "plan.removable_bytes"), 6000);
  const Report request = volume_report({"plan", "--keep", "messages=10", "--change-request"}, files);
  EXPECT_THAT(rows(request, "request_scope", {"rows"}), ElementsAre("6"));
  EXPECT_THAT(rows(request, "request_stays", {"rows"}), ElementsAre("1"));
}

TEST(PlanTotals, AMissingExpiryRemovesNoMessageFromProtection) {
  const Report report = volume_report(
      {"plan", "--keep", "messages=5"},
      {{"BC_MSG.csv", "DAY,STATUS,ACTION_NAME,COUNT\n2026-01-01,DLVD,SI_A,9\n2026-03-20,DLVD,SI_B,1\n"},
       {"config.toml", "[[retention]]\nname = 'b'\narea = 'messages'\nmatch = 'SI_B'\nminimum_days = 30"}});
  EXPECT_EQ(number(report, "plan.removable_rows"), 0);
}

TEST(ChangeRequest, HasEveryChosenClassWithItsStepsInTheAnnex) {
  IdocTable table;
  std::string config;
  for (char type = 'A'; type < 'U'; ++type) {
    table.add(1, 99, 53, std::string(6, type));
    config += fmt::format("[[retention]]\nname = '{0}'\narea = 'idocs'\nmatch = '{0}*'\nkeep_days = {1}\n",
                          type, int{type});
  }
  const Report report =
      volume_report({"plan", "--change-request"}, {{"a", table.text}, {"config.toml", config}});
  EXPECT_EQ(number(report, "request.rows"), 20);
  ASSERT_NE(report.table("request_steps:20"), nullptr);
  EXPECT_EQ(report.table("request_steps:20")->section.text(), "Annex");
}

TEST(PlanCoverage, AShareOfAListedSizeIsAtMostAndTheFirstStepCounts) {
  const Report plan = volume_report({"plan", "--keep", "idocs=90"}, orders_and_sizes());
  EXPECT_THAT(plan.metric("plan.removable_bytes")->value.display(), testing::StartsWith("at most 1"));
  EXPECT_FALSE(plan.metric("plan.removable_rows")->value.is_bound);
  EXPECT_THAT(finding(plan, "plan.action").steps.front().text(),
              testing::ContainsRegex("^Count the rows of EDIDC in SE16.* should be 40, .*--whole EDIDC"));
  std::string json;
  write_json(plan, Audience::program, [&](std::string_view text) { json += text; });
  EXPECT_THAT(json, HasSubstr(R"("at_most":["bytes"])"));
  EXPECT_THAT(
      volume_report({"plan", "--keep", "idocs=90", "--change-request"}, orders_and_sizes()).verdict.text(),
      HasSubstr("frees at most"));
  EXPECT_THAT(volume_report({"report"}, orders_and_sizes()).table("areas")->note.text(),
              HasSubstr("In all, at most"));
}

TEST(PlanCoverage, AWholeExportGivesACertainGain) {
  const Report plan = volume_report({"plan", "--keep", "idocs=90", "--whole", "EDIDC"}, orders_and_sizes());
  EXPECT_FALSE(plan.metric("plan.removable_bytes")->value.is_bound);
  EXPECT_THAT(finding(plan, "plan.action").action.text(), Not(HasSubstr("Count the rows")));
}

TEST(PlanCoverage, TheStepsKeepWithinASelection) {
  const Report plan = volume_report({"plan", "--keep", "idocs=90"},
                                    {{"a", IdocTable().add(300, 200, 53).add(300, 5, 51).text}});
  EXPECT_THAT(screen_values(plan), Contains("Message type|ORDERS"));
}

}  // namespace basiscope::test
