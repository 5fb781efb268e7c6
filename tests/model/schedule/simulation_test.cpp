#include "schedule/simulation.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

/// The scheduler's rules, applied to every run in every minute.
class NaiveScheduler {
 public:
  explicit NaiveScheduler(const BatchModel& batch) : batch_(batch) {}

  std::vector<Placement> run(UtcTime from) {
    for (now_ = from; now_ < from + one_day; now_ = now_ + one_minute) {
      for (std::size_t i = 0; i < placed_.size(); ++i) placed_[i].due = due_of(batch_.requests[i]);
      const bool is_down = std::any_of(batch_.downtimes.begin(), batch_.downtimes.end(),
                                       [&](Interval each) { return each.from <= now_ && now_ < each.to; });
      while (!is_down && start_one()) continue;
    }
    return placed_;
  }

 private:
  UtcTime due_of(const RunRequest& request) const {
    if (request.is_dropped) return {};
    if (request.after == RunRequest::none) return request.due;
    const UtcTime end = placed_[static_cast<std::size_t>(request.after)].busy.to;
    return end ? end + request.pause : end;
  }

  std::int64_t room(std::int32_t server, const RunRequest& request) const {
    const Capacity& capacity = batch_.servers[static_cast<std::size_t>(server)];
    if (request.target != RunRequest::none && request.target != server) return 0;
    return capacity.at(batch_.zone->to_local(now_)) - (request.job_class > 0 ? capacity.reserved_for_a : 0) -
           std::count_if(placed_.begin(), placed_.end(),
                         [&](const Placement& each) { return each.server == server && each.busy.to > now_; });
  }

  bool start_one() {
    std::vector<std::tuple<int, bool, UtcTime, std::size_t, std::int64_t, std::int32_t>> choices;
    for (std::size_t i = 0; i < placed_.size(); ++i) {
      const RunRequest& request = batch_.requests[i];
      if (!placed_[i].due || placed_[i].busy.from || placed_[i].due + request.lag > now_) continue;
      for (std::int32_t server = 0; server < std::ssize(batch_.servers); ++server) {
        if (room(server, request) > 0)
          choices.emplace_back(request.job_class, request.target == RunRequest::none, placed_[i].due, i,
                               -room(server, request), server);
      }
    }
    if (choices.empty()) return false;
    const auto [job_class, is_free, due, index, used, server] =
        *std::min_element(choices.begin(), choices.end());
    placed_[index] = {due, {now_, now_ + batch_.requests[index].runtime}, server};
    return true;
  }

  const BatchModel& batch_;
  std::vector<Placement> placed_ = std::vector<Placement>(batch_.requests.size());
  UtcTime now_;
};

}  // namespace

TEST(Scheduler, AgreesWithANaiveModel) {
  const Zone zone;
  // It runs into the weekend.
  const UtcTime from = zone.to_utc(march(6, 22));
  EXPECT_TRUE(rc::check([&] {
    const auto below = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
    const auto minutes = [&](int count) { return static_cast<std::uint32_t>(below(count) * 60); };
    BatchModel batch{.servers = std::vector<Capacity>(static_cast<std::size_t>(1 + below(3))), .zone = &zone};
    for (Capacity& server : batch.servers) {
      server.reserved_for_a = below(2);
      const std::array modes{below(3), below(3), below(3)};
      for (std::size_t step = 0; step < server.processes.size(); ++step)
        server.processes[step] = server.reserved_for_a + modes[step % 5 / 2] + (step % 5 == 0 ? 1 : 0);
    }
    if (const UtcTime down = from + minutes(200); below(2) == 0)
      batch.downtimes.push_back({down, down + 60 + minutes(40)});
    for (int count = 1 + below(30), i = 0; i < count; ++i) {
      batch.requests.push_back(
          {.due = from + minutes(180),
           .runtime = 60 + minutes(14),
           .after = i > 0 && below(3) == 0 ? below(i) : RunRequest::none,
           .pause = minutes(3),
           .lag = static_cast<std::uint16_t>(minutes(2)),
           .target = static_cast<std::int16_t>(below(3) == 0 ? below(static_cast<int>(batch.servers.size()))
                                                             : RunRequest::none),
           .job_class = static_cast<std::uint8_t>(below(3)),
           .is_dropped = below(20) == 0});
    }
    // The first request has no predecessor, so it can be moved.
    Variation variation{below(2)};
    BatchModel varied = batch;
    for (Capacity& server : varied.servers) {
      for (std::int64_t& processes : server.processes) processes += variation.more_processes;
    }
    if (below(2) == 0 && !batch.requests[0].is_dropped) {
      varied.requests[0].due = from + minutes(180);
      variation.moved.emplace_back(0, varied.requests[0].due);
    }
    const std::vector<Placement> expected = NaiveScheduler(varied).run(from);
    const std::vector<Placement> placed = batch.simulate(variation);
    for (std::size_t i = 0; i < placed.size(); ++i) {
      RC_PRE(!expected[i].due || expected[i].busy.from);
      RC_ASSERT(placed[i].due.seconds() == expected[i].due.seconds());
      RC_ASSERT(placed[i].busy.from.seconds() == expected[i].busy.from.seconds());
      RC_ASSERT(placed[i].server == expected[i].server);
    }
  }));
}

}  // namespace basiscope::test
