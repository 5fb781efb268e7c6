#include "support/job_tables.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

constexpr double listed_megabyte = 1024 * 1024;

Report from_size_list(const std::string& list) {
  return report_of({"database"}, {{"list.txt", list}});
}

std::string rows_of_acdoca(std::int64_t millions) {
  return fmt::format("TABLE_NAME,RECORDS,DISK_GB\nACDOCA,{}000000,{}\n", millions, millions / 10);
}

}  // namespace

TEST(SizeLists, OfEachDatabaseGiveTheSameSize) {
  for (const char* list :
       {"SCHEMA_NAME,TABLE_NAME,RECORDS,DISK_GB,MEM_GB,LOB_DISK_GB,MAX_MEM_GB\nS,BALDAT,5,2.00,0.50,1.50,9."
        "00\n",
        "OWNER,TABLE_NAME,SUM_DISK_GB,SUM_MEM_GB,CUR_MEM_GB\nS,BALDAT,1.50,1.00,0.50\nT,BALDAT,0.50,1.00,0."
        "50\n",
        "Schema Name;Table Name;Nr. of Partitions;Total Disk Size (MB);Size in Memory (MB);LOB Size "
        "(MB)\nS;BALDAT;1;2.048;17;1.000\n",
        "NAME,RESERVED,USED,DATA,ROWS\nBALDAT,2097152,1,1,5\n",
        "Table,Data Objects,Index Objects,LOB Objects,Long Objects,XML "
        "Objects\nBALDAT,1048576,524288,524288,0,0\n",
        "Owner;Name;Partition;Type;Size(MB)\nS;BALDAT;P1;TABLE PARTITION;1000\nS;BALDAT;P2;TABLE "
        "PARTITION;1000\nS;BALDAT^0;;INDEX;40\nS;BALM______A;;INDEX;8\n"})
    EXPECT_EQ(number(from_size_list(list), "database.application_log.bytes"), 2048 * listed_megabyte) << list;
}

TEST(SizeLists, SamplesOfOneTableAreItsGrowth) {
  const Report report = from_size_list(
      "SNAPSHOT_TIME,HOST,TABLE_NAME,SIZE_MB\n"
      "2026/03/20 18,a,BALDAT (1),60\n2026/03/20 06,a,BALDAT (1),59\n2026/03/20 17,b,BALDAT (2),40\n"
      "2026/03/10 (TUE),a,BALDAT (1),50\n2026/03/10 (TUE),b,BALDAT (2),30\n2026/03/10 (TUE),a,ZDROPPED,5\n");
  EXPECT_EQ(number(report, "database.bytes"), (60 + 40) * listed_megabyte);
  EXPECT_EQ(number(report, "database.growth_bytes"), (100 - 80) * listed_megabyte);
  EXPECT_THAT(failure_of([] { from_size_list("HOST,TABLE_NAME,SIZE_GB\na,any,900\n"); }),
              HasSubstr("AGGREGATE_BY"));
}

TEST(SizeLists, TheFastestGrowingTablesAddGrowthAndReplaceNoList) {
  Files files{{"growth.csv",
               "BEGIN_TIME,END_TIME,SPACE_LAYER,TABLE_NAME,SIZE_BEGIN_MB,SIZE_END_MB,SIZE_CHG_MB,CHG_PCT\n"
               "2026/02/18 01:00,2026/03/20 01:00,DISK,BALDAT,70.00,100.00,30.00,42.86\n"}};
  EXPECT_EQ(number(report_of({"database"}, files), "database.bytes"), 100 * listed_megabyte);
  files.emplace_back("largest.csv", "TABLE_NAME,SIZE_MB\nBALDAT,99\nREPOLOAD,500\n");
  const Report report = report_of({"database"}, files);
  EXPECT_EQ(number(report, "database.bytes"), (99 + 500) * listed_megabyte);
  EXPECT_EQ(number(report, "database.growth_bytes"), 30 * listed_megabyte);
  EXPECT_EQ(warnings(report), "");
}

TEST(SizeLists, AnyOtherSizeSettlesTheDecimalMark) {
  EXPECT_EQ(number(from_size_list("TABLE_NAME;DISK_GB;MEM_GB\nBALDAT;1.250;0.5\n"), "database.bytes"),
            1280 * listed_megabyte);
  std::string list = "TABLE_NAME,SIZE_MB\n";
  for (int table = 0; table < 1200; ++table) list += fmt::format("Z{},0\n", table);
  EXPECT_EQ(number(from_size_list(list + "BALDAT,243.750\nEDID4,0.25\n"), "database.bytes"),
            244 * listed_megabyte);
}

