#include "schedule/liveness.hpp"

#include <fmt/core.h>

#include <set>

#include "sap/clock_changes.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// The processes of one instance, as one file shows them.
struct InstanceList {
  std::string instance;
  UtcTime taken;
  bool dated = false;
  std::vector<const WorkProcess*> processes;
};

/// ABAPGetWPTable does not name its instance. The file's name may, or the process ids that jobs have used.
std::string guess_instance(const InstanceList& list, const std::string& file, const Snapshot& data) {
  std::set<Name> named;
  std::set<Name> by_pid;
  std::set<Name> all;
  for (const JobPlace& place : data.places) {
    if (place.server == Name::none) continue;
    all.insert(place.server);
    if (contains(lower(file.substr(file.rfind('/') + 1)), lower(data.names[place.server])))
      named.insert(place.server);
    for (const WorkProcess* process : list.processes) {
      if (place.pid != JobPlace::absent && process->pid == place.pid && process->number == place.process)
        by_pid.insert(place.server);
    }
  }
  for (const std::set<Name>* candidates : {&named, &by_pid, &all}) {
    if (candidates->size() == 1) return data.text(*candidates->begin());
  }
  return {};
}

std::vector<InstanceList> usable_lists(const Context& context, const JobSettings& settings, Report& report) {
  const Snapshot& data = context.data;
  std::map<std::pair<std::uint16_t, Name>, InstanceList> lists;
  for (const WorkProcess& process : data.processes)
    lists[{process.input, process.instance}].processes.push_back(&process);

  std::vector<InstanceList> usable;
  std::set<std::string> notes;
  for (auto& [key, list] : lists) {
    const InputFile& input = data.inputs[key.first];
    list.dated = input.exported_exactly;
    list.taken = list.dated ? input.exported : context.now;
    list.instance = key.second == Name::none ? guess_instance(list, input.name, data) : data.text(key.second);
    const Seconds tolerance = scaled(settings.process_list_minutes, one_minute);
    const Seconds span = list.dated ? 0 : one_day;
    if (input.exported &&
        (context.now < input.exported - tolerance || context.now > input.exported + span + tolerance)) {
      notes.insert(fmt::format(
          "{} is from {}, too far from the as-of time to show which jobs are alive.", input.name,
          list.dated ? context.at(input.exported) : format_day(data.local(input.exported).day())));
    } else if (!input.tally.rejected.empty()) {
      notes.insert(input.name + " has rejected rows, so it is not used to show which jobs are alive.");
    } else {
      if (list.instance.empty())
        notes.insert(input.name +
                     " does not say which instance it shows, so it can confirm a job but not disprove one.");
      if (!list.dated)
        notes.insert("The work process list has no time, and counts as taken at the as-of time.");
      usable.push_back(std::move(list));
    }
  }
  report.assumptions.insert(report.assumptions.end(), notes.begin(), notes.end());
  return usable;
}

bool is_busy_in_background(const WorkProcess* process) {
  return process->background && !process->idle;
}

/// What `list`, which covers the run's instance, proves.
void examine(const JobRun& run, const JobPlace& place, const InstanceList& list, UtcTime now,
             Liveness& liveness) {
  const auto is_its = [&](const WorkProcess* process) {
    if (place.pid != JobPlace::absent) return process->pid == place.pid;
    return place.process != JobPlace::absent && process->number == place.process;
  };
  const auto its = std::find_if(list.processes.begin(), list.processes.end(), is_its);
  if (its != list.processes.end() && is_busy_in_background(*its)) {
    // A number alone is handed on to the next job.
    if (place.pid != JobPlace::absent)
      liveness = {Liveness::Proof::alive, fmt::format("process {} is busy", place.pid), liveness.elapsed,
                  liveness.longest_before, liveness.far_too_long};
    return;
  }
  // A run may have begun after the list was taken, or ended between the two exports.
  if (run.start > list.taken || (list.taken > now && !liveness.far_too_long) || list.instance.empty()) return;
  if (its != list.processes.end()) {
    liveness.observation =
        fmt::format("its work process is {}", (*its)->idle ? "idle" : "not a background process");
  } else if (place.pid != JobPlace::absent) {
    liveness.observation = fmt::format("{} has no process with id {}", list.instance, place.pid);
  } else if (std::none_of(list.processes.begin(), list.processes.end(), is_busy_in_background)) {
    liveness.observation = fmt::format("no background process of {} is busy", list.instance);
  } else {
    return;
  }
  liveness.proof = Liveness::Proof::dead;
}

Seconds patience(std::size_t finished_runs, Seconds longest, const JobSettings& settings) {
  constexpr std::size_t solid_history = 5;
  if (finished_runs == 0) return scaled(settings.suspect_hours, one_hour);
  return std::max(scaled(settings.suspect_factor, longest),
                  finished_runs < solid_history ? 6 * one_hour : one_hour);
}

}  // namespace

bool is_same_server(std::string_view server, std::string_view instance) {
  return equals_ignoring_case(server, instance.substr(0, server.size())) &&
         (instance.size() == server.size() || instance[server.size()] == '_');
}

RunningJobs judge_running(const Context& context, const JobSettings& settings, Report& report) {
  const Snapshot& data = context.data;
  const std::vector<InstanceList> lists = usable_lists(context, settings, report);
  RunningJobs running;
  for (const JobRuns job_runs : data.jobs) {
    if (std::none_of(job_runs.begin(), job_runs.end(),
                     [](const JobRun& run) { return run.status == JobStatus::running; }))
      continue;
    std::vector<const JobRun*> active;
    std::size_t finished = 0;
    Seconds longest = 0;
    for (const JobRun& run : job_runs) {
      if (run.status == JobStatus::running && run.is_exact() && run.start) active.push_back(&run);
      if (run.status != JobStatus::finished || !run.has_runtime()) continue;
      ++finished;
      longest = std::max(longest, run.runtime());
    }
    for (const JobRun* run : active) {
      Liveness& liveness = running[run];
      liveness.elapsed = std::max<Seconds>(0, context.about(run->name).now - run->start);
      if (finished > 0) liveness.longest_before = longest;
      liveness.far_too_long =
          least_time_until_now(run->start, context.now, data) > patience(finished, longest, settings);
      const JobPlace& place = data.place(*run);
      const std::string_view server = data.names[place.server];
      for (const InstanceList& list : lists) {
        const bool covers =
            list.instance.empty() || (!server.empty() && is_same_server(server, list.instance));
        if (covers && liveness.proof != Liveness::Proof::alive)
          examine(*run, place, list, context.now, liveness);
      }
    }
  }
  return running;
}

}  // namespace basiscope
