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
  Phrase purpose;
  Need need = Need::routine;
  /// The area whose age shows whether it has an effect.
  std::optional<Area> cleans = std::nullopt;
};

/// RSM13002 is withdrawn, and absent on purpose.
inline constexpr auto housekeeping_programs = [] {
  using Need = HousekeepingProgram::Need;

  // clang-format off
  return std::to_array<HousekeepingProgram>({
      {"RSBTCDEL2", "RSBTCDEL", "SAP_REORG_JOBS", one_day, say("deletes old jobs and their logs"), Need::important, Area::jobs},
      {"RSPO1041", "RSPO0041", "SAP_REORG_SPOOL", one_day, say("deletes old spool requests"), Need::important, Area::spool},
      {"RSPO1043", "", "SAP_SPOOL_CONSISTENCY_CHECK", one_day, say("checks the consistency of the spool"), Need::important},
      {"RSTS0024", "", "SAP_REORG_ORPHANED_JOBLOGS", one_week, say("deletes job logs that have no job")},
      {"RSTS0043", "", "SAP_REORG_ORPHANED_TEMSE_FILES", one_week, say("deletes files that have no TemSe entry")},
      {"BTCAUX07", "", "SAP_CHECK_ACTIVE_JOBS", one_hour, say("checks active jobs")},
      {"BTC_DELETE_ORPHANED_IVARIS", "", "SAP_DELETE_ORPHANED_IVARIS", one_week, say("deletes temporary variants")},
      {"RSBTCPRIDEL", "", "SAP_REORG_PRIPARAMS", one_month, say("deletes old print parameters")},
      {"RSBDCREO", "RSBDC_REORG", "SAP_REORG_BATCHINPUT", one_day, say("cleans up batch input")},
      {"RSSNAPDL", "", "SAP_REORG_ABAPDUMPS", one_day, say("deletes old ABAP dumps")},
      {"RSBPSTDE", "", "SAP_REORG_JOBSTATISTIC", one_month, say("deletes old job statistics")},
      {"RSXMILOGREORG", "", "SAP_REORG_XMILOG", one_week, say("cleans up the XMI log")},
      {"RSBPCOLL", "", "SAP_COLLECTOR_FOR_JOBSTATISTIC", one_day, say("collects job statistics")},
      {"RSCOLL00", "", "SAP_COLLECTOR_FOR_PERFMONITOR", one_hour, say("collects performance data")},
      {"RSPO1042", "", "SAP_ADS_SPOOL_CONSISTENCY_CHECK", one_day, say("checks the consistency of the ADS spool"), Need::optional},
      {"RSXMB_DELETE_MESSAGES", "", "SAP_SOA_DELETE_MESSAGES", one_day, say("deletes old XML messages"), Need::optional},
      {"RSXMB_TABLE_SWITCH", "", "SAP_SOA_TABLE_SWITCH", one_day, say("switches the XML message tables"), Need::optional},
  });
  // clang-format on
}();

/// The built-in family whose clean-up the program is, if any.
std::optional<Area> area_cleaned_by(std::string_view program);
/// One of those above, or of a built-in family. The variants of other programs can hold business data and
/// passwords.
bool is_clean_up_program(std::string_view program);

}  // namespace basiscope
