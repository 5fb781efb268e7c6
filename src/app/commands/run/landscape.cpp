#include "commands/run/landscape.hpp"

#include "commands/run/history.hpp"
#include "commands/run/settings_of.hpp"
#include "config/service_section.hpp"
#include "history/load.hpp"
#include "landscape/landscape.hpp"
#include "options/named.hpp"
#include "options/options.hpp"
#include "render/picture.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// By one system's clock. `latest` is the time of the history's latest state.
Interval period_asked(const Request& request, const Zone& zone, UtcTime latest) {
  const Arguments& arguments = request.arguments;
  const auto month = arguments.parsed(options::month, [&](std::string_view text) {
    const std::int64_t today = zone.to_local(latest).day();
    return equals_ignoring_case(trim(text), "last") ? month_around(today - calendar_date(today).day)
                                                    : parse_month(text);
  });
  if (month && (arguments.has(options::period_from) || arguments.has(options::period_to)))
    throw UsageError({.cause = say("the period is given twice"),
                      .remedy = say("Give {month}, or else {since} and {until}.", options::month,
                                    options::period_from, options::period_to)});
  if (month)
    return {zone.to_utc(LocalTime(month->first * one_day)),
            zone.to_utc(LocalTime((month->second + 1) * one_day)) - 1};
  const UtcTime to = history_time(request, options::period_to, zone).value_or(TimeArgument()).last(latest);
  const UtcTime from = history_time(request, options::period_from, zone)
                           .value_or(TimeArgument{.ago = 30 * one_day})
                           .first(to + 1);
  if (from >= to)
    throw UsageError({.cause = say("the period ends before it begins"),
                      .remedy = either(say("Choose an earlier {setting}.", options::period_from),
                                       say("Choose an earlier start."))});
  return {from, to};
}

Picture logo_at(const Request& request, const std::string& path) {
  const std::vector<Source> found = request.find_beside(*request.attachment(options::config), path);
  std::string bytes;
  if (found.size() == 1) append_from(*found.front().open(), bytes, largest_picture + 1);
  return value_or_throw(read_picture(std::move(bytes)));
}

/// The figures are right without the logo, so a fault of that is only a warning.
void add_letterhead(const Request& request, const ServiceEntry& service, Report& report) try {
  report.letterhead.provider = service.provider.value_or("");
  const std::string comment = service.comment.value_or("");
  for (const std::string_view line : split(comment, '\n')) {
    if (!trim(line).empty()) report.letterhead.comment.emplace_back(trim(line));
  }
  if (service.logo && !service.logo->empty()) report.letterhead.logo = logo_at(request, *service.logo);
} catch (const Failure& failure) {
  report.warnings.push_back(failure.diagnostic());
  report.warnings.back().file = service.logo.value_or("");
}

/// Two letters have changed places, or one is lacking.
bool is_slip_of(const std::string& one, const std::string& other) {
  std::array words{lower(one), lower(other)};
  if (words[0] == words[1]) return false;
  if (words[0].size() < words[1].size()) std::swap(words[0], words[1]);
  for (std::string& word : words) std::sort(word.begin(), word.end());
  return words[0].size() - words[1].size() <= 1 && std::ranges::includes(words[0], words[1]);
}

/// Of the systems that may belong to the group and are left out. They may be another customer's, so the
/// report itself must not name them.
std::vector<Diagnostic> doubts_about(const std::string& group, const std::vector<StoredSystem>& stored,
                                     const Settings& settings) {
  std::vector<Diagnostic> doubts;
  for (const StoredSystem& each : stored) {
    const KnownSystem* const known = settings.find_system(each.name);
    const std::string own = known != nullptr ? known->group : "";
    if (group.empty() || (!own.empty() && !is_slip_of(own, group))) continue;
    doubts.push_back({.cause = own.empty()
                                   ? say("{system} is left out, since it is in no group", each.name)
                                   : say("{system} is left out, since its group is {group}", each.name, own),
                      .remedy = say("If it belongs to {group}, say so under {section} in the config.", group,
                                    named::system_section)});
  }
  return doubts;
}

}  // namespace

Outcome run_landscape(const Request& request) {
  const Arguments& arguments = request.arguments;
  const Settings settings = settings_of(request);
  const Source history = history_among(request);
  const std::vector<StoredSystem> stored = HistoryStore(history).systems();
  const UtcTime latest = HistoryStore(history).time("SELECT max(as_of) FROM observation");
  const UtcTime now = time_of_latest_data(HistoryStore(history));
  std::set<std::string> names;
  for (const StoredSystem& each : stored) names.insert(each.name);
  // A customer's report must not pass over a system that was never added.
  for (const KnownSystem& each : settings.systems) {
    if (arguments.has(options::group)) names.insert(each.name);
  }

  if (names.empty())
    throw Failure({.file = history.name,
                   .cause = say("this history has no system yet"),
                   .remedy = say("Add exports with `basiscope history add`.")});

  LandscapeQuestion question{.is_service_report =
                                 arguments.has(options::group) || arguments.has(options::month) ||
                                 arguments.has(options::period_from) || arguments.has(options::period_to)};
  std::vector<SystemPeriod> systems;
  for (const std::string& name : chosen_systems(request, {names.begin(), names.end()})) {
    const auto system = std::find_if(stored.begin(), stored.end(),
                                     [&](const StoredSystem& each) { return each.name == name; });
    const Zone& zone = system != stored.end() ? system->zone : settings.find_system(name)->zone;
    const Interval period = period_asked(request, zone, latest);
    question.first_day = zone.to_local(period.from).day();
    question.last_day = zone.to_local(period.to).day();
    if (arguments.has(options::group)) question.group = settings.find_system(name)->group;
    if (system == stored.end()) {
      systems.push_back(unknown_system(name, zone, period));
      continue;
    }
    judge_stored(
        request, *system, std::min(now, period.to), [&](const JudgedSystem& judged, const Context& context) {
          if (!context.data.past_runs_end) return systems.push_back(review_period(judged, context, period));
          // The present is judged by the recent runs, and the period may lie before those.
          const Snapshot all =
              load_with_history(judged.store, *system, {}, settings_of(request, *system).import);
          systems.push_back(
              review_period(judged, {Facts(all, context.facts.system, {}, context.threads)}, period));
        });
  }
  const ServiceEntry service =
      service_for(settings.services, question.group, question.first_day, question.last_day);
  if (service.deadline_percent) question.targets.deadlines = *service.deadline_percent / 100;
  if (service.repair_hours) question.targets.repair = scaled(*service.repair_hours, one_hour);
  Report report = landscape_report(std::move(systems), question);
  if (question.is_service_report) add_letterhead(request, service, report);
  std::vector<Diagnostic> warnings = doubts_about(question.group, stored, settings);
  warnings.insert(warnings.end(), report.warnings.begin(), report.warnings.end());
  Outcome outcome = with_version(std::move(report));
  outcome.warnings = [warnings] { return warnings; };
  return outcome;
}

}  // namespace basiscope
