#include "session/session.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "commands/run/demo.hpp"
#include "commands/run/settings_of.hpp"
#include "options/options.hpp"
#include "session/uploaded_configs.hpp"
#include "util/os.hpp"
#include "util/translation.hpp"

namespace basiscope {

Session::Session(std::shared_ptr<Cache> cache) : id(os::random_hex(8)), cache_(std::move(cache)) {}

Session::~Session() {
  cache_->forget(id);
}

Json Session::catalog() {
  return api_catalog();
}

Session::State Session::state() const {
  const std::lock_guard lock(mutex_);
  // A file on the disk, such as a history, may be written to meanwhile.
  return {files_, fmt::format("{}:{}:{}", id, revision_, files_version(files_)), is_sample_};
}

std::size_t Session::file_count() const {
  const std::lock_guard lock(mutex_);
  return files_.size();
}

Json Session::description() const {
  const State now = state();
  Json json{{"id", id}, {"version", now.version}, {"files", Json::array()}};
  for (const Source& file : now.files) json["files"].push_back({{"name", file.name}, {"size", file.size}});
  return json;
}

Json Session::configs() const {
  Json json = Json::array();
  for (const Source& file : state().files) {
    for (const FoundConfig& config : configs_in(file))
      json.push_back({{"name", config.name}, {"text", config.text}, {"file", file.name}});
  }
  return {{"configs", std::move(json)}};
}

void Session::add(Source file) {
  const std::lock_guard lock(mutex_);
  std::erase_if(files_, [&](const Source& each) { return each.name == file.name; });
  const auto next =
      std::find_if(files_.begin(), files_.end(), [&](const Source& each) { return each.name > file.name; });
  files_.insert(next, std::move(file));
  is_sample_ = false;
  note_change();
}

void Session::add_sample() {
  static const std::vector<Source> sample = sample_sources(1);
  for (const Source& file : sample) add(file);
  const std::lock_guard lock(mutex_);
  is_sample_ = true;
}

bool Session::remove(const std::string& name) {
  const std::lock_guard lock(mutex_);
  note_change();
  return std::erase_if(files_, [&](const Source& each) { return each.name == name; }) > 0;
}

void Session::set_files(std::vector<Source> files) {
  const std::lock_guard lock(mutex_);
  files_ = std::move(files);
  is_sample_ = false;
}

void Session::note_change() {
  ++revision_;
  cache_->forget(id);
}

std::string Session::answer(Call call) const {
  constexpr std::size_t rows_to_page = 100'000;
  const State now = state();
  const std::string key = now.version + call.key;
  if (const std::shared_ptr<const Outcome> known = cache_->recall(key)) return answer_of(call, *known);
  if (call.format == Format::json && (call.rows || !call.paged_table.empty()))
    call.request.usual_row_limit = rows_to_page;
  const auto outcome = std::make_shared<const Outcome>(run_on(now, call));
  if (call.reads_exports() && !now.files.empty() && std::holds_alternative<Report>(outcome->result))
    cache_->keep(key, outcome);
  return answer_of(call, *outcome);
}

Outcome Session::run_on(const State& state, Call& call) const {
  const std::vector<Source> own_files = call.request.files;
  call.supply(state.files);
  // What came within the call may have any content under any name.
  const auto is_own = [&](const Source& file) {
    return std::any_of(own_files.begin(), own_files.end(),
                       [&](const Source& own) { return file.name.starts_with(own.name); });
  };
  Request& request = call.request;
  request.load = [&](const std::vector<Source>& files, const ImportOptions& options) {
    return state.files.empty() || std::any_of(files.begin(), files.end(), is_own)
               ? read_exports(files, options)
               : cache_->load(state.version, files, options);
  };
  // A wrong language is refused before anything is stored.
  request.arguments.parsed(options::language, find_translation);
  Outcome outcome = call.command->run(request);
  auto* const report = std::get_if<Report>(&outcome.result);
  if (report == nullptr) return outcome;
  if (state.is_sample && call.reads_exports() && own_files.empty()) mark_as_sample(*report);
  name_config(request, *report);
  report->language = language_of(request, report->system);
  // The config in force may lie in a zip of exports, and the advice for a faulty export does not fit it.
  for (Diagnostic& skipped : report->skipped_files) {
    if (has_toml_name(skipped.file))
      skipped = {.file = skipped.file, .cause = say("it has settings, and is no export")};
  }
  return outcome;
}

}  // namespace basiscope
