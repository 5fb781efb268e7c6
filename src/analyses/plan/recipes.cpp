#include "plan/recipes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "facts/clean_up_health.hpp"
#include "facts/cut_offs.hpp"
#include "facts/idoc_model.hpp"
#include "plan/count_step.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string listed(const std::set<std::string>& names) {
  return join({names.begin(), names.end()}, ", ");
}

std::string screen_value(const NameSelection& selection) {
  return (selection.include.empty() ? "*" : names_on_screen(selection.include).text()) +
         (selection.exclude.empty() ? "" : ", and exclude " + names_on_screen(selection.exclude).text());
}

/// The statuses that RSEXARCA may take. STACUST can differ between clients.
std::string archivable_statuses(const Facts& facts) {
  std::map<std::uint32_t, std::set<std::string>> by_client;
  std::set<std::string> allowed;
  std::set<std::string> refused;
  for (std::size_t i = 0; const IdocKind& kind : facts.data.idocs.kinds) {
    const std::string status = fmt::format("{:02}", kind.status);
    const bool goes = facts.get<IdocModel>().is_archivable_kind(i++);
    (goes ? allowed : refused).insert(status);
    std::set<std::string>& of_client = by_client[kind.client];
    if (goes) of_client.insert(status);
  }
  if (std::none_of(refused.begin(), refused.end(),
                   [&](const std::string& each) { return allowed.contains(each); }))
    return listed(allowed);
  std::vector<std::string> parts;
  parts.reserve(by_client.size());
  for (const auto& [client, statuses] : by_client) {
    const std::string where =
        client == IdocKey::no_client ? "any other client" : fmt::format("client {:03}", client);
    parts.push_back(statuses.empty() ? "do not run it in " + where : listed(statuses) + " in " + where);
  }
  return join(parts, ", and ");
}

/// The statuses that RSBTCDEL2 is to take. An export of one of them does not show what the other would lose.
std::string ended_statuses(const Facts& facts) {
  if (!facts.data.coverage(TableId::jobs).has(Coverage::Limit::status)) return "finished and cancelled";
  std::set<std::string> seen;
  for (const JobRun& run : facts.present_runs()) {
    if (has_ended(run.status)) seen.insert(run.status == JobStatus::finished ? "finished" : "cancelled");
  }
  return join({seen.rbegin(), seen.rend()}, " and ");
}

/// Where RSEXARCA must start so that it leaves the IDocs that have no date, or that a selection of one day
/// lacks. Empty if it needs no start.
std::string first_idoc_day(const Snapshot& data) {
  bool needs_it = data.coverage(TableId::idocs).has(Coverage::Limit::day);
  UtcTime oldest = UtcTime::max();
  for (const Idoc& idoc : data.idocs.controls) {
    needs_it = needs_it || !idoc.created;
    if (idoc.created) oldest = std::min(oldest, idoc.created);
  }
  return needs_it ? format_day(data.local(oldest).day()) : "";
}

/// Writes the steps of one recipe in their order.
class RecipeWriter {
 public:
  RecipeWriter(Recipe recipe, const Facts& facts)
      : recipe_(std::move(recipe)),
        facts_(facts),
        data_(facts.data),
        its_(*recipe_.decision->its),
        days_(*recipe_.decision->days()),
        cut_offs_(recipe_.table, facts) {}

  Recipe for_jobs() {
    begin(programs::jobs.name, "have no known status");
    step(standard_clean_up(Area::jobs, facts_));
    recipe_.runs = {{{"Job name", screen_value(its_.selection)},
                     {"Status", ended_statuses(facts_) + ", in every job class"},
                     {"Older than (days)", fmt::format("{} calendar days", days_)},
                     {"Test run", "on"}}};
    step(
        "In SE38, make a variant of RSBTCDEL2. {}. A job must meet all of these (AND). Its screen is "
        "unconfirmed: if yours lacks one of these fields, stop.",
        recipe_.values_of_run(0));
    test_run("job");
    step(
        "Switch the test run off, run it, and schedule the variant daily in SM36. It may delete the jobs' "
        "spool requests with them.");
    return finish();
  }

