#include "demo/exports.hpp"
#include "render/json.hpp"
#include "support/commands.hpp"

namespace basiscope::test {

TEST(Demo, ShowsThePlantedFaultsAndNoOthersAtAnySeed) {
  for (const char* seed : {"1", "2", "77"}) {
    Report report = report_of({"demo", "--seed", seed});
    // What users cancel themselves depends on the seed.
    std::erase_if(report.findings, [](const Finding& each) {
      return each.severity == Severity::info && each.subject.starts_with("Y_");
    });
    EXPECT_THAT(
        findings(report),
        testing::UnorderedElementsAreArray(std::vector<testing::Matcher<std::string>>{
            "job.failing Z_EDI_ORDERS_IN", "job.failing SAP_REORG_SPOOL", "job.slowing Z_MM_STOCK_SYNC",
            "job.overdue Z_SD_ATP_REBUILD", "job.stale_running Z_FI_PAYMENT_RUN",
            "job.missed_run Z_FI_BANK_IMPORT", "job.overlap Z_CRM_REPLICATE",
            "job.missed_run EXT_FI_DIRECT_DEBIT", "job.missed_run Z_CO_CLOSE_ASSESS",
            "job.missed_run Z_FI_CLOSE_ACCRUALS", "job.chain_blocked Z_LE_PICKING_WAVES",
            "job.failing Z_LE_PICKING_WAVES", HasSubstr("job.saturation 02:0"),
            "housekeeping.failing RSPO1041", "housekeeping.missing RSPO1043",
            "housekeeping.ineffective RSBTCDEL2", "spool.number_range SPO_NUM", "spool.expired TSP01",
            "spool.other_temse TST01", "idoc.error_backlog EDIDC", "idoc.stuck 64",
            "database.stuck ARFCSSTATE", "database.old_errors SWWWIHEAD", "database.unprocessed BDCP2",
            "database.needless_logging DBTABLOG", "database.no_clean_up Change pointers", "memory.high HANA",
            "growth.limit HANA's memory", "database.own_table ZIF_INBOX",
            "database.own_table ZSD_PRICE_HISTORY", "idoc.retry_loop 0000000007000001",
            "idoc.bulk_load 2026-01-26", "message.backlog SI_Stock_Out", "message.outage SI_Stock_Out",
            "message.not_deleted BC_MSG", "buffer.enable ZSD_CARRIER", "buffer.disable ZSD_ROUTE",
            "buffer.change_type ZMM_PLANTMAP", "buffer.bypassed ZMM_PLANTMAP", "buffer.bypassed ZFI_LIMIT",
            "number_range.filling RV_BELEG", "number_range.buffering ZIF_MSGNO", "archive.not_deleted IDOC",
            // The statements of the sample program.
            "buffer.bypassed ZFI_LIMIT", "buffer.bypassed ZFI_LIMIT", "buffer.bypassed ZMM_PLANTMAP",
            "buffer.scan T001W", "buffer.invalidated ZMM_PLANTMAP"}))
        << seed;
  }
}

TEST(Demo, GivesTheSameReportOnAnyNumberOfThreads) {
  Files files;
  for (const SampleFile& file : sample_exports(1)) files.emplace_back(file.name, file.text);
  const auto json_on = [&](const char* threads) {
    std::string json;
    write_json(report_of({"report", "--threads", threads}, files), Audience::program,
               [&](std::string_view part) { json += part; });
    return json;
  };
  const std::string alone = json_on("1");
  EXPECT_TRUE(json_on("2") == alone);
  EXPECT_TRUE(json_on("7") == alone);
}

}  // namespace basiscope::test
