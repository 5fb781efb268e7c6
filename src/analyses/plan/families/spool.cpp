#include "plan/recipe_writer.hpp"

namespace basiscope {
namespace {

void add_spool_recipe(const Removal& removal, const Facts& facts, std::vector<Recipe>& recipes) {
  Recipe& recipe = recipes.emplace_back(removal.recipe(verbatim("RSPO1041")));
  RecipeWriter writer(recipe, facts);
  std::set<std::string> clients;
  for (const SpoolRequest& request : facts.data.spool)
    clients.insert(request.client == Name::none ? "*" : facts.data.text(request.client));
  recipe.runs = {
      {{say("Client"), clients.contains("*") ? verbatim("*") : listed_codes(clients)},
       {say_as("of a spool request", "Owner"), writer.selection()},
       {say("Older than (days)"), say("{days}, in all four classes of request", Value::id(writer.days))},
       {say("Expired"), say("ticked, in all four")},
       {say("Age and expiry joined by"), say("AND, in all four")},
       {say("Working days"), say("off, so that it counts calendar days")},
       {say("Log only"), say("on")}}};
  writer.begin({recipe.table}, {Coverage::Limit::client, Coverage::Limit::user});
  writer.step(standard_clean_up(writer.stock, facts));
  writer.step(
      say("In SE38, make a variant of RSPO1041. {values}. Do not leave the default OR, which takes younger "
          "requests and those that never expire.",
          recipe.values_of_run(0)));
  writer.test_run(say("{requests:# request|# requests}", recipe.gain().rows()));
  writer.step(say("Switch the field Log only off, run it, and schedule the variant daily in SM36."));
  writer.note_broken_clean_up();
  writer.note_blocked(
      say("Another {requests:# stays, since it never expires|# stay, since they never expire}.",
          recipe.blocked_rows));
}

Message standard_spool_clean_up(const TableFamily& family, const Facts& facts) {
  return RecipeWriter::standard_job(say("The standard job SAP_REORG_SPOOL goes on deleting expired requests "
                                        "of all clients, whatever your own variant says."),
                                    family.area, facts);
}

}  // namespace

const FamilyHooks hooks::spool{
    .add_recipes = add_spool_recipe,
    .standard_clean_up = standard_spool_clean_up,
    .how_to_get_sizes = say("Export the rows of TSP01 and TST01, and not counts.")};

}  // namespace basiscope
