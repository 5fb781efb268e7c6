#include <fmt/format.h>

#include <algorithm>

#include "support/job_tables.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

struct ExtractedTable {
  std::string name;
  /// With its headings. Without any, `state` says why.
  std::string rows;
  std::string state;
  Texts range_starts;
};

/// Of client 100, at 07:00 UTC on 31 March 2026.
Files extract_of(const std::vector<ExtractedTable>& tables, bool has_all_clients = true) {
  std::string manifest = fmt::format(
      "#basiscope-extract,2\n#system,PRD,100,750,UTC\n#time,20260331,070000\n#selection,{},,00000000\n"
      "#noon,20251201,20251201120000\n",
      has_all_clients ? "X" : "");
  std::string data;
  for (const auto& [name, rows, state, range_starts] : tables) {
    manifest +=
        fmt::format("#table,{},{},\n", name,
                    rows.empty() ? state : std::to_string(std::count(rows.begin(), rows.end(), '\n') - 1));
    for (const std::string& day : range_starts) manifest += fmt::format("#part,{},range,{}\n", name, day);
    if (!rows.empty()) data += fmt::format("#data,{}\n{}", name, rows);
  }
  return {{"extract.txt", manifest + data + "#end\n"}};
}

/// The same extract, with another text in place of one in its manifest.
Files with(Files extract, const std::string& text, const std::string& other) {
  auto& [name, content] = extract.front();
  content.replace(content.find(text), text.size(), other);
  name = std::to_string(std::hash<std::string>()(content)) + ".txt";
  return extract;
}

/// At 07:00 on that day of March, with that client's IDocs: 12 an hour on each day, which fail from the day
/// `fails_from` on.
Files idocs_of_client(const std::string& client, int day, int fails_from = 99) {
  ExtractedTable idocs{"EDIDC", "MANDT,CREDAT,CRETIM,STATUS,MESTYP,COUNT\n"};
  for (LocalTime time = march(1); time < march(day) + 7 * one_hour; time = time + one_hour)
    idocs.rows += fmt::format("{0},{1},{2},{3},TYPE{0},12\n", client, format_day(time.day()),
                              format_clock(time.time_of_day() + 1800), time >= march(fails_from) ? 51 : 53);
  const ExtractedTable jobs{"TBTCO", fmt::format("JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME,"
                                                 "AUTHCKMAN\nZ_A,1,F,202603{0},065000,202603{0},065500,100\n",
                                                 day)};
  return with(with(extract_of({jobs, idocs}, false), "PRD,100", "PRD," + client), "20260331",
              fmt::format("202603{}", day));
}

/// One run in each of these clients.
ExtractedTable runs_of_clients(const Texts& clients) {
  ExtractedTable jobs{"TBTCO", "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME,AUTHCKMAN\n"};
  for (const std::string& client : clients)
    jobs.rows += fmt::format("Z_{0},06500000,F,20260331,065000,20260331,065500,{0}\n", client);
  return jobs;
}

/// Single days from 21 March on, ranges from 17 and 1 March, and the rest.
const Texts ranges_of_march{"20260321", "20260317", "20260301"};

std::string steps_of_plan(const Report& plan) {
  return finding(plan, "plan.action").action.text();
}

void expect_rating_everywhere(const Files& files, Rating rating) {
  const TestHistory history;
  history.add(files);
  const Texts morning{"morning", "--now", "2026-03-31T07:00"};
  EXPECT_EQ(report_of(morning, files).rating, rating);
  EXPECT_EQ(history.ask(morning).rating, rating);
  EXPECT_EQ(report_of({"report"}, files).rating, rating);
  EXPECT_EQ(history.ask({"report"}).rating, rating);
}

}  // namespace

TEST(PartialExtract, WithoutItsNumberRangesIsNotGreen) {
  expect_rating_everywhere(extract_of({runs_of_clients({"100"}), {"NRIV", "", "absent"}}), Rating::green);
  for (const char* state : {"refused", "late", "failed"})
    expect_rating_everywhere(extract_of({runs_of_clients({"100"}), {"NRIV", "", state}}), Rating::unrated);
}

