#include "history/store.hpp"

#include <fmt/core.h>

#include "history/migrations.hpp"
#include "options/options.hpp"
#include "util/diagnostic.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// "BSCP", in the file's header.
constexpr std::int64_t application_id = 0x42534350;

const std::string& path_of(const Source& file) {
  if (file.path.empty())
    throw Failure({.file = file.name,
                   .cause = say("a history cannot be read from within an archive"),
                   .remedy = say("Unpack it.")});
  return file.path;
}

}  // namespace

Message how_to_start_a_history() {
  return either(say("`basiscope history add` starts one."),
                say("The manual's page on the history says how to start one."));
}

HistoryStore::HistoryStore(const std::string& path, const std::string& name, Access access)
    : Database(path, name, access == Access::create) {
  const std::span<const char* const> steps = schema_migrations();
  // A reader passes over the runs once, and a writer several times.
  run_script(access == Access::read ? "BEGIN" : "PRAGMA cache_size = -65536; BEGIN IMMEDIATE");
  const std::int64_t version = number("PRAGMA user_version");
  const bool is_empty = number("SELECT count(*) FROM sqlite_master") == 0 && version == 0;
  if (is_empty ? access != Access::create : number("PRAGMA application_id") != application_id || version < 1)
    throw Failure(
        {.file = name,
         .cause = is_empty ? say("this history is empty") : say("this is no history of basiscope's"),
         .remedy = how_to_start_a_history()});
  if (version > std::ssize(steps)) {
    throw Failure({.file = name,
                   .cause = say("this history has version {version}, and this program knows up to {latest}",
                                Value::id(version), steps.size()),
                   .remedy = say("Use a newer basiscope. The file has not been touched.")});
  }
  // A reader may lack the right to write, and so migrates a copy.
  if (access == Access::read && version < std::ssize(steps)) {
    Database copy("", name, true);
    copy.copy_from(*this);
    Database::operator=(std::move(copy));
  }
  for (auto next = static_cast<std::size_t>(version); next < steps.size(); ++next) {
    run_script(steps[next]);
    run_script(fmt::format("PRAGMA user_version = {}; PRAGMA application_id = {}", next + 1, application_id)
                   .c_str());
  }
}

HistoryStore::HistoryStore(const Source& file) : HistoryStore(path_of(file), file.name, Access::read) {}

std::vector<StoredSystem> HistoryStore::systems(bool with_dropped) const {
  std::vector<StoredSystem> all;
  Query query(*this,
              "SELECT id, name, zone FROM system WHERE ? OR id IN (SELECT system FROM entry WHERE place > 0) "
              "ORDER BY name");
  for (query.with(std::int64_t{with_dropped ? 1 : 0}); query.next();)
    all.push_back({query.number(0), std::string(query.text(1)),
                   query.text(2).empty() ? Zone() : value_or_throw(Zone::named(query.text(2)))});
  return all;
}

StoredSystem HistoryStore::system(const std::string& name) const {
  const std::vector<StoredSystem> all = systems();
  std::vector<std::string> names;
  for (const StoredSystem& each : all) {
    if (equals_ignoring_case(each.name, name) || (name.empty() && all.size() == 1)) return each;
    names.push_back(each.name);
  }
  throw Failure({.file = this->name(),
                 .value = name,
                 .cause = name.empty() && !all.empty() ? say("this history has several systems")
                                                       : say("this history has no such system"),
                 .remedy = all.empty() ? say("Add one.")
                                       : say("Choose one with {setting}: {systems}.", options::system,
                                             listed(names, 20))});
}

StoredSystem HistoryStore::system_to_add_to(const std::string& name) const {
  run("INSERT OR IGNORE INTO system (name, zone) VALUES (?, '')", upper(name));
  const std::vector<StoredSystem> all = systems(true);
  return *std::find_if(all.begin(), all.end(),
                       [&](const StoredSystem& each) { return each.name == upper(name); });
}

bool is_history(const Source& file) try {
  std::string head;
  append_from(*file.open(), head, 16);
  return head.starts_with("SQLite format 3");
} catch (const Failure&) {
  // Whoever reads it as an export says what is wrong.
  return false;
}

}  // namespace basiscope
