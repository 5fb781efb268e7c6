#include <fmt/format.h>

#include "support/job_tables.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

/// The runs and steps of ten days from `first` March on: 5,760 a day of Z_OFTEN, and one of Z_DAILY. The job
/// counts come again every 20 days.
Files ten_busy_days(int first) {
  std::string runs = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\n";
  std::string steps = "JOBNAME,JOBCOUNT,STEPCOUNT,PROGNAME\n";
  for (const auto& [name, period] : {std::pair<const char*, Seconds>("Z_OFTEN", 15), {"Z_DAILY", one_day}}) {
    for (LocalTime start = march(first) + 1; start < march(first + 10); start = start + period) {
      const std::string key = fmt::format("{},{:08}", name, start.seconds() % (20 * one_day) + 1);
      const std::string day = format_day(start.day());
      runs += fmt::format("{0},F,{1},{2},{1},{3}\n", key, day, format_clock(start.time_of_day()),
                          format_clock(start.time_of_day() + 1));
      steps += key + ",1,ZREPORT\n";
    }
  }
  return {{"TBTCO.csv", runs}, {"TBTCP.csv", steps}};
}

}  // namespace

TEST(PastRuns, ARunKeepsItsStepsWhenItsJobCountComesAgain) {
  const TestHistory history;
  const auto night = [](int day, const char* program) {
    return Files{
        {"TBTCO.csv", fmt::format("JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\nZ_X,02000000,F,"
                                  "202603{0},020000,202603{0},021000\n",
                                  day)},
        {"TBTCP.csv", fmt::format("JOBNAME,JOBCOUNT,STEPCOUNT,PROGNAME\nZ_X,02000000,1,{}\n", program)}};
  };
  const auto runs_of = [&](const char* program) {
    return number(history.ask({"jobs", "--program", program}), "jobs.rows");
  };
  for (const auto& [day, program] : {std::pair(10, "ZOLD"), {16, "ZNEW"}, {13, "ZOLD"}})
    history.add(night(day, program), {"--whole", "all"});
  EXPECT_EQ(runs_of("ZOLD"), 2);
  EXPECT_EQ(runs_of("ZNEW"), 1);
  EXPECT_EQ(number(history.ask({"jobs"}, night(16, "ZNEW")), "jobs.steps"), 3);
  history.ask({"history", "prune", "--before", "2026-03-12", "--for-good"});
  EXPECT_EQ(runs_of("ZOLD"), 1);
  EXPECT_EQ(number(history.ask({"jobs"}), "jobs.steps"), 2);
}

TEST(PastRuns, AReportReadsTheRecentOnesAndNoRunIsLostOrCountedTwice) {
  const TestHistory history;
  const auto add = [&](const Files& files, const Texts& more) {
    return number(history.add(files, more), "history.runs");
  };
  add(ten_busy_days(1), {"--whole", "all"});
  add(ten_busy_days(11), {"--whole", "all"});
  constexpr double all = 20 * 5761;
  // The latest 100,000 reach back for more than 15 days. Z_DAILY keeps its three runs before them.
  EXPECT_EQ(history.figure("jobs.rows"), 100'000 + 3);
  const Report everything = history.ask({"jobs"});
  EXPECT_EQ(number(everything, "jobs.rows"), all);
  EXPECT_EQ(number(everything, "jobs.steps"), all);

  // A later selection has a run of the past again: once with its job count, and once as SM37 lists it.
  const std::string count = fmt::format("{:08}", (march(1) + 1).seconds() % (20 * one_day) + 1);
  EXPECT_EQ(add({{"old.csv", "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\nZ_OFTEN," + count +
                                 ",F,2026-03-01,00:00:01,2026-03-01,00:00:02\n"}},
                {"--partial", "--now", "2026-03-21T01:00"}),
            all);
  EXPECT_EQ(add({{"list.csv", "JOBNAME,STATUS,STRTDATE,STRTTIME,DURATION\nZ_OFTEN,F,20260301,000016,1\n"}},
                {"--partial", "--now", "2026-03-21T02:00"}),
            all);
}

}  // namespace basiscope::test
