#include "planning/what_if.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/schedule_words.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::vector<Capacity*> servers_matching(const std::string& pattern, const Workload& workload,
                                        const Snapshot& data, BatchModel& batch) {
  std::vector<Capacity*> found;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < workload.servers.size(); ++i) {
    const std::string& name = names.emplace_back(server_label(*workload.servers[i], data).text());
    if (pattern.empty() || matches_pattern(pattern, name) || is_same_server(pattern, name))
      found.push_back(&batch.servers[i]);
  }
  if (found.empty())
    throw Failure({.value = pattern,
                   .cause = say("no job ran on such an instance"),
                   .remedy = suggest(pattern, names)});
  return found;
}

std::vector<RunRequest*> requests_matching(const std::string& pattern, const Workload& workload,
                                           const Snapshot& data, BatchModel& batch) {
  std::vector<RunRequest*> found;
  std::map<Name, bool> matches;
  for (std::size_t i = 0; i < workload.runs.size(); ++i) {
    const auto [known, is_new] = matches.try_emplace(workload.runs[i]->name);
    if (is_new) known->second = pattern.empty() || matches_pattern(pattern, data.names[known->first]);
    if (known->second) found.push_back(&batch.requests[i]);
  }
  if (found.empty())
    throw Failure({.value = pattern,
                   .cause = say("no such job ran in this time"),
                   .remedy = say("Check its name, or choose an earlier start of the period.")});
  return found;
}

}  // namespace

Message WhatIf::describe() const {
  std::vector<Value> parts;
  const auto place = [](const std::string& pattern) {
    return pattern.empty() ? Value(say("each instance")) : Value(pattern);
  };
  for (const auto& [server, more] : more_processes)
    parts.emplace_back(
        more < 0 ? say("{processes:# fewer process|# fewer processes} on {instance}", -more, place(server))
                 : say("{processes:# more process|# more processes} on {instance}", more, place(server)));
  for (const auto& [server, reserve] : reserves)
    parts.emplace_back(say("{processes} reserved for class A on {instance}", reserve, place(server)));
  for (const auto& [job, time] : moves) parts.emplace_back(say("{job} at {time}", job, Value::clock(time)));
  for (const std::string& job : drops) parts.emplace_back(say("{job} dropped", job));
  for (const auto& [job, job_class] : classes)
    parts.emplace_back(say("{job} in class {class}", job, std::string(1, "ABC"[job_class])));
  for (const auto& [job, share] : growth) {
    const Value runs = job.empty() ? Value(say("all runs")) : Value(job);
    parts.emplace_back(share < 0 ? say("{job} {share} shorter", runs, Value::share(-share))
                                 : say("{job} {share} longer", runs, Value::share(share)));
  }
  return listed(std::move(parts));
}

BatchModel WhatIf::apply(const Workload& workload, const std::vector<TimedJob>& jobs,
                         const Snapshot& data) const {
  BatchModel batch = workload.batch;
  for (const auto& [pattern, more] : more_processes) {
    for (Capacity* server : servers_matching(pattern, workload, data, batch)) {
      for (std::int64_t& processes : server->processes)
        processes = std::max<std::int64_t>(0, processes + more);
    }
  }
  for (const auto& [pattern, reserve] : reserves) {
    for (Capacity* server : servers_matching(pattern, workload, data, batch)) server->reserve(reserve);
  }
  std::set<const TimedJob*> moved;
  for (const auto& [pattern, time] : moves) {
    const std::vector<RunRequest*> matching = requests_matching(pattern, workload, data, batch);
    const std::set<const RunRequest*> wanted(matching.begin(), matching.end());
    bool has_moved = false;
    for (const TimedJob& job : jobs) {
      if (std::none_of(job.requests.begin(), job.requests.end(),
                       [&](std::uint32_t i) { return wanted.contains(&batch.requests[i]); }))
        continue;
      if (!moved.insert(&job).second)
        throw Failure({.value = data.text(job.name),
                       .cause = say("this job is moved twice"),
                       .remedy = say("Give it one time.")});
      for (const auto& [index, due] : moved_to(time, job, workload)) batch.requests[index].due = due;
      has_moved = true;
    }
    if (const std::size_t root =
            workload.roots[static_cast<std::size_t>(matching.back() - batch.requests.data())];
        !has_moved) {
      throw Failure({.value = pattern,
                     .cause = say("an event or another job starts this one, so it has no time to move"),
                     .remedy = matching.back()->after == RunRequest::none
                                   ? say("Move what raises its event.")
                                   : say("Move {job}, which begins its chain.",
                                         data.names[workload.runs[root]->name])});
    }
  }
  for (const std::string& pattern : drops) {
    for (RunRequest* request : requests_matching(pattern, workload, data, batch)) request->is_dropped = true;
  }
  for (const auto& [pattern, job_class] : classes) {
    for (RunRequest* request : requests_matching(pattern, workload, data, batch))
      request->job_class = job_class;
  }
  for (const auto& [pattern, share] : growth) {
    for (RunRequest* request : requests_matching(pattern, workload, data, batch))
      request->runtime =
          static_cast<std::uint32_t>(std::min(1e9, std::round(request->runtime * (1 + share))));
  }
  return batch;
}

}  // namespace basiscope
