#include "jobs/selection.hpp"

#include <unordered_map>

#include "options/options.hpp"
#include "schedule/process_chains.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Matches each distinct name against the patterns once.
class NameMatcher {
 public:
  NameMatcher(const std::vector<std::string>& patterns, const Names& names)
      : patterns_(patterns), names_(names) {}

  bool allows_all() const { return patterns_.empty(); }
  bool operator()(Name name) {
    if (allows_all()) return true;
    const auto [entry, added] = known_.try_emplace(name);
    if (added) {
      entry->second = std::any_of(patterns_.begin(), patterns_.end(), [&](const std::string& pattern) {
        return matches_pattern(pattern, names_[name]);
      });
    }
    return entry->second;
  }

 private:
  const std::vector<std::string>& patterns_;
  const Names& names_;
  std::unordered_map<Name, bool> known_;
};

void check_answerable(const Snapshot& data, const JobFilter& filter) {
  const auto refuse = [](Message cause) {
    throw Failure({.cause = std::move(cause), .remedy = say("Export it, or leave the filter out.")});
  };
  if (!filter.programs.empty() && !data.has(TableId::steps))
    refuse(say("{filter} needs TBTCP, which is not among the inputs", options::program));
  if (!filter.clients.empty() && !data.has_job_field("AUTHCKMAN"))
    refuse(say("{filter} needs the column AUTHCKMAN, which is not among the inputs", options::client));
  if (!filter.users.empty() && !data.has_job_field("SDLUNAME") && !data.has_job_field("AUTHCKNAM") &&
      !data.has(TableId::steps, "AUTHCKNAM"))
    refuse(
        say("{filter} needs the column SDLUNAME or AUTHCKNAM, which is not among the inputs", options::user));
  if ((filter.since || filter.until) && !data.has_job_field("STRTDATE") && !data.has_job_field("ENDDATE") &&
      !data.has_job_field("SDLSTRTDT"))
    refuse(say("a filter by time needs the column STRTDATE, which is not among the inputs"));
}

/// The job of exactly that name, or else a process chain, or the job in another letter case.
Name find_job(const Facts& facts, const std::string& wanted) {
  const Snapshot& data = facts.data;
  if (const std::optional<Name> name = data.names.find(wanted); name && !data.runs_of(*name).empty())
    return *name;
  for (const auto& [chain, runs] : facts.get<ProcessChains>().runs) {
    if (equals_ignoring_case(data.names[chain], wanted)) return chain;
  }
  std::vector<std::string> names;
  for (const JobRuns job_runs : data.jobs) {
    if (equals_ignoring_case(data.names[job_runs.front().name], wanted)) return job_runs.front().name;
    names.push_back(data.text(job_runs.front().name));
  }
  throw Failure({.value = wanted,
                 .cause = say("no job of this name is in the export"),
                 .remedy = suggest(wanted, names).add(say("For a pattern, use {option}.", options::name))});
}

bool is_owned(std::string_view job, const JobFilter& filter, const std::vector<JobDuty>& duties) {
  if (filter.owners.empty()) return true;
  const std::string owner = duty_of(job, duties).owner;
  return !owner.empty() &&
         std::any_of(filter.owners.begin(), filter.owners.end(),
                     [&](const std::string& pattern) { return matches_pattern(pattern, owner); });
}

bool in_period(const JobRun& run, const JobFilter& filter, UtcTime now) {
  if (!filter.since && !filter.until) return true;
  UtcTime last = run.status == JobStatus::running ? std::max(now, run.when()) : std::max(run.when(), run.end);
  if (run.coarse) last = last + (one_day - 1);
  return run.when() && last >= filter.since && (!filter.until || run.when() <= filter.until);
}

}  // namespace

Selection::Selection(const Context& context, const JobFilter& filter)
    : everything_(!filter.active()), first_(context.data.runs.data()), all_jobs_(context.data.jobs) {
  if (everything_) return;
  const Snapshot& data = context.data;
  check_answerable(data, filter);
  const Name only = filter.job.empty() ? Name::none : find_job(context.facts, filter.job);
  NameMatcher name(filter.names, data.names);
  NameMatcher user(filter.users, data.names);
  NameMatcher client(filter.clients, data.names);
  NameMatcher program(filter.programs, data.names);

  const auto passes = [&](const JobRun& run) {
    const JobDefinition& definition = data.definition(run);
    const auto any_step = [&](auto test) {
      const std::span<const JobStep> steps = steps_of(run, data);
      return std::any_of(steps.begin(), steps.end(), test);
    };
    return (filter.statuses.empty() ||
            std::count(filter.statuses.begin(), filter.statuses.end(), run.status) > 0) &&
           in_period(run, filter, context.now) && client(definition.client) &&
           (user(definition.scheduler) || user(definition.user) ||
            any_step([&](const JobStep& step) { return user(step.user); })) &&
           (program.allows_all() || any_step([&](const JobStep& step) { return program(step.program); }));
  };
  picked_.resize(data.runs.size());
  for (const JobRuns job_runs : data.jobs) {
    if ((only != Name::none && job_runs.front().name != only) || !name(job_runs.front().name)) continue;
    if (!is_owned(data.names[job_runs.front().name], filter, context.facts.system.jobs.duties)) continue;
    bool any = false;
    for (const JobRun& run : job_runs) {
      if (!passes(run)) continue;
      picked_[static_cast<std::size_t>(&run - first_)] = 1;
      any = true;
    }
    if (any) jobs_.push_back(job_runs);
  }
}

}  // namespace basiscope
