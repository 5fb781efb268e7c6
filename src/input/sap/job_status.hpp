#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "util/diagnostic.hpp"

namespace basiscope {

/// In the order of a job's life.
enum class JobStatus : std::uint8_t {
  unknown,
  scheduled,
  released,
  suspended,
  ready,
  running,
  finished,
  aborted
};

struct JobStatusInfo {
  JobStatus status;
  char code;
  /// In metrics, filters and tables.
  std::string_view id;
  Phrase label;
};

inline constexpr std::array<JobStatusInfo, 8> job_statuses{{
    {JobStatus::unknown, 'X', "unknown", say("Unknown status")},
    {JobStatus::scheduled, 'P', "scheduled", say("Not released")},
    {JobStatus::released, 'S', "released", say("Released")},
    {JobStatus::suspended, 'Z', "suspended", say("Suspended")},
    {JobStatus::ready, 'Y', "ready", say("Ready")},
    {JobStatus::running, 'R', "running", say("Active")},
    {JobStatus::finished, 'F', "finished", say("Finished")},
    {JobStatus::aborted, 'A', "aborted", say("Cancelled")},
}};

constexpr std::string_view id_of(JobStatus status) {
  return job_statuses[static_cast<std::size_t>(status)].id;
}

constexpr bool has_ended(JobStatus status) {
  return status == JobStatus::finished || status == JobStatus::aborted;
}

/// Released or ready: it should start.
constexpr bool is_pending(JobStatus status) {
  return status == JobStatus::released || status == JobStatus::ready;
}

struct StatusWord {
  JobStatus status = JobStatus::unknown;
  /// Nobody has seen SAP use it in that meaning.
  bool is_guessed = false;
};

/// By code, id or a word of any language, in any letter case. A word may be cut short to five letters.
std::optional<StatusWord> find_status_word(std::string_view text);

/// That, without guesses.
std::optional<JobStatus> find_job_status(std::string_view text);

/// As `find_job_status`, for what the user types.
Result<JobStatus> parse_job_status(std::string_view text);

}  // namespace basiscope
