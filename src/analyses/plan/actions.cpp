#include "plan/actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "facts/clean_up_health.hpp"
#include "plan/recipes.hpp"
#include "rules/plan.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// What must be seen to before the clean-up can take more.
std::string to_resolve(const Recipe& recipe, const Facts& facts) {
  std::string text = clean_up_is_broken(facts, recipe.decision->stock->area) &&
                             recipe.program != programs::abap_messages.name
                         ? "Its clean-up is not working now; find out why. "
                         : "";
  if (recipe.blocked_rows > 0)
    text +=
        fmt::format("Another {} stay, since they {}. ", format_count(recipe.blocked_rows), recipe.blocked_by);
  return text;
}

std::string numbered(const std::vector<std::string>& steps) {
  std::vector<std::string> lines;
  lines.reserve(steps.size());
  for (const std::string& step : steps) lines.push_back(fmt::format("({}) {}", lines.size() + 1, step));
  return join(lines, " ");
}

Finding action_finding(const Recipe& recipe) {
  const Decision& decision = *recipe.decision;
  const Gain gain = recipe.gain();
  return {.rule = rules::plan_action,
          .severity = Severity::info,
          .subject = recipe.label,
          .summary = fmt::format(
              "Keeping {}{} removes {}{}.{}", counted(*decision.days(), "day"),
              decision.example ? ", as an example," : "", say("{rows:# row|# rows}", gain.rows()),
              gain.is_sized
                  ? fmt::format(" and {}{}", decision.stock->assumed && !gain.has_bound_bytes ? "about " : "",
                                gain.bytes().display())
                  : "",
              recipe.also_removed_rows == 0
                  ? ""
                  : fmt::format(" That includes {}, since the Delete job takes all that have expired.",
                                counted(recipe.also_removed_rows, "younger message"))),
          .evidence = {{"rows", say("Rows"), gain.rows()},
                       {"bytes", say("Size"), gain.bytes()},
                       {"keep_days", say("Keep (days)"), *decision.days()},
                       {"also_removed_rows", say("Younger rows among them"),
                        when(recipe.also_removed_rows > 0, recipe.also_removed_rows)}},
          .action = numbered(recipe.steps),
          .impact = static_cast<double>(recipe.removed.bytes().count),
          .chart = fmt::format("curve:{}", family_of(decision.stock->area).id),
          .steps = {recipe.steps.begin(), recipe.steps.end()}};
}

}  // namespace

void add_actions(const std::vector<Decision>& decisions, const Facts& facts, bool asked_for, Report& report) {
  std::vector<Recipe> recipes = recipes_for(decisions, facts);
  std::stable_sort(recipes.begin(), recipes.end(),
                   [](const Recipe& a, const Recipe& b) { return a.removed.bytes() > b.removed.bytes(); });
  Table table{
      "actions",
      plan_section,
      say("Actions, the largest gain first"),
      {{"step", say("Step"), Unit::id},
       {"class", say("Class")},
       {"bytes", say("Gain"), Unit::bytes},
       {"action", say("What to do"), Unit::text, true},
       {"program", say("Program")}},
      asked_for
          ? "Never delete these rows with SQL."
          : "The retention plan gives the steps of each, with a test run. Never delete these rows with SQL."};
  for (const char* key : {"variant", "resolve_first", "agree_with", "reorganise"})
    table.columns.push_back({key, key, Unit::text, true});
  table.columns.push_back({"rows", say("Rows"), Unit::count});
  Table fields{"action_fields",
               plan_section,
               say("What to enter"),
               {{"step", say("Step"), Unit::id},
                {"program", say("Program")},
                {"run", say("Variant"), Unit::id},
                {"field", say("Field")},
                {"value", say("Value")}},
               say("A row must meet all values of a variant. Follow the steps of the action, which begin "
                   "with a test.")};
  for (Recipe& recipe : recipes) {
    const Stock& stock = *recipe.decision->stock;
    const std::string first = to_resolve(recipe, facts);
    const bool reorganise = recipe.removed.database.count > 0 || !stock.sized || stock.area == Area::jobs;
    recipe.steps.push_back(first + (reorganise
                                        ? "The database usually frees the space only after a reorganisation."
                                        : "No reorganisation is needed."));
    const Value step = Value::id(std::ssize(table.rows) + 1);
    table.rows.push_back({step, recipe.label, recipe.gain().bytes(), numbered(recipe.steps), recipe.program,
                          recipe.values_of_run(0), trim(first), recipe.agree_with, reorganise ? "yes" : "no",
                          recipe.gain().rows()});
    if (!asked_for && recipe.decision->example) continue;
    for (std::int64_t run = 1; const std::vector<ScreenEntry>& entries : recipe.runs) {
      for (const ScreenEntry& entry : entries)
        fields.rows.push_back({step, recipe.program, Value::id(run), entry.field, entry.value});
      ++run;
    }
    if (asked_for) report.findings.push_back(action_finding(recipe));
  }
  fields.printed_rows = fields.rows.size();
  report.add(std::move(table));
  report.add(std::move(fields));
}

}  // namespace basiscope
