#include "server/app_config.hpp"

#include "read/table.hpp"
#include "util/os.hpp"
#include "util/os_path.hpp"
#include "util/whole_file.hpp"

namespace basiscope {
namespace {

std::string settings_folder() {
  for (const char* name : {"XDG_CONFIG_HOME", "APPDATA"}) {
    if (const std::string folder = os::environment(name).value_or(""); !folder.empty())
      return folder + "/basiscope";
  }
  return os::environment("HOME").value_or(".") + "/.config/basiscope";
}

std::string kept_path() {
  return settings_folder() + "/web-app.toml";
}

void keep_config(const std::string& text) {
  if (text.empty() && !os::exists(kept_path())) return;
  os::make_folder(settings_folder());
  write_whole_file(kept_path(), text);
}

}  // namespace

std::string kept_config() {
  if (!os::exists(kept_path())) return "";
  const std::string text = read_text(find_files({kept_path()}).front(), say("a config"));
  return text == "\n" ? "" : text;
}

void AppConfig::start_from(std::string text) {
  in_memory_ = State{text, ""};
  given_ = std::move(text);
}

AppConfig::State AppConfig::latest() const {
  return in_memory_ ? *in_memory_ : State{kept_config(), ""};
}

AppConfig::State AppConfig::state() const {
  const std::lock_guard lock(mutex_);
  return latest();
}

bool AppConfig::replace(const std::optional<std::string>& base, const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (base && *base != latest().text) return false;
  if (given_) {
    in_memory_ = State{
        text, text == *given_ ? "" : "basiscope was started with --config, and does not write to that file."};
    return true;
  }
  try {
    keep_config(text);
    in_memory_.reset();
  } catch (const Failure& failure) {
    in_memory_ = State{text, describe(failure.diagnostic())};
  }
  return true;
}

}  // namespace basiscope
