#include <rapidcheck.h>

#include <numeric>

#include "retention/arrivals.hpp"
#include "retention/budget.hpp"
#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

/// Per day, for `days` days: two messages of 1,000 bytes on SI_A and one of 5,000 on SI_B.
std::string steady_messages(int days) {
  MessageTable table;
  for (int age = 0; age < days; ++age)
    table.add(2, age + 0.5, "DLVD").add(1, age + 0.5, "DLVD", "SI_B", 5000);
  return table.text;
}

/// Per day: two ORDERS of one segment, at 2,080 bytes each, and one INVOIC of ten, at 9,100.
std::string steady_idocs(int days) {
  IdocTable table;
  for (int age = 0; age < days; ++age)
    table.add(2, age + 0.5, 53, "ORDERS", 1).add(1, age + 0.5, 53, "INVOIC");
  return table.text;
}

std::string invoice_class(const std::string& rule) {
  return "[[retention]]\nname = 'b'\narea = 'idocs'\nmatch = 'INVOIC'\n" + rule;
}

std::string message_class(const std::string& rule) {
  return "[[retention]]\nname = 'b'\narea = 'messages'\nmatch = 'SI_B'\n" + rule;
}

/// The fewest days of any choice that frees enough.
std::size_t by_brute_force(std::span<const std::vector<std::int64_t>> days, std::int64_t needed) {
  constexpr std::size_t impossible = 1000;
  if (days.empty()) return needed <= 0 ? 0 : impossible;
  std::size_t best = impossible;
  for (std::size_t count = 0; count <= days[0].size(); ++count) {
    best = std::min(best, count + by_brute_force(days.subspan(1), needed));
    needed -= count < days[0].size() ? days[0][count] : 0;
  }
  return best;
}

}  // namespace

TEST(Plan, RemovesOnlyWhatIsOlderAndInAStatusThatAllowsIt) {
  const Report report = volume_report(
      {"plan", "--keep", "idocs=30", "--tz", "UTC"},
      {{"a", IdocTable().add(1, 30, 53).add(2, 30.001, 53).add(4, 50, 51).text}, {"b", steady_messages(20)}});
  EXPECT_EQ(metric(report, "plan.idocs.removable_rows"), "2");
  EXPECT_EQ(metric(report, "plan.idocs.blocked_rows"), "4");
  EXPECT_THAT(findings(report), ElementsAre("plan.action IDocs"));
  EXPECT_THAT(finding(report, "plan.action").action.text(),
              testing::AllOf(HasSubstr("SARA"), HasSubstr("Another 4 stay"), HasSubstr("reorganisation")));
}

TEST(Plan, JobsGoByTheirEndAndTakeTheirLogsInFiles) {
  const Files files{{"tbtco",
                     "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME,JOBLOG\nA,1,F,20260301,"
                     "010000,20260301,020000,JOBLGX1\n"
                     "A,2,A,20260301,010000,20260330,020000,JOBLGX2\nA,3,R,20260301,010000,,,\n"},
                    {"tst01", "DNAME,DPART,DSTOTYP,DSIZE\nJOBLGX1,1,F,70\nJOBLGX2,1,F,500\n"}};
  EXPECT_THAT(rows(volume_report({"plan", "--keep", "jobs=14"}, files), "plan",
                   {"removable_rows", "database_bytes", "file_bytes"}),
              ElementsAre("1|0|70"));
}

TEST(Plan, NeverGoesBelowAMinimumOrTouchesAHold) {
  const auto plan_with = [](const char* rule) {
    return volume_report({"plan", "--keep", "idocs=5"},
                         {{"a", steady_idocs(20)}, {"config.toml", invoice_class(rule)}});
  };
  const Report minimum = plan_with("minimum_days = 18");
  EXPECT_EQ(number(minimum, "plan.idocs.removable_rows"), 15 * 2 + 2);
  EXPECT_EQ(number(minimum, "plan.idocs.protected_rows"), 13);
  EXPECT_THAT(findings(minimum), Contains("plan.below_minimum IDocs: b"));
  EXPECT_THAT(rows(minimum, "actions", {"variant"}).front(),
              HasSubstr("Message type: *, and exclude INVOIC"));
  EXPECT_EQ(number(plan_with("hold = true"), "plan.idocs.removable_rows"), 15 * 2);
}

