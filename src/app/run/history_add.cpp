#include "app/run/history_add.hpp"

#include <fmt/core.h>

#include "app/options.hpp"
#include "app/parse.hpp"
#include "app/run/analyse.hpp"
#include "app/run/provenance.hpp"
#include "app/run/scope.hpp"
#include "app/run/settings_of.hpp"
#include "app/run/sources.hpp"
#include "history/latest_exports.hpp"
#include "history/load.hpp"
#include "history/observations.hpp"
#include "jobs/full_history.hpp"
#include "retention/decide.hpp"
#include "sap/load.hpp"
#include "util/os_path.hpp"

namespace basiscope {
namespace {

/// At the last second of a day, ages are whole days of the calendar.
std::vector<DayStock> stock_by_day(const Snapshot& data, UtcTime as_of, const PlanSettings& plan) {
  const std::int64_t today = data.local(as_of).day();
  std::vector<DayStock> days;
  for (const Stock& stock :
       take_stock({data, data.zone.to_utc(LocalTime((today + 1) * one_day))}, plan, {})) {
    for (const ClassStock& its : stock.classes) {
      std::map<std::int64_t, Holding> by_day;
      for (std::int64_t age = 0; const Holding& holding : its.by_age)
        by_day[std::min(today, today + 1 - age++)] += holding;
      for (const auto& [day, holding] : by_day) {
        if (holding.all().rows > 0)
          days.push_back({std::string(info_of(stock.area).id), its.rule.name, day, holding.removable.rows,
                          holding.removable.bytes(), holding.blocked.rows, holding.blocked.bytes()});
      }
    }
  }
  return days;
}

std::vector<Promise> promises_of(const Context& context, const PlanSettings& plan) {
  const std::vector<Stock> stocks = take_stock(context, plan, {});
  Report unused;
  std::vector<Promise> promises;
  for (const Decision& each : decide(stocks, plan, unused)) {
    if (!each.example && each.days())
      promises.push_back({std::string(info_of(each.stock->area).id), each.key(), *each.days(),
                          each.removed().rows, each.removed().bytes()});
  }
  return promises;
}

/// What is known of the exports before they are judged.
Observation outline_of(const Snapshot& exports, UtcTime as_of, const HistoryAddition& addition) {
  Observation observation{as_of};
  for (const InputFile& input : exports.inputs) {
    const bool is_judged =
        input.table <= TableId::job_list || (!addition.is_partial && area_of(input.table) != "jobs");
    if (is_judged && !area_of(input.table).empty()) observation.areas.emplace(area_of(input.table));
  }
  if (exports.has_jobs())
    observation.jobs_from = addition.jobs_since ? addition.jobs_since : start_of_full_history(exports);
  return observation;
}

Observation observe(const Snapshot& state, Observation observation, const HistoryAddition& addition) {
  const Settings& settings = addition.settings;
  const UtcTime as_of = observation.as_of;
  const Context context{state, as_of, settings.import.threads, 1};
  Report report{.as_of = state.local(as_of)};
  analyse_everything(context, settings, report);
  conclude(report, settings.accepted, true);
  observation.findings = std::move(report.findings);
  observation.findings.insert(observation.findings.end(), report.accepted.begin(), report.accepted.end());
  if (addition.is_partial) return observation;
  observation.stock = stock_by_day(state, as_of, settings.plan);
  observation.promises = promises_of(context, settings.plan);
  return observation;
}

std::vector<Diagnostic> tables_not_kept(const Snapshot& selection) {
  std::vector<Diagnostic> warnings;
  for (const InputFile& input : selection.inputs) {
    if (input.table > TableId::steps)
      warnings.push_back({.file = input.name,
                          .cause = "of a selection, only job runs, steps, daily volumes and table sizes are "
                                   "kept, and not these rows",
                          .remedy = "Add the whole table without --partial."});
  }
  return warnings;
}

/// What such a file lacks would count as deleted from the system.
void refuse_cut_off_files(const Snapshot& exports) {
  for (const InputFile& input : exports.inputs) {
    if (input.cut_off)
      throw Failure({.file = input.name,
                     .cause = "its end shows that it is cut off, so it cannot stand for the whole table",
                     .remedy = "Export it again, or add it with --partial."});
  }
}

bool has_chosen_retention(const PlanSettings& plan) {
  return !plan.shows_examples() ||
         std::any_of(plan.classes.begin(), plan.classes.end(),
                     [](const RetentionClass& each) { return each.keep_days.has_value(); });
}

}  // namespace

std::string history_path(const Request& request) {
  return request.arguments.has(options::history) ? request.arguments.text(options::history)
                                                 : "basiscope-history.db";
}

HistoryAddition::HistoryAddition(const Request& request)
    : path(history_path(request)),
      system(request.arguments.text(options::system)),
      settings(settings_of(request)),
      is_partial(request.arguments.has(options::partial)) {
  const auto fits = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; };
  if (system.empty() || system.size() > 30 || !std::all_of(system.begin(), system.end(), fits))
    throw UsageError({.file = "--system",
                      .value = system,
                      .cause = "the system needs a name of up to 30 letters, digits, - and _",
                      .remedy = "Write, for instance, --system PRD."});
  if (std::error_code absent; std::filesystem::file_size(os::path_of(path), absent) > 0 && !absent) {
    const HistoryStore store(path, path, HistoryStore::Access::create);
    for (const StoredSystem& known : store.systems()) {
      if (!equals_ignoring_case(known.name, system)) continue;
      if (!settings.import.zone.known()) settings.import.zone = known.zone;
      latest_known_end = latest_job_end(store, known);
      known_runs = ended_runs_present(store, known);
    }
  }
  const auto now = request.arguments.parsed(options::now, [&](std::string_view text) {
    return parse_moment(text, settings.import.zone, settings.import.read.date_order);
  });
  if (now) as_of = now->moment;
}

