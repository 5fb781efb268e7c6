#include "spool/inventory.hpp"

#include <unordered_map>

#include "analysis/spool_links.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

TemseKind kind_of(std::string_view name) {
  if (name.starts_with("SPOOL")) return TemseKind::spool;
  return name.starts_with("JOBLG") ? TemseKind::job_log : TemseKind::other;
}

template <class Record>
bool passes(const Record& record, const SpoolFilter& filter, const Names& names) {
  const auto allowed = [&](const std::vector<std::string>& patterns, Name name) {
    return patterns.empty() || std::any_of(patterns.begin(), patterns.end(), [&](const std::string& each) {
             return matches_pattern(each, names[name]);
           });
  };
  return allowed(filter.users, record.owner) && allowed(filter.clients, record.client) &&
         record.created >= filter.since &&
         (!filter.until || (record.created && record.created <= filter.until));
}

}  // namespace

Inventory::Inventory(const Context& context, const SpoolFilter& filter) {
  const Snapshot& data = context.data;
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
  for (const JobRun& run : data.runs) {
    for (auto [log, end] = logs.equal_range(run.log.key()); log != end; ++log) {
      objects[log->second].referenced = true;
      objects[log->second].job = run.name;
    }
    for (const RunOutput& output : output_of(run, context)) {
      RequestEntry& entry = requests[static_cast<std::size_t>(output.request - data.spool.data())];
      entry.job = run.name;
      entry.program = output.program;
    }
  }
  std::erase_if(requests,
                [&](const RequestEntry& entry) { return !passes(*entry.request, filter, data.names); });
  std::erase_if(objects,
                [&](const ObjectEntry& entry) { return !passes(*entry.object, filter, data.names); });
}

Volume Inventory::of(TemseKind kind) const {
  Volume sum;
  for (const ObjectEntry& entry : objects) {
    if (entry.kind == kind) sum += entry.volume();
  }
  return sum;
}

}  // namespace basiscope
