#include "schedule/occupancy.hpp"

#include <set>
#include <utility>

#include "facts/complete_runs.hpp"
#include "sap/clock_changes.hpp"
#include "schedule/learn_capacity.hpp"
#include "schedule/operation_modes.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Seconds a_moment = 5;

/// Tells how many jobs ran, at times that do not go back.
class Sweep {
 public:
  Sweep(const Moments& starts, const Moments& ends) : starts_{starts}, ends_{ends} {}

  std::int64_t busy_at(Seconds time) {
    return static_cast<std::int64_t>(starts_.count_until(time) - ends_.count_until(time));
  }

 private:
  struct Cursor {
    const Moments& all;
    Moments::Reader times{all};
    std::size_t passed = 0;

    std::size_t count_until(Seconds time) {
      if (passed == 0) passed = all.count_until(time);
      while (passed < all.size() && times[passed] <= time) ++passed;
      return passed;
    }
  };

  Cursor starts_;
  Cursor ends_;
};

/// Tells whether an instance is the server, or a part of it.
auto instances_of(const ServerLoad& load, const Snapshot& data) {
  return [server = data.names[load.server]](std::string_view instance) {
    return server.empty() || is_same_server(server, instance);
  };
}

void set_stated_capacity(ServerLoad& load, const Snapshot& data, const JobSettings& settings) {
  const auto belongs = instances_of(load, data);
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

/// Modes may be defined and not in force. Then more jobs start than they allow, or jobs wait while they leave
/// room. Only the latest runs count, since the tables show the present.
bool ServerLoad::fits(const Capacity& stated, const Zone& zone) const {
  constexpr std::size_t latest_starts = 5000;
  constexpr std::int64_t telling = 3;
  const UtcTime since = end_of_nth_last(1, {{}, UtcTime::max()}) - one_week;
  std::int64_t too_many = 0;
  visit_starts(latest_starts, [&](UtcTime start, std::int64_t lasting) {
    // A switch takes effect some minutes late.
    const LocalTime time = zone.to_local(start);
    if (start >= since && lasting > std::max(stated.at(time), stated.at(time - Capacity::step)) &&
        !may_come_twice(start, zone))
      ++too_many;
  });
  if (too_many >= telling) return false;
  std::int64_t latest_waits = 0;
  std::int64_t explained = 0;
  for (const Interval wait : waits) {
    if (wait.to < since) continue;
    const UtcTime middle = wait.from + (wait.to - wait.from) / 2;
    const Capacity::Level level = stated.level_at(zone.to_local(middle));
    ++latest_waits;
    explained += busy_at(middle) >= level.processes - level.reserved ? 1 : 0;
  }
  if (explained > 0 || latest_waits < telling) return true;
  // Jobs also wait for other reasons, so the waits must show a lower limit of their own.
  return !learn_capacity(*this, stated.most(), zone);
}

void ServerLoad::complete(std::int64_t processes_seen, const std::optional<Capacity>& by_modes,
                          const Zone& zone) {
  starts_.sort();
  ends_.sort();
  Moments::Reader starts(starts_);
  Moments::Reader ends(ends_);
  std::size_t level = std::min<std::size_t>(starts_.size(), 1);
  for (std::size_t i = 0; i < ends_.size(); ++i) {
    // In an hour that came twice, the runs of both lie on top of each other.
    while (i + level < starts_.size() && ends[i] >= starts[i + level] + a_moment &&
           !may_come_twice(UtcTime(starts[i + level]), zone))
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
          source == Source::config ? std::nullopt : learn_capacity(*this, capacity.most(), zone)) {
    capacity = *learned;
    source = Source::waits;
  }
  if (by_modes && source != Source::config) {
    disproves_modes = !fits(*by_modes, zone);
    if (!disproves_modes) {
      capacity = *by_modes;
      source = Source::modes;
    }
  }
  full_ = find_full(false, zone);
  if (capacity.reserved_for_a > 0) full_for_a_ = find_full(true, zone);
}

std::vector<Interval> ServerLoad::find_full(bool for_class_a, const Zone& zone) const {
  constexpr Seconds handover = one_minute;
  std::vector<Interval> full;
  Moments::Reader starts(starts_);
  Moments::Reader ends(ends_);
  UtcTime from;
  for (std::size_t first = 0; first < starts_.size();) {
    from = std::max(from, UtcTime(starts[first]));
    const UtcTime to = from + (Capacity::step - from.seconds() % Capacity::step);
    const Capacity::Level level = capacity.level_at(zone.to_local(from));
    const auto others = static_cast<std::size_t>(
        std::max<std::int64_t>(level.processes - (for_class_a ? 0 : level.reserved), 1) - 1);
    for (std::size_t i = first; i + others < starts_.size() && starts[i + others] < to.seconds(); ++i) {
      const Interval part{std::max(from, UtcTime(starts[i + others])), std::min(to, UtcTime(ends[i]))};
      if (part.from >= part.to) continue;
      if (full.empty() || part.from - full.back().to > handover) full.push_back(part);
      full.back().to = part.to;
      if (part.to == to) break;
    }
    first = ends_.count_until(to.seconds());
    from = to;
  }
  return full;
}

std::int64_t ServerLoad::busy_at(UtcTime time) const {
  return static_cast<std::int64_t>(starts_.count_until(time.seconds()) - ends_.count_until(time.seconds()));
}

std::int64_t ServerLoad::lasting_at(UtcTime time) const {
  return std::min(busy_at(time), busy_at(time + a_moment));
}

void ServerLoad::visit_starts(std::size_t count,
                              const std::function<void(UtcTime, std::int64_t)>& visit) const {
  Moments::Reader starts(starts_);
  Sweep at_start(starts_, ends_);
  Sweep a_moment_later(starts_, ends_);
  Seconds before = 0;
  for (std::size_t i = starts_.size() - std::min(count, starts_.size()); i < starts_.size(); ++i) {
    const Seconds start = starts[i];
    if (std::exchange(before, start) != start)
      visit(UtcTime(start), std::min(at_start.busy_at(start), a_moment_later.busy_at(start + a_moment)));
  }
}

std::vector<double> ServerLoad::mean_busy(UtcTime from, Seconds step, std::size_t count) const {
  // Up to any time, the busy seconds are those since each start less those since each end.
  std::vector<double> means(count);
  for (const auto& [all, sign] : {std::pair(&starts_, 1), std::pair(&ends_, -1)}) {
    Moments::Reader times(*all);
    std::size_t next = all->count_until(from.seconds() - 1);
    for (std::size_t i = 0; i < count; ++i) {
      const Seconds end = from.seconds() + static_cast<Seconds>(i + 1) * step;
      Seconds sum = static_cast<Seconds>(next) * step;
      for (; next < all->size() && times[next] < end; ++next) sum += end - times[next];
      means[i] += static_cast<double>(sign * sum);
    }
  }
  for (double& mean : means) mean /= static_cast<double>(step);
  return means;
}

std::vector<std::int64_t> ServerLoad::most_busy(UtcTime from, Seconds step, std::size_t count) const {
  std::vector<std::int64_t> most(count);
  Moments::Reader starts(starts_);
  Moments::Reader ends(ends_);
  for (std::size_t i = 0; i < count; ++i) {
    const Seconds begin = from.seconds() + static_cast<Seconds>(i) * step;
    std::size_t next = starts_.count_until(begin);
    std::size_t level = next - ends_.count_until(begin);
    for (; next < starts_.size() && starts[next] < begin + step; ++next) {
      while (level <= next && ends[next - level] > starts[next]) ++level;
    }
    most[i] = static_cast<std::int64_t>(level);
  }
  return most;
}

UtcTime ServerLoad::end_of_nth_last(std::size_t count, Interval period) const {
  const std::size_t ended = ends_.count_until(period.to.seconds());
  return ended < count ? UtcTime() : UtcTime(Moments::Reader(ends_)[ended - count]);
}

std::int64_t ServerLoad::runs_during(Interval period) const {
  return static_cast<std::int64_t>(starts_.count_until(period.to.seconds())) -
         static_cast<std::int64_t>(ends_.count_until(period.from.seconds() - 1));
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
  add_runs(data, late_delay(facts));
  parallel_for(servers_.size(), facts.threads, [&](std::size_t i) {
    set_stated_capacity(servers_[i], data, facts.system.jobs);
    servers_[i].complete(std::ssize(processes[i]), capacity_by_modes(data, instances_of(servers_[i], data)),
                         data.zone);
  });

  if (std::any_of(servers_.begin(), servers_.end(), [](const ServerLoad& load) { return load.runs() > 0; })) {
    // A history may have all runs only from a time at which the last had ended.
    window_ = {std::clamp(facts.get<runs_complete_from>(), data.last_job_activity - 90 * one_day,
                          data.last_job_activity),
               data.last_job_activity};
  }
}

void Occupancy::add_runs(const Snapshot& data, Seconds late) {
  const auto end_of = [&](const JobRun& run, Interval held) {
    return run.has_runtime() ? end_among_others(run, data.zone) : held.to;
  };
  for (const JobRun& run : data.runs) {
    if (run.has_delay() && run.delay() >= late && !run.counted) note_late(run, late, data);
    if (const std::optional<Interval> held = busy(run)) {
      ServerLoad& load = servers_[server_by_origin_[run.origin]];
      load.starts_.expect(run.start);
      load.ends_.expect(end_of(run, *held));
      if (is_class_a(run)) load.class_a_starts.push_back(run.start);
    }
  }
  for (ServerLoad& load : servers_) {
    load.starts_.make_room();
    load.ends_.make_room();
  }
  for (const JobRun& run : data.runs) {
    if (const std::optional<Interval> held = busy(run)) {
      ServerLoad& load = servers_[server_by_origin_[run.origin]];
      load.starts_.add(run.start);
      load.ends_.add(end_of(run, *held));
    }
  }
}

void Occupancy::note_late(const JobRun& run, Seconds late, const Snapshot& data) {
  const Seconds delay = least_delay(run, data);
  if (delay >= late) late_runs_.push_back(&run);
  if (delay == run.delay() && busy(run) && !is_class_a(run) && data.definition(run).event == Name::none &&
      !may_come_twice(run.planned, data.zone))
    servers_[server_by_origin_[run.origin]].waits.push_back({run.planned, run.start});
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
