#include "planning/windows.hpp"

#include <algorithm>

#include "analysis/schedule_words.hpp"
#include "options/options.hpp"
#include "planning/calendar.hpp"
#include "planning/day_names.hpp"
#include "planning/window_finder.hpp"

namespace basiscope {
namespace {

constexpr Phrase window_section = say("Maintenance windows");
constexpr std::array harm_labels{say("cut"), say("delayed"), say("missed")};

/// The runs up to `until`. An export may be older than the as-of time, and a run of unknown length that was
/// due in between may still be active.
std::vector<ExpectedRun> runs_until(UtcTime until, const Context& context, Report& report) {
  Context earlier = context;
  earlier.now =
      std::min(context.now, std::max(context.now - unknown_runtime, AsOf(context.data).of(Area::jobs)));
  std::vector<ExpectedRun> runs = coming_runs(earlier, until - earlier.now, report);
  for (ExpectedRun& run : runs) {
    if (run.busy.from <= context.now && run.is_foreseen()) run.basis = ExpectedRun::Basis::active;
  }
  return runs;
}

/// The times at which a window may begin. They include the day after the proposed start.
Interval starts_to_search(const WindowQuestion& question, const Context& context) {
  constexpr Seconds furthest = 180 * one_day;
  if (question.proposed && (question.proposed < context.now || question.proposed > context.now + furthest))
    throw Failure({.value = format_time(context.data.local(question.proposed)),
                   .cause = say("the proposed window must begin within 180 days after the as-of time, {now}",
                                context.time(context.now)),
                   .remedy = say("Check its date."),
                   .setting = options::window_start.message()});
  const UtcTime first = context.now + question.rules.notice;
  return {first, std::max(first + question.days * one_day, question.proposed + one_day)};
}

/// The rules that a window breaks, in words.
std::vector<Value> objections_to(Interval window, const WindowRules& rules, const Context& context) {
  const LocalTime from = context.data.local(window.from);
  const LocalTime to = context.data.local(window.to);
  std::vector<Value> objections;
  if (!rules.allows(from, to))
    objections.emplace_back(say("it is not within the allowed times ({times})", rules.allowed_in_words()));
  if (const Freeze* freeze = rules.freeze_during(from, to))
    objections.emplace_back(say("it falls in the freeze of {days}", *freeze));
  if (window.from < context.now + rules.notice)
    objections.emplace_back(say("it gives less than {notice} of notice", Value::seconds(rules.notice)));
  return objections;
}

Message harms_in_words(const Harms& harms) {
  const auto [cut, delayed, missed] = harms.runs;
  Message words =
      say("It cuts {cut:# run|# runs}, delays {delayed}, and hits {critical:# critical job|# critical jobs}.",
          cut, delayed, harms.critical_jobs.size());
  std::vector<std::string> critical;
  for (const auto& [key, entry] : harms.jobs) {
    const auto& [is_ordinary, harm, job] = key;
    if (!is_ordinary && harm == Harm::cut) critical.push_back(job);
  }
  if (!critical.empty()) words.add(say("Of the critical jobs, it cuts {jobs}.", listed(critical, 3)));
  if (!harms.late_jobs.empty())
    words.add(say("These jobs would miss their deadline: {jobs}.", listed(harms.late_jobs, 5)));
  return words;
}

class WindowTables {
 public:
  WindowTables(const Context& context, const WindowQuestion& question) : context_(context) {
    const Value length = Value::seconds(question.length);
    windows_.title = question.proposed
                         ? say("The proposed window (0), and the best windows of {length}", length)
                         : say("The best windows of {length}", length);
  }

  /// `number` is 0 for the proposed window.
  void add(std::int64_t number, const Harms& harms) {
    const auto [cut, delayed, missed] = harms.runs;
    const LocalTime start = context_.data.local(harms.window.from);
    windows_.rows.push_back({Value::id(number), day_name_of(start), start, context_.time(harms.window.to),
                             context_.time(harms.stop - harms.stop.seconds() % one_minute), cut,
                             std::ssize(harms.critical_jobs), delayed, missed});
    for (const auto& [key, entry] : harms.jobs) {
      const auto& [is_ordinary, harm, job] = key;
      const auto [first, runs] = entry;
      const LocalTime due = context_.data.local(first->busy.from);
      jobs_.rows.push_back(
          {Value::id(number), job, harm_labels[static_cast<std::size_t>(harm)], runs, day_name_of(due), due,
           when(!is_ordinary, say("yes")),
           duty_of(context_.data.names[first->like->name], context_.facts.system.jobs.duties).owner,
           when(first->lacks_runtime, say("runtime unknown"))});
    }
  }

  void put_into(Report& report) && {
    report.main_tables = {windows_.id, jobs_.id};
    report.add(std::move(windows_));
    report.add(std::move(jobs_));
  }

