#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

std::string runs_on(const char* server, int first_day) {
  std::string text = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,REAXSERVER\n";
  for (int day = first_day; day < first_day + 3; ++day)
    text += fmt::format("A,{}{},F,202603{:02},010000,{}\n", server[0], day, day, server);
  return text;
}

}  // namespace

TEST(TwoSystems, ThatRanSideBySideAreRefused) {
  EXPECT_THAT(failure_of([] {
                report_of({"report"}, {{"a", runs_on("p_PRD_00", 1)}, {"b", runs_on("q_QAS_00", 2)}});
              }),
              HasSubstr("a has job runs of PRD, and b has runs of QAS"));
}

TEST(TwoSystems, OneAfterTheOtherMayBeACopy) {
  EXPECT_THAT(warnings(report_of({"report"}, {{"a", runs_on("p_PRD_00", 1)}, {"b", runs_on("q_QAS_00", 9)}})),
              HasSubstr("PRD, QAS"));
}

TEST(CutKey, OfAMessageMergesNothing) {
  for (const char* id : {"005056A1B2C31EDF", "005056a1-b2c3-1edf", "005056A1B2C3..."}) {
    const Report report = volume_report(
        {"messages"},
        {{"a",
          fmt::format("MSGGUID,PID,MSGSTATE,INITTIMEST\n{0},C,003,20260301100000\n{0},C,014,20260301100000\n",
                      id)}});
    EXPECT_EQ(number(report, "messages.rows"), 2) << id;
    EXPECT_THAT(warnings(report), HasSubstr("cut short"));
  }
}

TEST(CutKey, AWholeGuidStillMerges) {
  const std::string row = "005056A1B2C31EDF005056A1B2C31EDF,C,003,20260301100000\n";
  EXPECT_EQ(number(volume_report({"messages"}, {{"a", "MSGGUID,PID,MSGSTATE,INITTIMEST\n" + row + row}}),
                   "messages.rows"),
            1);
}

TEST(CutKey, OfAnIdocJobOrTemseObjectLosesNoRow) {
  const Report report = volume_report(
      {"report"},
      {{"idocs",
        "DOCNUM,STATUS,CREDAT,CRETIM\n000000000012,53,20260301,100000\n000000000012,51,20260301,100000\n"},
       {"jobs",
        "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME\nZ_A_VERY_LO,01000000,F,20260301,010000\nZ_A_VERY_LO,"
        "01000000,A,20260301,020000\n"},
       {"temse",
        "DCLIENT,DNAME,DPART,DSIZE,DCRETIME\n100,SPOOL00000,1,5,20260301010000\n100,SPOOL00000,1,7,"
        "20260302010000\n"}});
  EXPECT_EQ(number(report, "idocs.rows"), 2);
  EXPECT_EQ(number(report, "jobs.rows"), 2);
  EXPECT_EQ(number(report, "spool.bytes"), 12);
}

TEST(RejectedRow, KeepsAReportFromGreenUnlessItSucceeded) {
  const auto rating_with = [](const char* row) {
    return report_of(
               {"report"},
               {{"a",
                 std::string("JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME\nA,1,F,20260301,010000\n") + row}})
        .rating;
  };
  EXPECT_EQ(rating_with("B,2,F,20260399,010000\n"), Rating::green);
  EXPECT_EQ(rating_with("B,2,A,20260399,010000\n"), Rating::yellow);
  EXPECT_EQ(rating_with("B,2,F,20260301,010000,x,y\n"), Rating::yellow);
  EXPECT_THAT(findings(volume_report({"idocs"}, {{"a", IdocTable().add(1, 1, 53).text +
                                                           "100,9,51,ORDERS,A,B,20260399,010000,1\n"}})),
              ElementsAre("input.unjudged EDIDC"));
}

TEST(CutKey, OfASpoolRequestsObjectIsMadeFromItsNumber) {
  const Report report = volume_report(
      {"plan", "--keep", "spool=3"},
      {{"tsp01",
        "RQIDENT,RQCRETIME,RQO1NAME\n1,2026030101000000,SPOOL00000\n2,2026033001000000,SPOOL00000\n"},
       {"temse", "DCLIENT,DNAME,DPART,DSIZE\n100,SPOOL0000000001,1,5\n100,SPOOL0000000002,1,7\n"}});
  EXPECT_EQ(number(report, "plan.spool.removable_bytes"), 5);
}

TEST(CutKey, OfAJobIsNamed) {
  EXPECT_THAT(
      warnings(report_of({"jobs"}, {{"a", "JOBNAME,JOBCOUNT,STATUS,STRTDATE\nA,02000,F,20260301\n"}})),
      HasSubstr("job counts"));
}

TEST(TwoSystems, ShowInOneIdocNumberWithTwoDays) {
  const Report report = volume_report(
      {"idocs"}, {{"a", IdocTable().add(2, 9, 53).text}, {"b", IdocTable().add(2, 5, 53).text}});
  EXPECT_EQ(number(report, "idocs.rows"), 4);
  EXPECT_THAT(warnings(report), HasSubstr("two systems"));
}

TEST(SizeList, MayLackARowCountAndBeBelowTheStatedLengths) {
  const Report report =
      volume_report({"messages"}, {{"a", MessageTable().add(4, 1, "DLVD").text},
                                   {"sizes", "TABLE_NAME,RECORD_COUNT,BYTES\nBC_MSG,-1,2048\n"}});
  EXPECT_THAT(texts_of(report.assumptions), Contains(HasSubstr("BC_MSG takes 2")));
}

TEST(Identity, ABlankOrRoundedLogNumberIsNoKey) {
  for (const std::string number : {"", "00000000", "1.23457E+19", "880001"}) {
    const std::string header = "LOGNUMBER,OBJECT,ALDATE,ALTIME,ALUSER\n";
    const Report report = report_of({"report"}, {{"a.csv", header + number + ",ZA,20260301,010000,U\n"},
                                                 {"b.csv", header + number + ",ZB,20260301,020000,U\n"}});
    EXPECT_EQ(metric(report, "database.application_log.rows"), number == "880001" ? "1" : "2") << number;
  }
}

}  // namespace basiscope::test
