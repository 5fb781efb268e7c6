#include <fmt/format.h>

#include "commands/formats.hpp"
#include "render/base64.hpp"
#include "render/picture.hpp"
#include "support/schedule_table.hpp"
#include "support/test_history.hpp"
#include "support/volume_tables.hpp"

namespace basiscope::test {

/// Z_BILLING starts at 19:00 on each workday, takes an hour, and must end by 21:00. March 2026 has 22 days
/// from Monday to Friday, of which the 19th and 20th are holidays here.
class ServiceReport : public testing::Test {
 protected:
  /// Adds the days from `first` up to 06:00 on `last`.
  void add_days(int first, int last) const {
    ScheduleTable jobs(march(first), march(last, 6));
    for (int day = first; day <= last + 3; ++day) {
      if (march(day).weekday() >= 5 || day == 19 || day == 20 || skipped.contains(day)) continue;
      ScheduleTable::Cells cells = every_workday;
      cells["JOBCOUNT"] = fmt::format("9{:07}", day + 100);
      jobs.add("Z_BILLING", march(day, 19), cells, late.contains(day) ? 3 * one_hour : one_hour,
               cancelled.contains(day) ? 'A' : 'F');
      if (day >= last) break;
    }
    for (ScheduleTable::Cells& row : jobs.rows) {
      if (row["JOBNAME"] == "Z_PULSE")
        row["JOBCOUNT"] = row["SDLSTRTDT"].substr(4) + row["SDLSTRTTM"].substr(0, 4);
    }
    history.add(jobs.files({tfacs_with({march(19), march(20)})}), {"--whole", "all"});
  }

  Report of_march(const std::string& more = "", Files files = {}, const char* month = "2026-03") const {
    files.emplace_back("config.toml",
                       "[[system]]\nname = 'TST'\ngroup = 'North'\n"
                       "[[job]]\nmatch = 'Z_BILLING'\ndeadline = '21:00'\ncritical = true\n" +
                           more);
    return history.ask({"landscape", "--group", "north", "--month", month}, files);
  }

  static Texts incidents(const Report& report) {
    return rows(report, "landscape_incidents", {"what", "from", "to", "duration_s"});
  }