TEST(SizeLists, GiveALobToItsTableOnlyWhereThatIsKnown) {
  Files files{{"a", "SEGMENT_NAME,BYTES\nSYS_LOB01C02$$,70\nSYS_IL01C02$$,5\nSYS_LOB09C02$$,20\nZOWN,1\n"}};
  EXPECT_EQ(number(report_of({"database"}, files), "database.unattributed_bytes"), 95);
  files.emplace_back("b", "TABLE_NAME,SEGMENT_NAME\nSOFFCONT1,SYS_LOB01C02$$\n");
  const Report report = report_of({"database"}, files);
  EXPECT_THAT(rows(report, "database_families", {"family", "bytes"}),
              ElementsAre("Mail and attachments|75", "LOBs of unknown tables|20", "Other tables|1"));
  EXPECT_EQ(number(report, "database.bytes"), 96);
}

TEST(SizeLists, NeverAddMemoryToDisk) {
  const std::pair<std::string, std::string> memory{"b",
                                                   "Table,Total Memory Size (Byte)\nBALDAT,900\nEDID4,40\n"};
  EXPECT_THAT(report_of({"database"}, {memory}).metric("database.bytes")->label.text(),
              HasSubstr("in memory"));
  const Report both = report_of({"database"}, {{"a", "TABLE_NAME,BYTES\nBALDAT,100\n"}, memory});
  EXPECT_EQ(number(both, "database.bytes"), 100);
  EXPECT_EQ(number(both, "database.memory_only_bytes"), 40);
}

TEST(SizeLists, AloneMakeAReportAndPromiseNoGain) {
  const Report report = report_of({"report"}, {{"a", "TABLE_NAME,BYTES\nBALDAT,100\n"}});
  EXPECT_EQ(report.rating, Rating::unrated);
  EXPECT_EQ(report.metric("plan.removable_bytes"), nullptr);
  EXPECT_THAT(report.gaps, Contains(testing::Field(&Gap::table, "BALHDR")));
}

TEST(Growth, FromTwoListsOrAHistoryReachesTheRowLimit) {
  // 100 million rows in 50 days, and 147.5 million to go: 74 days.
  const Files files{{"top-2026-01-10.csv", rows_of_acdoca(1900)}, {"top_20260301.csv", rows_of_acdoca(2000)}};
  const Scratch scratch;
  for (const auto& file : files)
    report_of({"history", "add", "--system", "ONE", "--history", scratch.path("h.db")}, {file});
  report_of({"history", "add", "--system", "BOTH", "--history", scratch.path("h.db")}, files);
  for (const Report& report : {report_of({"database"}, files),
                               report_of({"database", "--system", "ONE"}, {}, {scratch.path("h.db")}),
                               report_of({"database", "--system", "BOTH"}, {}, {scratch.path("h.db")})}) {
    EXPECT_EQ(number(report, "database.bytes"), 200 * 1024 * listed_megabyte);
    EXPECT_EQ(number(report, "database.growth_bytes"), 10 * 1024 * listed_megabyte);
    EXPECT_EQ(evidence(finding(report, "growth.limit"), "date"), "2026-05-14");
  }
}

TEST(Growth, IsNotGuessedWithoutDates) {
  const Report report = report_of({"database"}, {{"a", rows_of_acdoca(100)}, {"b", rows_of_acdoca(200)}});
  EXPECT_EQ(report.metric("database.growth_bytes"), nullptr);
  EXPECT_THAT(warnings(report), HasSubstr("no dates tell them apart"));
}

TEST(Growth, HasNoRowLimitWithPartitionsToSpareOrOnAnotherDatabase) {
  EXPECT_THAT(findings(from_size_list(rows_of_acdoca(2000)), "growth."),
              ElementsAre("growth.limit Rows of ACDOCA on HANA"));
  EXPECT_THAT(
      findings(from_size_list("TABLE_NAME,RECORDS,PARTS,DISK_GB\nACDOCA,2000000000,4,1\n"), "growth."),
      IsEmpty());
  EXPECT_THAT(findings(from_size_list("NAME,RESERVED,ROWS\nACDOCA,1,2000000000\n"), "growth."), IsEmpty());
}

