#include <algorithm>
#include <numeric>

#include "analysis/schedule_words.hpp"
#include "planning/calendar.hpp"
#include "schedule/chains.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

constexpr Phrase window_section = say("Maintenance windows");
constexpr Seconds grid = 15 * one_minute;

/// What a downtime does to the runs of one job, the worst first.
enum class Harm { cut, delayed, missed };
constexpr std::array harm_labels{say("cut"), say("delayed"), say("missed")};

/// What the config says of a job, or of one that follows it: to hold a job up is to hold up all of those.
enum class Stake : std::uint8_t { none, deadline, critical };

/// By the index of a job's name.
std::vector<Stake> stakes_of(const Facts& facts) {
  const Snapshot& data = facts.data;
  std::vector<Stake> own(data.names.size());
  if (facts.system.jobs.duties.empty()) return own;
  for (const JobRuns runs : data.jobs) {
    const JobDuty duty = duty_of(data.names[runs.front().name], facts.system.jobs.duties);
    own[index_of(runs.front().name)] = duty.critical   ? Stake::critical
                                       : duty.deadline ? Stake::deadline
                                                       : Stake::none;
  }
  const Chains& chains = facts.get<Chains>();
  std::vector<Stake> stakes = own;
  for (const JobRuns runs : data.jobs) {
    Stake& stake = stakes[index_of(runs.front().name)];
    for (const JobRun& run : runs.last(std::min<std::size_t>(runs.size(), 3))) {
      for (const JobRun* next : chains.after(run)) stake = std::max(stake, own[index_of(next->name)]);
    }
  }
  return stakes;
}

/// What a downtime does to all jobs.
struct Harms {
  Interval window;
  /// If no job starts from then on, none is cut but those that are active already.
  UtcTime stop = window.from;
  /// By `Harm`.
  std::array<std::int64_t, harm_labels.size()> runs{};
  std::set<Name> critical_jobs;
  /// By whether the job is ordinary, the harm and the job: its first such run, and their number.
  std::map<std::tuple<bool, Harm, std::string>, std::pair<const ExpectedRun*, std::int64_t>> jobs;
};

class WindowFinder {
 public:
  WindowFinder(const Context& context, std::vector<ExpectedRun> runs, Seconds length, Seconds reach)
      : context_(context),
        runs_(std::move(runs)),
        length_(length),
        first_(context.now + (grid - context.now.seconds() % grid) % grid),
        costs_(
            static_cast<std::size_t>(std::max<Seconds>(0, (context.now + reach - first_ + grid - 1) / grid)) +
            1) {
    // When each job last starts, by the index of its name. Few run in a second client.
    std::vector<std::pair<Name, UtcTime>> in_first_client(context.data.names.size());
    std::map<std::pair<Name, Name>, UtcTime> in_other_clients;
    for (const ExpectedRun& run : runs_) {
      const Name client = context.data.definition(*run.like).client;
      auto& [first_client, start] = in_first_client[index_of(run.like->name)];
      if (!start) first_client = client;
      add_costs(run,
                std::exchange(client == first_client ? start : in_other_clients[{run.like->name, client}],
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

  Harms harms_of(Interval window) const {
    Harms harms{window};
    std::set<std::pair<Name, Name>> seen;
    for (const ExpectedRun& run : runs_) {
      if (run.busy.from >= window.to) break;
      const bool is_cut = run.busy.from < window.from && run.busy.from + run.long_runtime > window.from;
      if (run.basis == ExpectedRun::Basis::ad_hoc || (run.busy.from < window.from && !is_cut)) continue;
      const JobDefinition& definition = context_.data.definition(*run.like);
      const bool is_first = is_cut || seen.emplace(run.like->name, definition.client).second;
      const Harm harm = is_cut                               ? Harm::cut
                        : is_first || definition.period == 0 ? Harm::delayed
                                                             : Harm::missed;
      const bool matters = is_critical(run);
      ++harms.jobs.try_emplace({!matters, harm, job_label(*run.like, context_.data)}, &run, 0)
            .first->second.second;
      ++harms.runs[static_cast<std::size_t>(harm)];
      if (matters) harms.critical_jobs.insert(run.like->name);
      if (is_cut && run.basis != ExpectedRun::Basis::active) harms.stop = std::min(harms.stop, run.busy.from);
    }
    return harms;
  }

 private:
  bool is_critical(const ExpectedRun& run) const {
    return stakes_[index_of(run.like->name)] != Stake::none ||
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
  void add_costs(const ExpectedRun& run, UtcTime previous) {
    const Stake stake = stakes_[index_of(run.like->name)];
    const std::int64_t weight = stake == Stake::critical                  ? 1000
                                : stake == Stake::deadline                ? 100
                                : is_critical(run)                        ? 20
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
  std::vector<Stake> stakes_ = stakes_of(context_.facts);
};

}  // namespace

void analyse_windows(const Context& context, Seconds length, std::int64_t days, Report& report) {
  constexpr std::size_t most_windows = 5;
  const std::vector<JobDuty>& duties = context.facts.system.jobs.duties;
  warn_of_unknown_jobs(context.data, duties, report);
  const WindowFinder finder(context, coming_runs(context, days * one_day + length, report), length,
                            days * one_day);
  Table windows{
      "windows",
      window_section,
      say("The best windows of {length}", Value::seconds(length)),
      {{"window", say("Window"), Unit::id},
       {"expected_start", say("From"), Unit::time},
       {"expected_end", say("To"), Unit::time},
       {"stop", say("Start no job from"), Unit::time},
       {"cut", say("Runs cut"), Unit::count},
       {"delayed", say("Delayed"), Unit::count},
       {"missed", say("Missed"), Unit::count},
       {"critical", say("Critical jobs"), Unit::count}},
      say("A run is cut if it may still be active, by its longer runtimes. If no job starts from the time "
          "given, it is delayed instead. That a periodic job makes up only one of its runs is unconfirmed.")};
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
  for (const Interval window : finder.best(most_windows)) {
    const Harms harms = finder.harms_of(window);
    const auto [cut, delayed, missed] = harms.runs;
    const Value start = context.time(window.from);
    if (windows.rows.empty()) {
      report.verdict =
          say("The best window begins at {start}. It cuts {cut:# run|# runs}, delays {delayed}, and hits "
              "{critical:# critical job|# critical jobs}.",
              start, cut, delayed, harms.critical_jobs.size());
      report.metrics.push_back({{"schedule.window_start", say("Best window"), start},
                                window_section,
                                Metric::Rank::headline,
                                Metric::Basis::calculated});
    }
    const Value rank = Value::id(std::ssize(windows.rows) + 1);
    windows.rows.push_back({rank, start, context.time(window.to),
                            context.time(harms.stop - harms.stop.seconds() % one_minute), cut, delayed,
                            missed, std::ssize(harms.critical_jobs)});
    for (const auto& [key, entry] : harms.jobs) {
      const auto& [is_ordinary, harm, job] = key;
      const auto [first, runs] = entry;
      jobs.rows.push_back({rank, job, harm_labels[static_cast<std::size_t>(harm)], runs,
                           context.time(first->busy.from), when(!is_ordinary, say("yes")),
                           duty_of(context.data.names[first->like->name], duties).owner});
    }
  }
  report.assumptions.emplace_back(
      say("The windows go by background jobs alone. Users and interfaces may rule one out."));
  report.main_tables = {windows.id, jobs.id};
  report.add(std::move(windows));
  report.add(std::move(jobs));
}

}  // namespace basiscope
