#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

/// An hourly job that is healthy from the 2nd until the 12th at 08:00, and so sets the as-of time.
JobTables healthy_system() {
  return JobTables().repeat({"Z_PULSE", march(2), 'F', 0, 0, one_hour}, 10 * 24 + 9, one_hour);
}

TestRun daily(const char* name, int day, char status = 'F', Seconds runtime = one_minute) {
  return {name, march(day, 3), status, runtime, 0, one_day};
}

Files process_list(const char* instance, const char* status) {
  return {{"wp.txt",
           std::string("Instance, No, Typ, Pid, Status\n") + instance + ", 1, BTC, 4711, " + status + '\n'}};
}

}  // namespace

TEST(JobRules, AHealthyJobHasNoFinding) {
  const Report report = report_of({"jobs"}, {{"tbtco", healthy_system().tbtco()}});
  EXPECT_THAT(findings(report), IsEmpty());
  EXPECT_EQ(report.rating, Rating::green);
}

TEST(JobRules, FailingMeansNowAndNotOnceLongAgo) {
  JobTables system = healthy_system();
  system.repeat(daily("Z_BROKEN", 2), 8, one_day).repeat(daily("Z_BROKEN", 10, 'A'), 3, one_day);
  system.add(daily("Z_MENDED", 2, 'A')).repeat(daily("Z_MENDED", 3), 10, one_day);
  system.add({"Z_ONCE", march(3), 'A'});
  const Report report = system.report();
  EXPECT_THAT(findings(report, "job."), ElementsAre("job.failing Z_BROKEN"));
  EXPECT_EQ(finding(report, "job.failing").severity, Severity::critical);
  EXPECT_EQ(evidence(finding(report, "job.failing"), "failures_in_a_row"), "3");
}

TEST(JobRules, SuccessInAnotherClientDoesNotHideAFailure) {
  const Report report = healthy_system()
                            .add({.name = "Z_A", .planned = march(12, 1), .status = 'A', .client = "200"})
                            .add({"Z_A", march(12, 2)})
                            .report();
  EXPECT_EQ(evidence(finding(report, "job.failing"), "client"), "200");
}

TEST(JobRules, TheReasonComesFromTheJobLog) {
  const Report report =
      JobTables()
          .add({"Z_A", march(12), 'A'})
          .report({"report"}, {{"log.csv",
                                "JOBNAME,JOBCOUNT,LINENUMBER,MSGID,MSGNO,MSGTYPE,MSGV1\n"
                                "Z_A,00000001,3,00,671,A,TIME_OUT\nZ_A,00000001,4,00,518,A,\n"}});
  EXPECT_THAT(finding(report, "job.failing").summary.text(), HasSubstr("TIME_OUT"));
}

TEST(JobRules, SlowingIsATrendAndNotOneOutlier) {
  JobTables system = healthy_system();
  system.repeat(daily("Z_SLOW", 2, 'F', 600), 8, one_day).repeat(daily("Z_SLOW", 10, 'F', 1800), 3, one_day);
  system.repeat(daily("Z_SPIKE", 2, 'F', 600), 10, one_day).add(daily("Z_SPIKE", 12, 'F', 9000));
  system.repeat(daily("Z_TINY", 2, 'F', 1), 8, one_day).repeat(daily("Z_TINY", 10, 'F', 5), 3, one_day);
  const Report report = system.report();
  EXPECT_THAT(findings(report, "job."), ElementsAre("job.slowing Z_SLOW"));
  EXPECT_EQ(evidence(finding(report, "job.slowing"), "factor"), "3");
}

TEST(JobRules, OnlyAReleasedTimeBasedJobIsOverdue) {
  JobTables system = healthy_system();
  system.add({"Z_LATE", march(12, 6), 'S'}).add({"Z_JUST_DUE", march(12, 7, 50), 'S'});
  system.add({"Z_SUSPENDED", march(5), 'Z'}).add({"Z_UNRELEASED", march(5), 'P'});
  system.add({.name = "Z_EVENT", .planned = march(5), .status = 'S', .event = "Z_FILE_ARRIVED"});
  const Report report = system.report();
  EXPECT_THAT(findings(report, "job."), ElementsAre("job.overdue Z_LATE", "job.suspended TBTCO"));
  EXPECT_EQ(evidence(finding(report, "job.overdue"), "overdue_s"), "7200");
}

TEST(JobRules, BtcevtjobExcusesAJobThatWaitsForAnEvent) {
  const JobTables system = JobTables().add({"Z_WAITS", march(5), 'S'}).add({"Z_OTHER", march(12)});
  EXPECT_THAT(findings(system.report(), "job."), ElementsAre("job.overdue Z_WAITS"));
  const Files queue{{"events", "EVENTID,EVENTCOUNT,JOBNAME,JOBCOUNT\nZ_GO,120000AB,Z_WAITS,00000001\n"}};
  EXPECT_THAT(findings(system.report({"report"}, queue), "job."), IsEmpty());
}

TEST(JobRules, MissedRunsAreCountedButRestingWeekendsAreNot) {
  JobTables system = healthy_system();
  system.repeat(daily("Z_GAP", 2), 7, one_day).repeat(daily("Z_GAP", 11), 2, one_day);
  system.repeat(daily("Z_WORKDAYS", 2), 5, one_day).repeat(daily("Z_WORKDAYS", 9), 4, one_day);
  const Report report = system.report();
  EXPECT_THAT(findings(report, "job."), ElementsAre("job.missed_run Z_GAP"));
  // The 9th and the 10th.
  EXPECT_EQ(evidence(finding(report, "job.missed_run"), "missed_runs"), "2");
}

