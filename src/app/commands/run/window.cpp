#include "commands/run/window.hpp"

#include "commands/run/schedule.hpp"
#include "commands/run/settings_of.hpp"
#include "commands/run/systems.hpp"
#include "history/store.hpp"
#include "options/options.hpp"
#include "planning/windows.hpp"

namespace basiscope {
namespace {

/// The config's rules with those of the options. A freeze is added, and the others replace the config's.
WindowRules window_rules_of(const Arguments& arguments, WindowRules rules) {
  if (arguments.has(options::window_times)) rules.allowed.clear();
  for (const std::string& text : arguments.all(options::window_times))
    rules.allowed.push_back(Arguments::accept(options::window_times, parse_allowed_times(text)));
  for (const std::string& text : arguments.all(options::freeze))
    rules.freezes.push_back(Arguments::accept(options::freeze, parse_freeze_range(text)));
  rules.notice = arguments.parsed(options::notice, parse_notice).value_or(rules.notice);
  return rules;
}

/// Gives all systems one as-of time: the first one's if the user chose it, and else the latest.
void align_systems(std::vector<WindowSystem>& systems, Report& report) {
  const Context& first = systems.front().context;
  UtcTime now = first.now;
  for (const WindowSystem& system : systems) {
    if (system.context.data.zone.known() != first.data.zone.known())
      throw Failure(
          {.cause = say("{system} has no time zone, so its times cannot be compared with the others'",
                        first.data.zone.known() ? system.name : systems.front().name),
           .remedy = say("Give it one with {command}.", zone_command)});
    if (first.facts.as_of.source != AsOf::Source::chosen) now = std::max(now, system.context.now);
  }
  std::vector<std::string> names;
  for (WindowSystem& system : systems) {
    names.push_back(system.name);
    const Coverage& coverage = system.context.data.coverage(TableId::jobs);
    if (coverage.is_selection())
      report.warnings.push_back({.cause = say("of {system}, only the exported jobs count: {reason}",
                                              system.name, coverage.reason())});
    const UtcTime own = std::exchange(system.context.now, now);
    if (!system.context.data.has_jobs()) {
      report.warnings.push_back(
          {.cause = say("{system} has no job runs, so only its rules count", system.name)});
    } else if (now - own > 2 * one_day) {
      report.warnings.push_back(
          {.cause = say("the runs of {system} are expected from data that is {age} older", system.name,
                        Value::seconds(now - own)),
           .remedy = say("Add a later export of it.")});
    }
  }
  report.as_of = first.data.local(now);
  report.verdict =
      say("One downtime for {systems}, by the clock of {first}.", listed(names, 12), names.front());
  report.title = say("Maintenance windows for {systems}", listed(names, 12));
  report.system.clear();
}

/// Reads the last system, and keeps it while those before it are read. The first then makes the report, to
/// which each of the others adds what it has read.
Outcome window_of_several(std::span<const Request> requests, std::vector<WindowSystem>& systems,
                          const WindowQuestion& question) {
  Request request = requests.back();
  const Arguments arguments = request.arguments;
  if (requests.size() > 1) request.arguments.remove(options::now);
  std::int64_t rejected_before = 0;
  const auto work = [&](const Context& context, const Settings& settings, const Filters& /*filters*/,
                        Report& report) {
    if (context.data.has_jobs()) refuse_unknown_load(context.data.coverage(TableId::jobs), report.system);
    for (Diagnostic& warning : report.warnings)
      warning.cause = say("{system}: {what}", report.system, warning.cause);
    systems.push_back({report.system, context, window_rules_of(arguments, settings.windows)});
    if (requests.size() == 1) {
      std::vector<WindowSystem> in_order(systems.rbegin(), systems.rend());
      align_systems(in_order, report);
      return analyse_windows(
          in_order,
          {question.length, question.days, moment_in(arguments, options::window_start, settings.import)},
          report);
    }
    Outcome before = window_of_several(requests.first(requests.size() - 1), systems, question);
    rejected_before = before.rejected_rows;
    const Report own = std::exchange(report, std::get<Report>(std::move(before.result)));
    report.inputs.insert(report.inputs.end(), own.inputs.begin(), own.inputs.end());
    report.warnings.insert(report.warnings.end(), own.warnings.begin(), own.warnings.end());
  };
  Outcome outcome = analyse(request, {.title = say("Maintenance windows"),
                                      .can_run = [](const Snapshot& /*data*/) { return true; },
                                      .analyse = work,
                                      .area = Area::jobs,
                                      .rates = false});
  outcome.rejected_rows += rejected_before;
  return outcome;
}

/// Those of the config come first, in its order.
std::vector<std::string> in_config_order(std::vector<std::string> names, const Request& request) {
  auto next = names.begin();
  for (const KnownSystem& system : settings_of(request, "").systems)
    next = std::stable_partition(next, names.end(),
                                 [&](const std::string& name) { return name == system.name; });
  return names;
}

}  // namespace

Outcome run_window(const Request& request) {
  const std::int64_t days = days_of(request.arguments);
  const Seconds length = request.arguments.parsed(options::length, parse_duration).value_or(0);
  if (length < one_minute || length > one_week)
    throw UsageError({.cause = say("the window needs a length from a minute to a week"),
                      .remedy = either(say("Write, for instance, {length} 4h.", options::length),
                                       say("Write, for instance, 4h.")),
                      .setting = options::length.message()});
  const SystemsAtHand at_hand(request);
  std::vector<Request> requests;
  std::vector<std::string> missing;
  for (const std::string& name : at_hand.are_several()
                                     ? in_config_order(at_hand.chosen(), request)
                                     : std::vector{request.arguments.text(options::system)}) {
    Request own = at_hand.alone(name);
    own.files.empty() ? missing.push_back(name) : requests.push_back(std::move(own));
  }
  if (requests.empty())
    throw Failure({.cause = say("the inputs have nothing of {systems}", listed(missing)),
                   .remedy = say("Give a history, or extracts, or a folder for each system with its name.")});
  std::vector<WindowSystem> systems;
  const auto of_one = [&](const Context& context, const Settings& settings, const JobFilter& /*filter*/,
                          Report& report) {
    analyse_windows({{report.system, context, window_rules_of(request.arguments, settings.windows)}},
                    {length, days, moment_in(request.arguments, options::window_start, settings.import)},
                    report);
  };
  Outcome outcome = requests.size() == 1
                        ? on_the_schedule(requests.front(), say("Maintenance windows"), of_one)
                        : window_of_several(requests, systems, {length, days});
  auto& report = std::get<Report>(outcome.result);
  if (!missing.empty())
    report.verdict.add(
        say("NOT COUNTED, since the inputs have nothing of them: {systems}.", listed(missing)));
  for (const Source& file : at_hand.are_several() ? at_hand.others() : std::vector<Source>())
    report.skipped_files.push_back(of_no_system(file));
  if (at_hand.are_several()) outcome.warnings = [warnings = warnings_of(report)] { return warnings; };
  return outcome;
}

}  // namespace basiscope
