#include "schedule/job_group.hpp"

#include "util/eight_bytes.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// The length of a generated id at the start of `text`: 16 or more hexadecimal digits.
std::size_t generated_id(std::string_view text) {
  constexpr std::size_t shortest = 16;
  const std::size_t length = std::min(text.find_first_not_of("0123456789ABCDEF"), text.size());
  return length >= shortest ? length : 0;
}

/// Sieves out most of the jobs whose pattern no other has, so that millions of names need no group each.
std::vector<JobRuns> with_likely_kin(const std::vector<JobRuns>& jobs, const Names& names) {
  const std::size_t holes = jobs.size() * 16;
  std::vector<std::size_t> hole_of;
  hole_of.reserve(jobs.size());
  for (const JobRuns job_runs : jobs)
    hole_of.push_back(hash_text(pattern_of(names[job_runs.front().name]).text) % holes);
  std::vector<bool> taken(holes);
  std::vector<bool> shared(holes);
  for (const std::size_t hole : hole_of) (taken[hole] ? shared : taken)[hole] = true;
  std::vector<JobRuns> likely;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (shared[hole_of[i]]) likely.push_back(jobs[i]);
  }
  return likely;
}

}  // namespace

NamePattern pattern_of(std::string_view job_name) {
  constexpr std::size_t date_digits = 6;
  constexpr std::size_t counter_digits = 3;
  NamePattern pattern;
  std::string& text = pattern.text;
  std::size_t digits_in_star = 0;
  while (!job_name.empty()) {
    const bool apart = text.empty() || !is_letter(text.back());
    std::size_t length = apart ? generated_id(job_name) : 0;
    if (length == 0) length = std::min(job_name.find_first_not_of("0123456789"), job_name.size());
    if (length > 0 &&
        (apart || length >= date_digits || (length <= counter_digits && length == job_name.size()))) {
      // The parts of "2026-02-18" make one star.
      const bool continues = text.size() >= 2 && text[text.size() - 2] == '*' && !is_letter(text.back());
      digits_in_star = (continues ? digits_in_star : 0) + length;
      text.resize(text.size() - (continues ? 2 : 0));
      text += '*';
      pattern.dated = pattern.dated || digits_in_star >= date_digits;
    } else {
      length = std::max<std::size_t>(length, 1);
      text += job_name.substr(0, length);
    }
    job_name.remove_prefix(length);
  }
  return pattern;
}

std::vector<JobGroup> find_job_groups(const std::vector<JobRuns>& jobs, const Names& names) {
  Names patterns;
  std::vector<JobGroup> groups(1);
  for (const JobRuns job_runs : with_likely_kin(jobs, names)) {
    NamePattern pattern = pattern_of(names[job_runs.front().name]);
    if (!contains(pattern.text, "*")) continue;
    const std::size_t index = index_of(patterns.intern(pattern.text));
    if (index == groups.size()) groups.push_back({pattern});
    groups[index].pattern.dated = groups[index].pattern.dated && pattern.dated;
    groups[index].members.push_back(job_runs);
  }
  std::erase_if(groups, [](const JobGroup& group) { return group.members.size() < 2; });
  std::sort(groups.begin(), groups.end(),
            [](const JobGroup& a, const JobGroup& b) { return a.pattern.text < b.pattern.text; });
  return groups;
}

std::vector<JobGroup> all_job_groups(const Facts& facts) {
  return find_job_groups(facts.data.jobs, facts.data.names);
}

std::vector<std::string> top_names(const std::map<Name, std::int64_t>& amounts, const Snapshot& data) {
  struct Group {
    std::int64_t amount = 0;
    std::string label;
  };
  std::map<std::string, Group> groups;
  for (const auto& [name, amount] : amounts) {
    const NamePattern pattern = pattern_of(data.names[name]);
    Group& group = groups[pattern.dated ? pattern.text : data.text(name)];
    group = {group.amount + amount, group.label.empty() ? data.text(name) : pattern.text};
  }
  std::vector<std::pair<std::int64_t, std::string_view>> ranked;
  ranked.reserve(groups.size());
  for (const auto& [key, group] : groups) ranked.emplace_back(-group.amount, group.label);
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::string> names;
  names.reserve(ranked.size());
  for (const auto& [amount, name] : ranked) names.emplace_back(name);
  return names;
}

std::vector<std::span<const JobRuns>> group_dated_jobs(const std::vector<JobRuns>& jobs,
                                                       const std::vector<JobGroup>& groups,
                                                       const Names& names) {
  std::vector<std::span<const JobRuns>> together;
  std::vector<bool> in_group(names.size());
  for (const JobGroup& group : groups) {
    std::size_t runs = 0;
    for (const JobRuns job_runs : group.members) runs += job_runs.size();
    if (!group.pattern.dated || group.members.size() < 3 || runs * 2 >= group.members.size() * 3) continue;
    together.emplace_back(group.members);
    for (const JobRuns job_runs : group.members) in_group[index_of(job_runs.front().name)] = true;
  }
  for (const JobRuns& job_runs : jobs) {
    if (!in_group[index_of(job_runs.front().name)]) together.emplace_back(&job_runs, 1);
  }
  return together;
}

std::string job_label(const JobRun& run, const Snapshot& data) {
  const NamePattern pattern = pattern_of(data.names[run.name]);
  return pattern.dated && data.runs_of(run.name).size() <= 2 ? pattern.text : data.text(run.name);
}

}  // namespace basiscope
