#include "schedule/operation_modes.hpp"

#include <algorithm>
#include <map>

#include "schedule/liveness.hpp"

namespace basiscope {
namespace {

using DayOfModes = std::array<Name, Capacity::steps_a_day>;

/// The nearest quarter of an hour, since a row may end at 05:59:59.
std::int64_t nearest_step(Seconds time) {
  return (time + Capacity::step / 2) / Capacity::step;
}

/// Nothing unless the rows give each time of day exactly one mode.
std::optional<DayOfModes> day_of_modes(const std::vector<const ModeTime*>& rows) {
  constexpr auto steps = static_cast<std::int64_t>(Capacity::steps_a_day);
  DayOfModes day{};
  for (const ModeTime* row : rows) {
    const std::int64_t from = nearest_step(row->from);
    const std::int64_t to = nearest_step(row->to) + (row->to <= row->from ? steps : 0);
    for (std::int64_t i = from; i < to; ++i) {
      Name& mode = day[static_cast<std::size_t>(i % steps)];
      if (mode != Name::none && mode != row->mode) return std::nullopt;
      mode = row->mode;
    }
  }
  return std::count(day.begin(), day.end(), Name::none) == 0 ? std::optional(day) : std::nullopt;
}

struct ModeTimetable {
  std::optional<DayOfModes> usual;
  std::vector<const ModeTime*> exceptions;
};

/// The values of SETNAME and SETTYPE are not known. So the usual timetable is the set that fills a day and
/// has no dates, or else no type. Two such sets that differ leave it open.
ModeTimetable mode_timetable(const std::vector<ModeTime>& all) {
  std::map<std::tuple<int, Name, Name>, std::vector<const ModeTime*>> sets;
  constexpr int exceptional = 2;
  for (const ModeTime& row : all)
    sets[{row.first_day == 0       ? 0
          : row.type == Name::none ? 1
                                   : exceptional,
          row.set, row.type}]
        .push_back(&row);
  ModeTimetable timetable;
  int usual_rank = exceptional;
  for (const auto& [key, rows] : sets) {
    const int rank = std::get<0>(key);
    const std::optional<DayOfModes> day =
        rank < exceptional && rank <= usual_rank ? day_of_modes(rows) : std::nullopt;
    if (day && timetable.usual && day != timetable.usual) return {};
    if (day) {
      timetable.usual = day;
      usual_rank = rank;
    } else if (rank > 0) {
      timetable.exceptions.insert(timetable.exceptions.end(), rows.begin(), rows.end());
    }
  }
  return timetable;
}

/// By quarter of an hour since 1970.
std::map<std::int64_t, Name> exceptional_modes(const std::vector<const ModeTime*>& rows, LocalTime now) {
  // No replay or calendar reaches further.
  constexpr Seconds reach = 366 * one_day;
  std::map<std::int64_t, Name> modes;
  for (const ModeTime* row : rows) {
    const Seconds from = row->first_day * one_day + row->from;
    Seconds to = std::max(row->first_day, row->last_day) * one_day + row->to;
    if (to <= from) to += one_day;
    for (std::int64_t i = nearest_step(std::max(from, now.seconds() - reach));
         i < nearest_step(std::min(to, now.seconds() + reach)); ++i)
      modes[i] = row->mode;
  }
  return modes;
}

}  // namespace

std::optional<Capacity> capacity_by_modes(const Snapshot& data,
                                          const std::function<bool(std::string_view)>& belongs) {
  using ByMode = std::map<Name, Capacity::Level>;
  std::map<Name, ByMode> instances;
  for (const ModeProcesses& row : data.schedule.mode_processes) {
    if (belongs(data.names[row.instance]))
      instances[row.instance][row.mode] = {row.processes, row.reserved_for_a};
  }
  if (instances.empty()) return std::nullopt;
  // An instance that is the same in all modes needs no timetable.
  const auto level_in = [&](Name mode) -> std::optional<Capacity::Level> {
    Capacity::Level sum;
    for (const auto& [instance, by_mode] : instances) {
      const Capacity::Level any = by_mode.begin()->second;
      const auto is_same = [&](const ByMode::value_type& each) { return each.second == any; };
      if (mode == Name::none ? !std::all_of(by_mode.begin(), by_mode.end(), is_same)
                             : !by_mode.contains(mode))
        return std::nullopt;
      const Capacity::Level its = mode == Name::none ? any : by_mode.at(mode);
      sum = {sum.processes + its.processes, sum.reserved + its.reserved};
    }
    return sum;
  };

  const ModeTimetable timetable = mode_timetable(data.schedule.mode_times);
  Capacity capacity;
  Capacity::ByStep<std::int64_t> reserved{};
  for (std::size_t i = 0; i < reserved.size(); ++i) {
    const std::optional<Capacity::Level> level =
        level_in(timetable.usual ? (*timetable.usual)[i % Capacity::steps_a_day] : Name::none);
    if (!level) return std::nullopt;
    capacity.processes[i] = level->processes;
    reserved[i] = level->reserved;
  }
  capacity.reserved_for_a = *std::max_element(reserved.begin(), reserved.end());
  for (std::size_t i = 0; i < reserved.size(); ++i)
    capacity.released[i] = capacity.reserved_for_a - reserved[i];
  for (const auto& [step, mode] :
       exceptional_modes(timetable.exceptions, data.local(data.last_job_activity))) {
    const Capacity::Level usual = capacity.level_at(LocalTime(step * Capacity::step));
    if (const std::optional<Capacity::Level> level = level_in(mode); level && *level != usual)
      capacity.exceptions[step] = {level->processes - usual.processes, level->reserved - usual.reserved};
  }
  return capacity;
}

bool is_in_server_group(Name server, Name group, const Snapshot& data) {
  const std::vector<GroupMember>& all = data.schedule.group_members;
  return std::any_of(all.begin(), all.end(), [&](const GroupMember& each) {
    return (each.id == group || each.group == group) && server != Name::none &&
           is_same_server(data.names[server], data.names[each.instance]);
  });
}

}  // namespace basiscope
