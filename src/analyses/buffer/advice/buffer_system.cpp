#include "buffer/advice/buffer_system.hpp"

#include "util/number.hpp"

namespace basiscope {
namespace {

/// All that the profiles give. An instance's may differ from the default one, and which wins is not known.
std::vector<std::string> values_of(const Snapshot& data, std::string_view name) {
  std::vector<std::string> values;
  for (const ProfileParameter& parameter : data.buffers.parameters) {
    if (data.names[parameter.name] == name) values.push_back(data.text(parameter.value));
  }
  return values;
}

/// Those that are plain numbers and not formulas, the smallest first.
std::vector<std::int64_t> numbers_of(const Snapshot& data, std::string_view name) {
  std::vector<std::int64_t> numbers;
  for (const std::string& value : values_of(data, name)) {
    const std::int64_t number =
        read_integer(trim(std::string_view(value).substr(0, value.find('#'))), DecimalMark::unknown)
            .value_or(-1);
    if (number >= 0 && number < std::int64_t{1} << 40U) numbers.push_back(number);
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

/// A list without a server's name stands for one, unless it has other tables than the rest.
int servers_seen(const Snapshot& data) {
  std::map<Name, std::set<std::pair<Name, std::uint16_t>>> by_table;
  for (const TableCalls& row : data.buffers.calls)
    by_table[row.table].emplace(row.server, row.server == Name::none ? row.input : 0);
  std::set<std::pair<Name, std::uint16_t>> gauged;
  for (const BufferGauge& gauge : data.buffers.gauges)
    gauged.emplace(gauge.server, gauge.server == Name::none ? gauge.input : 0);
  std::set<std::string> named;
  const auto note = [&](Name server) {
    if (host_of(data.names[server]) != data.names[server]) named.insert(lower(data.names[server]));
  };
  for (const JobPlace& place : data.places) note(place.server);
  for (const WorkProcess& process : data.processes) note(process.instance);
  for (const TableCalls& row : data.buffers.calls) note(row.server);
  for (const BufferGauge& gauge : data.buffers.gauges) note(gauge.server);
  std::size_t most = std::max({std::size_t{1}, gauged.size(), named.size()});
  for (const auto& [table, lists] : by_table) most = std::max(most, lists.size());
  return static_cast<int>(most);
}

/// From the heads of the ST10 lists, if they all name the same time frame.
void read_period(const Snapshot& data, BufferSystem& system) {
  using enum TableCalls::Frame;
  std::set<TableCalls::Frame> frames;
  for (const TableCalls& row : data.buffers.calls) frames.insert(row.frame);
  if (!frames.contains(unstated) && !frames.contains(since_startup)) system.longest_period_s = 31 * one_day;
  if (frames.size() != 1) return;
  Seconds uptime = 0;
  for (const BufferGauge& gauge : data.buffers.gauges) uptime = std::max(uptime, gauge.uptime);
  const std::map<TableCalls::Frame, Seconds> lengths{
      {day, one_day},          {week, one_week}, {month, 30 * one_day},
      {since_startup, uptime}, {open, 0},        {unstated, 0}};
  const Seconds length = lengths.at(*frames.begin());
  system.knows_period = length > 0;
  if (length > 0) system.period_s = static_cast<double>(length);
}

void read_synchronisation(const Snapshot& data, const BufferSettings& settings, BufferSystem& system) {
  system.given_modes = values_of(data, "rdisp/bufrefmode");
  system.given_intervals = values_of(data, "rdisp/bufreftime");
  for (const std::string& value : system.given_modes) {
    Result<SyncMode> mode = parse_sync_mode(value.substr(0, value.find('#')));
    if (!mode) {
      system.warnings.push_back(std::move(mode.error()));
      continue;
    }
    const SyncMode before = system.mode.value_or(SyncMode());
    system.mode = {before.sends && mode->sends, before.polls && mode->polls};
  }
  const std::vector<std::int64_t> intervals = numbers_of(data, "rdisp/bufreftime");
  system.knows_interval = settings.sync_interval_s || !intervals.empty();
  system.sync_interval_s = settings.sync_interval_s.value_or(
      intervals.empty() ? 120 : std::max(1.0, static_cast<double>(intervals.back())));
  system.shortest_interval_s =
      settings.sync_interval_s.value_or(intervals.empty() ? 120 : static_cast<double>(intervals.front()));
  for (const auto& [name, wait] :
       {std::pair("zcsa/inval_reload_c", &system.local_wait), {"zcsa/sync_reload_c", &system.sync_wait}}) {
    if (const auto counts = numbers_of(data, name); !counts.empty())
      *wait = static_cast<int>(std::min<std::int64_t>(counts.back(), 10'000));
  }
}

/// Without ST02, the sizes in ST10 stand for what is in use.
std::vector<BufferRoom> rooms_by_parameters(const Snapshot& data, const BufferSettings& settings,
                                            double free_percent) {
  using enum BufferGauge::Holds;
  std::vector<BufferRoom> rooms;
  for (const auto& [holds, unit] : {std::pair(all, 1 << 20), {generic, 1}, {single, 1 << 10}}) {
    BufferRoom room{holds};
    const std::vector<std::int64_t> sizes = numbers_of(data, lower(room.names().size));
    if (holds == all && settings.buffer_size) room.bytes = settings.buffer_size->count;
    if (!room.bytes && !sizes.empty() && sizes.front() > 0) room.bytes = sizes.front() * unit;
    // The newer kernel ignores the older parameters, even where its own is a formula.
    const bool is_new_kernel =
        holds == all && (room.bytes || !values_of(data, lower(room.names().size)).empty());
    std::map<std::pair<Name, std::uint16_t>, std::int64_t> used;
    for (const TableCalls& row : data.buffers.calls) {
      if (row.bytes >= 0 && (holds == all || (holds == single) == (row.type == BufferType::single)))
        used[{row.server, row.server == Name::none ? row.input : 0}] += row.bytes;
    }
    if (room.bytes) {
      const std::int64_t kept_free = std::llround(static_cast<double>(*room.bytes) * free_percent / 100);
      for (const auto& [server, bytes] : used)
        room.spare_bytes = std::min(room.spare_bytes.value_or(*room.bytes), *room.bytes - bytes - kept_free);
      if (settings.buffer_free) room.spare_bytes = settings.buffer_free->count - kept_free;
      rooms.push_back(room);
    }
    if (is_new_kernel) break;
  }
  return rooms;
}

}  // namespace

std::optional<std::size_t> BufferSystem::room_for(BufferType type) const {
  using enum BufferGauge::Holds;
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    if (rooms[i].holds == all || (rooms[i].holds == single) == (type == BufferType::single)) return i;
  }
  return std::nullopt;
}

Message BufferSystem::worst_staleness() const {
  if (never_syncs()) return say("any length of time, since the servers do not synchronise");
  return say("up to {interval} after a commit", Value::seconds(std::llround(sync_interval_s)));
}

BufferSystem survey_buffer_system(const Snapshot& data, const BufferSettings& settings,
                                  const Thresholds& limits) {
  const int seen = servers_seen(data);
  BufferSystem system{.servers = std::max(seen, static_cast<int>(settings.servers.value_or(1))),
                      .knows_servers = settings.servers >= seen,
                      .period_s = settings.period_hours.value_or(24) * one_hour,
                      .knows_period = settings.period_hours.has_value(),
                      .app_cpu_percent = settings.app_cpu_percent,
                      .db_cpu_percent = settings.db_cpu_percent,
                      .limits = limits};
  if (settings.servers && !system.knows_servers)
    system.warnings.push_back(
        {.cause =
             say("the config says {said:# server|# servers}, but the exports show {seen}, so that counts",
                 std::llround(*settings.servers), seen),
         .remedy = say("Give each server's lists once, or correct the config.")});
  if (!system.knows_period) read_period(data, system);
  read_synchronisation(data, settings, system);
  for (const BufferGauge& gauge : data.buffers.gauges) system.health.emplace_back(gauge, data, limits);
  system.rooms = system.health.empty() ? rooms_by_parameters(data, settings, limits[buffer_free_percent])
                                       : tightest_rooms(system.health);
  return system;
}

}  // namespace basiscope
