#include "sap/import/systems.hpp"

namespace basiscope {
namespace {

struct TimeOfRuns {
  UtcTime first = UtcTime::max();
  UtcTime last;
};

void refuse_parallel_runs(const Snapshot& data) {
  std::vector<TimeOfRuns> by_origin(data.origins.size());
  const auto widen = [](TimeOfRuns& time, TimeOfRuns more) {
    time = {std::min(time.first, more.first), std::max(time.last, more.last)};
  };
  for (const JobRun& run : data.runs) {
    if (run.start) widen(by_origin[run.origin], {run.start, run.start});
  }
  // By system and file. All files of a history are one, which has no name.
  std::map<std::pair<std::string, std::string>, TimeOfRuns> times;
  for (std::size_t i = 0; i < by_origin.size(); ++i) {
    const std::string system = system_of(data.names[data.places[data.origins[i].place].server]);
    const InputFile& input = data.inputs[data.origins[i].input];
    if (!system.empty()) widen(times[{system, input.is_from_history() ? "" : input.name}], by_origin[i]);
  }
  const auto source = [](const std::string& file) {
    return file.empty() ? say("the history") : verbatim(file);
  };
  for (const auto& [one, time] : times) {
    for (const auto& [other, other_time] : times) {
      if (one.first == other.first || one.second == other.second || time.first > other_time.last ||
          other_time.first > time.last)
        continue;
      throw Failure(
          {.cause =
               say("the inputs are of two systems: {file} has job runs of {system}, and {other_file} has "
                   "runs of {other_system} in the same time",
                   source(one.second), one.first, source(other.second), other.first),
           .remedy = say("Give the exports of one system at a time.")});
    }
  }
}

std::set<std::string> systems_of(const Snapshot& snapshot) {
  std::set<Name> servers;
  for (const JobPlace& place : snapshot.places) servers.insert(place.server);
  for (const WorkProcess& process : snapshot.processes) servers.insert(process.instance);
  for (const TableCalls& row : snapshot.buffers.calls) servers.insert(row.server);
  for (const BufferGauge& gauge : snapshot.buffers.gauges) servers.insert(gauge.server);
  std::set<std::string> systems;
  for (const Name server : servers) systems.insert(system_of(snapshot.names[server]));
  systems.erase("");
  return systems;
}

}  // namespace

std::string system_name(const Snapshot& data) {
  const std::set<std::string> systems = systems_of(data);
  std::pair<UtcTime, std::string> latest{{}, systems.empty() ? "" : *systems.begin()};
  for (const JobRun& run : systems.size() > 1 ? std::span(data.runs) : std::span<const JobRun>()) {
    if (run.start <= latest.first) continue;
    if (std::string system = system_of(data.names[data.place(run).server]); !system.empty())
      latest = {run.start, std::move(system)};
  }
  return latest.second;
}

void check_for_one_system(Snapshot& snapshot) {
  const std::set<std::string> systems = systems_of(snapshot);
  if (systems.size() < 2) return;
  refuse_parallel_runs(snapshot);
  snapshot.warnings.push_back(
      {.cause =
           say("the server names are of several systems, which are taken as one: {systems}", listed(systems)),
       .remedy =
           say("That is right after a system copy. Otherwise give the exports of one system at a time.")});
}

}  // namespace basiscope
