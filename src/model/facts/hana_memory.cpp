#include "facts/hana_memory.hpp"

#include <algorithm>
#include <cmath>

#include "facts/database_sizes.hpp"

namespace basiscope {
namespace {

/// HANA's default: 90 % of the first 64 GB, and 97 % of the rest.
Memory default_limit(Memory physical) {
  const std::int64_t first = std::min(physical.count, std::int64_t{64} << 30U);
  return {
      std::llround(0.9 * static_cast<double>(first) + 0.97 * static_cast<double>(physical.count - first))};
}

std::vector<Memory> usual_machines() {
  std::vector<Memory> machines;
  for (const std::int64_t quarters_of_a_terabyte : {1, 2, 3, 4, 6, 8, 12, 16, 24, 36, 48, 72, 96})
    machines.push_back({quarters_of_a_terabyte << 38U});
  return machines;
}

/// Of each host, the latest row. Among those of its services, that is the one that uses most.
std::map<Name, const HostMemory*> latest_by_host(const Snapshot& data) {
  const auto rank = [&](const HostMemory* row) {
    return std::pair(data.inputs[row->input].exported, row->used);
  };
  std::map<Name, const HostMemory*> hosts;
  for (const HostMemory& row : data.host_memory) {
    if (row.limit.count == 0) continue;
    const HostMemory*& kept = hosts[row.host];
    if (kept == nullptr || rank(&row) > rank(kept)) kept = &row;
  }
  // A file without hosts shows the same memory again.
  if (hosts.size() > 1) hosts.erase(Name::none);
  return hosts;
}

/// The machine that holds the limit. The user's sizes may name only those that could be bought, so one
/// that is far above the limit gives way to a smaller usual one.
std::optional<Memory> present_machine(Memory limit, const std::vector<Memory>& machines) {
  const auto fitting = std::lower_bound(machines.begin(), machines.end(), limit);
  if (fitting == machines.end()) return std::nullopt;
  const std::vector<Memory> usual = usual_machines();
  const auto smaller = std::lower_bound(usual.begin(), usual.end(), limit);
  return smaller == usual.end() || ratio(limit.count, fitting->count) > 0.85 ? *fitting
                                                                             : std::min(*smaller, *fitting);
}

}  // namespace

HanaMemory::HanaMemory(const Facts& facts) {
  const MemorySettings& settings = facts.settings.memory;
  const std::map<Name, const HostMemory*> hosts = latest_by_host(facts.data);
  const auto share = [](const HostMemory& row) { return ratio(row.used.count, row.limit.count); };
  for (const auto& [host, row] : hosts) {
    limit = limit.value_or(Memory()) + row->limit;
    used = used.value_or(Memory()) + row->used;
    viewed = {.used = *used, .limit = *limit};
    if (hosts.size() > 1 && (!fullest || share(*row) > share(*fullest))) fullest = *row;
    if (!settings.used) measured = facts.data.inputs[row->input].exported;
  }
  // HANA cannot have measured more than its limit.
  if (settings.limit && (settings.used || used <= settings.limit)) limit = settings.limit;
  if (!limit && settings.physical) limit = default_limit(*settings.physical);
  if (settings.used) used = settings.used->of(limit);
  const DatabaseSizes& sizes = facts.get<DatabaseSizes>();
  is_contradicted = used && !sizes.has_bound_memory && *used < sizes.memory;
  if (!limit || (hosts.size() > 1 && settings.machines.empty())) return;

  const std::vector<Memory> machines = settings.machines.empty() ? usual_machines() : settings.machines;
  const std::optional<Memory> fitting = present_machine(*limit, machines);
  if (!fitting) return;
  const Memory present = settings.physical.value_or(*fitting);
  if (const auto next = std::upper_bound(machines.begin(), machines.end(), present); next != machines.end())
    upgrade = {present, *next};
}

}  // namespace basiscope