 private:
  const Context& context_;
  Table windows_{
      "windows",
      window_section,
      {},
      {{"window", say("Window"), Unit::id},
       {"weekday", say("Weekday")},
       {"expected_start", say("From"), Unit::time},
       {"expected_end", say("To"), Unit::time},
       {"stop", say("Start no job from"), Unit::time},
       {"cut", say("Runs cut"), Unit::count},
       {"critical", say("Critical jobs"), Unit::count},
       {"delayed", say("Delayed"), Unit::count},
       {"missed", say("Missed"), Unit::count}},
      say("A run is cut if it may still be active, by its longer runtimes. If no job starts from the time "
          "given, it is delayed instead. That a periodic job makes up only one of its runs is unconfirmed.")};
  Table jobs_{
      "window_jobs",
      window_section,
      say("The jobs that each window hits, critical ones first"),
      {{"window", say("Window"), Unit::id},
       {"job", say("Job")},
       {"effect", say("Effect")},
       {"runs", say("Runs"), Unit::count},
       {"weekday", say("Weekday")},
       {"expected_start", say("First due"), Unit::time},
       {"critical", say("Critical")},
       {"owner", say("Owner")},
       {"remark", say("Remark")}},
      say("A job is critical if it, or one that follows it, is marked so or has a deadline. So is class A.")};
};

void check_proposal(const Harms& harms, const WindowRules& rules, const Context& context,
                    WindowTables& tables, Report& report) {
  const std::vector<Value> objections = objections_to(harms.window, rules, context);
  const Message from = with_day_name(context.data.local(harms.window.from));
  const Message to = with_day_name(context.data.local(harms.window.to));
  report.verdict.add(objections.empty()
                         ? say("The proposed window from {from} to {to} is allowed.", from, to)
                         : say("The proposed window from {from} to {to} is NOT ALLOWED: {reasons}.", from, to,
                               joined(objections, "; ")));
  report.verdict.add(harms_in_words(harms));
  tables.add(0, harms);
  const auto [cut, delayed, missed] = harms.runs;
  for (const NamedValue& figure :
       std::vector<NamedValue>{{"schedule.proposed_objections", say("Rules that the proposed window breaks"),
                                std::ssize(objections)},
                               {"schedule.proposed_cut", say("Runs that it cuts"), cut},
                               {"schedule.proposed_delayed", say("Runs that it delays"), delayed},
                               {"schedule.proposed_critical", say("Critical jobs that it hits"),
                                std::ssize(harms.critical_jobs)}})
    report.metrics.push_back({figure, {}, Metric::Rank::in_a_table, Metric::Basis::calculated});
}

Message why_no_window(const WindowFinder& finder, const WindowQuestion& question, Interval starts,
                      const Context& context) {
  const auto is_within_hours = [&](Interval window) {
    return question.rules.allows(context.data.local(window.from), context.data.local(window.to));
  };
  Message words =
      say("No window of {length} can begin from {from} to {to}.", Value::seconds(question.length),
          with_day_name(context.data.local(starts.from)), with_day_name(context.data.local(starts.to)));
  return words.add(
      finder.best(1, is_within_hours).empty()
          ? say("None that begins at a quarter of an hour fits into the allowed times ({times}).",
                question.rules.allowed_in_words())
          : say("Each would fall in a freeze. Look further ahead with {days}.", options::days));
}

void note_window_rules(const WindowRules& rules, Report& report) {
  std::vector<Value> freezes;
  freezes.reserve(rules.freezes.size());
  for (const Freeze& freeze : rules.freezes) freezes.emplace_back(freeze.message());
  Message words;
  if (!rules.allowed.empty()) words.add(say("A window must lie within {times}.", rules.allowed_in_words()));
  if (!freezes.empty()) words.add(say("There is a freeze on {days}.", joined(freezes, "; ")));
  if (rules.notice > 0) words.add(say("A window needs {notice} of notice.", Value::seconds(rules.notice)));
  if (!words.empty()) report.assumptions.push_back(words);
  report.assumptions.push_back(
      say("A run of unknown length counts as active for {time}, unless the config gives its {runtime}.",
          Value::seconds(unknown_runtime), SettingName{"runtime", say("runtime")}));
  report.assumptions.emplace_back(
      say("The windows go by background jobs alone. Users and interfaces may rule one out."));
}

}  // namespace

void analyse_windows(const Context& context, const WindowQuestion& question, Report& report) {
  constexpr std::size_t most_windows = 5;
  warn_of_unknown_jobs(context.data, context.facts.system.jobs.duties, report);
  const Interval starts = starts_to_search(question, context);
  const WindowFinder finder(context, runs_until(starts.to + question.length, context, report),
                            question.length, starts);
  WindowTables tables(context, question);
  if (question.proposed)
    check_proposal(finder.harms_of({question.proposed, question.proposed + question.length}), question.rules,
                   context, tables, report);
  const std::vector<Interval> best = finder.best(
      most_windows, [&](Interval window) { return objections_to(window, question.rules, context).empty(); });
  for (std::int64_t number = 1; const Interval window : best) {
    const Harms harms = finder.harms_of(window);
    if (number == 1) {
      report.verdict.add(
          say("The best window begins on {start}.", with_day_name(context.data.local(window.from))));
      report.verdict.add(harms_in_words(harms));
    }
    tables.add(number++, harms);
  }
  if (best.empty()) report.verdict.add(why_no_window(finder, question, starts, context));
  report.metrics.push_back({{"schedule.window_start", say("Best window"),
                             best.empty() ? Value() : context.time(best.front().from)},
                            window_section,
                            Metric::Rank::headline,
                            Metric::Basis::calculated});
  note_window_rules(question.rules, report);
  std::move(tables).put_into(report);
}

}  // namespace basiscope
