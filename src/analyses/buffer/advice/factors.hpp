#pragma once

#include <array>

#include "buffer/advice/estimate.hpp"

namespace basiscope {

// clang-format off
inline constexpr Threshold buffer_change_limit_percent{"buffer_change_limit_percent", 1, 0, 100, say("No table is buffered whose changes pass this share of its accesses")};
inline constexpr Threshold buffer_change_percent{"buffer_change_percent", 0.5, 0, 100, say("A table under 1 MB may have this many changes per 100 reads")};
inline constexpr Threshold buffer_change_percent_1mb{"buffer_change_percent_1mb", 0.1, 0, 100, say("A table from 1 MB may have this many changes per 100 reads")};
inline constexpr Threshold buffer_change_percent_5mb{"buffer_change_percent_5mb", 0.01, 0, 100, say("A table from 5 MB may have this many changes per 100 reads")};
inline constexpr Threshold buffer_size_mb{"buffer_size_mb", 5, 0, 1e5, say("The largest table to buffer")};
inline constexpr Threshold buffer_stable_size_mb{"buffer_stable_size_mb", 10, 0, 1e5, say("The largest table to buffer if it is very stable and much read")};
inline constexpr Threshold buffer_share_percent{"buffer_share_percent", 1, 0, 100, say("Take care with a table above this share of the buffer")};
inline constexpr Threshold buffer_least_reads{"buffer_least_reads", 10'000, 0, 1e12, say("A table with fewer reads a day is seldom read")};
inline constexpr Threshold buffer_strong_reads{"buffer_strong_reads", 1e6, 0, 1e12, say("A table with so many reads a day is much read, which is a reason to change even one of SAP's")};
inline constexpr Threshold buffer_bypass_percent{"buffer_bypass_percent", 50, 1, 100, say("A buffer is bypassed if this share of the reads passes it by")};
inline constexpr Threshold cpu_free_percent{"cpu_free_percent", 20, 0, 100, say("This share of the CPU must stay free")};
// clang-format on

/// One of the seven things that speak for or against buffering a table.
struct Factor {
  enum class Verdict { unknown, favours, caution, against };
  Message value;
  Message threshold;
  Verdict verdict = Verdict::unknown;
  /// What would settle an unknown one.
  Message settle;

  bool is_against() const { return verdict == Verdict::against; }
};

Phrase word_for(Factor::Verdict verdict);

struct Factors {
  Factor size;
  Factor changes;
  Factor access;
  Factor staleness;
  Factor need;
  Factor room;
  Factor load;
};

struct FactorName {
  Factor Factors::*factor;
  const char* key;
  Phrase label;
};

inline constexpr std::array<FactorName, 7> factor_names{{
    {&Factors::size, "size", say("Size")},
    {&Factors::changes, "change_habit", say("Change habit")},
    {&Factors::access, "access_habit", say("Access habit")},
    {&Factors::staleness, "stale_reads", say("Stale reads")},
    {&Factors::need, "business_need", say("Business need")},
    {&Factors::room, "buffer_room", say("Buffer room")},
    {&Factors::load, "server_load", say("Server load")},
}};

/// For `use` with `buffering`, in a system whose rooms have what is left to spare.
Factors weigh_factors(const TableUse& use, Buffering buffering, const BufferSystem& system);

/// Whether its changes pass the share of its accesses above which SAP advises against any buffering.
bool changes_too_often(const TableUse& use, const Thresholds& limits);

bool is_seldom_read(const TableUse& use, const BufferSystem& system);

/// Whether its rows are rewritten so often, like counters or locks, that other servers would keep reading old
/// ones. That can be so however few its changes are beside its reads.
bool is_often_stale(const TableUse& use, const BufferSystem& system);

/// What `buffering` would add to the buffer that holds it.
BufferEstimate added_to_buffer(const TableUse& use, Buffering buffering, const BufferSystem& system);

}  // namespace basiscope
