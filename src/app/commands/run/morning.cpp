#include "commands/run/morning.hpp"

#include "analysis/unjudged_rows.hpp"
#include "changes/morning_changes.hpp"
#include "commands/run/deliveries.hpp"
#include "commands/run/scope.hpp"
#include "commands/run/settings_of.hpp"
#include "database/analyse.hpp"
#include "facts/number_ranges.hpp"
#include "idocs/analyse.hpp"
#include "jobs/morning.hpp"
#include "messages/analyse.hpp"
#include "options/options.hpp"
#include "report/conclude.hpp"
#include "system/analyse.hpp"
#include "util/os_clock.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase interfaces_section = say("Interfaces");

bool has_interfaces(const Snapshot& data) {
  return data.has(TableId::idocs) || data.has_messages() || !queue_tables(data).empty();
}

/// Of the interfaces' findings, those with a `to_do` are news. The others were there on earlier mornings too,
/// and are listed without counting for the rating. So is news that is only a note, such as silence on a
/// holiday.
void add_interface_news(Report part, Report& report) {
  Table older{backlog_table,
              interfaces_section,
              say("Older backlog and notes on interfaces, which are not rated"),
              {{"what", say("What")},
               {"subject", say("Where")},
               {"why", say("Why")},
               {"rule_id", say("Rule id"), Unit::text, true}}};
  order_by_urgency(part.findings);
  for (Finding& finding : std::exchange(part.findings, {})) {
    const bool is_grave = finding.severity > Severity::info;
    const bool is_news = !finding.to_do.what.empty();
    if (is_grave && is_news) {
      part.findings.push_back(std::move(finding));
    } else if (is_grave || is_news) {
      older.rows.push_back({finding.rule.title, finding.shown_subject(), finding.summary, finding.rule.id});
    }
  }
  report.scrutiny = part.scrutiny;
  report.add(std::move(part));
  report.add(std::move(older));
}

/// An export that is older than the others is judged at its own time, and so says nothing of last night.
void note_time_of(TableId table, const Context& context, Report& report) {
  const UtcTime time = context.facts.as_of.of(table);
  const std::string name(spec_of(table).name);
  if (time) report.as_of_by_table[name] = context.data.local(time);
  if (context.now - time <= one_sitting) return;
  report.gaps.push_back(
      {say("What has happened in {table} since {time}? Its export is older than the others.", name,
           context.time(time)),
       name, say("Export it again.")});
  report.warnings.push_back(
      {.file = name,
       .cause = say("it ends at {time}, and is judged as of that time", context.time(time)),
       .remedy = say("Export it again.")});
}

/// Names and owners are those of jobs. Of the interfaces, only IDocs can be told apart by client.
void check_interfaces(const Context& context, const JobFilter& filter, Report& report) {
  const Snapshot& data = context.data;
  const bool is_for_jobs = !filter.names.empty() || !filter.owners.empty();
  std::vector<Value> left_out;
  Report part{.scrutiny = report.scrutiny};
  const auto takes = [&](bool passes, Phrase label, const std::vector<TableId>& tables) {
    bool is_there = false;
    for (const TableId table : tables) {
      is_there = is_there || data.has(table);
      if (passes && data.has(table)) note_time_of(table, context, report);
    }
    if (is_there && !passes) left_out.emplace_back(label);
    return is_there && passes;
  };
  if (takes(!is_for_jobs && (filter.clients.empty() || data.has(TableId::idocs, "MANDT")), say("IDocs"),
            {TableId::idocs})) {
    check_unjudged_rows(data, Area::idocs, report);
    check_idoc_traffic(context.in(Area::idocs), {.clients = filter.clients}, part);
  }
  if (takes(!filter.active(), say("PI/PO messages"), {TableId::messages, TableId::abap_messages})) {
    check_unjudged_rows(data, Area::messages, report);
    check_message_traffic(context.in(Area::messages), part);
  }
  if (takes(!filter.active(), say("RFC queues"), queue_tables(data))) check_queues(context, part);
  add_interface_news(std::move(part), report);
  // The scope's own area is that of the jobs.
  const auto is_judged = [&](TableId table) {
    return filter.active() ? !is_for_jobs && area_of(table) == Area::idocs : area_of(table) != Area::jobs;
  };
  note_unseen_failures(data, is_judged, filter.clients, report);
  if (!left_out.empty())
    report.selection = say("{filters}, and so without {interfaces}", report.selection, listed(left_out));
}

bool has_schedule(const Snapshot& data) {
  return data.has_jobs() || data.has_chain_logs();
}

/// By the chosen time, or else by the clock.
void note_age(const Context& context, UtcTime exported, Report& report) {
  const bool is_chosen = context.facts.as_of.source == AsOf::Source::chosen;
  const Seconds age = (is_chosen ? context.now : os::clock_time(context.data.zone)) - exported;
  report.scrutiny.note_blind_spot(is_chosen && age > one_day);
  report.title = morning_title(age);
}

