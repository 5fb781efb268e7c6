#include "server/routes.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "options/options.hpp"
#include "process/os_server.hpp"
#include "server/http_server.hpp"
#include "server/openapi.hpp"
#include "server/refusal.hpp"
#include "util/number.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {

namespace embedded {
/// Built by web/build.mjs.
std::string_view app_page();
}  // namespace embedded

namespace {

using HttpRequest = const httplib::Request&;
using HttpBody = const httplib::ContentReader&;

const std::string api_root = "/api/v1";
const std::string workspace_route = api_root + "/workspaces/([0-9a-f]{16})";

std::int64_t length_of(HttpRequest request) {
  const std::string text = request.get_header_value("Content-Length");
  if (!all_digits(text) || request.get_header_value_count("Content-Length") > 1)
    throw Refusal(400, say("Content-Length is not one whole number"), say("Send the request again."));
  return read_integer(text, DecimalMark::point).value_or(std::numeric_limits<std::int64_t>::max());
}

void check_request(HttpRequest request, const Gate& gate) {
  constexpr std::int64_t largest_call = 4 << 20;
  constexpr std::string_view bearer = "Bearer ";
  const std::string authorization = request.get_header_value("Authorization");
  gate.check({request.get_header_value_count("Host") == 1 ? request.get_header_value("Host") : "",
              request.get_header_value("Origin"),
              authorization.starts_with(bearer) ? authorization.substr(bearer.size())
                                                : request.get_param_value("token")});
  if (request.has_header("Transfer-Encoding"))
    throw Refusal(411, say("the request has no Content-Length"), say("Send its size first."));
  if (request.has_header("Content-Encoding"))
    throw Refusal(415, say("a body cannot be encoded"), say("Upload a zip or gzip file as it is."));
  static const std::regex upload_route(workspace_route + "/files");
  const bool is_upload = request.method == "PUT" && std::regex_match(request.path, upload_route);
  if (length_of(request) > largest_call && !is_upload)
    throw Refusal(413, say("a call may have 4 MB"), say("Upload large files to a workspace."));
}

Json body_of(HttpRequest request) {
  Json body = parse_call(request.body.empty() ? "{}" : request.body);
  if (body.is_object()) return body;
  throw Refusal(400, say("the body is not a JSON object"), say("Send one JSON object."));
}

void send_json(httplib::Response& response, const Json& json) {
  response.set_content(json_text(json), "application/json");
}

void send_workspace(httplib::Response& response, const Workspace& workspace) {
  Json json = workspace.description();
  const Workspace::Progress progress = workspace.progress();
  json["progress"] = progress ? Json{{"share", progress->first}, {"file", progress->second}} : Json();
  send_json(response, json);
}

std::string file_name_in(HttpRequest request) {
  std::string name = request.get_param_value("name");
  if (name.empty() || name.size() > 500 || printable(name) != name)
    throw Refusal(400, say("a file needs a name of up to 500 bytes, without control characters"),
                  say("Add ?name=TBTCO.txt to the address."));
  return name;
}

void send_config(httplib::Response& response, const Site& site) {
  const AppConfig::State state = site.config.state();
  send_json(response, {{"text", state.text},
                       {"problem", state.problem},
                       {"path", site.config.path},
                       {"is_given", site.is_config_given}});
}

void add_config_routes(HttpServer& server, Site& site) {
  server.Get(api_root + "/config",
             [&](HttpRequest /*request*/, httplib::Response& response) { send_config(response, site); });
  server.Put(api_root + "/config", [&](HttpRequest request, httplib::Response& response) {
    const Json body = body_of(request);
    const Json text = body.value("text", Json());
    const Json base = body.value("base", Json());
    if (!text.is_string()) throw Refusal(400, say("the body has no text"), say(R"(Send {{"text": "..."}}.)"));
    if (!base.is_string() && !base.is_null())
      throw Refusal(400, say("base is no text"), say("Send the text that GET /api/v1/config gave."));
    if (!site.config.replace(base.is_null() ? std::nullopt : std::optional(base.get<std::string>()),
                             text.get<std::string>()))
      throw Refusal(409, say("the config has changed meanwhile"),
                    say("Get it again, and make your change to that."));
    send_config(response, site);
  });
}

void add_workspace_routes(HttpServer& server, Site& site) {
  server.Post(api_root + "/workspaces", [&](HttpRequest request, httplib::Response& response) {
    const bool sample = body_of(request).value("sample", Json()) == true;
    const std::shared_ptr<Workspace> workspace = site.workspaces.create();
    if (sample) workspace->add_sample();
    send_workspace(response, *workspace);
  });
  server.Get(workspace_route, [&](HttpRequest request, httplib::Response& response) {
    send_workspace(response, *site.workspaces.find(request.matches[1]));
  });
  server.Get(workspace_route + "/configs", [&](HttpRequest request, httplib::Response& response) {
    const std::shared_lock reading(site.history_use);
    send_json(response, site.workspaces.find(request.matches[1])->configs());
  });
  server.Delete(workspace_route, [&](HttpRequest request, httplib::Response& response) {
    site.workspaces.remove(request.matches[1]);
    os::release_free_memory();
    send_json(response, Json::object());
  });
  server.Post(workspace_route + "/cancel", [&](HttpRequest request, httplib::Response& response) {
    ++site.workspaces.find(request.matches[1])->cancellations;
    send_json(response, Json::object());
  });
  server.Put(workspace_route + "/files", [&](HttpRequest request, httplib::Response& response,
                                             HttpBody body) {
    const std::shared_ptr<Workspace> workspace = site.workspaces.find(request.matches[1]);
    constexpr std::size_t most_files = 10'000;
    if (workspace->file_count() >= most_files)
      throw Refusal(413, say("a workspace may have 10,000 files"), say("Put them into a zip."));
    workspace->add(site.workspaces.store(file_name_in(request), length_of(request), [&](const auto& take) {
      return body([&](const char* data, std::size_t size) {
        take({data, size});
        return true;
      });
    }));
    os::release_free_memory();
    send_json(response, Json::object());
  });
  server.Delete(workspace_route + "/files", [&](HttpRequest request, httplib::Response& response) {
    const std::shared_ptr<Workspace> workspace = site.workspaces.find(request.matches[1]);
    if (!workspace->remove(file_name_in(request)))
      throw Refusal(404, say("the workspace has no such file"), say("Take its name from the workspace."));
    os::release_free_memory();
    send_json(response, Json::object());
  });
}

/// Reports name the file, if the call has its text.
Call call_in(HttpRequest request, const Command& command, const Site& site) {
  const Json body = body_of(request);
  Call call = call_of(command, body);
  if (call.request.attachment(options::config) == nullptr) return call;
  const AppConfig::State state = site.config.state();
  if (body.at("options").at("config") != state.text) return call;
  call.request.is_config_found = !site.is_config_given;
  if (state.problem.empty()) call.request.attachments.at(options::config.name).name = site.config.path;
  return call;
}

void add_history_route(HttpServer& server, Site& site) {
  server.Post(api_root + "/history", [&](HttpRequest request, httplib::Response& response) {
    Call call = call_in(request, command_at("history/add"), site);
    const std::string& path = site.history->path;
    call.request.arguments.add(options::history, path);
    std::vector<Source> files = site.workspaces.find(call.workspace)->state().files;
    std::erase_if(files, [&](const Source& file) { return file.path == path; });
    Workspace exports;
    exports.set_files(std::move(files));
    const std::lock_guard writing(site.history_use);
    response.set_content(site.runner.answer(std::move(call), exports, [&] { return server.is_abandoned(); }),
                         "application/json");
  });
}

void add_command_route(HttpServer& server, Site& site, const Command& command) {
  server.Post(api_root + "/commands/" + route_of(command), [&](HttpRequest request,
                                                               httplib::Response& response) {
    Call call = call_in(request, command, site);
    const bool is_text =
        command.makes == Command::Makes::text || call.request.arguments.has(options::print_template);
    const FormatInfo& format = info_of(is_text ? Format::text : call.format);
    const std::shared_ptr<Workspace> workspace =
        call.workspace.empty() ? std::make_shared<Workspace>() : site.workspaces.find(call.workspace);
    std::shared_lock reading(site.history_use, std::defer_lock);
    if (!call.workspace.empty()) reading.lock();
    response.body = site.runner.answer(std::move(call), *workspace, [&] { return server.is_abandoned(); });
    response.set_header("Content-Type", std::string(format.media_type));
    if (format.format != Format::json)
      response.set_header("Content-Disposition",
                          fmt::format("attachment; filename=\"basiscope{}\"", format.extension));
  });
}

}  // namespace

