#include "jobs/load_profile.hpp"

namespace basiscope {

LoadProfile::LoadProfile(const Facts& facts) {
  const Occupancy& occupancy = facts.get<Occupancy>();
  const Interval window = occupancy.window();
  if (!window.from) return;
  const UtcTime from(window.from.seconds() / step * step);
  const auto count = static_cast<std::size_t>((window.to - from + step - 1) / step);
  std::vector<double> busy(count);
  for (const ServerLoad& load : occupancy.servers()) {
    const std::vector<double> part = load.mean_busy(from, step, count);
    std::transform(busy.begin(), busy.end(), part.begin(), busy.begin(), std::plus());
  }
  for (std::size_t i = 0; i < count; ++i) {
    const LocalTime time = facts.data.local(from + static_cast<Seconds>(i) * step);
    const Seconds of_week = time.weekday() * one_day + time.time_of_day();
    for (Mean* mean : {&by_hour_of_week_[static_cast<std::size_t>(of_week / one_hour)],
                       &by_step_of_day_[static_cast<std::size_t>(time.time_of_day() / step)]}) {
      mean->sum += busy[i];
      ++mean->count;
    }
  }
}

std::optional<double> LoadProfile::at(int weekday, int hour) const {
  const Mean& mean = by_hour_of_week_[static_cast<std::size_t>(weekday * one_day / one_hour + hour)];
  return mean.count == 0 ? std::nullopt : std::optional(mean.sum / mean.count);
}

std::optional<LoadProfile::Slot> LoadProfile::quiet_slot(Seconds length, Seconds near) const {
  // Slots within half a process of the quietest are as good.
  constexpr double as_good = 0.5;
  const std::size_t steps = by_step_of_day_.size();
  if (std::any_of(by_step_of_day_.begin(), by_step_of_day_.end(),
                  [](const Mean& mean) { return mean.count == 0; }))
    return std::nullopt;
  const std::size_t needed = std::min(steps, static_cast<std::size_t>(length / step) + 1);
  std::vector<Slot> slots;
  double quietest = std::numeric_limits<double>::max();
  for (std::size_t first = 0; first < steps; ++first) {
    Slot& slot = slots.emplace_back(Slot{static_cast<Seconds>(first) * step});
    for (std::size_t i = 0; i < needed; ++i) {
      const Mean& mean = by_step_of_day_[(first + i) % steps];
      slot.busy = std::max(slot.busy, mean.sum / mean.count);
    }
    quietest = std::min(quietest, slot.busy);
  }
  std::erase_if(slots, [&](const Slot& slot) { return slot.busy > quietest + as_good; });
  const auto distance = [near](const Slot& slot) {
    return std::min(std::abs(slot.start - near), one_day - std::abs(slot.start - near));
  };
  return *std::min_element(slots.begin(), slots.end(),
                           [&](const Slot& a, const Slot& b) { return distance(a) < distance(b); });
}

}  // namespace basiscope
