#include "schedule/chains.hpp"

#include <map>
#include <set>

namespace basiscope {
namespace {

/// Ordered by key, and among equal keys by time.
std::vector<const JobRun*> linked_runs(const Snapshot& data) {
  std::set<Name> names;
  for (const JobLink& link : data.job_links) names.insert({link.job.name, link.predecessor.name});
  std::vector<const JobRun*> runs;
  for (const Name name : names) {
    for (const JobRun& run : data.runs_of(name)) runs.push_back(&run);
  }
  std::stable_sort(runs.begin(), runs.end(),
                   [](const JobRun* a, const JobRun* b) { return a->key() < b->key(); });
  return runs;
}

/// Among many jobs, some end at any moment by chance. So a link counts only if most runs of the step have the
/// same predecessor, and at least two.
std::vector<Chains::Link> links_by_time(const std::map<const JobRun*, Name>& parameters,
                                        const Snapshot& data) {
  constexpr Seconds at_once = 5;
  std::set<Name> users;
  for (const auto& [run, parameter] : parameters) users.insert(data.definition(*run).user);
  std::vector<const JobRun*> by_end;
  for (const JobRun& run : parameters.empty() ? JobRuns() : JobRuns(data.runs)) {
    const JobDefinition& job = data.definition(run);
    if (run.status == JobStatus::finished && run.has_runtime() && users.contains(job.user))
      by_end.push_back(&run);
  }
  std::stable_sort(by_end.begin(), by_end.end(),
                   [](const JobRun* a, const JobRun* b) { return a->end < b->end; });

  using Step = std::pair<Name, Name>;
  const auto step_of = [&](const JobRun* run) {
    return Step(run->name, parameters.contains(run) ? parameters.at(run) : Name::none);
  };
  std::map<Step, int> runs_of_step;
  std::map<std::pair<Step, Step>, int> votes;
  std::vector<Chains::Link> candidates;
  for (const auto& [run, parameter] : parameters) {
    if (!run->start) continue;
    ++runs_of_step[step_of(run)];
    const UtcTime due = run->planned ? run->planned : run->start;
    auto other = std::partition_point(by_end.begin(), by_end.end(),
                                      [&](const JobRun* each) { return each->end < due - at_once; });
    for (int tried = 0; other != by_end.end() && (*other)->end <= due + at_once && tried < 50;
         ++other, ++tried) {
      if ((*other)->start >= run->start) continue;
      candidates.push_back({*other, run});
      ++votes[{step_of(*other), step_of(run)}];
    }
  }
  const auto weight = [&](Chains::Link link) { return votes[{step_of(link.from), step_of(link.to)}]; };
  std::vector<Chains::Link> links;
  for (const Chains::Link link : candidates) {
    if (weight(link) < 2 || weight(link) * 2 <= runs_of_step[step_of(link.to)]) continue;
    if (links.empty() || links.back().to != link.to) links.push_back(link);
    if (std::pair(weight(link), link.from->start) > std::pair(weight(links.back()), links.back().from->start))
      links.back() = link;
  }
  return links;
}

}  // namespace

Chains::Chains(const Facts& facts) {
  const Snapshot& data = facts.data;
  const std::vector<const JobRun*> runs = linked_runs(data);
  const auto latest_with = [&](JobKey key) -> const JobRun* {
    const auto beyond =
        std::partition_point(runs.begin(), runs.end(), [&](const JobRun* run) { return run->key() <= key; });
    return beyond != runs.begin() && (*std::prev(beyond))->key() == key ? *std::prev(beyond) : nullptr;
  };
  std::vector<Link> links;
  for (const JobLink& link : data.job_links) {
    const Link found{latest_with(link.predecessor), latest_with(link.job)};
    if (found.to != nullptr && !link.predecessor.count) parameters_[found.to] = link.predecessor.name;
    if (found.to != nullptr && link.predecessor.count && found.from != nullptr) links.push_back(found);
  }
  for (const Link link : links_by_time(parameters_, data)) links.push_back(link);

  // Each run has one link at most. So a link closes a circle if its two runs are connected already.
  std::map<const JobRun*, const JobRun*> earlier;
  for (const Link found : links) {
    if (found.to->start && found.to->start < found.from->start) continue;
    const JobRun* first = found.from;
    for (auto step = earlier.find(first); step != earlier.end(); step = earlier.find(first))
      first = step->second;
    if (first == found.to) continue;
    earlier[found.to] = first;
    forward_.push_back(found);
  }
  backward_ = forward_;
  std::stable_sort(forward_.begin(), forward_.end(), [](Link a, Link b) { return a.from < b.from; });
  std::stable_sort(backward_.begin(), backward_.end(), [](Link a, Link b) { return a.to < b.to; });
}

std::span<const Chains::Link> Chains::links_from(const JobRun& run) const {
  const auto first =
      std::partition_point(forward_.begin(), forward_.end(), [&](Link link) { return link.from < &run; });
  return {first, std::find_if(first, forward_.end(), [&](Link link) { return link.from != &run; })};
}

const JobRun* Chains::predecessor_of(const JobRun& run) const {
  const auto found =
      std::partition_point(backward_.begin(), backward_.end(), [&](Link link) { return link.to < &run; });
  return found != backward_.end() && found->to == &run ? found->from : nullptr;
}

const JobRun& Chains::awaited_by(const JobRun& run) const {
  const JobRun* at = &run;
  while (waits_for_another(*at) && predecessor_of(*at) != nullptr) at = predecessor_of(*at);
  return *at;
}

const JobRun& Chains::first_of(const JobRun& run) const {
  const JobRun* at = &run;
  while (const JobRun* before = predecessor_of(*at)) at = before;
  return *at;
}

std::vector<const JobRun*> Chains::after(const JobRun& run) const {
  std::vector<const JobRun*> all;
  for (std::vector<const JobRun*> open{&run}; !open.empty();) {
    const JobRun* const next = open.back();
    open.pop_back();
    if (next != &run) all.push_back(next);
    const std::span<const Link> links = links_from(*next);
    for (auto link = links.rbegin(); link != links.rend(); ++link) open.push_back(link->to);
  }
  return all;
}

std::vector<const JobRun*> Chains::waiting_for(const JobRun& run) const {
  std::vector<const JobRun*> waiting{&run};
  for (std::size_t i = 0; i < waiting.size(); ++i) {
    for (const Link link : links_from(*waiting[i])) {
      if (waits_for_another(*link.to)) waiting.push_back(link.to);
    }
  }
  waiting.erase(waiting.begin());
  return waiting;
}

}  // namespace basiscope
