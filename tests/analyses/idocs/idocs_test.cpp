#include <rapidcheck.h>

#include <map>

#include "support/volume_tables.hpp"

namespace basiscope::test {

TEST(Idocs, AreSummedByStatusAndPartnerAndSizedByTheirSegments) {
  const Report report =
      volume_report({"idocs"}, {{"edidc", IdocTable().add(3, 1, 53).add(2, 1, 2, "INVOIC", 20).text}});
  EXPECT_EQ(metric(report, "idocs.errors"), "2");
  EXPECT_EQ(metric(report, "idocs.segments"), "70");
  EXPECT_EQ(number(report, "idocs.bytes"), 1.3 * (5 * (400 + 3 * 200) + 70 * 600));
  EXPECT_EQ(report.metric("idocs.bytes")->basis, Metric::Basis::assumed);
  EXPECT_THAT(rows(report, "idocs_by_partner", {"partner", "rows"}), ElementsAre("US|2", "THEM|3"));
}

TEST(Idocs, TableSizesCalibrateAndShowATableThatIsTooLarge) {
  const Report report = volume_report({"idocs"}, {{"edidc", IdocTable().add(10, 1, 53).text},
                                                  {"sizes",
                                                   "TABLE_NAME,RECORD_COUNT,DISK_SIZE\nEDIDC,10,5000\nEDIDS,"
                                                   "30,3000\nEDID4,50,20000000\nEDID4,50,30000000\n"}});
  EXPECT_EQ(metric(report, "idocs.bytes"), "50008000");
  EXPECT_THAT(findings(report), ElementsAre("growth.oversized EDID4"));
}

TEST(Idocs, OldErrorsAndWaitingOnesAreFindingsWithTheirMessage) {
  const Report report = volume_report(
      {"idocs"},
      {{"edidc", IdocTable().add(1, 9, 51).add(1, 1, 51).add(1, 2, 64).add(1, 0.5, 30).text},
       {"edids",
        "DOCNUM,COUNTR,STATUS,STAMID,STAMNO,STATXT\n1,10,51,ZE,2,Now this\n1,9,51,ZE,1,At first\n"}});
  EXPECT_THAT(findings(report), UnorderedElementsAre("idoc.error_backlog EDIDC", "idoc.stuck 64"));
  EXPECT_EQ(evidence(finding(report, "idoc.error_backlog"), "overdue"), "1");
  EXPECT_THAT(rows(report, "idoc_errors", {"message", "rows"}), Contains("ZE 002: Now this|1"));
}

TEST(Idocs, ARetryLoopShowsInRowsAndInCounts) {
  std::string statuses = "MANDT,DOCNUM,COUNTR,STATUS\n100,8,1,53\n";
  for (int i = 0; i < 60; ++i) statuses += fmt::format("100,7,{},51\n", i);
  for (const std::string& text : {statuses, std::string("DOCNUM,COUNT(*)\n7,60\n8,1\n")}) {
    const Report report = volume_report({"idocs"}, {{"EDIDS.csv", text}});
    EXPECT_THAT(findings(report), ElementsAre("idoc.retry_loop 0000000000000007"));
    EXPECT_EQ(metric(report, "idocs.status_rows"), "61");
  }
}

TEST(Idocs, ABulkDayIsNeitherAWeeklyPeakNorTheDaysAfterAThinnedEnd) {
  std::string counts = "CREDAT,MESTYP,STATUS,COUNT\n";
  for (int age = 1; age <= 120; ++age)
    counts += fmt::format("{},A,53,{}\n", format_day(days_ago(age).day()),
                          age == 20      ? 90'000
                          : age > 40     ? 5
                          : age % 7 == 0 ? 9000
                                         : 1000);
  EXPECT_THAT(findings(volume_report({"idocs"}, {{"counts", counts}})),
              ElementsAre("idoc.bulk_load 2026-03-11"));
}

TEST(Idocs, StacustDecidesWhatCanBeArchived) {
  const std::string idocs = IdocTable().add(1, 1, 53).add(2, 1, 31).add(4, 1, 51).text;
  EXPECT_EQ(metric(volume_report({"idocs"}, {{"edidc", idocs}}), "idocs.not_archivable"), "4");
  EXPECT_EQ(metric(volume_report({"idocs"}, {{"edidc", idocs},
                                             {"s", "MANDT,STATUS,ARCHFL\n100,53,X\n100,51,X\n200,31,X\n"}}),
                   "idocs.not_archivable"),
            "2");
}

TEST(Idocs, AWe02ListMergesWithTheTableAndTheLaterStatusWins) {
  const Report report = volume_report(
      {"idocs", "--type", "ord*"},
      {{"we02",
        "IDoc-Nummer;Status;Nachrichtentyp;Erstelldatum\n1;53;ORDERS;21.03.2026\n9;53;OTHER;21.03.2026\n"},
       {"edidc", IdocTable().add(2, 10, 51).text}});
  EXPECT_EQ(metric(report, "idocs.rows"), "2");
  EXPECT_EQ(metric(report, "idocs.errors"), "1");
}

TEST(Idocs, ARejectedRowShowsNoPayload) {
  const Report report = volume_report(
      {"idocs"},
      {{"edid4",
        "DOCNUM,SEGNUM,SEGNAM,SDATA\n1,1,E1,SECRET\n1,2,E1,SECRET,SALARY\n,3,E1,SECRET\n1,4,E1,SECRET\n"}});
  EXPECT_EQ(metric(report, "idocs.segments"), "2");
  EXPECT_THAT(warnings(report), testing::AllOf(HasSubstr("line 3"), Not(HasSubstr("SECRET"))));
}

TEST(Counts, GiveTheSameTotalsAndPlanAsTheirRows) {
  EXPECT_TRUE(rc::check([] {
    IdocTable idocs;
    MessageTable messages;
    std::string idoc_counts = "MANDT,CREDAT,MESTYP,STATUS,COUNT(*),SUM(MAXSEGNUM)\n";
    std::string message_counts = "DAY,ACTION_NAME,STATUS,CNT,SUM(BYTES_LENGTH)\n";
    for (int groups = *rc::gen::inRange(1, 12); groups > 0; --groups) {
      const int age = *rc::gen::inRange(0, 20);
      const int status = *rc::gen::element(3, 51, 53, 64);
      const char* const state = status > 50 ? "DLVD" : "NDLV";
      const char* const name = *rc::gen::arbitrary<bool>() ? "A" : "B";
      const int count = *rc::gen::inRange(1, 6);
      int sum = 0;
      for (int i = 0; i < count; ++i) {
        const int size = *rc::gen::inRange(1, 90);
        idocs.add(1, age + (i + 1) / 8.0, status, name, size);
        messages.add(1, age + (i + 1) / 8.0, state, name, size);
        sum += size;
      }
      const std::string day = format_day(days_ago(age + 1).day());
      idoc_counts += fmt::format("100,{},{},{},{},{}\n", day, name, status, count, sum);
      message_counts += fmt::format("{},{},{},{},{}\n", day, name, state, count, sum);
    }
    const auto totals = [](const Files& files) {
      Texts all;
      const Report report = volume_report({"report"}, files);
      for (const char* key : {"idocs.rows", "idocs.errors", "idocs.segments", "idocs.bytes", "messages.rows",
                              "messages.bytes", "messages.non_final"})
        all.push_back(metric(report, key));
      for (const char* table :
           {"idocs_by_type", "idocs_by_age", "messages_by_interface", "messages_by_age"}) {
        for (const std::string& row : rows(report, table, {"rows", "bytes", "blocked"})) all.push_back(row);
      }
      // The counts have no expiry, and that of the rows is after seven days.
      for (const std::string& row :
           rows(volume_report({"plan", "--keep", "idocs=9,messages=7", "--tz", "UTC"}, files), "plan",
                {"removable_rows", "removable_bytes", "blocked_rows"}))
        all.push_back(row);
      return all;
    };
    RC_ASSERT(totals({{"a", idocs.text}, {"b", messages.text}}) ==
              totals({{"a", idoc_counts}, {"b", message_counts}}));
  }));
}

}  // namespace basiscope::test
