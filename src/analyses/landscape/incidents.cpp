#include "landscape/incidents.hpp"

#include "jobs/missed_runs.hpp"
#include "jobs/outcomes.hpp"
#include "rules/database.hpp"
#include "rules/idocs.hpp"
#include "rules/messages.hpp"
#include "schedule/shortage.hpp"

namespace basiscope {
namespace {

/// What has stopped working, and leaves no trace in later exports. Other findings are risks, and no
/// incidents.
bool is_disruption(const Finding& finding) {
  const std::array disruptions{&rules::idoc_outage, &rules::message_outage,    &rules::database_stuck,
                               &rules::job_overdue, &rules::job_chain_blocked, &rules::job_stale_running};
  return finding.severity > Severity::info &&
         std::any_of(disruptions.begin(), disruptions.end(),
                     [&](const Rule* rule) { return rule->id == finding.rule.id; });
}

const Finding* same_among(const std::vector<Finding>& findings, const Finding& wanted) {
  const auto same = std::find_if(findings.begin(), findings.end(), [&](const Finding& each) {
    return each.rule.id == wanted.rule.id && each.subject == wanted.subject;
  });
  return same == findings.end() ? nullptr : &*same;
}

/// The subject of its lead, or else its own.
std::string cause_of(const Finding& finding) {
  return finding.under.empty() ? finding.subject : finding.under.substr(finding.under.find(':') + 1);
}

class IncidentFinder {
 public:
  explicit IncidentFinder(const PeriodCase& system) : system_(system) {
    // The first state after the period shows its last hours.
    Query times(system.judged.store,
                "SELECT DISTINCT as_of FROM observation WHERE system = ? AND as_of >= ? ORDER BY as_of");
    for (times.with(system.judged.system.id, system.period.from);
         times.next() && (states_.empty() || states_.rbegin()->first < system.period.to);)
      states_[times.time(0)] = system.judged.at(times.time(0));
  }

  std::vector<Incident> find(const std::vector<KeptDeadline>& deadlines) && {
    const JobCase& jobs = system_.jobs;
    for (const auto names :
         group_dated_jobs(jobs.selection.jobs(), jobs.get<selected_groups>(), data_.names)) {
      for (const ClientJob& job : jobs_by_client(names, context_.facts)) {
        for (const Work& work : job.works()) add_failures(work);
      }
    }
    add_absences();
    for (const KeptDeadline& each : deadlines) {
      for (const KeptDeadline::Miss& miss : each.misses)
        add(fault(rules::job_deadline, each.job, each.duty.critical), {miss.deadline, miss.done},
            miss.deadline, miss.cause);
    }
    add_downtimes();
    add_disruptions();
    return std::move(found_);
  }

 private:
  static Finding fault(const Rule& rule, std::string subject, bool is_critical) {
    return {rule, is_critical ? Severity::critical : Severity::warning, std::move(subject)};
  }

  bool is_critical(const JobRun& run) const {
    return duty_of(data_.names[run.name], context_.facts.system.jobs.duties).critical;
  }

  /// `time` has no end if it goes on. It then belongs to the period only if its `latest` sign does, since a
  /// job may have been given up.
  void add(const Finding& finding, Interval time, UtcTime latest, std::string cause) {
    if (time.from > system_.period.to || std::max(time.to, latest) < system_.period.from) return;
    Report alone{.as_of = data_.local(latest), .findings = {finding}};
    conclude(alone, system_.judged.accepted, true);
    bool is_accepted = alone.findings.empty();
    // A state of that time knows what it has in common with other findings.
    for (auto state = states_.lower_bound(time.from);
         state != states_.end() && (!time.to || state->first <= time.to); ++state) {
      is_accepted = is_accepted || same_among(state->second.accepted, finding) != nullptr;
      if (const Finding* same = same_among(state->second.findings, finding);
          same != nullptr && !same->under.empty())
        cause = cause_of(*same);
    }
    found_.push_back({{finding},
                      std::move(cause),
                      time.from,
                      time.to ? time.to : context_.now,
                      time.to,
                      true,
                      is_accepted});
  }

  /// Each lasts from a cancelled run until a later one has done its work.
  void add_failures(const Work& work) {
    for (auto run = work.cancelled.begin(); run != work.cancelled.end();) {
      const JobRun& first = **run;
      const UtcTime over = made_up_at(first, work, context_.facts);
      const auto next = std::find_if(run + 1, work.cancelled.end(), [&](const JobRun* each) {
        return !first.when() || (over && each->when() >= over);
      });
      const bool is_expected = work.habit.kind != JobKind::ad_hoc;
      const bool is_grave =
          is_critical(first) || (is_expected && static_cast<double>(next - run) >=
                                                    context_.facts.thresholds[failing_critical_runs]);
      const UtcTime from = last_seen(first);
      run = next;
      if (from && (is_grave || (is_expected && (!over || over - from >= shortest_incident)))) {
        const std::string job = data_.text(first.name);
        add(fault(rules::job_failing, job, is_grave), {from, over}, last_seen(**(next - 1)), job);
      }
    }
  }

