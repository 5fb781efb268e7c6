#include "checks/buffer.hpp"
#include "options/named.hpp"
#include "rules/buffer.hpp"

namespace basiscope {
namespace {

void check_synchronisation(const BufferSystem& system, const std::vector<BufferAdvice>& /*all*/,
                           std::vector<Finding>& found) {
  const auto add = [&](const char* parameter, const std::vector<std::string>& values, Severity severity,
                       Message summary, Message action) {
    const std::vector<NamedValue> evidence{
        {"servers", system.knows_servers ? say("Servers") : say("Servers seen"),
         std::int64_t{system.servers}},
        {"values", say("In the profiles"), join(values, "; ")}};
    found.push_back(
        {rules::buffer_sync, severity, parameter, std::move(summary), evidence, std::move(action)});
  };
  constexpr Phrase set_mode =
      say("In RZ11, check its value on each instance. In RZ10, set it to sendon,exeauto in the default "
          "profile alone, and restart.");
  const SyncMode mode = system.mode.value_or(SyncMode());
  if (!mode.sends && system.servers > 1)
    add("rdisp/bufrefmode", system.given_modes, Severity::critical,
        say("It is sendoff, and there are {servers} servers. Unless the kernel overrides that, a change on "
            "one never reaches the buffers of the others.",
            system.servers),
        set_mode);
  if (!mode.sends && system.servers == 1 && !system.knows_servers)
    add("rdisp/bufrefmode", system.given_modes, Severity::warning,
        say("It is sendoff, which is right only if there is one application server. The inputs do not show "
            "how many there are."),
        say("Count the servers in SM51. If there is one, set {key} to 1 under {section} in the config; else "
            "set sendon,exeauto.",
            named::servers, named::buffering_section));
  if (!mode.polls)
    add("rdisp/bufrefmode", system.given_modes, Severity::critical,
        say("It is exeoff, so changes from other servers and from transports never reach the buffers. Even "
            "one server needs exeauto."),
        set_mode);
  if (system.shortest_interval_s < 60)
    add("rdisp/bufreftime", system.given_intervals, Severity::warning,
        say("It is {seconds:.1} s, and must never be below 60.", system.shortest_interval_s),
        say("In RZ10, set it to 120, the default."));
  if (system.sync_interval_s > 300 && !system.is_one_server())
    add("rdisp/bufreftime", system.given_intervals, Severity::info,
        say("Reads on other servers can be stale for {time}.", system.worst_staleness()),
        say("Unless that is meant, set it to 120, the default, in RZ10."));
}

}  // namespace

/// The profile parameter rdisp/bufrefmode is exeoff, which is critical. Or it is sendoff: that is critical
/// with several servers, a warning if their number is not known, and right with one. It is also a warning if
/// rdisp/bufreftime is below 60 seconds, and a note if it is above 300 and there may be several servers.
const Rule rules::buffer_sync{
    .id = "buffer.sync",
    .title = say("Buffer synchronisation is set wrongly"),
    .area = "buffering",
    .owner = basis_and_developers,
    .manual =
        "rdisp/bufrefmode turns synchronisation off, or rdisp/bufreftime is not between 60 and 300 seconds."};

const BufferCheck checks::buffer_sync{.on_system = check_synchronisation};

}  // namespace basiscope
