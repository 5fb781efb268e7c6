#pragma once

#include <array>
#include <vector>

#include "sap/records.hpp"

/// The tables that say what TBTCO does not: which days are workdays, and which process chain a step is of.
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

struct ScheduleData {
  /// Ordered by calendar and year.
  std::vector<CalendarYear> calendars;
  /// Both are ordered by log.
  std::vector<ChainLog> chain_logs;
  std::vector<ChainStep> chain_steps;
};

}  // namespace basiscope
