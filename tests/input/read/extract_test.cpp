#include "support/scratch.hpp"
#include "support/table_forms.hpp"

namespace basiscope::test {
namespace {

std::string first_extract() {
  return read_file(BASISCOPE_SOURCE "/tests/input/read/extract_version_1.txt");
}

}  // namespace

TEST(Extract, OfVersionTwoOpensWithItsSizesAndSettings) {
  const Report report = report_of(
      {"report"}, {{"file", read_file(BASISCOPE_SOURCE "/tests/input/read/extract_version_2.txt")}});
  EXPECT_THAT(report.skipped_files, IsEmpty());
  EXPECT_THAT(findings(report),
              testing::IsSupersetOf(
                  {"job.chain_blocked ZSALES", "number_range.filling RV_BELEG", "archive.not_deleted IDOC"}));
}

TEST(Extract, GivesItsSystemZoneAndTimeHoweverItWasCopied) {
  for (const std::string& content :
       {first_extract(), as_utf16(first_extract(), false), zipped({{"prd.txt", first_extract()}})}) {
    const Report report = report_of({"report"}, {{"file", content}});
    EXPECT_EQ(report.system + ' ' + report.zone + ' ' + format_iso(report.as_of),
              "PRD Europe/Berlin 2026-03-31T07:00:00");
    // An hour across the clock change, a minute, and an hour.
    EXPECT_EQ(metric(report, "jobs.runtime_total_s"), "7260");
    EXPECT_EQ(metric(report, "idocs.rows"), "1203");
  }
}

TEST(Extract, IsRefusedWhereverItIsCutOff) {
  const std::string whole = first_extract();
  for (std::size_t size = whole.find(','); size + 1 < whole.size(); ++size)
    EXPECT_NE(failure_of([&] { report_of({"report"}, {{"file", whole.substr(0, size)}}); }), "") << size;
}

TEST(Extract, WarnsOfAZoneWithOtherClockChanges) {
  EXPECT_EQ(warnings(report_of({"report", "--tz", "Europe/Vienna"}, {{"file", first_extract()}})), "");
  EXPECT_THAT(warnings(report_of({"report", "--tz", "America/Chicago"}, {{"file", first_extract()}})),
              HasSubstr("CET"));
}

}  // namespace basiscope::test
