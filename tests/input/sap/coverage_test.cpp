#include <fmt/core.h>

#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

std::string coverage_of(const Files& files, Texts words = {}) {
  words.insert(words.begin(), "report");
  const InputSummary input = report_of(words, files).inputs.front();
  return input.coverage + ": " + input.coverage_reason.text();
}

std::pair<std::string, std::string> counts_named(const char* name, const std::string& rows) {
  return {name, "MANDT,CREDAT,MESTYP,STATUS,COUNT\n" + rows};
}

const auto mixed_counts = counts_named("a.csv", "100,20260301,ORDERS,53,900\n200,20260302,INVOIC,51,100\n");

Files with_listed_rows(int rows) {
  return {mixed_counts, {"sizes.csv", fmt::format("TABLE_NAME,RECORD_COUNT,SIZE_GB\nEDIDC,{},1\n", rows)}};
}

/// One run of each job on each of two days. A job is "NAME,STATUS,USER".
Files runs_of(const Texts& jobs, int last_day = 9) {
  std::string text = "JOBNAME,STATUS,SDLUNAME,JOBCOUNT,STRTDATE,STRTTIME\n";
  for (int count = 0; const std::string& job : jobs) {
    for (const int day : {1, last_day}) text += fmt::format("{},{},2026030{},010000\n", job, ++count, day);
  }
  return {{"TBTCO.csv", text}};
}

}  // namespace

TEST(Coverage, IsWholeOnlyIfSomethingShowsThat) {
  EXPECT_THAT(coverage_of({mixed_counts}), testing::StartsWith("unknown"));
  EXPECT_EQ(coverage_of({mixed_counts}, {"--whole", "edidc"}), "whole: you have said so");
  EXPECT_EQ(coverage_of(with_listed_rows(1000)), "whole: its rows agree with the size list");
  EXPECT_THAT(coverage_of(with_listed_rows(1050)), testing::StartsWith("unknown"));
  EXPECT_THAT(coverage_of(with_listed_rows(10)), testing::StartsWith("unknown"));
  EXPECT_EQ(coverage_of(with_listed_rows(5000)), "selection: far fewer rows than the 5,000 of the size list");
}

TEST(Coverage, OfRowsThatAllShareAValueIsASelection) {
  EXPECT_EQ(coverage_of({counts_named("a.csv", "100,20260301,ORDERS,51,9\n")}),
            "selection: only status 51; only client 100; only ORDERS; only the day 2026-03-01");
  EXPECT_THAT(coverage_of({{"a.csv", IdocTable().add(100, 1, 53).add(100, 5, 51, "INVOIC").text}}),
              HasSubstr("exactly 200 rows"));
}

TEST(Coverage, OfJobsGoesByTheStandardJobs) {
  EXPECT_THAT(coverage_of(runs_of({"SAP_REORG_JOBS,F,DDIC", "Z_A,F,ME", "Z_B,S,ME"})),
              testing::StartsWith("whole"));
  EXPECT_THAT(coverage_of(runs_of({"SAP_REORG_JOBS,F,DDIC", "Z_A,F,ME", "Z_B,S,ME"}, 2)),
              testing::StartsWith("unknown"));
  EXPECT_THAT(coverage_of(runs_of({"SAP_REORG_JOBS,F,DDIC", "Z_A,A,ME"})), testing::StartsWith("unknown"));
  EXPECT_EQ(coverage_of(runs_of({"Z_A,F,YOU", "Y_B,A,ME"})), "selection: only Z and Y jobs");
  EXPECT_EQ(coverage_of(runs_of({"BI_LOAD,F,ME", "Z_A,A,ME"})),
            "selection: only user ME; none of SAP's standard jobs");
  EXPECT_EQ(coverage_of(runs_of({"SAP_REORG_JOBS,A,DDIC", "Z_A,A,ME"})), "selection: only status aborted");
}

TEST(Coverage, OfZJobsShowsAMissedRunAndOfCancelledRunsNone) {
  const auto missed_with = [](char status) {
    JobTables jobs;
    jobs.repeat({"Z_A", march(1, 1), status, 60, 0, one_day}, 5, one_day)
        .repeat({"Z_A", march(8, 1), status, 60, 0, one_day}, 3, one_day);
    EXPECT_THAT(findings(jobs.report(), "housekeeping."), IsEmpty());
    return findings(jobs.report(), "job.missed_run");
  };
  EXPECT_THAT(missed_with('F'), ElementsAre("job.missed_run Z_A"));
  EXPECT_THAT(missed_with('A'), IsEmpty());
}

