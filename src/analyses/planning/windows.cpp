#include "planning/windows.hpp"

#include <algorithm>

#include "analysis/schedule_words.hpp"
#include "options/options.hpp"
#include "planning/calendar.hpp"
#include "planning/day_names.hpp"
#include "planning/window_tables.hpp"

namespace basiscope {
namespace {

/// The runs up to `until`. An export may be older than the as-of time, and a run of unknown length that was
/// due in between may still be active.
std::vector<ExpectedRun> runs_until(UtcTime until, const Context& context, Report& report) {
  if (!context.data.has_jobs()) return {};
  Context earlier = context;
  earlier.now =
      std::min(context.now, std::max(context.now - unknown_runtime, AsOf(context.data).of(Area::jobs)));
  std::vector<ExpectedRun> runs = coming_runs(earlier, until - earlier.now, report);
  for (ExpectedRun& run : runs) {
    if (run.busy.from <= context.now && run.is_foreseen()) run.basis = ExpectedRun::Basis::active;
  }
  return runs;
}

Message rules_in_words(const WindowRules& rules) {
  std::vector<Value> freezes;
  freezes.reserve(rules.freezes.size());
  for (const Freeze& freeze : rules.freezes) freezes.emplace_back(freeze.message());
  Message words;
  if (!rules.allowed.empty()) words.add(say("A window must lie within {times}.", rules.allowed_in_words()));
  if (!freezes.empty()) words.add(say("There is a freeze on {days}.", joined(freezes, "; ")));
  if (rules.notice > 0) words.add(say("A window needs {notice} of notice.", Value::seconds(rules.notice)));
  return words;
}

class WindowSearch {
 public:
  WindowSearch(const std::vector<WindowSystem>& systems, const WindowQuestion& question, Report& report)
      : systems_(systems), question_(question), report_(report) {
    for (const WindowSystem& system : systems) add_finder(system);
  }

  void check_proposal() {
    const Downtime downtime({question_.proposed, question_.proposed + question_.length}, finders_);
    const std::vector<Value> objections = objections_to(downtime.window);
    const Message from = in_words(downtime.window.from);
    const Message to = in_words(downtime.window.to);
    report_.verdict.add(objections.empty()
                            ? say("The proposed window from {from} to {to} is allowed.", from, to)
                            : say("The proposed window from {from} to {to} is NOT ALLOWED: {reasons}.", from,
                                  to, joined(objections, "; ")));
    report_.verdict.add(harms_in_words(downtime));
    tables_.add(0, downtime);
    const auto [cut, delayed, missed] = downtime.runs;
    for (const NamedValue& figure : std::vector<NamedValue>{
             {"schedule.proposed_objections", say("Rules that the proposed window breaks"),
              std::ssize(objections)},
             {"schedule.proposed_cut", say("Runs that it cuts"), cut},
             {"schedule.proposed_delayed", say("Runs that it delays"), delayed},
             {"schedule.proposed_critical", say("Critical jobs that it hits"), downtime.critical_jobs}})
      report_.metrics.push_back({figure, {}, Metric::Rank::in_a_table, Metric::Basis::calculated});
  }

  void add_the_best() && {
    constexpr std::size_t most_windows = 5;
    const std::vector<Interval> best = WindowFinder::best(
        finders_, most_windows, [&](Interval window) { return objections_to(window).empty(); });
    for (std::int64_t number = 1; const Interval window : best) {
      const Downtime downtime(window, finders_);
      if (number == 1)
        report_.verdict.add(say("The best window begins on {start}.", in_words(window.from)))
            .add(harms_in_words(downtime));
      tables_.add(number++, downtime);
    }
    if (best.empty()) report_.verdict.add(why_no_window());
    report_.metrics.push_back({{"schedule.window_start", say("Best window"),
                                best.empty() ? Value() : clock_.time(best.front().from)},
                               window_section,
                               Metric::Rank::headline,
                               Metric::Basis::calculated});
    std::move(tables_).put_into(report_);
  }

 private:
  /// With its system, if there are several.
  Message of(const WindowSystem& system, const Value& what) const {
    return systems_.size() == 1 ? joined({what}, "") : say("{system}: {what}", system.name, what);
  }

  Message in_words(UtcTime time) const { return with_day_name(clock_.data.local(time)); }

  /// They include the day after the proposed start.
  Interval starts_to_search() const {
    constexpr Seconds furthest = 180 * one_day;
    const UtcTime proposed = question_.proposed;
    if (proposed && (proposed < clock_.now || proposed > clock_.now + furthest))
      throw Failure(
          {.value = format_time(clock_.data.local(proposed)),
           .cause = say("the proposed window must begin within 180 days after the as-of time, {now}",
                        clock_.time(clock_.now)),
           .remedy = say("Check its date."),
           .setting = options::window_start.message()});
    UtcTime first = clock_.now;
    for (const WindowSystem& system : systems_) first = std::max(first, clock_.now + system.rules.notice);
    return {first, std::max(first + question_.days * one_day, proposed + one_day)};
  }

