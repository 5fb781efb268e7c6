#include "server/app_config.hpp"

#include "config/config_review.hpp"
#include "read/table.hpp"
#include "util/os.hpp"
#include "util/os_path.hpp"
#include "util/whole_file.hpp"

namespace basiscope {

AppConfig::State AppConfig::latest() const {
  if (unwritten_) return *unwritten_;
  const std::string text = os::exists(path) ? read_text(find_files({path}).front(), say("a config")) : "";
  return {text == "\n" ? "" : text, ""};
}

AppConfig::State AppConfig::state() const {
  const std::lock_guard lock(mutex_);
  return latest();
}

void AppConfig::write(const std::string& text) const {
  namespace fs = std::filesystem;
  std::error_code absent;
  const fs::file_status before = fs::status(os::path_of(path), absent);
  if (!fs::exists(before)) {
    os::make_folder(os::text_of(os::path_of(path).parent_path()));
    return write_whole_file(path, text);
  }
  if (!fs::is_regular_file(before) || (before.permissions() & fs::perms::owner_write) == fs::perms::none)
    throw Failure({.file = path, .cause = say("it is read-only")});
  // A link stays a link, and the file keeps its permissions.
  write_whole_file(os::real_path(path), text);
  fs::permissions(os::path_of(path), before.permissions(), absent);
}

bool AppConfig::replace(const std::optional<std::string>& base, const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (base && *base != latest().text) return false;
  review_config(memory_source("config", text), 0);
  try {
    write(text);
    unwritten_.reset();
  } catch (const Failure& failure) {
    unwritten_ = State{text, describe(failure.diagnostic())};
  }
  return true;
}

}  // namespace basiscope
