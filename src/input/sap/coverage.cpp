#include "sap/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "util/number.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Each in the order of its enumeration. Histories store them.
constexpr auto proof_ids =
    std::to_array<std::string_view>({"none", "standard_jobs", "row_count", "user", "source"});
constexpr auto limit_ids = std::to_array<std::string_view>(
    {"status", "user", "client", "cause", "day", "own_jobs", "no_standard_jobs", "only_standard_jobs",
     "since", "hit_limit", "cut_off", "row_count", "lost_rows", "long_runs", "partial", "budget"});

constexpr auto coverage_flags = std::to_array<std::pair<std::string_view, bool Coverage::*>>(
    {{"rejected", &Coverage::has_rejected_rows},
     {"unsure_statuses", &Coverage::has_unsure_statuses},
     {"unconfirmed", &Coverage::has_unconfirmed_rows},
     {"hides_users", &Coverage::hides_users}});

constexpr auto coverage_times = std::to_array<std::pair<std::string_view, UtcTime Coverage::*>>(
    {{"until", &Coverage::until}, {"oldest", &Coverage::oldest}});

std::ptrdiff_t position_of(std::string_view id, std::span<const std::string_view> ids) {
  return std::find(ids.begin(), ids.end(), id) - ids.begin();
}

constexpr std::array proof_reasons{say("nothing shows that it has all rows"),
                                   say("it has SAP's standard jobs, and several users and statuses"),
                                   say("its rows agree with the size list"), say("you have said so"),
                                   say("the extractor or collect has read all rows")};

Message reason_of(Coverage::Limit limit, const std::string& value) {
  using enum Coverage::Limit;
  // A history keeps these as English text.
  const Value date = Value::of(value, Unit::date);
  const std::int64_t rows = read_integer(value, DecimalMark::point).value_or(0);
  switch (limit) {
    case status: return say("only status {status}", value);
    case user: return say("only user {user}", value);
    case client: return say("only client {client}", value);
    case cause: return say("only {cause}", value);
    case day: return say("only the day {day}", date);
    case own_jobs: return say("only Z and Y jobs");
    case no_standard_jobs: return say("none of SAP's standard jobs");
    case only_standard_jobs: return say("only SAP's standard jobs");
    case since: return say("only the runs since {day}", date);
    case hit_limit: return say("exactly {rows} rows, which is a limit of SE16 or Excel", rows);
    case cut_off: return say("the file is cut off");
    case row_count: return say("far fewer rows than the {rows} of the size list", rows);
    case lost_rows: return say("it lacks recent rows that an earlier export has");
    case long_runs: return say("HANA's statement lists only long runs, unless you change it");
    case budget: return say("the extractor stopped at its budget");
    case partial: break;
  }
  return say("you have said so");
}

}  // namespace

std::string_view Coverage::id() const {
  return is_whole() ? "whole" : is_selection() ? "selection" : "unknown";
}

Message Coverage::reason() const {
  if (limits.empty()) return proof_reasons.at(static_cast<std::size_t>(proof));
  Message all;
  for (const auto& [limit, value] : limits) all = joined({all, reason_of(limit, value)}, "; ");
  return all;
}

std::string Coverage::serialised() const {
  std::string text = fmt::format("proof={}", proof_ids.at(static_cast<std::size_t>(proof)));
  for (auto [limit, value] : limits) {
    std::replace(value.begin(), value.end(), '\n', ' ');
    text += fmt::format("\n{}={}", limit_ids.at(static_cast<std::size_t>(limit)), value);
  }
  for (const auto& [name, flag] : coverage_flags) text += this->*flag ? fmt::format("\n{}=", name) : "";
  for (const auto& [name, time] : coverage_times)
    text += this->*time ? fmt::format("\n{}={}", name, (this->*time).seconds()) : "";
  for (const std::int64_t day : range_starts) text += fmt::format("\nrange={}", day);
  return text;
}

Coverage Coverage::parse(std::string_view text) {
  Coverage coverage;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view key = line.substr(0, line.find('='));
    const std::string_view value = line.substr(std::min(line.size(), key.size() + 1));
    if (const auto proof = position_of(value, proof_ids); key == "proof" && proof < std::ssize(proof_ids))
      coverage.proof = static_cast<Proof>(proof);
    if (const auto limit = position_of(key, limit_ids); limit < std::ssize(limit_ids))
      coverage.limits[static_cast<Limit>(limit)] = value;
    for (const auto& [name, time] : coverage_times) {
      if (key == name) coverage.*time = UtcTime(read_integer(value, DecimalMark::point).value_or(0));
    }
    if (key == "range") coverage.range_starts.push_back(read_integer(value, DecimalMark::point).value_or(0));
    for (const auto& [name, flag] : coverage_flags) coverage.*flag = coverage.*flag || key == name;
  }
  return coverage;
}

}  // namespace basiscope
