#include "commands/run/with_history.hpp"

#include "commands/run/settings_of.hpp"
#include "commands/run/sources.hpp"
#include "config/config_file.hpp"
#include "history/load.hpp"
#include "options/options.hpp"
#include "sap/extracts.hpp"
#include "sap/import/systems.hpp"
#include "sap/load.hpp"

namespace basiscope {

namespace {

/// Empty if the exports have no names of servers. They are most likely in the zone of the first system, and
/// then are read only once.
std::string system_by_servers(Request& request, const Settings& all, Scope::Statements statements) {
  ImportOptions import = all.import;
  if (!all.systems.empty() && !all.has_own_zone && all.systems.front().zone.known())
    import.zone = all.systems.front().zone;
  std::shared_ptr<const Snapshot> data = request.load(
      sort_out_sources(request.files, import, statements, all.buffering.sources).exports, import);
  std::string name = system_name(*data);
  request.load = [data, load = request.load](const std::vector<Source>& files,
                                             const ImportOptions& options) mutable {
    if (data && (options.now || options.zone.name() != data->zone.name())) data.reset();
    return data ? data : load(files, options);
  };
  return name;
}

/// Without any config, a system is judged as it was at its latest addition.
void adopt_history_config(const HistoryStore& store, const StoredSystem& system, Request& request) {
  Entry latest;
  for (const Entry& entry : entries_of(store, system)) latest = entry.place > latest.place ? entry : latest;
  if (!latest.settings.config.empty())
    request.attachments.try_emplace(
        options::config.name,
        memory_source(
            say("the one of addition {number} in {history}", Value::id(latest.id), store.name()).text(),
            latest.settings.config));
}

}  // namespace

Settings settings_for_inputs(Request& request, Scope::Statements statements) {
  std::string name = request.arguments.text(options::system);
  const auto extracts = extracts_among(request.files);
  if (const auto history = std::find_if(request.files.begin(), request.files.end(), is_history);
      history != request.files.end()) {
    const HistoryStore store(*history);
    if (name.empty() && !extracts.empty() && store.systems().size() > 1) name = extracts.back().second.system;
    adopt_history_config(store, store.system(name), request);
    return settings_of(request, store.system(name));
  }
  if (name.empty() && !extracts.empty()) name = extracts.back().second.system;
  if (name.empty()) {
    Request general = request;
    // It may name a class of one system.
    general.arguments.remove(options::keep);
    const Settings all = settings_of(general);
    if (!all.systems.empty() || !all.named_in_entries.empty())
      name = system_by_servers(request, all, statements);
  }
  Settings settings = settings_of(request, name);
  adopt_manifest(request.files, settings.import);
  return settings;
}

Message adopt_history_classes(const Request& request, Settings& settings) {
  const auto history = std::find_if(request.files.begin(), request.files.end(), is_history);
  if (history == request.files.end() ||
      (request.attachment(options::config) != nullptr && !request.is_config_found))
    return {};
  const HistoryStore store(*history);
  Entry latest;
  for (const Entry& entry : entries_of(store, store.system(settings.import.system))) {
    if (entry.place > latest.place && !entry.settings.config.empty()) latest = entry;
  }
  if (latest.place == 0) return {};
  const Settings stored =
      read_config(memory_source("stored config", latest.settings.config), settings.import.system);
  RetentionSettings& plan = settings.plan;
  for (const Area area : stored.plan.own_families) {
    if (!plan.find_family(family_of(area).id)) plan.own_families.push_back(area);
  }
  for (const auto& [table, headings] : stored.import.columns) settings.import.columns[table];
  std::vector<std::string> names;
  for (const RetentionClass& rule : stored.plan.classes) {
    const auto is_same = [&](const RetentionClass& each) { return each.name == rule.name; };
    if (std::any_of(plan.classes.begin(), plan.classes.end(), is_same)) continue;
    plan.classes.push_back(rule);
    names.push_back(rule.name);
  }
  if (names.empty()) return {};
  return say(
      "The config lacks these retention classes, which count since they were stored with addition {number} "
      "of "
      "the history: {classes}. They end with the next addition.",
      Value::id(latest.id), listed(names));
}

std::shared_ptr<const Snapshot> read_exports(const std::vector<Source>& files, const ImportOptions& options) {
  std::vector<Source> histories;
  std::vector<Source> exports;
  std::partition_copy(files.begin(), files.end(), std::back_inserter(histories), std::back_inserter(exports),
                      is_history);
  if (histories.empty()) return std::make_shared<const Snapshot>(load_snapshot(files, options));
  if (histories.size() > 1)
    throw Failure({.file = histories[1].name,
                   .cause = say("this is a second history"),
                   .remedy = say("Give one at a time.")});
  // POSIX drops SQLite's lock when another thread closes the same file, so a writer may have come between.
  while (true) {
    const std::string version = files_version(histories);
    const HistoryStore store(histories.front());
    Snapshot snapshot = load_with_history(store, store.system(options.system), exports, options);
    if (files_version(histories) == version) return std::make_shared<const Snapshot>(std::move(snapshot));
  }
}

}  // namespace basiscope
