#include "schedule/occupancy.hpp"

#include <set>

#include "facts/complete_runs.hpp"
#include "sap/clock_changes.hpp"
#include "schedule/learn_capacity.hpp"
#include "util/os.hpp"
#include "util/parallel.hpp"
#include "util/sample.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Seconds a_moment = 5;

void set_stated_capacity(ServerLoad& load, const Snapshot& data, const JobSettings& settings) {
  const std::string_view server = data.names[load.server];
  const auto belongs = [&](std::string_view instance) {
    return server.empty() || is_same_server(server, instance);
  };
  for (const auto& [instance, setting] : settings.servers) {
    if (!belongs(instance)) continue;
    load.capacity.add(setting);
    load.source = ServerLoad::Source::config;
  }
  if (load.source == ServerLoad::Source::config) return;

  // Each instance counts once, however many lists show it.
  std::map<Name, std::map<std::uint16_t, std::int64_t>> listed;
  for (const WorkProcess& process : data.processes) {
    if (process.background && belongs(data.names[process.instance]))
      ++listed[process.instance][process.input];
  }
  for (const auto& [instance, by_file] : listed) {
    load.capacity.add({{{0, by_file.rbegin()->second}}});
    load.source = ServerLoad::Source::process_list;
  }
}

}  // namespace

void ServerLoad::reserve(std::size_t runs) {
  for (std::vector<std::uint32_t>* times : {&starts_, &ends_}) {
    times->reserve(2 * runs);
    os::expect_dense_use(times->data(), runs * sizeof(std::uint32_t));
  }
}

void ServerLoad::complete(std::int64_t processes_seen, const Zone& zone) {
  sort_numbers(starts_);
  sort_numbers(ends_);
  std::size_t level = starts_.empty() ? 0 : 1;
  for (std::size_t i = 0; i < ends_.size(); ++i) {
    // In an hour that came twice, the runs of both lie on top of each other.
    while (i + level < starts_.size() && ends_[i] >= starts_[i + level] + a_moment &&
           !may_come_twice(UtcTime(starts_[i + level]), zone))
      ++level;
  }
  peak = static_cast<std::int64_t>(level);
  // A list of active processes, or one from another operation mode, can show fewer than there are.
  if (source != Source::config && peak > capacity.most()) {
    capacity.processes.fill(processes_seen >= 2 * peak ? processes_seen : peak);
    source = Source::peak;
  }
  std::sort(class_a_starts.begin(), class_a_starts.end());
  std::sort(waits.begin(), waits.end(),
            [](Interval a, Interval b) { return std::pair(a.to, a.from) < std::pair(b.to, b.from); });
  if (const std::optional<Capacity> learned =
          source == Source::config ? std::nullopt : learn_capacity(*this, zone)) {
    capacity = *learned;
    source = Source::waits;
  }
  full_ = find_full(capacity.reserved_for_a, zone);
  if (capacity.reserved_for_a > 0) full_for_a_ = find_full(0, zone);
}

std::vector<Interval> ServerLoad::find_full(std::int64_t reserve, const Zone& zone) const {
  constexpr Seconds handover = one_minute;
  std::vector<Interval> full;
  UtcTime from;
  for (std::size_t first = 0; first < starts_.size();) {
    from = std::max(from, UtcTime(starts_[first]));
    const UtcTime to = from + (Capacity::step - from.seconds() % Capacity::step);
    const auto others =
        static_cast<std::size_t>(std::max<std::int64_t>(capacity.at(zone.to_local(from)) - reserve, 1) - 1);
    for (std::size_t i = first; i + others < starts_.size() && starts_[i + others] < to.seconds(); ++i) {
      const Interval part{std::max(from, UtcTime(starts_[i + others])), std::min(to, UtcTime(ends_[i]))};
      if (part.from >= part.to) continue;
      if (full.empty() || part.from - full.back().to > handover) full.push_back(part);
      full.back().to = part.to;
      if (part.to == to) break;
    }
    while (first < ends_.size() && ends_[first] <= to.seconds()) ++first;

    from = to;
  }
  return full;
}

std::int64_t ServerLoad::busy_at(UtcTime time) const {
  return (std::upper_bound(starts_.begin(), starts_.end(), time.seconds()) - starts_.begin()) -
         (std::upper_bound(ends_.begin(), ends_.end(), time.seconds()) - ends_.begin());
}

std::int64_t ServerLoad::lasting_at(UtcTime time) const {
  return std::min(busy_at(time), busy_at(time + a_moment));
}

std::vector<double> ServerLoad::mean_busy(UtcTime from, Seconds step, std::size_t count) const {
  // Up to any time, the busy seconds are those since each start less those since each end.
  std::vector<double> means(count);
  for (const auto& [times, sign] : {std::pair(&starts_, 1), std::pair(&ends_, -1)}) {
    auto next = std::lower_bound(times->begin(), times->end(), from.seconds());
    for (std::size_t i = 0; i < count; ++i) {
      const Seconds end = from.seconds() + static_cast<Seconds>(i + 1) * step;
      Seconds sum = (next - times->begin()) * step;
      for (; next != times->end() && *next < end; ++next) sum += end - *next;
      means[i] += static_cast<double>(sign * sum);
    }
  }
  for (double& mean : means) mean /= static_cast<double>(step);
  return means;
}

