#include "render/text/summary.hpp"
#include "support/properties.hpp"
#include "support/test_history.hpp"
#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

constexpr double gigabyte = 0x1p30;

/// So many application logs of one object on each day, up to the day before the as-of time.
std::string daily_logs(int days, int each, const char* object = "CIF", int first_age = 1) {
  std::string text;
  for (int age = first_age; age <= days; ++age)
    text += fmt::format("{},{},,,99991231,{}\n", format_day(days_ago(age).day()), object, each);
  return text;
}
const std::string log_headings = "ALDATE,OBJECT,SUBOBJECT,DEL_BEFORE,ALDATE_DEL,COUNT\n";

/// The reference's system: 60 % of BALDAT and half of SOFFCONT1 are older than 400 days.
Files reference_system(const std::string& more_config = "") {
  return {
      {"BALHDR.csv", log_headings + "20200101,CIF,,,99991231,600\n20260330,CIF,,,99991231,400\n"},
      {"SOOD.csv", "CRDAT,OBJTP,COUNT\n20200101,EXT,500\n20260330,EXT,500\n"},
      {"sizes.csv", "TABLE_NAME,DISK_GB,MEM_GB\nBALDAT,200,200\nSOFFCONT1,700,4\n"},
      {"config.toml",
       "[plan]\nmemory_physical = '2048GB'\nmemory_used = '88%'\nmemory_growth = '20GB'\n" + more_config}};
}

/// 1,000 days of 1,000 logs take 100 GB in memory, so a day takes 0.1 GB. HANA uses 880 of 1,000 GB.
Files steady_logs(const std::string& sizes = "TABLE_NAME,DISK_GB,MEM_GB\nBALDAT,200,100\n",
                  const std::string& more_config = "") {
  return {{"BALHDR.csv", log_headings + daily_logs(1000, 1000)},
          {"sizes.csv", sizes},
          {"config.toml", "[plan]\nmemory_limit = '1000GB'\nmemory_used = '880GB'\n" + more_config}};
}

Report whole_plan(Texts words, const Files& files) {
  words.insert(words.begin(), {"plan", "--whole", "all", "--tz", "UTC"});
  return volume_report(words, files);
}

double gigabytes(const Report& report, const char* key) {
  return number(report, key) / gigabyte;
}

}  // namespace

TEST(Memory, ReferenceExampleOneGivesTheGapAndTheDay) {
  Files files = reference_system();
  files.erase(files.begin(), files.begin() + 2);
  const Report report = volume_report({"database"}, files);
  // 57.6 + 0.97 x 1,984, and 88 % and 8 % of that.
  EXPECT_NEAR(gigabytes(report, "database.memory_limit_bytes"), 1982.08, 0.01);
  EXPECT_NEAR(gigabytes(report, "database.memory_used_bytes"), 1744.23, 0.01);
  EXPECT_NEAR(std::stod(evidence(finding(report, "memory.high"), "excess_bytes")) / gigabyte, 158.57, 0.01);
  // 237.85 GB of room at 20 GB a month is 11.9 months, or a little over 362 days.
  EXPECT_EQ(metric(report, "plan.memory_full_date"), format_day(days_ago(-363).day()));
  EXPECT_EQ(gigabytes(report, "plan.next_size_bytes"), 3072);
  EXPECT_THAT(findings(report, "growth.limit"), ElementsAre("growth.limit HANA's memory"));
}

TEST(Memory, ReferenceExampleTwoFreesLittleMemoryOfATableWithLobs) {
  const Report report = whole_plan({"--keep", "application_log=400,office=400"}, reference_system());
  EXPECT_NEAR(gigabytes(report, "plan.application_log.removable_memory_bytes"), 120, 0.001);
  EXPECT_NEAR(gigabytes(report, "plan.office.removable_memory_bytes"), 2, 0.001);
  EXPECT_NEAR(gigabytes(report, "plan.office.removable_bytes"), 350, 0.001);
  EXPECT_NEAR(number(report, "plan.memory_share_after"), 0.8184, 0.0001);
  EXPECT_THAT(rows(report, "actions", {"class"}), ElementsAre("Application log", "Mail and attachments"));
  EXPECT_EQ(report.metric("plan.saving_per_year"), nullptr);
  EXPECT_THAT(report.verdict.text(), Not(HasSubstr("worth")));
}

