#include <fmt/core.h>

#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

/// Ten requests a day up to the 12th, numbered from 101, that expire after 8 days.
std::string spool_requests(int count) {
  std::string text = "RQIDENT,RQCLIENT,RQOWNER,RQCRETIME,RQDELTIME,RQO1NAME\n";
  for (int i = 0; i < count; ++i) {
    const LocalTime created = march(12) - i * one_day / 10;
    text += fmt::format("{0},100,{1},{2},{3},SPOOL{0:010}\n", 101 + i, i == 0 ? "ANNA" : "BEN",
                        stamp(created), stamp(created + 8 * one_day));
  }
  return text;
}

std::string temse_row(const char* name, int part, LocalTime created, char storage, std::int64_t size) {
  return fmt::format("100,{},{},{},{},{}\n", name, part, stamp(created), storage, size);
}

const std::string temse_header = "DCLIENT,DNAME,DPART,DCRETIME,DSTOTYP,DSIZE\n";

}  // namespace

TEST(Spool, SizesAreSummedByKindInSixtyFourBits) {
  const Report report = report_of(
      {"spool"},
      {{"tsp01", spool_requests(2)},
       {"tst01", temse_header + temse_row("SPOOL0000000101", 1, march(12), 'D', 2'000'000'000) +
                     temse_row("SPOOL0000000101", 2, march(12), 'D', 2'000'000'000) +
                     temse_row("SPOOL0000000102", 1, march(11), 'F', 5) +
                     temse_row("JOBLGX01", 1, march(11), 'F', 70) + temse_row("HR_X", 1, march(1), 'D', 9)}});
  EXPECT_EQ(metric(report, "spool.bytes"), "4000000005");
  EXPECT_EQ(metric(report, "joblogs.bytes"), "70");
  EXPECT_EQ(metric(report, "temse.other_bytes"), "9");
  EXPECT_EQ(metric(report, "temse.file_bytes"), "75");
  EXPECT_THAT(rows(report, "spool_by_owner", {"owner", "requests", "bytes"}),
              ElementsAre("ANNA|1|4000000000", "BEN|1|5"));
}

TEST(Spool, TheNumberRangeComesFromNrivAndRunsOutAtTheRecentRate) {
  const Report report = report_of(
      {"spool"},
      {{"tsp01", spool_requests(170)},
       {"nriv", "CLIENT,OBJECT,NRRANGENR,FROMNUMBER,TONUMBER\n000,SPO_NUM,01,101,300\n000,OTHER,01,1,9\n"}});
  EXPECT_DOUBLE_EQ(number(report, "spool.range_used"), 170.0 / 200);
  // 30 numbers are left, at 10 a day.
  EXPECT_EQ(metric(report, "spool.range_runs_out"), "2026-03-15");
  EXPECT_EQ(finding(report, "spool.number_range").severity, Severity::warning);
}

TEST(Spool, TheCriticalShareCountsEvenIfItIsBelowThatOfAWarning) {
  // 170 of 200 numbers are 85 %.
  const Report report = report_of(
      {"spool"}, {{"tsp01", spool_requests(170)},
                  {"nriv", "CLIENT,OBJECT,NRRANGENR,FROMNUMBER,TONUMBER\n000,SPO_NUM,01,101,300\n"},
                  {"config.toml", "[thresholds]\nrange_warning_percent = 90\nrange_critical_percent = 80"}});
  EXPECT_EQ(finding(report, "spool.number_range").severity, Severity::critical);
}

TEST(Spool, WithoutNrivTheRangeIsMarkedAsAssumed) {
  const Report report = report_of({"spool"}, {{"tsp01", spool_requests(170)}});
  EXPECT_EQ(metric(report, "spool.range_size"), "31901");
  EXPECT_EQ(report.metric("spool.range_used")->basis, Metric::Basis::assumed);
  EXPECT_THAT(findings(report, "spool.number_range"), IsEmpty());
}

TEST(Spool, ExpiredRequestsAreCounted) {
  const Report report = report_of({"spool"}, {{"tsp01", spool_requests(190)}});
  // Requests 0 to 80 are at most 8 days old, and 0 to 150 at most 15.
  EXPECT_EQ(metric(report, "spool.expired_requests"), "109");
  EXPECT_EQ(evidence(finding(report, "spool.expired"), "requests"), "39");
}

TEST(Spool, DataNewerThanTheExportOfRequestsIsNoOrphan) {
  const Report report =
      report_of({"spool"}, {{"tsp01", spool_requests(30)},
                            {"tst01", temse_header + temse_row("SPOOL0000000101", 1, march(12), 'D', 5) +
                                          temse_row("SPOOL0000000900", 1, march(11), 'D', 5) +
                                          temse_row("SPOOL0000000901", 1, march(13), 'D', 5)}});
  EXPECT_EQ(metric(report, "spool.orphans.objects"), "1");
}

}  // namespace basiscope::test
