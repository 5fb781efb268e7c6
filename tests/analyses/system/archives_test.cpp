#include "support/job_tables.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

Files archive_tables(const std::string& runs, const std::string& files) {
  return {{"ADMI_RUN.csv", "DOCUMENT,OBJECT,CREAT_DATE,INTERRUPTD,NOTGUILTY\n" + runs},
          {"ADMI_FILES.csv", "DOCUMENT,ARCHIV_KEY,OBJ_COUNT,STATUS_FIL,STATUS_OPT\n" + files}};
}

const Texts archive_report{"report", "--now", "2026-03-12T08:00"};

const Files some_variants{
    {"variants.csv",
     "REPORT,VARIANT,SELNAME,KIND,SIGN,OPTION,LOW,HIGH\nRSBTCDEL2,DAILY,DAYS,P,I,EQ,14,\n"
     "RSBTCDEL2,DAILY,USER,S,E,EQ,MILLER,\nRSBTCDEL2,DAILY,EMPTY,P,,,,\nZPAY,MINE,PASSWORD,P,,,SECRET,\n"}};

}  // namespace

TEST(Archives, OnlyARunThatIsStoredAndValidIsNamedForDeletion) {
  const Report report =
      report_of(archive_report, archive_tables("1,IDOC,20260101,,\n2,IDOC,20260102,,\n3,IDOC,20260103,,X\n4,"
                                               "IDOC,20260104,X,\n5,IDOC,20260105,,\n6,IDOC,20260310,,\n",
                                               "1,A,10,2,2\n2,B,20,2,2\n2,C,40,1,3\n3,D,80,2,2\n4,E,160,2,"
                                               "2\n5,F,320,5,2\n5,G,640,4,0\n6,H,1280,2,2\n"));
  const Finding& found = finding(report, "archive.not_deleted");
  // 10 + 20 + 40 + 160: run 3 is invalid, 5 is reloaded or cancelled, and 6 is two days old.
  EXPECT_EQ(evidence(found, "objects"), "230");
  EXPECT_EQ(evidence(found, "stored_runs"), "000001");
  EXPECT_EQ(evidence(found, "unstored_runs"), "000002");
  EXPECT_EQ(evidence(found, "doubtful_runs"), "000004");
  EXPECT_THAT(found.action.text(),
              testing::AllOf(Not(HasSubstr("000003")), HasSubstr("A later run may have")));
}

TEST(Archives, WithoutItsRunAFileIsNeverNamedForDeletion) {
  const Report report =
      report_of(archive_report,
                {{"f.csv", "DOCUMENT,ARCHIV_KEY,CREAT_DATE,STATUS_FIL,STATUS_OPT\n1,A,20260101,2,2\n"}});
  EXPECT_THAT(finding(report, "archive.not_deleted").action.text(), Not(HasSubstr("choose Delete")));
}

TEST(Archives, AHistoryShowsTheDeletionAndWhenEachObjectWasLastArchived) {
  const std::string runs = "1,IDOC,20260101,,\n2,IDOC,20260201,,X\n3,WORKITEM,20250601,,\n";
  const TestHistory history;
  history.add(archive_tables(runs, "1,A,10,2,2\n2,B,20,2,2\n3,C,5,3,2\n"), {"--now", "2026-03-11T08:00"});
  EXPECT_THAT(findings(history.ask({"report"})), ElementsAre("archive.not_deleted IDOC"));
  history.add(archive_tables(runs, "1,A,10,3,2\n2,B,20,2,2\n3,C,5,3,2\n"), {"--now", "2026-03-12T08:00"});
  const Report report = history.ask({"report"});
  EXPECT_THAT(findings(report), IsEmpty());
  EXPECT_THAT(rows(report, "archives", {"object", "last_written", "deleted_objects"}),
              ElementsAre("IDOC|2026-01-01|10", "WORKITEM|2025-06-01|5"));
}

TEST(Variants, AreShownBesideTheRetentionAndAnonymized) {
  JobTables jobs;
  jobs.repeat({"Z_JOB", march(1, 5)}, 21, one_day);
  // The runs of 1 to 21 March are up to 20 days old.
  EXPECT_THAT(
      rows(jobs.report({"report"}, some_variants), "variants", {"program", "values", "retention_seen"}),
      ElementsAre(
          testing::AllOf(HasSubstr("RSBTCDEL2|DAYS = 14; USER E EQ MILLER|"), HasSubstr("at most 20"))));
  EXPECT_THAT(rows(jobs.report({"report", "--anonymize"}, some_variants), "variants", {"values"}),
              ElementsAre("DAYS = 14; USER E EQ (hidden)"));
}

TEST(Variants, OfOtherProgramsNeverReachAHistory) {
  const TestHistory history;
  history.add(some_variants, {"--now", "2026-03-12T08:00"});
  EXPECT_EQ(history.ask({"report"}).inputs.at(0).rows, 3);
}

}  // namespace basiscope::test
