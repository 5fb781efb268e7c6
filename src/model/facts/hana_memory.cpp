#include "facts/hana_memory.hpp"

#include <algorithm>
#include <cmath>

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

}  // namespace

HanaMemory::HanaMemory(const Facts& facts) {
  const MemorySettings& settings = facts.settings.memory;
  const std::map<Name, const HostMemory*> hosts = latest_by_host(facts.data);
  for (const auto& [host, row] : hosts) {
    limit = limit.value_or(Memory()) + row->limit;
    used = used.value_or(Memory()) + row->used;
    if (!settings.used) measured = facts.data.inputs[row->input].exported;
  }
  if (settings.limit) limit = settings.limit;
  if (!limit && settings.physical) limit = default_limit(*settings.physical);
  if (settings.used) used = settings.used->of(limit);
  if (!limit || (hosts.size() > 1 && settings.machines.empty())) return;

  const std::vector<Memory> machines = settings.machines.empty() ? usual_machines() : settings.machines;
  const auto fitting = std::lower_bound(machines.begin(), machines.end(), *limit);
  if (fitting == machines.end()) return;
  const Memory present = settings.physical.value_or(*fitting);
  if (const auto next = std::upper_bound(machines.begin(), machines.end(), present); next != machines.end())
    upgrade = {present, *next};
}

}  // namespace basiscope