TEST(Memory, ReferenceExampleThreePagesATableLessItsCache) {
  Files files = reference_system();
  files[2].second =
      "TABLE_NAME,DISK_GB,MEM_GB,PAGE_DISK_GB\nBALDAT,200,200,1\nSOFFCONT1,700,4,0\nCDPOS,240,240,0\n";
  const Report report = whole_plan({"--keep", "application_log=400,office=400"}, files);
  // BALDAT is paged already. 240 - 240 / 8, and 240 - 198.21.
  EXPECT_NEAR(gigabytes(report, "plan.paging_memory_bytes"), 210, 0.001);
  EXPECT_NEAR(number(report, "plan.memory_share_with_paging"), 0.7125, 0.0001);
  EXPECT_NEAR(gigabytes(report, "plan.paging_least_memory_bytes"), 41.79, 0.01);
}

TEST(Memory, PagesOnlyWhatTheCleanUpLeaves) {
  const Report report = whole_plan({"--keep", "application_log=400"}, reference_system());
  // 80 GB are left, and their cache is 10 GB.
  EXPECT_NEAR(gigabytes(report, "plan.paging_memory_bytes"), 70, 0.001);
}

TEST(Memory, GivesTheMoneyAtTheUsersPrice) {
  const Report report =
      whole_plan({"--keep", "application_log=400"}, reference_system("memory_price = 'EUR 60'"));
  // 120 GB are six months of growth, and the next size has 1,024 GB more.
  EXPECT_THAT(report.verdict.text(),
              testing::AllOf(HasSubstr("from 88 % to 81.9 %"), HasSubstr("3 TB, by 6 months"),
                             HasSubstr("worth 7,200 EUR a year"), HasSubstr("61,440 EUR a year more")));
  EXPECT_THAT(failure_of([] { whole_plan({}, reference_system("memory_price = '5 EUR a month'")); }),
              HasSubstr("not a price"));
}

TEST(Memory, AddsUpPartitionsAndTellsLoadedFromFullyLoaded) {
  const Report report = volume_report(
      {"database"}, {{"m_cs_tables.csv",
                      "TABLE_NAME,PART_ID,MEMORY_SIZE_IN_TOTAL,ESTIMATED_MAX_MEMORY_SIZE_IN_TOTAL\nBDCP2,1,"
                      "1000,3000\nBDCP2,2,0,3000\nKONV,0,0,5000\nBKPF,0,2000,-1\n"}});
  EXPECT_THAT(rows(report, "database_tables", {"table", "memory_bytes", "full_memory_bytes"}),
              ElementsAre("BKPF|2000|", "BDCP2|1000|6000", "KONV|0|5000"));
  EXPECT_EQ(number(report, "database.full_memory_bytes"), 13000);
}

TEST(Memory, ATableThatIsNotLoadedFreesNoneAndAFullyLoadedSizeIsABound) {
  const Texts keep{"--keep", "application_log=500"};
  const Report unloaded =
      whole_plan(keep, steady_logs("TABLE_NAME,DISK_GB,MEM_GB,MAX_MEM_GB\nBALDAT,200,0,100\n"));
  EXPECT_EQ(number(unloaded, "plan.removable_memory_bytes"), 0);
  EXPECT_DOUBLE_EQ(number(unloaded, "plan.memory_share_after"), 0.88);
  const Report full = whole_plan(keep, steady_logs("TABLE_NAME,DISK_GB,MAX_MEM_GB\nBALDAT,200,100\n"));
  EXPECT_THAT(full.verdict.text(), HasSubstr("at most 50 GB in memory and 100 GB on disk"));
  const Report disk = whole_plan(keep, steady_logs("TABLE_NAME,DISK_GB\nBALDAT,200\n"));
  EXPECT_EQ(disk.metric("plan.memory_share_after"), nullptr);
}

