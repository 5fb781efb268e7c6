#include "schedule/absence.hpp"

#include <algorithm>

#include "sap/clock_changes.hpp"
#include "schedule/chains.hpp"
#include "schedule/pace.hpp"

namespace basiscope {
namespace {

/// A fact: up to which planned time the export has the released runs. It is unknown if most periodic jobs
/// lack theirs, since released runs were then not selected.
UtcTime released_runs_reach(const Facts& facts) {
  const Snapshot& data = facts.data;
  UtcTime reach;
  for (const JobRuns runs : data.jobs) {
    if (is_pending(runs.back().status)) reach = std::max(reach, runs.back().planned);
  }
  if (!data.has_job_field("SDLSTRTTM")) reach = UtcTime::max();
  std::int64_t surplus = 0;
  for (const JobRuns runs : data.jobs) {
    const JobRun& last = runs.back();
    const Seconds period = data.definition(last).period;
    // A released run without a time comes first.
    const bool has_one =
        is_pending(last.status) || (is_pending(runs.front().status) && !runs.front().planned);
    const bool needs_one = slot_of(last) + period <= reach && data.last_job_activity - last.when() <= period;
    if (period > 0) surplus += has_one ? 1 : needs_one ? -1 : 0;
  }
  return surplus > 0 ? reach : UtcTime();
}

/// A fact.
bool has_unfinished_runs(const Facts& facts) {
  return std::any_of(facts.data.jobs.begin(), facts.data.jobs.end(), [](JobRuns runs) {
    return !has_ended(runs.back().status) || !has_ended(runs.front().status);
  });
}

/// Those that fill a slot of its timetable, in the order of their slots. Housekeeping leaves single old rows
/// behind, and keeps cancelled ones longer. So they begin with the first finished run that is followed in
/// time.
std::vector<const JobRun*> runs_in_slots(const Work& work, const Snapshot& data) {
  std::vector<const JobRun*> runs;
  runs.reserve(work.runs.size());
  for (const JobRun* run : work.runs) {
    const bool is_by_hand =
        !work.habit.is_inferred() && data.definition(*run).repeats == JobDefinition::Repeats::no;
    if (!is_by_hand && slot_of(*run) && (run->start || has_ended(run->status) || is_pending(run->status)))
      runs.push_back(run);
  }
  const auto by_slot = [](const JobRun* a, const JobRun* b) { return slot_of(*a) < slot_of(*b); };
  if (!std::is_sorted(runs.begin(), runs.end(), by_slot)) std::stable_sort(runs.begin(), runs.end(), by_slot);
  const auto first = std::adjacent_find(runs.begin(), runs.end(), [&](const JobRun* run, const JobRun* next) {
    return run->status == JobStatus::finished &&
           slot_of(*next) - slot_of(*run) <
               std::max(work.habit.period * 3 / 2, work.habit.times.empty() ? 0 : 4 * one_day);
  });
  if (!runs.empty()) runs.erase(runs.begin(), first == runs.end() ? first - 1 : first);
  return runs;
}

/// Without planned starts, a released run does not show whether it is overdue. Runs without a time come
/// first.
bool has_undated_successor(const Work& work, const Snapshot& data) {
  const auto dated =
      std::find_if(work.runs.begin(), work.runs.end(), [](const JobRun* run) { return run->when(); });
  return std::any_of(work.runs.begin(), dated, [&](const JobRun* run) {
    return is_pending(run->status) && data.definition(*run).event == Name::none;
  });
}

Timetable timetable_with(const Work& work, const std::vector<const JobRun*>& runs, const Facts& facts) {
  std::vector<UtcTime> slots;
  slots.reserve(runs.size());
  for (const JobRun* run : runs) slots.push_back(slot_of(*run));
  Timetable timetable(work.habit, facts.data.definition(*work.model), std::move(slots), facts);
  if (has_undated_successor(work, facts.data)) timetable.note_undated_successor();
  return timetable;
}

class AbsenceFinder {
 public:
  AbsenceFinder(const Work& work, UtcTime known_until, const Facts& facts)
      : work_(work), known_until_(known_until), facts_(facts), runs_(runs_in_slots(work, facts.data)) {}

