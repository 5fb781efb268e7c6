#include "commands/run/by_system.hpp"

#include "commands/run/settings_of.hpp"
#include "commands/run/with_history.hpp"
#include "config/config_file.hpp"
#include "history/store.hpp"
#include "options/options.hpp"
#include "read/bytes/left_out.hpp"
#include "read/table.hpp"
#include "sap/extracts.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::vector<KnownSystem> systems_in_config(const Request& request) {
  const Source* const config = request.attachment(options::config);
  return config != nullptr ? read_config(*config, "").systems : std::vector<KnownSystem>();
}

}  // namespace

std::vector<Request> requests_by_system(const Request& request) {
  std::map<std::string, std::vector<Source>> files;
  std::vector<Source> others;
  for (const Source& file : unpack_files(request.files)) {
    if (is_history(file)) {
      for (const StoredSystem& system : HistoryStore(file).systems()) files[system.name].push_back(file);
    } else if (const std::optional<Extract> extract = manifest_of(file)) {
      files[upper(extract->system)].push_back(file);
    } else if (why_left_out(file) == nullptr) {
      others.push_back(file);
    }
  }
  const bool is_named = request.arguments.has(options::system);
  if (files.size() < 2 || (is_named && !others.empty())) {
    Request only = request;
    if (request.arguments.has(options::group))
      chosen_systems(request, {settings_for_inputs(only).import.system});
    return {only};
  }
  if (!others.empty())
    throw Failure({.file = others.front().name,
                   .cause = say("it does not say of which of the systems it is"),
                   .remedy = say("Add it to the history first, or choose its system with {setting}.",
                                 options::system)});
  std::vector<std::string> names;
  for (const KnownSystem& system : systems_in_config(request)) {
    if (files.contains(system.name)) names.push_back(system.name);
  }
  for (const auto& [name, own] : files) {
    if (std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
  }
  std::vector<Request> requests;
  for (const std::string& name : chosen_systems(request, names)) {
    Request& own = requests.emplace_back(request);
    own.arguments.remove(options::system);
    own.arguments.add(options::system, name);
    own.files = files[name];
  }
  return requests;
}

std::vector<std::string> missing_from_group(const Request& request, const std::vector<Request>& requests) {
  if (!request.arguments.has(options::group) || request.arguments.has(options::system)) return {};
  std::vector<std::string> missing;
  for (const KnownSystem& system : systems_in_config(request)) {
    if (equals_ignoring_case(system.group, trim(request.arguments.text(options::group))))
      missing.push_back(system.name);
  }
  for (Request each : requests) std::erase(missing, upper(settings_for_inputs(each).import.system));
  return missing;
}

}  // namespace basiscope
