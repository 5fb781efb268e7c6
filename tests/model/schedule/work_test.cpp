#include <fmt/format.h>

#include "support/schedule_table.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

/// Two process chains of three steps, at 01:00 and 04:00, from the 9th to the 18th. On the 18th the first
/// ends with its first step, which has `status`. The second is scheduled until `last_day`.
ScheduleTable two_chains(char status, int last_day = 19) {
  ScheduleTable system(march(9), march(18, 7));
  for (const int hour : {1, 4}) {
    for (int day = 9; day <= (hour == 1 ? 19 : last_day); ++day) {
      system.add("BI_PROCESS_TRIGGER", march(day, hour), every_day);
      const bool fails = day == 18 && hour == 1 && status != 'F';
      for (int step = 0; day < 19 && step < (fails ? 1 : 3); ++step)
        system.add("BI_PROCESS_DTP_LOAD", march(day, hour, 1 + 10 * step),
                   {{"EVENTID", "RSPROCESS"}, {"EVENTPARM", fmt::format("STEP{}AT{}", step, hour)}},
                   10 * one_minute, fails ? status : 'F');
    }
  }
  return system;
}

/// The chain ZPC_SALES ran well on the 17th. On the 18th its steps have `states`.
Files sales_logs(const std::string& states) {
  std::string steps =
      "LOG_ID,TYPE,VARIANTE,JOB_COUNT,BATCHDATE,BATCHTIME,STATE\nL1,TRIGGER,START,1,20260317,010000,F\n"
      "L1,DTP_LOAD,LOAD,2,20260317,010100,G\nL1,ADSOACT,ACTIVATE,3,20260317,011100,G\nL2,TRIGGER,START,4,"
      "20260318,010000,F\n";
  for (std::size_t i = 0; i < states.size(); ++i)
    steps += fmt::format("L2,{},{},20260318,0{}0100,{}\n", i < 2 ? "DTP_LOAD,LOAD" : "ADSOACT,ACTIVATE",
                         5 + i, 1 + i, states[i]);
  return {{"chains.csv",
           "CHAIN_ID,LOG_ID,DATUM,ZEIT,ANALYZED_STATUS\nZPC_SALES,L1,20260317,010000,G\nZPC_SALES,L2,"
           "20260318,010000,R\n"},
          {"steps.csv", steps}};
}

}  // namespace

TEST(Work, AnotherChainsRunMakesUpForNothing) {
  EXPECT_THAT(findings(report_of({"morning"}, two_chains('F').files())), IsEmpty());
  for (const Texts& left_out : {Texts{}, Texts{"SDLSTRT"}}) {
    const Report report = report_of({"morning"}, two_chains('A').files({}, left_out));
    EXPECT_THAT(findings(report),
                ElementsAre("job.chain_blocked BI_PROCESS_DTP_LOAD", "job.failing BI_PROCESS_DTP_LOAD"));
    EXPECT_EQ(evidence(report.findings.at(0), "blocked_jobs"), "2");
  }
  EXPECT_THAT(findings(report_of({"morning"}, two_chains('A').files({}, {"EVENT"}))),
              Contains("job.failing BI_PROCESS_DTP_LOAD"));
}

TEST(Work, OneScheduleOfASharedNameCanStop) {
  EXPECT_THAT(findings(report_of({"morning"}, two_chains('F', 16).files())),
              ElementsAre("job.missed_run BI_PROCESS_TRIGGER"));
}

TEST(Work, AScheduleThatWasMovedHasNotStopped) {
  ScheduleTable system(march(2), march(18, 7));
  for (int day = 2; day <= 19; ++day) {
    system.add("Z_TWICE", march(day, day < 12 ? 1 : 2), every_day);
    system.add("Z_TWICE", march(day, 5), every_day);
  }
  EXPECT_THAT(findings(report_of({"morning"}, system.files())), IsEmpty());
}

TEST(Work, StartsThatADowntimeHasDelayedAreNoScheduleOfTheirOwn) {
  ScheduleTable system(march(2), march(18, 7));
  for (int day = 2; day <= 19; ++day) {
    for (const int hour : {1, 2, 3})
      system.add("Z_SHARED", march(day, hour), every_day, 60, 'F', day == 10 ? (4 - hour) * one_hour : 0);
  }
  std::erase_if(system.rows, [](ScheduleTable::Cells& row) {
    return row["JOBNAME"] == "Z_PULSE" && row["SDLSTRTDT"] == "20260310" && row["SDLSTRTTM"] < "040000";
  });
  for (const Finding& each : report_of({"morning"}, system.files({}, {"SDLSTRT"})).findings)
    EXPECT_THAT(each.summary.text(), Not(HasSubstr("after 2026-03-10")));
}

TEST(Work, OneOfTwoSchedulesAtTheSameTimeCanStop) {
  ScheduleTable system(march(2), march(18, 7));
  for (const int last_day : {16, 19}) {
    for (int day = 2; day <= last_day; ++day) system.add("Z_TWINS", march(day, 1), every_day);
  }
  EXPECT_THAT(findings(report_of({"morning"}, system.files())), ElementsAre("job.missed_run Z_TWINS"));
}

