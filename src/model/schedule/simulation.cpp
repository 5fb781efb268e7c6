#include "schedule/simulation.hpp"

#include <algorithm>
#include <array>
#include <queue>

namespace basiscope {
namespace {

/// A time and the index of a request, which order as one number.
using Entry = std::uint64_t;
using Earliest = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

constexpr Entry never = ~Entry{0};

Entry entry_of(UtcTime time, std::size_t index) {
  return static_cast<Entry>(time.seconds()) << 32U | index;
}
UtcTime time_of(Entry entry) {
  return UtcTime(static_cast<Seconds>(entry >> 32U));
}
std::size_t request_of(Entry entry) {
  return static_cast<std::uint32_t>(entry);
}

/// The requests that have no predecessor, in the order in which the scheduler sees them. Most are in that
/// order already, so only the others are listed and sorted.
class Arrivals {
 public:
  /// It sets when each of them is due in `placed`.
  Arrivals(const std::vector<RunRequest>& requests, const DueTimes& moved, std::vector<Placement>& placed)
      : requests_(requests), is_in_order_(requests.size()) {
    for (const auto& [index, due] : moved) placed[index].due = due;
    Entry latest = 0;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (requests[i].is_dropped || requests[i].after != RunRequest::none) continue;
      const bool is_moved = static_cast<bool>(placed[i].due);
      if (!is_moved) placed[i].due = requests[i].due;
      const Entry entry = entry_of(placed[i].due + requests[i].lag, i);
      if (is_moved || entry < latest) {
        others_.push_back(entry);
      } else {
        is_in_order_[i] = true;
        latest = entry;
      }
    }
    std::sort(others_.begin() + 1, others_.end(), std::greater<>());
    advance();
  }

  /// `never` if none is left.
  Entry first() const { return std::min(in_order_, others_.back()); }

  void pop() { in_order_ < others_.back() ? advance() : others_.pop_back(); }

 private:
  void advance() {
    while (next_ < requests_.size() && !is_in_order_[next_]) ++next_;
    in_order_ =
        next_ < requests_.size() ? entry_of(requests_[next_].due + requests_[next_].lag, next_) : never;
    ++next_;
  }

  const std::vector<RunRequest>& requests_;
  std::vector<bool> is_in_order_;
  std::size_t next_ = 0;
  Entry in_order_ = never;
  /// The earliest last.
  std::vector<Entry> others_{never};
};

class Scheduler {
 public:
  Scheduler(const BatchModel& batch, const Variation& variation)
      : batch_(batch),
        requests_(batch.requests),
        more_processes_(variation.more_processes),
        arrivals_(requests_, variation.moved, placed_),
        downtime_(variation.without_downtimes ? batch.downtimes.end() : batch.downtimes.begin()) {
    for (std::vector<Earliest>& of_class : queues_) of_class.resize(servers_ + batch.groups.size() + 1);
    for (std::size_t i = requests_.size(); i-- > 0;) {
      const RunRequest& request = requests_[i];
      if (request.is_dropped || request.after == RunRequest::none) continue;
      if (first_successor_.empty())
        first_successor_ = next_sibling_ = std::vector<std::int32_t>(requests_.size(), RunRequest::none);
      next_sibling_[i] = std::exchange(first_successor_[static_cast<std::size_t>(request.after)],
                                       static_cast<std::int32_t>(i));
    }
  }

  std::vector<Placement> run() && {
    UtcTime last_event;
    while (arrivals_.first() != never || !successors_.empty() || !ends_.empty() ||
           (waiting_ > 0 && now_ - last_event < one_week)) {
      // An end that nothing can wait for is seen to at the next arrival.
      const bool ends_matter = waiting_ > 0 || !first_successor_.empty() || arrivals_.first() == never;
      const UtcTime event = time_of(
          std::min({arrivals_.first(), first_of(successors_), ends_matter ? first_of(ends_) : never}));
      now_ = waiting_ > 0 ? std::min(event, next_change_) : event;
      if (now_ == event) last_event = now_;
      for (; time_of(first_of(ends_)) <= now_; ends_.pop()) finish(request_of(ends_.top()));
      for (; arrivals_.first() != never && time_of(arrivals_.first()) <= now_; arrivals_.pop())
        enqueue(request_of(arrivals_.first()));
      for (; time_of(first_of(successors_)) <= now_; successors_.pop())
        enqueue(request_of(successors_.top()));
      if (now_ >= next_change_) look_at_the_clock();
      for (std::size_t job_class = 0; job_class < queues_.size() && waiting_ > 0 && !is_down_; ++job_class) {
        if (waiting_in_class_[job_class] > 0) dispatch(job_class);
      }
      if (now_ == UtcTime::max() - 1) break;
    }
    for (Placement& each : placed_) {
      if (each.due && !each.busy.from) each.busy = {now_, now_};
    }
    return std::move(placed_);
  }

