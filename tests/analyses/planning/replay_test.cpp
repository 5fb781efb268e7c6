#include <fmt/core.h>

#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

Files one_process(const std::string& more = "") {
  return {{"config.toml", "[[server]]\nname = 'app1_TST_00'\nprocesses = 1\n" + more}};
}

/// Each night, Z_LONG holds the process from 01:00 to 03:00. Z_FIRST waits from 02:00, and Z_SECOND follows
/// it and ends at 04:00.
JobTables tight_nights(int days = 1) {
  JobTables system;
  for (int day = 2; day < 2 + days; ++day) {
    system.add({"Z_LONG", march(day, 1), 'F', 2 * one_hour, 0, one_day})
        .add({"Z_FIRST", march(day, 2), 'F', 30 * one_minute, one_hour})
        .add({.name = "Z_SECOND", .planned = march(day, 3, 30), .runtime = 30 * one_minute, .follows = true});
  }
  return system;
}

Report replay_with(Texts options, const JobTables& system = tight_nights(), const std::string& config = "") {
  options.insert(options.begin(), {"schedule", "replay"});
  return system.report(options, one_process(config));
}

std::string waiting_with(const Texts& options, const JobTables& system = tight_nights()) {
  return metric(replay_with(options, system), "schedule.late_wait_s");
}

/// Three jobs run each hour from 04:00 on the 2nd of March, a minute apart. The system is down until
/// 14:00, and each makes up the run that was due at about 10:00.
JobTables with_a_downtime(JobTables system = {}) {
  for (int hour = 4; hour < 24; ++hour) {
    for (int job = 0; job < 3 && (hour <= 10 || hour > 14); ++job)
      system.add({fmt::format("Z_HOURLY_{}", "ABC"[job]), march(2, hour, job), 'F', 30,
                  hour == 10 ? 4 * one_hour : 0, one_hour});
  }
  return system;
}

}  // namespace

TEST(Replay, WithoutAChangeItIsWhatHappened) {
  const Report report = replay_with({});
  EXPECT_THAT(rows(report, "replay", {"runs", "late_starts", "late_wait_s"}),
              ElementsAre("3|1|3600", "3|1|3600"));
  EXPECT_THAT(report.verdict.text(), HasSubstr("matches"));
  EXPECT_THAT(rows(report, "replay_sweep", {"more", "late_wait_s"}), ElementsAre("0|3600", "1|0"));
}

TEST(Replay, SaysWhenItDoesNotMatch) {
  const Report report = tight_nights().report(
      {"schedule", "replay"}, {{"config.toml", "[[server]]\nname = 'app1_TST_00'\nprocesses = 5"}});
  EXPECT_THAT(report.verdict.text(), HasSubstr("DOES NOT MATCH"));
  EXPECT_THAT(warnings(report), HasSubstr("do not rely"));
}

TEST(Replay, EachWhatIfHasItsEffect) {
  EXPECT_EQ(waiting_with({"--add-processes", "1"}), "0");
  EXPECT_EQ(waiting_with({"--add-processes", "app1*=1", "--reserve", "1"}), "3600");
  EXPECT_EQ(
      waiting_with({"--add-processes", "1", "--reserve", "1", "--class", "Z_FIRST=A", "--drop", "Z_SECOND"}),
      "0");
  EXPECT_EQ(waiting_with({"--move", "Z_LONG=00:20"}), "1200");
  EXPECT_EQ(waiting_with({"--drop", "z_long"}), "0");
  EXPECT_EQ(waiting_with({"--grow", "50%"}), "7200");
  EXPECT_EQ(waiting_with({"--grow", "Z_FIRST=50"}), "3600");
}

TEST(Replay, ASuccessorMovesWithItsChain) {
  const Report report = replay_with({"--add-processes", "1"}, tight_nights(),
                                    "[[job]]\nmatch = 'Z_SECOND'\ndeadline = '03:30'");
  EXPECT_THAT(rows(report, "replay_chains", {"job", "end", "end_after"}), ElementsAre("Z_FIRST|04:00|03:00"));
  EXPECT_THAT(rows(report, "replay_deadlines", {"job", "missed", "missed_after"}),
              ElementsAre("Z_SECOND|1|0"));
  EXPECT_THAT(failure_of([] { replay_with({"--move", "Z_SECOND=05:00"}); }), HasSubstr("Move Z_FIRST"));
}

TEST(Replay, AJobWithADateInItsNameMovesAsOne) {
  JobTables system;
  for (int day = 2; day < 5; ++day)
    system.add({fmt::format("Z_LOAD_2026030{}", day), march(day, 1), 'F', 2 * one_hour})
        .add({"Z_WAITS", march(day, 2), 'F', one_minute, one_hour});
  EXPECT_EQ(waiting_with({"--move", "Z_LOAD_20260303=05:00"}, system), "0");
}

