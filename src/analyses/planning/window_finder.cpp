#include "planning/window_finder.hpp"

#include <algorithm>
#include <numeric>

#include "schedule/chains.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

constexpr Seconds grid = 15 * one_minute;

/// An ad hoc run only stands for load, so none of those counts.
bool is_open_ended(const ExpectedRun& run) {
  return run.lacks_runtime && run.basis != ExpectedRun::Basis::ad_hoc;
}

Seconds may_last(const ExpectedRun& run) {
  return std::max(run.long_runtime, is_open_ended(run) ? unknown_runtime : 0);
}

/// A start window keeps its length in each repeat.
UtcTime last_start_of(const ExpectedRun& run, const Snapshot& data) {
  const Seconds window = data.definition(*run.like).start_window;
  return window > 0 ? run.busy.from + window : UtcTime::max();
}

}  // namespace

std::vector<WindowFinder::Stake> WindowFinder::stakes_of(const Facts& facts) {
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

WindowFinder::WindowFinder(const Context& context, std::vector<ExpectedRun> runs, Seconds length,
                           Interval starts)
    : context_(context),
      runs_(std::move(runs)),
      length_(length),
      first_(starts.from + (grid - starts.from.seconds() % grid) % grid),
      costs_(static_cast<std::size_t>(std::max<Seconds>(0, (starts.to - first_ + grid - 1) / grid)) + 1) {
  // When each job last starts, by the index of its name. Few run in a second client.
  std::vector<std::pair<Name, UtcTime>> in_first_client(context.data.names.size());
  std::map<std::pair<Name, Name>, UtcTime> in_other_clients;
  for (const ExpectedRun& run : runs_) {
    const Name client = context.data.definition(*run.like).client;
    auto& [first_client, start] = in_first_client[index_of(run.like->name)];
    if (!start) first_client = client;
    add_costs(run, std::exchange(client == first_client ? start : in_other_clients[{run.like->name, client}],
                                 run.busy.from));
  }
  costs_.pop_back();
  std::partial_sum(costs_.begin(), costs_.end(), costs_.begin());
}

std::vector<Interval> WindowFinder::best(const std::vector<WindowFinder>& systems, std::size_t count,
                                         const std::function<bool(Interval)>& is_allowed) {
  const Seconds length = systems.front().length_;
  std::vector<std::int64_t> costs(systems.front().costs_.size());
  for (const WindowFinder& system : systems)
    std::transform(costs.begin(), costs.end(), system.costs_.begin(), costs.begin(), std::plus());
  std::vector<std::size_t> order(costs.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return costs[a] < costs[b]; });
  std::vector<Interval> windows;
  for (const std::size_t slot : order) {
    const UtcTime start = systems.front().first_ + static_cast<Seconds>(slot) * grid;
    if (windows.size() < count && is_allowed({start, start + length}) &&
        std::none_of(windows.begin(), windows.end(),
                     [&](Interval each) { return std::abs(each.from - start) < length; }))
      windows.push_back({start, start + length});
  }
  return windows;
}

bool WindowFinder::misses_deadline(const ExpectedRun& run, Interval window) const {
  const UtcTime begin = run.chain_start ? run.chain_start : run.busy.from;
  if (begin >= window.to || run.busy.to <= window.from || run.basis == ExpectedRun::Basis::ad_hoc)
    return false;
  const std::optional<Seconds> deadline =
      duty_of(context_.data.names[run.like->name], context_.facts.system.jobs.duties).deadline;
  const Seconds held_up = window.to - std::max(begin, window.from);
  return deadline &&
         held_up > (*deadline - context_.data.local(run.busy.to).time_of_day() + one_day) % one_day;
}

Harms WindowFinder::harms_of(Interval window) const {
  Harms harms{window};
  std::set<std::pair<Name, Name>> seen;
  for (const ExpectedRun& run : runs_) {
    if (misses_deadline(run, window)) harms.late_jobs.insert(job_label(*run.like, context_.data));
    if (run.busy.from >= window.to) continue;
    const bool is_cut = run.busy.from < window.from && run.busy.from + may_last(run) > window.from;
    if (run.basis == ExpectedRun::Basis::ad_hoc || (run.busy.from < window.from && !is_cut)) continue;
    const JobDefinition& definition = context_.data.definition(*run.like);
    const bool is_first = is_cut || seen.emplace(run.like->name, definition.client).second;
    const bool lapses = !is_cut && last_start_of(run, context_.data) < window.to;
    if (lapses) harms.lapsing_jobs.insert(job_label(*run.like, context_.data));
    const Harm harm = is_cut                                            ? Harm::cut
                      : !lapses && (is_first || definition.period == 0) ? Harm::delayed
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

bool WindowFinder::is_critical(const ExpectedRun& run) const {
  return stakes_[index_of(run.like->name)] != Stake::none ||
         context_.data.names[context_.data.definition(*run.like).job_class] == "A";
}

void WindowFinder::add_cost(UtcTime after, UtcTime until, std::int64_t cost) {
  const auto slot_after = [&](UtcTime time) {
    return static_cast<std::size_t>(
        std::clamp<Seconds>(time < first_ ? 0 : (time - first_) / grid + 1, 0, std::ssize(costs_) - 1));
  };
  if (after >= until) return;
  costs_[slot_after(after)] += cost;
  costs_[slot_after(until)] -= cost;
}

/// In minutes of work, roughly. To cut a run costs most, and a run that its job's next makes up for least.
/// One of unknown length weighs as an hour's work.
void WindowFinder::add_costs(const ExpectedRun& run, UtcTime previous) {
  const Stake stake = stakes_[index_of(run.like->name)];
  const std::int64_t weight = stake == Stake::critical                  ? 1000
                              : stake == Stake::deadline                ? 100
                              : is_critical(run)                        ? 20
                              : run.basis == ExpectedRun::Basis::ad_hoc ? 1
                                                                        : 4;
  const std::int64_t minutes =
      std::max(run.busy.to - run.busy.from, is_open_ended(run) ? one_hour : 0) / one_minute;
  add_cost(run.busy.from, run.busy.from + (may_last(run) - 1), weight * (30 + 3 * minutes));
  if (run.basis == ExpectedRun::Basis::active) return;
  add_cost(run.busy.from - length_, run.busy.from, weight * (1 + minutes));
  add_cost(std::max(previous, run.busy.from - length_), run.busy.from, weight * 10);
  // A run that lapses ends its series, and must be planned again by hand. That is as bad as to cut it.
  add_cost(last_start_of(run, context_.data) - length_, run.busy.from, weight * (30 + 3 * minutes));
}

}  // namespace basiscope
