#include <fmt/format.h>
#include <algorithm>
#include <numeric>

#include "analysis/schedule_words.hpp"
#include "planning/calendar.hpp"
#include "schedule/deadline.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

constexpr Phrase window_section = say("Maintenance windows");
constexpr Seconds grid = 15 * one_minute;

/// What a downtime does to the runs of one job, the worst first.
enum class Harm { cut, delayed, missed };
constexpr std::array harm_labels{"cut", "delayed", "missed"};

class WindowFinder {
 public:
  WindowFinder(const Context& context, const JobSettings& settings, std::vector<ExpectedRun> runs,
               Seconds length, Seconds reach)
      : context_(context),
        runs_(std::move(runs)),
        length_(length),
        first_(context.now + (grid - context.now.seconds() % grid) % grid),
        costs_(
            static_cast<std::size_t>(std::max<Seconds>(0, (context.now + reach - first_ + grid - 1) / grid)) +
            1) {
    const Chains& chains = context.facts.get<Chains>();
    std::map<std::pair<Name, Name>, UtcTime> previous;
    for (const ExpectedRun& run : runs_) {
      const auto [duty, is_new] = duties_.try_emplace(run.like->name);
      if (is_new) duty->second = duty_with_successors(run.like->name, chains, settings);
      add_costs(run, duty->second,
                std::exchange(previous[{run.like->name, context.data.definition(*run.like).client}],
                              run.busy.from));
    }
    costs_.pop_back();
    std::partial_sum(costs_.begin(), costs_.end(), costs_.begin());
  }

  /// They do not overlap. Of equal ones, the earlier comes first.
  std::vector<Interval> best(std::size_t count) const {
    std::vector<std::size_t> order(costs_.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return costs_[a] < costs_[b]; });
    std::vector<Interval> windows;
    for (const std::size_t slot : order) {
      const UtcTime start = first_ + static_cast<Seconds>(slot) * grid;
      if (windows.size() < count && std::none_of(windows.begin(), windows.end(), [&](Interval each) {
            return std::abs(each.from - start) < length_;
          }))
        windows.push_back({start, start + length_});
    }
    return windows;
  }

  void describe(Interval window, Table& windows, Table& jobs) const {
    const Snapshot& data = context_.data;
    std::map<std::tuple<bool, Harm, std::string>, std::pair<const ExpectedRun*, std::int64_t>> harmed;
    std::set<std::pair<Name, Name>> seen;
    std::array<std::int64_t, harm_labels.size()> counts{};
    std::set<Name> critical;
    UtcTime stop = window.from;
    for (const ExpectedRun& run : runs_) {
      const bool is_cut = run.busy.from < window.from && run.busy.from + run.long_runtime > window.from;
      if (run.basis == ExpectedRun::Basis::ad_hoc || run.busy.from >= window.to ||
          (run.busy.from < window.from && !is_cut))
        continue;
      const JobDefinition& definition = data.definition(*run.like);
      const bool is_first = is_cut || seen.emplace(run.like->name, definition.client).second;
      const Harm harm = is_cut                               ? Harm::cut
                        : is_first || definition.period == 0 ? Harm::delayed
                                                             : Harm::missed;
      const bool matters = is_critical(run, duties_.at(run.like->name));
      auto& [first, count] =
          harmed.try_emplace({!matters, harm, job_label(*run.like, data)}, &run, 0).first->second;
      ++count;
      ++counts[static_cast<std::size_t>(harm)];
      if (matters) critical.insert(run.like->name);
      if (is_cut && run.basis != ExpectedRun::Basis::active) stop = std::min(stop, run.busy.from);
    }
    const Value rank = Value::id(std::ssize(windows.rows) + 1);
    windows.rows.push_back({rank, context_.time(window.from), context_.time(window.to),
                            context_.time(stop - stop.seconds() % one_minute), counts[0], counts[1],
                            counts[2], std::ssize(critical)});
    for (const auto& [key, entry] : harmed) {
      const auto& [is_ordinary, harm, job] = key;
      jobs.rows.push_back({rank, job, harm_labels[static_cast<std::size_t>(harm)], entry.second,
                           context_.time(entry.first->busy.from), is_ordinary ? "" : "yes",
                           duties_.at(entry.first->like->name).owner});
    }
  }

 private:
  /// To hold a job up is to hold up all that follow it.
  JobDuty duty_with_successors(Name job, const Chains& chains, const JobSettings& settings) const {
    const Snapshot& data = context_.data;
    JobDuty duty = duty_of(data.names[job], settings.duties);
    const JobRuns runs = data.runs_of(job);
    for (const JobRun& run : runs.last(std::min<std::size_t>(runs.size(), 3))) {
      for (const JobRun* next : chains.after(run)) {
        const JobDuty its = duty_of(data.names[next->name], settings.duties);
        duty.critical = duty.critical || its.critical;
        if (!duty.deadline) duty.deadline = its.deadline;
      }
    }
    return duty;
  }

  bool is_critical(const ExpectedRun& run, const JobDuty& duty) const {
    return duty.critical || duty.deadline ||
           context_.data.names[context_.data.definition(*run.like).job_class] == "A";
  }

  /// For the windows that begin after `after`, and up to `until`.
  void add_cost(UtcTime after, UtcTime until, std::int64_t cost) {
    const auto slot_after = [&](UtcTime time) {
      return static_cast<std::size_t>(
          std::clamp<Seconds>(time < first_ ? 0 : (time - first_) / grid + 1, 0, std::ssize(costs_) - 1));
    };
    if (after >= until) return;
    costs_[slot_after(after)] += cost;
    costs_[slot_after(until)] -= cost;
  }

  /// In minutes of work, roughly. To cut a run costs most, and a run that its job's next makes up for least.
  void add_costs(const ExpectedRun& run, const JobDuty& duty, UtcTime previous) {
    const std::int64_t weight = duty.critical                             ? 1000
                                : duty.deadline                           ? 100
                                : is_critical(run, duty)                  ? 20
                                : run.basis == ExpectedRun::Basis::ad_hoc ? 1
                                                                          : 4;
    const std::int64_t minutes = (run.busy.to - run.busy.from) / one_minute;
    add_cost(run.busy.from, run.busy.from + (run.long_runtime - 1), weight * (30 + 3 * minutes));
    if (run.basis == ExpectedRun::Basis::active) return;
    add_cost(run.busy.from - length_, run.busy.from, weight * (1 + minutes));
    add_cost(std::max(previous, run.busy.from - length_), run.busy.from, weight * 10);
  }

  const Context& context_;
  std::vector<ExpectedRun> runs_;
  Seconds length_;
  UtcTime first_;
  /// By the start of the window, in steps of `grid` from `first_`.
  std::vector<std::int64_t> costs_;
  std::map<Name, JobDuty> duties_;
};

}  // namespace