 private:
  static Entry first_of(const Earliest& queue) { return queue.empty() ? never : queue.top(); }

  void look_at_the_clock() {
    next_change_ = now_ + (Capacity::step - now_.seconds() % Capacity::step);
    const LocalTime time = batch_.zone->to_local(now_);
    for (std::size_t server = 0; server < servers_; ++server)
      levels_[server] = batch_.servers[server].level_at(time);
    while (downtime_ != batch_.downtimes.end() && downtime_->to <= now_) ++downtime_;
    is_down_ = downtime_ != batch_.downtimes.end() && downtime_->from <= now_;
    if (downtime_ != batch_.downtimes.end())
      next_change_ = std::min(next_change_, is_down_ ? downtime_->to : downtime_->from);
  }

  void enqueue(std::size_t index) {
    const RunRequest& request = requests_[index];
    queues_[request.job_class][request.target == RunRequest::none ? servers_ + batch_.groups.size()
                                                                  : static_cast<std::size_t>(request.target)]
        .push(entry_of(placed_[index].due, index));
    ++waiting_;
    ++waiting_in_class_[request.job_class];
  }

  void finish(std::size_t index) {
    --busy_[static_cast<std::size_t>(placed_[index].server)];
    if (first_successor_.empty()) return;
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
    --waiting_in_class_[requests_[index].job_class];
    ++busy_[server];
    placed_[index].busy = {now_, std::min(now_ + requests_[index].runtime, UtcTime::max() - 1)};
    placed_[index].server = static_cast<std::int32_t>(server);
    ends_.push(entry_of(placed_[index].busy.to, index));
  }

  void dispatch(std::size_t job_class) {
    const auto room = [&](std::size_t server) {
      return levels_[server].processes + more_processes_ - busy_[server] -
             (job_class == 0 ? 0 : levels_[server].reserved);
    };
    std::vector<Earliest>& queues = queues_[job_class];
    for (std::size_t server = 0; server < servers_; ++server) {
      while (!queues[server].empty() && room(server) > 0) start_first(queues[server], server);
    }
    while (true) {
      // Of the queues for which a server has room, that whose first run was due first.
      Earliest* first = nullptr;
      std::size_t best = 0;
      for (std::size_t i = servers_; i < queues.size(); ++i) {
        if (queues[i].empty() || (first != nullptr && first->top() < queues[i].top())) continue;
        std::int64_t most_room = 0;
        for (std::size_t server = 0; server < servers_; ++server) {
          if (room(server) <= most_room || !batch_.may_run(requests_[request_of(queues[i].top())], server))
            continue;
          most_room = room(server);
          best = server;
          first = &queues[i];
        }
      }
      if (first == nullptr) return;
      start_first(*first, best);
    }
  }

  const BatchModel& batch_;
  const std::vector<RunRequest>& requests_;
  std::int64_t more_processes_;
  std::size_t servers_ = batch_.servers.size();
  std::vector<Placement> placed_ = std::vector<Placement>(requests_.size());
  Arrivals arrivals_;
  /// Both are empty if no request has a predecessor.
  std::vector<std::int32_t> first_successor_;
  std::vector<std::int32_t> next_sibling_;
  Earliest successors_;
  Earliest ends_;
  /// By class, and then by target. The last is for runs without one.
  std::array<std::vector<Earliest>, 3> queues_;
  std::size_t waiting_ = 0;
  std::array<std::size_t, 3> waiting_in_class_{};
  std::vector<Capacity::Level> levels_ = std::vector<Capacity::Level>(servers_);
  std::vector<std::int64_t> busy_ = std::vector<std::int64_t>(servers_);
  std::vector<Interval>::const_iterator downtime_;
  bool is_down_ = false;
  UtcTime now_;
  /// Of the operation mode, or between up and down.
  UtcTime next_change_;
};

}  // namespace

bool BatchModel::may_run(const RunRequest& request, std::size_t server) const {
  if (request.target == RunRequest::none) return true;
  const auto target = static_cast<std::size_t>(request.target);
  if (target < servers.size()) return target == server;
  const std::vector<std::size_t>& group = groups[target - servers.size()];
  return std::find(group.begin(), group.end(), server) != group.end();
}

std::vector<Placement> BatchModel::simulate(const Variation& variation) const {
  return Scheduler(*this, variation).run();
}

}  // namespace basiscope