void add_routes(HttpServer& server, Site& site) {
  server.set_default_headers(
      {{"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox"},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "no-referrer"},
       {"Cache-Control", "no-store"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Cross-Origin-Opener-Policy", "same-origin"}});
  server.set_pre_routing_handler([&](HttpRequest request, httplib::Response& response) {
    try {
      check_request(request, site.gate);
      return httplib::Server::HandlerResponse::Unhandled;
    } catch (const Refusal& refusal) {
      HttpServer::refuse(response, refusal.status, refusal.diagnostic());
      if (request.path == "/")
        response.set_content("basiscope: " + describe(refusal.diagnostic()) + '\n',
                             "text/plain; charset=utf-8");
      return httplib::Server::HandlerResponse::Handled;
    }
  });
  server.Get("/", [](HttpRequest /*request*/, httplib::Response& response) {
    // The page's own policy has the hashes of its script and style.
    const std::string_view page = embedded::app_page();
    const std::string_view policy = parameter(page.substr(page.find("Content-Security-Policy")), "content");
    response.headers.erase("Content-Security-Policy");
    response.set_header("Content-Security-Policy", std::string(policy) + "; frame-ancestors 'none'");
    response.set_content(page.data(), page.size(), "text/html; charset=utf-8");
  });
  server.Get(api_root + "/openapi\\.json", [](HttpRequest /*request*/, httplib::Response& response) {
    send_json(response, openapi_document());
  });
  server.Get(api_root + "/catalog", [&](HttpRequest /*request*/, httplib::Response& response) {
    Json catalog = Session::catalog();
    catalog.update({{"upload_limit", site.workspaces.upload_limit().count},
                    {"workspace", site.first_workspace ? Json(site.first_workspace->id) : Json()},
                    {"options", site.first_options},
                    {"kept_config", site.config.state().text}});
    if (site.is_config_given) catalog["options"]["config"] = catalog["kept_config"];
    if (site.history) {
      catalog["history"] = site.history->name;
      catalog["commands"].push_back(catalog_entry(command_at("history/add")));
    }
    send_json(response, catalog);
  });
  add_config_routes(server, site);
  if (site.history) add_history_route(server, site);
  add_workspace_routes(server, site);
  for (const Command& command : commands()) {
    if (is_offered(command)) add_command_route(server, site, command);
  }
}

}  // namespace basiscope