std::vector<std::int64_t> ServerLoad::most_busy(UtcTime from, Seconds step, std::size_t count) const {
  std::vector<std::int64_t> most(count);
  const auto passed = [](const std::vector<std::uint32_t>& times, Seconds time) {
    return static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Seconds begin = from.seconds() + static_cast<Seconds>(i) * step;
    std::size_t next = passed(starts_, begin);
    std::size_t level = next - passed(ends_, begin);
    for (; next < starts_.size() && starts_[next] < begin + step; ++next) {
      while (level <= next && ends_[next - level] > starts_[next]) ++level;
    }
    most[i] = static_cast<std::int64_t>(level);
  }
  return most;
}

UtcTime ServerLoad::end_of_nth_last(std::size_t count, Interval period) const {
  const auto ended = static_cast<std::size_t>(
      std::upper_bound(ends_.begin(), ends_.end(), period.to.seconds()) - ends_.begin());
  return ended < count ? UtcTime() : UtcTime(ends_[ended - count]);
}

std::int64_t ServerLoad::runs_during(Interval period) const {
  const auto started =
      std::upper_bound(starts_.begin(), starts_.end(), period.to.seconds()) - starts_.begin();
  return started - (std::lower_bound(ends_.begin(), ends_.end(), period.from.seconds()) - ends_.begin());
}

std::span<const Interval> ServerLoad::full_during(Interval period, bool class_a) const {
  const std::vector<Interval>& full = class_a && capacity.reserved_for_a > 0 ? full_for_a_ : full_;
  const auto first =
      std::partition_point(full.begin(), full.end(), [&](Interval each) { return each.to <= period.from; });
  return {first,
          std::partition_point(first, full.end(), [&](Interval each) { return each.from < period.to; })};
}

Occupancy::Occupancy(const Facts& facts)
    : running_(facts.get<RunningJobs>()), now_(facts.as_of.of(Area::jobs)) {
  const Snapshot& data = facts.data;
  std::map<std::string, std::size_t> index;
  for (const JobPlace& place : data.places) index[lower(data.names[place.server])];
  servers_.resize(index.size());
  std::size_t next = 0;
  for (auto& [name, position] : index) position = next++;
  std::vector<std::set<std::int32_t>> processes(servers_.size());
  std::vector<std::size_t> server_by_place;
  for (const JobPlace& place : data.places) {
    const std::size_t position = server_by_place.emplace_back(index[lower(data.names[place.server])]);
    servers_[position].server = place.server;
    if (place.process != JobPlace::absent) processes[position].insert(place.process);
  }

  for (const JobOrigin& origin : data.origins) {
    server_by_origin_.push_back(server_by_place[origin.place]);
    class_a_by_origin_.push_back(data.names[data.definitions[origin.definition].job_class] == "A" ? 1 : 0);
  }
  const Seconds late = late_delay(facts);

  for (ServerLoad& load : servers_) load.reserve(data.runs.size() / servers_.size());
  for (const JobRun& run : data.runs) {
    const std::optional<Interval> interval = busy(run);
    if (!interval) continue;
    ServerLoad& load = servers_[server_by_origin_[run.origin]];
    load.add({interval->from, run.has_runtime() ? end_among_others(run, data.zone) : interval->to});
    if (is_class_a(run)) {
      load.class_a_starts.push_back(run.start);
    } else if (run.has_delay() && run.delay() >= late && data.definition(run).event == Name::none &&
               least_delay(run, data) == run.delay() && !may_come_twice(run.planned, data.zone)) {
      load.waits.push_back({run.planned, run.start});
    }
  }
  parallel_for(servers_.size(), facts.threads, [&](std::size_t i) {
    set_stated_capacity(servers_[i], data, facts.system.jobs);
    servers_[i].complete(std::ssize(processes[i]), data.zone);
  });

  if (std::any_of(servers_.begin(), servers_.end(), [](const ServerLoad& load) { return load.runs() > 0; })) {
    // A history may have all runs only from a time at which the last had ended.
    window_ = {std::clamp(facts.get<runs_complete_from>(), data.last_job_activity - 90 * one_day,
                          data.last_job_activity),
               data.last_job_activity};
  }
}

UtcTime Occupancy::end_of_nth_last(std::size_t count, Interval period) const {
  UtcTime latest;
  for (const ServerLoad& load : servers_) latest = std::max(latest, load.end_of_nth_last(count, period));
  return latest;
}

std::int64_t Occupancy::runs_during(Interval period) const {
  std::int64_t runs = 0;
  for (const ServerLoad& load : servers_) runs += load.runs_during(period);
  return runs;
}

UtcTime Occupancy::busy_until_now(const JobRun& run) const {
  const auto found = running_.find(&run);
  if (found == running_.end() || !found->second.holds_a_process()) return {};
  return std::max(now_, run.start);
}

}  // namespace basiscope
