#include <fmt/core.h>

#include "support/job_tables.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

/// At 10:00 on four weekdays `holders` jobs run for an hour, and one more waits for them. At night, six run.
JobTables busy_mornings(int holders, int minute = 0, int days = 4) {
  JobTables system;
  for (int day = 2; day < 2 + days; ++day) {
    for (int i = 0; i < 6; ++i)
      system.add({fmt::format("Z_NIGHT_{:c}", 'A' + i), march(day, 1), 'F', one_hour});
    for (int i = 0; i < holders; ++i)
      system.add({fmt::format("Z_DAY_{:c}", 'A' + i), march(day, 10, minute), 'F', one_hour});
    system.add({"Z_WAITS", march(day, 10, minute + 1), 'F', one_minute, 59 * one_minute});
  }
  return system;
}

}  // namespace

TEST(Capacity, AnOperationModeIsInferredAndOfferedAsConfig) {
  const Report report = busy_mornings(3).report({"jobs"});
  EXPECT_EQ(metric(report, "jobs.late_for_lack_of_processes"), "4");
  const Texts lines = rows(report, "server_config", {"line"});
  EXPECT_THAT(lines, Contains(R"(processes = { "01:00" = 6, "10:00" = 3 })"));
  const Report confirmed = busy_mornings(3).report(
      {"jobs"}, {{"config.toml", fmt::format("{}\n{}\n{}\n{}", lines[0], lines[1], lines[2], lines[3])}});
  EXPECT_THAT(rows(confirmed, "servers", {"source"}), ElementsAre("The config"));
  EXPECT_EQ(metric(confirmed, "jobs.late_for_lack_of_processes"), "4");
}

TEST(Capacity, TheReserveHoldsBackAllButClassA) {
  JobTables system = busy_mornings(3);
  system.add({.name = "Z_CLASS_A", .planned = march(2, 10, 5), .delay = 30 * one_minute, .job_class = "A"});
  const auto explained = [&](int reserve) {
    return metric(
        system.report(
            {"jobs"},
            {{"config.toml",
              fmt::format("[[server]]\nname = 'app1_TST_00'\nprocesses = 6\nreserved_for_a = {}", reserve)}}),
        "jobs.late_for_lack_of_processes");
  };
  EXPECT_EQ(explained(0), "0");
  EXPECT_EQ(explained(3), "4");
}

TEST(Capacity, ALateStartNamesThoseOfItsOwnWait) {
  JobTables system;
  system.add({"Z_EARLY", march(2, 1), 'F', one_hour})
      .add({"Z_WAITS", march(2, 1, 30), 'F', one_minute, 30 * one_minute});
  system.add({"Z_LONG", march(2, 1, 40), 'F', 5 * one_hour, 21 * one_minute});
  EXPECT_THAT(rows(system.report({"jobs"}), "late_starts", {"job", "holders"}),
              ElementsAre("Z_WAITS|Z_EARLY", "Z_LONG|Z_EARLY, Z_WAITS"));
}

TEST(Capacity, StartsAfterADowntimeArePutDownToIt) {
  JobTables system = JobTables().add({"Z_BEFORE", march(2, 17)});
  for (const char* name : {"Z_A", "Z_B", "Z_C"})
    system.add({name, march(2, 19), 'F', one_minute, 2 * one_hour});
  const Report report = system.report({"jobs"});
  EXPECT_EQ(metric(report, "jobs.late_after_downtime"), "3");
  EXPECT_THAT(findings(report, "job."), ElementsAre(HasSubstr("job.silence")));
}

TEST(Capacity, AShortageKeepsItsIdentityWhenItShifts) {
  const Files accepted{{"config.toml", "[[accept]]\nrule = 'job.saturation'\nsubject = '10:03-11:03'"}};
  EXPECT_THAT(findings(busy_mornings(3, 3).report({"jobs"}), "job."),
              ElementsAre("job.saturation 10:00-11:00"));
  EXPECT_THAT(findings(busy_mornings(3, 20).report({"jobs"}, accepted), "job."), IsEmpty());
  const Scratch scratch;
  const Texts add{"history", "add", "--system", "TST", "--history", scratch.path("h.db")};
  busy_mornings(6, 0, 1).report(add);
  busy_mornings(6, 0, 2).report(add);
  const Report changes =
      report_of({"history", "changes", "--since", "2026-03-02T12:00"}, {}, {scratch.path("h.db")});
  EXPECT_THAT(rows(changes, "finding_changes", {"rule"}), Not(Contains("job.saturation")));
}

}  // namespace basiscope::test
