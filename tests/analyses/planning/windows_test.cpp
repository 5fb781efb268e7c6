#include "planning/window_rules.hpp"
#include "support/job_tables.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

/// Up to Sunday, 22 March, at noon. A job runs from 01:00 to 03:00 each night.
JobTables quiet_days() {
  JobTables system;
  system.repeat({"Z_NIGHTLY", march(2, 1), 'F', 2 * one_hour, 0, one_day}, 21, one_day)
      .add({"Z_NIGHTLY", march(23, 1), 'S', 0, 0, one_day})
      .add({"Z_ONCE", march(22, 12), 'F', 0});
  return system;
}

Report windows_with(Texts options, const std::string& config = "", const JobTables& system = quiet_days()) {
  options.insert(options.begin(), {"schedule", "window", "--length", "4h"});
  return system.report(options, {{"config.toml", config}});
}

std::string best_start(const Texts& options, const std::string& config = "") {
  return metric(windows_with(options, config), "schedule.window_start");
}

bool allows_hours(const char* times, LocalTime from, int hours) {
  return WindowRules{.allowed = {parse_allowed_times(times).value()}}.allows(from, from + hours * one_hour);
}

}  // namespace

/// Both run Z_NIGHTLY from 01:00 to 03:00 by their own clocks. London is an hour behind Berlin.
class GroupWindows : public testing::Test {
 protected:
  GroupWindows() {
    for (const auto& [system, zone] : {std::pair("BER", "Europe/Berlin"), std::pair("LON", "Europe/London")})
      report_of({"history", "add", "--system", system, "--tz", zone, "--history", history.path()},
                quiet_days().files());
  }

  Report ask(Texts options, const std::string& more = "") const {
    options.insert(options.begin(), {"schedule", "window"});
    return history.ask(options, {{"config.toml",
                                  "system = [{name = 'BER', group = 'EU'}, {name = 'LON', group = 'EU'}, "
                                  "{name = 'NYC', group = 'EU'}]\n" +
                                      more}});
  }

  TestHistory history;
};

TEST_F(GroupWindows, AWindowSparesTheRunsOfAllSystemsAndHasEachOnesClock) {
  // By Berlin's clock the runs take 01:00 to 04:00, which leaves just 21 hours.
  const Report report = ask({"--group", "eu", "--length", "1245min", "--now", "2026-03-22T13:00"});
  EXPECT_EQ(metric(report, "schedule.window_start"), "2026-03-23T04:00:00");
  const Texts by_system =
      rows(report, "window_systems", {"window", "system", "expected_start", "cut", "delayed"});
  EXPECT_EQ(by_system[0], "1|BER|2026-03-23T04:00:00|0|0");
  EXPECT_EQ(by_system[1], "1|LON|2026-03-23T03:00:00|0|0");
  EXPECT_THAT(report.verdict.text(), HasSubstr("have nothing of them: NYC."));
}

TEST_F(GroupWindows, AProposalCountsTheHarmAndTheRulesOfEachSystem) {
  // It is still the 23rd in London.
  const Report report = ask({"--length", "2h", "--start", "2026-03-24T00:30"},
                            "freeze = [{from = 2026-03-23, system = 'LON'}]");
  EXPECT_THAT(report.verdict.text(), HasSubstr("NOT ALLOWED: LON: it falls in the freeze"));
  EXPECT_EQ(number(report, "schedule.proposed_delayed"), 2);
  EXPECT_EQ(number(report, "schedule.proposed_objections"), 1);
}

TEST_F(GroupWindows, AllowedTimesMustHoldByEveryClock) {
  EXPECT_EQ(metric(ask({"--length", "2h", "--allow", "Tue 20:00-23:00"}), "schedule.window_start"),
            "2026-03-24T21:00:00");
}

TEST_F(GroupWindows, ASystemWithoutAZoneAndAnUnknownGroupAreRefused) {
  EXPECT_THAT(failure_of([&] {
                ask({"--length", "2h", "--group", "US"});
              }),
              HasSubstr("Choose one of these: EU."));
  history.add(quiet_days().files());
  EXPECT_THAT(failure_of([&] { ask({"--length", "2h"}); }), HasSubstr("TST has no time zone"));
}

TEST(WindowRules, HoursThatPassMidnightBeginOnTheNamedDays) {
  // The 6th is a Friday, and the 2nd a Monday.
  EXPECT_TRUE(allows_hours("Mon-Fri 20:00-05:00", march(7, 1), 4));
  EXPECT_FALSE(allows_hours("Mon-Fri 20:00-05:00", march(7, 2), 4));
  EXPECT_FALSE(allows_hours("Mon-Fri 20:00-05:00", march(2, 1), 4));
  EXPECT_TRUE(allows_hours("22:00-05:00", march(2, 1), 4));
  EXPECT_TRUE(allows_hours("saturday 18:00 - Mon 04:00", march(7, 18), 6 + 24 + 4));
  EXPECT_FALSE(allows_hours("saturday 18:00 - Mon 04:00", march(7, 18), 6 + 24 + 5));
}

TEST(WindowRules, AllowedTimesThatTouchAreOne) {
  EXPECT_TRUE(allows_hours("Fri 20:00-24:00, Sat, Sun-Mon", march(6, 20), 4 + 3 * 24));
  EXPECT_FALSE(allows_hours("Fri 20:00-23:00, Sat", march(6, 20), 6));
}

TEST(WindowRules, WhatIsUnclearIsRefused) {
  for (const char* text : {"", "S", "Sat,", "Sat 20:00", "Sat Sun", "Sat,Sun 20:00-05:00", "20:00-25:00"})
    EXPECT_FALSE(parse_allowed_times(text)) << text;
  for (const char* text :
       {"", "0..3", "28..32", "28..2026-04-03", "2026-04-03..2026-04-01", "2026-02-30", "2026-04-03T10:00"})
    EXPECT_FALSE(parse_freeze_range(text)) << text;
}