TEST(Replay, AChangeThatMeansNothingIsRefused) {
  EXPECT_THAT(failure_of([] { replay_with({"--drop", "Z_LNOG"}); }), HasSubstr("no such job"));
  EXPECT_THAT(failure_of([] { replay_with({"--add-processes", "app2=1"}); }), HasSubstr("such an instance"));
  EXPECT_THAT(failure_of([] { replay_with({"--grow", "0.2"}); }), HasSubstr("PERCENT"));
}

TEST(Replay, NamesTheColumnsThatItLacks) {
  EXPECT_THAT(failure_of([] {
                report_of({"schedule", "replay"},
                          {{"tbtco.csv",
                            "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\n"
                            "Z_A,00000001,F,20260302,010000,20260302,020000\n"}});
              }),
              HasSubstr("SDLSTRTDT, SDLSTRTTM, REAXSERVER"));
}

TEST(Optimize, MeetsADeadlineAndTriesTheMoveOnLaterDays) {
  const Report report = tight_nights(6).report(
      {"schedule", "optimize"}, one_process("[[job]]\nmatch = 'Z_SECOND'\ndeadline = '03:30'\n"
                                            "[[job]]\nmatch = 'Z_LONG'\nmay_start = '01:00-03:00'"));
  EXPECT_THAT(rows(report, "moves", {"job", "from", "to", "instruction"}),
              ElementsAre(testing::StartsWith("Z_LONG|01:00|03:00|In SM37")));
  EXPECT_EQ(metric(report, "schedule.missed_deadlines"), "0");
  EXPECT_EQ(number(report, "schedule.held_out_gain"), 1);
  EXPECT_EQ(metric(report, "schedule.equal_processes"), "1");
}

TEST(Optimize, MovesNothingWithoutLeave) {
  const Report report = tight_nights().report({"schedule", "optimize"}, one_process());
  EXPECT_EQ(metric(report, "schedule.moves"), "0");
  EXPECT_THAT(report.verdict.text(), HasSubstr("No job may move"));
}

TEST(Optimize, IsAsGoodAsBruteForce) {
  constexpr int movable = 3;
  const Texts times{"01:00", "01:15", "01:30", "01:45"};
  const std::string config =
      "[[job]]\nmatch = 'Z_B'\ndeadline = '02:10'\n"
      "[[job]]\nmatch = 'Z_+'\nmay_start = '01:00-01:45'";
  for (int seed = 1; seed <= 6; ++seed) {
    JobTables system = JobTables().add({"Z_EARLY", march(2, 0)}).add({"Z_LATE", march(2, 6)});
    std::vector<TestRun> runs{{"Z_FIXED", march(2, 1, 20), 'F', 9 * one_minute}};
    for (int job = 0; job < movable; ++job)
      runs.push_back({fmt::format("Z_{:c}", 'A' + job), march(2, 1, 5 + seed * job * 10 % 40), 'F',
                      (6 + seed * (job + 3) * 7 % 23) * one_minute});
    // They really waited for the one process, so that the replay matches.
    std::stable_sort(runs.begin(), runs.end(),
                     [](const TestRun& a, const TestRun& b) { return a.planned < b.planned; });
    LocalTime free_from;
    for (TestRun& run : runs) {
      run.delay = std::max<Seconds>(0, free_from - run.planned);
      free_from = run.planned + run.delay + run.runtime;
      system.add(run);
    }
    // A move must save two minutes.
    const auto cost = [](const Report& report, double moves) {
      return std::pair(number(report, "schedule.missed_deadlines"),
                       number(report, "schedule.late_wait_s") + 120 * moves);
    };
    std::pair least(1e9, 0.0);
    for (std::size_t choice = 0; choice < 125; ++choice) {
      Texts options;
      for (std::size_t job = 0, rest = choice; job < movable; ++job, rest /= 5) {
        if (rest % 5 < times.size())
          options.insert(options.end(), {"--move", fmt::format("Z_{}={}", "ABC"[job], times[rest % 5])});
      }
      least = std::min(least,
                       cost(replay_with(options, system, config), static_cast<double>(options.size()) / 2));
    }
    const Report found = system.report({"schedule", "optimize"}, one_process(config));
    EXPECT_EQ(cost(found, number(found, "schedule.moves")), least) << "seed " << seed;
  }
}

