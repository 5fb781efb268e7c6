#include "support/schedule_table.hpp"

namespace basiscope::test {
namespace {

/// Deliveries take 20 minutes from 19:00, and billing then takes an hour. On the 16th, two reports of MILLER
/// hold both processes until 19:50, and billing takes 90 minutes.
Files billing_nights() {
  ScheduleTable system(march(2), march(18, 7, 5));
  for (int day = 2; day <= 17; ++day) {
    const Seconds wait = day == 16 ? 50 * one_minute : 0;
    const std::string first = system.add("Z_DELIVER", march(day, 19), every_day, 20 * one_minute, 'F', wait);
    system.add("Z_BILL", march(day, 19, 20) + wait,
               {{"EVENTID", "SAP_END_OF_JOB"}, {"EVENTPARM", first}, {"SDLUNAME", "BATCH"}},
               (day == 16 ? 90 : 60) * one_minute);
  }
  system.add("Z_DELIVER", march(18, 19), every_day);
  for (const char* name : {"RFITEMGL", "RFITEMAR"})
    system.add(name, march(16, 18, 10), {{"SDLUNAME", "MILLER"}}, 100 * one_minute);
  for (ScheduleTable::Cells& row : system.rows) row["REAXSERVER"] = "app1_TST_00";
  return system.files(
      {{"config.toml", "[work_processes]\napp1_TST_00 = 2\n[[job]]\nmatch = 'Z_BILL'\ndeadline = '21:00'"}});
}

}  // namespace

TEST(LateEnd, IsSplitIntoWaitingAndRuntimeAlongTheChain) {
  const Report report = report_of(
      {"jobs", "--job", "Z_BILL", "--since", "2026-03-16", "--until", "2026-03-16"}, billing_nights());
  EXPECT_EQ(number(report, "jobs.late_end_waiting_s"), 50 * 60);
  EXPECT_EQ(number(report, "jobs.late_end_runtime_s"), 30 * 60);
  EXPECT_EQ(number(report, "jobs.late_end_s"), 80 * 60);
  EXPECT_THAT(rows(report, "late_end", {"job", "cause"}),
              ElementsAre("Z_DELIVER|no free process", "Z_BILL|"));
  EXPECT_THAT(rows(report, "late_end_holders", {"job", "scheduler", "held_s"}),
              UnorderedElementsAre("RFITEMGL|MILLER|3000", "RFITEMAR|MILLER|3000"));
  EXPECT_THAT(rows(report, "deadlines", {"state", "end"}), ElementsAre("missed|2026-03-16T21:40:00"));
  EXPECT_THAT(finding(report, "job.deadline").owner.text(), Not(HasSubstr("ask")));
  EXPECT_NE(report.chart("late_end_timeline"), nullptr);
}

TEST(LateEnd, AUsualNightHasNone) {
  const Report report = report_of({"jobs", "--job", "Z_BILL"}, billing_nights());
  EXPECT_EQ(number(report, "jobs.late_end_s"), 0);
  EXPECT_THAT(findings(report), IsEmpty());
}

}  // namespace basiscope::test