TEST(Memory, ReadsTheLatestOfHanasViewsUnlessTheConfigSaysOtherwise) {
  const std::string view = "HOST,ALLOCATION_LIMIT,INSTANCE_TOTAL_MEMORY_USED_SIZE\n";
  Files files{{"sizes.csv", "TABLE_NAME,MEMORY_SIZE_IN_TOTAL\nKONV,10\n"},
              {"host-2026-03-01.csv", view + "a,1000,990\nb,1000,990\n"},
              {"host-2026-03-30.csv", view + "a,1000,600\nb,1000,800\n"}};
  EXPECT_DOUBLE_EQ(number(volume_report({"database"}, files), "database.memory_share"), 0.7);
  files.emplace_back("config.toml", "[plan]\nmemory_limit = '2800B'");
  EXPECT_DOUBLE_EQ(number(volume_report({"database"}, files), "database.memory_share"), 0.5);
  const Files services{files[0],
                       {"services.csv",
                        "HOST,SERVICE_NAME,ALLOCATION_LIMIT,EFFECTIVE_ALLOCATION_LIMIT,TOTAL_MEMORY_USED_"
                        "SIZE\na,nameserver,1000,150,50\na,indexserver,1000,950,855\n"}};
  EXPECT_DOUBLE_EQ(number(volume_report({"database"}, services), "database.memory_share"), 0.9);
}

TEST(Memory, WeighsTheSegmentsOfIdocsByTheirOwnTable) {
  // The old IDoc has 90 of the 100 segments: 90 % of EDID4's 10 GB, and half of EDIDC's and EDIDS's 4 GB.
  const Report report =
      whole_plan({"--keep", "idocs=90"},
                 {{"idocs.csv", IdocTable().add(1, 200, 53, "A", 90).add(1, 5, 53, "A", 10).text},
                  {"sizes.csv", "TABLE_NAME,DISK_GB,MEM_GB\nEDID4,40,10\nEDIDC,2,2\nEDIDS,2,2\n"}});
  EXPECT_NEAR(gigabytes(report, "plan.removable_memory_bytes"), 9 + 2, 0.001);
  EXPECT_NEAR(gigabytes(report, "plan.paging_memory_bytes"), 1 - 4.0 / 8, 0.001);
}

TEST(Memory, ListsPartitioningAndBusinessTablesWithoutAGainAndNotesOwnTables) {
  const Report report =
      volume_report({"database"}, {{"sizes.csv",
                                    "TABLE_NAME,RECORDS,PARTS,DISK_GB,MEM_GB\nKONV,1600000000,1,90,80\nBSEG,"
                                    "1600000000,2,50,40\nZBIG,1,1,10,1\nZSMALL,1,1,9,9\n"}});
  EXPECT_THAT(rows(report, "levers", {"lever", "memory_bytes", "data", "risk"}),
              ElementsAre(testing::StartsWith("Partition|0|KONV"),
                          testing::ContainsRegex("^Archive[|][|].*80 GB in memory"),
                          testing::ContainsRegex("^Archive[|][|].*40 GB in memory")));
  EXPECT_THAT(findings(report, "database.own_table"), ElementsAre("database.own_table ZBIG"));
}

TEST(MemoryBudget, HoldsTodayOrUntilItsDate) {
  // 30 GB are 300 days. Rounding down makes it one more.
  EXPECT_THAT(rows(whole_plan({"--budget", "85%"}, steady_logs()), "plan", {"keep_days"}),
              ElementsAre("699"));
  // The logs add 3.044 GB a month, and all else 1 GB. From 31 March to 31 December, that is 9 GB, or 90 days
  // more.
  const Files growing =
      steady_logs("TABLE_NAME,DISK_GB,MEM_GB\nBALDAT,200,100\n", "memory_growth = '4141MB'");
  const Report dated = whole_plan({"--budget", "stay under 85 % until the end of 2026"}, growing);
  EXPECT_NEAR(std::stod(rows(dated, "plan", {"keep_days"}).at(0)), 700 - 90, 2);
  EXPECT_THAT(findings(dated, "plan.no_fit"), IsEmpty());
  // Ten years bring 120 GB, and only 100 can go.
  EXPECT_THAT(finding(whole_plan({"--budget", "850GB in memory until 2036-03"}, growing), "plan.no_fit")
                  .summary.text(),
              HasSubstr("fits today"));
}

