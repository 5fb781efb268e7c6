#include <fmt/core.h>

#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

/// Sets the as-of time to Thursday the 26th, 08:00.
JobTables with_pulse() {
  return JobTables().repeat({"Z_PULSE", march(-10), 'F', 0, 0, one_hour}, 36 * 24 + 9, one_hour);
}

void add_workdays(JobTables& system, const std::string& name, int last_day) {
  for (int day = 2; day <= last_day; ++day) {
    if (march(day).weekday() < 5) system.add({name, march(day, 1, day * 7 % 20)});
  }
}

}  // namespace

TEST(JobKinds, AreToldByBehaviour) {
  JobTables system = with_pulse();
  add_workdays(system, "A_EXTERNAL", 26);
  for (const int day : {-2, -30}) system.repeat({"B_CLOSE", march(day, 3)}, 7, one_day);
  system.add({"D_ONCE", march(20)});
  for (const int sunday : {8, 15, 22}) system.repeat({"C_ARCHIVE", march(sunday, 12)}, 6, 20 * one_minute);
  for (const int hour : {9, 10, 11}) system.add({"E_TRIGGER", march(26, hour), 'S', 0, 0, one_day});
  const Report report = system.report({"jobs"});
  EXPECT_THAT(rows(report, "jobs", {"job", "kind"}),
              UnorderedElementsAre("Z_PULSE|periodic", "A_EXTERNAL|regular", "B_CLOSE|month end",
                                   "C_ARCHIVE|burst", "D_ONCE|ad hoc", "E_TRIGGER|shared name"));
  EXPECT_THAT(findings(report, "job."), IsEmpty());
}

TEST(JobKinds, ARegularJobIsMissedTheMorningAfter) {
  JobTables system = with_pulse();
  add_workdays(system, "Z_EXTERNAL", 25);
  const Report report = system.report({"jobs"});
  EXPECT_THAT(findings(report, "job."), ElementsAre("job.missed_run Z_EXTERNAL"));
  EXPECT_THAT(finding(report, "job.missed_run").action.text(), HasSubstr("external scheduler"));
}

TEST(JobKinds, ManyThatStopTogetherAreOneEntryUnlessThatIsAccepted) {
  JobTables system = with_pulse();
  for (const char* name : {"Z_A", "Z_B", "Z_C", "Z_D", "Z_E"}) add_workdays(system, name, 24);
  add_workdays(system, "Z_GOES_ON", 26);
  const Report report = system.report({"jobs", "--name", "Z_*"});
  EXPECT_EQ(report.findings.front().key(), "job.common_cause:did not run");
  EXPECT_EQ(report.beneath(report.findings.front()).size(), 5U);
  EXPECT_THAT(report.verdict.text(), HasSubstr("1 warning,"));
  EXPECT_THAT(
      findings(system.report({"jobs"}, {{"config.toml", "[[accept]]\nrule = 'job.missed_run'"}}), "job."),
      IsEmpty());
}

TEST(JobKinds, TheNthWorkdayIsNoPeriod) {
  const Report report = report_of({"jobs"}, {{"tbtco.csv",
                                              "JOBNAME,STATUS,STRTDATE,STRTTIME,PERIODIC,PRDMINS,PRDDAYS,"
                                              "PRDMONTHS,EMERGMODE\nZ_CLOSE,F,20260304,010000,X,1,3,1,W\n"}});
  EXPECT_THAT(rows(report, "jobs", {"period"}), ElementsAre("monthly"));
}

TEST(JobKinds, ManyThatSlowDownAreOneWarningButSteadyGrowthIsItsOwn) {
  JobTables system;
  for (int day = -14; day <= 2; ++day) {
    for (const char* name : {"Z_A", "Z_B", "Z_C", "Z_D", "Z_E"})
      system.add({name, march(day, 1), 'F', day < -1 ? 600 : 1500, 0, one_day});
    system.add({"Z_GROWS", march(day, 1), 'F', one_hour + std::max(0, day + 5) * one_hour / 2, 0, one_day});
  }
  const Report report = system.report({"jobs", "--name", "Z_*"});
  EXPECT_THAT(report.verdict.text(), HasSubstr("2 warnings,"));
  EXPECT_EQ(evidence(finding(report, "job.common_cause"), "jobs"), "5");
}

TEST(JobKinds, AReportThatItsUserCancelledIsANote) {
  const JobTables system = JobTables().add({"Z_REPORT", march(5, 9), 'A'});
  const auto with_log = [&](const char* message) {
    return system.report(
        {"jobs", "--name", "Z_*", "--whole", "TBTCO"},
        {{"log.csv",
          fmt::format("JOBNAME,JOBCOUNT,LINENUMBER,MSGID,MSGNO,MSGTYPE\nZ_REPORT,00000001,3,{},A\n",
                      message)}});
  };
  EXPECT_EQ(with_log("BT,608").rating, Rating::green);
  EXPECT_THAT(with_log("BT,608").findings.front().summary.text(), HasSubstr("cancelled by hand"));
  EXPECT_EQ(with_log("00,671").rating, Rating::yellow);
}

TEST(JobKinds, Sm37ShowsOverdueAndUnstartedRuns) {
  const Report report = report_of(
      {"jobs"}, {{"sm37.csv",
                  "JobName;Status;Start date;Start Time;Duration(sec.);Delay (sec.);Reason for Delay\n"
                  "Z_OK;Finished;12.03.2026;01:00:00;60;5;\nZ_STUCK;Released;;;0;7200;No free "
                  "WP\nZ_LATER;Released;;;0;0;\nZ_GONE;Canceled;;;0;0;\n"}});
  EXPECT_THAT(findings(report), UnorderedElementsAre("job.overdue Z_STUCK", "job.failing Z_GONE"));
  EXPECT_EQ(evidence(finding(report, "job.overdue"), "overdue_s"), "7200");
  EXPECT_EQ(evidence(finding(report, "job.overdue"), "delay_reason"), "No free WP");
}

}  // namespace basiscope::test
