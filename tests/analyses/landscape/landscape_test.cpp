#include "support/scratch.hpp"
#include "support/volume_tables.hpp"

namespace basiscope::test {

/// PRD's nightly job is late on the 12th, and cancelled from the 18th to the 20th. Its 60 old IDocs go, and a
/// table grows by 3 GB. QAS was last added in January.
class Landscape : public testing::Test {
 protected:
  Landscape() {
    JobTables jobs;
    jobs.repeat({"Z_NIGHT", march(1, 1), 'F', one_hour}, 10, one_day);
    add("PRD", "2026-03-10T12:00",
        {{"jobs.csv", jobs.tbtco()},
         {"idocs.csv", IdocTable().add(60, 200, 53).add(5, 25, 53).text},
         {"sizes.csv", "TABLE_NAME,DISK_GB\nKONV,10\n"}});
    jobs.add({"Z_NIGHT", march(11, 1)})
        .add({"Z_NIGHT", march(12, 1), 'F', 6 * one_hour})
        .repeat({"Z_NIGHT", march(13, 1)}, 5, one_day)
        .repeat({"Z_NIGHT", march(18, 1), 'A'}, 3, one_day);
    add("PRD", "2026-03-20T12:00",
        {{"jobs.csv", jobs.tbtco()},
         {"idocs.csv", IdocTable().add(5, 25, 53).text},
         {"sizes.csv", "TABLE_NAME,DISK_GB\nKONV,13\n"}});
    add("QAS", "2026-01-05T12:00", {{"idocs.csv", IdocTable().add(5, 100, 53).text}});
  }

  void add(const char* system, const char* now, const Files& files) const {
    outcome_of({"history", "add", "--system", system, "--now", now, "--whole", "all", "--history", history},
               files);
  }

  Scratch scratch;
  std::string history = scratch.path("h.db");
};

// 3 GB in 10 days are 9 GB in 30.
TEST_F(Landscape, HasEverySystemWithItsTrendFailuresDeadlinesAndCleanUp) {
  const Report report = report_of(
      {"landscape"}, {{"config.toml", "[[job]]\nmatch = 'Z_NIGHT'\ndeadline = '06:00'"}}, {history});
  EXPECT_THAT(rows(report, "systems", {"system", "state", "trend", "growth_bytes", "top_issue"}),
              ElementsAre("PRD|red|worse: was 0 critical, 0 warnings|9663676416|Job is failing: Z_NIGHT",
                          testing::StartsWith("QAS|no data")));
  EXPECT_THAT(rows(report, "landscape_runs", {"runs", "cancelled"}), ElementsAre("20|3"));
  EXPECT_THAT(rows(report, "landscape_deadlines", {"days", "missed", "latest"}),
              ElementsAre("20|4|2026-03-20"));
  EXPECT_THAT(rows(report, "landscape_freed", {"area", "gone_rows"}), ElementsAre("IDocs|60"));
}

TEST_F(Landscape, DoesNotRateASystemWhoseSelectionMayHideFailures) {
  outcome_of({"history", "add", "--system", "DEV", "--now", "2026-03-20T12:00", "--history", history},
             {{"idocs.csv", IdocTable().add(5, 12, 53).text}});
  EXPECT_THAT(rows(report_of({"landscape"}, {}, {history}), "systems", {"system", "state"}),
              Contains("DEV|not rated"));
}

TEST_F(Landscape, AnEarlierPeriodHasItsOwnState) {
  const Report report =
      report_of({"landscape", "--since", "2026-03-05", "--until", "2026-03-10"}, {}, {history});
  EXPECT_THAT(rows(report, "systems", {"system", "state", "growth_bytes"}), Contains("PRD|green|"));
  EXPECT_THAT(rows(report, "landscape_runs", {"runs", "cancelled"}), ElementsAre("6|0"));
}

TEST_F(Landscape, AReportOnAHistorySaysWhatHasChanged) {
  EXPECT_THAT(rows(report_of({"report", "--system", "PRD"}, {}, {history}), "changes", {"what", "change"}),
              testing::IsSupersetOf(
                  {"New since 2026-03-10 12:00|1 (Job is failing: Z_NIGHT)",
                   "Size|The listed tables grew by 3 GB on disk in 10 days. KONV grew most, by 3 GB."}));
}

}  // namespace basiscope::test
