#include "commands/run/history.hpp"

#include "analysis/data_age.hpp"
#include "changes/changes.hpp"
#include "changes/entry_list.hpp"
#include "commands/run/analyse.hpp"
#include "commands/run/deliveries.hpp"
#include "commands/run/history_add.hpp"
#include "commands/run/scope.hpp"
#include "commands/run/settings_of.hpp"
#include "config/parse.hpp"
#include "history/observations.hpp"
#include "options/options.hpp"

namespace basiscope {

Source history_among(const Request& request) {
  const std::vector<Source> files =
      request.files.empty() ? find_files({history_path(request)}) : request.files;
  const auto found = std::find_if(files.begin(), files.end(), is_history);
  if (found != files.end()) return *found;
  throw Failure({.file = files.size() == 1 ? files.front().name : "",
                 .cause = say("there is no history here"),
                 .remedy = how_to_start_a_history()});
}

Outcome with_version(Report report) {
  report.version = program_version;
  const std::vector<Diagnostic> warnings = report.warnings;
  return {std::move(report), 0, [warnings] { return warnings; }};
}

std::optional<TimeArgument> history_time(const Request& request, const Option& option, const Zone& zone) {
  return request.arguments.parsed(
      option, [&](std::string_view text) { return parse_moment_or_long_age(text, zone); });
}

UtcTime time_of_latest_data(const HistoryStore& store) {
  UtcTime latest;
  for (const StoredSystem& system : store.systems())
    latest = std::max(latest, time_of_stored_data(store, system));
  return latest;
}

void judge_stored(Request request, const StoredSystem& system, UtcTime now,
                  const std::function<void(const JudgedSystem&, const Context&)>& work) {
  request.files = {history_among(request)};
  request.arguments = {};
  request.arguments.add(options::system, system.name);
  request.usual_row_limit = 1;
  request.wants_all_rows = false;
  const UtcTime exported = time_of_stored_data(HistoryStore(request.files.front()), system);
  const auto judge = [&](const Context& context, const Settings& settings, const Filters& /*filters*/,
                         Report& report) {
    analyse_everything(context, settings, report);
    if (!now || !check_stale(exported, now, system.zone, settings.thresholds, report))
      check_deliveries(request, context, report);
  };
  analyse(request,
          {.can_run = [](const Snapshot& /*data*/) { return true; },
           .analyse = judge,
           .statements = Scope::Statements::listed,
           .after_rating =
               [&](const Context& context, const Settings& settings, Report& report) {
                 work({HistoryStore(request.files.front()), system, settings.accepted, report}, context);
               }});
}

Outcome run_history_list(const Request& request) {
  const std::vector<StoredSystem> systems = HistoryStore(history_among(request)).systems();
  const UtcTime now = time_of_latest_data(HistoryStore(history_among(request)));
  std::vector<Row> rows;
  for (const StoredSystem& system : systems)
    judge_stored(request, system, now, [&](const JudgedSystem& judged, const Context& /*context*/) {
      rows.push_back(overview_row(judged));
    });
  const HistoryStore store(history_among(request));
  Report report = history_overview(std::move(rows));
  report.main_tables.emplace_back("entries");
  report.add(entries_table(store, request.arguments.has(options::system)
                                      ? std::vector{store.system(request.arguments.text(options::system))}
                                      : store.systems(true)));
  return with_version(std::move(report));
}

Outcome run_history_changes(const Request& request) {
  const StoredSystem system =
      HistoryStore(history_among(request)).system(request.arguments.text(options::system));
  const auto from = history_time(request, options::changes_from, system.zone);
  const auto to = history_time(request, options::changes_to, system.zone);
  const RetentionSettings plan = settings_of(request, system).plan;
  Report report;
  judge_stored(request, system, {}, [&](const JudgedSystem& judged, const Context& /*context*/) {
    const UtcTime latest = latest_observation(judged.store, system);
    report =
        history_changes(judged, {from ? from->last(latest) : UtcTime(), to ? to->last(latest) : UtcTime(),
                                 plan.keep, plan.memory.price, judge_maker(request)});
  });
  return with_version(std::move(report));
}

}  // namespace basiscope
