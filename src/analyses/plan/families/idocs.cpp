#include <fmt/core.h>

#include "facts/idoc_model.hpp"
#include "plan/recipe_writer.hpp"

namespace basiscope {
namespace {

std::string client_code(std::uint32_t client) {
  return fmt::format("{:03}", client);
}

/// The statuses that RSEXARCA may take. STACUST can differ between clients.
Message archivable_statuses(const Facts& facts) {
  const IdocModel& model = facts.get<IdocModel>();
  std::map<std::uint32_t, std::set<std::string>> by_client;
  std::set<std::string> allowed;
  std::set<std::string> refused;
  for (std::size_t i = 0; const IdocKind& kind : facts.data.idocs.kinds) {
    const std::string status = fmt::format("{:02}", kind.status);
    const bool goes = model.is_archivable_kind(i++);
    (goes ? allowed : refused).insert(status);
    std::set<std::string>& of_client = by_client[kind.client];
    if (goes) of_client.insert(status);
  }
  if (std::none_of(refused.begin(), refused.end(),
                   [&](const std::string& each) { return allowed.contains(each); }))
    return listed_codes(allowed);
  Message all;
  for (const auto& [client, statuses] : by_client) {
    const Message where = client == IdocKey::no_client
                              ? say("any other client")
                              : say("client {client}", listed_codes({client_code(client)}));
    const Message own = statuses.empty() ? say("do not run it in {client}", where)
                                         : say("{statuses} in {client}", listed_codes(statuses), where);
    all = all.empty() ? own : say("{one}, and {other}", all, own);
  }
  return all;
}

Message idoc_clients(const Snapshot& data) {
  std::set<std::string> clients;
  for (const IdocKind& kind : data.idocs.kinds) {
    if (kind.client != IdocKey::no_client) clients.insert(client_code(kind.client));
  }
  if (clients.empty()) return say("the client of the export");
  return say("{count:client|each of the clients} {clients}", clients.size(), listed_codes(clients));
}

/// Where RSEXARCA must start so that it leaves the IDocs that have no date, or that a selection of one day
/// lacks. Nothing if it needs no start.
std::optional<std::int64_t> first_idoc_day(const Snapshot& data) {
  bool needs_it = data.coverage(TableId::idocs).has(Coverage::Limit::day);
  UtcTime oldest = UtcTime::max();
  for (const Idoc& idoc : data.idocs.controls) {
    needs_it = needs_it || !idoc.created;
    if (idoc.created) oldest = std::min(oldest, idoc.created);
  }
  return needs_it ? std::optional(data.local(oldest).day()) : std::nullopt;
}

/// One variant takes the whole days, and another the part of the day on which the retention ends.
std::vector<std::vector<ScreenEntry>> idoc_variants(const RecipeWriter& writer) {
  const LocalTime cut = writer.facts.data.local(writer.cut_offs.at(writer.days));
  const std::optional<std::int64_t> first_day = first_idoc_day(writer.facts.data);
  const Value last_day = Value::date(cut.day() - 1);
  const bool has_whole_days = !first_day || *first_day < cut.day() || cut.time_of_day() == 0;
  const bool has_rows_near_cut =
      writer.its.older_than(writer.days).taken.rows > writer.its.older_than(writer.days + 2).taken.rows;
  std::vector<std::vector<ScreenEntry>> runs;
  if (has_whole_days)
    runs.push_back({{say("Created on"), first_day ? say("from {first} up to and including {last}",
                                                        Value::date(*first_day), last_day)
                                                  : say("up to and including {last}", last_day)}});
  if (cut.time_of_day() > 0 && (!has_whole_days || has_rows_near_cut))
    runs.push_back({{say("Created on"), listed({Value::date(cut.day())})},
                    {say("Created at"), say("00:00:00 to {time}",
                                            Value::of(format_clock(cut.time_of_day() - 1), Unit::clock))}});
  for (std::vector<ScreenEntry>& run : runs)
    run.insert(run.end(), {{say("Message type"), writer.selection()},
                           {say("Current status"), archivable_statuses(writer.facts)},
                           {say("Test mode"), say("on")}});
  return runs;
}

void clear_idoc_backlog(RecipeWriter& writer) {
  const Recipe& recipe = writer.recipe;
  writer.step(
      say("In {clients}, open SARA with object IDOC, choose Write, and make a variant of RSEXARCA. {values}. "
          "An IDoc must meet all of these (AND); leave the other fields open.",
          idoc_clients(writer.facts.data), recipe.values_of_run(0)));
  if (recipe.runs.size() > 1)
    writer.step(say("For the day on which the retention ends, make a second variant. {values}.",
                    recipe.values_of_run(1)));
  writer.step(
      say("Run in test mode first. That should list {idocs:# IDoc|# IDocs} in all. If it lists more, stop: "
          "statuses have changed, or the export lacks rows.",
          recipe.removed.rows));
  writer.step(Message(say("Switch the test mode off and write the archive. Once its files are stored safely, "
                          "choose Delete in SARA."))
                  .add(writer.keep_archive()));
}

void add_idoc_recipe(const Removal& removal, const Facts& facts, std::vector<Recipe>& recipes) {
  using enum Coverage::Limit;
  const bool has_backlog = removal.older.taken.rows > 0;
  Recipe& recipe = recipes.emplace_back(removal.recipe(verbatim(has_backlog ? "RSEXARCA" : "RSEXARCB")));
  RecipeWriter writer(recipe, facts);
  recipe.runs = idoc_variants(writer);
  writer.begin({recipe.table}, {client, status, day});
  if (!facts.settings.protected_classes(Area::idocs).empty())
    writer.step(standard_clean_up(writer.stock, facts));
  if (!facts.data.has(TableId::status_rules))
    writer.step(
        say("Check in table STACUST that these statuses may be archived, since the plan only assumes it: "
            "{statuses}.",
            archivable_statuses(facts)));
  if (has_backlog) clear_idoc_backlog(writer);
  writer.step(
      Message(say("This step is required, or the IDocs pile up again. In {clients}, schedule RSEXARCB to "
                  "archive only "
                  "IDocs older than {days:# day|# days}. It selects a window of time, so it cannot clear a "
                  "backlog: "
                  "the window must end {days:# day|# days} before each run, and be longer than the time "
                  "between two "
                  "runs. Message type: {types}; Current status: {statuses}. Check first that it selects no "
                  "younger "
                  "IDoc. Once the files of a run are stored safely, choose Delete in SARA.",
                  idoc_clients(facts.data), writer.days, writer.selection(), archivable_statuses(facts)))
          .add(has_backlog ? Message() : writer.keep_archive()));
  writer.note_broken_clean_up();
  writer.note_blocked(
      say("Another {idocs:# stays, since it is|# stay, since they are} in a status that cannot be archived; "
          "resolve or close {idocs:it|them} in WE02.",
          recipe.blocked_rows));
}

Message standard_idoc_clean_up(const TableFamily& /*family*/, const Facts& /*facts*/) {
  return say(
      "In SM37, look for jobs that run RSEXARCB or RSETESTD. They go on with their own variants, so see that "
      "those leave out what must stay.");
}

}  // namespace

const FamilyHooks hooks::idocs{.add_recipes = add_idoc_recipe, .standard_clean_up = standard_idoc_clean_up};

}  // namespace basiscope