  Recipe for_spool() {
    begin(programs::spool.name, "never expire");
    step(standard_clean_up(Area::spool, facts_));
    std::set<std::string> clients;
    for (const SpoolRequest& request : data_.spool)
      clients.insert(request.client == Name::none ? "*" : data_.text(request.client));
    recipe_.runs = {{{"Client", clients.contains("*") ? "*" : listed(clients)},
                     {"Owner", screen_value(its_.selection)},
                     {"Older than (days)", fmt::format("{}, in all four classes of request", days_)},
                     {"Expired", "ticked, in all four"},
                     {"Age and expiry joined by", "AND, in all four"},
                     {"Working days", "off, so that it counts calendar days"},
                     {"Log only", "on"}}};
    step(
        "In SE38, make a variant of RSPO1041. {}. Do not leave the default OR, which takes younger requests "
        "and those that never expire.",
        recipe_.values_of_run(0));
    test_run("request");
    step("Switch the field Log only off, run it, and schedule the variant daily in SM36.");
    return finish();
  }

  Recipe for_idocs() {
    begin(programs::idocs.name, "are in a status that cannot be archived; resolve or close them in WE02");
    if (!facts_.settings.protected_classes(Area::idocs).empty()) step(standard_clean_up(Area::idocs, facts_));
    std::set<std::string> clients;
    for (const IdocKind& kind : data_.idocs.kinds) {
      if (kind.client != IdocKey::no_client) clients.insert(fmt::format("{:03}", kind.client));
    }
    const LocalTime cut = data_.local(cut_offs_.at(days_));
    const std::vector<ScreenEntry> rest{{"Message type", screen_value(its_.selection)},
                                        {"Current status", archivable_statuses(facts_)},
                                        {"Test mode", "on"}};
    const std::string first_day = first_idoc_day(data_);
    const std::string last_day = format_day(cut.day() - 1);
    const bool has_whole_days = first_day <= last_day || cut.time_of_day() == 0;
    if (has_whole_days)
      recipe_.runs = {
          {{"Created on", fmt::format("{}up to and including {}",
                                      first_day.empty() ? "" : "from " + first_day + ' ', last_day)}}};
    const bool cuts_a_day =
        cut.time_of_day() > 0 &&
        (!has_whole_days || its_.older_than(days_).taken.rows > its_.older_than(days_ + 2).taken.rows);
    if (cuts_a_day)
      recipe_.runs.push_back({{"Created on", format_day(cut.day())},
                              {"Created at", "00:00:00 to " + format_clock(cut.time_of_day() - 1)}});
    for (std::vector<ScreenEntry>& run : recipe_.runs) run.insert(run.end(), rest.begin(), rest.end());
    step(
        "In {}, open SARA with object IDOC, choose Write, and make a variant of RSEXARCA. {}. An IDoc must "
        "meet all of these (AND); leave the other fields open.",
        clients.empty() ? "the client of the export"
                        : (clients.size() > 1 ? "each of the clients " : "client ") + listed(clients),
        recipe_.values_of_run(0));
    if (recipe_.runs.size() > 1)
      step("For the day on which the retention ends, make a second variant. {}.", recipe_.values_of_run(1));
    step(
        "Run in test mode first. That should list {} in all. If it lists more, stop: statuses have changed, "
        "or "
        "the export lacks rows.",
        counted(recipe_.removed.rows, "IDoc"));
    step(
        "Switch the test mode off and write the archive. Once its files are stored safely, choose Delete in "
        "SARA.{}",
        keep_archive(longest_archive()));
    step(
        "From then on, RSEXARCB can archive new IDocs regularly. Give it the same message types, exclusions "
        "and statuses. It selects a window of time, so it cannot clear this "
        "backlog.");
    return finish();
  }

