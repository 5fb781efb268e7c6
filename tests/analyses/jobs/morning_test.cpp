#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

/// A job every 10 minutes shows that the system is up, until the 12th at 07:00. It pauses for `down`, from
/// 01:00 that day.
JobTables living_system(Seconds down = 0) {
  JobTables system;
  for (LocalTime time = march(2); time <= march(12, 7); time = time + 10 * one_minute) {
    if (time < march(12, 1) || time >= march(12, 1) + down) system.add({"Z_PULSE", time});
  }
  return system.add({.name = "Z_PULSE", .planned = march(12, 7, 10), .status = 'S'});
}

Texts morning_of(const JobTables& system, const std::string& duty = "critical = true") {
  return rows(system.report({"morning"}, {{"config.toml", "[[job]]\nmatch = 'Z_PAY'\n" + duty}}), "morning",
              {"what", "job"});
}

}  // namespace

TEST(Morning, MissesAPeriodicJobOnItsFirstDay) {
  EXPECT_THAT(morning_of(living_system().repeat({.name = "Z_PAY", .planned = march(2, 4), .period = one_day},
                                                10, one_day)),
              ElementsAre("did not run|Z_PAY"));
}

TEST(Morning, MissesAJobThatRanTwiceADay) {
  JobTables system = living_system();
  for (const int hour : {6, 14}) system.repeat({"Z_PAY", march(2, hour)}, 7, one_day);
  EXPECT_THAT(morning_of(system), ElementsAre("did not run|Z_PAY"));
}

TEST(Morning, ShowsEachCancellationOfACriticalJobOnly) {
  const JobTables system = living_system().add({"Z_PAY", march(12, 1), 'A'}).add({"Z_PAY", march(12, 5)});
  EXPECT_THAT(morning_of(system), ElementsAre("failed earlier|Z_PAY"));
  EXPECT_THAT(morning_of(system, "owner = 'FI'"), IsEmpty());
}

TEST(Morning, ShowsRowsThatNoCheckHasSeen) {
  std::string tbtco = living_system().add({"Z_PAY", march(12, 1), 'A'}).tbtco();
  tbtco.replace(tbtco.rfind(",20260312,010000,"), 9, ",20261399");
  const Report report = report_of({"morning"}, {{"tbtco.csv", tbtco}});
  EXPECT_THAT(findings(report), ElementsAre("input.unjudged TBTCO"));
  EXPECT_THAT(rows(report, "morning", {"job"}), ElementsAre("TBTCO"));
  EXPECT_EQ(report.rating, Rating::yellow);
}

TEST(Morning, SeesADeadlineAtRiskIfItsRunIsNotReleased) {
  for (const char status : {'P', 'Z'}) {
    const JobTables system = living_system()
                                 .repeat({"Z_PAY", march(2, 7, 30)}, 10, one_day)
                                 .add({"Z_PAY", march(12, 7, 30), status});
    EXPECT_THAT(morning_of(system, "deadline = '09:00'"), ElementsAre("deadline at risk|Z_PAY")) << status;
  }
}

TEST(Morning, ShowsADowntimeOnceForAllThatItKilled) {
  JobTables system = living_system(3 * one_hour);
  for (const char* name : {"Z_A", "Z_B", "Z_C"}) {
    system.add({name, march(12, 0, 52), 'A', 5 * one_minute});
    system.add({name + std::string("_LATE"), march(12, 2), 'F', one_minute, 2 * one_hour});
  }
  EXPECT_THAT(morning_of(system, ""), ElementsAre(HasSubstr("no job ran")));
}

TEST(Morning, ShowsJobsThatAreOverdueTogetherOnce) {
  JobTables system = living_system();
  for (const char* name : {"Z_A", "Z_B", "Z_C", "Z_D", "Z_E"}) system.add({name, march(12, 6), 'S'});
  EXPECT_THAT(morning_of(system, ""), ElementsAre("many jobs|did not start"));
  const Report accepted =
      system.report({"morning"}, {{"config.toml", "[[accept]]\nrule = 'job.common_cause'"}});
  EXPECT_THAT(accepted.findings, IsEmpty());
}

}  // namespace basiscope::test
