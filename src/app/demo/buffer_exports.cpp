#include "demo/buffer_exports.hpp"

#include <fmt/core.h>

#include <array>

#include "demo/sample_jobs.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

struct SampleTable {
  const char* name;
  const char* keys;
  /// TABART, BUFALLOW, PUFFERUNG and SCHFELDANZ.
  const char* settings;
  std::int64_t rows;
  /// In a day, on each server.
  std::int64_t direct_reads;
  std::int64_t other_reads;
  std::int64_t changes;
  /// Of the other reads, those that reach the database although it is buffered.
  std::int64_t bypassing_percent = 0;
};

constexpr std::int64_t sample_row_bytes = 140;

// clang-format off
constexpr std::array<SampleTable, 10> sample_tables{{
    {"ZSD_CARRIER",  "MANDT CARRID",              "APPL2 A  000",    420, 3'800'000,   200'000,     2},
    {"ZSD_ROUTE",    "MANDT LAND1 ROUTE STAGE",   "APPL1 X X 000", 61'000,   90'000,    20'000, 9'000},
    {"ZFI_LIMIT",    "MANDT BUKRS KKBER RISK",    "APPL2 X G 002",  3'400,   40'000,   900'000,     0, 96},
    {"ZMM_PLANTMAP", "MANDT WERKS LGORT",         "APPL2 X P 000",  1'800,  150'000, 1'300'000,     1, 100},
    {"ZFI_RATE",     "MANDT WAERS GDATU",         "APPL2 A  000",   5'200, 1'500'000,    30'000, 70'000},
    {"ZHR_HOLIDAY",  "MANDT IDENT DATUM",         "APPL2 A  000",     260,       35,        10,     0},
    {"VBAK",         "MANDT VBELN",               "APPL1 N  000", 9'400'000, 7'000'000, 900'000, 31'000},
    {"T001",         "MANDT BUKRS",               "APPL2 X X 000",     48, 21'000'000,  400'000,     0},
    {"T001W",        "MANDT WERKS",               "APPL2 X X 000",    130, 12'000'000,  150'000,     0},
    {"T005",         "MANDT LAND1",               "APPL2 X X 000",    250,  6'000'000,   90'000,     0}}};
// clang-format on

std::string st10_of(const std::string& server, Random& random) {
  SampleSheet list{{{"Table", "Buffer State", "Buf key opt", "Buffer size [bytes]", "Invalidations", "Total",
                     "Direct reads", "Seq. reads", "Changes", "Calls", "Rows affected"}}};
  for (const SampleTable& table : sample_tables) {
    const std::vector<std::string_view> settings = split(table.settings, ' ');
    const bool buffered = settings[1] == "X";
    const std::int64_t direct = random.around(table.direct_reads);
    const std::int64_t other = random.around(table.other_reads);
    const std::int64_t changes = random.around(table.changes);
    const std::int64_t loads = !buffered ? 0 : settings[2] == "P" ? table.rows : 1 + changes / 2;
    const std::int64_t reads =
        buffered ? other * table.bypassing_percent / 100 + changes * 4 : direct + other;
    std::vector<std::string>& row =
        list.rows.emplace_back(std::vector<std::string>{table.name,
                                                        !buffered       ? ""
                                                        : changes > 100 ? "pending"
                                                                        : "valid",
                                                        !buffered            ? ""
                                                        : settings[2] == "X" ? "ful"
                                                        : settings[2] == "G" ? "gen"
                                                                             : "sng"});
    for (const std::int64_t count :
         {buffered ? table.rows * sample_row_bytes : 0, buffered ? changes : 0, direct + other + changes,
          direct, other, changes, reads + loads + changes,
          reads + 3 * std::min(reads, other) + changes + loads * (settings[2] == "P" ? 1 : table.rows)})
      row.push_back(std::to_string(count));
  }
  return list.as_pipe_list("Table call statistics of " + server + ", previous day");
}

std::string st02_of(const std::string& server, bool crowded) {
  const SampleSheet list{
      {{"Buffer", "HitRatio %", "Alloc. KB", "Freesp. KB", "% Free Sp.", "Dir. Size", "FreeDirEnt",
        "% Free Dir", "Swaps", "DB Accs"},
       {"program", "99,87", "1.500.000", "410.220", "28,10", "375.000", "331.804", "88,48", "0", "131.457"},
       {"Tables Buffer", crowded ? "98,91" : "99,32", "409.600", crowded ? "61.440" : "122.880",
        crowded ? "15,36" : "30,72", "50.000", crowded ? "21.310" : "27.905", crowded ? "42,62" : "55,81",
        crowded ? "312" : "0", "2.204.518"}}};
  return fmt::format("System: {}   Tune summary\r\nDate + Time of Snapshot: {} {}   Startup: {} 04:10:00\r\n",
                     server, shown_date(sample_now), shown_time(sample_now),
                     shown_date(sample_now - 11 * one_day)) +
         list.as_pipe_list("Buffers");
}

constexpr const char* sample_statements = R"sql(SQL statement;Executions;Rows;Elapsed time (ms)
SELECT * FROM ZSD_CARRIER WHERE MANDT = ? AND CARRID = ?;7600000;7590000;2050000
SELECT CARRID, NAME FROM ZSD_CARRIER WHERE MANDT = ? AND ACTIVE = ?;400000;9200000;160000
SELECT MAX( AMOUNT ) FROM ZFI_LIMIT WHERE MANDT = ? AND BUKRS = ?;1100000;1100000;385000
SELECT * FROM ZFI_LIMIT WHERE MANDT = ? AND KKBER = ?;620000;2480000;230000
SELECT * FROM ZMM_PLANTMAP WHERE MANDT = ? AND WERKS = ?;2600000;10400000;800000
SELECT * FROM ZSD_ROUTE WHERE MANDT = ? ORDER BY MANDT, LAND1, ROUTE, STAGE;9000;549000000;1210000
)sql";

constexpr const char* sample_program = R"abap(REPORT z_sd_order_check.

PARAMETERS: p_bukrs TYPE bukrs, p_werks TYPE werks_d, p_kkber TYPE kkber.

SELECT SINGLE * FROM t001 INTO @DATA(company) WHERE bukrs = @p_bukrs.

SELECT MAX( amount ) FROM zfi_limit INTO @DATA(highest) WHERE bukrs = @p_bukrs.

SELECT * FROM zfi_limit INTO TABLE @DATA(limits) WHERE kkber = @p_kkber.

SELECT * FROM zmm_plantmap INTO TABLE @DATA(places) WHERE werks = @p_werks.

SELECT * FROM t001w INTO TABLE @DATA(plants) WHERE land1 = @company-land1.

UPDATE zmm_plantmap SET checked = @sy-datum WHERE werks = @p_werks.
)abap";

}  // namespace

std::vector<SampleFile> buffer_exports(Random& random, SampleSheet& sizes) {
  SampleSheet settings{{{"TABNAME", "AS4LOCAL", "TABART", "BUFALLOW", "PUFFERUNG", "SCHFELDANZ"}}};
  SampleSheet fields{{{"TABNAME", "FIELDNAME", "AS4LOCAL", "POSITION", "KEYFLAG", "DATATYPE"}}};
  for (const SampleTable& table : sample_tables) {
    std::vector<std::string>& row = settings.rows.emplace_back(std::vector<std::string>{table.name, "A"});
    for (const std::string_view cell : split(table.settings, ' ')) row.emplace_back(cell);
    for (int position = 1; const std::string_view key : split(table.keys, ' '))
      fields.rows.push_back({table.name, std::string(key), "A", fmt::format("{:04}", position++), "X",
                             key == "MANDT" ? "CLNT" : "CHAR"});
    sizes.rows.push_back(
        {table.name, std::to_string(table.rows), std::to_string(table.rows * sample_row_bytes)});
  }
  std::vector<SampleFile> files{
      {"DD09L.txt", settings.as_pipe_list("Data Browser: Table DD09L")},
      {"DD03L.csv", fields.separated_by(";")},
      {"ST04.csv", sample_statements},
      {"DEFAULT.PFL", "SAPSYSTEMNAME = DEM\nrdisp/bufrefmode = sendon,exeauto\nrdisp/bufreftime = 120\n"},
      {"z_sd_order_check.prog.abap", sample_program}};
  for (int number = 1; const SampleServer& each : sample_servers) {
    const std::string server(each.instance);
    files.push_back({fmt::format("ST10-{}.txt", number), st10_of(server, random)});
    files.push_back({fmt::format("ST02-{}.txt", number), st02_of(server, number == 1)});
    ++number;
  }
  return files;
}

}  // namespace basiscope