TEST(WindowRules, AMonthlyFreezeBeginsOnTheLastDayOfAShortMonth) {
  const Freeze freeze = parse_freeze_range("30..2").value();
  std::vector<int> days;
  for (int day = -3; day <= 31; ++day) {
    if (freeze.covers(march(1).day() + day - 1)) days.push_back(day);
  }
  EXPECT_THAT(days, ElementsAre(0, 1, 2, 30, 31));
}

TEST(Windows, KeepToAllowedTimesFreezesAndNotice) {
  EXPECT_EQ(best_start({}), "2026-03-22T12:00:00");
  // Friday night would hit the nightly run, so the first free hours are Saturday's after it.
  EXPECT_EQ(best_start({"--allow", "Fri 22:00-Sat 08:00"}), "2026-03-28T03:00:00");
  EXPECT_EQ(best_start({"--freeze", "2026-03-22..2026-03-24"}), "2026-03-25T03:00:00");
  EXPECT_EQ(best_start({"--notice", "10d"}), "2026-04-01T12:00:00");
  const Report report = windows_with({"--allow", "Tue 10:00-18:00"});
  EXPECT_THAT(rows(report, "windows", {"weekday", "expected_start"}),
              ElementsAre("Tuesday|2026-03-24T10:00:00", "Tuesday|2026-03-24T14:00:00"));
  EXPECT_THAT(report.verdict.text(), HasSubstr("begins on Tuesday 2026-03-24 10:00"));
}

TEST(Windows, AnOptionAddsAFreezeToTheConfigAndReplacesItsOtherRules) {
  const std::string config =
      "[window]\nallow = ['Mon-Fri 08:00-12:00']\nnotice = '2d'\n[[freeze]]\nfrom = 2026-03-25\n"
      "[[freeze]]\nfrom = 26\nto = '26'";
  EXPECT_EQ(best_start({}, config), "2026-03-27T08:00:00");
  EXPECT_EQ(best_start({"--freeze", "27"}, config), "2026-03-30T08:00:00");
  EXPECT_EQ(best_start({"--notice", "0"}, config), "2026-03-23T08:00:00");
  EXPECT_EQ(best_start({"--allow", "Thu-Sat 14:00-18:00"}, config), "2026-03-27T14:00:00");
  EXPECT_THAT(failure_of([] { windows_with({}, "[[freeze]]\nfrom = 2026-12-20\nto = 2026-01-06"); }),
              HasSubstr("ends before it begins"));
}

TEST(Windows, WithoutAnyItSaysWhichRuleIsInTheWay) {
  const Report too_short = windows_with({"--allow", "Sat 20:00-23:00"});
  EXPECT_THAT(too_short.verdict.text(), HasSubstr("fits into the allowed times (Sat 20:00-23:00)"));
  EXPECT_EQ(metric(too_short, "schedule.window_start"), "");
  EXPECT_THAT(windows_with({"--freeze", "20..31"}).verdict.text(), HasSubstr("Each would fall in a freeze"));
}

TEST(Windows, AProposedOneIsCheckedAndComparedWithTheBest) {
  const Report report = windows_with({"--start", "2026-03-24 02:10", "--allow", "Sat-Sun", "--notice", "2d"},
                                     "[[freeze]]\nfrom = 2026-03-24\nreason = 'Stocktaking'\n"
                                     "[[job]]\nmatch = 'Z_NIGHTLY'\ncritical = true");
  EXPECT_EQ(number(report, "schedule.proposed_objections"), 3);
  EXPECT_THAT(report.verdict.text(), testing::AllOf(HasSubstr("NOT ALLOWED"), HasSubstr("Stocktaking"),
                                                    HasSubstr("it cuts Z_NIGHTLY")));
  EXPECT_EQ(rows(report, "windows", {"window", "expected_end", "stop", "cut"}).front(),
            "0|2026-03-24T06:10:00|2026-03-24T01:00:00|1");
  EXPECT_EQ(metric(report, "schedule.window_start"), "2026-03-28T03:00:00");
}

TEST(Windows, AProposedOneMayLieBeyondTheDaysButNotInThePast) {
  const Report report = windows_with({"--start", "2026-04-25T00:00"});
  EXPECT_THAT(report.verdict.text(), HasSubstr("is allowed. It cuts 0 runs, delays 1,"));
  EXPECT_THAT(failure_of([] {
                windows_with({"--start", "2026-03-21T00:00"});
              }),
              HasSubstr("after the as-of time"));
}

TEST(Windows, ARunOfUnknownLengthIsCutForTwelveHours) {
  const JobTables system = quiet_days().add({"Z_YEAR_END", march(23, 8), 'S'});
  // The as-of time lies before the run, and after it.
  for (const char* now : {"2026-03-22T12:00", "2026-03-23T10:00"}) {
    const auto check = [&](const char* start) {
      return windows_with({"--start", start, "--now", now}, "", system);
    };
    EXPECT_THAT(rows(check("2026-03-23T19:59"), "window_jobs", {"window", "job", "effect", "remark"}),
                Contains("0|Z_YEAR_END|cut|runtime unknown"))
        << now;
    EXPECT_EQ(number(check("2026-03-23T20:00"), "schedule.proposed_cut"), 0) << now;
  }
  EXPECT_EQ(metric(windows_with({"--now", "2026-03-23T07:30"}, "", system), "schedule.window_start"),
            "2026-03-23T20:00:00");
}

}  // namespace basiscope::test
