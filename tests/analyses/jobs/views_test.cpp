#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

JobTables mixed_runs() {
  return JobTables()
      .add({.name = "Z_FI_A", .planned = march(10, 22), .status = 'A', .program = "ZFI"})
      .add({.name = "Z_FI_A", .planned = march(11, 23), .status = 'A', .program = "ZFI", .spool = 120})
      .add({.name = "Z_SD_B", .planned = march(12, 7), .client = "200"});
}

}  // namespace

TEST(JobViews, StatisticsGoByNearestRank) {
  JobTables system;
  // Runtimes 10, 20 to 200 s, and delays 1 to 20 s.
  for (int i = 1; i <= 20; ++i)
    system.add({"Z_A", march(2, i), i == 3 ? 'A' : 'F', Seconds{10} * i, i, one_hour});
  EXPECT_THAT(
      rows(system.report(), "jobs",
           {"runs", "failures", "runtime_total_s", "runtime_median_s", "runtime_p95_s", "runtime_max_s",
            "delay_median_s", "delay_p95_s", "period", "schedulers", "step_users", "programs"}),
      ElementsAre("20|1|2100|100|190|200|10|19|hourly|PLANNER|BATCH|ZREPORT"));
}

TEST(JobViews, NamesThatDifferByADateOrCounterAreAGroup) {
  JobTables system;
  for (const char* name :
       {"LOAD_2026-03-01", "LOAD_2026-03-02", "PART_01", "PART_02", "PART_03", "RSPO1041", "RSPO1043"})
    system.add({name, march(2)});
  const Report report = system.report();
  EXPECT_THAT(rows(report, "families", {"family", "names"}), ElementsAre("PART_*|3", "LOAD_*|2"));
  EXPECT_EQ(metric(report, "jobs.names"), "7");
}

TEST(JobViews, FiltersNarrowTheRuns) {
  const auto count = [](Texts words) {
    words.insert(words.begin(), "jobs");
    return number(mixed_runs().report(words), "jobs.rows");
  };
  EXPECT_EQ(count({"--status", "aborted", "--since", "12h"}), 1);
  EXPECT_EQ(count({"--name", "z_fi*"}), 2);
  EXPECT_EQ(count({"--client", "200"}), 1);
  EXPECT_EQ(count({"--program", "ZFI"}), 2);
  EXPECT_EQ(count({"--user", "batch"}), 3);
  EXPECT_EQ(count({"--until", "2026-03-11"}), 2);
}

TEST(JobViews, AFilterThatMatchesNothingGivesNoRating) {
  EXPECT_EQ(mixed_runs().report({"jobs", "--name", "NONE"}).rating, Rating::unrated);
}

TEST(JobViews, AFilterOnAMissingColumnIsRefused) {
  const auto run = [] { report_of({"jobs", "--program", "ZFI"}, {{"tbtco", mixed_runs().tbtco()}}); };
  EXPECT_THAT(failure_of(run), HasSubstr("TBTCP"));
}

TEST(JobViews, OneJobShowsItsOwnSpoolAndLikelyLogs) {
  const auto with_spool_from = [](LocalTime created) {
    return mixed_runs().report(
        {"jobs", "--job", "Z_FI_A"},
        {{"tsp01", "RQIDENT,RQCRETIME\n120," + stamp(created) + '\n'},
         {"balhdr",
          "LOGNUMBER,OBJECT,ALDATE,ALTIME,ALUSER,ALPROG\n1,MINE,20260311,230030,BATCH,ZFI\n"
          "2,OTHER,20260311,230030,BATCH,ZSD\n3,LATER,20260311,235000,BATCH,ZFI\n"}});
  };
  const Report report = with_spool_from(march(11, 23));
  EXPECT_THAT(rows(report, "job_spool", {"number"}), ElementsAre("120"));
  EXPECT_THAT(rows(report, "application_logs", {"object", "match"}),
              ElementsAre("MINE|likely: user, program and time"));
  // The number has been used again.
  EXPECT_EQ(with_spool_from(march(20)).table("job_spool"), nullptr);
}

}  // namespace basiscope::test
