#include "demo/system_exports.hpp"

#include <fmt/core.h>

#include <array>

#include "demo/sample_jobs.hpp"
#include "demo/sheet.hpp"

namespace basiscope {
namespace {

struct SampleInterval {
  const char* client;
  const char* object;
  const char* subobject;
  const char* number;
  int year;
  std::int64_t first;
  std::int64_t last;
  std::int64_t level;
  std::int64_t per_day;
};

// clang-format off
/// The billing documents have 48,000 numbers left, for 40 days.
constexpr auto sample_intervals = std::to_array<SampleInterval>({
    {"000", "SPO_NUM",    "",     "01", 0,    100,           32'000,        17'000,        0},
    {"100", "RV_BELEG",   "",     "19", 0,    90'000'000,    90'999'999,    90'951'999,    1200},
    {"100", "RV_BELEG",   "",     "01", 0,    1,             4'999'999,     1'840'220,     1500},
    {"100", "RF_BELEG",   "1000", "01", 2025, 100'000'000,   100'999'999,   100'968'410,   0},
    {"100", "RF_BELEG",   "1000", "01", 2026, 100'000'000,   100'999'999,   100'118'300,   2400},
    {"100", "EINKBELEG",  "",     "45", 0,    4'500'000'000, 4'599'999'999, 4'500'731'000, 400},
    {"100", "ZIF_MSGNO",  "",     "01", 0,    1,             9'999'999'999, 61'400'000,    42'000},
});
// clang-format on

std::string intervals_before(std::int64_t days) {
  SampleSheet sheet{{{"CLIENT", "OBJECT", "SUBOBJECT", "NRRANGENR", "TOYEAR", "FROMNUMBER", "TONUMBER",
                      "NRLEVEL", "EXTERNIND"}}};
  for (const SampleInterval& each : sample_intervals)
    sheet.rows.push_back({each.client, each.object, each.subobject, each.number,
                          fmt::format("{:04}", each.year), fmt::format("{:010}", each.first),
                          fmt::format("{:010}", each.last), std::to_string(each.level - days * each.per_day),
                          ""});
  sheet.rows.push_back({"100", "DEBITOR", "", "XX", "0000", "A", "ZZZZZZZZZZ", "0", "X"});
  // The title line begins with the date.
  const std::string date = shown_date(sample_now - days * one_day);
  return sheet.as_pipe_list("Dynamic List Display").replace(0, date.size(), date);
}

constexpr const char* sample_number_objects = R"(OBJECT,BUFFER,NOIVBUFFER,PERCENTAGE,NONRSWAP,YEARIND
DEBITOR,X,5,10.0,,
EINKBELEG,,0,10.0,,
RF_BELEG,,0,10.0,X,X
RV_BELEG,X,10,10.0,X,
ZIF_MSGNO,,0,10.0,,
)";

/// The names of the selection fields are made up, like all else here.
constexpr const char* sample_variants = R"(REPORT,VARIANT,SELNAME,KIND,SIGN,OPTION,LOW,HIGH
RSBTCDEL2,STANDARD,JOBNAME,S,I,CP,*,
RSBTCDEL2,STANDARD,DAYS,P,,,14,
RSPO1041,STANDARD,DAYS,P,,,10,
)";

constexpr const char* sample_archive_runs =
    R"(DOCUMENT,OBJECT,CREAT_DATE,CREAT_TIME,CLIENT,INTERRUPTD,NOTGUILTY
000211,IDOC,20240914,080000,100,,
000212,WORKITEM,20250315,080000,100,,
000213,IDOC,20250913,080000,100,,
)";

constexpr const char* sample_archive_files =
    R"(DOCUMENT,ARCHIV_KEY,CREAT_DATE,OBJ_COUNT,FILE_SIZE,STATUS_FIL,STATUS_OPT
000211,000211-001IDOC,20240914,61000,104857600,3,2
000212,000212-001WORKITEM,20250315,30000,62914560,3,2
000213,000213-001IDOC,20250913,12000,20971520,2,2
)";

}  // namespace

std::vector<SampleFile> system_exports() {
  SampleSheet processes{{{"BANAME", "APSERVER", "WPNOBTC", "WPNOBTCA"}}};
  for (const SampleServer& server : sample_servers)
    processes.rows.push_back(
        {"NORMAL", std::string(server.instance), std::to_string(server.background_processes), "0"});
  return {{"NRIV.txt", intervals_before(0)},       {"NRIV_earlier.txt", intervals_before(28)},
          {"TNRO.csv", sample_number_objects},     {"TPFID.csv", processes.separated_by(",")},
          {"VARIANTS.csv", sample_variants},       {"ADMI_RUN.csv", sample_archive_runs},
          {"ADMI_FILES.csv", sample_archive_files}};
}

}  // namespace basiscope
