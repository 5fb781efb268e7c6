#pragma once

#include <array>
#include <vector>

#include "sap/records.hpp"

/// The tables that say what TBTCO does not: which days are workdays, which process chain a step is of, and
/// which processes there are.
namespace basiscope {

/// A row of TFACS.
struct CalendarYear {
  Name calendar{};
  std::int32_t year = 0;
  /// For each month. The lowest bit stands for its first day.
  std::array<std::uint32_t, 12> workdays{};

  auto names() { return std::tie(calendar); }
};

/// In the order of a step's life.
enum class ChainState : std::uint8_t { unknown, waiting, active, skipped, failed, finished };

/// A row of RSPCLOGCHAIN, which is one run of a process chain.
struct ChainLog {
  Name log{};
  Name chain{};
  UtcTime start;
  ChainState state = ChainState::unknown;

  auto names() { return std::tie(log, chain); }
};

/// A row of RSPCPROCESSLOG, which is one try of a step.
struct ChainStep {
  Name log{};
  Name type{};
  Name variant{};
  JobCount count;
  UtcTime start;
  UtcTime end;
  ChainState state = ChainState::unknown;

  auto names() { return std::tie(log, type, variant); }
};

/// A row of BTCOMSET.
struct ModeTime {
  Name set{};
  Name type{};
  Name mode{};
  /// Days since 1970, or 0.
  std::int64_t first_day = 0;
  std::int64_t last_day = 0;
  /// Times of day.
  Seconds from = 0;
  Seconds to = 0;
  std::uint16_t input = 0;

  auto names() { return std::tie(set, type, mode); }
};

/// A row of TPFID: the background processes of one instance in one operation mode.
struct ModeProcesses {
  Name mode{};
  Name instance{};
  Name host{};
  std::int32_t processes = 0;
  std::int32_t reserved_for_a = 0;
  std::uint16_t input = 0;

  auto names() { return std::tie(mode, instance, host); }
};

/// A row of TSRVLST.
struct GroupMember {
  Name id{};
  Name group{};
  Name instance{};
  std::uint16_t input = 0;

  auto names() { return std::tie(id, group, instance); }
};

struct ScheduleData {
  std::vector<ModeTime> mode_times;
  std::vector<ModeProcesses> mode_processes;
  std::vector<GroupMember> group_members;
  /// Ordered by calendar and year.
  std::vector<CalendarYear> calendars;
  /// Both are ordered by log.
  std::vector<ChainLog> chain_logs;
  std::vector<ChainStep> chain_steps;
};

}  // namespace basiscope