TEST(Work, AnotherParameterIsOtherWork) {
  const auto after = [](const char* parameter) {
    ScheduleTable system(march(17), march(18, 7));
    system.add("Z_FILE_IN", march(18, 1), {{"EVENTID", "Z_FILE"}, {"EVENTPARM", "a.csv"}}, 60, 'A');
    system.add("Z_FILE_IN", march(18, 2), {{"EVENTID", "Z_FILE"}, {"EVENTPARM", parameter}});
    return report_of({"morning"}, system.files());
  };
  EXPECT_THAT(findings(after("b.csv")), ElementsAre("job.failing Z_FILE_IN"));
  EXPECT_THAT(findings(after("a.csv")), IsEmpty());
  EXPECT_THAT(rows(after("a.csv"), "excused", {"what", "job", "why"}),
              ElementsAre("cancelled|Z_FILE_IN|A later run of the same work finished at 2026-03-18 02:01."));
}

TEST(Work, ASuccessorIsExpectedAfterItsPredecessor) {
  const auto followed_until = [](int last_day) {
    ScheduleTable system(march(2), march(18, 7));
    for (int day = 2; day <= 19; ++day) {
      // On the 12th the first job took three hours.
      const Seconds runtime = day == 12 ? 3 * one_hour : 600;
      const std::string first = system.add("Z_FIRST", march(day, 1), every_day, runtime);
      if (day <= last_day || day == 19)
        system.add("Z_NEXT", day == 19 ? LocalTime() : march(day, 1) + runtime,
                   {{"EVENTID", "SAP_END_OF_JOB"}, {"EVENTPARM", first}});
    }
    return system.files();
  };
  EXPECT_THAT(rows(report_of({"schedule", "calendar", "--days", "1", "--name", "Z_NEXT"}, followed_until(18)),
                   "calendar", {"expected_start", "basis"}),
              ElementsAre("2026-03-19T01:10:00|its predecessor"));
  EXPECT_THAT(findings(report_of({"morning"}, followed_until(17))), ElementsAre("job.missed_run Z_NEXT"));
}

TEST(ProcessChains, TheLogsNameTheChainItsStepAndWhatDidNotRun) {
  const Report report = report_of({"morning"}, sales_logs("R"));
  EXPECT_THAT(findings(report), ElementsAre("job.chain_blocked ZPC_SALES"));
  EXPECT_EQ(evidence(report.findings.at(0), "failed_steps"), "LOAD (DTP_LOAD)");
  EXPECT_EQ(evidence(report.findings.at(0), "blocked"), "ACTIVATE (ADSOACT)");
}

TEST(ProcessChains, AStepThatCannotBeReadIsNotGreen) {
  EXPECT_THAT(findings(report_of({"morning"}, sales_logs("RG7"))), Contains(HasSubstr("input.unjudged")));
}

TEST(ProcessChains, ARepeatedStepHasMadeUpForItsFailure) {
  EXPECT_EQ(report_of({"morning"}, sales_logs("RGG")).rating, Rating::green);
}

TEST(ProcessChains, OneThatHangsOrLosesAStepMissesItsDeadline) {
  for (const char* states : {"A", "G"}) {
    Files files = sales_logs(states);
    files.front().second.replace(files.front().second.size() - 2, 1, "A");
    files.emplace_back("config.toml", "[[job]]\nmatch = 'ZPC_SALES'\ndeadline = '05:00'");
    const Report report = report_of({"morning", "--now", "2026-03-18T07:00"}, files);
    EXPECT_THAT(findings(report), Contains("job.deadline ZPC_SALES")) << states;
    EXPECT_EQ(warnings(report), "");
  }
}

TEST(Work, AnotherDailyTimeMakesUpForNothingButARepeatDoes) {
  const auto with_repeat = [](bool is_repeated) {
    ScheduleTable system(march(2), march(18, 7));
    for (int day = 2; day <= 18; ++day) {
      system.add("Z_PAY", march(day, 1), {}, 600, day == 18 ? 'A' : 'F');
      system.add("Z_PAY", march(day, 5));
    }
    if (is_repeated) system.add("Z_PAY", march(18, 1, 40));
    return findings(report_of({"morning"}, system.files()));
  };
  EXPECT_THAT(with_repeat(false), ElementsAre("job.failing Z_PAY"));
  EXPECT_THAT(with_repeat(true), IsEmpty());
}

TEST(Work, AWaitingRunOfAnEarlierExportIsNotOverdue) {
  Files files = ScheduleTable(march(2), march(17, 7)).files();
  files.front().first = "yesterday.csv";
  const Report report =
      report_of({"morning"}, ScheduleTable(march(2), march(18, 7)).files(files, {"JOBCOUNT"}));
  EXPECT_THAT(findings(report), IsEmpty());
}

TEST(Work, AFailureBeforeEasterStillCountsAfterIt) {
  ScheduleTable system(march(20), march(38, 7));
  for (const int day : {26, 27, 30, 31, 32, 33, 38})
    system.add("Z_BILL", march(day, 19), every_workday, 60, day == 33 ? 'A' : 'F');
  EXPECT_THAT(findings(report_of({"morning"}, system.files())), ElementsAre("job.failing Z_BILL"));
}

TEST(ProcessChains, AHistoryKeepsLogsCalendarsAndParameters) {
  const TestHistory history;
  Files more = sales_logs("R");
  more.push_back(tfacs_with({march(19)}));
  const Files files = two_chains('A').files(more);
  history.add(files);
  EXPECT_EQ(findings(history.ask({"morning"})), findings(report_of({"morning"}, files)));
  EXPECT_THAT(findings(history.ask({"morning"})), Contains("job.chain_blocked ZPC_SALES"));
}

}  // namespace basiscope::test