TEST(Plan, OfOverlappingClassesTheOneThatKeepsLongestHoldsInEitherOrder) {
  const std::string longer = invoice_class("keep_days = 18\n");
  const std::string shorter =
      "[[retention]]\nname = 'all'\narea = 'idocs'\nmatch = '*'\nminimum_days = 2\nkeep_days = 5\n";
  for (const std::string& config : {longer + shorter, shorter + longer}) {
    const Report report = volume_report({"plan"}, {{"a", steady_idocs(20)}, {"config.toml", config}});
    EXPECT_EQ(number(report, "plan.idocs.removable_rows"), 15 * 2 + 2);
    EXPECT_THAT(rows(report, "actions", {"variant"}).front(), HasSubstr("*, and exclude INVOIC"));
  }
}

TEST(Plan, WarnsWhereTodaysCleanUpWouldBreakAHold) {
  const Report report =
      volume_report({"plan"}, {{"a", steady_messages(7)}, {"config.toml", message_class("hold = true")}});
  EXPECT_THAT(findings(report), ElementsAre("plan.at_risk Messages: b"));
}

TEST(Plan, AStrayRowInTheFutureAgesNothing) {
  const Report report =
      report_of({"plan", "--keep", "idocs=30"}, {{"a", IdocTable().add(60, 1, 53).add(1, -365, 53).text}});
  EXPECT_EQ(metric(report, "plan.idocs.removable_rows"), "0");
  EXPECT_THAT(warnings(report), HasSubstr("--now"));
}

TEST(Plan, AnotherClientsStacustCannotMakeErrorsArchivable) {
  const Report report =
      volume_report({"plan", "--keep", "idocs=30"}, {{"a", IdocTable().add(1, 40, 53).add(2, 40, 51).text},
                                                     {"s", "MANDT,STATUS,ARCHFL\n200,51,X\n200,53,X\n"}});
  EXPECT_EQ(metric(report, "plan.idocs.removable_rows"), "1");
  EXPECT_THAT(warnings(report), HasSubstr("client 100"));
}

TEST(Plan, MonthsAndYearsNeverEndEarly) {
  const auto days = [](const std::string& text) {
    return rows(volume_report({"plan", "--keep", "messages=" + text}, {{"a", steady_messages(3)}}), "plan",
                {"keep_days"})
        .front();
  };
  EXPECT_EQ(days("6mo"), "186");
  EXPECT_EQ(days("10y"), "3653");
  EXPECT_EQ(days("365 days"), "365");
}

TEST(Plan, ARowWithoutItsNameGetsTheStrictestClass) {
  const Files files{{"BC_MSG.csv", "DAY,STATUS,COUNT\n2026-01-01,DLVD,9\n"},
                    {"config.toml", message_class("keep_days = 100")}};
  EXPECT_EQ(metric(volume_report({"plan", "--keep", "messages=5"}, files), "plan.messages.removable_rows"),
            "0");
}

TEST(Plan, AMinimumStopsTheDeleteJobAlsoWhereAnotherClassHasTheMessage) {
  const Files files{{"a", MessageTable().add(1, 7.5, "DLVD").add(1, 20, "DLVD").text},
                    {"config.toml",
                     "[[retention]]\nname = 'a'\narea = 'messages'\nmatch = '*'\nkeep_days = 9\n"
                     "[[retention]]\nname = 'b'\narea = 'messages'\nmatch = '*'\nminimum_days = 8"}};
  EXPECT_EQ(metric(volume_report({"plan", "--keep", "messages=1"}, files), "plan.messages.removable_rows"),
            "0");
}

