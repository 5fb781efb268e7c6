#include "demo/sample_jobs.hpp"

namespace basiscope {

std::span<const SampleJob> sample_jobs() {
  using enum SampleJob::Fault;
  constexpr Seconds min = one_minute;
  constexpr Seconds hour = one_hour;
  constexpr Seconds day = one_day;
  constexpr std::int64_t kb = 1024;
  // RSPO1043 is left out on purpose, and the four jobs at 02:00 take all processes of the first server.
  // clang-format off
  static constexpr auto jobs = std::to_array<SampleJob>({
      {"SAP_REORG_JOBS",                 "RSBTCDEL2",                  "DDIC",     1, day,       30 * min,             4 * min, 12 * kb},
      {"SAP_REORG_SPOOL",                "RSPO1041",                   "DDIC",     1, day,       50 * min,             6 * min, 8 * kb, fails_for_ten_days},
      {"SAP_REORG_ORPHANED_JOBLOGS",     "RSTS0024",                   "DDIC",     1, one_week,  3 * day + 4 * hour,   3 * min},
      {"SAP_REORG_ORPHANED_TEMSE_FILES", "RSTS0043",                   "DDIC",     1, one_week,  3 * day + 5 * hour,   2 * min},
      {"SAP_DELETE_ORPHANED_IVARIS",     "BTC_DELETE_ORPHANED_IVARIS", "DDIC",     1, one_week,  3 * day + 6 * hour,   40},
      {"SAP_REORG_XMILOG",               "RSXMILOGREORG",              "DDIC",     1, one_week,  3 * day + 7 * hour,   20},
      {"SAP_CHECK_ACTIVE_JOBS",          "BTCAUX07",                   "DDIC",     1, hour,      48 * min,             5},
      {"SAP_REORG_BATCHINPUT",           "RSBDCREO",                   "DDIC",     1, day,       70 * min,             30},
      {"SAP_REORG_ABAPDUMPS",            "RSSNAPDL",                   "DDIC",     1, day,       80 * min,             15},
      {"SAP_COLLECTOR_FOR_JOBSTATISTIC", "RSBPCOLL",                   "DDIC",     1, day,       100 * min,            50},
      {"SAP_COLLECTOR_FOR_PERFMONITOR",  "RSCOLL00",                   "DDIC",     1, hour,      22 * min,             90},
      {"Z_PP_MRP_RUN",                   "ZPP_MRP",                    "BATCH_PP", 0, day,       2 * hour,             95 * min, 4200 * kb},
      {"Z_SD_BILLING",                   "ZSD_BILLING_DUE",            "BATCH_SD", 0, day,       2 * hour,             70 * min, 9500 * kb},
      {"Z_CO_SETTLEMENT",                "ZCO_SETTLE",                 "BATCH_FI", 0, day,       2 * hour,             60 * min, 800 * kb},
      {"Z_BW_LOAD",                      "ZBW_EXTRACT",                "BATCH_BW", 0, day,       2 * hour,             50 * min, 0, dated},
      {"Z_SD_CREDIT_CHECK",              "ZSD_CREDIT",                 "BATCH_SD", 0, day,       2 * hour + 10 * min,  8 * min, 150 * kb},
      {"Z_FI_FX_RATES",                  "ZFI_RATES",                  "BATCH_FI", 0, day,       2 * hour + 15 * min,  45, 6 * kb},
      {"Z_SD_DELIVERY_DUE",              "ZSD_DELIVERIES",             "BATCH_SD", 0, hour,      20 * min,             7 * min, 220 * kb},
      {"Z_MM_STOCK_SYNC",                "ZMM_STOCK_SYNC",             "BATCH_MM", 0, 2 * hour,  95 * min,             5 * min, 40 * kb, slows},
      {"Z_FI_DUNNING",                   "ZFI_DUNNING",                "BATCH_FI", 0, day,       19 * hour,            25 * min, 2600 * kb, old_failure},
      {"Z_FI_PAYMENT_RUN",               "ZFI_PAYMENTS",               "BATCH_FI", 0, day,       16 * hour,            35 * min, 1100 * kb, dies},
      {"Z_SD_ATP_REBUILD",               "ZSD_ATP",                    "BATCH_SD", 0, day,       5 * hour,             18 * min, 30 * kb, stuck},
      {"Z_PP_CONFIRMATIONS",             "ZPP_CONFIRM",                "BATCH_PP", 0, day,       7 * hour + 10 * min,  40 * min, 300 * kb},
      {"Z_EDI_ORDERS_IN",                "ZEDI_ORDERS",                "BATCH_IF", 1, 15 * min,  3 * min,              80, 18 * kb, fails_since_last_night},
      {"Z_EDI_INVOICES_OUT",             "ZEDI_INVOICES",              "BATCH_IF", 1, 30 * min,  9 * min,              2 * min, 25 * kb},
      {"Z_WM_LABEL_PRINT",               "ZWM_LABELS",                 "BATCH_MM", 1, 5 * min,   min,                  12, 3 * kb},
      {"Z_CRM_REPLICATE",                "ZCRM_DELTA",                 "BATCH_IF", 1, 30 * min,  0,                    26 * min},
      {"Z_FI_BANK_IMPORT",               "ZFI_BANK_STATEMENTS",        "BATCH_FI", 1, 4 * hour,  2 * hour + 40 * min,  3 * min, 60 * kb, skips_runs},
      {"Z_MM_PRICE_UPDATE",              "ZMM_PRICES",                 "BATCH_MM", 1, day,       12 * hour,            55 * min, 700 * kb},
      {"Z_SD_BACKORDERS",                "ZSD_BACKORDERS",             "BATCH_SD", 1, day,       21 * hour,            80 * min, 1900 * kb},
      {"Z_QM_INSPECTION_LOTS",           "ZQM_LOTS",                   "BATCH_PP", 1, 6 * hour,  3 * hour + 45 * min,  4 * min, 0, never_deleted},
  });
  // clang-format on
  return jobs;
}

}  // namespace basiscope