TEST(MemoryBudget, TakesAuditDataOnlyForWhatTechnicalDataCannotFree) {
  Files files = steady_logs("TABLE_NAME,DISK_GB,MEM_GB\nBALDAT,200,100\nEDID4,400,400\n");
  files.emplace_back("idocs.csv", IdocTable().add(1, 300, 53).add(1, 200, 53).add(2, 5, 53).text);
  const auto removed = [&](const char* budget) {
    return rows(whole_plan({"--budget", budget}, files), "plan", {"area", "removable_rows"});
  };
  // One IDoc would free 100 GB in a single day.
  EXPECT_THAT(removed("85%"), ElementsAre("idocs|0", "application_log|301000"));
  // Of 130 GB, the IDoc must bring 100 anyway, which leaves the same 30 for the logs.
  EXPECT_THAT(removed("75%"), ElementsAre("idocs|1", "application_log|301000"));
  EXPECT_THAT(removed("75% until 2026-04"),
              ElementsAre("idocs|1", testing::StartsWith("application_log|30")));
}

TEST(MemoryBudget, SaysWhatItLacks) {
  Files files = steady_logs();
  EXPECT_THAT(failure_of([&] {
                whole_plan({"--budget", "80% until 2025"}, files);
              }),
              HasSubstr("before that of the exports"));
  EXPECT_THAT(failure_of([&] {
                whole_plan({"--budget", "80% until soon"}, files);
              }),
              HasSubstr("not a date"));
  EXPECT_THAT(failure_of([] {
                whole_plan({"--budget", "80%"}, steady_logs("TABLE_NAME,DISK_GB\nBALDAT,200\n"));
              }),
              HasSubstr("these tables in memory"));
  files.pop_back();
  EXPECT_THAT(failure_of([&] { whole_plan({"--budget", "80%"}, files); }), HasSubstr("allocation limit"));
}

TEST(MemoryRequest, OpensWithTheBenefitAndHasPortionsThatFitTheNight) {
  const Report report =
      whole_plan({"--keep", "application_log=750", "--change-request"},
                 steady_logs("TABLE_NAME,DISK_GB,MEM_GB\nBALDAT,200,100\n",
                             "[change_request]\nrows_per_night = 100500\n[[retention]]\nname = 'cif'\narea = "
                             "'application_log'\nmatch = 'CIF'\nminimum_days = '2y'\nreason = 'GoBD'"));
  EXPECT_THAT(
      report.verdict.text(),
      testing::StartsWith(
          "The clean-up frees 25 GB in memory and 50 GB on disk, so used memory falls from 88 % to 85.5 %"));
  EXPECT_EQ(report.key_parts.front(), "memory");
  EXPECT_THAT(rows(report, "request_schedule", {"night", "keep_days", "rows"}),
              ElementsAre("1|900|100000", "2|800|100000", "3|750|50000"));
  EXPECT_THAT(rows(report, "request_plain_words", {"legal"}),
              ElementsAre("At least 2 years in the database. Reason: GoBD"));
  EXPECT_THAT(rows(report, "request_steps:1", {"next"}), Contains(HasSubstr("delta merge")));
}

TEST(MemoryRequest, CountsNoExampleAndOffersNoMemoryAsArchiveSpace) {
  Files files =
      steady_logs("TABLE_NAME,MEM_GB\nBALDAT,100\nEDID4,40\n",
                  "[[retention]]\nname = 'orders'\narea = 'idocs'\nmatch = 'ORDERS'\nkeep_days = 90");
  files.emplace_back("idocs.csv", IdocTable().add(1, 200, 53).add(3, 5, 53).text);
  const Report report = whole_plan({"--change-request"}, files);
  EXPECT_THAT(report.verdict.text(), testing::StartsWith("The clean-up frees 10 GB in memory, so"));
  EXPECT_THAT(rows(report, "request_risks", {"archive_bytes"}), ElementsAre("not known"));
}