TEST(PartialExtract, OfOneClientIsGreenOnlyIfNoOtherIsInUse) {
  const ExtractedTable idocs{"EDIDC",
                             "MANDT,CREDAT,CRETIM,STATUS,MESTYP,COUNT\n100,20260331,060000,53,ORDERS,3\n"};
  expect_rating_everywhere(extract_of({runs_of_clients({"000", "100", "200"}), idocs}), Rating::green);
  expect_rating_everywhere(extract_of({runs_of_clients({"000", "100"}), idocs}, false), Rating::green);
  const Files of_one = extract_of({runs_of_clients({"000", "100", "200"}), idocs}, false);
  expect_rating_everywhere(of_one, Rating::unrated);
  EXPECT_EQ(report_of({"morning", "--client", "100"}, of_one).rating, Rating::green);
  EXPECT_EQ(report_of({"morning", "--client", "200"}, of_one).rating, Rating::unrated);
  expect_rating_everywhere(extract_of({idocs}, false), Rating::unrated);
  EXPECT_EQ(report_of({"idocs"}, extract_of({idocs}, false)).rating, Rating::unrated);
  EXPECT_EQ(report_of({"idocs"}, of_one).rating, Rating::unrated);
  EXPECT_EQ(report_of({"idocs", "--client", "100"}, of_one).rating, Rating::green);
  EXPECT_EQ(report_of({"jobs"}, of_one).rating, Rating::green);
}

TEST(PartialExtract, ATableThatFailedLastNightTakesTheGreenOfItsOwnCommandAndOfNoOther) {
  const TestHistory history;
  history.add(
      extract_of({runs_of_clients({"100"}),
                  {"EDIDC", "MANDT,CREDAT,CRETIM,STATUS,MESTYP,COUNT\n100,20260331,060000,53,ORDERS,3\n"}}));
  EXPECT_EQ(history.ask({"idocs"}).rating, Rating::green);
  history.add(with(extract_of({runs_of_clients({"100"}), {"EDIDC", "", "failed"}}), "070000", "080000"));
  EXPECT_EQ(history.ask({"idocs"}).rating, Rating::unrated);
  EXPECT_EQ(history.ask({"morning", "--client", "100"}).rating, Rating::unrated);
  EXPECT_EQ(history.ask({"morning", "--name", "Z_*"}).rating, Rating::green);
  EXPECT_EQ(history.ask({"jobs"}).rating, Rating::green);
}

TEST(PartialExtract, AClientThatIsNoLongerReadIsNeitherWellNorResolved) {
  const TestHistory history;
  history.add(idocs_of_client("200", 21, 20));
  EXPECT_EQ(history.ask({"idocs"}).rating, Rating::red);
  history.add(idocs_of_client("100", 31));
  const Report morning = history.ask({"morning", "--now", "2026-03-31T07:00"});
  EXPECT_NE(morning.rating, Rating::green);
  EXPECT_EQ(number(morning, "morning.resolved"), 0);
  EXPECT_EQ(number(history.ask({"history", "changes"}), "changes.resolved"), 0);
  history.add(with(idocs_of_client("200", 31), "070000", "071000"));
  EXPECT_EQ(history.ask({"morning", "--now", "2026-03-31T07:10"}).rating, Rating::green);
  EXPECT_GT(number(history.ask({"history", "changes", "--since", "2026-03-22"}), "changes.resolved"), 0);
}

TEST(PartialExtract, OfOneClientDoesNotStandInForAnEarlierOneOfAll) {
  Files files = idocs_of_client("100", 31);
  EXPECT_EQ(report_of({"idocs"}, files).rating, Rating::green);
  files.push_back(with(idocs_of_client("200", 30, 29), "selection,", "selection,X").front());
  EXPECT_EQ(report_of({"idocs"}, files).rating, Rating::unrated);
}

TEST(PartialExtract, SaysWhyItIsNotRatedAndLeavesItsDaysUnratedInAServiceReport) {
  for (const char* table : {"RSPCLOGCHAIN", "SNAP", "VBHDR"}) {
    const Files files = extract_of({runs_of_clients({"100"}), {table, "", "refused"}});
    expect_rating_everywhere(files, Rating::unrated);
    EXPECT_THAT(report_of({"report"}, files).verdict.text(), HasSubstr(table));
  }
  const TestHistory history;
  for (const int day : {28, 29, 30, 31}) {
    const Files files = idocs_of_client("100", day);
    history.add(day == 29 ? with(files, "#table,", "#table,VBHDR,refused,\n#table,") : files);
  }
  const Report period = history.ask({"landscape", "--since", "2026-03-28", "--until", "2026-03-30", "--all"});
  EXPECT_THAT(rows(period, "landscape_service", {"why"}),
              ElementsAre(HasSubstr("did not see all that may have failed: 2026-03-29")));
}

