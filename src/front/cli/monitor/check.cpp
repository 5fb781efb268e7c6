#include "cli/monitor/check.hpp"

#include <fmt/core.h>

#include <cmath>

#include "cli/monitor/formats.hpp"
#include "commands/overwriting.hpp"
#include "commands/run/analyse.hpp"
#include "commands/run/settings_of.hpp"
#include "commands/run/systems.hpp"
#include "commands/run/with_history.hpp"
#include "config/parse.hpp"
#include "history/store.hpp"
#include "options/options.hpp"
#include "util/os_clock.hpp"
#include "util/whole_file.hpp"

namespace basiscope {
namespace {

/// The data is judged as of its own time. The clock decides how old it is, and which acceptances have
/// expired.
Report judged_report(const Request& request, const Settings& settings, UtcTime now) {
  Request as_exported = request;
  as_exported.arguments.remove(options::now);
  as_exported.usual_row_limit = 1;
  as_exported.today = settings.import.zone.to_local(now).day();
  return std::get<Report>(run_report(as_exported).result);
}

void apply_limits(const CheckSettings& settings, CheckResult& result) {
  for (const MetricLimit& limit : settings.limits) {
    const Metric* const metric = result.report.metric(limit.key);
    const std::optional<double> value = metric != nullptr ? metric->value.number() : std::nullopt;
    const CheckState state = !value                                     ? CheckState::unknown
                             : limit.critical && value > limit.critical ? CheckState::critical
                             : limit.warning && value > limit.warning   ? CheckState::warning
                                                                        : CheckState::ok;
    if (state == CheckState::ok) continue;
    result.reasons.insert(result.reasons.begin(),
                          value ? say("{metric} is {value}, above its limit", limit.key, metric->value)
                                : say("{metric} has a limit, but is not in the data", limit.key));
    // A figure that is absent must not hide a fault that is known.
    if (state == CheckState::unknown ? result.state == CheckState::ok : result.state != CheckState::critical)
      result.state = state;
  }
}

void judge_system(Request request, CheckResult& result) {
  const Settings settings = settings_for_inputs(request);
  const bool is_of_a_history = std::any_of(request.files.begin(), request.files.end(), is_history);
  if (is_of_a_history) result.system = settings.import.system;
  const Zone& zone = settings.import.zone;
  const Arguments& arguments = request.arguments;
  const auto given = arguments.parsed(options::clock, [&](std::string_view text) {
    return parse_moment(text, zone, settings.import.read.date_order);
  });
  const UtcTime now = given ? given->moment : os::clock_time(zone);
  const Seconds oldest = arguments.parsed(options::max_age, parse_duration)
                             .value_or(std::llround(settings.check.max_age_hours * one_hour));
  result.limits = settings.check.limits;
  const Report& report = result.report = judged_report(request, settings, now);
  result.report.language = language_of(request, report.system);
  // Jobs never rest, so their export shows best whether exporting has stopped. Another table may just be
  // quiet.
  const LocalTime exported =
      report.as_of_by_table.contains("TBTCO") ? report.as_of_by_table.at("TBTCO") : report.as_of;
  if (exported) result.age = std::max<Seconds>(0, now - zone.to_utc(exported));
  if (!result.age || result.age > oldest || zone.to_utc(report.as_of) - now > 2 * one_day) {
    result.reasons = {!result.age           ? say("the data has no date")
                      : result.age > oldest ? say("the data is {age} old, and the limit is {limit}",
                                                  Value::seconds(*result.age), Value::seconds(oldest))
                                            : say("the data is dated {time}, in the future", report.as_of)};
    return;
  }
  constexpr std::array by_rating{CheckState::unknown, CheckState::ok, CheckState::warning,
                                 CheckState::critical};
  result.state = by_rating[static_cast<std::size_t>(report.rating)];
  result.reasons = {report.verdict};
  for (const Finding& finding : report.findings) {
    if (finding.severity != Severity::info && result.reasons.size() < 4)
      result.reasons.push_back(finding.heading());
  }
  if (const std::size_t doubts = report.warnings.size() + report.skipped_files.size(); doubts > 0)
    result.reasons.push_back(say("{warnings:# warning|# warnings} about the input", doubts));
  apply_limits(settings.check, result);
}

std::string format_wanted(const Arguments& arguments) {
  return lower(arguments.has(options::check_format) ? arguments.text(options::check_format) : "nagios");
}

void write_prometheus_file(const Arguments& arguments, const std::vector<CheckResult>& results) {
  if (!arguments.has(options::prometheus)) return;
  refuse_to_overwrite_data(arguments.text(options::prometheus));
  write_whole_file(arguments.text(options::prometheus), prometheus_text(results));
}

std::string text_in_format(const Arguments& arguments, const std::vector<CheckResult>& results) {
  const std::string format = format_wanted(arguments);
  return format == "prometheus" ? prometheus_text(results)
         : format == "checkmk"  ? checkmk_text(results)
                                : nagios_text(results);
}

int exit_code_for(const Arguments& arguments, CheckState state) {
  return arguments.has(options::exit_zero) ? 0 : static_cast<int>(state);
}

CheckResult unknown_result(const Arguments& arguments, const std::string& why) {
  return {.system = upper(arguments.text(options::system)), .reasons = {verbatim(why)}};
}

/// Its failure must not hide the states of other systems.
CheckResult result_of(const Request& request) try {
  CheckResult result{.system = upper(request.arguments.text(options::system))};
  if (request.files.empty() && !result.system.empty())
    throw Failure({.cause = say("there is no data of it")});
  judge_system(request, result);
  return result;
} catch (const Failure& failure) {
  return unknown_result(request.arguments, describe(failure.diagnostic()));
}

std::vector<CheckResult> judge_systems(const Request& request) {
  const SystemsAtHand systems(request);
  if (!systems.are_several()) return {result_of(systems.alone(request.arguments.text(options::system)))};
  const std::vector<std::string> names = systems.chosen();
  std::vector<CheckResult> results(names.size());
  systems.for_each(names, [&](std::size_t i, const Request& own) { results[i] = result_of(own); });
  return results;
}

}  // namespace

Outcome run_check(const Request& request) {
  const Arguments& arguments = request.arguments;
  if (const std::string format = format_wanted(arguments);
      format != "nagios" && format != "checkmk" && format != "prometheus")
    throw UsageError({.file = "--format",
                      .value = format,
                      .cause = say("this is not a format of check"),
                      .remedy = say("Choose nagios, checkmk or prometheus.")});
  const std::vector<CheckResult> results = judge_systems(request);
  write_prometheus_file(arguments, results);
  return {.result = text_in_format(arguments, results),
          .exit_code = exit_code_for(arguments, worst_state(results))};
}

Arguments FailedCheck::arguments_in(const std::vector<std::string>& words) {
  Arguments arguments;
  if (std::count(words.begin(), words.end(), fmt::format("--{}", options::exit_zero.name)) > 0)
    arguments.add(options::exit_zero, "");
  for (const Option& option : {options::check_format, options::prometheus, options::system}) {
    const std::string flag = fmt::format("--{}", option.name);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i].starts_with(flag + '=')) arguments.add(option, words[i].substr(flag.size() + 1));
      if (words[i] == flag && i + 1 < words.size() && !words[i + 1].starts_with('-'))
        arguments.add(option, words[i + 1]);
    }
  }
  return arguments;
}

std::string FailedCheck::text() const {
  return text_in_format(arguments_, {unknown_result(arguments_, why_)});
}

int FailedCheck::exit_code() const {
  return exit_code_for(arguments_, CheckState::unknown);
}

void FailedCheck::replace_prometheus_file() const try {
  write_prometheus_file(arguments_, {unknown_result(arguments_, why_)});
} catch (const Failure&) {
  // The first failure is the one to tell.
}

}  // namespace basiscope
