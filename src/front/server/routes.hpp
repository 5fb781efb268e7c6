#pragma once

#include "server/app_config.hpp"
#include "server/gate.hpp"
#include "server/runner.hpp"

namespace basiscope {

class HttpServer;

/// What the routes work on.
struct Site {
  Gate gate;
  Workspaces workspaces;
  /// Has the files of the command line. Null if there were none.
  std::shared_ptr<Workspace> first_workspace;
  /// The --tz of the command line, for the page to start with.
  std::map<std::string, std::string> first_options;
  AppConfig config;
  Runner runner;
};

/// The page, and version 1 of the API. `site` must outlive the server's threads.
void add_routes(HttpServer& server, Site& site);

}  // namespace basiscope