  TestHistory history;
  std::set<int> late;
  std::set<int> cancelled;
  std::set<int> skipped;
};

TEST_F(ServiceReport, AMonthWithoutIncidentIsGreenAndHolidaysAreNoMisses) {
  add_days(-10, 33);
  const Report report = of_march("", {}, "last");
  EXPECT_EQ(report.title.text(), "Service report for North, March 2026");
  EXPECT_EQ(report.rating, Rating::green);
  EXPECT_EQ(number(report, "landscape.deadline_days"), 22 - 2);
  EXPECT_EQ(number(report, "landscape.deadlines_missed"), 0);
  // The hourly job takes no time, and the 2nd is the first workday.
  EXPECT_EQ(report.chart("landscape_runtime")->rows.at(1).at(1).number(), one_hour);
}

TEST_F(ServiceReport, ItRatesTheMonthAndNotItsLastDay) {
  late = {4};
  add_days(-10, 33);
  const Report report = of_march();
  EXPECT_THAT(rows(report, "systems", {"state"}), ElementsAre("green"));
  EXPECT_EQ(number(report, "landscape.deadlines_kept"), 19.0 / 20);
  EXPECT_THAT(incidents(report),
              ElementsAre("Job misses its deadline: Z_BILLING|2026-03-04T21:00:00|2026-03-04T22:00:00|3600"));
  EXPECT_EQ(report.rating, Rating::yellow);
  EXPECT_EQ(of_march("[[service]]\ndeadline_percent = 99").rating, Rating::red);
}

// From the end of the run on the 9th to that on the 11th are 48 hours.
TEST_F(ServiceReport, CancelledRunsAndTheDeadlinesThatTheyMissAreOneIncident) {
  cancelled = {9, 10};
  add_days(-10, 33);
  const Report report = of_march("[[service]]\ndeadline_percent = 50");
  EXPECT_THAT(incidents(report), ElementsAre("Job is failing: Z_BILLING, Job misses its deadline: "
                                             "Z_BILLING|2026-03-09T20:00:00|2026-03-11T20:00:00|172800"));
  EXPECT_EQ(report.rating, Rating::red);
  EXPECT_EQ(of_march("[[service]]\ndeadline_percent = 50\nrepair_hours = 48").rating, Rating::yellow);
}

// From 19:00 on the 31st to the month's last second are five hours less one second.
TEST_F(ServiceReport, AnIncidentThatOutlastsTheMonthIsOpenAtItsEnd) {
  skipped = {31};
  add_days(-10, 34);
  EXPECT_THAT(rows(of_march(), "landscape_incidents", {"from", "duration_s", "to"}),
              ElementsAre("2026-03-31T19:00:00|17999|still open"));
}

// The state of the 4th has IDocs that fail since 12:00 on the 3rd, and that of the 6th has them repaired.
TEST_F(ServiceReport, AnInterfaceIsDownAtMostUntilTheStateThatLacksItsOutage) {
  for (const auto& [now, status] : {std::pair("2026-03-04T00:00", 51), {"2026-03-06T00:00", 53}}) {
    IdocTable idocs;
    for (int age = 50; age >= 28; --age) idocs.add(10, age, 53);
    history.add({{"idocs.csv", idocs.add(10, 27.5, status).text}}, {"--now", now, "--whole", "all"});
  }
  const Report report = of_march();
  EXPECT_THAT(rows(report, "landscape_incidents", {"from", "to", "duration_s"}),
              Contains("2026-03-03T12:00:00|2026-03-06T00:00:00|" + std::to_string(60 * one_hour)));
  EXPECT_EQ(report.rating, Rating::yellow);
}

// The workdays from the 2nd to the 6th, and from the 23rd on, are 5 + 7.
TEST_F(ServiceReport, DaysThatTheHistoryLacksAreNeitherKeptNorMissedNorGreen) {
  add_days(-10, 9);
  add_days(23, 33);
  const Report report = of_march();
  EXPECT_EQ(report.rating, Rating::unrated);
  EXPECT_EQ(number(report, "landscape.deadline_days"), 5 + 7);
  EXPECT_EQ(number(report, "landscape.deadlines_missed"), 0);
  EXPECT_THAT(
      rows(report, "landscape_service", {"covered_days", "why"}),
      ElementsAre(testing::StartsWith("17|Not covered: 2026-03-09 to 2026-03-22. Missed runs before")));
}

TEST_F(ServiceReport, AMonthBeforeAGapIsNotGreenSinceItsMissedRunsAreNotKnown) {
  add_days(-1, 33);
  add_days(44, 47);
  EXPECT_THAT(rows(of_march(), "landscape_service", {"state", "covered_days"}), ElementsAre("not rated|31"));
  EXPECT_THAT(of_march().verdict.text(),
              HasSubstr("Missed runs before a gap in the history were not looked for"));
}

TEST_F(ServiceReport, AnAcceptedIncidentIsListedAndNotCounted) {
  late = {4};
  add_days(-10, 33);
  const Report report = of_march("[[accept]]\nrule = 'job.deadline'");
  EXPECT_THAT(rows(report, "landscape_incidents", {"severity", "from"}),
              ElementsAre("accepted|2026-03-04T21:00:00"));
  EXPECT_EQ(number(report, "landscape.incidents"), 0);
  EXPECT_THAT(rows(report, "landscape_service", {"why"}), ElementsAre(HasSubstr("1 accepted incident")));
}

TEST_F(ServiceReport, ASystemOfTheGroupThatWasNeverAddedKeepsItFromGreen) {
  add_days(-10, 33);
  const Report report = of_march("[[system]]\nname = 'BWP'\ngroup = 'North'\n[[system]]\nname = 'QAS'\n");
  EXPECT_THAT(rows(report, "landscape_service", {"system", "state"}),
              ElementsAre("BWP|not rated", "TST|green"));
  EXPECT_EQ(report.rating, Rating::unrated);
}

TEST_F(ServiceReport, ItSaysWhatIsComing) {
  add_days(-10, 10);
  history.add({{"idocs.csv", IdocTable().add(60, 200, 53).add(5, 25, 53).text}},
              {"--keep", "idocs=90", "--whole", "all"});
  EXPECT_THAT(
      rows(of_march("[[accept]]\nrule = 'job.overlap'\nuntil = 2026-04-15"), "landscape_outlook", {"detail"}),
      ElementsAre(HasSubstr("until 2026-04-15"), testing::StartsWith("60 rows")));
}

TEST_F(ServiceReport, EachDocumentHasTheLogoAndOnlyTheCommentForThisGroupAndMonth) {
  using namespace std::string_literals;
  // A PNG of one red pixel.
  const std::string logo =
      "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x01\x00\x00\x00\x01"
      "\x08\x02\x00\x00\x00\x90\x77\x53\xDE\x00\x00\x00\x0C\x49\x44\x41\x54\x78\x9C\x63\xF8\xCF\xC0\x00"
      "\x00\x03\x01\x01\x00\xC9\xFE\x92\xEF\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82"s;
  add_days(-10, 10);
  const std::string config =
      "[[service]]\ngroup = 'South'\ncomment = 'For others'\n[[service]]\nmonth = '2026-02'\ncomment = "
      "'Old'\n"
      "[[service]]\ngroup = 'North'\nmonth = '2026-03'\ncomment = \"Calm\\n\\nThanks\"\n"
      "[[service]]\nprovider = 'Acme'\nlogo = 'logo.png'\ncomment = 'Usual'\n";
  const Report report = of_march(config, {{"logo.png", logo}});
  EXPECT_THAT(report.letterhead.comment, ElementsAre("Calm", "Thanks"));
  EXPECT_EQ(report.letterhead.provider, "Acme");
  EXPECT_THAT(pixels_of(report.letterhead.logo), ElementsAre(0xFF0000));
  EXPECT_EQ(to_base64("foob"), "Zm9vYg==");
  for (const auto& [format, mark] : {std::pair(Format::html, "data:image/png;base64," + to_base64(logo)),
                                     {Format::pdf, "/Subtype /Image"},
                                     {Format::docx, "word/media/logo.png"}}) {
    std::string file;
    std::vector<Diagnostic> unused;
    render(
        {report}, format, {}, [&](std::string_view part) { file += part; }, unused);
    EXPECT_NE(file.find(mark), std::string::npos) << mark;
  }
  EXPECT_THAT(warnings(of_march(config, {{"logo.png", logo.substr(0, 40)}})), HasSubstr("PNG or JPEG"));
}

TEST_F(ServiceReport, AMonthMustBeOne) {
  add_days(1, 3);
  EXPECT_THAT(failure_of([&] { of_march("", {}, "2026-13"); }), HasSubstr("this is not a month"));
}

}  // namespace basiscope::test
