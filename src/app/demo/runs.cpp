#include "demo/runs.hpp"
#include "demo/daily_business.hpp"

#include <fmt/core.h>

namespace basiscope {
namespace {

using Fault = SampleJob::Fault;

/// The runs that are still retained, and the next one.
void plan_runs(const SampleJob& job, std::vector<SampleRun>& runs) {
  const LocalTime from = sample_now - (job.fault == Fault::never_deleted ? 100 * one_day : sample_retention);
  const LocalTime until = job.fault == Fault::stuck ? sample_now - 2 * one_day : sample_now;
  for (LocalTime slot(from.seconds() / job.period * job.period + job.offset % job.period);
       slot <= until + job.period; slot = slot + job.period) {
    const Seconds age = sample_now - slot;
    if (slot < from ||
        (job.fault == Fault::skips_runs && age > 3 * one_day && age < 3 * one_day + 13 * one_hour))
      continue;
    std::string date = format_day(slot.day());
    std::erase(date, '-');
    runs.push_back({&job,
                    job.fault == Fault::dated ? fmt::format("{}_{}", job.name, date) : std::string(job.name),
                    fmt::format("{:04}{:04}", slot.time_of_day() / one_minute, slot.day() % 10'000), slot});
    if (slot > until) return;
    runs.back().status = 'F';
  }
}

bool is_cancelled(const SampleRun& run) {
  if (!run.cancelled_with.empty()) return true;
  const Seconds age = sample_now - run.planned;
  switch (run.job->fault) {
    case Fault::old_failure: return age / one_day == 9;
    case Fault::fails_since_last_night: return age < 9 * one_hour;
    case Fault::fails_for_ten_days: return age < 10 * one_day;
    default: return false;
  }
}

Seconds runtime_of(const SampleRun& run, Random& random) {
  if (run.runtime > 0) return run.runtime;
  const Seconds usual = random.around(run.job->runtime);
  if (is_cancelled(run)) return usual / 8;
  const Seconds slowing_for = std::max<Seconds>(0, one_week - (sample_now - run.planned));
  return run.job->fault == Fault::slows ? usual + 3 * usual * slowing_for / one_week : usual;
}

}  // namespace

int sample_pid(std::size_t server, int process) {
  return 21'000 + static_cast<int>(server) * 9000 + process * 7;
}

std::vector<SampleRun> sample_runs(Random& random) {
  std::vector<SampleRun> runs;
  for (const SampleJob& job : sample_jobs()) plan_runs(job, runs);
  add_daily_business(random, runs);
  std::stable_sort(runs.begin(), runs.end(),
                   [](const SampleRun& a, const SampleRun& b) { return a.planned < b.planned; });

  std::vector<std::vector<LocalTime>> free_from;
  free_from.reserve(sample_servers.size());
  for (const SampleServer& server : sample_servers) free_from.emplace_back(server.background_processes);
  for (SampleRun& run : runs) {
    if (run.status == 'S') continue;
    std::vector<LocalTime>& processes = free_from[run.job->server];
    const auto process = std::min_element(processes.begin(), processes.end());
    const LocalTime start = std::max(run.planned, *process) + random.between(0, longest_sample_delay);
    if (start > sample_now) {
      run.status = 'S';
      continue;
    }
    run.start = start;
    run.end = *process = start + runtime_of(run, random);
    run.process = first_sample_process + static_cast<int>(process - processes.begin());
    run.pid = sample_pid(run.job->server, run.process);
    run.status = is_cancelled(run) ? 'A' : 'F';
    const bool died = run.job->fault == Fault::dies && sample_now - run.planned < run.job->period;
    if (died) run.pid -= 4000;
    if (died || run.end > sample_now) {
      run.status = 'R';
      run.end = {};
    }
  }
  return runs;
}

}  // namespace basiscope
