#include "analysis/owner.hpp"
#include "render/json.hpp"
#include "rulebook/rulebook.hpp"
#include "sap/family_finder.hpp"
#include "support/scratch.hpp"
#include "support/volume_tables.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

std::string json_of(const Report& report) {
  std::string json;
  write_json(report, Audience::program, [&](std::string_view part) { json += part; });
  return json;
}

void for_each_sample(const std::function<void(const TableFamily&, const HeaderTable&, const Files&)>& work) {
  for (const TableFamily& family : built_in_families()) {
    for (const HeaderTable& header : family.headers) {
      SCOPED_TRACE(header.spec.name);
      // Nothing but its name tells the inbound queues from the outbound ones.
      work(family, header,
           {{header.spec.name == "TRFCQIN" ? "trfcqin.txt" : "export.txt", std::string(header.sample)}});
    }
  }
}

const std::string own_family = R"([[family]]
name = "z_log"
risk = "technical"
tables = "ZLOG*"
[[family.header]]
table = "ZLOG"
date = "ERDAT"
causes = "IFNAME: Interface"
people = "ERNAM"
states = [{ state = "final", field = "STAT", values = "s" }]
[family.clean_up]
program = "ZDEL"
fields = ["Interface: {selection}", "Date: up to {last_day}"]
)";
const std::string own_rows =
    "IFNAME,ERNAM,STAT,ERDAT,COUNT\nA,MILLER,S,20260101,3\nB,MILLER,S,20260101,2\nA,MILLER,E,20260101,5\n";

}  // namespace

TEST(Families, EachSampleIsRecognisedAndPlanned) {
  for_each_sample([](const TableFamily& family, const HeaderTable& header, const Files& files) {
    const Report report = volume_report({"plan", "--keep", fmt::format("{}=30", family.id)}, files);
    EXPECT_EQ(report.inputs.at(0).table, header.spec.name);
    EXPECT_EQ(warnings(report), "");
    EXPECT_EQ(number(report, fmt::format("plan.{}.removable_rows", family.id)), header.sample_removable);
    EXPECT_EQ(findings(report, "plan.action").size(), header.sample_removable > 0 ? 1U : 0U);
    EXPECT_TRUE(family.risk != Risk::in_flight || header.sample_removable == 0);
  });
}

TEST(Families, NoNameOfASampleOutlastsAnonymizing) {
  for_each_sample([](const TableFamily& family, const HeaderTable& /*header*/, const Files& files) {
    const Texts words = family.has_own_code()
                            ? Texts{"report", "--anonymize"}
                            : Texts{"database", "--family", std::string(family.id), "--anonymize"};
    EXPECT_THAT(upper(json_of(volume_report(words, files))), Not(HasSubstr("MILLER")));
  });
}

TEST(Families, AHistoryGivesThePlanOfEachSample) {
  for_each_sample([](const TableFamily& family, const HeaderTable& header, const Files& files) {
    const Scratch scratch;
    volume_report({"history", "add", "--system", "TST", "--history", scratch.path("h.db")}, files);
    EXPECT_EQ(
        number(report_of({"plan", "--keep", fmt::format("{}=30", family.id)}, {}, {scratch.path("h.db")}),
               fmt::format("plan.{}.removable_rows", family.id)),
        header.sample_removable);
  });
}

TEST(Families, OwnTheirTablesAndReadNoPayload) {
  const FamilyFinder finder({});
  for (const TableFamily& family : built_in_families()) {
    for (std::string table : family.tables) {
      std::replace(table.begin(), table.end(), '*', 'X');
      EXPECT_EQ(family_of(finder.find(table).value().area).id, family.id) << table;
    }
    for (const HeaderTable& header : family.headers) {
      for (const char* field : {"PASSWD", "LOGDATA", "CLUSTD", "EXTNUMBER", "MSG_BYTES"})
        EXPECT_EQ(header.spec.field(field), nullptr);
      for (const RowCheck& check : header.checks) EXPECT_NE(find_rule(check.rule), nullptr) << check.rule;
    }
  }
}

TEST(Families, ARejectedRowIsNeverQuoted) {
  EXPECT_THAT(
      warnings(volume_report({"database"}, {{"a",
                                             "QID,QSTATE,CREDATE,PASSWD\n1,F,20260101,secret\n2,F,20260101,"
                                             "secret,x\n3,F,,secret\n4,F,20260101,secret\n"}})),
      testing::AllOf(HasSubstr("2 of 4 rows rejected"), Not(HasSubstr("secret"))));
}

TEST(Families, OverlappingExportsCountARowOnce) {
  const std::string head = "CLIENT,WI_ID,WI_STAT,WI_CD\n";
  const Report report =
      volume_report({"plan", "--keep", "workflow=30"},
                    {{"a", head + "100,000000000007,READY,20260101\n100,000000000008,READY,20260101\n"},
                     {"b", head + "100,7,COMPLETED,20260101\n200,8,READY,20260101\n"}});
  EXPECT_EQ(number(report, "plan.workflow.removable_rows"), 1);
  EXPECT_EQ(number(report, "plan.workflow.blocked_rows"), 2);
}

