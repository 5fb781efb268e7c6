#include "commands/run/all_mornings.hpp"

#include "commands/run/history_add.hpp"
#include "commands/run/intake.hpp"
#include "commands/run/morning.hpp"
#include "commands/run/scope.hpp"
#include "commands/run/settings_of.hpp"
#include "commands/run/systems.hpp"
#include "commands/run/with_history.hpp"
#include "options/options.hpp"
#include "sap/extracts.hpp"
#include "util/os_clock.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

Outcome with_envelope(const Request& request, Report report) {
  report.envelope = {request.arguments.text(options::mail_from),
                     join(request.arguments.all(options::mail_to), ", ")};
  std::int64_t rejected = 0;
  for (const InputSummary& input : report.inputs) rejected += input.rejected_rows();
  const std::vector<Diagnostic> warnings = warnings_of(report);
  return {std::move(report), rejected, [warnings] { return warnings; }};
}

Message selection_of(const Arguments& arguments) {
  const auto given = [&](const Option& option) { return listed(arguments.all(option)); };
  return listed({when(arguments.has(options::group), say("group {name}", given(options::group))),
                 when(arguments.has(options::name), say("name {patterns}", given(options::name))),
                 when(arguments.has(options::owner), say("owner {patterns}", given(options::owner))),
                 when(arguments.has(options::client), say("client {patterns}", given(options::client)))});
}

/// Those of the patterns that match an owner.
std::vector<std::string> owners_among(std::vector<std::string> patterns, const std::vector<JobDuty>& duties) {
  std::erase_if(patterns, [&](const std::string& pattern) {
    return std::none_of(duties.begin(), duties.end(), [&](const JobDuty& duty) {
      return !duty.owner.empty() && matches_pattern(pattern, duty.owner);
    });
  });
  return patterns;
}

/// What keeps one system from being judged must not stop the others.
SystemMorning morning_among_others(Request own, MorningBasis basis) {
  try {
    return morning_of_one(own, basis);
  } catch (const UsageError&) {
    throw;
  } catch (const Failure& failure) {
    basis.unread.emplace(own.arguments.text(options::system), UnreadFile{failure.diagnostic()});
    own.files.clear();
    return morning_of_one(own, basis);
  }
}

/// With --owner, the systems for which the config has that owner. If there is none, all stay and say so.
std::vector<std::string> owned_among(const std::vector<std::string>& names, const Request& request) {
  const std::vector<std::string> patterns = request.arguments.all(options::owner);
  std::vector<std::string> owned;
  std::copy_if(names.begin(), names.end(), std::back_inserter(owned), [&](const std::string& name) {
    return !patterns.empty() && !owners_among(patterns, settings_of(request, name).jobs.duties).empty();
  });
  return owned.empty() ? names : owned;
}

Zone zone_of_system(Request own) try { return settings_for_inputs(own).import.zone; } catch (const Failure&) {
  return {};
}

/// The `usual` one if a selected system has it, and else the first that one of them has.
Zone zone_of_selected(const Request& request, const SystemsAtHand& systems, const Zone& usual) {
  Zone first;
  for (const std::string& name : owned_among(systems.chosen(), request)) {
    const Zone own = zone_of_system(systems.alone(name));
    if (own.name() == usual.name()) return usual;
    if (!first.known()) first = own;
  }
  return first;
}

/// `all` has its title and time, and what concerns no single system.
Outcome morning_of_all(const Request& request, const SystemsAtHand& systems, const MorningBasis& basis,
                       Report all) {
  const std::vector<std::string> names = owned_among(systems.chosen(), request);
  std::vector<SystemMorning> mornings(names.size());
  systems.for_each(names, [&](std::size_t i, Request own) {
    const std::vector<std::string> owners =
        owners_among(own.arguments.all(options::owner), settings_of(own).jobs.duties);
    if (!owners.empty()) own.arguments.remove(options::owner);
    for (const std::string& owner : owners) own.arguments.add(options::owner, owner);
    mornings[i] = morning_among_others(std::move(own), basis);
  });
  all.selection = selection_of(request.arguments);
  const auto is_beside_the_point = [](const SystemMorning& each) {
    return each.report.findings.empty() && !each.report.selection.empty() &&
           !each.report.scrutiny.has_matches();
  };
  if (!std::all_of(mornings.begin(), mornings.end(), is_beside_the_point))
    std::erase_if(mornings, is_beside_the_point);
  for (auto [each, end] = basis.unread.equal_range(""); each != end; ++each) note_unread(each->second, all);
  all.version = program_version;
  join_mornings(std::move(mornings), all);
  return with_envelope(request, std::move(all));
}

}  // namespace

Outcome run_morning(const Request& request) {
  const SystemsAtHand systems(request);
  const auto [latest, zone_of_latest] = systems.latest_data();
  MorningBasis basis{[time = latest](const Zone& /*zone*/) { return time; }};
  if (!systems.are_several()) {
    Report report = morning_of_one(systems.alone(request.arguments.text(options::system)), basis).report;
    report.metrics.push_back(
        {{"landscape.systems", say("Systems"), std::int64_t{1}}, {}, Metric::Rank::in_a_table});
    return with_envelope(request, std::move(report));
  }
  const Zone zone = zone_of_selected(request, systems, zone_of_latest);
  const UtcTime given = given_time(request, zone);
  Report all{.title = morning_title(given || !latest ? 0 : os::clock_time(zone) - latest),
             .as_of = zone.to_local(given ? given : latest),
             .zone = zone.name()};
  for (const Source& file : systems.others()) {
    try {
      extracts_among({file});
      all.skipped_files.push_back(of_no_system(file));
    } catch (const Failure& failure) {
      basis.unread.emplace("", UnreadFile{failure.diagnostic()});
    }
  }
  return morning_of_all(request, systems, basis, std::move(all));
}

Outcome run_nightly(const Request& request) {
  // --now is one moment for all systems, in the zone that the report names.
  Zone zone;
  const auto clock = [&](const Zone& own) {
    const UtcTime given = given_time(request, own.known() && zone.known() ? zone : own);
    return given ? given : os::clock_time(own);
  };
  // Wrong usage must show before anything is added.
  clock({});
  Request stored = request;
  stored.arguments.remove(options::now);
  Report all{.title = morning_title(0)};
  const MorningBasis basis{clock, add_new_files(stored, all)};
  stored.files = find_files({history_path(request)});
  std::set<std::string> expected;
  for (const auto& [name, file] : basis.unread) expected.insert(name);
  const SystemsAtHand systems(stored, expected);
  if (systems.chosen().empty() && basis.unread.empty())
    throw Failure({.cause = say("the history has no system yet, and the folder has no extract"),
                   .remedy = say("Check the path of the folder.")});
  zone = zone_of_selected(stored, systems, systems.latest_data().second);
  all.as_of = zone.to_local(clock(zone));
  all.zone = zone.name();
  return morning_of_all(stored, systems, basis, std::move(all));
}

}  // namespace basiscope
