#pragma once

#include <array>
#include <string_view>

#include "sap/table_family.hpp"
#include "util/time.hpp"

namespace basiscope {

/// The mean length of a month.
inline constexpr Seconds one_month = 2'629'746;

struct HousekeepingProgram {
  /// How much a system without it suffers. An optional one is audited only where it runs.
  enum class Need { optional, routine, important };
  std::string_view program;
  /// Another program that does the same work.
  std::string_view alternative;
  std::string_view standard_job;
  Seconds period;
  std::string_view purpose;
  Need need = Need::routine;
  /// The area whose age shows whether it has an effect.
  std::optional<Area> cleans = std::nullopt;
};

/// RSM13002 is withdrawn, and absent on purpose.
inline constexpr auto housekeeping_programs = [] {
  using Need = HousekeepingProgram::Need;

  // clang-format off
  return std::to_array<HousekeepingProgram>({
      {"RSBTCDEL2", "RSBTCDEL", "SAP_REORG_JOBS", one_day, "deletes old jobs and their logs", Need::important, Area::jobs},
      {"RSPO1041", "RSPO0041", "SAP_REORG_SPOOL", one_day, "deletes old spool requests", Need::important, Area::spool},
      {"RSPO1043", "", "SAP_SPOOL_CONSISTENCY_CHECK", one_day, "checks the consistency of the spool", Need::important},
      {"RSTS0024", "", "SAP_REORG_ORPHANED_JOBLOGS", one_week, "deletes job logs that have no job"},
      {"RSTS0043", "", "SAP_REORG_ORPHANED_TEMSE_FILES", one_week, "deletes files that have no TemSe entry"},
      {"BTCAUX07", "", "SAP_CHECK_ACTIVE_JOBS", one_hour, "checks active jobs"},
      {"BTC_DELETE_ORPHANED_IVARIS", "", "SAP_DELETE_ORPHANED_IVARIS", one_week, "deletes temporary variants"},
      {"RSBTCPRIDEL", "", "SAP_REORG_PRIPARAMS", one_month, "deletes old print parameters"},
      {"RSBDCREO", "RSBDC_REORG", "SAP_REORG_BATCHINPUT", one_day, "cleans up batch input"},
      {"RSSNAPDL", "", "SAP_REORG_ABAPDUMPS", one_day, "deletes old ABAP dumps"},
      {"RSBPSTDE", "", "SAP_REORG_JOBSTATISTIC", one_month, "deletes old job statistics"},
      {"RSXMILOGREORG", "", "SAP_REORG_XMILOG", one_week, "cleans up the XMI log"},
      {"RSBPCOLL", "", "SAP_COLLECTOR_FOR_JOBSTATISTIC", one_day, "collects job statistics"},
      {"RSCOLL00", "", "SAP_COLLECTOR_FOR_PERFMONITOR", one_hour, "collects performance data"},
      {"RSPO1042", "", "SAP_ADS_SPOOL_CONSISTENCY_CHECK", one_day, "checks the consistency of the ADS spool", Need::optional},
      {"RSXMB_DELETE_MESSAGES", "", "SAP_SOA_DELETE_MESSAGES", one_day, "deletes old XML messages", Need::optional},
      {"RSXMB_TABLE_SWITCH", "", "SAP_SOA_TABLE_SWITCH", one_day, "switches the XML message tables", Need::optional},
  });
  // clang-format on
}();

}  // namespace basiscope