TEST(Replay, ARunThatIsDroppedOrCancelledMissesItsDeadline) {
  const std::string config = "[[job]]\nmatch = 'Z_SECOND'\ndeadline = '06:00'\ncritical = true";
  const Report dropped = replay_with({"--drop", "Z_FIRST"}, tight_nights(), config);
  EXPECT_THAT(rows(dropped, "replay_deadlines", {"missed", "missed_after"}), ElementsAre("0|1"));
  EXPECT_THAT(dropped.verdict.text(), HasSubstr("1 deadline is missed, against 0"));
  EXPECT_THAT(warnings(dropped), HasSubstr("Z_SECOND (critical)"));
  EXPECT_EQ(
      metric(replay_with({"--whole", "TBTCO"}, JobTables().add({"Z_SECOND", march(2, 1), 'A', 60}), config),
             "schedule.missed_deadlines"),
      "1");
}

TEST(Replay, AMistypedJobOfTheConfigAndASecondMoveAreNamed) {
  EXPECT_THAT(
      warnings(replay_with({}, tight_nights(), "[[job]]\nmatch = 'Z_LNOG'\nmay_start = '00:00-06:00'")),
      HasSubstr("Z_LNOG"));
  EXPECT_THAT(failure_of([] {
                replay_with({"--move", "Z_LONG=00:20", "--move", "Z_L*=05:00"});
              }),
              HasSubstr("moved twice"));
}

TEST(Replay, TheSweepCountsFromTodaysProcesses) {
  EXPECT_THAT(rows(replay_with({"--add-processes", "1"}), "replay_sweep", {"more", "late_wait_s"}),
              ElementsAre("0|3600", "1|0"));
}

TEST(Optimize, AMissedDeadlineIsNotMadeWorse) {
  // Starting at 03:30 would end the waiting, but no allowed time brings the chain's end before 04:00.
  const Report report =
      tight_nights().report({"schedule", "optimize"},
                            one_process("[[job]]\nmatch = 'Z_FIRST'\nmay_start = "
                                        "'03:30-05:00'\n[[job]]\nmatch = 'Z_SECOND'\ndeadline = '03:30'"));
  EXPECT_EQ(metric(report, "schedule.moves"), "0");
  EXPECT_THAT(report.verdict.text(), HasSubstr("1 more process would meet all deadlines"));
}

TEST(Optimize, AMoveAcrossMidnightSaysToChangeTheDate) {
  const Report report =
      tight_nights(3).report({"schedule", "optimize", "--may-start", "Z_LONG=22:00-23:00"}, one_process());
  EXPECT_THAT(rows(report, "moves", {"instruction"}), ElementsAre(HasSubstr("23:00 of the day before")));
}

TEST(Optimize, AdvisesNoMoveFromAReplayThatDoesNotMatch) {
  // The replay has Z_FIRST wait for an hour, but it really started on time.
  JobTables system;
  system.add({"Z_LONG", march(2, 1), 'F', 2 * one_hour, 0, one_day}).add({"Z_FIRST", march(2, 2)});
  const Report report =
      system.report({"schedule", "optimize", "--may-start", "Z_LONG=00:00-06:00"}, one_process());
  EXPECT_EQ(number(report, "schedule.moves"), 0);
  EXPECT_THAT(report.verdict.text(), HasSubstr("no move is advised"));
}

TEST(Optimize, AdvisesNoMoveThatFailsOnTheLaterDays) {
  JobTables system = tight_nights(4);
  system.repeat({"Z_LONG", march(6, 1), 'F', 2 * one_hour, 0, one_day}, 4, one_day);
  const Report report =
      system.report({"schedule", "optimize", "--may-start", "Z_LONG=00:00-06:00"}, one_process());
  EXPECT_EQ(number(report, "schedule.moves"), 0);
  EXPECT_THAT(report.verdict.text(), HasSubstr("bring nothing on the later ones"));
}

TEST(Replay, CallsNoDeadlineSafeWithoutKnowingTheSuccessors) {
  Files files = tight_nights().files(one_process("[[job]]\nmatch = 'Z_SECOND'\ndeadline = '05:00'\n"));
  files[0].second.replace(files[0].second.find("EVENTPARM"), 9, "REMARK");
  const Report report = report_of({"schedule", "replay", "--move", "Z_FIRST=04:45"}, files);
  EXPECT_THAT(report.verdict.text(), HasSubstr("Whether the deadlines hold is not known"));
}

TEST(Replay, ADowntimeIsNoReasonForMoreProcesses) {
  for (const char* command : {"replay", "optimize"}) {
    const Report report = with_a_downtime().report({"schedule", command}, one_process());
    EXPECT_THAT(report.verdict.text(), HasSubstr("to Monday 2026-03-02 14:00, which explains 100 % of the "
                                                 "waiting. More processes would not have helped"));
    EXPECT_EQ(metric(report, "schedule.downtime_wait_s"), metric(report, "schedule.late_wait_s"));
    EXPECT_EQ(report.metric("schedule.useful_processes"), nullptr);
    EXPECT_EQ(report.metric("schedule.equal_processes"), nullptr);
    EXPECT_EQ(report.table("replay_sweep"), nullptr);
  }
}