TEST(Budget, StartsNoDeleteJobForOneClassWhileAnotherHasNoRetention) {
  const Files files{
      {"a", steady_idocs(20)},
      {"BC_MSG.csv",
       "MSG_ID,DIRECTION,STATUS,SENT_RECV_TIME,PERSIST_UNTIL,ACTION_NAME\n"
       "m1,INBOUND,DLVD,2026-03-01T08:00:00,2026-03-02T08:00:00,SI_A\n"
       "m2,INBOUND,DLVD,2026-03-01T08:00:00,2026-03-02T08:00:00,SI_B\n"},
      {"config.toml", "[[retention]]\nname = 'a'\narea = 'messages'\nmatch = 'SI_A'\nkeep_days = 9"}};
  EXPECT_EQ(metric(volume_report({"plan", "--budget", "1GB"}, files), "plan.messages.removable_rows"), "0");
}

TEST(Budget, GivesUpTheFewestDaysOrSaysWhyNothingFits) {
  const Files files{
      {"a", steady_idocs(20)},
      {"config.toml", invoice_class("minimum_days = 16\n") +
                          "[[retention]]\nname = 'a'\narea = 'idocs'\nmatch = 'ORDERS'\nminimum_days = 1"}};
  // 44,000 of 265,200 bytes must go: four days of INVOIC, down to its minimum, and two of ORDERS.
  EXPECT_THAT(rows(volume_report({"plan", "--budget", "221200B"}, files), "plan", {"class", "keep_days"}),
              ElementsAre("IDocs: b|16", "IDocs: a|18"));
  EXPECT_EQ(
      evidence(finding(volume_report({"plan", "--budget", "1KB"}, files), "plan.no_fit"), "least_bytes"),
      std::to_string(16 * 9100 + 2 * 2080));
}

TEST(Budget, GivesAllMessagesOneDuration) {
  // 23,000 of 140,000 bytes must go, at 7,000 a day.
  EXPECT_THAT(
      rows(volume_report({"plan", "--budget", "117000B"},
                         {{"a", steady_messages(20)}, {"config.toml", message_class("minimum_days = 3")}}),
           "plan", {"keep_days"}),
      ElementsAre("16", "16"));
}

TEST(Budget, FreesMostWithTheFewestDays) {
  EXPECT_TRUE(rc::check([] {
    std::vector<std::vector<std::int64_t>> days(*rc::gen::inRange<std::size_t>(1, 12));
    // For each number of days, the most that they can free.
    std::vector<std::int64_t> most{0};
    for (auto& own : days) {
      own = *rc::gen::container<std::vector<std::int64_t>>(
          rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, *rc::gen::element(3, 1000))));
      std::vector<std::int64_t> next(most.size() + own.size());
      for (std::size_t before = 0; before < most.size(); ++before) {
        std::int64_t bytes = most[before];
        for (std::size_t count = 0; count <= own.size();
             bytes += count < own.size() ? own[count] : 0, ++count)
          next[before + count] = std::max(next[before + count], bytes);
      }
      most = next;
    }
    const std::int64_t needed = *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, most.back() + 1));
    const auto best = std::lower_bound(most.begin(), most.end(), needed);
    const std::vector<std::size_t> counts = fewest_days_for(days, needed).value();
    std::int64_t freed = 0;
    for (std::size_t i = 0; i < days.size(); ++i)
      freed =
          std::accumulate(days[i].begin(), days[i].begin() + static_cast<std::ptrdiff_t>(counts[i]), freed);
    RC_ASSERT(std::accumulate(counts.begin(), counts.end(), std::size_t{0}) ==
              static_cast<std::size_t>(best - most.begin()));
    RC_ASSERT(freed == *best);
  }));
}