void analyse_windows(const Context& context, const JobSettings& settings, Seconds length, std::int64_t days,
                     Report& report) {
  constexpr std::size_t most_windows = 5;
  warn_of_unknown_jobs(context.data, settings.duties, report);
  const WindowFinder finder(context, settings, coming_runs(context, days * one_day + length, report), length,
                            days * one_day);
  Table windows{
      "windows",
      window_section,
      "The best windows of " + format_duration(length),
      {{"window", say("Window"), Unit::id},
       {"expected_start", say("From"), Unit::time},
       {"expected_end", say("To"), Unit::time},
       {"stop", say("Start no job from"), Unit::time},
       {"cut", say("Runs cut"), Unit::count},
       {"delayed", say("Delayed"), Unit::count},
       {"missed", say("Missed"), Unit::count},
       {"critical", say("Critical jobs"), Unit::count}},
      say("A run is cut if it may still be active, by its longer runtimes. If no job starts from the time "
          "given, "
          "it is delayed instead. That a periodic job makes up only one of its runs is unconfirmed.")};
  Table jobs{
      "window_jobs",
      window_section,
      say("The jobs that each window hits, critical ones first"),
      {{"window", say("Window"), Unit::id},
       {"job", say("Job")},
       {"effect", say("Effect")},
       {"runs", say("Runs"), Unit::count},
       {"expected_start", say("First due"), Unit::time},
       {"critical", say("Critical")},
       {"owner", say("Owner")}},
      say("A job is critical if it, or one that follows it, is marked so or has a deadline. So is class A.")};
  for (const Interval window : finder.best(most_windows)) finder.describe(window, windows, jobs);
  const Row& best = windows.rows.front();
  report.verdict =
      fmt::format("The best window begins at {}. It cuts {}, delays {}, and hits {}.", best[1].display(),
                  counted(std::get<std::int64_t>(best[4].data), "run"), best[5].display(),
                  counted(std::get<std::int64_t>(best[7].data), "critical job"));
  report.metrics.push_back({{"schedule.window_start", say("Best window"), best[1]},
                            window_section,
                            Metric::Rank::headline,
                            Metric::Basis::calculated});
  report.assumptions.emplace_back(
      "The windows go by background jobs alone. Users and interfaces may rule one out.");
  report.main_tables = {windows.id, jobs.id};
  report.add(std::move(windows));
  report.add(std::move(jobs));
}

}  // namespace basiscope