  Absence find(WorkFinder& others) && {
    if (runs_.empty()) return {};
    // An event comes when it comes, and a month-end job rests for most of the month.
    if (habit_.kind == JobKind::periodic || habit_.kind == JobKind::regular) {
      for (std::size_t i = 0; i + 1 < runs_.size(); ++i) look_between(*runs_[i], *runs_[i + 1]);
    }
    look_after_last(others);
    if (!found_.gaps.empty() || !found_.excused.empty()) {
      found_.last_run = work_.runs.back();
      found_.first_slot = slot_of(*runs_.front());
      found_.habit = habit_;
    }
    return std::move(found_);
  }

 private:
  const Timetable& timetable() {
    if (!timetable_) timetable_.emplace(timetable_with(work_, runs_, facts_));
    return *timetable_;
  }

  MissedSlots due_after(const JobRun& run, UtcTime until) {
    MissedSlots gap{slot_of(run), until};
    timetable().for_each(slot_of(run), data_.definition(run).date_rule, until, [&](const Due& due) {
      if (due.rest == Due::Rest::none) {
        gap.slots = {gap.count++ == 0 ? due.time : gap.slots.from, due.time};
      } else if (due.rest != Due::Rest::usual && known_until_ - due.time <= one_day) {
        found_.excused.push_back(due);
      }
    });
    return gap;
  }

  void look_between(const JobRun& run, const JobRun& next) {
    const UtcTime after = slot_of(run);
    const UtcTime before = slot_of(next);
    if (before - after < spacing_ * 3 / 2 || !run.start || after < data_.runs_complete_since) return;
    const auto has_other_period = [&](const JobRun& each) {
      return data_.definition(each).period > 0 && data_.definition(each).period != habit_.period;
    };
    if (has_other_period(run) || has_other_period(next)) return;
    // A job that plans its own successor loses no run by starting late.
    if (habit_.is_inferred() && habit_.period < one_day &&
        least_time_between(run.end, before, data_) < spacing_ * 3 / 2)
      return;
    // A clock change makes a gap an hour longer on one clock or the other, so the shorter reading counts.
    const Seconds length =
        std::min(least_time_between(after, before, data_), data_.local(before) - data_.local(after));
    MissedSlots gap = due_after(run, std::min(after + length - spacing_ / 2, known_until_ - overdue_));
    gap.before = std::min(before, known_until_);
    if (gap.count > 0) found_.gaps.push_back(gap);
  }

  /// Whether a run is under way or will come, about which other rules speak. One that waits for an event may
  /// wait for ever.
  bool goes_on(const JobRun& run) const {
    if (run.status == JobStatus::running) return run.when() >= runs_.back()->when();
    if (!is_pending(run.status)) return false;
    if (run.planned)
      return habit_.is_inferred() || data_.definition(run).repeats != JobDefinition::Repeats::no;
    const JobRun& awaited = facts_.get<Chains>().awaited_by(run);
    return awaited.status == JobStatus::finished && awaited.when() > runs_.back()->when();
  }

  /// Its predecessor has finished once more, long enough ago for it to have started.
  bool was_left_out(const JobRun& predecessor, WorkFinder& others) const {
    const std::vector<const JobRun*>& runs = others.of(predecessor).runs;
    return std::any_of(runs.rbegin(), runs.rend(), [&](const JobRun* run) {
      return run->status == JobStatus::finished && run->start > runs_.back()->when() + spacing_ / 2 &&
             run->end < known_until_ - overdue_;
    });
  }

  /// How long after its time a run may still be missing from the export.
  Seconds grace() const {
    if (habit_.kind == JobKind::month_end) return one_week;
    const Seconds unseen = facts_.get<has_unfinished_runs>() ? 0 : pace_of(work_, facts_).long_runtime;
    return overdue_ + unseen + std::min(habit_.period, one_hour) + 2 * habit_.scatter;
  }

