#include <fmt/format.h>

#include "commands/formats.hpp"
#include "support/schedule_table.hpp"

namespace basiscope::test {
namespace {

/// Z_CLOSE takes ten minutes each night until 2 April, and three hours from the 27th to the 2nd.
Files closing_since(int first_day, const Files& more = {}) {
  ScheduleTable system(march(30), march(33, 7));
  for (int day = first_day; day <= 34; ++day) {
    const int of_month = calendar_date(march(day).day()).day;
    system.add("Z_CLOSE", march(day, 1), every_day, of_month >= 27 || of_month <= 2 ? 3 * one_hour : 600);
  }
  return system.files(more);
}

}  // namespace

TEST(Excuses, MonthEndNeedsAnEarlierOneOrTheConfig) {
  EXPECT_EQ(report_of({"morning"}, closing_since(10)).rating, Rating::yellow);
  const auto allowing = [](int factor) {
    return Files{{"config.toml", fmt::format("[[job]]\nmatch = 'Z_*'\nmonth_end_factor = {}", factor)}};
  };
  EXPECT_EQ(report_of({"morning"}, closing_since(10, allowing(3))).rating, Rating::yellow);
  for (const Files& files : {closing_since(-10), closing_since(10, allowing(20))}) {
    const Report report = report_of({"morning"}, files);
    EXPECT_EQ(report.rating, Rating::green);
    EXPECT_THAT(rows(report, "excused", {"what", "job"}), ElementsAre("slower|Z_CLOSE"));
  }
}

TEST(Excuses, ASixfoldRuntimeIsAFindingAfterTwoRuns) {
  const auto slow_from = [](int first_slow) {
    ScheduleTable system(march(2), march(18, 7));
    for (int day = 2; day <= 19; ++day)
      system.add("Z_LOAD", march(day, 1), every_day, day < first_slow ? 600 : 3600);
    return report_of({"morning"}, system.files());
  };
  EXPECT_THAT(findings(slow_from(18)), IsEmpty());
  EXPECT_THAT(rows(slow_from(18), "excused", {"what", "job"}), ElementsAre("slower|Z_LOAD"));
  EXPECT_THAT(findings(slow_from(17)), ElementsAre("job.slowing Z_LOAD"));
}

TEST(Excuses, AJobThatFailedAllNightIsAFindingThoughItWorksAgain) {
  ScheduleTable system(march(10), march(18, 7));
  for (ScheduleTable::Cells& row : system.rows) {
    if (row["SDLSTRTDT"] == "20260318" && row["SDLSTRTTM"] < "050000") row["STATUS"] = "A";
  }
  const Report report = report_of({"morning"}, system.files());
  EXPECT_EQ(evidence(finding(report, "job.unreliable"), "failures_in_a_row"), "5");
}

TEST(Excuses, OneRestartOrTwentyActiveRunsAreOneEntry) {
  ScheduleTable restart(march(17), march(18, 7));
  for (const int hour : {1, 2, 3})
    restart.add(fmt::format("Z_AT_{}_NIGHTLY", hour), march(18, hour), {}, (5 - hour) * one_hour + hour, 'A');
  EXPECT_THAT(rows(report_of({"morning"}, restart.files()), "morning", {"job"}),
              ElementsAre("cancelled at 2026-03-18 05:00"));

  ScheduleTable hung(march(15), march(18, 7));
  for (int nth = 0; nth < 20; ++nth) hung.add("Z_HUNG", march(16, 1, nth * nth), {}, 0, 'R');
  EXPECT_THAT(rows(report_of({"morning"}, hung.files()), "morning", {"why"}),
              ElementsAre(HasSubstr("19 more runs")));
}

TEST(Excuses, ACrashIsOneEntryThoughItsVictimsEndOnlyAfterIt) {
  JobTables system;
  for (LocalTime time = march(11); time <= march(12, 7); time = time + 5 * one_minute) {
    if (time < march(12, 2) || time >= march(12, 4)) system.add({"Z_PULSE", time});
  }
  for (const char* name : {"Z_A", "Z_B", "Z_C"}) {
    system.add({name, march(12, 1, 50), 'A', 130 * one_minute});
    system.add({name + std::string("_LATE"), march(12, 3), 'F', one_minute, one_hour});
  }
  EXPECT_THAT(rows(system.report({"morning"}), "morning", {"what"}), ElementsAre("no job ran"));
}

TEST(Excuses, AStandstillUpToTheChosenTimeIsNotGreen) {
  JobTables system;
  system.repeat({"Z_HOURLY", march(10)}, 8 * 24 + 1, one_hour);
  EXPECT_EQ(system.report({"morning", "--now", "2026-03-18T00:30"}).rating, Rating::green);
  EXPECT_THAT(findings(system.report({"morning", "--now", "2026-03-18T07:00"})),
              ElementsAre("job.missed_run Z_HOURLY"));
  EXPECT_THAT(findings(system.report({"morning", "--now", "2026-03-18T07:00", "--whole", "TBTCO"})),
              ElementsAre("job.silence 2026-03-18 00:01"));
}

TEST(Excuses, TheFirstLineSaysHowOldTheDataIs) {
  const Files files = ScheduleTable(march(10), march(18, 7)).files();
  EXPECT_THAT(report_of({"morning", "--now", "2026-03-21T07:00"}, files).title.text(),
              HasSubstr("3 days old"));
  EXPECT_THAT(report_of({"morning", "--now", "2026-03-18T09:00"}, files).title.text(), Not(HasSubstr("old")));
}

TEST(Excuses, AreInEveryFormatWithTheAcceptedFindings) {
  ScheduleTable system(march(17), march(18, 7));
  system.add("Z_KNOWN", march(18, 1), {}, 60, 'A');
  system.add("Z_MENDED", march(18, 2), {}, 60, 'A');
  system.add("Z_MENDED", march(18, 3));
  const Outcome outcome = outcome_of(
      {"morning"},
      system.files({{"config.toml",
                     "[[accept]]\nrule = 'job.failing'\nsubject = 'Z_KNOWN'\nreason = 'Ticket 4711'"}}));
  EXPECT_THAT(rows(std::get<Report>(outcome.result), "excused", {"severity", "job"}),
              ElementsAre("accepted|Z_KNOWN", "excused|Z_MENDED"));
  for (const Format format : {Format::text, Format::csv, Format::json, Format::html}) {
    std::string text;
    std::vector<Diagnostic> unused;
    render(
        outcome, format, {}, [&](std::string_view part) { text += part; }, unused);
    EXPECT_THAT(text, testing::AllOf(HasSubstr("Z_MENDED"), HasSubstr("4711")));
  }
}

}  // namespace basiscope::test