TEST(MemoryProof, SetsWhatWasFreedAgainstThePromiseAndNamesWhatIsLeft) {
  // Each of the three objects has 100 days of 10 logs. The 500 old ones of CIF are left, and those of TAX
  // must stay.
  std::string unexpired = daily_logs(100, 10, "TAX");
  for (std::size_t at = 0; (at = unexpired.find(",,,9999", at)) != std::string::npos;)
    unexpired.replace(at, 7, ",,X,2030");
  const std::string staying = log_headings + unexpired + daily_logs(100, 10, "CIF");
  const TestHistory history;
  history.add({{"BALHDR.csv", staying + daily_logs(100, 10, "WF")},
               {"sizes.csv", "TABLE_NAME,DISK_GB,MEM_GB\nBALDAT,60,30\n"},
               {"config.toml", "[plan]\nmemory_price = '60 EUR'"}},
              {"--whole", "all", "--tz", "UTC", "--now", "2026-03-31T00:00", "--keep", "application_log=50"});
  history.add({{"BALHDR.csv", staying + daily_logs(50, 10, "WF")}},
              {"--whole", "all", "--now", "2026-04-02T00:00"});
  const Report report = history.ask({"history", "changes"});
  EXPECT_THAT(report.verdict.text(),
              testing::StartsWith(
                  "The clean-up removed 500 rows, estimated at 5 GB in memory and 10 GB on disk. The "
                  "plan promised 1,000 rows, estimated at 10 GB in memory and 20 GB on disk. "
                  "The estimated gain in memory is worth 300 EUR a year, against 600 EUR promised. Still "
                  "there: 500 rows of object CIF"));
  EXPECT_THAT(rows(report, "clean_up", {"verdict", "freed_rows"}), ElementsAre("partly kept|500"));
  EXPECT_EQ(metric(history.ask({"landscape"}), "landscape.freed_bytes"),
            metric(report, "changes.freed_disk_bytes"));
}

TEST(MemoryProof, GivesMoneyOnlyForWhatTheListsMeasure) {
  const auto changes = [](const std::string& sizes_after) {
    const std::string headings = "TABLE_NAME,DISK_GB,MEM_GB\n";
    const TestHistory history;
    history.add(
        {{"BALHDR.csv", log_headings + daily_logs(100, 10)},
         {"sizes.csv", headings + "BALDAT,60,30\nKONV,9,9\n"},
         {"config.toml", "[plan]\nmemory_price = '60 EUR'"}},
        {"--whole", "all", "--tz", "UTC", "--now", "2026-03-31T00:00", "--keep", "application_log=50"});
    history.add({{"BALHDR.csv", log_headings + daily_logs(50, 10)}, {"sizes.csv", headings + sizes_after}},
                {"--whole", "all", "--now", "2026-04-02T00:00"});
    return history.ask({"history", "changes"});
  };
  const Report waiting = changes("BALDAT,60,30\nKONV,1,1\n");
  EXPECT_EQ(number(waiting, "changes.measured_memory_bytes"), 0);
  EXPECT_EQ(number(waiting, "changes.saving_per_year"), 0);
  EXPECT_THAT(waiting.verdict.text(), testing::AllOf(HasSubstr("delta merge"), HasSubstr("reclaim")));
  const Report merged = changes("BALDAT,60,16\nKONV,9,9\n");
  EXPECT_EQ(gigabytes(merged, "changes.measured_memory_bytes"), 14);
  EXPECT_EQ(number(merged, "changes.measured_disk_bytes"), 0);
  EXPECT_EQ(number(merged, "changes.saving_per_year"), 14 * 60);
  EXPECT_THAT(merged.verdict.text(), testing::AllOf(Not(HasSubstr("delta merge")), HasSubstr("reclaim")));
}

