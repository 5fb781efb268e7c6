#pragma once

#include <array>
#include <map>

#include "facts/job_settings.hpp"

namespace basiscope {

/// The background processes of a server, by quarter of an hour on weekdays and at weekends.
struct Capacity {
  static constexpr Seconds step = 15 * one_minute;
  static constexpr std::size_t steps_a_day = one_day / step;
  template <class Value>
  using ByStep = std::array<Value, 2 * steps_a_day>;

  static std::size_t step_of(LocalTime time) {
    constexpr int saturday = 5;
    return static_cast<std::size_t>(time.time_of_day() / step) +
           (time.weekday() >= saturday ? steps_a_day : 0);
  }

  struct Level {
    std::int64_t processes = 0;
    /// For class A.
    std::int64_t reserved = 0;

    friend bool operator==(Level, Level) = default;
  };

  ByStep<std::int64_t> processes{};
  /// So many are kept free for class A, less those that an operation mode has `released`.
  std::int64_t reserved_for_a = 0;
  ByStep<std::int64_t> released{};
  /// What an exceptional operation mode adds, by quarter of an hour since 1970.
  std::map<std::int64_t, Level> exceptions;

  std::int64_t most() const { return *std::max_element(processes.begin(), processes.end()); }
  Level level_at(LocalTime time) const;
  std::int64_t at(LocalTime time) const { return level_at(time).processes; }
  /// The same at all times.
  void reserve(std::int64_t for_a);

  /// For a host that has several instances.
  void add(const ServerSetting& instance);
  /// The weekday's numbers, as the config would give them.
  ServerSetting setting() const;
};

}  // namespace basiscope
