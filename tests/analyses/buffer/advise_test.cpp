#include <fmt/core.h>

#include "support/commands.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

/// A table with the key MANDT, A, B, and rows of 100 bytes.
struct CountedTable {
  std::string name;
  std::int64_t direct = 5'000'000;
  std::int64_t sequential = 0;
  std::int64_t changes = 2;
  std::int64_t rows = 1000;
  /// TABART, BUFALLOW, PUFFERUNG and SCHFELDANZ.
  std::string settings = "APPL2,A,,0";
  /// Database calls and rows, if it is buffered.
  std::int64_t calls = -1;
  std::int64_t db_rows = -1;
};

Files buffer_files(const std::vector<CountedTable>& tables, const Files& more = {}) {
  Files files{{"st10",
               "Previous day\nTable,Buffer State,Buffer size [bytes],Direct reads,Seq. "
               "reads,Changes,Calls,Rows affected\n"},
              {"dd09l", "TABNAME,TABART,BUFALLOW,PUFFERUNG,SCHFELDANZ\n"},
              {"dd03l", "TABNAME,FIELDNAME,POSITION,KEYFLAG\n"},
              {"sizes", "TABLE_NAME,RECORD_COUNT,BYTES\n"}};
  for (const CountedTable& each : tables) {
    const bool buffered = each.calls >= 0;
    const std::int64_t calls = buffered ? each.calls : each.direct + each.sequential + each.changes;
    files[0].second += fmt::format("{},{},{},{},{},{},{},{}\n", each.name, buffered ? "valid" : "",
                                   buffered ? each.rows * 100 : 0, each.direct, each.sequential, each.changes,
                                   calls, std::max(calls, each.db_rows));
    files[1].second += each.name + ',' + each.settings + '\n';
    files[2].second += fmt::format("{0},MANDT,1,X\n{0},A,2,X\n{0},B,3,X\n", each.name);
    files[3].second += fmt::format("{},{},{}\n", each.name, each.rows, each.rows * 100);
  }
  files.insert(files.end(), more.begin(), more.end());
  return files;
}

Report advised(const std::vector<CountedTable>& tables, const Files& more = {}) {
  return report_of({"buffer", "advise"}, buffer_files(tables, more));
}

Texts advice_in(const Report& report) {
  return rows(report, "buffer_advice", {"table", "advice", "advised"});
}

std::pair<std::string, std::string> st02(const std::string& row) {
  return {"st02",
          "Buffer;HitRatio %;Alloc. KB;Freesp. KB;Dir. "
          "Size;FreeDirEnt;Swaps\nprogram;50,00;100;0;100;0;99.999\n" +
              row + '\n'};
}