  void add_absences() {
    for (const Absence& absence : system_.jobs.get<MissedRuns>().absences) {
      const std::string job = data_.text(absence.last_run->name);
      const bool is_grave = is_critical(*absence.last_run);
      for (const MissedSlots& gap : absence.gaps) {
        if (gap.count > 0 && system_.covered.has({gap.slots.from, gap.slots.from}) &&
            (is_grave || gap.before - gap.slots.from >= shortest_incident))
          add(fault(rules::job_missed_run, job, is_grave),
              {gap.slots.from, gap.open_ended ? UtcTime() : gap.before}, gap.slots.from, job);
      }
    }
  }

  /// What begins as the system goes down and ends soon after it is back has that cause.
  void add_downtimes() {
    constexpr Seconds going_down = 15 * one_minute;
    std::vector<Interval> downtimes = context_.facts.get<Downtimes>().times;
    for (const MissedRuns::Silence& silence : system_.jobs.get<MissedRuns>().silences)
      downtimes.push_back(silence.time);
    for (const Interval time : downtimes) {
      if (!system_.covered.has(time)) continue;
      const std::string start = format_time(data_.local(time.from));
      add(fault(rules::job_silence, start, time.to - time.from > one_day), time, time.to, start);
      for (Incident& each : found_) {
        if (each.from >= time.from - going_down && each.from <= time.to && each.over &&
            each.over - time.to < shortest_incident)
          each.cause = start;
      }
    }
  }

  /// Each lasts for as long as the states have it, or cannot show it.
  void add_disruptions() {
    std::map<std::string, Incident> open;
    for (const auto& [time, state] : states_) {
      std::vector<Finding> findings = state.findings;
      findings.insert(findings.end(), state.accepted.begin(), state.accepted.end());
      for (const Finding& finding : findings) {
        if (!is_disruption(finding)) continue;
        const LocalTime since = finding.since ? finding.since : finding.to_do.when;
        const Incident fresh{{finding},
                             cause_of(finding),
                             since ? std::min(data_.zone.to_utc(since), time) : time,
                             {},
                             {},
                             false,
                             !finding.accepted.empty()};
        Incident& incident = open.try_emplace(finding.key(), fresh).first->second;
        incident.effects.front().severity = std::max(incident.severity(), finding.severity);
        incident.is_accepted = incident.is_accepted && fresh.is_accepted;
        incident.seen = time;
      }
      for (auto each = open.begin(); each != open.end();) {
        if (each->second.seen == time || !system_.judged.would_show(each->second.effects.front(), time)) {
          ++each;
          continue;
        }
        each->second.over = time;
        found_.push_back(std::move(open.extract(each++).mapped()));
      }
    }
    for (auto& [key, incident] : open) found_.push_back(std::move(incident));
  }

  const PeriodCase& system_;
  const Context& context_ = system_.jobs.context;
  const Snapshot& data_ = context_.data;
  std::map<UtcTime, Report> states_;
  std::vector<Incident> found_;
};

/// The times that job runs show stand for those that only states show.
void take_in(Incident& incident, const Incident& other) {
  if (same_among(incident.effects, other.effects.front()) == nullptr ||
      other.severity() > incident.severity())
    incident.effects.push_back(other.effects.front());
  if (other.is_exact != incident.is_exact) return;
  incident.seen = std::max(incident.seen, other.seen);
  incident.over = incident.over && other.over ? std::max(incident.over, other.over) : UtcTime();
}

}  // namespace

Severity Incident::severity() const {
  return std::max_element(effects.begin(), effects.end(),
                          [](const Finding& a, const Finding& b) { return a.severity < b.severity; })
      ->severity;
}

std::vector<Incident> incidents_of(const PeriodCase& system, const std::vector<KeptDeadline>& deadlines) {
  std::vector<Incident> found = IncidentFinder(system).find(deadlines);
  std::stable_sort(found.begin(), found.end(), [](const Incident& a, const Incident& b) {
    return std::tuple(b.is_exact, a.from, a.cause) < std::tuple(a.is_exact, b.from, b.cause);
  });
  std::vector<Incident> incidents;
  for (const Incident& each : found) {
    if (each.from > system.period.to) continue;
    const auto same = std::find_if(incidents.begin(), incidents.end(), [&](const Incident& other) {
      return other.cause == each.cause && other.is_accepted == each.is_accepted && other.from <= each.seen &&
             each.from <= other.seen;
    });
    same == incidents.end() ? incidents.push_back(each) : take_in(*same, each);
  }
  for (Incident& each : incidents) {
    // What happened after the period is for the next report.
    if (each.seen > system.period.to)
      each = {each.effects, each.cause, each.from, system.period.to, {}, true, each.is_accepted};
  }
  std::stable_sort(incidents.begin(), incidents.end(), [](const Incident& a, const Incident& b) {
    return std::pair(a.severity(), a.least_duration()) > std::pair(b.severity(), b.least_duration());
  });
  return incidents;
}

}  // namespace basiscope
