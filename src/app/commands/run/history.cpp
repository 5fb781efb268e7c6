#include "commands/run/history.hpp"

#include "changes/changes.hpp"
#include "changes/entry_list.hpp"
#include "commands/run/history_add.hpp"
#include "commands/run/settings_of.hpp"
#include "config/parse.hpp"
#include "history/observations.hpp"
#include "landscape/landscape.hpp"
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

Outcome run_history_list(const Request& request) {
  const HistoryStore store(history_among(request));
  Report report = history_overview(store);
  report.main_tables.emplace_back("entries");
  report.add(entries_table(store, request.arguments.has(options::system)
                                      ? std::vector{store.system(request.arguments.text(options::system))}
                                      : store.systems(true)));
  return with_version(std::move(report));
}

Outcome run_history_changes(const Request& request) {
  const HistoryStore store(history_among(request));
  const StoredSystem system = store.system(request.arguments.text(options::system));
  const UtcTime latest = latest_observation(store, system);
  ChangeQuestion question{.keep = settings_of(request, system).plan.keep};
  if (const auto from = history_time(request, options::changes_from, system.zone))
    question.from = from->last(latest);
  if (const auto to = history_time(request, options::changes_to, system.zone)) question.to = to->last(latest);
  return with_version(history_changes(store, system, question));
}

Outcome run_landscape(const Request& request) {
  const Settings settings = settings_of(request);
  const auto period_of = [&](const Zone& zone, UtcTime latest) {
    const UtcTime to = history_time(request, options::period_to, zone).value_or(TimeArgument()).last(latest);
    const UtcTime from = history_time(request, options::period_from, zone)
                             .value_or(TimeArgument{.ago = 30 * one_day})
                             .first(to + 1);
    if (from >= to)
      throw UsageError({.cause = say("the period ends before it begins"),
                        .remedy = either(say("Choose an earlier {setting}.", options::period_from),
                                         say("Choose an earlier start."))});
    return Interval{from, to};
  };
  return with_version(
      landscape_report(HistoryStore(history_among(request)), period_of, settings.jobs, settings.import));
}

}  // namespace basiscope
