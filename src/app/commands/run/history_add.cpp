#include "commands/run/history_add.hpp"

#include "changes/entry_list.hpp"
#include "changes/stored.hpp"
#include "commands/run/analyse.hpp"
#include "commands/run/provenance.hpp"
#include "commands/run/scope.hpp"
#include "commands/run/settings_of.hpp"
#include "commands/run/sources.hpp"
#include "config/parse.hpp"
#include "history/addition.hpp"
#include "options/options.hpp"
#include "read/pump.hpp"
#include "sap/extracts.hpp"
#include "sap/import/merge.hpp"
#include "sap/load.hpp"
#include "util/os_clock.hpp"
#include "util/os_path.hpp"

namespace basiscope {
namespace {

std::vector<StoredFinding> findings_of(const Snapshot& state, const Settings& settings) {
  const Facts facts(state, settings, {});
  Report report{.as_of = facts.data.local(facts.as_of.latest)};
  analyse_everything({facts, settings.import.threads, 1}, settings, report);
  return findings_to_store(std::move(report), settings.accepted);
}

EntrySettings settings_to_store(const Request& request) {
  const Source* const config = request.attachment(options::config);
  return {config != nullptr ? read_text(*config, say("a config")) : "",
          join(request.arguments.all(options::keep), ",")};
}

/// A first addition that fails leaves no file behind.
AdditionResult add_and_commit(const std::string& path, Snapshot& exports, const Addition& addition,
                              const JudgeMaker& judge_for, Report& report) try {
  const HistoryStore store(path, path, HistoryStore::Access::create);
  AdditionResult added = add_to_history(store, exports, addition, judge_for);
  report.add(kept_table(store, added.system, added.entry, added.warnings));
  report.metrics = {
      {{"history.new_runs", say("New runs that have started"), added.new_runs}, {}, Metric::Rank::headline},
      {{"history.runs", say("Runs in the history"), added.runs}, {}, Metric::Rank::headline},
      {{"history.entry", say("Number of this addition"), Value::id(added.entry.id)},
       {},
       Metric::Rank::in_a_table}};
  store.commit();
  return added;
} catch (...) {
  if (std::error_code absent; std::filesystem::file_size(os::path_of(path), absent) == 0)
    std::filesystem::remove(os::path_of(path), absent);
  throw;
}

Message verdict_on(const AdditionResult& added, const std::string& path) {
  const Value number = Value::id(added.entry.id);
  switch (added.state) {
    case AdditionResult::State::added:
      return say("Added to {file} as number {number}.", path, number)
          .add(either(say("`basiscope history undo {number}` takes it back.", number), {}));
    case AdditionResult::State::known:
      return say("{file} has all of this already, as number {number}.", path, number);
    case AdditionResult::State::corrected:
      return say(
          "{file} already has these exports as number {number}, and now reads them with your new settings.",
          path, number);
    default:
      return say("These exports were taken back from {file}, and stay so.", path)
          .add(either(say("`basiscope history redo {number}` makes them count again.", number), {}));
  }
}

std::vector<RunsPresent> runs_present_in(const std::vector<TableSource>& tables) {
  std::vector<RunsPresent> present;
  for (const TableSource& table : tables) {
    if (table.table != runs_present_table) continue;
    visit_rows(*table.open({}), [&](const RowView& row, std::int64_t /*line*/) {
      present.push_back({std::string(row[0]), find_job_status(row[1]).value_or(JobStatus::unknown),
                         read_integer(row[2], DecimalMark::point).value_or(0)});
      return true;
    });
  }
  return present;
}

std::optional<Diagnostic> damage_of(const Source& file, const Extract& extract) try {
  tables_of_extract(file, extract);
  return std::nullopt;
} catch (const Failure& failure) {
  return failure.diagnostic();
}

}  // namespace

Outcome add_extract(Request request, const Source& file, const Extract& extract) {
  if (!request.arguments.has(options::system)) request.arguments.add(options::system, extract.system);
  HistoryAddition addition(request);
  addition.extract_of = upper(extract.system);
  Zone& zone = addition.settings.import.zone;
  if (!zone.known()) zone = extract.zone();
  if (!addition.as_of && request.files.empty()) addition.as_of = zone.to_utc(extract.time);
  if (extract.jobs_since) {
    addition.jobs_since = zone.to_utc(extract.jobs_since);
    addition.runs_present = runs_present_in(tables_of_extract(file, extract));
  }
  request.files.push_back(file);
  return addition.add(request);
}

Outcome run_history_add(const Request& request) {
  const auto extracts = extracts_among(request.files);
  if (extracts.empty()) return HistoryAddition(request).add(request);
  Request rest = request;
  rest.files = unpack_files(request.files);
  std::set<std::string> systems;
  for (const auto& entry : extracts) {
    if (entry.first.named_directly) tables_of_extract(entry.first, entry.second);
    systems.insert(entry.second.system);
    std::erase_if(rest.files, [&](const Source& file) { return file.name == entry.first.name; });
  }
  if (systems.size() > 1 && request.arguments.has(options::system))
    throw UsageError({.cause = say("the extracts are of several systems: {systems}", listed(systems)),
                      .remedy = say("Leave it out. Each goes to the system that it names."),
                      .setting = options::system.message()});
  if (extracts.size() == 1) return add_extract(rest, extracts.front().first, extracts.front().second);

  Report report{.title = say("History"),
                .version = std::string(program_version),
                .main_tables = {"added"},
                .layout = Layout::figures};
  for (const Source& file : systems.size() > 1 ? std::exchange(rest.files, {}) : std::vector<Source>())
    report.skipped_files.push_back({.file = file.name,
                                    .cause = say("it does not say of which of the systems it is"),
                                    .remedy = say("Add it by itself, with {setting}.", options::system)});
  Table table{"added",
              say("History"),
              say("The extracts"),
              {{"system", say("System")},
               {"as_of", say("As of"), Unit::time},
               {"file", say("File")},
               {"outcome", say("Outcome")}}};
  std::int64_t rejected = 0;
  for (const auto& [file, extract] : extracts) {
    Request own = rest;
    if (&file != &extracts.back().first) own.files.clear();
    if (std::optional<Diagnostic> damage = damage_of(file, extract)) {
      // The other files would be lost with it.
      if (!own.files.empty()) throw Failure(std::move(*damage));
      report.warnings.push_back(std::move(*damage));
      ++rejected;
      table.rows.push_back({extract.system, extract.time, file.name, say("Not added, since it is damaged.")});
      continue;
    }
    const Outcome outcome = add_extract(own, file, extract);
    const std::vector<Diagnostic> warnings = outcome.warnings();
    report.warnings.insert(report.warnings.end(), warnings.begin(), warnings.end());
    rejected += outcome.rejected_rows;
    table.rows.push_back({extract.system, extract.time, file.name, std::get<Report>(outcome.result).verdict});
  }
  report.verdict = say("{extracts:# extract|# extracts} of {systems:# system|# systems}.", extracts.size(),
                       systems.size());
  report.add(std::move(table));
  const std::vector<Diagnostic> warnings = warnings_of(report);
  return {std::move(report), rejected, [warnings] { return warnings; }};
}

JudgeMaker judge_maker(const Request& request) {
  return [threads = settings_of(request).import.threads, progress = request.progress](
             const StoredSystem& system, const EntrySettings& stored) {
    Request as_added;
    as_added.progress = progress;
    if (!stored.config.empty())
      as_added.attachments.emplace(options::config.name, memory_source("stored config", stored.config));
    if (!stored.keep.empty()) as_added.arguments.add(options::keep, stored.keep);
    Settings settings = settings_of(as_added, system.name);
    settings.import.threads = threads;
    return Judge{settings.import,
                 [settings](const Snapshot& state) { return stock_to_store(Facts(state, settings, {})); },
                 [settings](const Snapshot& state) { return findings_of(state, settings); }, settings};
  };
}

std::string history_path(const Request& request) {
  return request.arguments.has(options::history) ? request.arguments.text(options::history)
                                                 : "basiscope-history.db";
}

HistoryAddition::HistoryAddition(const Request& request)
    : path(history_path(request)),
      system(request.arguments.text(options::system)),
      settings(settings_of(request)) {
  Arguments::accept(options::system, parse_system_name(system));
  if (std::error_code absent; std::filesystem::file_size(os::path_of(path), absent) > 0 && !absent) {
    const HistoryStore store(path, path, HistoryStore::Access::create);
    for (const StoredSystem& known : store.systems()) {
      if (!equals_ignoring_case(known.name, system)) continue;
      stored = known;
      if (known.zone.known() && !settings.has_own_zone) settings.import.zone = known.zone;
    }
  }
  const auto now = request.arguments.parsed(options::now, [&](std::string_view text) {
    return parse_moment(text, settings.import.zone, settings.import.read.date_order);
  });
  if (now) as_of = now->moment;
}

Outcome HistoryAddition::add(const Request& request) const {
  ImportOptions import = settings.import;
  import.now = as_of;
  import.are_all_whole = import.are_all_whole || coverage_of;
  const std::vector<Source> files =
      sort_out_sources(request.files, import, Scope::Statements::ignored).exports;
  Snapshot exports = import_files(files, import);
  for (InputFile& input : coverage_of ? std::span(exports.inputs) : std::span<InputFile>()) {
    input.claim = coverage_of(input.table);
  }
  exports.left_out.insert(left_out.begin(), left_out.end());
  merge_records(exports, import);
  refuse_other_system(exports, settings, system);
  if (!as_of && !AsOf(exports).latest) import.now = time_if_undated;
  const Facts facts(exports, settings, import.now);
  const UtcTime time = facts.as_of.latest;
  if (exports.inputs.empty())
    throw NotATable({.cause = say("there is no known table among the inputs"),
                     .remedy = either(say("`basiscope inspect` says what each file is."),
                                      say("The list of files says what each file is."))});
  if (!time)
    throw Failure({.cause = say("these exports do not show when they were taken"),
                   .remedy = say("Give that time with {setting}.", options::now)});
  if (!as_of && time - os::clock_time(import.zone) > 2 * one_day)
    throw Failure(
        {.cause = say("these exports go on until {time}, which is in the future", exports.local(time)),
         .remedy = say("Check the dates of their newest rows. If they are right, give the time of the "
                       "export with {setting}.",
                       options::now)});

  // It would stay the history's latest state, and hide every addition until that day.
  if (const UtcTime shown = AsOf(exports).latest;
      as_of && shown && time - std::max(shown, os::clock_time(import.zone)) > 31 * one_day)
    throw Failure({.cause = say("{setting} is in the future, and these exports end at {time}", options::now,
                                exports.local(shown)),
                   .remedy = say("Correct its year and month, or leave it out.")});

  Outcome outcome{Report{.title = say("History of {system}", upper(system)), .layout = Layout::figures}};
  auto& report = std::get<Report>(outcome.result);
  add_provenance({facts}, {}, report);
  report.assumptions.clear();
  for (const InputFile& input : exports.inputs) outcome.rejected_rows += total(input.tally.rejected);
  outcome.warnings = [warnings = warnings_of(report)] { return warnings; };
  if (request.strict && outcome.rejected_rows > 0) return outcome;

  report.main_tables = {"kept"};
  const AdditionResult added = add_and_commit(path, exports,
                                              {system, files, import, settings_to_store(request), jobs_since,
                                               runs_present, os::clock_time({}), extract_of},
                                              judge_maker(request), report);
  report.verdict = verdict_on(added, path);
  if (!stored && added.state == AdditionResult::State::added)
    report.verdict.add(
        added.system.zone.known()
            ? say("{system} is new, and is kept in {zone}.", added.system.name, added.system.zone.name())
            : say("{system} is new, and is kept without a time zone.", added.system.name));
  report.warnings.insert(report.warnings.end(), added.warnings.begin(), added.warnings.end());
  outcome.warnings = [warnings = warnings_of(report)] { return warnings; };
  return outcome;
}

}  // namespace basiscope
