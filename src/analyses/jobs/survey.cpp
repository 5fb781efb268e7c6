#include "jobs/survey.hpp"

#include <atomic>
#include <mutex>

#include "util/cancel.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

JobWeight count_runs(JobRuns job_runs, const JobCase& jobs, RunTotals& totals) {
  const Snapshot& data = jobs.context.data;
  JobWeight weight;
  jobs.selection.for_each(job_runs, [&](const JobRun& run) {
    weight.runs += run.weight;
    totals.by_status[static_cast<std::size_t>(run.status)] += run.weight;
    if (run.status == JobStatus::aborted) totals.cancelled.push_back(&run);
    if (run.has_runtime()) {
      weight.runtime += run.runtime() * run.weight;
      totals.timed += run.weight;
      totals.clock_ambiguous += run.clock_ambiguous ? std::int64_t{run.weight} : 0;
    }
    if (const UtcTime last = std::max(run.start, run.end); last && has_ended(run.status)) {
      RunTotals::Day& day = totals.by_day[static_cast<std::size_t>(data.local(last).day())];
      (run.status == JobStatus::finished ? day.finished : day.aborted) += run.weight;
    }
  });
  totals.runtime += weight.runtime;
  return weight;
}

void merge_totals(RunTotals& all, const RunTotals& part) {
  for (std::size_t i = 0; i < all.by_status.size(); ++i) all.by_status[i] += part.by_status[i];
  all.timed += part.timed;
  all.clock_ambiguous += part.clock_ambiguous;
  all.runtime += part.runtime;
  for (std::size_t i = 0; i < all.by_day.size(); ++i) {
    all.by_day[i].finished += part.by_day[i].finished;
    all.by_day[i].aborted += part.by_day[i].aborted;
  }
  all.cancelled.insert(all.cancelled.end(), part.cancelled.begin(), part.cancelled.end());
}

bool has_active_run(std::span<const JobRuns> members, const RunningJobs& running) {
  return std::any_of(members.begin(), members.end(), [&](JobRuns job_runs) {
    const auto next = running.lower_bound(&job_runs.front());
    return next != running.end() && next->first <= &job_runs.back();
  });
}

/// What one thread has found.
struct JobResults {
  JobFindings findings;
  std::vector<Absence> absences;
  std::vector<Cancellation> cancellations;

  void keep(std::optional<JobFinding> finding) {
    if (finding) findings.push_back(std::move(*finding));
  }
};

/// `running` is null if the job has no active run.
void check_work(const WorkCase& job, const JobCase& jobs, const RunningJobs* running, WorkFinder& others,
                JobResults& results) {
  const Facts& facts = job.context.facts;
  for (const JobCheck* check : jobs.chosen_checks) {
    if (check->on_work != nullptr) results.keep(check->on_work(job));
  }
  if (Absence absence = find_absence(job.work, job.known_until, facts, others); absence.last_run != nullptr)
    results.absences.push_back(std::move(absence));
  for (const JobRun* run : job.work.cancelled) {
    if (job.context.now - last_seen(*run) <= one_day)
      results.cancellations.push_back({run, made_up_at(*run, job.work, facts), job.is_private(*run)});
  }
  if (running == nullptr) return;
  for (const JobRun* run : job.work.runs) {
    if (run->status != JobStatus::running || !running->contains(run)) continue;
    for (const JobCheck* check : jobs.chosen_checks) {
      if (check->on_active_run != nullptr) results.keep(check->on_active_run(job, *run, running->at(run)));
    }
  }
}

}  // namespace

Survey::Survey(const JobCase& jobs) : weights(jobs.context.data.names.size()) {
  const Context& context = jobs.context;
  const Snapshot& data = context.data;
  const RunningJobs& running = context.facts.get<RunningJobs>();
  const std::vector<std::span<const JobRuns>> all =
      group_dated_jobs(jobs.selection.jobs(), jobs.get<selected_groups>(), data.names);
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  run_on_threads(context.threads, [&] {
    RunTotals part;
    JobResults results;
    for (std::size_t i = next++; i < all.size(); i = next++) {
      stop_if_cancelled();
      for (const JobRuns job_runs : all[i])
        weights[index_of(job_runs.front().name)] = count_runs(job_runs, jobs, part);
      const UtcTime known_until = context.about(all[i].back().back().name).now;
      const bool is_active = has_active_run(all[i], running);
      WorkFinder others(context.facts);
      for (const ClientJob& job : jobs_by_client(all[i], context.facts)) {
        for (const JobCheck* check : jobs.chosen_checks) {
          if (check->on_job != nullptr) results.keep(check->on_job({context, job.whole, known_until}));
        }
        for (const Work& work : job.works())
          check_work({context, work, known_until}, jobs, is_active ? &running : nullptr, others, results);
      }
    }
    const std::lock_guard lock(mutex);
    std::move(results.findings.begin(), results.findings.end(), std::back_inserter(findings));
    std::move(results.absences.begin(), results.absences.end(), std::back_inserter(absences));
    cancellations.insert(cancellations.end(), results.cancellations.begin(), results.cancellations.end());
    merge_totals(totals, part);
  });
}

}  // namespace basiscope
