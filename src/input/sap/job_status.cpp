#include "sap/job_status.hpp"

#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {

std::optional<JobStatus> find_job_status(std::string_view text) {
  constexpr std::size_t shortest_cut = 5;
  if (text.ends_with('.')) text.remove_suffix(1);
  if (text.size() == 1) {
    for (const JobStatusInfo& info : job_statuses) {
      if (to_upper(text.front()) == info.code) return info.status;
    }
  }
  const auto fits = [&](std::string_view word) {
    if (word.ends_with('.')) word.remove_suffix(1);
    return equals_ignoring_case(text.size() >= shortest_cut ? word.substr(0, text.size()) : word, text);
  };
  for (const JobStatusInfo& info : job_statuses) {
    const std::vector<std::string_view> words = split(info.words, '|');
    if (fits(info.id) || std::any_of(words.begin(), words.end(), fits)) return info.status;
  }
  return std::nullopt;
}

Result<JobStatus> parse_job_status(std::string_view text) {
  if (const std::optional<JobStatus> status = find_job_status(text)) return *status;
  std::vector<std::string> ids;
  ids.reserve(job_statuses.size());
  for (const JobStatusInfo& info : job_statuses) ids.emplace_back(info.id);
  return fail(
      {.value = std::string(text), .cause = say("this is not a job status"), .remedy = suggest(text, ids)});
}

}  // namespace basiscope