  void add_finder(const WindowSystem& system) try {
    const Context& context = system.context;
    Report own;
    warn_of_unknown_jobs(context.data, context.facts.system.jobs.duties, own);
    finders_.emplace_back(context, runs_until(starts_.to + question_.length, context, own), question_.length,
                          starts_);
    for (Diagnostic& warning : own.warnings) warning.cause = of(system, warning.cause);
    for (Gap& gap : own.gaps) gap.question = of(system, gap.question);
    if (&system != &systems_.front()) own.assumptions.clear();
    if (const Message rules = rules_in_words(system.rules); !rules.empty())
      own.assumptions.push_back(of(system, rules));
    report_.add(std::move(own));
  } catch (const Failure& failure) {
    Diagnostic fault = failure.diagnostic();
    fault.cause = of(system, fault.cause);
    throw Failure(std::move(fault));
  }

  /// The rules that a window breaks, in words.
  std::vector<Value> objections_to(Interval window) const {
    std::vector<Value> objections;
    for (const WindowSystem& system : systems_) {
      const WindowRules& rules = system.rules;
      const LocalTime from = system.context.data.local(window.from);
      const LocalTime to = system.context.data.local(window.to);
      const auto object = [&](const Message& why) { objections.emplace_back(of(system, why)); };
      if (!rules.allows(from, to))
        object(say("it is not within the allowed times ({times})", rules.allowed_in_words()));
      if (const Freeze* freeze = rules.freeze_during(from, to))
        object(say("it falls in the freeze of {days}", *freeze));
      if (window.from < clock_.now + rules.notice)
        object(say("it gives less than {notice} of notice", Value::seconds(rules.notice)));
    }
    return objections;
  }

  Message harms_in_words(const Downtime& downtime) const {
    const auto [cut, delayed, missed] = downtime.runs;
    Message words = say(
        "It cuts {cut:# run|# runs}, delays {delayed}, and hits {critical:# critical job|# critical jobs}.",
        cut, delayed, downtime.critical_jobs);
    std::vector<Value> critical;
    std::vector<Value> late;
    std::vector<Value> lapsing;
    for (std::size_t i = 0; i < systems_.size(); ++i) {
      for (const auto& [key, entry] : downtime.by_system[i].jobs) {
        const auto& [is_ordinary, harm, job] = key;
        if (!is_ordinary && harm == Harm::cut) critical.emplace_back(of(systems_[i], job));
      }
      for (const std::string& job : downtime.by_system[i].late_jobs) late.emplace_back(of(systems_[i], job));
      for (const std::string& job : downtime.by_system[i].lapsing_jobs)
        lapsing.emplace_back(of(systems_[i], job));
    }
    if (!critical.empty()) words.add(say("Of the critical jobs, it cuts {jobs}.", listed(critical, 3)));
    if (!late.empty()) words.add(say("These jobs would miss their deadline: {jobs}.", listed(late, 5)));
    if (!lapsing.empty())
      words.add(say("These jobs would pass their latest start, and must be planned again: {jobs}.",
                    listed(lapsing, 5)));
    return words;
  }

  Message why_no_window() const {
    const auto is_within_hours = [&](Interval window) {
      return std::all_of(systems_.begin(), systems_.end(), [&](const WindowSystem& system) {
        return system.rules.allows(system.context.data.local(window.from),
                                   system.context.data.local(window.to));
      });
    };
    std::vector<Value> times;
    for (const WindowSystem& system : systems_) {
      if (!system.rules.allowed.empty()) times.emplace_back(of(system, system.rules.allowed_in_words()));
    }
    Message words = say("No window of {length} can begin from {from} to {to}.",
                        Value::seconds(question_.length), in_words(starts_.from), in_words(starts_.to));
    return words.add(
        WindowFinder::best(finders_, 1, is_within_hours).empty()
            ? say("None that begins at a quarter of an hour fits into the allowed times ({times}).",
                  joined(times, "; "))
            : say("Each would fall in a freeze. Look further ahead with {days}.", options::days));
  }

  const std::vector<WindowSystem>& systems_;
  const WindowQuestion& question_;
  Report& report_;
  const Context& clock_ = systems_.front().context;
  const Interval starts_ = starts_to_search();
  std::vector<WindowFinder> finders_;
  WindowTables tables_{systems_, question_};
};

}  // namespace

void analyse_windows(const std::vector<WindowSystem>& systems, const WindowQuestion& question,
                     Report& report) {
  WindowSearch search(systems, question, report);
  if (question.proposed) search.check_proposal();
  std::move(search).add_the_best();
  report.assumptions.push_back(
      say("A run of unknown length counts as active for {time}, unless the config gives its {runtime}.",
          Value::seconds(unknown_runtime), SettingName{"runtime", say("runtime")}));
  report.assumptions.emplace_back(
      say("The windows go by background jobs alone. Users and interfaces may rule one out."));
}

}  // namespace basiscope