TEST(MemoryRequest, HasTheRecurringStepOfEachRetentionThatTheForecastCountsOn) {
  // IDocs bring 1 GB a day, and the oldest is 100 days old.
  Files files =
      steady_logs("TABLE_NAME,DISK_GB,MEM_GB\nBALDAT,200,100\nEDID4,100,100\n", "memory_growth = '40GB'");
  files.emplace_back("EDIDC.csv", "MANDT,CREDAT,MESTYP,STATUS,COUNT\n");
  for (int age = 1; age <= 100; ++age)
    files.back().second += fmt::format("100,{},ORDERS,53,10\n", format_day(days_ago(age).day()));
  for (const std::string days : {"120", "90"}) {
    const std::string keep = "application_log=500,idocs=" + days;
    const Report request = whole_plan({"--keep", keep, "--change-request"}, files);
    EXPECT_THAT(request.verdict.text(),
                HasSubstr("with the clean-up about " +
                          metric(whole_plan({"--keep", keep}, files), "plan.memory_full_date_after")));
    EXPECT_THAT(
        rows(request, "request_steps:2", {"next"}),
        Contains(testing::AllOf(HasSubstr("is required"), HasSubstr("older than " + days + " days"))));
    EXPECT_NEAR(std::stod(rows(request, "request_risks", {"archive_bytes_per_year"}).at(0)) / gigabyte, 365,
                5);
  }
}

TEST(MemoryRequest, ANightCountsTheRowsOfTheLongestListedTable) {
  // A log has ten rows of BALDAT, so a night takes 100,000 of the 250,000 logs.
  const Report report =
      whole_plan({"--keep", "application_log=750", "--change-request"},
                 steady_logs("TABLE_NAME,RECORDS,MEM_GB\nBALHDR,1000000,1\nBALDAT,10000000,100\n",
                             "[change_request]\nrows_per_night = 1000000"));
  EXPECT_THAT(rows(report, "request_schedule", {"night", "rows"}),
              ElementsAre("1|100000", "2|100000", "3|50000"));
}

TEST(MemoryRequest, GivesNoShareOrMoneyOnFiguresThatContradictEachOther) {
  const Report report = whole_plan({"--keep", "application_log=500", "--change-request"},
                                   steady_logs("TABLE_NAME,MEM_GB\nBALDAT,900\n", "memory_price = '60 EUR'"));
  EXPECT_THAT(report.verdict.text(), testing::AllOf(Not(HasSubstr("%")), Not(HasSubstr("EUR"))));
  std::string text;
  write_text(report, Screen(), [&](std::string_view part) { text += part; });
  EXPECT_THAT(text, HasSubstr("Warning: the listed tables take 900 GB"));
}

TEST(Memory, NamesTheFullestHostAndAConfigThatDiffersFromTheView) {
  Files files{
      {"sizes.csv", "TABLE_NAME,MEMORY_SIZE_IN_TOTAL\nKONV,10\n"},
      {"host.csv", "HOST,ALLOCATION_LIMIT,INSTANCE_TOTAL_MEMORY_USED_SIZE\nh1,1000,980\nh2,1000,300\n"}};
  EXPECT_THAT(finding(volume_report({"database"}, files), "memory.high").summary.text(),
              HasSubstr("h1, uses 98 %"));
  // A limit below the measured use cannot be.
  files.emplace_back("config.toml", "[plan]\nmemory_limit = '1000B'");
  const Report mixed = volume_report({"database"}, files);
  EXPECT_DOUBLE_EQ(number(mixed, "database.memory_share"), 0.64);
  EXPECT_THAT(warnings(mixed), HasSubstr("memory_limit"));
  files.back().second = "[plan]\nmemory_used = '88%'";
  EXPECT_THAT(warnings(volume_report({"database"}, files)), HasSubstr("memory_used"));
}

TEST(Memory, ATableThatShrankOffsetsNoGrowth) {
  const auto report = [](const std::string& earlier_logs, const std::string& logs) {
    return volume_report({"database"},
                         {{"sizes-2026-03-01.csv", "TABLE_NAME,MEM_GB\nKONV,400\nBALDAT," + earlier_logs},
                          {"sizes-2026-03-31.csv", "TABLE_NAME,MEM_GB\nKONV,430\nBALDAT," + logs},
                          steady_logs().back()});
  };
  // KONV fills the 120 GB of room in 120 days.
  EXPECT_EQ(metric(report("50\n", "10\n"), "plan.memory_full_date"), format_day(days_ago(-121).day()));
  // Too much of the memory is in a table whose growth the clean-up hides.
  EXPECT_THAT(report("400\n", "200\n").verdict.text(), HasSubstr("the limit may come sooner"));
}

