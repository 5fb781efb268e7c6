#include "plan/recipe_writer.hpp"

namespace basiscope {
namespace {

void begin_with_archives(RecipeWriter& writer) {
  writer.begin({writer.recipe.table}, {Coverage::Limit::client});
  for (const ClassStock& other : writer.stock.classes) {
    if (other.rule.archive_days <= writer.days) continue;
    const Message interfaces = listed(other.rule.match);
    Message first =
        writer.recipe.table == TableId::messages
            ? say("First, for the interfaces {interfaces}, set up an archive job under Background Job "
                  "Processing of the Adapter Engine, and see that it works. Otherwise they are deleted.",
                  interfaces)
            : say("First, for the interfaces {interfaces}, define them for archiving in SXMB_ADM, and see "
                  "that it works. Otherwise they are deleted.",
                  interfaces);
    writer.step(first.add(RecipeWriter::keep_archive(other.rule)));
  }
}

/// The Adapter Engine's job takes no rules. The fields are properties of the whole engine.
void write_java_steps(Recipe& recipe, const Facts& facts) {
  RecipeWriter writer(recipe, facts);
  const Message duration = say("{milliseconds} (milliseconds, {days:# calendar day|# calendar days})",
                               Value::id(writer.days * one_day * 1000), writer.days);
  recipe.runs = {{{verbatim("xiadapter.inbound.persistDuration.default"), duration},
                  {verbatim("xiadapter.outbound.persistDuration.default"), duration}}};
  begin_with_archives(writer);
  writer.step(facts.data.has(TableId::messages, "PERSIST_UNTIL")
                  ? say("The Delete job has no test run and takes no rules. So first count the delivered and "
                        "cancelled messages that had expired by {time}. There should be {messages}. If there "
                        "are more, stop.",
                        facts.data.local(writer.cut_offs.now()), recipe.removed.rows)
                  : say("The Delete job has no test run and takes no rules. It goes by each message's "
                        "expiry, and the export lacks PERSIST_UNTIL. So first count the delivered and "
                        "cancelled messages that have expired. There should be at most {messages}, all from "
                        "before {time}. If there are others, stop, and export PERSIST_UNTIL too.",
                        recipe.removed.rows, facts.data.local(writer.cut_offs.at(writer.days))));
  if (recipe.also_removed_rows > 0)
    writer.step(
        say("The job goes by each message's own expiry, so {messages:# of them is|# of them are} younger "
            "than {days:# day|# days}. To keep those, set up an archive job for them first.",
            recipe.also_removed_rows, writer.days));
  writer.step(
      say("In NWA, set the persist duration, which holds for all interfaces of the engine. {values}. It "
          "probably holds for new messages only.",
          recipe.values_of_run(0)));
  writer.step(say("Under Background Job Processing of the Adapter Engine, see that the Delete job runs."));
  writer.note_broken_clean_up();
  writer.note_blocked(
      say("Another {messages:# stays, since it is|# stay, since they are} not final; resend or cancel "
          "{messages:it|them}.",
          recipe.blocked_rows));
}

/// RSXMB_DELETE_MESSAGES goes by what is set in SXMB_ADM.
void write_abap_steps(Recipe& recipe, const Facts& facts) {
  RecipeWriter writer(recipe, facts);
  recipe.runs = {{{say("Retention of asynchronous messages without errors (days)"),
                   say("{days:# calendar day|# calendar days}", Value::id(writer.days))}}};
  begin_with_archives(writer);
  writer.step(say("No test run is known. So first count in SE16 the successful messages of SXMSPMAST and "
                  "SXMSPMAST2 from before {time} UTC. There should be {messages:# message|# messages}.",
                  LocalTime(writer.cut_offs.at(writer.days).seconds()), recipe.gain().rows())
                  .add(why_fewer_go(writer.stock))
                  .add(recipe.rest_of_cut_day(writer.facts))
                  .add(say("If there are more, stop.")));
  writer.step(
      say("In SXMB_ADM, set the retention, which holds for all interfaces. {values}. Synchronous messages "
          "have a retention of their own, and go by that.",
          recipe.values_of_run(0)));
  const Coverage& coverage = facts.data.coverage(recipe.table);
  Message schedule =
      coverage.has(Coverage::Limit::client)
          ? say("Schedule the delete job there, in client {client} alone: the others were not counted. It "
                "runs RSXMB_DELETE_MESSAGES.",
                listed_codes({coverage.limits.at(Coverage::Limit::client)}))
          : say("Schedule the delete job there, in each client. It runs RSXMB_DELETE_MESSAGES.");
  writer.step(schedule.add(
      say("For each day after {day}, it takes the messages of one more day.", Value::date(writer.today()))));
  writer.note_blocked(
      say("Another {messages:# stays, since it is not final, or goes|# stay, since they are not final, or "
          "go} only by archiving: those cancelled by hand, and those with ITFACTION ARCH.",
          recipe.blocked_rows));
}

/// Each stack has a clean-up of its own.
void add_message_recipes(const Removal& removal, const Facts& facts, std::vector<Recipe>& recipes) {
  const Holding& older = removal.older;
  const Mass on_java = older.taken.without(older.taken_on_abap) += removal.younger;
  if (on_java.rows > 0)
    write_java_steps(recipes.emplace_back(Recipe{.decision = &removal.decision,
                                                 .label = say("Messages"),
                                                 .program = say("Delete job of the Adapter Engine"),
                                                 .table = TableId::messages,
                                                 .removed = on_java,
                                                 .blocked_rows = older.blocked.rows,
                                                 .also_removed_rows = removal.younger.rows}),
                     facts);
  if (older.taken_on_abap.rows > 0)
    write_abap_steps(recipes.emplace_back(Recipe{
                         .decision = &removal.decision,
                         .label = on_java.rows > 0 ? say("Messages of the ABAP stack") : say("Messages"),
                         .program = verbatim("RSXMB_DELETE_MESSAGES"),
                         .table = TableId::abap_messages,
                         .removed = older.taken_on_abap,
                         .blocked_rows = on_java.rows > 0 ? 0 : older.blocked.rows}),
                     facts);
}

Message standard_message_clean_up(const TableFamily& /*family*/, const Facts& /*facts*/) {
  return say(
      "The delete jobs take no rules. Lengthen the persist duration of the whole engine, which probably "
      "helps only new messages, or set up an archive job for these interfaces.");
}

}  // namespace

const FamilyHooks hooks::messages{
    .add_recipes = add_message_recipes,
    .standard_clean_up = standard_message_clean_up,
    .size_note = say("The size of a message is its BYTES_LENGTH, within what a size list gives for BC_MSG, "
                     "or else its share of the tables. Versions and logs come on top."),
    .further_risk = say("The setting holds for all interfaces."),
    .goes_in_portions = false};

}  // namespace basiscope