TEST(JobRules, DowntimeIsNotHeldAgainstEachJob) {
  JobTables system;
  for (const char* name : {"Z_A", "Z_B", "Z_C"}) {
    for (const int day : {2, 3}) system.repeat({name, march(day), 'F', 60, 0, one_hour}, 18, one_hour);
  }
  const Report report = system.report();
  EXPECT_THAT(findings(report, "job."), ElementsAre("job.silence 2026-03-02 17:05"));
}

TEST(JobRules, FailuresThatALaterRunHidesAreStillAWarning) {
  JobTables system = healthy_system();
  system.repeat({"Z_NIGHT", march(11, 20), 'A'}, 10, one_hour).repeat({"Z_NIGHT", march(12, 6)}, 3, one_hour);
  system.repeat(daily("Z_TWO", 9), 2, one_day).repeat(daily("Z_TWO", 11, 'A'), 2, one_day);
  system.repeat({"Z_TWO", march(9, 5)}, 4, one_day);
  EXPECT_THAT(findings(system.report(), "job.unreliable"),
              ElementsAre("job.unreliable Z_NIGHT", "job.unreliable Z_TWO"));
}

TEST(JobRules, OfficeHoursAreNoMissedRunsWhereThePeriodIsInferred) {
  const auto missed_with = [](int runs_on_the_tenth) {
    std::string list = "JobName;Status;Start date;Start time;Duration(sec.)\n";
    for (int day = 2; day <= 15; ++day) {
      for (int hour = 6; hour < 6 + (day == 10 ? runs_on_the_tenth : 14); ++hour)
        list += "Z_OFFICE;Finished;" + format_time(march(day, hour)).replace(10, 1, ";") + ";5\n";
    }
    const Report report = report_of({"jobs"}, {{"sm37", list}});
    return findings(report).empty() ? "0" : evidence(finding(report, "job.missed_run"), "missed_runs");
  };
  EXPECT_EQ(missed_with(14), "0");
  EXPECT_EQ(missed_with(11), "3");
}

TEST(JobRules, AJobThatOnlyAnEarlierExportHasIsNotOverdue) {
  const Files files{
      {"old", "02.03.2026   List   1\n" + JobTables().add({"Z_DELETED", march(5), 'S'}).tbtco()},
      {"new", "12.03.2026   List   1\n" + healthy_system().tbtco()}};
  EXPECT_THAT(findings(report_of({"jobs"}, files)), IsEmpty());
}

TEST(JobRules, OverlapNeedsARunThatBeginsWithinAnother) {
  JobTables system = healthy_system();
  system.repeat({"Z_LONG", march(12, 4), 'F', 70 * one_minute, 0, one_hour}, 3, one_hour);
  system.repeat({"Z_TIGHT", march(12, 5), 'F', one_hour, 0, one_hour}, 3, one_hour);
  const Report report = system.report();
  EXPECT_THAT(findings(report, "job.overlap"), ElementsAre("job.overlap Z_LONG"));
  EXPECT_EQ(evidence(finding(report, "job.overlap"), "longest_overlap_s"), "600");
}

TEST(JobRules, OnlyAProcessListOfItsInstanceSettlesAnActiveJob) {
  const JobTables system =
      healthy_system().add({.name = "Z_A", .planned = march(9), .status = 'R', .pid = 4711});
  const auto with = [&](const Files& list) { return findings(system.report({"report"}, list), "job."); };
  EXPECT_THAT(with({}), ElementsAre("job.suspect_running Z_A"));
  EXPECT_THAT(with(process_list("app1_TST_00", "Wait")), ElementsAre("job.stale_running Z_A"));
  EXPECT_THAT(with(process_list("app1_TST_00", "Run")), ElementsAre("job.long_running Z_A"));
  EXPECT_THAT(with(process_list("app2_TST_00", "Wait")), ElementsAre("job.suspect_running Z_A"));
}

TEST(JobRules, ALateStartIsBlamedOnTheJobsThatHeldTheProcesses) {
  JobTables system;
  for (const char* name : {"Z_HOG", "Z_PIG"}) system.repeat({name, march(9, 2), 'F', one_hour}, 3, one_day);
  system.repeat({"Z_VICTIM", march(9, 2, 10), 'F', 60, 50 * one_minute}, 3, one_day);
  system.add({"Z_LATE_ALONE", march(10, 12), 'F', 60, 50 * one_minute});
  const Report report = system.report();
  const Finding& shortage = finding(report, "job.saturation");
  EXPECT_EQ(shortage.subject, "02:00-03:00");
  EXPECT_EQ(evidence(shortage, "holders"), "Z_HOG, Z_PIG");
  EXPECT_EQ(evidence(shortage, "total_wait_s"), std::to_string(3 * 50 * 60));
  EXPECT_EQ(metric(report, "jobs.late_starts"), "4");
  EXPECT_EQ(metric(report, "jobs.late_for_lack_of_processes"), "3");

  const Files spare{{"config.toml", "[work_processes]\napp1_TST_00 = 6"}};
  EXPECT_THAT(findings(system.report({"report"}, spare), "job.saturation"), IsEmpty());
}

TEST(JobRules, AnAcceptedFindingIsNotRatedUntilItsDayHasPassed) {
  const auto until = [](const std::string& day) {
    return JobTables()
        .add({"Z_A", march(12), 'A'})
        .report({"jobs", "--whole", "TBTCO"},
                {{"config.toml", "[[accept]]\nrule = 'job.failing'\nsubject = 'Z_*'\nuntil = " + day}});
  };
  EXPECT_EQ(until("2026-03-12").accepted.size(), 1U);
  EXPECT_EQ(until("2026-03-12").rating, Rating::green);
  EXPECT_EQ(until("2026-03-11").rating, Rating::yellow);
}

}  // namespace basiscope::test
