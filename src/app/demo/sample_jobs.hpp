#pragma once

#include <array>
#include <span>
#include <string_view>

#include "util/time.hpp"

/// What the sample system is meant to run, and what is wrong with it.
namespace basiscope {

/// Thursday, 2026-03-12, 07:30. All its days are in winter time.
inline constexpr LocalTime sample_now(20'524 * one_day + 7 * one_hour + 30 * one_minute);
inline constexpr Seconds sample_utc_offset = one_hour;
inline constexpr Seconds sample_retention = 14 * one_day;

struct SampleServer {
  std::string_view instance;
  int background_processes;
};
inline constexpr std::array<SampleServer, 3> sample_servers{
    {{"erpapp1_DEM_00", 4}, {"erpapp2_DEM_00", 5}, {"erpapp3_DEM_00", 14}}};

struct SampleJob {
  enum class Fault {
    none,
    /// Cancelled once, long ago, which is no finding.
    old_failure,
    fails_since_last_night,
    fails_for_ten_days,
    slows,
    /// Its released run never starts.
    stuck,
    /// Its last run is still shown as active after its process has gone.
    dies,
    skips_runs,
    /// Each run has the date in its name.
    dated,
    /// The clean-up job's variant leaves its rows out.
    never_deleted,
  };

  std::string_view name;
  std::string_view program;
  std::string_view user;
  std::size_t server;
  /// 0 if TBTCO does not show one.
  Seconds period;
  /// Of the first run after midnight.
  Seconds offset;
  Seconds runtime;
  std::int64_t spool_bytes = 0;
  Fault fault = Fault::none;
  char job_class = 'C';
};

std::span<const SampleJob> sample_jobs();

}  // namespace basiscope