TEST(Coverage, ThatMayHaveLeftFailuresOutIsNotGreen) {
  const Files successes{{"a.csv", IdocTable().add(10, 1, 53).add(10, 2, 53).text}};
  EXPECT_EQ(report_of({"idocs"}, successes).rating, Rating::unrated);
  EXPECT_EQ(report_of({"idocs", "--whole", "all"}, successes).rating, Rating::green);
}

TEST(Coverage, OfALaterSelectionMakesNoOtherJobOverdue) {
  JobTables jobs;
  jobs.repeat({"Z_A", march(1, 1), 'F', 60, 0, one_day}, 5, one_day)
      .add({"Z_A", march(6, 1), 'S', 60, 0, one_day});
  const Report report =
      jobs.report({"jobs"}, {{"later.csv", JobTables().add({"Z_B", march(8), 'A'}).tbtco()}});
  EXPECT_THAT(findings(report), ElementsAre("job.failing Z_B"));
}

TEST(Overlap, RowsBesideCountsCountOnce) {
  const Files files{
      mixed_counts,
      {"rows.csv",
       "MANDT,DOCNUM,CREDAT,MESTYP,STATUS\n200,1,20260302,INVOIC,51\n200,2,20260303,INVOIC,51\n"}};
  EXPECT_EQ(number(report_of({"idocs"}, files), "idocs.rows"), 1000 + 1);
}

TEST(Overlap, CountsWithoutAClientMustHoldTheRowsBesideThem) {
  const auto with_counted = [](int count) {
    return Files{{"a.csv", fmt::format("CREDAT,STATUS,COUNT\n20260301,53,{}\n20260305,53,7\n", count)},
                 {"b.csv", "MANDT,DOCNUM,CREDAT,STATUS\n200,1,20260301,53\n200,2,20260301,53\n"}};
  };
  EXPECT_EQ(number(report_of({"idocs"}, with_counted(5)), "idocs.rows"), 12);
  EXPECT_THAT(failure_of([&] { report_of({"idocs"}, with_counted(1)); }), HasSubstr("overlaps"));
}

TEST(Overlap, RunsWithoutAKeyOrATimeCountOnceBesideTheirTable) {
  const Files files{
      {"a", JobTables().repeat({"Z_A", march(1, 1)}, 3, one_day).tbtco()},
      {"b", "JOBNAME,STATUS,STRTDATE,ENDDATE\nZ_A,F,20260303,20260303\nZ_A,F,20260304,20260304\n"}};
  EXPECT_EQ(number(report_of({"jobs"}, files), "jobs.rows"), 4);
}

TEST(Overlap, CountsOfOtherDaysAddUpAndOfTheSameAreRefused) {
  EXPECT_EQ(number(report_of({"idocs"}, {mixed_counts, counts_named("b.csv", "100,20260302,ORDERS,53,5\n")}),
                   "idocs.rows"),
            1005);
  EXPECT_THAT(failure_of([] {
                report_of({"idocs"}, {mixed_counts, counts_named("b.csv", "100,20260301,ORDERS,53,5\n")});
              }),
              HasSubstr("b.csv: it overlaps a.csv"));
}

TEST(Overlap, ACopyInAnotherNotationIsNamedAndSkipped) {
  const Report report = report_of(
      {"idocs"},
      {{"other.csv",
        "COUNT;STATUS;MESTYP;CREDAT;MANDT\n100;51;INVOIC;02.03.2026;200\n900;53;ORDERS;01.03.2026;100\n"},
       mixed_counts});
  EXPECT_EQ(number(report, "idocs.rows"), 1000);
  EXPECT_THAT(warnings(report), HasSubstr("other.csv: it has the same rows as a.csv"));
}

TEST(Overlap, TwoJobListsShareARunButOneListKeepsItsTwins) {
  const std::string head = "JOBNAME,STATUS,STRTDATE,STRTTIME,DURATION\n";
  const std::string twins = "A,F,20260302,010000,5\nA,F,20260302,010000,5\n";
  const Files lists{{"a", head + "A,F,20260301,010000,5\n" + twins},
                    {"b", head + twins + "A,F,20260303,010000,5\n"}};
  EXPECT_EQ(number(report_of({"jobs"}, lists), "jobs.rows"), 4);
}

}  // namespace basiscope::test
