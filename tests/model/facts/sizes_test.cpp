#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

constexpr double one_gb = 1 << 30;
const char* const old_and_new_idocs =
    "STATUS,MESTYP,CREDAT,COUNT\n53,ORDERS,20250301,1000000\n53,ORDERS,20260330,3000000\n";

Report idoc_plan(const std::string& sizes) {
  return volume_report({"plan", "--keep", "idocs=90"},
                       {{"EDIDC.csv", old_and_new_idocs}, {"sizes.csv", sizes}});
}

/// Sizes are whole bytes per row, so each of `rows` may lose one.
testing::Matcher<double> just_under(double bytes, double rows) {
  return testing::AllOf(testing::Le(bytes), testing::Ge(bytes - rows));
}

}  // namespace

TEST(Sizes, AnIdocGetsItsShareOfTheListedTablesWithOrWithoutRowCounts) {
  for (const char* list :
       {"TABLE_NAME,SIZE_GB\nEDIDC,1\nEDIDS,2\nEDID4,5\n",
        "TABLE_NAME,RECORD_COUNT,SIZE_GB\nEDIDC,4000000,1\nEDIDS,9000000,2\nEDID4,6000000,5\n",
        "TABLE_NAME,RECORD_COUNT,SIZE_GB\nSAPSR3.EDIDC,10,1\nSAPSR3.EDIDS,10,2\nSAPSR3.EDID4,0,0\nSAPSR3."
        "EDI40,300,5\n"})
    EXPECT_THAT(number(idoc_plan(list), "plan.idocs.removable_bytes"), just_under(8 * one_gb / 4, 1e6))
        << list;
}

TEST(Sizes, AnExportOfHalfTheRowsGetsHalfTheSize) {
  const Report report = idoc_plan("TABLE_NAME,RECORD_COUNT,SIZE_GB\nEDIDC,8000000,1\nEDIDS,,2\nEDID4,,5\n");
  EXPECT_THAT(number(report, "plan.idocs.removable_bytes"), just_under(8 * one_gb / 8, 1e6));
  EXPECT_THAT(finding(report, "plan.action").action.text(), HasSubstr("(1) Count the rows of EDIDC"));
}

TEST(Sizes, NoGainOfJobsSpoolOrMessagesExceedsTheirTables) {
  const Report report =
      volume_report({"plan", "--keep", "jobs=1,spool=1,messages=1"},
                    {{"jobs", JobTables().repeat({"A", march(1)}, 10, one_hour).tbtco()},
                     {"tsp01", "RQIDENT,RQOWNER,RQCRETIME\n1,U,2026030100000100\n"},
                     {"tst01", "DNAME,DPART,DSTOTYP,DSIZE\nSPOOL0000000001,1,D,9000\n"},
                     {"messages", MessageTable().add(4, 20, "DLVD").text},
                     {"sizes", "TABLE_NAME,RECORD_COUNT,BYTES\nTBTCO,2,500\nTST03,,3000\nBC_MSG,4,2000\n"}});
  EXPECT_EQ(number(report, "plan.jobs.removable_bytes"), 500);
  EXPECT_THAT(number(report, "plan.spool.removable_bytes"), just_under(3000, 1));
  EXPECT_EQ(number(report, "plan.messages.removable_bytes"), 2000);
}

TEST(Sizes, AListThatYieldsNoneSaysSo) {
  EXPECT_THAT(warnings(idoc_plan("TABLE_NAME,SIZE_GB\nBSEG,9\nEDIDC,0\n")),
              HasSubstr("sizes.csv: this size list gives no size"));
  EXPECT_THAT(warnings(idoc_plan("TABLE_NAME,SIZE_GB\nEDIDC,1\n")), Not(HasSubstr("no size above")));
}

TEST(Sizes, CountsHave64Bits) {
  const Report report = volume_report(
      {"report"}, {{"EDIDC.csv", "STATUS,CREDAT,COUNT,MAXSEGNUM\n53,20260301,5000000000,9000000000\n"},
                   {"EDIDS.csv", "LOGDAT,STATUS,COUNT\n20260301,53,6000000000\n"},
                   {"BC_MSG.csv", "DAY,STATUS,COUNT\n20260301,DLVD,7000000000\n"},
                   {"TSP01.csv", "RQCRETIME,COUNT\n20260301,8000000000\n"},
                   {"TBTCO.csv", "JOBNAME,STATUS,COUNT\nA,F,9000000001\n"}});
  for (const auto& [key, count] : {std::pair("idocs.rows", "5000000000"),
                                   {"idocs.segments", "9000000000"},
                                   {"idocs.status_rows", "6000000000"},
                                   {"messages.rows", "7000000000"},
                                   {"spool.requests", "8000000000"},
                                   {"jobs.rows", "9000000001"}})
    EXPECT_EQ(metric(report, key), count);
}

TEST(DiskLimit, CountsWhatHasNoHistoryNoDatesOrNoExport) {
  const std::pair<std::string, std::string> limit{"config.toml", "[plan]\ndisk_limit = '10MB'"};
  for (const Files& files :
       {Files{{"m", MessageTable().add(3, 1, "DLVD", "SI_A", 5'000'000).text}, limit},
        Files{{"EDIDC.csv", "STATUS,COUNT\n53,5000\n"}, limit},
        Files{{"i", IdocTable().add(1, 1, 53).text}, {"s", "TABLE_NAME,SIZE_GB\nBC_MSG,1\n"}, limit}}) {
    const Report report = volume_report({"report"}, files);
    EXPECT_THAT(finding(report, "growth.limit").summary.text(), HasSubstr("passed already"))
        << files.front().second;
    EXPECT_EQ(report.rating, Rating::red);
  }
}

TEST(RowLimit, CountsTheSegmentsThatTheReportAssumes) {
  std::string counts = "CREDAT,STATUS,COUNT\n";
  for (int day = 1; day <= 30; ++day) counts += format_day(march(day).day()) + ",53,1000000\n";
  // 750 million, and 25 million more a day, pass 2,147 million on the 56th day.
  EXPECT_EQ(evidence(finding(volume_report({"plan"}, {{"EDIDC.csv", counts}}), "growth.limit"), "date"),
            "2026-05-26");
}

TEST(PeakHour, IsNotTakenFromADaysCount) {
  const Files files{{"EDIDC.csv", "CREDAT,DIRECT,STATUS,COUNT\n20260301,2,53,9000\n"},
                    {"open", IdocTable().add(2, 1, 51).text}};
  const Texts words{"calc", "idoc-workers", "--from", "in-memory"};
  EXPECT_THAT(failure_of([&] { volume_report(words, files); }), HasSubstr("no input of idoc-workers"));
  EXPECT_THAT(rows(volume_report(words, {files.back()}), "inputs", {"key", "value"}),
              Contains("peak_per_hour|2"));
}

}  // namespace basiscope::test
