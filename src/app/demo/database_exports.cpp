#include "demo/database_exports.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "demo/sample_jobs.hpp"

namespace basiscope {
namespace {

/// Rows that arrive each day with the same values.
struct DailyCount {
  std::vector<std::string> values;
  std::int64_t rows;
  std::int64_t days = 420;
};

/// `headings` are those of the values, and then that of the date. Adds the header table to `sizes`.
SampleFile counts_of(const char* table, std::vector<std::string> headings,
                     const std::vector<DailyCount>& flows, Random& random, SampleSheet& sizes) {
  constexpr std::int64_t header_bytes = 300;
  headings.emplace_back("COUNT");
  SampleSheet sheet{{headings}};
  std::int64_t all = 0;
  for (const DailyCount& flow : flows) {
    for (std::int64_t age = flow.days - 1; age >= 0; --age) {
      const LocalTime day = sample_now - age * one_day;
      const std::int64_t rows = random.around(flow.rows) / (day.weekday() >= 5 || age == 0 ? 4 : 1) + 1;
      sheet.rows.push_back(flow.values);
      sheet.rows.back().insert(sheet.rows.back().end(), {shown_date(day), std::to_string(rows)});
      all += rows;
    }
  }
  sizes.rows.push_back({table, std::to_string(all), std::to_string(all * header_bytes)});
  return {table + std::string(".csv"), sheet.separated_by(";")};
}

/// The percent of a table's disk size that is in memory when it is fully loaded, and now.
std::pair<std::int64_t, std::int64_t> percent_in_memory(std::string_view table) {
  constexpr std::array<std::string_view, 7> with_lobs{"ZIF_INBOX", "SOFFCONT1", "SWWCNTP0", "REPOLOAD",
                                                      "REPOSRC",   "DBTABLOG",  "SWNCMONI"};
  constexpr std::array<std::string_view, 5> partly_loaded{"ACDOCA", "BSEG", "MATDOC", "PRCD_ELEMENTS",
                                                          "ZSD_PRICE_HISTORY"};
  if (std::count(with_lobs.begin(), with_lobs.end(), table) > 0) return {3, 2};
  if (table == "EDID4") return {70, 70};
  return {97, std::count(partly_loaded.begin(), partly_loaded.end(), table) > 0 ? 50 : 95};
}

/// The list as HANA gives it.
SampleFile size_list(SampleSheet sizes, LocalTime time) {
  sizes.rows.front().insert(sizes.rows.front().end(),
                            {"MEMORY_SIZE_IN_TOTAL", "ESTIMATED_MAX_MEMORY_SIZE_IN_TOTAL"});
  for (std::vector<std::string>& row : std::span(sizes.rows).subspan(1)) {
    const auto [full, loaded] = percent_in_memory(row[0]);
    const std::int64_t disk = std::stoll(row[2]);
    row.insert(row.end(), {std::to_string(disk * loaded / 100), std::to_string(disk * full / 100)});
  }
  return {fmt::format("sizes-{}.csv", format_day(time.day())), sizes.separated_by(",")};
}

}  // namespace

std::vector<SampleFile> database_exports(Random& random, SampleSheet& sizes) {
  constexpr Seconds earlier = 8 * one_week;
  std::vector<SampleFile> files{
      counts_of("SWWWIHEAD", {"WI_RH_TASK", "WI_STAT", "WI_CD"},
                {{{"WS90000011", "COMPLETED"}, 5000}, {{"WS90000014", "ERROR"}, 400}}, random, sizes),
      counts_of("BDCP2", {"MESTYPE", "PROCESS", "CRETIME"},
                {{{"MATMAS", "X"}, 400'000}, {{"DEBMAS", ""}, 30'000, 200}}, random, sizes),
      counts_of("DBTABLOG", {"TABNAME", "LOGDATE"}, {{{"KONP"}, 60'000}, {{"T001B"}, 300}}, random, sizes),
      counts_of("ARFCSSTATE", {"ARFCDEST", "ARFCSTATE", "ARFCDATUM"}, {{{"WMS_OLD", "CPICERR"}, 2000, 40}},
                random, sizes)};

  struct Listed {
    const char* table;
    std::int64_t megabytes;
    std::int64_t row_bytes;
  };
  constexpr auto others = std::to_array<Listed>({{"ACDOCA", 212'000, 420},
                                                 {"BSEG", 96'000, 900},
                                                 {"MATDOC", 58'000, 500},
                                                 {"PRCD_ELEMENTS", 81'000, 180},
                                                 {"VBAP", 22'000, 1100},
                                                 {"CDPOS", 124'000, 240},
                                                 {"CDHDR", 14'000, 130},
                                                 {"SOFFCONT1", 143'000, 90'000},
                                                 {"SWWCNTP0", 31'000, 9000},
                                                 {"SWWLOGHIST", 9000, 400},
                                                 {"ARFCSDATA", 6200, 2000},
                                                 {"REPOLOAD", 17'000, 60'000},
                                                 {"REPOSRC", 12'000, 3000},
                                                 {"ZSD_PRICE_HISTORY", 47'000, 200},
                                                 {"ZIF_INBOX", 19'000, 4000},
                                                 {"SWNCMONI", 2800, 3000}});
  for (const Listed& each : others) {
    const std::int64_t bytes = random.around(each.megabytes << 20U);
    sizes.rows.push_back({each.table, std::to_string(bytes / each.row_bytes), std::to_string(bytes)});
  }

  SampleSheet before{{sizes.rows.front()}};
  for (const std::vector<std::string>& row : std::span(sizes.rows).subspan(1)) {
    const bool is_never_cleaned = row[0].starts_with("EDI") || row[0] == "BDCP2";
    const std::int64_t percent = row[0].starts_with("REPO") ? 100
                                 : row[0] == "ZIF_INBOX"    ? 40
                                 : is_never_cleaned         ? 85
                                                            : 99;
    before.rows.push_back({row[0], std::to_string(std::stoll(row[1]) * percent / 100),
                           std::to_string(std::stoll(row[2]) * percent / 100)});
  }
  // A machine of 1 TB, with 88 % of its default limit in use.
  const SampleSheet memory{{{"HOST", "ALLOCATION_LIMIT", "INSTANCE_TOTAL_MEMORY_USED_SIZE"},
                            {"hanadb01", "1061715915571", "934310005702"}}};
  files.insert(files.end(), {size_list(before, sample_now - earlier),
                             size_list(sizes, sample_now),
                             {"M_HOST_RESOURCE_UTILIZATION.csv", memory.separated_by(",")}});
  return files;
}

}  // namespace basiscope
