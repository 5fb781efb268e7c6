#include "plan/recipe_writer.hpp"

namespace basiscope {
namespace {

/// The statuses that RSBTCDEL2 is to take. An export of one of them does not show what the other would lose.
Phrase ended_statuses(const Facts& facts) {
  constexpr Phrase both = say("finished and cancelled, in every job class");
  if (!facts.data.coverage(TableId::jobs).has(Coverage::Limit::status)) return both;
  std::set<JobStatus> seen;
  for (const JobRun& run : facts.present_runs()) seen.insert(run.status);
  if (!seen.contains(JobStatus::aborted)) return say("finished, in every job class");
  return seen.contains(JobStatus::finished) ? both : say("cancelled, in every job class");
}

/// The screen of RSBTCDEL2 was not seen. SAP Note 2318468 says that a variant can set the age and leave out
/// jobs.
void add_job_recipe(const Removal& removal, const Facts& facts, std::vector<Recipe>& recipes) {
  Recipe& recipe = recipes.emplace_back(removal.recipe(verbatim("RSBTCDEL2")));
  RecipeWriter writer(recipe, facts);
  // The rows of TBTCO go, even if only the logs in files have a size.
  recipe.needs_reorganisation = true;
  recipe.runs = {
      {{say("Job name"), writer.selection()},
       {say("Status"), ended_statuses(facts)},
       {say("Older than (days)"), say("{days:# calendar day|# calendar days}", Value::id(writer.days))},
       {say("Test run"), say("on")}}};
  writer.begin({recipe.table}, {Coverage::Limit::own_jobs, Coverage::Limit::status});
  writer.step(standard_clean_up(writer.stock, facts));
  writer.step(
      say("In SE38, make a variant of RSBTCDEL2. {values}. A job must meet all of these (AND). Check that "
          "your screen has these fields, since they are unconfirmed. If it lacks one, stop.",
          recipe.values_of_run(0)));
  writer.test_run(say("{jobs:# job|# jobs}", recipe.gain().rows()));
  writer.step(
      say("Switch the test run off, run it, and schedule the variant daily in SM36. It may delete the jobs' "
          "spool requests with them: check that in SP01 after the first run."));
  writer.note_broken_clean_up();
  writer.note_blocked(say("Another {jobs:# stays, since it has|# stay, since they have} no known status.",
                          recipe.blocked_rows));
}

Message standard_job_clean_up(const TableFamily& family, const Facts& facts) {
  return RecipeWriter::standard_job(say("The standard job SAP_REORG_JOBS goes on deleting jobs older than 14 "
                                        "days, whatever your own variant says."),
                                    family.area, facts);
}

}  // namespace

const FamilyHooks hooks::jobs{
    .add_recipes = add_job_recipe,
    .standard_clean_up = standard_job_clean_up,
    .size_note =
        say("The size of a job is that of its log in TST01, and of its rows where table sizes were given."),
    .further_risk = say("The jobs' logs go too, and their spool requests may."),
    .ages_from_its_end = true};

}  // namespace basiscope
