#include "facts/spool_inventory.hpp"

#include <unordered_map>

#include "facts/spool_links.hpp"

namespace basiscope {
namespace {

TemseKind kind_of(std::string_view name) {
  if (name.starts_with("SPOOL")) return TemseKind::spool;
  return name.starts_with("JOBLG") ? TemseKind::job_log : TemseKind::other;
}

}  // namespace

SpoolInventory::SpoolInventory(const Facts& facts) {
  const Snapshot& data = facts.data;
  std::unordered_multimap<std::uint64_t, std::size_t> logs;
  for (const TemseObject& object : data.temse) {
    const TemseKind kind = kind_of(data.names[object.name]);
    if (kind == TemseKind::job_log) logs.emplace(log_key(data.names[object.name]), objects.size());
    objects.push_back({&object, kind});
  }
  for (const SpoolRequest& request : data.spool) {
    requests.push_back({&request, size_of(request, data)});
    sized = sized || requests.back().size;
    for (const TemseObject& part : temse_parts(request, data))
      objects[static_cast<std::size_t>(&part - data.temse.data())].referenced = true;
  }
  for (const JobRun& run : facts.present_runs()) {
    for (auto [log, end] = logs.equal_range(run.log_key()); log != end; ++log) {
      objects[log->second].referenced = true;
      objects[log->second].job = run.name;
    }
  }
  if (data.spool.empty()) return;
  // A request stays its job's output after the run is deleted.
  for (const JobRun& run : data.runs) {
    for (const RunOutput& output : output_of(run, facts)) {
      RequestEntry& entry = requests[static_cast<std::size_t>(output.request - data.spool.data())];
      entry.job = run.name;
      entry.program = output.program;
    }
  }
}

Amount SpoolInventory::of(TemseKind kind) const {
  Amount sum;
  for (const ObjectEntry& entry : objects) {
    if (entry.kind == kind) sum += entry.volume();
  }
  return sum;
}

}  // namespace basiscope
