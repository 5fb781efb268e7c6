#include "sap/import/job_times.hpp"

#include "sap/clock_changes.hpp"

namespace basiscope {

UtcTime TimesDecoder::take_any(FieldReader& row, JobRun& run) {
  const FieldReader::Stamp planned = row.local(planned_date_, planned_time_);
  const FieldReader::Stamp start = row.local(start_date_, start_time_);
  const FieldReader::Stamp end = row.local(end_date_, end_time_);
  const bool started = run.status >= JobStatus::running || run.status == JobStatus::unknown;
  const Zone::Readings due = zone_.readings(planned.time);
  if (!planned.coarse) run.planned = due.earliest;
  // Until `date_waiting_runs`, the delay counts back from the end of time.
  if (is_pending(run.status) && !planned_date_) {
    if (const Seconds delay = row.integer(delay_).value_or(0); delay > 0)
      run.planned = UtcTime::max() - delay;
  }
  if (!started) return {};

  steady_ = zone_.steady_around(start.time);
  run.coarse = start.coarse || end.coarse;
  place_on_clock(run, start.time, run.status == JobStatus::running ? LocalTime() : end.time);
  // In the hour that comes twice, a run was planned for the last such time before its start.
  if (due.latest <= run.start && run.planned) run.planned = due.latest;
  UtcTime active = std::max(run.start, run.end);
  if (duration_ && run.start) {
    std::optional<std::int64_t> duration = row.integer(duration_);
    if (duration) *duration /= std::max(row.small(sharing_runs_), 1);
    if (duration) active = run.start + *duration;
    if (duration && has_ended(run.status)) run.end = active;
    if (const auto delay = row.integer(delay_); delay && !run.planned) run.planned = run.start - *delay;
  }
  if (!run.coarse && may_end_before_start(run.start, run.end, zone_)) {
    run.end = run.end + one_hour;
    run.clock_ambiguous = true;
  }
  check(row, run);
  return active;
}

/// In the hour that comes twice, takes the readings that give the shortest runtime.
void TimesDecoder::place_on_clock(JobRun& run, LocalTime start, LocalTime end) const {
  const Zone::Readings from = zone_.readings(start);
  const Zone::Readings to = zone_.readings(end);
  run.end = to.earliest >= from.earliest ? to.earliest : to.latest;
  run.start = from.latest <= run.end ? from.latest : from.earliest;
  run.clock_ambiguous = start && end && (from.earliest != from.latest || to.earliest != to.latest);
}

void TimesDecoder::check(FieldReader& row, const JobRun& run) const {
  constexpr UtcTime year_2100(4'102'444'800);
  if (std::max(run.start, run.end) >= year_2100) {
    row.reject(run.start >= year_2100 || !end_date_ ? start_date_ : end_date_,
               say("the job ran after the year 2099"), say("Correct the row."));
  } else if (run.start && run.end && (run.coarse ? run.runtime() <= -one_day : run.end < run.start)) {
    row.reject(end_time_ ? end_time_ : end_date_, say("the job ends before it starts"),
               say("Correct the row."));
  }
}

void date_waiting_runs(std::span<JobRun> runs, const InputFile& list, UtcTime chosen_now) {
  if (list.table != TableId::job_list || list.fields.contains("SDLSTRTDT")) return;
  UtcTime now = list.exported;
  for (const JobRun& run : runs) now = std::max({now, run.start, run.end});
  if (chosen_now) now = chosen_now;
  for (JobRun& run : runs) {
    if (is_pending(run.status) && run.planned)
      run.planned = now ? now - (UtcTime::max() - run.planned) : UtcTime();
  }
}

}  // namespace basiscope
