#include "jobs/missed_slots.hpp"

#include "jobs/survey.hpp"
#include "report/daily_window.hpp"
#include "sap/clock_changes.hpp"
#include "schedule/silence.hpp"

namespace basiscope {
namespace {

constexpr int saturday = 5;

/// A clock change makes a gap an hour longer on one clock or the other, so the shorter reading counts.
Seconds gap_between(UtcTime after, UtcTime before, const Snapshot& data) {
  return std::min(least_time_between(after, before, data), data.local(before) - data.local(after));
}

/// Whether the job usually has no run at this time of the week, or else of the day.
bool is_usual_rest(UtcTime slot, const std::vector<const JobRun*>& runs, Seconds period) {
  for (const Seconds cycle : {one_week, one_day}) {
    bool comparable = false;
    // One holiday a week ago does not make a habit.
    for (const UtcTime other : {slot - cycle, slot + cycle, slot - (cycle == one_week ? 2 : 1) * cycle}) {
      if (period >= cycle || other < slot_of(*runs.front()) || other > slot_of(*runs.back())) continue;
      const auto next = std::partition_point(
          runs.begin(), runs.end(), [&](const JobRun* run) { return slot_of(*run) < other - period / 2; });
      if (slot_of(**next) < other + period / 2) return false;
      comparable = true;
    }
    if (comparable) return true;
  }
  return false;
}

/// A job that rests on every weekend has a calendar, even if that column was not exported. One whose period
/// is only inferred, or that has gaps again and again, may also keep office hours, or other days.
void excuse_rests(const SeriesCase& job, const std::vector<const JobRun*>& runs,
                  std::vector<MissedSlots>& gaps) {
  constexpr std::size_t many_gaps = 4;
  const Snapshot& data = job.context.data;
  const Seconds period = job.habit.period;
  const auto on_weekend = [&](UtcTime time) { return time && data.local(time).weekday() >= saturday; };
  const auto worked = [&](const JobRun* run) { return run->start && on_weekend(slot_of(*run)); };
  const bool rests_on_weekends =
      period <= one_day && std::none_of(job.series.runs.begin(), job.series.runs.end(), worked);
  const bool has_own_hours = job.habit.is_inferred() || gaps.size() >= many_gaps;
  for (MissedSlots& gap : gaps) {
    gap.slots = {gap.after + period, gap.after + gap.count * period};
    if (!rests_on_weekends && !has_own_hours) continue;
    const std::int64_t slots = std::exchange(gap.count, 0);
    for (std::int64_t nth = 1; nth <= slots; ++nth) {
      const UtcTime slot = gap.after + nth * period;
      if ((rests_on_weekends && on_weekend(slot)) || (has_own_hours && is_usual_rest(slot, runs, period)))
        continue;
      gap.slots = {gap.count++ == 0 ? slot : gap.slots.from, slot};
    }
  }
  std::erase_if(gaps, [](const MissedSlots& gap) { return gap.count == 0; });
}

/// How long after its time a run may still be missing from an export that lacks waiting and active jobs.
Seconds grace_of(const SeriesCase& job, const std::vector<const JobRun*>& runs) {
  constexpr std::size_t latest = 10;
  const Seconds period = job.habit.period;
  if (job.habit.kind == JobKind::month_end) return one_week;
  if (period < one_day) return period;
  // With the waiting jobs exported, a periodic one without a successor will not run again.
  if (!job.habit.is_inferred()) return job.context.data.has_waiting_runs() ? one_hour : period;
  Seconds scatter = 0;
  for (const JobRun* run : std::span(runs).last(std::min(latest, runs.size()))) {
    const Seconds shift = clock_distance(slot_of(*run).time_of_day(), slot_of(*runs.back()).time_of_day());
    scatter = std::max(scatter, 2 * shift + (run->has_runtime() ? run->end - slot_of(*run) : 0));
  }
  return std::min(period, scatter + one_hour);
}

/// Housekeeping leaves single old rows behind, and keeps cancelled ones longer. The retained window
/// begins with the first finished run that is followed by a slot on time.
std::size_t window_start(const std::vector<const JobRun*>& runs, Seconds period) {
  for (std::size_t i = 0; i + 1 < runs.size(); ++i) {
    if (runs[i]->status == JobStatus::finished && slot_of(*runs[i + 1]) - slot_of(*runs[i]) < period * 3 / 2)
      return i;
  }
  return runs.size() - 1;
}

}  // namespace

std::vector<MissedSlots> find_missed_slots(const SeriesCase& job) {
  const Snapshot& data = job.context.data;
  const Seconds period = job.habit.period;
  if (period == 0 || !data.coverage(TableId::jobs).has_all_outcomes()) return {};
  std::vector<const JobRun*> runs;
  runs.reserve(job.series.runs.size());
  bool continues = false;
  bool has_calendar = false;
  for (const JobRun* run : job.series.runs) {
    const JobDefinition& definition = data.definition(*run);
    has_calendar = has_calendar || definition.calendar != Name::none;
    if (definition.repeats == JobDefinition::Repeats::no && !job.habit.is_inferred()) continue;
    continues = continues || (!has_ended(run->status) &&
                              (run->when() || !job.habit.is_inferred() || is_pending(run->status)));
    if (slot_of(*run) && (run->start || has_ended(run->status) || is_pending(run->status)))
      runs.push_back(run);
  }
  if (runs.empty()) return {};
  const auto by_slot = [](const JobRun* a, const JobRun* b) { return slot_of(*a) < slot_of(*b); };
  if (!std::is_sorted(runs.begin(), runs.end(), by_slot)) std::stable_sort(runs.begin(), runs.end(), by_slot);

  std::vector<MissedSlots> gaps;
  const Seconds too_long = period * 3 / 2;
  const bool has_own_days = has_calendar || job.habit.kind == JobKind::month_end;
  for (std::size_t i = has_own_days ? runs.size() : window_start(runs, period); i + 1 < runs.size(); ++i) {
    const UtcTime after = slot_of(*runs[i]);
    const UtcTime before = std::min(slot_of(*runs[i + 1]), job.known_until);
    if (before - after < too_long || !runs[i]->start) continue;
    // A job that plans its own successor loses no run by starting late.
    if (job.habit.is_inferred() && period < one_day &&
        least_time_between(runs[i]->end, before, data) < too_long)
      continue;
    const auto has_other_period = [&](const JobRun* run) {
      return !job.habit.is_inferred() && data.definition(*run).period != period;
    };
    const std::int64_t missed = (gap_between(after, before, data) + period / 2) / period - 1;
    if (missed > 0 && !has_other_period(runs[i]) && !has_other_period(runs[i + 1]))
      gaps.push_back({after, before, missed});
  }
  // An export need not hold waiting jobs, so a job has stopped only if others went on starting without it.
  const UtcTime last = slot_of(*runs.back());
  const UtcTime seen = std::min(job.known_until, data.last_job_activity);
  const UtcTime horizon = (continues ? seen : last + least_time_until_now(last, seen, data)) -
                          scaled(job.value_of(overdue_minutes), one_minute);
  // A factory calendar explains a long weekend, and no more.
  const bool is_due = !continues && horizon - last >= period;
  const Seconds grace = is_due ? grace_of(job, runs) + (has_calendar ? 4 * one_day : 0) : 0;
  if (is_due && horizon - (grace < period ? last : std::max(last, runs.back()->end)) >= period + grace)
    gaps.push_back({last, horizon, (horizon - last - (grace < period ? grace : 0)) / period, true});
  if (!gaps.empty()) excuse_rests(job, runs, gaps);
  return gaps;
}

MissedRuns::MissedRuns(const JobCase& jobs) : absences(jobs.get<Survey>().absences) {
  constexpr std::size_t fewest_jobs = 3;
  const Snapshot& data = jobs.context.data;
  for (Absence& each : absences) {
    std::erase_if(each.gaps, [&](const MissedSlots& gap) {
      return gap.after < data.runs_complete_since && !gap.open_ended;
    });
  }
  if (absences.size() < fewest_jobs) return;
  const std::vector<Interval>& idle = jobs.context.facts.get<find_silences>();
  const auto silence_around = [&](const MissedSlots& gap, Seconds period) -> const Interval* {
    const Seconds slack =
        std::clamp(period / 24, std::min(period, 10 * one_minute), one_hour) + 5 * one_minute;
    const auto found = std::partition_point(
        idle.begin(), idle.end(), [&](const Interval& each) { return each.to + slack < gap.slots.to; });
    return !gap.open_ended && found != idle.end() && found->from - slack <= gap.slots.from ? &*found
                                                                                           : nullptr;
  };
  std::map<const Interval*, std::size_t> hit;
  for (const Absence& each : absences) {
    for (const MissedSlots& gap : each.gaps) ++hit[silence_around(gap, each.habit.period)];
  }
  std::erase_if(hit, [](const auto& entry) { return entry.first == nullptr || entry.second < fewest_jobs; });
  for (Absence& each : absences) {
    std::erase_if(each.gaps, [&](const MissedSlots& gap) {
      return hit.contains(silence_around(gap, each.habit.period));
    });
  }
  for (const auto& [time, count] : hit) silences.push_back({*time, count});
}

}  // namespace basiscope
