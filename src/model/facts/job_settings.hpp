#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "util/message.hpp"
#include "util/time.hpp"

namespace basiscope {

constexpr Seconds scaled(double amount, Seconds unit) {
  return static_cast<Seconds>(amount * static_cast<double>(unit));
}

/// What the config says of the jobs that match.
struct JobDuty {
  std::vector<std::string> patterns;
  std::string owner;
  bool critical = false;
  /// The time of day by which it must have ended.
  std::optional<Seconds> deadline;
  /// How long it takes, for as long as none of its runs has finished.
  std::optional<Seconds> runtime;
  /// At the turn of a month it may take so many times as long as usual.
  std::optional<double> month_end_factor;
  /// The times of day between which its start may be moved.
  std::optional<std::pair<Seconds, Seconds>> may_start;
};

/// For each key, the first entry that matches the job and has it. Only `may_start` is that of the narrowest
/// pattern, so that an entry for many jobs never widens the time of one.
JobDuty duty_of(std::string_view job, const std::vector<JobDuty>& duties);

/// The background work processes of one instance.
struct ServerSetting {
  /// By the time of day from which the number holds.
  std::map<Seconds, std::int64_t> processes;
  std::int64_t reserved_for_a = 0;
};

/// The holidays of a factory calendar, whose other workdays are Monday to Friday.
struct CalendarSetting {
  /// Empty for all jobs that rest at weekends.
  std::string id;
  /// Days since 1970.
  std::set<std::int64_t> holidays;
};

struct JobSettings {
  /// By instance.
  std::map<std::string, ServerSetting> servers;
  std::vector<JobDuty> duties;
  std::vector<CalendarSetting> calendars;
};

}  // namespace basiscope