TEST(Families, AGainIsTheShareOfTheRowsThatTheListCounts) {
  // 30 of 200 rows, of 4,000 bytes.
  const Report report =
      volume_report({"plan", "--keep", "change_pointers=30"},
                    {{"a", "MESTYPE,PROCESS,CRETIME,COUNT\nA,X,20260101,30\nA,,20260101,70\n"},
                     {"sizes", "TABLE_NAME,RECORD_COUNT,BYTES\nBDCP2,200,3000\nBDCP2~0,,1000\n"}});
  EXPECT_EQ(number(report, "plan.change_pointers.removable_bytes"), 600);
  EXPECT_THAT(finding(report, "plan.action").action.text(), HasSubstr("(1) Count the rows of BDCP2"));
}

TEST(Families, WithoutAStatusTheGainIsAnUpperLimit) {
  const Report report = volume_report({"plan", "--keep", "change_pointers=30"},
                                      {{"a", "MESTYPE,CRETIME,COUNT\nA,20260101,30\n"}});
  EXPECT_THAT(finding(report, "plan.action").summary.text(), HasSubstr("at most 30 rows"));
  EXPECT_THAT(texts_of(report.assumptions), Contains(HasSubstr("lacks PROCESS")));
}

TEST(Families, AHoldThatTheProgramCannotSelectKeepsAll) {
  const Report report = volume_report(
      {"plan", "--keep", "table_logging=30"},
      {{"a", "TABNAME,LOGDATE,COUNT\nKONP,20260101,30\nT001,20260101,4\n"},
       {"config.toml", "[[retention]]\nname = 'kept'\narea = 'table_logging'\nmatch = 'T001'\nhold = true"}});
  EXPECT_EQ(number(report, "plan.table_logging.removable_rows"), 0);
  EXPECT_THAT(findings(report, "plan."), ElementsAre("plan.not_selectable Table logging"));
}

TEST(Families, ARecipeByWholeDaysCountsOnlyTheRowsThatItTakes) {
  const Report report = report_of(
      {"plan", "--keep", "table_logging=30", "--now", "2026-03-31T12:00"},
      {{"a", "TABNAME,LOGDATE,LOGTIME\nKONP,20260228,130000\nKONP,20260301,110000\nKONP,20260301,130000\n"}});
  EXPECT_THAT(finding(report, "plan.action").action.text(),
              testing::AllOf(HasSubstr("including 2026-02-28"), HasSubstr("give 1 row")));
  EXPECT_EQ(number(report, "plan.table_logging.removable_rows"), 2);
  EXPECT_EQ(number(report, "plan.removable_rows"), 1);
}

TEST(Families, ChecksNeedTheirNumberOfRows) {
  const auto dumps = [](int count) {
    return findings(volume_report(
        {"database"},
        {{"a", fmt::format("DATUM,FLIST,COUNT\n20260330,FC008TIME_OUTAP0,{}\n20260301,FC008TIME_OUTAP0,900\n",
                           count)}}));
  };
  EXPECT_THAT(dumps(500), IsEmpty());
  EXPECT_THAT(dumps(501), ElementsAre("database.flood SNAP"));
}

TEST(OwnFamily, IsSizedPlannedAndKept) {
  const Files config{
      {"config.toml", own_family + "[[retention]]\nname = 'kept'\narea = 'z_log'\nmatch = 'B'\nhold = true"}};
  Files files{{"a", own_rows}, {"sizes", "TABLE_NAME,BYTES\nZLOG,400\nZLOG_DATA,600\n"}, config.front()};
  EXPECT_EQ(number(volume_report({"database"}, files), "database.z_log.bytes"), 1000);
  const Scratch scratch;
  volume_report({"history", "add", "--system", "TST", "--history", scratch.path("h.db")}, files);
  const Report report = report_of({"plan", "--keep", "z_log=30"}, config, {scratch.path("h.db")});
  EXPECT_EQ(number(report, "plan.z_log.removable_bytes"), 300);
  // Without a zone, the clocks may have been put forward in March, and 28 February is not sure to be old.
  EXPECT_THAT(rows(report, "action_fields", {"value"}), ElementsAre("*, and exclude B", "up to 2026-02-27"));
  EXPECT_THAT(warnings(report_of({"database"}, {}, {scratch.path("h.db")})), HasSubstr("ZLOG"));
}

TEST(OwnFamily, IsRefusedIfItWouldRemoveTooMuch) {
  const auto fault = [](std::string_view from, std::string_view to) {
    return failure_of([&] {
      volume_report(
          {"database"},
          {{"a", own_rows},
           {"config.toml", std::string(own_family).replace(own_family.find(from), from.size(), to)}});
    });
  };
  EXPECT_THAT(fault("technical", "in_flight"), HasSubstr("only technical data"));
  EXPECT_THAT(fault("{last_day}", "today"), HasSubstr("any age"));
  EXPECT_THAT(fault("{selection}", "{name}"), HasSubstr("braces"));
  EXPECT_THAT(fault("z_log", "workflow"), HasSubstr("no other has"));
  EXPECT_THAT(fault("people", "peeple"), HasSubstr("people"));
}

