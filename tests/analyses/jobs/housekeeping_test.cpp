#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

/// RSBTCDEL2 under a customer's name, daily for two weeks up to the 14th.
JobTables cleaned_system() {
  return JobTables().repeat({"Z_TIDY", march(1), 'F', 60, 0, one_day, "RSBTCDEL2"}, 14, one_day);
}

}  // namespace

TEST(Housekeeping, IsFoundByProgramAndNotByJobName) {
  const Report report = cleaned_system()
                            .repeat({"SAP_REORG_SPOOL", march(1), 'F', 60, 0, one_day, "ZOTHER"}, 14, one_day)
                            .report();
  EXPECT_THAT(findings(report), Not(Contains(HasSubstr("RSBTCDEL2"))));
  EXPECT_THAT(findings(report), Contains("housekeeping.missing RSPO1041"));
}

TEST(Housekeeping, IsMissingOnlyAfterTwoOfItsPeriods) {
  const Texts states =
      rows(cleaned_system().report({"report", "--whole", "TBTCO"}), "housekeeping", {"program", "state"});
  EXPECT_THAT(states, testing::IsSupersetOf({"RSBTCDEL2|ok", "RSPO1043|missing", "RSBPSTDE|not known"}));
}

TEST(Housekeeping, AFewOldRowsDoNotLengthenWhatTheDataCovers) {
  const Report report = cleaned_system().add({"Z_OLD", march(-90)}).report({"report", "--whole", "TBTCO"});
  EXPECT_THAT(findings(report), Not(Contains(HasSubstr("RSBPSTDE"))));
  // From the end of the run on the 1st to that on the 14th.
  EXPECT_EQ(number(report, "jobs.retention_days"), 13);
}

TEST(Housekeeping, WithoutStepsIsAQuestionAndNoFinding) {
  const Report report = report_of({"report"}, {{"tbtco", cleaned_system().tbtco()}});
  EXPECT_THAT(findings(report), IsEmpty());
  EXPECT_THAT(report.gaps, Contains(testing::Field(&Gap::table, "TBTCP")));
}

TEST(Housekeeping, NamesTheJobsWhoseStepsWereNotExported) {
  Files files = cleaned_system().repeat({"Z_BUSY", march(1)}, 14 * 24, one_hour).files();
  files.emplace_back("more", JobTables().repeat({"Z_MYSTERY", march(1)}, 14, one_day).tbtco());
  const Report report = report_of({"report", "--whole", "TBTCO"}, files);
  EXPECT_THAT(finding(report, "housekeeping.missing").summary.text(), HasSubstr("Z_MYSTERY"));
  EXPECT_EQ(report.rating, Rating::yellow);
}

TEST(Housekeeping, FailsWhenItsLatestRunsAreCancelled) {
  const Report report =
      cleaned_system().repeat({"Z_SPOOL", march(13), 'A', 60, 0, one_day, "RSPO0041"}, 2, one_day).report();
  EXPECT_EQ(finding(report, "housekeeping.failing").subject, "RSPO0041");
  EXPECT_THAT(findings(report), Not(Contains("housekeeping.missing RSPO1041")));
}

TEST(Housekeeping, IsIneffectiveWhereRowsOutliveTheRest) {
  const Report report = cleaned_system().repeat({"Z_KEPT", march(-80)}, 20, one_day).report();
  const Finding& found = finding(report, "housekeeping.ineffective");
  EXPECT_EQ(evidence(found, "old_rows"), "20");
  EXPECT_EQ(evidence(found, "left_behind"), "Z_KEPT");
}

TEST(Housekeeping, ARetentionPerClassIsAChoice) {
  JobTables system;
  system.repeat({"Z_REORG", march(6), 'F', one_minute, 0, one_day, "RSBTCDEL2"}, 14, one_day);
  for (const char* name : {"Z_B", "Z_C"})
    system.repeat({name, march(6), 'F', one_minute, 0, one_day}, 14, one_day);
  system.repeat({.name = "Z_A", .planned = march(-40), .period = one_day, .job_class = "A"}, 60, one_day);
  EXPECT_THAT(findings(system.report(), "housekeeping.ineffective"), IsEmpty());
  system.repeat({"Z_FORGOTTEN", march(-60)}, 20, one_day);
  EXPECT_EQ(evidence(finding(system.report(), "housekeeping.ineffective"), "old_rows"), "20");
}

}  // namespace basiscope::test