  Recipe for_java_messages() {
    begin(programs::java_messages.name, "are not final; resend or cancel them");
    archive_first("set up an archive job under Background Job Processing of the Adapter Engine");
    const std::string duration =
        fmt::format("{} (milliseconds, {})", days_ * one_day * 1000, counted(days_, "calendar day"));
    for (std::size_t i = 0; i < 2; ++i) entries().push_back({programs::java_messages.fields[i], duration});
    if (data_.has(TableId::messages, "PERSIST_UNTIL")) {
      step(
          "The Delete job has no test run and takes no rules. So first count the delivered and cancelled "
          "messages that had expired by {}. There should be {}. If there are more, stop.",
          format_time(data_.local(cut_offs_.now())), format_count(recipe_.removed.rows));
    } else {
      step(
          "The Delete job has no test run and takes no rules. It goes by each message's expiry, and the "
          "export "
          "lacks PERSIST_UNTIL. So first count the delivered and cancelled messages that have expired. There "
          "should be at most {}, all from before {}. If there are others, stop, and export PERSIST_UNTIL "
          "too.",
          format_count(recipe_.removed.rows), format_time(data_.local(cut_offs_.at(days_))));
    }
    if (recipe_.also_removed_rows > 0)
      step(
          "The job goes by each message's own expiry, so {} of them {} younger than {}. To keep those, set "
          "up "
          "an archive job for them first.",
          format_count(recipe_.also_removed_rows), recipe_.also_removed_rows == 1 ? "is" : "are",
          counted(days_, "day"));
    step(
        "In NWA, set the persist duration, which holds for all interfaces of the engine. {}. It probably "
        "holds for new messages only.",
        recipe_.values_of_run(0));
    step("Under Background Job Processing of the Adapter Engine, see that the Delete job runs.");
    return finish();
  }

  Recipe for_abap_messages() {
    begin(programs::abap_messages.name,
          "are not final, or go only by archiving: those cancelled by hand, and those with ITFACTION ARCH");
    archive_first("define them for archiving in SXMB_ADM");
    entries().push_back({programs::abap_messages.fields[0], fmt::format("{} calendar days", days_)});
    step(
        "No test run is known. So first count in SE16 the successful messages of SXMSPMAST and SXMSPMAST2 "
        "from before {} UTC. There should be {}. If there are more, stop.",
        format_time(LocalTime(cut_offs_.at(days_).seconds())), expected("message"));
    step(
        "In SXMB_ADM, set the retention, which holds for all interfaces. {}. Synchronous messages have a "
        "retention of their own, and go by that.",
        recipe_.values_of_run(0));
    step("Schedule the delete job there, in each client. It runs RSXMB_DELETE_MESSAGES.");
    return finish();
  }

  Recipe for_family() {
    const TableFamily& family = family_of(its_.rule.area);
    const CleanUp& clean_up = family.clean_up.value();
    const std::string last_day = format_day(data_.local(cut_offs_.at(days_)).day() - 1);
    begin(clean_up.program, "are not finished, have not expired, or are marked to be kept");
    if (!facts_.settings.protected_classes(family.area).empty()) step(standard_clean_up(family.area, facts_));
    // Where the cut-off is earlier to be safe, a program that counts days itself is given more of them.
    const std::int64_t today = data_.local(cut_offs_.now()).day();
    const std::int64_t days = today - data_.local(cut_offs_.at(days_)).day();
    bool counts_days = false;
    for (const auto& [field, value] : clean_up.fields) {
      counts_days = counts_days || contains(value, "{days}");
      entries().push_back(
          {field, fmt::format(fmt::runtime(value), fmt::arg("selection", screen_value(its_.selection)),
                              fmt::arg("last_day", last_day), fmt::arg("days", days))});
    }
    const std::vector<ClassStock>& classes = recipe_.decision->stock->classes;
    if (std::any_of(classes.begin(), classes.end(),
                    [](const ClassStock& each) { return each.ageless.rows > 0; }))
      entries().push_back(
          {"Rows without a date", "exclude 00000000, since some have it and the plan does not count them"});
    step(
        "{}. {}. A row must meet all of these (AND). The screen is unconfirmed: if yours lacks one of these "
        "fields, stop.",
        clean_up.start, recipe_.values_of_run(0));
    const Coverage& coverage = data_.coverage(recipe_.table);
    const auto client = coverage.limits.find(Coverage::Limit::client);
    const bool has_one_client = client != coverage.limits.end();
    if (has_one_client)
      step(
          "The export has only client {0}. Take all the next steps in client {0} alone, and select it if the "
          "screen has that field.",
          client->second);
    step(
        "{} That should give {}. If it gives more{}, stop.{}",
        clean_up.test.empty()
            ? fmt::format(
                  "No test run is known. So first count in SE16 the rows that these values select, up to {}.",
                  last_day)
            : std::string(clean_up.test),
        expected("row"), has_one_client ? "" : " over all clients",
        counts_days ? fmt::format(" For each day after {}, add one to the days to get the same rows.",
                                  format_day(today))
                    : "");
    step("{}{}", clean_up.finish, family.archives ? keep_archive(longest_archive()) : "");
    return finish();
  }

