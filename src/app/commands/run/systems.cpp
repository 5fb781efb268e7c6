#include "commands/run/systems.hpp"

#include <mutex>

#include "commands/own_output.hpp"
#include "commands/run/deliveries.hpp"
#include "commands/run/settings_of.hpp"
#include "commands/run/sources.hpp"
#include "commands/run/with_history.hpp"
#include "options/named.hpp"
#include "options/options.hpp"
#include "read/bytes/left_out.hpp"
#include "sap/extracts.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// A damaged file stays as it is, so that it fails for its own system alone.
std::vector<Source> unpacked_if_sound(const Source& file) try {
  return unpack_files({file});
} catch (const Failure&) {
  return {file};
}

std::string system_in_manifest(const Source& file) try {
  return upper(manifest_of(file).value_or(Extract()).system);
} catch (const Failure&) {
  return {};
}

/// Unknown if nothing can be read.
std::pair<UtcTime, Zone> time_of_data(Request own) try {
  const ImportOptions import = settings_for_inputs(own).import;
  if (is_history(own.files.front())) {
    const HistoryStore store(own.files.front());
    return {time_of_stored_data(store, store.system(import.system)), import.zone};
  }
  if (const auto extracts = extracts_among(own.files); !extracts.empty())
    return {import.zone.to_utc(extracts.back().second.time), import.zone};
  const std::vector<Source> exports = sort_out_sources(own.files, import, Scope::Statements::ignored).exports;
  return {AsOf(*read_exports(exports, import)).of(Area::jobs), import.zone};
} catch (const Failure&) {
  return {};
}

}  // namespace

SystemsAtHand::SystemsAtHand(const Request& request, std::set<std::string> expected) : request_(request) {
  expected.merge(system_names_in_config(request));
  expected.erase("");
  const std::vector<Source>& files = request.files;
  const auto is_input = [](const Source& file) { return why_left_out(file) == nullptr; };
  if (const auto history = std::find_if(files.begin(), files.end(), is_history); history == files.end()) {
    sort_folder(expected);
    if (files_.size() < 2 && !request.arguments.has(options::group)) {
      files_.clear();
      return;
    }
  } else if (std::count_if(files.begin(), files.end(), is_input) == 1) {
    for (const StoredSystem& system : HistoryStore(*history).systems()) files_[system.name] = {*history};
  } else if (request.arguments.has(options::group)) {
    throw UsageError({.cause = say("exports beside a history are of one system"),
                      .remedy = say("Add them to the history first."),
                      .setting = options::group.message()});
  } else {
    return;
  }
  for (const std::string& name : expected) files_[name];
}

void SystemsAtHand::sort_folder(std::set<std::string> names) {
  std::vector<Source> rest;
  for (const Source& packed : request_.files) {
    for (const Source& file : unpacked_if_sound(packed)) {
      const std::string name = system_in_manifest(file);
      (name.empty() ? rest : files_[*names.insert(name).first]).push_back(file);
    }
  }
  for (const Source& file : rest) {
    if (why_left_out(file) != nullptr || is_own_report(file)) continue;
    const std::string name = system_by_path(file.name, names);
    (name.empty() ? others_ : files_[name]).push_back(file);
  }
}

bool SystemsAtHand::are_several() const {
  const Arguments& arguments = request_.arguments;
  return arguments.has(options::group) || (files_.size() > 1 && !arguments.has(options::system));
}

std::vector<std::string> SystemsAtHand::chosen() const {
  std::vector<std::string> names;
  names.reserve(files_.size());
  for (const auto& [name, files] : files_) names.push_back(name);
  return chosen_systems(request_, names);
}

Request SystemsAtHand::alone(const std::string& name) const {
  Request own = request_;
  const auto found = files_.find(upper(trim(name)));
  if (found == files_.end()) return own;
  own.files = found->second;
  own.arguments.remove(options::group);
  own.arguments.add(options::system, found->first);
  return own;
}

std::pair<UtcTime, Zone> SystemsAtHand::latest_data() const {
  std::pair<UtcTime, Zone> latest;
  for (const auto& [name, files] : files_) {
    if (files.empty()) continue;
    if (auto own = time_of_data(alone(name)); own.first > latest.first) latest = std::move(own);
  }
  return latest;
}

void SystemsAtHand::for_each(const std::vector<std::string>& names,
                             const std::function<void(std::size_t, const Request&)>& work) const {
  // Each holds the data of a whole system in memory.
  constexpr unsigned most_at_once = 8;
  std::mutex mutex;
  double done = 0;
  parallel_for(names.size(), std::min(settings_of(request_, "").import.threads, most_at_once),
               [&](std::size_t i) {
                 Request own = alone(names[i]);
                 if (names.size() > 1) own.arguments.add(options::threads, "1");
                 own.progress = nullptr;
                 work(i, own);
                 const std::lock_guard lock(mutex);
                 if (request_.progress)
                   request_.progress(++done / static_cast<double>(names.size()), names[i]);
               });
}

std::set<std::string> system_names_in_config(const Request& request) {
  Request general;
  general.attachments = request.attachments;
  std::set<std::string> names;
  for (const KnownSystem& system : settings_of(general).systems) names.insert(system.name);
  return names;
}

std::string system_by_path(const std::string& path, const std::set<std::string>& names) {
  const std::string capitals = upper(path);
  const std::vector<std::string_view> parts = split(capitals, '/');
  if (matches_pattern("BASISCOPE_+++_++++++++_*", parts.back()))
    return std::string(split(parts.back(), '_')[1]);
  const auto folder = std::find_if(parts.rbegin() + 1, parts.rend(),
                                   [&](std::string_view part) { return names.contains(std::string(part)); });
  return folder == parts.rend() ? "" : std::string(*folder);
}

Diagnostic of_no_system(const Source& file) {
  return {
      .file = file.name,
      .cause = say("it does not say of which of the systems it is"),
      .remedy = say("Put it into a folder that has the name of its system, and name that under {section} in "
                    "the config.",
                    named::system_section)};
}

}  // namespace basiscope