TEST(PartialExport, TheReasonInAVerdictIsAnonymizedToo) {
  std::string runs = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME,SDLUNAME\n";
  for (int i = 0; i < 500; ++i)
    runs += fmt::format("Z_J{0},{1},F,202603{2:02},{3:02}0000,202603{2:02},{3:02}0100,MEIER\n", i % 7, i + 1,
                        1 + i / 24, i % 24);
  const Files files{{"TBTCO.csv", runs}};
  EXPECT_THAT(report_of({"jobs"}, files).verdict.text(), HasSubstr("only user MEIER"));
  EXPECT_THAT(report_of({"jobs", "--anonymize"}, files).verdict.text(), Not(HasSubstr("MEIER")));
}

TEST(PartialExtract, AFloodOfDumpsIsNewsInTheMorning) {
  expect_rating_everywhere(
      extract_of({runs_of_clients({"100"}), {"SNAP", "DATUM,COUNT\n20260326,9000\n20260331,600\n"}}),
      Rating::yellow);
}

TEST(PartialExtract, OfTheLatestRunsGivesNoStepForJobs) {
  const Files files = with(extract_of({{"TBTCO",
                                        "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\nZ_A,1,F,"
                                        "20260328,065000,20260328,065500\n"}}),
                           ",00000000", ",20260328");
  EXPECT_THAT(findings(report_of({"plan", "--keep", "jobs=2"}, files), "plan."),
              ElementsAre(testing::StartsWith("plan.not_counted")));
}

TEST(PartialExtract, OfOneClientKeepsTheStepForMessagesToThatClient) {
  const Files files = with(
      extract_of({{"SXMSPMAST",
                   "PID,MSGSTATE,ADAPT_STAT,ITFACTION,INITTIMEST,COUNT\nCENTRAL,003,000,DEL,20260301,7\n"}}),
      "#data", "#part,SXMSPMAST,client,100\n#data");
  EXPECT_THAT(steps_of_plan(report_of({"plan", "--keep", "messages=7"}, files)),
              HasSubstr("in client 100 alone"));
}

TEST(PartialExtract, IsOlderThanAJobListThatGoesOnAfterIt) {
  Files files = idocs_of_client("100", 30);
  files.emplace_back("list.csv", "JOBNAME,STATUS,STRTDATE,STRTTIME,DURATION\nZ_A,F,20260331,065000,300\n");
  EXPECT_EQ(report_of({"jobs"}, files).as_of, march(31) + 6 * one_hour + 55 * one_minute);
}

TEST(PartialExtract, OfAnotherSystemIsNotAddedUnderThisName) {
  const TestHistory history;
  history.add(idocs_of_client("100", 30));
  EXPECT_THAT(failure_of([&] { history.add(with(idocs_of_client("100", 31), "PRD", "QAS")); }),
              HasSubstr("this extract is of QAS, and those kept as TST are of PRD"));
}