TEST(Families, ThatAreFilledEveryThirdDayHaveARate) {
  std::string counts = "TABNAME,LOGDATE,COUNT\n";
  for (int age = 1; age <= 85; age += 3)
    counts += fmt::format("T001,{},3000\n", format_day(days_ago(age).day()));
  EXPECT_NEAR(std::stod(rows(volume_report({"plan"}, {{"a", counts}}), "rates", {"per_day"}).at(0)), 1000,
              50);
}

TEST(Families, ARecipeLeavesOutRowsWithoutADate) {
  const Report report = volume_report({"plan", "--keep", "table_logging=30"},
                                      {{"a", "TABNAME,LOGDATE\nKONP,20260101\nKONP,00000000\n"}});
  EXPECT_THAT(finding(report, "plan.action").action.text(), HasSubstr("exclude 00000000"));
}

TEST(Families, WhatTheRowsDoNotExplainRemains) {
  const Report report = volume_report(
      {"plan", "--keep", "table_logging=30"},
      {{"a", "TABNAME,LOGDATE,DATALN\nKONP,20260101,30\n"}, {"sizes", "TABLE_NAME,BYTES\nDBTABLOG,100\n"}});
  EXPECT_EQ(number(report, "plan.removable_bytes"), 30);
  EXPECT_EQ(number(report, "plan.remaining_bytes"), 70);
}

TEST(Families, AnEventOfTheAuditLogIsItsAreaAndSubid) {
  const Report report =
      volume_report({"database", "--family", "audit_log"},
                    {{"a", "AREA,SUBID,SLGDATTIM,COUNT\nAU,1,20260101,5\nBU,1,20260101,2\n"}});
  EXPECT_THAT(rows(report, "audit_log_by_subid", {"subid", "rows"}), ElementsAre("AU1|5", "BU1|2"));
}

TEST(Families, NameWhoHelpsBasisWithoutTheReason) {
  std::map<std::string_view, std::string> owners;
  for (const TableFamily& family : built_in_families()) {
    owners[family.id] = owner_of(family).text();
    EXPECT_THAT(family.ask.text(), testing::Not(testing::ContainsRegex("Basis|since")));
  }
  EXPECT_EQ(owners["spool"], "Basis");
  EXPECT_EQ(owners["idocs"], "Basis, with the owner of the interface");
  EXPECT_EQ(owners["table_logging"], "Basis, with audit");
}

TEST(Families, WithoutASizeListTheFirstBreakdownsAreTheMainTables) {
  const Files files{{"a", "AREA,SUBID,SLGDATTIM,COUNT\nAU,1,20260101,5\nBU,1,20260101,2\n"}};
  EXPECT_THAT(volume_report({"database"}, files).main_tables, ElementsAre("audit_log_by_subid"));
  EXPECT_THAT(volume_report({"database", "--family", "audit_log"}, files).main_tables,
              ElementsAre("audit_log_by_subid", "audit_log_by_area"));
}

TEST(Families, RecipesSelectNoMoreThanThePlanCounts) {
  const std::map<std::string_view, const char*> limits{
      {"SWWWIHEAD", "Completed on: up to and including 2026-02-28"},
      {"SOOD", "only documents with send requests"},
      {"/IWFND/SU_ERRLOG", "Scenario: /IWFND/SUPPORT_UTILITIES"},
      {"SRRELROLES", "never IDC8 or IDCA"}};
  for_each_sample([&](const TableFamily& family, const HeaderTable& header, const Files& files) {
    if (!limits.contains(header.spec.name)) return;
    EXPECT_THAT(
        json_of(volume_report({"plan", "--keep", fmt::format("{}=30", family.id), "--tz", "UTC"}, files)),
        HasSubstr(limits.at(header.spec.name)));
  });
}

TEST(Families, AStepOfTheirOwnGetsItsValuesAndKeepsOtherBraces) {
  const Report report = volume_report(
      {"plan", "--keep", "z_log=30", "--tz", "UTC"},
      {{"a", own_rows}, {"config.toml", own_family + "start = 'Run purge.sh --keep {days} ${HOME} {'"}});
  EXPECT_THAT(finding(report, "plan.action").action.text(), HasSubstr("Run purge.sh --keep 30 ${HOME} {."));
}

TEST(Families, AFindingLinksToItsFamilyByIdAndNotByLabel) {
  const Report report = volume_report({"database"}, {{"sizes", "TABLE_NAME,BYTES\nBALDAT,400\n"}});
  EXPECT_THAT(json_of(report), HasSubstr(R"("page":"database","options":{"family":"application_log"})"));
}

}  // namespace basiscope::test
