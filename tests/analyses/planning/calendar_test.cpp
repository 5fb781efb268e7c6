#include "render/ics.hpp"
#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

/// Three weeks up to Sunday, 22 March, at noon: a periodic job each night, and one on workdays that TBTCO
/// gives no period.
JobTables three_weeks() {
  JobTables system;
  system.repeat({"Z_NIGHTLY", march(2, 1), 'F', 2 * one_hour, 0, one_day}, 21, one_day)
      .add({"Z_NIGHTLY", march(23, 1), 'S', 0, 0, one_day})
      .add({"Z_ONCE", march(22, 12), 'F', 0});
  for (const int monday : {2, 9, 16})
    system.repeat({"EXT_WORKDAY", march(monday, 8), 'F', 10 * one_hour}, 5, one_day);
  return system;
}

}  // namespace

TEST(Calendar, ProjectsPeriodsAndLearnedWorkdays) {
  const Report report = three_weeks().report({"schedule", "calendar"});
  EXPECT_THAT(rows(report, "calendar_days", {"weekday", "runs"}),
              ElementsAre("Sunday|0", "Monday|2", "Tuesday|2", "Wednesday|2", "Thursday|2", "Friday|2",
                          "Saturday|1", "Sunday|1"));
  EXPECT_THAT(rows(report, "calendar", {"expected_start", "job", "runtime_s"}),
              Contains("2026-03-28T01:00:00|Z_NIGHTLY|7200"));
  EXPECT_THAT(rows(report, "calendar_backtest", {"expected_runs", "came"}), ElementsAre("12|1"));
}

TEST(Calendar, ItsFileHasRealTimesAcrossAClockChange) {
  std::string file;
  write_ics(three_weeks().report(
                {"schedule", "calendar", "--tz", "Europe/Berlin", "--days", "9", "--name", "Z_N*"}),
            [&](std::string_view part) { file += part; });
  EXPECT_THAT(file, HasSubstr("DTSTART:20260328T000000Z\r\nDTEND:20260328T020000Z\r\nSUMMARY:Z_NIGHTLY\r\n"));
  EXPECT_THAT(file, HasSubstr("DTSTART:20260329T230000Z"));
  EXPECT_THAT(file, Not(HasSubstr("EXT_WORKDAY")));
}

TEST(Windows, TheBestLiesBetweenTheRuns) {
  const Report report = three_weeks().report({"schedule", "window", "--length", "20h"});
  EXPECT_THAT(rows(report, "windows", {"expected_start", "cut", "delayed"}).front(),
              "2026-03-28T03:00:00|0|0");
}

TEST(Windows, ACriticalJobIsSparedOrComesFirst) {
  const auto hit_by = [](const char* length, const std::string& critical) {
    Texts hit =
        rows(three_weeks().report({"schedule", "window", "--length", length, "--days", "2"},
                                  {{"config.toml", "[[job]]\ncritical = true\nmatch = '" + critical + "'"}}),
             "window_jobs", {"window", "job"});
    std::erase_if(hit, [](const std::string& row) { return !row.starts_with("1|"); });
    return hit;
  };
  EXPECT_THAT(hit_by("21h", "Z_NIGHTLY"), ElementsAre("1|EXT_WORKDAY"));
  EXPECT_THAT(hit_by("3d", "Z_NIGHTLY"), ElementsAre("1|Z_NIGHTLY", "1|Z_NIGHTLY", "1|EXT_WORKDAY"));
}

TEST(Calendar, GoesOnFromAnExportThatIsDaysOld) {
  EXPECT_EQ(
      metric(three_weeks().report({"schedule", "calendar", "--now", "2026-03-30T12:00", "--name", "Z_N*"}),
             "schedule.expected_runs"),
      "7");
}

TEST(Calendar, TwoSystemsShareNoUidAndAnEmptyFileHasAComponent) {
  const auto file_of = [](const char* system, const char* name) {
    std::string file;
    write_ics(three_weeks().report({"schedule", "calendar", "--system", system, "--name", name}),
              [&](std::string_view part) { file += part; });
    return file;
  };
  EXPECT_THAT(file_of("PRD", "Z_N*"), HasSubstr("\r\nUID:PRD-2026"));
  EXPECT_THAT(file_of("QAS", "Z_N*"), Not(HasSubstr("UID:PRD")));
  EXPECT_THAT(file_of("PRD", "NONE"), testing::EndsWith("END:VTIMEZONE\r\nEND:VCALENDAR\r\n"));
}

TEST(Windows, AnActiveJobWithoutAPastIsCutAndNamed) {
  const Report report =
      three_weeks().add({"Z_NEW", march(22, 2), 'R'}).report({"schedule", "window", "--length", "1h"});
  // It has run for ten hours, and may take as many more.
  EXPECT_EQ(metric(report, "schedule.window_start"), "2026-03-22T22:15:00");
  EXPECT_THAT(warnings(report), HasSubstr("Z_NEW"));
}

}  // namespace basiscope::test
