#include <fmt/format.h>

#include <filesystem>

#include "support/job_tables.hpp"
#include "support/test_history.hpp"
#include "util/eight_bytes.hpp"

namespace basiscope::test {
namespace {

const std::string nriv_header =
    "CLIENT,OBJECT,SUBOBJECT,NRRANGENR,TOYEAR,FROMNUMBER,TONUMBER,NRLEVEL,EXTERNIND\n";

Files nriv(const std::string& lines, const std::string& objects = "") {
  Files files{{"NRIV.csv", nriv_header + lines}};
  if (!objects.empty())
    files.emplace_back("TNRO.csv", "OBJECT,BUFFER,NOIVBUFFER,PERCENTAGE,NONRSWAP,YEARIND\n" + objects);
  return files;
}

/// ZDOC runs from 1 to 100,000. ZOTHER moves on every `day`, and so shows that the export is a new one.
Files zdoc_at(int level, int day, const std::string& objects = "") {
  return nriv(fmt::format("100,ZDOC,,01,0,1,100000,{},\n100,ZOTHER,,01,0,1,99999999,{},\n", level, day),
              objects);
}

Texts on_march(int day) {
  return {"--now", format_iso(march(day, 6))};
}

Report ranges_on(const std::string& day, const Files& files, const Texts& more = {}) {
  Texts words{"report", "--now", day + "T08:00"};
  words.insert(words.end(), more.begin(), more.end());
  return report_of(words, files);
}

}  // namespace

TEST(NumberRanges, TwentyDigitsAreExactAndLettersOrExternalIntervalsAreNotJudged) {
  const Report report =
      ranges_on("2026-03-12", nriv("100,ZBIG,,01,0,1,99999999999999999999,99999999999999999992,\n"
                                   "100,ZEXT,,01,0,1,100,100,X\n100,ZABC,,01,0,A000,Z999,0,\n"
                                   "100,ZNEW,,01,0,900,999,0,\n000,SPO_NUM,,01,0,100,32000,31999,\n"));
  EXPECT_THAT(findings(report), ElementsAre("number_range.filling ZBIG"));
  // ...99 - ...92.
  EXPECT_EQ(evidence(report.findings[0], "left"), "7");
  EXPECT_THAT(texts_of(report.assumptions), Contains(HasSubstr("1 external, and 1 whose")));
}

TEST(NumberRanges, ALimitThatASpreadsheetHasRoundedIsRejected) {
  const Report report = ranges_on(
      "2026-03-12", nriv("100,ZBIG,,01,0,1,1E+20,5,\n100,ZA,,01,0,1,99,5,\n100,ZB,,01,0,1,99,5,\n"));
  EXPECT_EQ(report.inputs.at(0).rejected_rows(), 1);
  EXPECT_EQ(report.rating, Rating::unrated);
}

TEST(NumberRanges, TheWarningLevelOfTheObjectCountsIfItComesEarlier) {
  // 80 % are used, and SAP warns with 25 % left.
  EXPECT_THAT(findings(ranges_on("2026-03-12", zdoc_at(80'000, 1, "ZDOC,,0,25.0,X,\n"))),
              ElementsAre("number_range.filling ZDOC"));
  EXPECT_THAT(findings(ranges_on("2026-03-12", zdoc_at(80'000, 1, "ZDOC,,0,10.0,X,\n"))), IsEmpty());
}

TEST(NumberRanges, AHistoryGivesTheDayInAnyOrderAndForgetsWhatIsTakenBack) {
  const TestHistory history;
  history.add(zdoc_at(70'000, 12), on_march(12));
  EXPECT_THAT(findings(history.ask({"report"})), IsEmpty());
  history.add(zdoc_at(40'000, 2), on_march(2));
  // 30,000 in 10 days, so the 30,000 that are left take 10 more.
  const Report report = history.ask({"report"});
  EXPECT_EQ(evidence(finding(report, "number_range.filling"), "runs_out"), "2026-03-22");
  EXPECT_EQ(report.rating, Rating::red);
  history.edit("undo", "2");
  EXPECT_THAT(findings(history.ask({"report"})), IsEmpty());
}

TEST(NumberRanges, AQuietMonthDoesNotHideABusyWeek) {
  const TestHistory history;
  for (const auto& [day, level] : {std::pair(1, 1000), {29, 1000}, {36, 71'000}})
    history.add(zdoc_at(level, day), on_march(day));
  // 70,000 in the last 7 days, and 29,000 left: 2.9 days from 06:00 on 5 April.
  EXPECT_EQ(evidence(finding(history.ask({"report"}), "number_range.filling"), "runs_out"), "2026-04-08");
}

TEST(NumberRanges, TheMorningListsOnlyWhatIsUrgent) {
  const auto morning_with = [](int level) {
    const TestHistory history;
    history.add(zdoc_at(90'000, 2), on_march(2));
    history.add(JobTables().add({"Z_JOB", march(12, 5)}).files(zdoc_at(level, 12)), on_march(12));
    return findings(history.ask({"morning"}), "number_range");
  };
  // 800 a day leave 2.5 days, and 200 a day leave 40.
  EXPECT_THAT(morning_with(98'000), ElementsAre("number_range.filling ZDOC"));
  EXPECT_THAT(morning_with(92'000), IsEmpty());
}

TEST(NumberRanges, AFullIntervalThatRestsIsANoteUnlessTheSameFileWasAddedAgain) {
  const auto severity_with = [](int other_level) {
    const TestHistory history;
    history.add(zdoc_at(100'000, 1), on_march(1));
    history.add(zdoc_at(100'000, other_level), on_march(31));
    return finding(history.ask({"report"}), "number_range.filling").severity;
  };
  EXPECT_EQ(severity_with(31), Severity::info);
  EXPECT_EQ(severity_with(1), Severity::warning);
}

TEST(NumberRanges, ARollingIntervalIsNeverCriticalAndItsRestartIsNamed) {
  const TestHistory history;
  const std::string rolls = "ZDOC,X,10,10.0,,\n";
  history.add(zdoc_at(90'000, 2, rolls), on_march(2));
  history.add(zdoc_at(99'000, 12, rolls), on_march(12));
  EXPECT_EQ(history.ask({"report"}).rating, Rating::yellow);
  history.add(zdoc_at(8000, 22, rolls), on_march(22));
  const Report report = history.ask({"report"});
  EXPECT_THAT(finding(report, "number_range.filling").summary.text(), HasSubstr("has started again"));
  // 1,000 before the restart and 8,000 after it, in 10 days.
  EXPECT_EQ(evidence(finding(report, "number_range.filling"), "per_day"), "900");
}

TEST(NumberRanges, ALevelThatFallsKeepsThePaceAndAWrongOneBetweenTwoOthersCountsForNothing) {
  const TestHistory history;
  history.add(zdoc_at(60'000, 1), on_march(1));
  history.add(zdoc_at(70'000, 11), on_march(11));
  history.add(zdoc_at(60'000, 12), on_march(12));
  const Report fallen = history.ask({"report"});
  EXPECT_EQ(evidence(finding(fallen, "number_range.filling"), "per_day"), "1000");
  EXPECT_THAT(finding(fallen, "number_range.filling").summary.text(), HasSubstr("lower than in an earlier"));
  history.add(zdoc_at(10, 13), on_march(13));
  history.add(zdoc_at(80'000, 21), on_march(21));
  EXPECT_EQ(evidence(finding(history.ask({"report"}), "number_range.filling"), "per_day"), "1000");
}

TEST(NumberRanges, AnExportWithoutTheClientKeepsItsPaceAndItsIntervalsApart) {
  const std::string header = nriv_header.substr(nriv_header.find(',') + 1);
  const TestHistory history;
  history.add(zdoc_at(60'000, 1), on_march(1));
  history.add({{"NRIV.csv", header + "ZDOC,,01,0,1,100000,90000,\nZOTHER,,01,0,1,99999999,11,\n"}},
              on_march(11));
  EXPECT_EQ(history.ask({"report"}).rating, Rating::red);
  EXPECT_THAT(findings(ranges_on("2026-03-12",
                                 {{"NRIV.csv", header + "ZDOC,,01,0,1,100,99,\nZDOC,,01,0,1,9000,500,\n"}})),
              ElementsAre("number_range.filling ZDOC"));
}

TEST(NumberRanges, ADateInTheNameCountsAndAnExportWithoutOneSetsNoLevelBack) {
  const Files files{{"nriv-2026-03-02.csv", zdoc_at(40'000, 2).front().second},
                    {"nriv-2026-03-12.csv", zdoc_at(70'000, 12).front().second},
                    zdoc_at(100, 1).front()};
  const Report report = ranges_on("2026-03-12", files);
  EXPECT_EQ(evidence(finding(report, "number_range.filling"), "left"), "30000");
  EXPECT_EQ(evidence(finding(report, "number_range.filling"), "per_day"), "3000");
}

TEST(NumberRanges, TheMorningNeedsNoJobsToNameAFullInterval) {
  EXPECT_THAT(findings(report_of({"morning", "--now", "2026-03-12T08:00"}, zdoc_at(100'000, 1))),
              ElementsAre("number_range.filling ZDOC"));
}

TEST(NumberRanges, AYearlyIntervalNeedsToLastOnlyUntilItsYearEnds) {
  const Files files =
      nriv("100,RF_BELEG,1000,01,2025,1,100000,99999,\n100,RF_BELEG,1000,01,2026,1,100000,92000,\n");
  // On 1 October, 92,000 in 273 days leave 24 days. On 15 December, 92,000 in 348 days leave 30.
  const Report autumn = ranges_on("2026-10-01", files);
  EXPECT_THAT(findings(autumn), ElementsAre("number_range.filling RF_BELEG"));
  EXPECT_EQ(evidence(autumn.findings[0], "runs_out"), "2026-10-25");
  EXPECT_EQ(finding(ranges_on("2026-12-15", files), "number_range.filling").severity, Severity::info);
}

TEST(NumberRanges, NextYearIsMissingOnlyInAWholeExportAndForALivingCompanyCode) {
  const auto with_level = [](int level) {
    return nriv(
        fmt::format("100,RF_BELEG,LIVE,01,2026,1,99999,{},\n100,RF_BELEG,DONE,01,2026,1,99999,{},\n"
                    "100,RF_BELEG,DONE,01,2027,1,99999,0,\n100,RF_BELEG,EVER,01,9999,1,99999,5,\n"
                    "100,RF_BELEG,SOLD,01,2026,1,99999,40,\n100,RF_BELEG,GONE,01,2019,1,99999,40,\n"
                    "100,RF_BELEG,NONE,01,2026,1,99999,0,\n",
                    level, level));
  };
  const auto lacking = [](const Report& report) {
    return evidence(finding(report, "number_range.filling"), "intervals");
  };
  EXPECT_THAT(findings(ranges_on("2026-12-01", with_level(50))), IsEmpty());
  EXPECT_THAT(findings(ranges_on("2026-10-01", with_level(50), {"--whole", "NRIV"})), IsEmpty());
  for (const char* day : {"2026-12-01", "2027-01-04"})
    EXPECT_EQ(lacking(ranges_on(day, with_level(50), {"--whole", "NRIV"})),
              "100/LIVE/01/2026, 100/SOLD/01/2026");

  const TestHistory history;
  history.add(with_level(50), {"--now", "2026-11-15T06:00", "--whole", "NRIV"});
  history.add(with_level(90), {"--now", "2026-12-22T06:00", "--whole", "NRIV"});
  const Report report = history.ask({"report"});
  EXPECT_EQ(lacking(report), "100/LIVE/01/2026");
  EXPECT_EQ(report.rating, Rating::red);
}

TEST(NumberRanges, ANightAddsToAHistoryOnlyWhatHasChanged) {
  const auto night = [](int day) {
    std::string lines;
    for (int i = 0; i < 5000; ++i)
      lines += fmt::format("100,Z{},,01,0,1,9999999999,{},\n", i,
                           hash_text(std::to_string(i)) % 1'000'000 + (i < 50 ? day : 0));
    return nriv(lines);
  };
  const TestHistory history;
  history.add(night(1), on_march(1));
  const auto first = std::filesystem::file_size(history.path());
  for (int day = 2; day <= 5; ++day) history.add(night(day), on_march(day));
  // One whole copy has 5,000 random levels of 20 bits, which no packing brings below 12,500 bytes.
  EXPECT_LT(std::filesystem::file_size(history.path()) - first, 12'500U * 2);
  EXPECT_EQ(history.figure("number_ranges.intervals"), 5000);
  history.edit("undo", "1");
  EXPECT_EQ(history.figure("number_ranges.intervals"), 5000);
}

TEST(NumberRanges, BufferingIsAdvisedForBusyObjectsAndNeverInMemoryForFi) {
  const auto at = [](int level) {
    std::string lines;
    for (const char* object : {"RF_BELEG", "RV_BELEG", "ZLOG", "ZBUFFERED"})
      lines += fmt::format("100,{},,01,0,1,9999999999,{},\n", object, level);
    return nriv(lines + "100,ZQUIET,,01,0,1,9999,5,\n",
                "RF_BELEG,,0,10,X,\nRV_BELEG,X,0,10,X,\nZLOG,,0,10,,\nZBUFFERED,X,10,10,,\nZQUIET,,0,10,,\n");
  };
  const TestHistory history;
  history.add(at(100'000), on_march(2));
  history.add(at(300'000), on_march(12));
  // 200,000 in 10 days.
  EXPECT_THAT(
      rows(history.ask({"buffer", "advise"}), "number_range_buffering", {"object", "per_day", "action"}),
      ElementsAre(HasSubstr("RF_BELEG|20000|Never buffer it in main memory"),
                  HasSubstr("RV_BELEG|20000|Ask accounting first"),
                  HasSubstr("ZLOG|20000|It may be buffered in main memory if")));
  EXPECT_THAT(
      findings(ranges_on("2026-03-12", nriv("100,RF_BELEG,,01,0,1,9999,5,\n", "RF_BELEG,X,10,10,X,\n"))),
      ElementsAre("number_range.buffering RF_BELEG"));
}

}  // namespace basiscope::test
