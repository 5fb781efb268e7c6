#include "sap/job_status.hpp"

#include <map>

#include "read/languages.hpp"
#include "util/plain_word.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {

namespace {

/// By `plain_word`.
std::map<std::string, StatusWord> all_status_words() {
  std::map<std::string, StatusWord> words{{"cancelled", {JobStatus::aborted}}};
  for (const JobStatusInfo& info : job_statuses) words[plain_word(info.id)] = {info.status};
  for (const Language& language : languages()) {
    for (const Term& term : language.statuses) {
      const StatusWord word{words.at(plain_word(term.meaning)).status, term.is_guessed};
      // Two languages may share a word that has been seen in only one.
      if (StatusWord& known = words.emplace(plain_word(term.text), word).first->second; known.is_guessed)
        known = word;
    }
  }
  return words;
}

}  // namespace

std::optional<StatusWord> find_status_word(std::string_view text) {
  constexpr std::size_t shortest_cut = 5;
  for (const JobStatusInfo& info : job_statuses) {
    if ((text.size() == 1 && to_upper(text.front()) == info.code) || text == info.id) return {{info.status}};
  }
  static const std::map<std::string, StatusWord> words = all_status_words();
  const std::string plain = plain_word(text);
  const auto first = words.lower_bound(plain);
  if (first == words.end() || !first->first.starts_with(plain)) return std::nullopt;
  if (first->first == plain) return first->second;
  if (plain.size() < shortest_cut) return std::nullopt;
  // "Relea" is "Released", although "Released/Susp." begins so too. "Termi" may be of opposite words.
  StatusWord found = first->second;
  for (auto other = first; other != words.end() && other->first.starts_with(plain); ++other) {
    if (other->first.starts_with(first->first)) continue;
    if (other->second.status != found.status) return std::nullopt;
    found.is_guessed = found.is_guessed && other->second.is_guessed;
  }
  return found;
}

std::optional<JobStatus> find_job_status(std::string_view text) {
  const std::optional<StatusWord> word = find_status_word(text);
  return word && !word->is_guessed ? std::optional(word->status) : std::nullopt;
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
