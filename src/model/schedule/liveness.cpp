#include "schedule/liveness.hpp"

#include <set>

#include "sap/clock_changes.hpp"
#include "schedule/pace.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// ABAPGetWPTable does not name its instance. The file's name may, or the process ids that jobs have used.
std::string guess_instance(const ProcessList& list, const std::string& file, const Snapshot& data) {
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

bool is_busy_in_background(const WorkProcess* process) {
  return process->background && !process->idle;
}

/// What `list`, which covers the run's instance, proves.
void examine(const JobRun& run, const JobPlace& place, const ProcessList& list, UtcTime now,
             Liveness& liveness) {
  const auto is_its = [&](const WorkProcess* process) {
    if (place.pid != JobPlace::absent) return process->pid == place.pid;
    return place.process != JobPlace::absent && process->number == place.process;
  };
  const auto its = std::find_if(list.processes.begin(), list.processes.end(), is_its);
  if (its != list.processes.end() && is_busy_in_background(*its)) {
    // A number alone is handed on to the next job.
    if (place.pid != JobPlace::absent) liveness.proof = Liveness::Proof::alive;
    return;
  }
  // A run may have begun after the list was taken, or ended between the two exports.
  if (run.start > list.taken || (list.taken > now && !liveness.far_too_long) || list.instance.empty()) return;
  if (its != list.processes.end()) {
    liveness.sign = (*its)->idle ? Liveness::Sign::idle : Liveness::Sign::not_background;
  } else if (place.pid != JobPlace::absent) {
    liveness.sign = Liveness::Sign::no_such_process;
  } else if (std::none_of(list.processes.begin(), list.processes.end(), is_busy_in_background)) {
    liveness.sign = Liveness::Sign::none_busy;
  } else {
    return;
  }
  liveness.proof = Liveness::Proof::dead;
  liveness.instance = list.instance;
}

/// The fewer runs are known, the longer one may take without being suspect.
Seconds patience(const Pace& pace, const Thresholds& thresholds) {
  constexpr std::size_t solid_history = 5;
  if (!pace.is_known) return scaled(thresholds[suspect_hours], one_hour);
  return std::max({scaled(thresholds[suspect_factor], pace.long_runtime), pace.longest * 3 / 2,
                   pace.runs < solid_history ? 3 * one_hour : one_hour});
}

}  // namespace

bool is_same_server(std::string_view server, std::string_view instance) {
  return equals_ignoring_case(server, instance.substr(0, server.size())) &&
         (instance.size() == server.size() || instance[server.size()] == '_');
}

std::vector<ProcessList> process_lists(const Facts& facts) {
  const Snapshot& data = facts.data;
  const UtcTime now = facts.as_of.of(Area::jobs);
  const Seconds tolerance = scaled(facts.thresholds[process_list_minutes], one_minute);
  std::map<std::pair<std::uint16_t, Name>, ProcessList> by_file;
  for (const WorkProcess& process : data.processes)
    by_file[{process.input, process.instance}].processes.push_back(&process);

  std::vector<ProcessList> lists;
  lists.reserve(by_file.size());
  for (auto& [key, list] : by_file) {
    const InputFile& input = data.inputs[key.first];
    list.file = &input;
    list.taken = input.exported_exactly ? input.exported : now;
    list.instance = key.second == Name::none ? guess_instance(list, input.name, data) : data.text(key.second);
    const Seconds span = input.exported_exactly ? 0 : one_day;
    if (input.exported && (now < input.exported - tolerance || now > input.exported + span + tolerance)) {
      list.state = ProcessList::State::untimely;
    } else if (!input.tally.rejected.empty()) {
      list.state = ProcessList::State::incomplete;
    }
    lists.push_back(std::move(list));
  }
  return lists;
}

RunningJobs::RunningJobs(const Facts& facts) {
  const Snapshot& data = facts.data;
  const UtcTime now = facts.as_of.of(Area::jobs);
  for (const JobRuns job_runs : data.jobs) {
    if (std::none_of(job_runs.begin(), job_runs.end(),
                     [](const JobRun& run) { return run.status == JobStatus::running; }))
      continue;
    WorkFinder works(facts);
    std::map<const Work*, Pace> paces;
    for (const JobRun& active : job_runs) {
      if (active.status != JobStatus::running || !active.is_exact() || !active.start) continue;
      const JobRun* const run = &active;
      const Work& work = works.of(active);
      if (!paces.contains(&work)) paces[&work] = pace_of(work, facts);
      const Pace& pace = paces[&work];
      Liveness& liveness = (*this)[run];
      const auto known = data.runs_known_until.find(run->name);
      liveness.elapsed = std::max<Seconds>(
          0, (known == data.runs_known_until.end() ? now : std::min(now, known->second)) - run->start);
      if (pace.runs > 0) liveness.longest_before = pace.record;
      if (pace.is_known) liveness.usual = pace.usual;
      liveness.far_too_long = least_time_until_now(run->start, now, data) > patience(pace, facts.thresholds);
      const JobPlace& place = data.place(*run);
      const std::string_view server = data.names[place.server];
      for (const ProcessList& list : facts.get<process_lists>()) {
        const bool covers =
            list.instance.empty() || (!server.empty() && is_same_server(server, list.instance));
        if (list.state == ProcessList::State::usable && covers && liveness.proof != Liveness::Proof::alive)
          examine(*run, place, list, now, liveness);
      }
    }
  }
}

}  // namespace basiscope