TEST(CleanUpSign, IsMissingOnlyWhereTheStepsWouldShowIt) {
  const auto with = [](const char* program, int days, const char* whole = "TBTCO") {
    return findings(
        JobTables()
            .repeat({.name = "Z_DAILY", .planned = march(1, 3), .program = program}, days, one_day)
            .report({"database", "--whole", whole}, {{"sizes", "TABLE_NAME,SIZE_GB\nBALDAT,50\n"}}),
        "database.no");
  };
  EXPECT_THAT(with("ZOTHER", 20), ElementsAre("database.no_clean_up Application log"));
  EXPECT_THAT(with("ZOTHER", 3), IsEmpty());
  EXPECT_THAT(with("ZOTHER", 20, "TBTCP"), IsEmpty());
  EXPECT_THAT(with("SBAL_DELETE", 20), IsEmpty());
}

TEST(SizeLists, OfIndexesAloneAddToThatOfTheirTables) {
  EXPECT_EQ(number(report_of({"database"}, {{"t-2026-03-12", "SEGMENT_NAME,BYTES\nBALDAT,10\n"},
                                            {"i", "SEGMENT_NAME,BYTES\nBALDAT~0,5\n"}}),
                   "database.bytes"),
            15);
}

TEST(Growth, NamesATableThatIsNewToTheList) {
  const Report report =
      report_of({"database"}, {{"a_11.01.2026.csv", "NAME,RESERVED\nBALDAT,1 KB\n"},
                               {"b_11.04.2026.csv", "NAME,RESERVED\nBALDAT,2 KB\nZNEW,3 KB\n"}});
  EXPECT_EQ(number(report, "database.growth_bytes"), 1024);
  EXPECT_EQ(number(report, "database.new_bytes"), 3072);
}

TEST(Growth, GoesByTheLargestPartition) {
  EXPECT_THAT(
      findings(
          from_size_list("TABLE_NAME,RECORD_COUNT,BYTES\nZT,2100000000,1\nZT,100000000,1\nZT,100000000,1\n"),
          "growth."),
      ElementsAre("growth.limit Rows of ZT on HANA"));
}

TEST(SizeLists, WithoutADateGiveWayToOneThatHasOne) {
  const Report report = report_of(
      {"database"}, {{"top-2026-01-10.csv", rows_of_acdoca(100)}, {"old.csv", rows_of_acdoca(200)}});
  EXPECT_EQ(number(report, "database.bytes"), 10 * 1024 * listed_megabyte);
  EXPECT_EQ(report.metric("database.growth_bytes"), nullptr);
  EXPECT_THAT(warnings(report), HasSubstr("old.csv: this size list has no date"));
}

TEST(SizeLists, WhoseTitleOrNumbersReadBothWaysAreRefused) {
  EXPECT_THAT(failure_of([] { from_size_list("03/04/2026  Top sizes\n" + rows_of_acdoca(100)); }),
              HasSubstr("--date-order"));
  EXPECT_THAT(failure_of([] { from_size_list("TABLE_NAME;DISK_GB\nKONV;1.250\nBSEG;7\n"); }),
              HasSubstr("--decimal-mark"));
}

TEST(SizeLists, TakeTheDecimalMarkThatTheirColumnShows) {
  for (const std::string heading : {"SIZE_MB", "DISK_MB"}) {
    EXPECT_EQ(
        number(from_size_list("TABLE_NAME;" + heading + "\nKONV;512.125\nBSEG;1023.875\n"), "database.bytes"),
        1536 * listed_megabyte);
  }
}

TEST(SizeLists, CallNoDataOfBwTechnical) {
  EXPECT_THAT(
      rows(from_size_list("TABLE_NAME,DISK_GB\n/BIC/AZSALES1,372\n/BI0/0D00000012,3\n/BIC/AZSALES3,2\n/BI0/"
                          "0600000001,1\n"),
           "database_tables", {"table", "risk"}),
      ElementsAre("/BIC/AZSALES1|Business", "/BI0/0D00000012|Business", "/BIC/AZSALES3|In flight",
                  "/BI0/0600000001|Technical"));
}

}  // namespace basiscope::test
