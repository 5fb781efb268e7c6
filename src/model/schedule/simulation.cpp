#include "schedule/simulation.hpp"

#include <algorithm>
#include <array>
#include <queue>

namespace basiscope {
namespace {

/// A time and the index of a request, which order as one number.
using Entry = std::uint64_t;
using Earliest = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

Entry entry_of(UtcTime time, std::size_t index) {
  return static_cast<Entry>(time.seconds()) << 32U | index;
}
UtcTime time_of(Entry entry) {
  return UtcTime(static_cast<Seconds>(entry >> 32U));
}
std::size_t request_of(Entry entry) {
  return static_cast<std::uint32_t>(entry);
}

class Scheduler {
 public:
  explicit Scheduler(const BatchModel& batch) : batch_(batch), requests_(batch.requests) {
    for (std::vector<Earliest>& of_class : queues_) of_class.resize(servers_ + 1);
    for (std::size_t i = requests_.size(); i-- > 0;) {
      const RunRequest& request = requests_[i];
      if (request.is_dropped) continue;
      if (request.after == RunRequest::none) {
        placed_[i].due = request.due;
        arrivals_.push_back(entry_of(request.due + request.lag, i));
      } else {
        next_sibling_[i] = std::exchange(first_successor_[static_cast<std::size_t>(request.after)],
                                         static_cast<std::int32_t>(i));
      }
    }
    if (!std::is_sorted(arrivals_.rbegin(), arrivals_.rend()))
      std::sort(arrivals_.rbegin(), arrivals_.rend());
  }

  std::vector<Placement> run() && {
    UtcTime last_event;
    while (!arrivals_.empty() || !successors_.empty() || !ends_.empty() ||
           (waiting_ > 0 && now_ - last_event < one_week)) {
      const UtcTime event = time_of(
          std::min({arrivals_.empty() ? never : arrivals_.back(), first_of(successors_), first_of(ends_)}));
      now_ = waiting_ > 0 ? std::min(event, next_change_) : event;
      if (now_ == event) last_event = now_;
      for (; time_of(first_of(ends_)) <= now_; ends_.pop()) finish(request_of(ends_.top()));
      for (; !arrivals_.empty() && time_of(arrivals_.back()) <= now_; arrivals_.pop_back())
        enqueue(request_of(arrivals_.back()));
      for (; time_of(first_of(successors_)) <= now_; successors_.pop())
        enqueue(request_of(successors_.top()));
      if (now_ >= next_change_) look_at_the_clock();
      for (std::size_t job_class = 0; job_class < queues_.size() && waiting_ > 0 && !is_down_; ++job_class)
        dispatch(job_class);
      if (now_ == UtcTime::max() - 1) break;
    }
    for (Placement& each : placed_) {
      if (each.due && !each.busy.from) each.busy = {now_, now_};
    }
    return std::move(placed_);
  }

 private:
  static constexpr Entry never = ~Entry{0};
  static Entry first_of(const Earliest& queue) { return queue.empty() ? never : queue.top(); }

  void look_at_the_clock() {
    next_change_ = now_ + (Capacity::step - now_.seconds() % Capacity::step);
    const std::size_t step = Capacity::step_of(batch_.zone->to_local(now_));
    for (std::size_t server = 0; server < servers_; ++server)
      processes_[server] = batch_.servers[server].processes[step];
    while (downtime_ != batch_.downtimes.end() && downtime_->to <= now_) ++downtime_;
    is_down_ = downtime_ != batch_.downtimes.end() && downtime_->from <= now_;
    if (downtime_ != batch_.downtimes.end())
      next_change_ = std::min(next_change_, is_down_ ? downtime_->to : downtime_->from);
  }

  void enqueue(std::size_t index) {
    const RunRequest& request = requests_[index];
    queues_[request.job_class]
           [request.target == RunRequest::none ? servers_ : static_cast<std::size_t>(request.target)]
               .push(entry_of(placed_[index].due, index));
    ++waiting_;
  }

  void finish(std::size_t index) {
    --busy_[static_cast<std::size_t>(placed_[index].server)];
    for (std::int32_t next = first_successor_[index]; next != RunRequest::none;
         next = next_sibling_[static_cast<std::size_t>(next)]) {
      const auto successor = static_cast<std::size_t>(next);
      placed_[successor].due = now_ + requests_[successor].pause;
      successors_.push(entry_of(
          std::min(placed_[successor].due + requests_[successor].lag, UtcTime::max() - 1), successor));
    }
  }

  void start_first(Earliest& queue, std::size_t server) {
    const std::size_t index = request_of(queue.top());
    queue.pop();
    --waiting_;
    ++busy_[server];
    placed_[index].busy = {now_, std::min(now_ + requests_[index].runtime, UtcTime::max() - 1)};
    placed_[index].server = static_cast<std::int32_t>(server);
    ends_.push(entry_of(placed_[index].busy.to, index));
  }

  void dispatch(std::size_t job_class) {
    const auto room = [&](std::size_t server) {
      return processes_[server] - busy_[server] -
             (job_class == 0 ? 0 : batch_.servers[server].reserved_for_a);
    };
    std::vector<Earliest>& queues = queues_[job_class];
    for (std::size_t server = 0; server < servers_; ++server) {
      while (!queues[server].empty() && room(server) > 0) start_first(queues[server], server);
    }
    while (!queues.back().empty() && servers_ > 0) {
      std::size_t best = 0;
      for (std::size_t server = 1; server < servers_; ++server)
        best = room(server) > room(best) ? server : best;
      if (room(best) <= 0) break;
      start_first(queues.back(), best);
    }
  }

  const BatchModel& batch_;
  const std::vector<RunRequest>& requests_;
  std::size_t servers_ = batch_.servers.size();
  std::vector<Placement> placed_ = std::vector<Placement>(requests_.size());
  std::vector<std::int32_t> first_successor_ = std::vector<std::int32_t>(requests_.size(), RunRequest::none);
  std::vector<std::int32_t> next_sibling_ = first_successor_;
  /// The earliest last.
  std::vector<Entry> arrivals_;
  Earliest successors_;
  Earliest ends_;
  /// By class, and then by target. The last is for runs without one.
  std::array<std::vector<Earliest>, 3> queues_;
  std::size_t waiting_ = 0;
  std::vector<std::int64_t> processes_ = std::vector<std::int64_t>(servers_);
  std::vector<std::int64_t> busy_ = processes_;
  std::vector<Interval>::const_iterator downtime_ = batch_.downtimes.begin();
  bool is_down_ = false;
  UtcTime now_;
  /// Of the operation mode, or between up and down.
  UtcTime next_change_;
};

}  // namespace

std::vector<Placement> BatchModel::simulate() const {
  return Scheduler(*this).run();
}

}  // namespace basiscope