 private:
  const RetentionClass& longest_archive() const {
    const std::vector<ClassStock>& classes = recipe_.decision->stock->classes;
    const bool takes_all = its_.selection.include.empty() && its_.selection.exclude.empty();
    if (!family_of(its_.rule.area).has_one_retention() && !takes_all) return its_.rule;
    return std::max_element(classes.begin(), classes.end(),
                            [](const ClassStock& a, const ClassStock& b) {
                              return a.rule.archive_days < b.rule.archive_days;
                            })
        ->rule;
  }

  void step(std::string text) { recipe_.steps.push_back(std::move(text)); }
  template <class First, class... More>
  void step(fmt::format_string<const First&, const More&...> text, const First& first, const More&... more) {
    step(fmt::format(text, first, more...));
  }
  std::vector<ScreenEntry>& entries() {
    return recipe_.runs.empty() ? recipe_.runs.emplace_back() : recipe_.runs.front();
  }
  /// "3 rows", or "at most 3 rows, since ...".
  std::string expected(const char* noun) const {
    const Gain gain = recipe_.gain();
    return (gain.has_bound_rows ? "at most " : "") + counted(gain.mass.rows, noun) +
           (gain.has_bound_rows ? " (" + why_fewer_go(*recipe_.decision->stock) + ")" : "");
  }

  static std::string keep_archive(const RetentionClass& rule) {
    return rule.archive_days == 0 ? ""
                                  : fmt::format(" Keep the archive until its rows are {} old.",
                                                counted(rule.archive_days, "day"));
  }

  void begin(std::string_view program, std::string_view blocked_by) {
    const std::string_view agree_with = family_of(its_.rule.area).agree_with;
    recipe_.program = program;
    recipe_.agree_with = agree_with;
    recipe_.blocked_by = blocked_by;
    const Stock& stock = *recipe_.decision->stock;
    for (const TableId table : stock.area == Area::messages ? std::set{recipe_.table} : stock.tables) {
      if (std::string count = count_step(table, stock, facts_); !count.empty()) step(std::move(count));
    }
    step("{}Agree it with {}.",
         recipe_.decision->example ? "This retention is only an example: choose your own. " : "", agree_with);
  }

  void archive_first(std::string_view how) {
    for (const ClassStock& other : recipe_.decision->stock->classes) {
      if (other.rule.archive_days > days_)
        step("First, for the interfaces {}, {}, and see that it works. Otherwise they are deleted.{}",
             join(other.rule.match, ", "), how, keep_archive(other.rule));
    }
  }

  /// For a program that counts its days back from the day on which it runs.
  void test_run(const char* noun) {
    step(
        "Run it as a test first. On {} that would list {}{}. For each day since, add one to the days to "
        "get the same ones. If it lists clearly more, stop.",
        format_day(data_.local(cut_offs_.now()).day()), recipe_.gain().has_bound_rows ? "" : "about ",
        expected(noun));
  }

  Recipe finish() { return std::move(recipe_); }

  Recipe recipe_;
  const Facts& facts_;
  const Snapshot& data_;
  const ClassStock& its_;
  std::int64_t days_;
  CutOffs cut_offs_;
};

