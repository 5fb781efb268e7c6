#include "config/config_path.hpp"

#include "util/os.hpp"

namespace basiscope {
namespace {

std::string users_folder() {
  for (const char* name : {"XDG_CONFIG_HOME", "APPDATA"}) {
    if (const std::string folder = os::environment(name).value_or(""); !folder.empty())
      return os::with_slashes(folder) + "/basiscope/";
  }
  return os::environment("HOME").value_or(".") + "/.config/basiscope/";
}

}  // namespace

std::string usual_config_path() {
  const std::string name = "basiscope.toml";
  if (os::exists(name)) return os::with_slashes(os::real_path(name));
  // Earlier releases of the web app kept the user's config under this name.
  const std::string earlier = users_folder() + "web-app.toml";
  return os::exists(earlier) && !os::exists(users_folder() + name) ? earlier : users_folder() + name;
}

}  // namespace basiscope