  /// Where a job was scheduled twice for the same time, one of the two can stop.
  const JobRun* last_with_twin() const {
    constexpr std::size_t latest = 30;
    std::map<UtcTime, std::vector<const JobRun*>> by_slot;
    for (const JobRun* run : std::span(runs_).last(std::min(latest, runs_.size())))
      by_slot[slot_of(*run)].push_back(run);
    const JobRun* last = nullptr;
    int fuller = 0;
    for (const auto& [slot, runs] : by_slot) {
      if (runs.size() <= by_slot.rbegin()->second.size()) continue;
      last = runs.back();
      ++fuller;
    }
    return fuller >= 3 && runs_.back()->planned ? last : nullptr;
  }

  void look_after_last(WorkFinder& others) {
    const auto is_released = [&](const JobRun* run) { return is_pending(run->status) && goes_on(*run); };
    const bool has_successor = std::any_of(work_.runs.rbegin(), work_.runs.rend(), is_released);
    const JobRun* const last = !has_successor         ? runs_.back()
                               : habit_.is_inferred() ? nullptr
                                                      : last_with_twin();
    if (last == nullptr || (habit_.is_inferred() && work_.is_replaced)) return;
    const JobRun* const predecessor = facts_.get<Chains>().predecessor_of(*last);
    if (predecessor != nullptr && !was_left_out(*predecessor, others)) return;

    // After the last job activity, the standstill of the whole system is the finding. A selection cannot show
    // one, so each of its jobs answers for itself up to a time that the user has chosen.
    const bool answers_alone =
        facts_.as_of.source == AsOf::Source::chosen && data_.coverage(TableId::jobs).is_selection();
    const UtcTime after = slot_of(*last);
    const UtcTime seen =
        after +
        least_time_until_now(
            after, answers_alone ? known_until_ : std::min(known_until_, data_.last_job_activity), data_);
    found_.has_undated_successor = has_undated_successor(work_, data_);
    for (const JobRun* run : work_.runs) {
      const bool is_held = run->status == JobStatus::suspended || run->status == JobStatus::scheduled;
      if (is_held && run->planned > after) found_.held_run = run;
    }
    found_.lacks_successor =
        !habit_.is_inferred() && !found_.has_undated_successor && proves_stop(*last, seen);
    if (!found_.lacks_successor &&
        (has_successor || goes_on(*last) || seen - after < spacing_ / 2 + overdue_))
      return;
    const std::size_t excused = found_.excused.size();
    MissedSlots gap = due_after(*last, seen - (found_.lacks_successor ? 0 : grace()));
    gap.open_ended = true;
    if (found_.lacks_successor) found_.excused.resize(excused);
    if (gap.count > 0 || found_.lacks_successor) found_.gaps.push_back(gap);
  }

  /// The export would have the run that follows `last`, whatever its calendar makes of it.
  bool proves_stop(const JobRun& last, UtcTime seen) {
    const UtcTime reach = facts_.get<released_runs_reach>();
    if (!reach || known_until_ < data_.last_job_activity - one_day || (work_.shares_name && !last.planned))
      return false;
    // The successor of an active run may be written a moment after the export has read its name.
    if (last.status == JobStatus::running && seen - slot_of(last) < habit_.period + overdue_) return false;
    bool is_within = false;
    timetable().for_each(slot_of(last), data_.definition(last).date_rule,
                         std::min(reach, slot_of(last) + habit_.period + one_week), [&](const Due& due) {
                           is_within = is_within || due.rest == Due::Rest::none ||
                                       (due.source == HolidaySource::others_rested && reach > seen + one_day);
                         });
    return is_within;
  }

  const Work& work_;
  const Habit& habit_ = work_.habit;
  Seconds spacing_ = habit_.spacing();
  UtcTime known_until_;
  const Facts& facts_;
  const Snapshot& data_ = facts_.data;
  Seconds overdue_ = scaled(facts_.thresholds[overdue_minutes], one_minute);
  std::vector<const JobRun*> runs_;
  std::optional<Timetable> timetable_;
  Absence found_;
};

}  // namespace

Absence find_absence(const Work& work, UtcTime known_until, const Facts& facts, WorkFinder& others) {
  if (work.habit.period == 0 || !facts.data.coverage(TableId::jobs).has_all_outcomes()) return {};
  return AbsenceFinder(work, known_until, facts).find(others);
}

Timetable timetable_of(const Work& work, const Facts& facts) {
  return timetable_with(work, runs_in_slots(work, facts.data), facts);
}

}  // namespace basiscope