void check_the_morning(const Context& context, const JobFilter& filter, Report& report) {
  if (has_schedule(context.data)) {
    analyse_morning(context, filter, report);
  } else {
    report.layout = Layout::brief;
    report.main_tables = {brief_table};
    report.gaps.push_back(gap(say("Which jobs have failed, or did not run?"), TableId::jobs));
  }
  check_interfaces(context, filter, report);
  if (!filter.active()) check_urgent_number_ranges({context.facts}, report);
}

/// A file no longer matters once a later one has been read.
void note_unread_files(const MorningBasis& basis, LocalTime exported, Report& report) {
  for (const auto& [system, file] : basis.unread) {
    if (system == report.system && (!file.time || file.time > exported)) note_unread(file, report);
  }
}

/// Of a finding of an earlier state, only the subject is known.
bool is_selected(const Finding& past, const JobFilter& filter, const Settings& settings) {
  const auto passes = [](const std::vector<std::string>& patterns, const std::string& text) {
    return patterns.empty() || std::any_of(patterns.begin(), patterns.end(), [&](const std::string& each) {
             return !text.empty() && matches_pattern(each, text);
           });
  };
  return filter.clients.empty() && passes(filter.names, past.subject) &&
         passes(filter.owners, duty_of(past.subject, settings.jobs.duties).owner);
}

void compare_with_last_state(const Request& request, const Context& context, const Settings& settings,
                             Report& report) {
  const auto history = std::find_if(request.files.begin(), request.files.end(), is_history);
  if (history == request.files.end()) return;
  const HistoryStore store(*history);
  const JobFilter filter =
      Filters(request.arguments, settings.import, settings.jobs, true).for_jobs(context.now);
  add_morning_changes(
      store, store.system(report.system), AsOf(context.data).latest, settings.accepted,
      [&](const Finding& past) { return is_selected(past, filter, settings); }, report);
}

Report morning_without_data(const Request& request, const MorningBasis& basis) {
  const Settings settings = settings_of(request);
  const Zone& zone = settings.import.zone;
  const UtcTime now = given_time(request, zone) ? given_time(request, zone) : basis.now(zone);
  Report report{.title = morning_title(0),
                .system = settings.import.system,
                .version = std::string(program_version),
                .as_of = zone.to_local(now),
                .zone = zone.name(),
                .layout = Layout::brief};
  note_unread_files(basis, {}, report);
  if (report.count(Severity::warning) == 0) check_stale({}, now, zone, settings.thresholds, report);
  conclude(report, settings.accepted, false);
  add_morning_list(report);
  return report;
}

}  // namespace

UtcTime given_time(const Request& request, const Zone& zone) {
  const auto given = request.arguments.parsed(options::now, [&](std::string_view text) {
    return parse_moment(text, zone, settings_of(request).import.read.date_order);
  });
  return given ? given->moment : UtcTime();
}

Message morning_title(Seconds age) {
  if (age <= one_day) return say("Morning check");
  return age < 2 * one_day ? say("Morning check (the data is {hours} hours old)", age / one_hour)
                           : say("Morning check (the data is {days} days old)", (age + one_hour) / one_day);
}

SystemMorning morning_of_one(const Request& request, const MorningBasis& basis) {
  SystemMorning morning;
  const Settings own = settings_of(request);
  if (const KnownSystem* const system = own.find_system(own.import.system)) morning.group = system->group;
  const auto check = [&](const Context& context, const Settings& settings, const Filters& filters,
                         Report& report) {
    const Zone& zone = context.data.zone;
    const UtcTime exported = AsOf(context.data).of(Area::jobs);
    morning.exported = zone.to_local(exported);
    if (exported) note_age(context, exported, report);
    if (exported && !report.system.empty())
      morning.is_silent = check_stale(exported, settings.import.now ? context.now : basis.now(zone), zone,
                                      settings.thresholds, report);
    if (!morning.is_silent) check_deliveries(request, context, report);
    note_unread_files(basis, morning.exported, report);
    check_the_morning(context, filters.for_jobs(context.now), report);
  };
  const auto list = [&](const Context& context, const Settings& settings, Report& report) {
    // What a silent system said last is no news.
    if (!morning.is_silent) compare_with_last_state(request, context, settings, report);
    add_morning_list(report);
  };
  const bool needs_jobs = request.arguments.has(options::name) || request.arguments.has(options::owner);
  const Scope scope{
      .title = say("Morning check"),
      .needs = needs_jobs ? say("TBTCO or SM37 list") : say("TBTCO, SM37 list, EDIDC, BC_MSG or RFC queue"),
      .can_run =
          [&](const Snapshot& data) {
            return has_schedule(data) || (!needs_jobs && (has_interfaces(data) || has_number_levels(data)));
          },
      .analyse = check,
      .area = Area::jobs,
      .after_rating = list};
  morning.report = request.files.empty() && !own.import.system.empty()
                       ? morning_without_data(request, basis)
                       : std::get<Report>(analyse(request, scope).result);
  return morning;
}

}  // namespace basiscope