TEST(Advise, BuffersOnlyWhatEveryFactorAllows) {
  const Report report = advised({{"ZGOOD"},
                                 {"ZBETTER", 9'000'000},
                                 {"ZSELDOM", 9'999},
                                 {"ZCHANGED", 5'000'000, 0, 25'001},
                                 {"ZLARGE", 900'000, 0, 0, 53'000},
                                 {"ZLARGESTABLE", 4'000'000, 0, 0, 100'000},
                                 {"Z2MB", 4'000'000, 0, 4'001, 20'000},
                                 {.name = "ZFORBIDDEN", .settings = "APPL2,N,,0"},
                                 {.name = "ZDOCUMENTS", .settings = "APPL1,A,,0"},
                                 {"T999", 900'000}});
  EXPECT_THAT(findings(report), ElementsAre("buffer.enable ZBETTER", "buffer.enable ZGOOD",
                                            "buffer.enable ZLARGESTABLE", "buffer.enable T999"));
  EXPECT_THAT(findings(advised({{"TVKO", 900'000}})), IsEmpty());
  // 9 million calls of 302 µs, less a few loads.
  const Finding& best = finding(report, "buffer.enable");
  EXPECT_EQ(evidence(best, "saved_s"), "2718");
  EXPECT_GT(std::stod(evidence(best, "simulated_hit_ratio")), 0.999);
  EXPECT_THAT(best.action.text(),
              HasSubstr(R"(In SE13 for ZBETTER, choose "Buffering switched on" and "Fully buffered".)"));
  Texts factors = rows(report, "buffer_factors", {"table", "factor", "verdict"});
  EXPECT_EQ(factors.size(), 70);
  factors.resize(7);
  EXPECT_THAT(factors,
              ElementsAre("ZBETTER|Size|for", "ZBETTER|Change habit|for", "ZBETTER|Access habit|caution",
                          "ZBETTER|Stale reads|unknown", "ZBETTER|Business need|unknown",
                          "ZBETTER|Buffer room|unknown", "ZBETTER|Server load|unknown"));
}

TEST(Advise, TellsReloadStormsFromBypassingReads) {
  const Report report =
      advised({{"ZSTORM", 170'000, 0, 40'000, 100'000, "APPL1,X,X,0", 200'000, 1'000'000'000},
               {"ZPASSED", 0, 2'000'000, 0, 3000, "APPL2,X,G,2", 1'900'000},
               {"ZBROWSED", 2'000'000, 50, 0, 30'000, "APPL2,X,X,0", 60, 900'000'000},
               {"ZFILLING", 50'000, 0, 0, 45'000, "APPL2,X,P,0", 40'000},
               {"ZNARROW", 1000, 2'000'000, 0, 3000, "APPL2,X,P,0", 2'001'000},
               {"ZWIDE", 3'000'000, 0, 9000, 40'000, "APPL2,X,X,0", 62'000, 350'000'000}});
  EXPECT_THAT(
      advice_in(report),
      UnorderedElementsAre("ZSTORM|unbuffer|none", "ZPASSED|fix statements|", "ZBROWSED|leave|",
                           "ZFILLING|leave|", "ZNARROW|change type|full", "ZWIDE|change type|generic2"));
  EXPECT_THAT(findings(report, "buffer.bypassed"),
              UnorderedElementsAre("buffer.bypassed ZPASSED", "buffer.bypassed ZNARROW"));
}

TEST(Advise, NeverCreditsABufferWithHitsThatSt10DoesNotShow) {
  const Report report = advised({{"ZT", 900'000, 0, 50'000, 10, "APPL2,X,P,0", 950'000}});
  // All that it saves is the 50,000 inserts into DDLOG, of 300 µs each.
  EXPECT_EQ(evidence(finding(report, "buffer.disable"), "saved_s"), "15");
}

TEST(Advise, UnbuffersALargeTableThatIsSeldomRead) {
  const std::vector<CountedTable> tables{{"ZT", 200, 0, 0, 600'000, "APPL2,X,X,0", 1},
                                         {"TSAP", 200, 0, 0, 600'000, "APPL2,X,X,0", 1}};
  EXPECT_THAT(findings(advised(tables)), ElementsAre("buffer.disable ZT"));
  EXPECT_THAT(
      findings(advised(tables, {st02("Tables Buffer;99,10;130.000;2.000;1.000;500;0")}), "buffer.disable"),
      UnorderedElementsAre("buffer.disable ZT", "buffer.disable TSAP"));
}

TEST(Advise, DoesNotBufferRowsThatAreRewrittenAllDay) {
  // All have 0.3 % of changes per read. Between two polls 120 s apart, a row of ZCOUNTER changes
  // x = 6,000 / 12 * 120 / 86,400 = 0.694 times, and 1 - (1 - exp(-x)) / x = 27.9 % of reads are stale.
  // That is 1.04 % for the 400 rows of ZLOCKS, and 0.92 % for the 450 of ZRATES.
  const std::vector<CountedTable> tables{{"ZCOUNTER", 2'000'000, 0, 6000, 12},
                                         {"ZLOCKS", 2'000'000, 0, 6000, 400},
                                         {"ZRATES", 2'000'000, 0, 6000, 450}};
  const Report report = advised(tables);
  EXPECT_THAT(findings(report), ElementsAre("buffer.enable ZRATES"));
  EXPECT_THAT(rows(report, "buffer_advice", {"reason"}),
              Contains(testing::AllOf(HasSubstr("500 times a day"), HasSubstr("27.9 %"))));
  for (const char* config : {"buffering.servers = 1", "buffering.tables.'Z*'.quiet_changes = true"})
    EXPECT_EQ(findings(advised(tables, {{"config.toml", config}}), "buffer.enable").size(), 3) << config;
}

TEST(Advise, NotesABufferedTableWhoseRowsAreRewrittenAllDay) {
  EXPECT_THAT(findings(advised({{"ZCOUNTER", 2'000'000, 0, 6000, 12, "APPL2,X,P,0", 12'000}})),
              ElementsAre("buffer.unstable ZCOUNTER"));
}

TEST(Advise, ShowsWhatUnbufferingCostsAsACostAndNeverAsASaving) {
  const Report report = advised({{"ZT", 1'000'000, 0, 0, 10, "APPL2,X,X,0", 0}},
                                {{"config.toml", "buffering.tables.ZT.stale_reads_ok = false"}});
  // A million reads of 302 µs would reach the database.
  EXPECT_EQ(evidence(finding(report, "buffer.disable"), "cost_s"), "302");
  EXPECT_EQ(number(report, "buffer.cost_s"), 302);
  EXPECT_EQ(number(report, "buffer.saved_s"), 0);
  EXPECT_THAT(rows(report, "buffer_advice", {"table", "saved_s"}), ElementsAre("ZT|"));
}

TEST(Advise, GivesNoAdviceThatDependsOnAnUnknownPeriod) {
  // 10,000 reads a day are needed. ZALWAYS has those even over a year, and ZMONTH over a month. The 450 rows
  // of ZRATES are stale too often if their 6,000 changes were made within an hour.
  const auto headed = [](const std::string& head) {
    Files files = buffer_files(
        {{"ZALWAYS"}, {"ZMONTH", 400'000}, {"ZDAY", 20'000}, {"ZRATES", 5'000'000, 0, 6000, 450}});
    files[0].second.replace(0, files[0].second.find('\n'), head);
    return report_of({"buffer", "advise"}, files);
  };
  EXPECT_EQ(findings(headed("Previous day"), "buffer.enable").size(), 4);
  EXPECT_THAT(findings(headed("This month"), "buffer.enable"),
              ElementsAre("buffer.enable ZALWAYS", "buffer.enable ZMONTH"));
  for (const char* head : {"Since startup", "Table call statistics"}) {
    const Report report = headed(head);
    EXPECT_THAT(findings(report), UnorderedElementsAre("buffer.enable ZALWAYS", "buffer.candidate ST10"));
    EXPECT_THAT(advice_in(report), Contains("ZDAY|undecided|"));
    EXPECT_THAT(finding(report, "buffer.enable").summary.text(), Not(HasSubstr("a day")));
  }
}

TEST(Advise, HeedsTheHeadOfTheList) {
  const auto list = [](const char* head, int reads) {
    return std::pair(std::to_string(reads), fmt::format("{}\nTable;Total;Changes\nZT;{};0\n", head, reads));
  };
  const Report both = report_of({"buffer", "advise"}, {list("All\u00A0servers - previous\u00A0week", 70'000),
                                                       list("app1_PRD_00 - previous week", 30'000)});
  EXPECT_THAT(rows(both, "buffer_factors", {"value"}), Contains(HasSubstr("10,000 reads a day")));
  EXPECT_THAT(warnings(both), HasSubstr("is for all servers"));
  EXPECT_THAT(warnings(report_of({"buffer", "advise"},
                                 {list("a_PRD_00 - this month", 1),
                                  list("b_QAS_00 - this month", 2),
                                  {"config.toml", "buffering.tables.ZTT.stale_reads_ok = false"}})),
              testing::AllOf(HasSubstr("several systems"), HasSubstr("ZTT")));
}

TEST(Advise, TakesTheDecimalMarkOfSizesFromTheirRowCounts) {
  const Report report =
      report_of({"buffer", "advise"},
                {buffer_files({{"ZT"}}).front(), {"sizes", "Table;Rows;Total size (KB)\nZT;20.500;4.096\n"}});
  EXPECT_THAT(rows(report, "buffer_advice", {"bytes"}), ElementsAre("4194304"));
}

TEST(Advise, ChoosesByTheStatementsInSt04) {
  const auto with = [](const char* statement) {
    return advised(
        {{"ZT", 0, 1'000'000, 900, 20'000}},
        {{"st04", fmt::format("SQL statement;Executions;Rows;Elapsed time (ms)\n{};900000;900000;900000\n",
                              statement)}});
  };
  const Report by_area = with("SELECT * FROM ZT WHERE MANDT = ? AND A = ?");
  EXPECT_THAT(finding(by_area, "buffer.enable").action.text(), HasSubstr("with 2 key fields (MANDT, A)"));
  // ST04 measured 1 ms a read.
  EXPECT_NEAR(std::stod(evidence(finding(by_area, "buffer.enable"), "saved_s")), 1000, 15);
  EXPECT_THAT(advice_in(with("SELECT * FROM ZT WHERE MANDT = ? AND B = ?")), ElementsAre("ZT|buffer|full"));
  EXPECT_THAT(advice_in(with("SELECT MAX(B) FROM ZT WHERE MANDT = ?")), ElementsAre("ZT|leave|"));
}

TEST(Advise, AsksTheOwnerAboutStaleReads) {
  const auto with = [](const std::string& config) {
    return advised({{"ZT"}, {"ZB", 5'000'000, 0, 1, 1000, "APPL2,X,X,0", 9}},
                   {{"config.toml", "[buffering]\n" + config}, {"profile", "rdisp/bufreftime = 180\n"}});
  };
  EXPECT_THAT(
      rows(with(""), "buffer_questions", {"question"}),
      ElementsAre("Can those who read ZT accept data that is outdated by up to 3 min after a commit?"));
  EXPECT_EQ(with("servers = 1").table("buffer_questions"), nullptr);
  EXPECT_THAT(findings(with("tables.'Z*'.stale_reads_ok = false")), ElementsAre("buffer.disable ZB"));
  EXPECT_THAT(findings(with("tables.'Z*'.stale_reads_ok = false\ntables.ZT.stale_reads_ok = "
                            "true\ntables.ZB.quiet_changes = true")),
              ElementsAre("buffer.enable ZT"));
  EXPECT_THAT(advice_in(with("app_cpu_percent = 81")), Contains("ZT|wait|full"));
}

TEST(Advise, FitsTheAdviceIntoTheBuffer) {
  const std::vector<CountedTable> tables{
      {"ZA", 9'000'000, 0, 0, 6000}, {"ZB", 8'000'000, 0, 0, 6000}, {"ZC", 7'000'000, 0, 0, 3000}};
  // 2,000 KB are free and 1,000 must stay so: room for 600,000 and 300,000 bytes, but not for 600,000 more.
  const Report report = advised(tables, {st02("Tables Buffer;99,10;10.000;2.000;1.000;500;0")});
  EXPECT_THAT(advice_in(report), ElementsAre("ZA|buffer|full", "ZC|buffer|full", "ZB|wait|full"));
  EXPECT_THAT(finding(report, "buffer.pressure").summary.text(),
              HasSubstr("Buffering ZB as advised would take 585.9 KB"));
  EXPECT_THAT(
      findings(advised(tables, {st02("Generic Key;99,10;90.000;80.000;1.000;101;0")}), "buffer.enable"),
      ElementsAre("buffer.enable ZA"));
  const Report swapping = advised(
      tables,
      {st02("Generic Key;99,10;90.000;80.000;1.000;900;10.001\nSingle record;60,00;9.000;8.000;500;400;0")});
  EXPECT_THAT(findings(swapping, "buffer.enable"), IsEmpty());
  EXPECT_THAT(findings(swapping, "buffer.pressure"), ElementsAre("buffer.pressure Generic Key"));
  EXPECT_THAT(finding(swapping, "buffer.pressure").action.text(), HasSubstr("zcsa/table_buffer_area"));
  EXPECT_THAT(
      advice_in(advised(
          tables,
          {{"rsparam",
            "Parameter Name\tUser-Defined Value\tSystem Default Value\nrsdb/tbi_buffer_area_MB\t1\t500\n"}})),
      Contains("ZB|wait|full"));
}

TEST(Advise, DividesSwapsByTheUptime) {
  const Report report = report_of(
      {"buffer", "advise"},
      {{"st02",
        "System: app1_PRD_00\nDate + Time of Snapshot: 11.03.2026 08:00:00  Startup: 01.03.2026 08:00:00\n"
        "----------------------------------------------\n|Buffer   |HitRatio %|Alloc. KB|% Free Sp.|Swaps "
        "|\n----------------------------------------------\n"
        "|Tables   |          |         |          |      |\n| Buffer  |     99,00|  100.000|     "
        "25,50|50.000|\n----------------------------------------------\n"
        "|SAP Memory|Curr. Use %|\n|Heap memory|     1,00|\n-----------------------\n"}});
  EXPECT_THAT(rows(report, "buffer_health", {"server", "free_share", "swaps_per_day", "verdict"}),
              ElementsAre("app1_PRD_00|0.255|5000|healthy"));
  EXPECT_EQ(warnings(report), "");
}

TEST(Advise, ChecksSynchronisationAgainstTheServers) {
  const auto with = [](const std::string& profile, int servers) {
    return advised({{"ZT"}}, {{"DEFAULT.PFL", "# a profile\nSAPSYSTEMNAME = PRD\n" + profile},
                              {"config.toml", fmt::format("buffering.servers = {}", servers)}});
  };
  EXPECT_THAT(findings(with("rdisp/bufrefmode = sendoff,exeauto", 1)), ElementsAre("buffer.enable ZT"));
  EXPECT_THAT(findings(with("rdisp/bufrefmode = sendoff,exeauto", 2)),
              ElementsAre("buffer.sync rdisp/bufrefmode", "buffer.candidate ZT"));
  EXPECT_THAT(findings(with("rdisp/bufrefmode = sendon,exeoff", 1), "buffer.sync"),
              ElementsAre("buffer.sync rdisp/bufrefmode"));
  EXPECT_THAT(findings(with("rdisp/bufrefmode = sendon\nrdisp/bufreftime = 59", 2), "buffer.sync"),
              ElementsAre("buffer.sync rdisp/bufreftime"));
}

TEST(Advise, SaysWhichExportItLacks) {
  const Report report = report_of({"report"}, {buffer_files({{"ZT"}}).front()});
  EXPECT_THAT(findings(report), ElementsAre("buffer.candidate ZT"));
  EXPECT_EQ(rows(report, "buffer_factors", {"verdict", "settle"}).front(), "unknown|Table sizes, from DB02");
}

TEST(Advise, AddsUpServersUnderHeadersOfSeveralLines) {
  const std::string aligned =
      "---------------------------------------------------------------------\n"
      "|Table|Buffer|Buf key|Invali-|ABAP Processor requests    |DB activity   |\n"
      "|     |State |opt    |dations|Total |Direct|Seq. |Changes|Calls|Rows    |\n"
      "|     |      |       |       |      |reads |reads|       |     |affected|\n"
      "---------------------------------------------------------------------\n";
  const std::string list =
      aligned + "|ZT   |valid |ful    |      9|10.002| 9.000|1.000|      2|    5|      77|\n" + aligned +
      "|*Total*|    |       |      9|10.002| 9.000|1.000|      2|    5|      77|\n------\n";
  const std::string tabs =
      "Table\tBuffer\tABAP Processor requests\t\t\t\tDB activity\n\tState\tTotal\tDirect reads\tSeq. "
      "reads\tChanges\tCalls\nZT\tvalid\t20,003\t20,000\t0\t3\t8\n";
  const Report report = report_of({"buffer", "advise"}, {{"a", list}, {"b", tabs}, {"copy", tabs}});
  EXPECT_THAT(rows(report, "buffer_advice", {"table", "buffering", "reads", "changes"}),
              ElementsAre("ZT|full|30000|5"));
  EXPECT_EQ(metric(report, "buffer.servers"), "2");
  EXPECT_EQ(warnings(report), "copy: it has the same rows as b.\n");
}

TEST(Advise, TakesHeadingsFromTheConfig) {
  const Report report = report_of(
      {"buffer", "advise"},
      {{"st10", "Tabla;Accesos;Cambios\nZT;100;7\n"},
       {"config.toml", "[columns.ST10]\nTABNAME = 'Tabla'\nTOTAL = 'Accesos'\nCHANGES = 'Cambios'"}});
  EXPECT_THAT(rows(report, "buffer_advice", {"reads", "changes"}), ElementsAre("93|7"));
}

TEST(Advise, FitsASimulationToTheCounters) {
  Files files = buffer_files({{"ZT", 86'400, 0, 864}});
  for (auto& [name, content] : files) name.insert(0, "exports/");
  files.emplace_back("s.toml", "[[table]]\nname = 'ZT'\nbuffering = 'full'\n[workload]\nst10 = 'exports'");
  const Report report = report_of({"buffer", "simulate"}, files);
  EXPECT_NEAR(number(report, "sim.reads"), 86'400, 1000);
  EXPECT_NEAR(number(report, "sim.hit_ratio"), std::pow(100.0 / 101, 6), 0.006);
}

TEST(Advise, SimulatesALargeTableThatIsReadAsAWholeAndChangedOften) {
  // Asking each of 200,000 keys at each of 50,000 reads would pass the limit of 5 billion steps.
  const Report report =
      report_of({"buffer", "simulate"},
                {{"s.toml",
                  "system = {servers = 2, sync_interval_s = 1000}\n"
                  "table = [{name = 'ZT', buffering = 'full', key_fields = 2, key_values = [1, 200000]}]\n"
                  "[workload]\nduration_s = 500\n"
                  "reads = [{per_s = 100, key_fields = 1, server = 1, evenly_spaced = true}]\n"
                  "writes = [{per_s = 1, server = 2, evenly_spaced = true}]"}});
  // All are stale but the 100 or fewer before the first write.
  EXPECT_NEAR(number(report, "sim.stale_reads"), 49'950, 150);
}

TEST(Advise, SaysThatNothingMatchesOnlyIfNoTableDoes) {
  const auto verdict = [](const char* name) {
    return report_of({"buffer", "advise", "--name", name}, buffer_files({{"ZT"}, {"ZU"}})).verdict.text();
  };
  EXPECT_THAT(verdict("ZT"), Not(HasSubstr("Nothing matches")));
  EXPECT_THAT(verdict("ZV"), HasSubstr("Nothing matches"));
}

TEST(Design, GivesTheSameVerdictForAPlannedTable) {
  const auto verdict = [](const std::string& habits, const std::string& size = "rows = 20000") {
    return metric(report_of({"buffer", "design"},
                            {{"d.toml", "name = 'znew'\nkeys = ['MANDT', 'A', 'B']\nrow_bytes = 100\n" +
                                            size + '\n' + habits}}),
                  "design.buffering");
  };
  const std::string reads = "[[reads]]\nper_day = 1e6\n";
  EXPECT_EQ(verdict(reads), "full");
  EXPECT_THAT(failure_of([&] { verdict(reads, "rows = 500.000"); }), HasSubstr("may be meant as thousands"));
  EXPECT_EQ(verdict(reads + "by = ['A']\nrows = 1\n[[changes]]\nper_day = 900"), "generic2");
  EXPECT_EQ(verdict(reads + "[[changes]]\nper_day = 20000"), "none");
  EXPECT_EQ(verdict(reads + "bypass = true"), "none");
  EXPECT_EQ(verdict("stale_reads_ok = false\n" + reads), "none");
  EXPECT_EQ(verdict("data = 'transaction'\n" + reads), "none");
  EXPECT_EQ(verdict(reads, "rows_per_day = 50\nkeep_days = 3650"), "none");
  EXPECT_THAT(failure_of([&] { verdict(reads + "by = ['C']"); }),
              testing::AllOf(HasSubstr("d.toml, line 7"), HasSubstr("not a key field")));
}

TEST(Design, PrintsTemplatesThatWork) {
  for (const char* command : {"design", "simulate"}) {
    const auto text = std::get<std::string>(outcome_of({"buffer", command, "--template"}).result);
    EXPECT_THAT(report_of({"buffer", command}, {{"t.toml", text}}).verdict.text(),
                testing::AnyOf(HasSubstr("Buffer it: full"), HasSubstr("came from the buffer")));
  }
}

}  // namespace
}  // namespace basiscope::test