Outcome HistoryAddition::add(const Request& request) const {
  const ImportOptions& import = settings.import;
  const std::vector<Source> files =
      sort_out_sources(request.files, import, Scope::Statements::ignored).exports;
  const Snapshot exports = load_snapshot(files, import);
  const AsOf exported = time_of_export(exports);
  const UtcTime time = as_of ? as_of : exported.time;
  if (exports.inputs.empty())
    throw Failure({.cause = "there is no known table among the inputs",
                   .remedy = "`basiscope inspect` says what each file is."});
  if (!is_partial) refuse_cut_off_files(exports);
  if (!time || (!as_of && exported.stray))
    throw Failure(
        {.cause =
             time ? "a few rows are dated months after all others, so the time of the export is not certain"
                  : "these exports do not show when they were taken",
         .remedy = "Give that time with --now."});
  Outcome outcome{Report{.title = "History of " + upper(system), .is_estimate = true}};
  auto& report = std::get<Report>(outcome.result);
  add_provenance({exports, time}, exported, bool(as_of), report);
  report.assumptions.clear();
  for (const InputFile& input : exports.inputs) outcome.rejected_rows += total(input.tally.rejected);
  outcome.warnings = [warnings = warnings_of(report)] { return warnings; };
  if (request.strict && outcome.rejected_rows > 0) return outcome;

  const HistoryStore store(path, path, HistoryStore::Access::create);
  const std::int64_t changes_before = store.changes();
  const StoredSystem stored = store.system_to_add_to(system, import.zone);
  const bool is_latest = latest_observation(store, stored) - time <= one_hour;
  const std::int64_t present_before = ended_runs_present(store, stored);
  const std::int64_t new_runs = store_runs(store, stored, exports, time);
  confirm_runs(store, stored, runs_present, time);
  if (exports.has_jobs() && is_partial) take_back_whole_job_table(store, stored, exports, time);
  if (exports.has_jobs() && !is_partial) note_whole_job_table(store, stored, time);
  store_volumes(store, stored, stock_by_day(exports, time, settings.plan));
  store_sizes(store, stored, exports, time);
  for (Diagnostic& warning : is_partial ? tables_not_kept(exports)
                                        : store_latest_exports(store, stored, files, import, exports, time))
    report.warnings.push_back(std::move(warning));
  if (const std::int64_t present = ended_runs_present(store, stored);
      present * 2 < present_before && !is_partial && !is_collected)
    report.warnings.push_back(
        {.cause = fmt::format("the system had {}, and by this export has only {}",
                              counted(present_before, "ended run"), format_count(present)),
         .remedy = "If it is a selection, and no clean-up has run, add it again with --partial."});
  outcome.warnings = [warnings = warnings_of(report)] { return warnings; };
  const bool has_changed = store.changes() > changes_before;
  if (has_changed || (has_chosen_retention(settings.plan) && is_latest)) {
    // Loading looks for gaps between the exports, and must see this one.
    const Observation outline = outline_of(exports, time, *this);
    store_observation(store, stored, outline);
    // The latest state is judged against the long history, and an earlier one by itself.
    store_observation(store, stored,
                      is_latest ? observe(load_with_history(store, stored, {}, import), outline, *this)
                                : observe(exports, outline, *this));
  }
  const std::int64_t all_runs = runs_kept(store, stored);
  store.commit();
  report.verdict =
      has_changed ? fmt::format("Added to {}.", path) : fmt::format("{} has all of this already.", path);
  report.metrics = {
      {{"history.new_runs", "New runs that have started", new_runs}, "", Metric::Rank::headline},
      {{"history.runs", "Runs in the history", all_runs}, "", Metric::Rank::headline}};
  return outcome;
}

}  // namespace basiscope
