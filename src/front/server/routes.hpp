#pragma once

#include <shared_mutex>

#include "server/app_config.hpp"
#include "server/gate.hpp"
#include "server/runner.hpp"

namespace basiscope {

class HttpServer;

/// What the routes work on.
struct Site {
  Gate gate;
  Workspaces workspaces;
  AppConfig config;
  /// Has the files of the command line. Null if there were none.
  std::shared_ptr<Workspace> first_workspace;
  /// The --tz of the command line, for the page to start with.
  std::map<std::string, std::string> first_options;
  /// Whether --config has named the config.
  bool is_config_given = false;
  /// The history that the command line named, to which files can be added.
  std::optional<Source> history;
  /// An addition has it alone, and whatever opens a workspace's files shares it. POSIX would drop SQLite's
  /// lock when another thread closed the history.
  std::shared_mutex history_use;
  Runner runner;
};

/// The page, and version 1 of the API. `site` must outlive the server's threads.
void add_routes(HttpServer& server, Site& site);

}  // namespace basiscope