TEST(Memory, RefusesAUnitAsACurrencyAndFindsTheNextOfTheSizesOnOffer) {
  for (const std::string price : {"60k", "60%", "60 GB"})
    EXPECT_THAT(failure_of([&] { whole_plan({}, reference_system("memory_price = '" + price + "'")); }),
                HasSubstr("not a price"));
  const auto next = [](const std::string& sizes) {
    return gigabytes(
        whole_plan({}, steady_logs("TABLE_NAME,MEM_GB\nBALDAT,100\n", "memory_sizes = " + sizes)),
        "plan.next_size_bytes");
  };
  EXPECT_EQ(next("['2TB', '3TB']"), 2048);
  EXPECT_EQ(next("['1100GB', '3TB']"), 3072);
}

TEST(PlanOptions, AllOthersLeavesTheClassesAloneAndDaysMayBeGrouped) {
  const Files files{{"idocs.csv", IdocTable().add(1, 1200, 53).add(1, 1200, 53, "INVOIC").text},
                    {"config.toml", "[[retention]]\nname = 'invoices'\narea = 'idocs'\nmatch = 'INVOIC'"}};
  EXPECT_THAT(rows(whole_plan({"--keep", "idocs.others=1,000"}, files), "plan", {"own_key", "keep_days"}),
              ElementsAre("invoices|", "idocs.others|1000"));
  EXPECT_THAT(rows(whole_plan({"--keep", "idocs=1,100,idocs.others=90"}, files), "plan", {"keep_days"}),
              ElementsAre("1100", "90"));
}

TEST(MemoryLaws, TheLeversNeverFreeMoreThanIsThereAndThePortionsAddUp) {
  EXPECT_TRUE(holds_for_systems([] {
    const int disk = *rc::gen::inRange(1, 500);
    const int memory = *rc::gen::inRange(1, 500);
    const int segment_memory = *rc::gen::inRange(0, 500);
    const bool has_disk = *rc::gen::arbitrary<bool>();
    const std::string on_disk = has_disk ? fmt::format(",{}", disk) : "";
    // The list may count more rows than are exported.
    const Files files{
        {"BALHDR.csv", log_headings + daily_logs(200, 7)},
        {"idocs.csv",
         IdocTable().add(*rc::gen::inRange(1, 5), 300, 53, "A", *rc::gen::inRange(1, 90)).add(2, 5, 53).text},
        {"sizes.csv",
         fmt::format("TABLE_NAME,RECORDS,MEM_GB{3}\nBALHDR,{4},1{2}\nBALDAT,,{0}{2}\nEDID4,,{1}{2}\n", memory,
                     segment_memory, on_disk, has_disk ? ",DISK_GB" : "", *rc::gen::inRange(1400, 3000))},
        {"config.toml", fmt::format("[change_request]\nrows_per_night = {}", *rc::gen::inRange(1, 2000))}};
    Texts words{"plan", "--keep", fmt::format("idocs=90,application_log={}", *rc::gen::inRange(0, 250))};
    const auto sum = [](const Texts& cells) {
      double all = 0;
      for (const std::string& cell : cells) all += cell.empty() ? 0 : std::stod(cell);
      return all;
    };
    const Report plan = volume_report(words, files);
    RC_ASSERT(sum(rows(plan, "levers", {"memory_bytes"})) <= (1 + memory + segment_memory) * gigabyte);
    words.emplace_back("--change-request");
    const Report request = volume_report(words, files);
    RC_ASSERT(sum(rows(request, "request_schedule", {"rows"})) == number(plan, "plan.removable_rows"));
    RC_ASSERT(sum(rows(request, "request_schedule", {"memory_bytes"})) ==
              number(plan, "plan.removable_memory_bytes"));
  }));
}

}  // namespace basiscope::test
