#include "sap/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "util/number.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

struct CoverageWord {
  std::string_view id;
  const char* says;
};

/// Each in the order of its enumeration. Histories store the ids.
constexpr auto proof_words = std::to_array<CoverageWord>(
    {{"none", "nothing shows that it has all rows"},
     {"standard_jobs", "it has SAP's standard jobs, and several users and statuses"},
     {"row_count", "its rows agree with the size list"},
     {"user", "you have said so"},
     {"source", "the extractor or collect has read all rows"}});
constexpr auto limit_words =
    std::to_array<CoverageWord>({{"status", "only status {}"},
                                 {"user", "only user {}"},
                                 {"client", "only client {}"},
                                 {"cause", "only {}"},
                                 {"day", "only the day {}"},
                                 {"own_jobs", "only Z and Y jobs"},
                                 {"no_standard_jobs", "none of SAP's standard jobs"},
                                 {"only_standard_jobs", "only SAP's standard jobs"},
                                 {"since", "only the runs since {}"},
                                 {"hit_limit", "exactly {} rows, which is a limit of SE16 or Excel"},
                                 {"cut_off", "the file is cut off"},
                                 {"row_count", "far fewer rows than the {} of the size list"},
                                 {"lost_rows", "it lacks recent rows that an earlier export has"},
                                 {"partial", "you have said so"}});

constexpr auto coverage_flags = std::to_array<std::pair<std::string_view, bool Coverage::*>>(
    {{"rejected", &Coverage::has_rejected_rows},
     {"unconfirmed", &Coverage::has_unconfirmed_rows},
     {"hides_users", &Coverage::hides_users}});

constexpr auto coverage_times = std::to_array<std::pair<std::string_view, UtcTime Coverage::*>>(
    {{"until", &Coverage::until}, {"oldest", &Coverage::oldest}});

template <class Words>
std::ptrdiff_t position_of(std::string_view id, const Words& words) {
  const auto has_it = [&](const CoverageWord& each) { return each.id == id; };
  return std::find_if(words.begin(), words.end(), has_it) - words.begin();
}

}  // namespace

std::string_view Coverage::id() const {
  return is_whole() ? "whole" : is_selection() ? "selection" : "unknown";
}

std::string Coverage::reason() const {
  std::vector<std::string> parts;
  for (const auto& [limit, value] : limits)
    parts.push_back(fmt::format(fmt::runtime(limit_words.at(static_cast<std::size_t>(limit)).says), value));
  if (parts.empty()) parts.emplace_back(proof_words.at(static_cast<std::size_t>(proof)).says);
  return join(parts, "; ");
}

std::string Coverage::serialised() const {
  std::string text = fmt::format("proof={}", proof_words.at(static_cast<std::size_t>(proof)).id);
  for (auto [limit, value] : limits) {
    std::replace(value.begin(), value.end(), '\n', ' ');
    text += fmt::format("\n{}={}", limit_words.at(static_cast<std::size_t>(limit)).id, value);
  }
  for (const auto& [name, flag] : coverage_flags) text += this->*flag ? fmt::format("\n{}=", name) : "";
  for (const auto& [name, time] : coverage_times)
    text += this->*time ? fmt::format("\n{}={}", name, (this->*time).seconds()) : "";
  return text;
}

Coverage Coverage::parse(std::string_view text) {
  Coverage coverage;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view key = line.substr(0, line.find('='));
    const std::string_view value = line.substr(std::min(line.size(), key.size() + 1));
    if (const auto proof = position_of(value, proof_words); key == "proof" && proof < std::ssize(proof_words))
      coverage.proof = static_cast<Proof>(proof);
    if (const auto limit = position_of(key, limit_words); limit < std::ssize(limit_words))
      coverage.limits[static_cast<Limit>(limit)] = value;
    for (const auto& [name, time] : coverage_times) {
      if (key == name) coverage.*time = UtcTime(read_integer(value, DecimalMark::point).value_or(0));
    }
    for (const auto& [name, flag] : coverage_flags) coverage.*flag = coverage.*flag || key == name;
  }
  return coverage;
}

}  // namespace basiscope