TEST(PartialExtract, AStepThatTakesDaysNeverCutsThroughARange) {
  const Files files =
      extract_of({{"SXMSPMAST",
                   "PID,MSGSTATE,ADAPT_STAT,ITFACTION,INITTIMEST,COUNT\nCENTRAL,003,000,DEL,20260323,7\n"
                   "CENTRAL,003,000,DEL,20260320,40\nCENTRAL,003,000,DEL,20260316,160\n",
                   "", ranges_of_march}});
  const auto plan = [&](int days) {
    return report_of({"plan", "--keep", fmt::format("messages={}", days)}, files);
  };
  EXPECT_EQ(metric(plan(8), "plan.removable_rows"), "200");
  EXPECT_EQ(metric(plan(8), "plan.cut_day_rows"), "7");
  EXPECT_THAT(finding(plan(8), "plan.action").summary.text(), HasSubstr("Up to 7 more may go"));
  EXPECT_THAT(steps_of_plan(plan(8)), HasSubstr("Up to 7 more may go"));
  EXPECT_THAT(steps_of_plan(plan(10)), Not(HasSubstr("more may go")));
  for (const int days : {11, 14, 20, 30}) {
    const Report report = plan(days);
    EXPECT_EQ(metric(report, "plan.removable_rows"), "0") << days;
    EXPECT_THAT(findings(report, "plan."), ElementsAre(testing::StartsWith("plan.not_counted"))) << days;
    EXPECT_EQ(evidence(finding(report, "plan.not_counted"), "longest_days"), "10");
  }
  // The oldest range is empty.
  EXPECT_THAT(findings(plan(31), "plan.not_counted"), IsEmpty());
}

TEST(PartialExtract, NoNightOfAChangeRequestEndsWithinARange) {
  Files files = extract_of({{"BDCP2",
                             "MANDT,MESTYPE,PROCESS,CRETIME,COUNT\n100,MATMAS,X,20260322,5\n100,MATMAS,X,"
                             "20260320,40\n100,MATMAS,X,20260316,160\n"
                             "100,MATMAS,X,20260228,900\n100,DEBMAS,X,20250601,100\n",
                             "", ranges_of_march}});
  files.emplace_back("config.toml", "[change_request]\nrows_per_night = 1\n");
  EXPECT_THAT(rows(report_of({"plan", "--keep", "change_pointers=8", "--change-request"}, files),
                   "request_schedule", {"keep_days", "rows"}),
              ElementsAre("30|1000", "14|160", "10|40", "8|5"));
  EXPECT_THAT(rows(report_of({"plan", "--keep", "change_pointers=12", "--change-request"}, files),
                   "request_schedule", {"keep_days", "rows"}),
              ElementsAre("30|1000", "14|160"));
}

TEST(PartialExtract, JobsWithoutATimeOfDayMayGoOnTheDayOfTheCut) {
  const Files files{{"TBTCO.csv",
                     "JOBNAME,JOBCOUNT,STATUS,STRTDATE,ENDDATE\nZ_A,1,F,20260320,20260320\nZ_A,2,F,20260321,"
                     "20260321\nZ_B,3,F,20260321,20260321\nZ_A,4,F,20260322,20260322\n"}};
  const Report plan = report_of({"plan", "--keep", "jobs=10", "--now", "2026-03-31T07:00"}, files);
  EXPECT_EQ(metric(plan, "plan.removable_rows"), "1");
  EXPECT_EQ(metric(plan, "plan.cut_day_rows"), "2");
}

TEST(PartialExtract, AStepThatTakesADateEndsBeforeARangeButNotWithinTheOldest) {
  Files files = extract_of(
      {{"BDCP2",
        "MANDT,MESTYPE,PROCESS,CRETIME,COUNT\n100,MATMAS,X,20260320,40\n100,MATMAS,X,20260316,160\n"
        "100,MATMAS,X,20260228,900\n100,DEBMAS,X,20250601,100\n",
        "", ranges_of_march}});
  const auto plan = [&](int days) {
    return report_of({"plan", "--keep", fmt::format("change_pointers={}", days)}, files);
  };
  EXPECT_EQ(metric(plan(12), "plan.removable_rows"), "1160");
  EXPECT_EQ(metric(plan(30), "plan.removable_rows"), "1000");
  for (const int days : {31, 90, 3650}) {
    EXPECT_EQ(metric(plan(days), "plan.removable_rows"), "0") << days;
    EXPECT_THAT(findings(plan(days), "plan."), ElementsAre(testing::StartsWith("plan.not_counted"))) << days;
  }
  // A budget that the one old count would meet must not rest on it: the other has rows of any age too.
  files.emplace_back("sizes.csv", "TABLE_NAME,DISK_GB\nBDCP2,12\n");
  const Report fitted = report_of({"plan", "--budget", "11.5GB"}, files);
  EXPECT_EQ(metric(fitted, "plan.removable_rows"), "1000");
  EXPECT_THAT(findings(fitted, "plan.not_counted"), IsEmpty());
}

}  // namespace basiscope::test
