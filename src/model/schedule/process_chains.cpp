#include "schedule/process_chains.hpp"

#include <algorithm>

namespace basiscope {
namespace {

bool is_same_step(const ChainStep& a, const ChainStep& b) {
  return a.type == b.type && a.variant == b.variant;
}

/// `stated` is RSPCLOGCHAIN's word, which BW updates only when it analyses the log. So the steps come first.
LoggedChainRun chain_run_of(std::span<const ChainStep> tries, UtcTime start, ChainState stated) {
  using enum ChainState;
  LoggedChainRun run{{start, {}}, stated, stated == finished};
  for (const ChainStep& step : tries) {
    // Tries of one step are neighbours.
    if (run.steps.empty() || !is_same_step(*run.steps.back(), step)) run.steps.push_back(&step);
    if (std::pair(step.start, step.state) > std::pair(run.steps.back()->start, run.steps.back()->state))
      run.steps.back() = &step;
    if (step.start && (!run.time.from || (!start && step.start < run.time.from))) run.time.from = step.start;
    run.time.to = std::max(run.time.to, step.end);
  }
  std::stable_sort(run.steps.begin(), run.steps.end(), [](const ChainStep* a, const ChainStep* b) {
    return std::pair(a->state == waiting, a->start) < std::pair(b->state == waiting, b->start);
  });
  const auto has = [&](ChainState state) {
    return std::any_of(run.steps.begin(), run.steps.end(),
                       [&](const ChainStep* step) { return step->state == state; });
  };
  const bool had_failure =
      std::any_of(tries.begin(), tries.end(), [](const ChainStep& step) { return step.state == failed; });
  if (has(failed) && stated != finished) {
    run.state = failed;
  } else if (!tries.empty() && stated != finished && (stated != failed || had_failure)) {
    run.state = has(active) || has(waiting) ? active : finished;
  }
  return run;
}

}  // namespace

const JobRun* job_of_step(const ChainStep& step, const Snapshot& data) {
  const std::optional<Name> name = data.names.find("BI_PROCESS_" + data.text(step.type));
  const JobRuns runs = name && step.count ? data.runs_of(*name) : JobRuns();
  // A job count comes again on other days.
  const auto job = std::find_if(runs.rbegin(), runs.rend(), [&](const JobRun& run) {
    return run.count == step.count && run.is_exact() &&
           std::abs(run.when() - step.start) < one_day - one_hour;
  });
  return job == runs.rend() ? nullptr : &*job;
}

Snapshot chains_as_jobs(const Facts& facts) {
  Snapshot jobs;
  jobs.names = facts.data.names;
  jobs.zone = facts.data.zone;
  jobs.schedule.calendars = facts.data.schedule.calendars;
  jobs.inputs = {{.table = TableId::job_list, .fields = {"STRTDATE", "STRTTIME", "ENDDATE", "ENDTIME"}}};
  jobs.definitions.resize(1);
  jobs.places.resize(1);
  jobs.origins.resize(1);
  for (const auto& [chain, runs] : facts.get<ProcessChains>().runs) {
    // BW starts a chain anew whatever became of its last run, so only that one can still be active.
    for (const LoggedChainRun& run : runs) {
      const JobStatus status = run.state == ChainState::finished ? JobStatus::finished
                               : run.state == ChainState::failed ? JobStatus::aborted
                               : &run == &runs.back() && run.state != ChainState::unknown
                                   ? JobStatus::running
                                   : JobStatus::unknown;
      JobRun& job = jobs.runs.emplace_back();
      job.name = chain;
      job.status = status;
      job.start = run.time.from;
      if (has_ended(status) && run.time.to >= run.time.from) job.end = run.time.to;
      jobs.last_job_activity = std::max({jobs.last_job_activity, run.time.from, run.time.to});
    }
  }
  if (facts.as_of.source == AsOf::Source::chosen)
    jobs.last_job_activity = std::max(jobs.last_job_activity, facts.as_of.latest);
  for (std::size_t first = 0; const auto& [chain, runs] : facts.get<ProcessChains>().runs) {
    if (!runs.empty())
      jobs.jobs.emplace_back(&jobs.runs[std::exchange(first, first + runs.size())], runs.size());
  }
  // Logs without a finished run were selected by their state.
  if (std::none_of(jobs.runs.begin(), jobs.runs.end(),
                   [](const JobRun& run) { return run.status == JobStatus::finished; }))
    jobs.coverages[TableId::jobs].limits[Coverage::Limit::status];
  return jobs;
}

ProcessChains::ProcessChains(const Facts& facts) {
  const ScheduleData& logs = facts.data.schedule;
  std::map<Name, std::span<const ChainStep>> tries;
  for (auto first = logs.chain_steps.begin(), last = first; first != logs.chain_steps.end(); first = last) {
    last = std::find_if(first, logs.chain_steps.end(),
                        [&](const ChainStep& step) { return step.log != first->log; });
    tries[first->log] = {first, last};
  }
  std::map<Name, Name> chain_of_trigger;
  std::map<Name, std::pair<Name, LoggedChainRun>> by_log;
  for (const ChainLog& log : logs.chain_logs) {
    const LoggedChainRun& run =
        (by_log[log.log] = {log.chain, chain_run_of(tries[log.log], log.start, log.state)}).second;
    if (!run.steps.empty()) chain_of_trigger[run.steps.front()->variant] = log.chain;
  }
  for (const auto& [log, steps] : tries) {
    if (by_log.contains(log)) continue;
    LoggedChainRun run = chain_run_of(steps, {}, ChainState::unknown);
    const Name trigger = run.steps.front()->variant;
    by_log[log] = {chain_of_trigger.try_emplace(trigger, trigger).first->second, std::move(run)};
  }
  for (const auto& [log, entry] : by_log) {
    if (entry.second.time.from) runs[entry.first].push_back(entry.second);
  }
  for (auto& [chain, its_runs] : runs) {
    std::stable_sort(its_runs.begin(), its_runs.end(), [](const LoggedChainRun& a, const LoggedChainRun& b) {
      return a.time.from < b.time.from;
    });
    // A step that was never started may have no row.
    LoggedChainRun& last = its_runs.back();
    const auto usual = std::find_if(its_runs.rbegin() + 1, its_runs.rend(), [](const LoggedChainRun& run) {
      return run.state == ChainState::finished;
    });
    if (last.state == ChainState::finished && !last.is_confirmed && usual != its_runs.rend() &&
        last.steps.size() < usual->steps.size())
      last.state = ChainState::active;
  }

  for (const ChainStep& step : logs.chain_steps) {
    const JobRun* const job = step.state == ChainState::failed ? job_of_step(step, facts.data) : nullptr;
    if (job == nullptr) continue;
    UtcTime& time = made_up[job];
    for (const LoggedChainRun& run : runs[by_log.at(step.log).first]) {
      for (const ChainStep* other : run.steps) {
        if (!time && is_same_step(*other, step) && other->state == ChainState::finished &&
            other->start > step.start)
          time = std::max(other->start, other->end);
      }
    }
  }
}

}  // namespace basiscope