TEST(Replay, ADowntimeDoesNotHideAShortage) {
  JobTables system;
  system.add({"Z_LONG", march(2, 1), 'F', 2 * one_hour})
      .add({"Z_WAITS", march(2, 2), 'F', one_minute, one_hour});
  const Report report = replay_with({}, with_a_downtime(system));
  EXPECT_THAT(report.verdict.text(), HasSubstr("Without that, 1 run starts late and waits 1 h in all"));
  EXPECT_THAT(rows(report, "replay_sweep", {"more", "late_wait_s"}), ElementsAre("0|3600", "1|0"));
  EXPECT_THAT(report.chart("timeline")->title.text(), HasSubstr("Monday 2026-03-02 02:00"));
}

TEST(Replay, DrawsTheNightThatIsAskedFor) {
  const Report report = replay_with({"--night", "2026-03-02"}, tight_nights(3));
  EXPECT_THAT(rows(report, "replay_nights", {"night", "weekday", "late_wait_s"}),
              ElementsAre("2026-03-03|Tuesday|3600", "2026-03-02|Monday|3600", "2026-03-01|Sunday|3600"));
  Texts bars;
  for (const Row& row : report.chart("timeline")->rows) bars.push_back(row[3].exact() + '|' + row[6].exact());
  EXPECT_THAT(bars, ElementsAre("Z_LONG|2026-03-03T01:00:00", "Z_FIRST|2026-03-03T02:00:00", "Z_SECOND|"));
  EXPECT_THAT(rows(report, "replay_jobs", {"job", "planned"}), ElementsAre("Z_FIRST|02:00", "Z_LONG|01:00"));
  EXPECT_THAT(failure_of([] { replay_with({"--night", "2026-03-09"}); }), HasSubstr("not in the period"));
}

TEST(Optimize, AWildcardNeverWidensTheTimeOfAJob) {
  // Z_FIRST would not wait at 03:00 or at 00:30, but it may start only while Z_LONG runs.
  const std::string wide = "[[job]]\nmatch = 'Z_F*'\nmay_start = '00:00-06:00'\n";
  const auto target = [](const std::string& config, const Texts& words = {"schedule", "optimize"}) {
    return rows(tight_nights().report(words, one_process(config)), "moves", {"job", "to"});
  };
  for (const char* pattern : {"Z_FIRST", "Z_FIR*"}) {
    const std::string own = fmt::format("[[job]]\nmatch = '{}'\nmay_start = '02:00-02:30'\n", pattern);
    EXPECT_THAT(target(wide + own), ElementsAre("Z_FIRST|02:30"));
    EXPECT_THAT(target(own + wide), ElementsAre("Z_FIRST|02:30"));
    EXPECT_THAT(target(own, {"schedule", "optimize", "--may-start", "Z_F*=00:00-06:00"}),
                ElementsAre("Z_FIRST|02:30"));
  }
}

TEST(Optimize, ListsNoMoveThatGainsNothingOverThePeriod) {
  // Z_BIG holds Z_ONCE up for 9 minutes on one of the days that choose the moves. That is worth a move over
  // those three days (6 minutes), and not over all five (10 minutes).
  JobTables system = tight_nights(6);
  system.repeat({"Z_BIG", march(2, 10), 'F', one_hour, 0, one_day}, 5, one_day)
      .add({"Z_ONCE", march(3, 10, 51), 'F', one_minute, 9 * one_minute});
  const Report report = system.report(
      {"schedule", "optimize", "--may-start", "Z_LONG=00:00-06:00", "--may-start", "Z_BIG=08:00-12:00"},
      one_process());
  EXPECT_THAT(rows(report, "moves", {"job"}), ElementsAre("Z_LONG"));
  EXPECT_THAT(report.verdict.text(), testing::StartsWith("Move Z_LONG from 01:00 to "));
}

TEST(Timeline, HasALateStartHoweverOldItIs) {
  JobTables system;
  system.add({"Z_OLD", march(2, 1), 'F', one_minute, 3 * one_day})
      .add({"Z_NEW", march(2, 1) + 120 * one_day});
  const Report report =
      system.report({"timeline", "--since", "2026-03-02T00:00", "--until", "2026-03-05T02:00"});
  ASSERT_NE(report.chart("timeline"), nullptr);
  EXPECT_EQ(report.chart("timeline")->rows.at(0)[3].exact(), "Z_OLD");
  EXPECT_THAT(rows(report, "late_starts", {"start"}), ElementsAre("2026-03-05T01:00:00"));
}

}  // namespace basiscope::test
