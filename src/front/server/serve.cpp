#include "server/serve.hpp"

#include <fmt/core.h>

#include <thread>

#include "commands/run/settings_of.hpp"
#include "config/config_path.hpp"
#include "config/parse.hpp"
#include "history/store.hpp"
#include "options/options.hpp"
#include "process/os_server.hpp"
#include "server/http_server.hpp"
#include "server/routes.hpp"
#include "util/interrupt.hpp"

namespace basiscope {

Outcome run_serve(const Request& request) {
  constexpr Bytes usual_upload_limit{std::int64_t{20} << 30U};
  const Arguments& arguments = request.arguments;
  const auto port = arguments.parsed(
      options::port, [](std::string_view text) { return parse_whole_number(text, 0, 65'535); });
  // A fault in --config shows now. One in a config that was found can be corrected in the app.
  if (request.is_config_found) {
    arguments.parsed(options::zone, Zone::named);
  } else {
    settings_of(request);
  }
  const Source* const config = request.attachment(options::config);
  hold_next_interrupt();
  Site site{{os::random_hex(16), arguments.has(options::host) ? arguments.text(options::host) : "127.0.0.1"},
            Workspaces(arguments.parsed(options::upload_limit, parse_size).value_or(usual_upload_limit)),
            AppConfig(config != nullptr ? config->name : usual_config_path())};
  if (site.gate.host.empty())
    throw UsageError(
        {.file = "--host", .cause = say("it is empty"), .remedy = say("Give an address, or leave it out.")});
  if (!request.files.empty()) site.first_workspace = site.workspaces.create();
  for (const Source& file : request.files) {
    site.first_workspace->add(file);
    if (file.named_directly && is_history(file)) site.history = file;
  }
  site.is_config_given = arguments.has(options::config);
  if (config != nullptr && config->path.empty()) site.config.start_from(read_text(*config, say("a config")));
  if (arguments.has(options::zone)) site.first_options["tz"] = arguments.text(options::zone);

  HttpServer server;
  add_routes(server, site);
  const std::string& host = site.gate.host;
  const int bound = server.bind(host, static_cast<int>(port.value_or(0)));
  const std::string shown = host == "0.0.0.0" || host == "::" ? os::host_name()
                            : contains(host, ":")             ? '[' + host + ']'
                                                              : host;
  const std::string address = fmt::format("http://{}:{}/?token={}", shown, bound, site.gate.token);
  os::print(
      fmt::format("basiscope is at {}\nUploads may take {}, and are removed when you end this with Ctrl-C.\n",
                  address, format_bytes(site.workspaces.upload_limit())));
  if (!site.gate.is_loopback())
    os::print("Others on the network can reach it, and nothing is encrypted. An SSH tunnel is safer.\n");
  os::finish_printing();
  std::atomic<bool> ended = false;
  const std::jthread listener([&] {
    server.listen_after_bind();
    ended = true;
  });
  if (!arguments.has(options::no_open)) os::open_in_browser(address);
  wait_for_interrupt();
  while (!server.is_running() && !ended) std::this_thread::yield();
  server.stop();
  return {std::string()};
}

}  // namespace basiscope
