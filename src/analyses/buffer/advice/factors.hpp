#pragma once

#include <array>

#include "buffer/advice/estimate.hpp"

namespace basiscope {

/// One of the seven things that speak for or against buffering a table.
struct Factor {
  enum class Verdict { unknown, favours, caution, against };
  std::string value;
  std::string threshold;
  Verdict verdict = Verdict::unknown;
  /// What would settle an unknown one.
  std::string settle;

  bool is_against() const { return verdict == Verdict::against; }
};

std::string_view id_of(Factor::Verdict verdict);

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
  const char* label;
};

inline constexpr std::array<FactorName, 7> factor_names{{{&Factors::size, "size", "Size"},
                                                         {&Factors::changes, "change_habit", "Change habit"},
                                                         {&Factors::access, "access_habit", "Access habit"},
                                                         {&Factors::staleness, "stale_reads", "Stale reads"},
                                                         {&Factors::need, "business_need", "Business need"},
                                                         {&Factors::room, "buffer_room", "Buffer room"},
                                                         {&Factors::load, "server_load", "Server load"}}};

/// For `use` with `buffering`, in a system whose rooms have what is left to spare.
Factors weigh_factors(const TableUse& use, Buffering buffering, const BufferSystem& system,
                      const BufferSettings& settings);

/// Whether its changes pass the share of its accesses above which SAP advises against any buffering.
bool changes_too_often(const TableUse& use, const BufferSettings& settings);

/// Whether its rows are rewritten so often, like counters or locks, that other servers would keep reading old
/// ones. That can be so however few its changes are beside its reads.
bool is_often_stale(const TableUse& use, const BufferSystem& system);

/// How many of those reads are stale, as "28 %". Without the period there is no figure.
std::string stale_part(const TableUse& use, const BufferSystem& system);

/// What `buffering` would add to the buffer that holds it.
BufferEstimate added_to_buffer(const TableUse& use, Buffering buffering, const BufferSystem& system);

}  // namespace basiscope