TEST(Budget, AgreesWithBruteForce) {
  EXPECT_TRUE(rc::check([] {
    std::vector<std::vector<std::int64_t>> days(*rc::gen::inRange<std::size_t>(0, 5));
    for (auto& own : days)
      own = *rc::gen::container<std::vector<std::int64_t>>(*rc::gen::inRange<std::size_t>(0, 6),
                                                           rc::gen::element<std::int64_t>(0, 1, 2, 5, 40));
    const std::int64_t needed = *rc::gen::inRange(-5, 120);
    const auto counts = fewest_days_for(days, needed);
    RC_ASSERT((counts ? std::accumulate(counts->begin(), counts->end(), std::size_t{0}) : 1000) ==
              by_brute_force(days, needed));
    std::int64_t freed = 0;
    for (std::size_t i = 0; counts && i < days.size(); ++i)
      freed = std::accumulate(days[i].begin(), days[i].begin() + static_cast<std::ptrdiff_t>((*counts)[i]),
                              freed);
    RC_ASSERT(!counts || freed >= needed);
  }));
}

TEST(Forecast, GrowsWithoutCleanUpAndLevelsOffUnderThePlan) {
  const Report report =
      volume_report({"plan", "--keep", "messages=7"},
                    {{"a", steady_messages(30)}, {"config.toml", "[plan]\ndisk_limit = '283000B'"}});
  EXPECT_EQ(number(report, "forecast.as_is_bytes"), (30 + 730) * 7000);
  EXPECT_EQ(number(report, "forecast.planned_bytes"), 7 * 7000);
  // 210,000 bytes pass 283,000 on the 11th day.
  EXPECT_EQ(evidence(finding(report, "growth.limit"), "date"), "2026-04-11");
}

TEST(Forecast, IsNotMisledByAThinnedOldEndOrABulkDay) {
  IdocTable table;
  for (int age = 0; age < 200; ++age) table.add(age < 30 ? 19 : 0, age + 0.5, 53).add(1, age + 0.5, 51);
  const Report report = volume_report({"plan"}, {{"a", table.add(900, 10.5, 53).text}});
  EXPECT_THAT(rows(report, "rates", {"per_day", "clean_up"}), ElementsAre("20|after 30 days"));
  EXPECT_EQ(rows(report, "backtest", {"area"}).size(), 1U);
}

TEST(Forecast, SaysWhenHistoryIsTooShort) {
  const Report report = volume_report({"plan"}, {{"a", steady_messages(5)}});
  EXPECT_EQ(report.metric("forecast.as_is_bytes"), nullptr);
  EXPECT_THAT(texts_of(report.assumptions), Contains(HasSubstr("too short")));
}

TEST(Arrivals, KeepWeekdaysAndAClearTrend) {
  std::vector<double> daily;
  for (int week = 1; week <= 10; ++week)
    daily.insert(daily.end(), {0, 0, 10.0 * week, 10.0 * week, 10.0 * week, 10.0 * week, 10.0 * week});
  const Arrivals arrivals(daily, 5);
  EXPECT_DOUBLE_EQ(arrivals.total(2), 0);
  EXPECT_DOUBLE_EQ(arrivals.total(14), 550 + 600);
}

TEST(Calibration, FillsWhatTheDataShowsAndKeepsWhatWasGiven) {
  const Report report =
      volume_report({"calc", "pipo", "--from", "in-memory", "retention=3"}, {{"a", steady_messages(30)}});
  EXPECT_THAT(rows(report, "inputs", {"key", "value", "source"}),
              testing::IsSupersetOf(
                  {"msgs|3|measured", "retention|3|given", "versions|2|assumed", "err|0|measured"}));
  EXPECT_NEAR(number(report, "daily") * 1024 * 1024 * 1024, 7000 * 2 + 3 * 4096, 1e-6);
  EXPECT_THAT(failure_of([] {
                volume_report({"calc", "jobs", "--from", "in-memory"}, {{"a", steady_messages(3)}});
              }),
              HasSubstr("no input of jobs"));
}

}  // namespace basiscope::test
