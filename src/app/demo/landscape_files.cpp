#include "demo/landscape_files.hpp"

#include <fmt/core.h>

#include <array>

#include "demo/sample_jobs.hpp"
#include "demo/sheet.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr const char* landscape_config = R"([[system]]
name = "ERP"
group = "North"
tz = "Europe/Berlin"

[[system]]
name = "CRM"
group = "North"
tz = "Europe/Berlin"

[[system]]
name = "BWP"
group = "South"
tz = "Europe/Berlin"

[[system]]
name = "HRP"
group = "South"
tz = "Europe/Berlin"

[[job]]
system = "ERP"
match = "Z_SD_BILLING"
owner = "Sales"
critical = true
deadline = "06:00"

[[job]]
match = "Z_FI_*"
owner = "Finance"
)";

struct LandscapeJob {
  /// "*" for all.
  std::string_view system;
  std::string_view name;
  Seconds period;
  Seconds offset;
  Seconds runtime;
  /// The runs that were planned between so long before the sample's time are cancelled.
  Seconds fails_from = 0;
  Seconds fails_until = 0;
};

// clang-format off
constexpr auto landscape_jobs = std::to_array<LandscapeJob>({
    {"*",   "SAP_REORG_JOBS",                one_day,      30 * one_minute, 4 * one_minute},
    {"*",   "SAP_REORG_SPOOL",               one_day,      50 * one_minute, 6 * one_minute},
    {"*",   "SAP_COLLECTOR_FOR_PERFMONITOR", one_hour,     22 * one_minute, 90},
    {"ERP", "Z_SD_BILLING",                  one_day,      2 * one_hour,    70 * one_minute, one_day},
    {"ERP", "Z_FI_BANK_IMPORT",              4 * one_hour, one_hour,        3 * one_minute,  4 * one_day},
    {"ERP", "Z_PP_MRP_RUN",                  one_day,      3 * one_hour,    95 * one_minute, 20 * one_day, 18 * one_day},
    {"CRM", "Z_CRM_REPLICATE",               2 * one_hour, 0,               26 * one_minute},
    {"BWP", "Z_BW_LOAD_SALES",               one_day,      4 * one_hour,    50 * one_minute, 2 * one_day, one_day},
    {"BWP", "Z_FI_CONSOLIDATION",            one_day,      5 * one_hour,    20 * one_minute},
    {"HRP", "Z_HR_TIME_EVALUATION",          one_day,      one_hour,        40 * one_minute},
});
// clang-format on

/// YYYYMMDD, and hhmmss.
std::pair<std::string, std::string> digits_of(LocalTime time) {
  const std::string stamp = stored_stamp(time + sample_utc_offset);
  return time ? std::pair(stamp.substr(0, 8), stamp.substr(8, 6)) : std::pair<std::string, std::string>();
}

/// The row of the run that is planned for `slot`, as it stands at `now`.
std::vector<std::string> run_row(const LandscapeJob& job, const std::string& system, LocalTime slot,
                                 LocalTime now, std::uint64_t seed) {
  Random random(seed + static_cast<std::uint64_t>(slot.seconds()));
  const bool fails = sample_now - slot < job.fails_from && sample_now - slot > job.fails_until;
  const LocalTime start = slot + random.between(0, 20);
  const LocalTime end = start + random.around(job.runtime) / (fails ? 8 : 1);
  const auto [planned_day, planned_time] = digits_of(slot);
  const auto [start_day, start_time] = digits_of(start <= now ? start : LocalTime());
  const auto [end_day, end_time] = digits_of(end <= now ? end : LocalTime());
  return {std::string(job.name),
          planned_time.substr(0, 4) + planned_day.substr(4),
          start > now ? "S"
          : end > now ? "R"
          : fails     ? "A"
                      : "F",
          planned_day,
          planned_time,
          start_day,
          start_time,
          end_day,
          end_time,
          "X",
          std::to_string(job.period % one_day / one_hour),
          std::to_string(job.period / one_day),
          job.system == "*" ? "DDIC" : "JOB_PLANNER",
          start <= now ? "app1_" + system + "_00" : ""};
}

SampleFile extract_of(const std::string& system, LocalTime now, std::uint64_t seed) {
  SampleSheet runs{{{"JOBNAME", "JOBCOUNT", "STATUS", "SDLSTRTDT", "SDLSTRTTM", "STRTDATE", "STRTTIME",
                     "ENDDATE", "ENDTIME", "PERIODIC", "PRDHOURS", "PRDDAYS", "SDLUNAME", "REAXSERVER"}}};
  for (const LandscapeJob& job : landscape_jobs) {
    if (!matches_pattern(job.system, system)) continue;
    for (LocalTime slot((now - sample_retention).day() * one_day + job.offset); slot <= now + job.period;
         slot = slot + job.period)
      runs.rows.push_back(run_row(job, system, slot, now, seed));
  }
  const auto [day, time] = digits_of(now);
  return {fmt::format("extracts/basiscope_{}_{}_{}.txt", system, day, time),
          fmt::format(
              "#basiscope-extract,2\r\n#system,{},100,750,CET\r\n#time,{},{}\r\n#selection,X,,00000000\r\n"
              "#noon,20251026,20251026110000\r\n#table,TBTCO,{},\r\n#data,TBTCO\r\n{}#end\r\n",
              system, day, time, runs.rows.size() - 1, runs.separated_by(","))};
}

}  // namespace

std::vector<SampleFile> sample_landscape(std::uint64_t seed) {
  std::vector<SampleFile> files{{"basiscope.toml", landscape_config}};
  for (const std::string system : {"ERP", "CRM", "BWP", "HRP"}) {
    for (const int days_ago : {30, 23, 16, 9, 2, 1, 0}) {
      if (system != "HRP" || days_ago > 1)
        files.push_back(extract_of(system, sample_now - days_ago * one_day, seed));
    }
  }
  return files;
}

}  // namespace basiscope
