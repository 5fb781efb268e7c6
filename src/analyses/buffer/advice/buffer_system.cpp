#include "buffer/advice/buffer_system.hpp"

#include <fmt/core.h>

#include <cmath>

#include "buffer/advice/health.hpp"
#include "rules/buffer.hpp"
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

void read_synchronisation(const Snapshot& data, const BufferSettings& settings, BufferSystem& system,
                          Report& report) {
  for (const std::string& value : values_of(data, "rdisp/bufrefmode")) {
    Result<SyncMode> mode = parse_sync_mode(value.substr(0, value.find('#')));
    if (!mode) {
      report.warnings.push_back(std::move(mode.error()));
      continue;
    }
    const SyncMode before = system.mode.value_or(SyncMode());
    system.mode = {before.sends && mode->sends, before.polls && mode->polls};
  }
  const std::vector<std::int64_t> intervals = numbers_of(data, "rdisp/bufreftime");
  system.knows_interval = settings.sync_interval_s || !intervals.empty();
  system.sync_interval_s = settings.sync_interval_s.value_or(
      intervals.empty() ? 120 : std::max(1.0, static_cast<double>(intervals.back())));
  for (const auto& [name, wait] :
       {std::pair("zcsa/inval_reload_c", &system.local_wait), {"zcsa/sync_reload_c", &system.sync_wait}}) {
    if (const auto counts = numbers_of(data, name); !counts.empty())
      *wait = static_cast<int>(std::min<std::int64_t>(counts.back(), 10'000));
  }
  const auto add = [&](Severity severity, const char* parameter, std::string summary, const char* action) {
    report.findings.push_back(
        {rules::buffer_sync,
         severity,
         parameter,
         std::move(summary),
         {{"servers", system.knows_servers ? "Servers" : "Servers seen", std::int64_t{system.servers}},
          {"values", say("In the profiles"), join(values_of(data, parameter), "; ")}},
         action});
  };
  constexpr const char* set_mode =
      "In RZ11, check its value on each instance. In RZ10, set it to sendon,exeauto in the default profile "
      "alone, and restart.";
  if (system.mode && !system.mode->sends && !system.is_one_server()) {
    add(system.servers > 1 ? Severity::critical : Severity::warning, "rdisp/bufrefmode",
        system.servers > 1
            ? fmt::format("It is sendoff, and there are {} servers. Unless the kernel overrides that, a "
                          "change on one never reaches the buffers of the others.",
                          system.servers)
            : "It is sendoff, which is right only if there is one application server. The inputs do not show "
              "how many there are.",
        system.servers > 1 ? set_mode
                           : "Count the servers in SM51. If there is one, set servers = 1 under [buffering] "
                             "in the config; else set sendon,exeauto.");
  }
  if (system.mode && !system.mode->polls)
    add(Severity::critical, "rdisp/bufrefmode",
        "It is exeoff, so changes from other servers and from transports never reach the buffers. Even one "
        "server needs exeauto.",
        set_mode);
  constexpr double least_interval = 60;
  constexpr double long_interval = 300;
  const double shortest = settings.sync_interval_s.value_or(
      intervals.empty() ? least_interval : static_cast<double>(intervals.front()));
  if (shortest < least_interval)
    add(Severity::warning, "rdisp/bufreftime",
        fmt::format("It is {} s, and must never be below 60.", format_number(shortest, 1)),
        "In RZ10, set it to 120, the default.");
  if (system.sync_interval_s > long_interval && !system.is_one_server())
    add(Severity::info, "rdisp/bufreftime",
        fmt::format("Reads on other servers can be stale for {}.", system.worst_staleness()),
        "Unless that is meant, set it to 120, the default, in RZ10.");
}

/// Without ST02, the sizes in ST10 stand for what is in use.
std::vector<BufferRoom> rooms_by_parameters(const Snapshot& data, const BufferSettings& settings) {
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
      const std::int64_t kept_free =
          std::llround(static_cast<double>(*room.bytes) * settings.free_percent / 100);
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

BufferRoom::Names BufferRoom::names() const {
  constexpr std::array<Names, 3> all{{{"Tables Buffer", "rsdb/tbi_buffer_area_MB", "rsdb/tbi_dir_entries"},
                                      {"Generic Key", "zcsa/table_buffer_area", "zcsa/db_max_buftab"},
                                      {"Single record", "rtbb/buffer_length", "rtbb/max_tables"}}};
  return all[static_cast<std::size_t>(holds)];
}

std::optional<std::size_t> BufferSystem::room_for(BufferType type) const {
  using enum BufferGauge::Holds;
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    if (rooms[i].holds == all || (rooms[i].holds == single) == (type == BufferType::single)) return i;
  }
  return std::nullopt;
}

std::string BufferSystem::worst_staleness() const {
  return never_syncs()
             ? "any length of time, since the servers do not synchronise"
             : fmt::format("up to {} after a commit", format_duration(std::llround(sync_interval_s)));
}

BufferSystem survey_buffer_system(const Snapshot& data, const BufferSettings& settings, Report& report) {
  const int seen = servers_seen(data);
  BufferSystem system{std::max(seen, static_cast<int>(settings.servers.value_or(1))),
                      settings.servers >= seen, settings.period_hours.value_or(24) * one_hour,
                      settings.period_hours.has_value()};
  if (settings.servers && !system.knows_servers)
    report.warnings.push_back(
        {.cause = fmt::format("the config says {}, but the exports show {}, so that counts",
                              counted(std::llround(*settings.servers), "server"), seen),
         .remedy = say("Give each server's lists once, or correct the config.")});
  if (!system.knows_period) read_period(data, system);
  read_synchronisation(data, settings, system, report);
  system.rooms = check_buffer_health(data, settings, report);
  if (system.rooms.empty()) {
    system.rooms = rooms_by_parameters(data, settings);
    if (!system.rooms.empty() && !settings.buffer_free && !data.buffers.calls.empty())
      report.assumptions.emplace_back(
          "Without ST02, the buffer's free space is its size less the sizes in ST10, and its directory is "
          "not checked.");
  }
  if (!system.knows_servers)
    report.assumptions.push_back(
        fmt::format("The inputs show {}. There may be more; servers under [buffering] in the config gives "
                    "the right number.",
                    counted(system.servers, "application server")));
  if (!system.knows_interval)
    report.assumptions.emplace_back("rdisp/bufreftime is taken to be 120 s, its default.");
  return system;
}

}  // namespace basiscope
