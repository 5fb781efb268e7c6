#include <fmt/format.h>

#include "support/schedule_table.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

const std::string day_and_night =
    "SETNAME,SETTYPE,STARTDATE,STARTTIME,ENDDATE,ENDTIME,MODENAME\n"
    "S,,00000000,060000,00000000,195959,DAY\nS,,00000000,200000,00000000,060000,NIGHT\n";

Files mode_tables(const std::string& processes, const std::string& times = day_and_night) {
  return {{"TPFID.csv", "BANAME,APSERVER,WPNOBTC,WPNOBTCA\n" + processes}, {"BTCOMSET.csv", times}};
}

/// Three jobs of an hour are planned for 10:00, and three for 22:00. By day, the third waits for an hour.
JobTables three_twice_a_day() {
  JobTables jobs;
  for (int i = 0; i < 3; ++i) {
    jobs.repeat({fmt::format("Z_DAY_{:c}", 'A' + i), march(2, 10), 'F', one_hour, i == 2 ? one_hour : 0}, 4,
                one_day);
    jobs.repeat({fmt::format("Z_NIGHT_{:c}", 'A' + i), march(2, 22), 'F', one_hour}, 4, one_day);
  }
  return jobs;
}

const std::string two_by_day = "DAY,app1_TST_00,3,1\nNIGHT,app1_TST_00,3,0\n";
const Texts replay_of_all{"schedule", "replay", "--since", "2026-03-02"};

}  // namespace

TEST(OperationModes, GiveTheReplayItsProcessesAndTheReserveOfEachMode) {
  const JobTables jobs = three_twice_a_day();
  // One late start on each of four days, and none at night.
  EXPECT_EQ(number(jobs.report(replay_of_all, mode_tables(two_by_day)), "schedule.late_starts"), 4);
  const TestHistory history;
  history.add(jobs.files(mode_tables(two_by_day)));
  const Report report = history.ask({"report"});
  EXPECT_THAT(rows(report, "servers", {"processes", "source"}), ElementsAre("3|The operation modes"));
  EXPECT_EQ(evidence(finding(report, "job.saturation"), "reserved_for_a"), "1");
}

TEST(OperationModes, AnExceptionHoldsOnItsDayAlone) {
  const Files tables = mode_tables(two_by_day, day_and_night + "E,X,20260303,060000,20260303,200000,NIGHT\n");
  EXPECT_EQ(number(three_twice_a_day().report(replay_of_all, tables), "schedule.late_starts"), 4 - 1);
}

TEST(OperationModes, GiveWayToTheConfig) {
  Files files = mode_tables(two_by_day);
  files.emplace_back("config.toml", "[[server]]\nname = \"app1_TST_00\"\nprocesses = 9\n");
  EXPECT_THAT(rows(three_twice_a_day().report({"report"}, files), "servers", {"processes", "source"}),
              ElementsAre("9|The config"));
}

TEST(OperationModes, AreNotUsedIfTheRunsDisproveThemOrTheTimetableHasAHole) {
  for (const char* processes :
       {"DAY,app1_TST_00,2,0\nNIGHT,app1_TST_00,1,0\n", "DAY,app1_TST_00,20,0\nNIGHT,app1_TST_00,20,0\n"})
    EXPECT_THAT(warnings(three_twice_a_day().report({"report"}, mode_tables(processes))),
                HasSubstr("do not fit its operation modes"));
  const Report report = three_twice_a_day().report(
      {"report"}, mode_tables(two_by_day, "STARTTIME,ENDTIME,MODENAME\n060000,200000,DAY\n"));
  EXPECT_THAT(texts_of(report.assumptions), Contains(HasSubstr("for the whole day")));
}

TEST(OperationModes, GiveTheCalendarItsProcesses) {
  const Report report = three_twice_a_day().report(
      {"schedule", "calendar", "--days", "2"}, mode_tables("DAY,app1_TST_00,2,0\nNIGHT,app1_TST_00,7,0\n"));
  EXPECT_THAT(rows(report, "calendar_days", {"peak_hour", "processes"}), Contains("10:00|2"));
}

TEST(LatestStart, ThatPassesWithinAWindowIsNamed) {
  ScheduleTable system(march(2), march(9, 12));
  for (int day = 2; day <= 10; ++day) system.add("Z_DAILY", march(day, 3), every_day);
  system.rows.back()["LASTSTRTDT"] = "20260310";
  system.rows.back()["LASTSTRTTM"] = "040000";
  const auto verdict = [&](const char* length) {
    return report_of({"schedule", "window", "--start", "2026-03-11T02:30", "--length", length},
                     system.files())
        .verdict.text();
  };
  // The run of 03:00 may start until 04:00.
  EXPECT_THAT(verdict("2h"), HasSubstr("must be planned again: Z_DAILY"));
  EXPECT_THAT(verdict("1h"), Not(HasSubstr("must be planned again")));
}

TEST(ServerGroups, KeepAJobWaitingWhileAnInstanceOutsideIsFree) {
  ScheduleTable system(march(2), march(4, 12));
  system.rows.clear();
  for (const int day : {2, 3}) {
    system.add("Z_FIRST", march(day, 10), {{"REAXSERVER", "a_TST_00"}, {"TGTSRVGRP", "0A1B"}}, one_hour);
    system.add("Z_SECOND", march(day, 10, 5), {{"REAXSERVER", "a_TST_00"}, {"TGTSRVGRP", "0A1B"}}, one_hour,
               'F', 55 * one_minute);
    system.add("Z_FREE", march(day, 15), {{"REAXSERVER", "b_TST_00"}});
  }
  const auto late_starts = [&](const std::string& members) {
    const TestHistory history;
    history.add(system.files({{"TSRVLST.csv", "GUID,GRPNAME,APPSRVNAME\n" + members}}));
    return number(history.ask(replay_of_all), "schedule.late_starts");
  };
  EXPECT_EQ(late_starts("0A1B,FI,a_TST_00\n0C2D,SD,b_TST_00\n"), 2);
  EXPECT_EQ(late_starts("0A1B,FI,a_TST_00\n0A1B,FI,b_TST_00\n"), 0);
}

TEST(LatestStart, OnceItHasPassedEndsASeriesAlsoInAHistory) {
  ScheduleTable system(march(2), march(9, 12));
  for (int day = 2; day < 9; ++day) system.add("Z_DAILY", march(day, 3), every_day);
  system.add("Z_DAILY", march(10, 3), every_day);
  system.rows.back()["SDLSTRTDT"] = system.rows.back()["LASTSTRTDT"] = "20260309";
  system.rows.back()["LASTSTRTTM"] = "050000";
  const TestHistory history;
  history.add(system.files());
  const Report report = history.ask({"report"});
  EXPECT_EQ(finding(report, "job.overdue").severity, Severity::critical);
  EXPECT_THAT(finding(report, "job.overdue").summary.text(),
              HasSubstr("not to start after 2026-03-09 05:00"));
}

}  // namespace basiscope::test
