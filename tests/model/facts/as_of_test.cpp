#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

/// A run of Z_HOURLY in each hour of the first `days` days of March.
JobTables hourly_runs(int days) {
  return JobTables().repeat({"Z_HOURLY", march(1)}, days * 24, one_hour);
}

/// Ten IDocs on each of 20 days, of which the newest is `age` days before 31 March.
IdocTable daily_idocs(int age, int status = 53) {
  IdocTable table;
  for (int day = 0; day < 20; ++day) table.add(10, age + day, status);
  return table;
}

}  // namespace

TEST(AsOf, OlderJobsDoNotBackdateIdocs) {
  const Report report = report_of({"plan", "--keep", "idocs=10", "--keep", "jobs=1"},
                                  {{"jobs", hourly_runs(5).tbtco()}, {"idocs", daily_idocs(0).text}});
  // The ages 11 to 19, and the runs that ended before 4 March 23:01.
  EXPECT_EQ(number(report, "plan.idocs.removable_rows"), 9 * 10);
  EXPECT_EQ(number(report, "plan.jobs.removable_rows"), 4 * 24 - 1);
  EXPECT_THAT(warnings(report), HasSubstr("TBTCO as of 2026-03-05 23:01, EDIDC as of 2026-03-31 00:00"));
}

TEST(AsOf, NewerJobsDoNotAgeIdocs) {
  const Report report = report_of(
      {"report"}, {{"jobs", hourly_runs(30).tbtco()}, {"idocs", daily_idocs(20).add(15, 20.05, 64).text}});
  EXPECT_THAT(findings(report, "idoc."), IsEmpty());
  EXPECT_EQ(report.as_of_by_table.at("EDIDC"), march(11));
}

TEST(AsOf, ExportsOfOneSittingShareTheTimeOfTheJobs) {
  const Report report = report_of({"report"}, {{"jobs", hourly_runs(30).tbtco()},
                                               {"EDIDC.csv", "CREDAT,STATUS,COUNT\n20260330,53,7\n"},
                                               {"messages", MessageTable().add(3, 0.4, "DLVD").text}});
  for (const char* table : {"TBTCO", "EDIDC", "BC_MSG"})
    EXPECT_EQ(report.as_of_by_table.at(table), march(30, 23, 1)) << table;
  EXPECT_THAT(warnings(report), Not(HasSubstr("different ages")));
}

TEST(AsOf, EachStackOfPiKeepsItsOwn) {
  const Report report =
      report_of({"plan", "--keep", "messages=5"},
                {{"java", MessageTable().add(1, 0, "DLVD").text},
                 {"abap", "MSGSTATE,INITTIMEST\n003,20260301100000\n003,20260310100000\n"}});
  EXPECT_EQ(number(report, "plan.messages.removable_rows"), 1);
}

TEST(StrayDates, MoveNeitherTheTimeNorThePlan) {
  const Texts plan{"plan", "--keep", "jobs=3"};
  const Report clean = report_of(plan, {{"jobs", hourly_runs(10).tbtco()}});
  // A wrong month, a wrong year and swapped digits, once and in ten rows.
  for (const int days_ahead : {31, 365, 36 * 365}) {
    for (const int rows : {1, days_ahead > 31 ? 10 : 3}) {
      const Report report = report_of(
          plan,
          {{"jobs",
            hourly_runs(10).repeat({"Z_TYPO", march(5) + days_ahead * one_day}, rows, one_hour).tbtco()}});
      EXPECT_EQ(report.as_of, clean.as_of) << days_ahead << ' ' << rows;
      EXPECT_EQ(metric(report, "plan.jobs.removable_rows"), metric(clean, "plan.jobs.removable_rows"));
      EXPECT_THAT(warnings(report), HasSubstr("long after all others"));
    }
  }
}

TEST(StrayDates, AnEndAloneAddsNoRuntime) {
  const Report report =
      JobTables().add({"A", march(1)}).add({"A", march(2), 'F', 36 * 365 * one_day}).report({"jobs"});
  EXPECT_EQ(report.as_of, march(2));
  EXPECT_EQ(number(report, "jobs.runtime_total_s"), 60);
  EXPECT_EQ(number(report, "jobs.rows"), 2);
}

TEST(StrayDates, AreNoneWhereTheUserOrAnotherTableProvesThem) {
  const std::string idocs = daily_idocs(100).add(1, 0.5, 53).text;
  EXPECT_THAT(warnings(report_of({"idocs"}, {{"idocs", idocs}})), HasSubstr("long after"));
  EXPECT_THAT(warnings(volume_report({"idocs"}, {{"idocs", idocs}})), Not(HasSubstr("long after")));
  EXPECT_EQ(report_of({"idocs"}, {{"idocs", idocs}, {"jobs", hourly_runs(30).tbtco()}}).as_of,
            march(30, 23, 1));
}

TEST(StrayDates, AFewCountsThatStandForMostRowsAreNone) {
  std::string counts = "CREDAT,STATUS,COUNT\n20260330,53,100000\n";
  for (int age = 400; age < 500; ++age) counts += format_day(days_ago(age).day()) + ",51,2\n";
  EXPECT_EQ(report_of({"idocs"}, {{"EDIDC.csv", counts}}).as_of, march(31) - 1);
}

}  // namespace basiscope::test
