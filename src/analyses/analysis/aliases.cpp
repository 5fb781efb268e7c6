#include "analysis/aliases.hpp"

#include "util/text.hpp"

namespace basiscope {
Aliases aliases_for(const Snapshot& data) {
  std::set<Name> users;
  std::set<Name> servers;
  std::set<Name> partners;
  const std::map<Cause::Kind, std::set<Name>*> by_kind{
      {Cause::Kind::person, &users}, {Cause::Kind::host, &servers}, {Cause::Kind::partner, &partners}};
  for (const auto& [area, rows] : data.header_rows) {
    for (const HeaderRow& row : rows) {
      for (std::size_t i = 0; const Cause& cause : header_of(row.table)->causes) {
        if (cause.kind != Cause::Kind::plain) by_kind.at(cause.kind)->insert(row.causes[i]);
        ++i;
      }
    }
  }
  for (const JobDefinition& definition : data.definitions)
    users.insert({definition.scheduler, definition.user});
  for (const JobStep& step : data.steps) users.insert(step.user);

  for (const SpoolRequest& request : data.spool) users.insert(request.owner);
  for (const TemseObject& object : data.temse) users.insert(object.owner);
  for (const JobPlace& place : data.places) servers.insert(place.server);
  for (const WorkProcess& process : data.processes) servers.insert(process.instance);
  for (const ModeProcesses& row : data.schedule.mode_processes) servers.insert({row.instance, row.host});
  for (const GroupMember& member : data.schedule.group_members) servers.insert(member.instance);

  for (const TableCalls& row : data.buffers.calls) servers.insert(row.server);
  for (const BufferGauge& gauge : data.buffers.gauges) servers.insert(gauge.server);
  Aliases aliases;
  for (const Name user : users) aliases.add(data.names[user], "USER");

  for (const IdocKind& kind : data.idocs.kinds) partners.insert({kind.partner, kind.own_side});

  for (const Traffic& row : data.traffic) partners.insert({row.sender, row.receiver});
  for (const Name partner : partners) aliases.add(data.names[partner], "PARTNER");
  std::vector<std::string_view> hosts;
  hosts.reserve(servers.size() + data.other_hosts.size());
  for (const Name server : servers) hosts.push_back(host_of(data.names[server]));
  for (const std::string& server : data.other_hosts) hosts.push_back(host_of(server));
  for (const std::string_view host : hosts) {
    aliases.add(host, "host");
    if (!host.empty() && is_letter(host.front())) aliases.add(host.substr(0, host.find('.')), "host");
  }
  for (std::uint32_t name = 0; name < data.names.size(); ++name)
    aliases.learn_spellings(data.names[Name{name}]);
  return aliases;
}

}  // namespace basiscope