/// `decisions` are those of all classes, which share their days.
void add_message_recipes(const std::vector<const Decision*>& decisions, const Facts& facts,
                         std::vector<Recipe>& recipes) {
  const Decision& first = *decisions.front();
  Holding older;
  Mass younger;
  for (const Decision* each : decisions) {
    older += each->its->older_than(*first.days());
    younger += each->removed_within(*first.days());
  }
  const Mass on_java = older.taken.without(older.taken_on_abap) += younger;
  const bool has_both = on_java.rows > 0 && older.taken_on_abap.rows > 0;
  if (on_java.rows > 0)
    recipes.push_back(RecipeWriter({.decision = &first,
                                    .label = "Messages",
                                    .table = TableId::messages,
                                    .removed = on_java,
                                    .blocked_rows = older.blocked.rows,
                                    .also_removed_rows = younger.rows},
                                   facts)
                          .for_java_messages());
  if (older.taken_on_abap.rows > 0)
    recipes.push_back(RecipeWriter({.decision = &first,
                                    .label = has_both ? "Messages of the ABAP stack" : "Messages",
                                    .table = TableId::abap_messages,
                                    .removed = older.taken_on_abap,
                                    .blocked_rows = has_both ? 0 : older.blocked.rows},
                                   facts)
                          .for_abap_messages());
}

}  // namespace

std::string Recipe::values_of_run(std::size_t run) const {
  std::vector<std::string> values;
  for (const ScreenEntry& entry : runs[run])
    values.push_back(fmt::format("{}: {}", entry.field, entry.value));
  return join(values, "; ");
}

std::vector<Recipe> recipes_for(const std::vector<Decision>& decisions, const Facts& facts) {
  std::vector<Recipe> recipes;
  // The decisions that one run of a program carries out.
  std::vector<std::vector<const Decision*>> groups;
  for (const Decision& each : decisions) {
    if (!each.days()) continue;
    if (groups.empty() || groups.back().front()->stock != each.stock ||
        !family_of(each.stock->area).has_one_retention())
      groups.emplace_back();
    groups.back().push_back(&each);
  }
  for (const std::vector<const Decision*>& group : groups) {
    const Decision& first = *group.front();
    const Area area = first.stock->area;
    Holding older;
    for (const Decision* each : group) older += each->its->older_than(*first.days());
    if (area == Area::messages) add_message_recipes(group, facts, recipes);
    if (area == Area::messages || older.taken.rows == 0) continue;
    RecipeWriter writer(
        {.decision = &first,
         .label = group.size() > 1 ? std::string(family_of(area).label) : label_of(first).text(),
         .table = *first.stock->tables.begin(),
         .removed = older.taken,
         .blocked_rows = older.blocked.rows + (family_of(area).has_own_code() ? 0 : older.unexpired.rows)},
        facts);
    recipes.push_back(area == Area::jobs    ? writer.for_jobs()
                      : area == Area::spool ? writer.for_spool()
                      : area == Area::idocs ? writer.for_idocs()
                                            : writer.for_family());
  }
  return recipes;
}

std::string standard_clean_up(Area area, const Facts& facts) {
  if (const TableFamily& family = family_of(area); !family.has_own_code())
    return fmt::format(
        "In SM37, look for jobs that run {}. They go on with their own variants, so see that those leave out "
        "what must stay. On S/4HANA, a standard job is changed in SJOBREPO, in client 000.",
        family.programs.empty() ? "this clean-up" : join(family.programs, " or "));
  if (area == Area::idocs)
    return "In SM37, look for jobs that run RSEXARCB or RSETESTD. They go on with their own variants, so see "
           "that those leave out what must stay.";
  if (area == Area::messages)
    return "The delete jobs take no rules. Lengthen the persist duration of the whole engine, which probably "
           "helps only new messages, or set up an archive job for these interfaces.";
  const ProgramHealth* const program = facts.get<CleanUpHealth>().of(area);
  return fmt::format(
      "The standard job {}, whatever your own variant says. To keep anything longer, stop it: on ECC, delete "
      "its released run in SM37; on S/4HANA, switch it off in SJOBREPO in client 000, since a change in SM37 "
      "does not last. Every class then needs a variant of its own.{}",
      area == Area::jobs ? "SAP_REORG_JOBS goes on deleting jobs older than 14 days"
                         : "SAP_REORG_SPOOL goes on deleting expired requests of all clients",
      program == nullptr || program->jobs.empty()
          ? ""
          : fmt::format(" In this system, {} runs in: {}.", program->name,
                        join_some({program->jobs.begin(), program->jobs.end()}, 6)));
}

}  // namespace basiscope
