#include "support/schedule_table.hpp"

namespace basiscope::test {
namespace {

/// Z_BILL runs at 05:00 on workdays from the 2nd to `last_day`, but not on Wednesday the 18th.
ScheduleTable with_a_holiday(LocalTime now, const ScheduleTable::Cells& cells = every_workday,
                             int last_day = 19) {
  ScheduleTable system(march(2), now);
  for (int day = 2; day <= last_day; ++day) {
    if (march(day).weekday() < 5 && day != 18) system.add("Z_BILL", march(day, 5), cells);
  }
  return system;
}

const Files billing_deadline{
    {"config.toml", "[[job]]\nmatch = 'Z_BILL'\ncritical = true\ndeadline = '06:00'"}};

Texts coming(const Files& files, const char* days, const char* name = "Z_BILL") {
  return rows(report_of({"schedule", "calendar", "--days", days, "--name", name}, files), "calendar",
              {"expected_start"});
}

}  // namespace

TEST(Holidays, OneThatSapSkippedIsExcusedAndShown) {
  const Report report = report_of({"morning"}, with_a_holiday(march(18, 7)).files(billing_deadline));
  EXPECT_EQ(report.rating, Rating::green);
  EXPECT_THAT(rows(report, "excused", {"what", "job", "runs"}), ElementsAre("did not run|Z_BILL|1"));
  EXPECT_THAT(rows(report, "excused", {"why"}).at(0), HasSubstr("SAP left out 2026-03-18"));
}

TEST(Holidays, ADayOnWhichTheCalendarsOtherJobsRanIsNone) {
  ScheduleTable system = with_a_holiday(march(18, 7));
  for (int day = 9; day <= 19; ++day) {
    if (march(day).weekday() < 5) system.add("Z_OTHER", march(day, 4), every_workday);
  }
  EXPECT_THAT(findings(report_of({"morning"}, system.files())), ElementsAre("job.missed_run Z_BILL"));
}

TEST(Holidays, TfacsOrTheConfigSettleThemForAnExternalJob) {
  const ScheduleTable system = with_a_holiday(march(18, 9), {}, 17);
  const auto found_with = [&](const Files& more) {
    return findings(report_of({"morning"}, system.files(more)));
  };
  EXPECT_THAT(found_with({}), ElementsAre("job.missed_run Z_BILL"));
  EXPECT_THAT(found_with({tfacs_with({march(18)})}), IsEmpty());
  EXPECT_THAT(found_with({tfacs_with({march(19)})}), ElementsAre("job.missed_run Z_BILL"));
  EXPECT_THAT(found_with({{"config.toml", "[[calendar]]\nholidays = [2026-03-18]"}}), IsEmpty());
}

TEST(Holidays, AreLearnedIfAllWorkdayJobsRestWhileTheDailyOnesRun) {
  const auto found_with = [](int last_day_of_daily) {
    ScheduleTable system(march(2), march(18, 9));
    for (int day = 2; day <= 18; ++day) {
      for (const char* name : {"Z_A", "Z_B", "Z_C"}) {
        if (march(day).weekday() < 5 && day < 18) system.add(name, march(day, 5));
      }
      if (day <= last_day_of_daily) system.add("Z_DAILY", march(day, 5));
    }
    return findings(report_of({"morning"}, system.files())).size();
  };
  EXPECT_EQ(found_with(18), 0);
  EXPECT_EQ(found_with(17), 4);
}

TEST(Timetables, AJobWithoutASuccessorHasStoppedWhateverItsCalendar) {
  const ScheduleTable system = with_a_holiday(march(18, 7), every_workday, 16);
  for (const Texts& left_out : {Texts{}, Texts{"SDLSTRT"}}) {
    const Report report = report_of({"morning"}, system.files({tfacs_with({march(18)})}, left_out));
    EXPECT_THAT(findings(report), ElementsAre("job.missed_run Z_BILL"));
    EXPECT_THAT(report.findings.at(0).summary.text(), HasSubstr("SAP will not start it again"));
  }
}

TEST(Timetables, AReleasedRunWithoutATimeHidesNoMissingNight) {
  ScheduleTable system(march(2), march(18, 7));
  for (int day = 2; day <= 19; ++day) {
    if (day != 18) system.add("Z_BILL", march(day, 1), every_day);
  }
  EXPECT_THAT(findings(report_of({"morning"}, system.files({}, {"SDLSTRT"}))),
              ElementsAre("job.missed_run Z_BILL"));
  EXPECT_THAT(findings(report_of({"morning"}, with_a_holiday(march(18, 7)).files({}, {"SDLSTRT"}))),
              IsEmpty());
}

TEST(Timetables, FollowSapsExampleOfTheLastWorkdayOfAMonth) {
  const LocalTime new_years_eve = march(-59, 20);
  ScheduleTable system(new_years_eve - one_day, new_years_eve - one_hour);
  system.add("Z_BILL", new_years_eve,
             {{"PERIODIC", "X"}, {"PRDMONTHS", "1"}, {"CALENDARID", "01"}, {"PRDBEHAV", "B"}});
  EXPECT_THAT(coming(system.files({tfacs_with({})}), "60"),
              ElementsAre("2025-12-31T20:00:00", "2026-01-30T20:00:00", "2026-02-27T20:00:00"));
}

TEST(Timetables, TakeBackTheCorrectionsOfAMovedStart) {
  ScheduleTable system(march(-3), march(-2));
  system.add("Z_BILL", march(-1, 20),
             {{"PERIODIC", "X"},
              {"PRDMONTHS", "1"},
              {"CALENDARID", "01"},
              {"PRDBEHAV", "B"},
              {"CALCORRECT", "1-"},
              {"EOMCORRECT", "3"}});
  EXPECT_THAT(coming(system.files(), "35"), ElementsAre("2026-02-27T20:00:00", "2026-03-31T20:00:00"));
}

TEST(Timetables, CountTheNthWorkdayFromEitherEnd) {
  const auto in_april = [](const char* direction, int day) {
    ScheduleTable system(march(1), march(2));
    system.add("Z_BILL", march(day, 5),
               {{"PERIODIC", "X"},
                {"PRDMONTHS", "1"},
                {"PRDDAYS", "3"},
                {"PRDMINS", direction},
                {"EMERGMODE", "W"},
                {"CALENDARID", "01"}});
    // Good Friday and Easter Monday.
    return coming(system.files({tfacs_with({march(34), march(37)})}), "60").at(1);
  };
  EXPECT_EQ(in_april("1", 4), "2026-04-07T05:00:00");
  EXPECT_EQ(in_april("2", 27), "2026-04-28T05:00:00");
}

TEST(Timetables, RunsInARowAreOneDailyPieceOfWork) {
  const auto until = [](int last_day) {
    ScheduleTable system(march(2), march(18, 7));
    for (int day = 2; day <= last_day; ++day) {
      for (int nth = 0; nth < 4; ++nth) system.add("Z_BILL", march(day, 1, 2 * nth));
    }
    return system.files();
  };
  EXPECT_THAT(findings(report_of({"morning"}, until(18))), IsEmpty());
  EXPECT_EQ(coming(until(18), "2").size(), 2 * 4);
  EXPECT_EQ(evidence(finding(report_of({"morning"}, until(17)), "job.missed_run"), "missed_runs"), "1");
}

TEST(Timetables, AnIncidentIsNoPatternButTwoSlowRunsAre) {
  const auto next_run = [](int slow_from) {
    ScheduleTable system(march(2), march(18, 20));
    for (int day = 2; day <= 18; ++day)
      system.add("Z_BILL", march(day, day == 12 ? 3 : 1), {}, day >= slow_from ? 5000 : 600);
    return rows(report_of({"schedule", "calendar", "--days", "1", "--name", "Z_BILL"}, system.files()),
                "calendar", {"expected_start", "runtime_s"});
  };
  EXPECT_THAT(next_run(18), ElementsAre("2026-03-19T01:00:00|600"));
  EXPECT_THAT(next_run(17), ElementsAre("2026-03-19T01:00:00|5000"));
}

TEST(Timetables, AHoleInTheExportIsNoRest) {
  ScheduleTable system(march(1), march(18, 7));
  std::erase_if(system.rows, [](ScheduleTable::Cells& row) {
    return row["SDLSTRTDT"] > "20260306" && row["SDLSTRTDT"] < "20260316";
  });
  EXPECT_EQ(coming(system.files(), "7", "Z_PULSE").size(), 7 * 24);
}

TEST(Timetables, TheConfigGivesTheRuntimeOfANewJob) {
  ScheduleTable system(march(2), march(18, 7));
  system.add("Z_NEW", march(18, 20));
  const Report report =
      report_of({"schedule", "calendar", "--name", "Z_NEW"},
                system.files({{"config.toml", "[[job]]\nmatch = 'Z_NEW'\nruntime = '3h'"}}));
  EXPECT_THAT(rows(report, "calendar", {"runtime_s"}), ElementsAre("10800"));
}

TEST(Timetables, ACalendarThatASpreadsheetHasRoundedIsRejected) {
  auto tfacs = tfacs_with({});
  tfacs.second.replace(tfacs.second.find("2026,") + 5, 31, "1.10011E+30");
  EXPECT_THAT(failure_of([&] { report_of({"jobs"}, with_a_holiday(march(18, 7)).files({tfacs})); }),
              HasSubstr("spreadsheet"));
}

}  // namespace basiscope::test
