#include "commands/run/with_history.hpp"

#include "config/config_file.hpp"
#include "history/load.hpp"
#include "options/options.hpp"
#include "sap/extracts.hpp"
#include "sap/load.hpp"

namespace basiscope {

std::string adopt_history_zone(const std::vector<Source>& files, ImportOptions& import) {
  const auto history = std::find_if(files.begin(), files.end(), is_history);
  if (history == files.end()) return {};
  const HistoryStore store(*history);
  if (const auto extracts = extracts_among(files);
      import.system.empty() && !extracts.empty() && store.systems().size() > 1)
    import.system = extracts.back().second.system;
  const StoredSystem system = store.system(import.system);
  if (import.zone.known() && import.zone.name() != system.zone.name()) {
    throw UsageError(
        {.file = history->name,
         .value = import.zone.name(),
         .cause = system.zone.known() ? say("{system} is kept in {zone}", system.name, system.zone.name())
                                      : say("{system} is kept without a time zone", system.name),
         .remedy = say("Leave the zone out, or give it to the history with {command}.", zone_command)});
  }
  import.zone = system.zone;
  return system.name;
}

Message adopt_history_classes(const Request& request, const std::string& system, Settings& settings) {
  const auto history = std::find_if(request.files.begin(), request.files.end(), is_history);
  if (history == request.files.end() || request.attachment(options::config) != nullptr) return {};
  const HistoryStore store(*history);
  Entry latest;
  for (const Entry& entry : entries_of(store, store.system(system))) {
    if (entry.place > latest.place && !entry.settings.config.empty()) latest = entry;
  }
  if (latest.place == 0) return {};
  const Settings stored = read_config(memory_source("stored config", latest.settings.config));
  settings.plan.classes = stored.plan.classes;
  settings.plan.own_families = stored.plan.own_families;
  for (const auto& [table, headings] : stored.import.columns) settings.import.columns[table];
  std::vector<std::string> names;
  names.reserve(stored.plan.classes.size());
  for (const RetentionClass& rule : stored.plan.classes) names.push_back(rule.name);
  if (names.empty()) return {};
  return say(
      "No config was given, so the retention classes are those that were stored with addition {number} "
      "of the history: {classes}.",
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
