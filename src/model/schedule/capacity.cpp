#include "schedule/capacity.hpp"

namespace basiscope {

Capacity::Level Capacity::level_at(LocalTime time) const {
  const auto exception = exceptions.find(time.seconds() / step);
  const Level more = exception == exceptions.end() ? Level() : exception->second;
  return {std::max<std::int64_t>(0, processes[step_of(time)] + more.processes),
          reserved_for_a - released[step_of(time)] + more.reserved};
}

void Capacity::reserve(std::int64_t for_a) {
  reserved_for_a = for_a;
  released = {};
  for (auto& [time, more] : exceptions) more.reserved = 0;
}

void Capacity::add(const ServerSetting& instance) {
  reserved_for_a += instance.reserved_for_a;
  for (std::size_t i = 0; i < processes.size(); ++i) {
    const auto later = instance.processes.upper_bound(static_cast<Seconds>(i % steps_a_day) * step);
    processes[i] += std::prev(later == instance.processes.begin() ? instance.processes.end() : later)->second;
  }
}

ServerSetting Capacity::setting() const {
  ServerSetting setting{.reserved_for_a = reserved_for_a};
  for (std::size_t i = 0; i < steps_a_day; ++i) {
    if (processes[i] != processes[(i + steps_a_day - 1) % steps_a_day])
      setting.processes[static_cast<Seconds>(i) * step] = processes[i];
  }
  if (setting.processes.empty()) setting.processes[0] = processes.front();
  return setting;
}

}  // namespace basiscope
