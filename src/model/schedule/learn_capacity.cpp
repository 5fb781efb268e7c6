#include "schedule/learn_capacity.hpp"

#include <utility>

namespace basiscope {
namespace {

using Levels = Capacity::ByStep<std::int64_t>;

/// The most jobs that ran just after a start.
struct Peaks {
  Levels class_a{};
  Levels others{};
};

Peaks peaks_of(const ServerLoad& server, const Zone& zone) {
  constexpr std::size_t most_starts = 100'000;
  Peaks peaks;
  server.visit_starts(most_starts, [&](UtcTime start, std::int64_t lasting) {
    const bool class_a =
        std::binary_search(server.class_a_starts.begin(), server.class_a_starts.end(), start);
    std::int64_t& peak = (class_a ? peaks.class_a : peaks.others)[Capacity::step_of(zone.to_local(start))];
    peak = std::max(peak, lasting);
  });
  return peaks;
}

/// For each step, the fewest jobs that ran while one waited for a process. 0 where none did.
Levels limits_of(const ServerLoad& server, const Peaks& peaks, const Zone& zone) {
  constexpr std::size_t most_waits = 20'000;
  constexpr std::size_t fewest_waits = 3;
  Levels limits{};
  std::size_t telling = 0;
  for (const Interval wait : std::span(server.waits).last(std::min(most_waits, server.waits.size()))) {
    const bool handed_over = server.end_of_nth_last(1, wait) >= wait.to - one_minute;
    const bool at_a_switch = wait.to.seconds() % Capacity::step < 2 * one_minute &&
                             server.lasting_at(wait.to) > server.busy_at(wait.to - 2 * one_minute) + 1;
    if (!handed_over && !at_a_switch) continue;
    std::vector<std::pair<std::size_t, std::int64_t>> levels;
    for (UtcTime from = std::max(wait.from, wait.to - one_day); from < wait.to;) {
      const UtcTime to = std::min(wait.to, from + (Capacity::step - from.seconds() % Capacity::step));
      if (to - from >= one_minute)
        levels.emplace_back(Capacity::step_of(zone.to_local(from)), server.busy_at(from + (to - from) / 2));
      from = to;
    }
    // A wait during which the server had room is no sign of its limit.
    const auto full =
        static_cast<std::size_t>(std::count_if(levels.begin(), levels.end(), [&](const auto& each) {
          return each.second >= std::max<std::int64_t>(1, peaks.others[each.first]);
        }));
    if (full == 0 || full * 5 < levels.size() * 4) continue;
    ++telling;
    for (const auto& [step, level] : levels) {
      if (level >= std::max<std::int64_t>(1, peaks.others[step]))
        limits[step] = limits[step] == 0 ? level : std::min(limits[step], level);
    }
  }
  return telling < fewest_waits ? Levels() : limits;
}

}  // namespace

std::optional<Capacity> learn_capacity(const ServerLoad& server, std::int64_t known, const Zone& zone) {
  if (server.waits.empty()) return std::nullopt;
  const Peaks peaks = peaks_of(server, zone);
  const Levels limits = limits_of(server, peaks, zone);
  if (std::none_of(limits.begin(), limits.end(),
                   [&](std::int64_t limit) { return limit > 0 && limit < known; }))
    return std::nullopt;

  Capacity learned;
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (limits[i] > 0)
      learned.reserved_for_a = std::max(learned.reserved_for_a, peaks.class_a[i] - limits[i]);
  }
  // Where no job waited, the limit before holds until more jobs are seen. Twice round, for the hours after
  // midnight.
  for (std::size_t day = 0; day < limits.size(); day += Capacity::steps_a_day) {
    std::int64_t processes = known;
    for (std::size_t turn = 0; turn < 2 * Capacity::steps_a_day; ++turn) {
      const std::size_t i = day + turn % Capacity::steps_a_day;
      const std::int64_t seen = peaks.others[i] + learned.reserved_for_a;
      if (limits[i] > 0) {
        processes = limits[i] + learned.reserved_for_a;
      } else if (seen > processes) {
        processes = std::max(known, seen);
      }
      learned.processes[i] = processes;
    }
  }
  return learned;
}

}  // namespace basiscope
