#include "plan/recipes.hpp"
#include "plan/views.hpp"

namespace basiscope {

void add_actions(const Facts& facts, bool has_steps, Report& report) {
  Table table{"actions",
              plan_section,
              say("Actions, the largest gain first"),
              {{"step", say("Step"), Unit::id},
               {"class", say("Class")},
               {"bytes", say("Gain"), Unit::bytes, true},
               {"action", say("What to do"), Unit::text, true},
               {"program", say("Program")}}};
  if (!has_steps) table.note = say("The retention plan gives the steps of each, with a test run.");
  table.note.add(say("Never delete these rows with SQL."));
  for (const char* key : {"variant", "resolve_first", "agree_with", "reorganise"})
    table.columns.push_back({key, verbatim(key), Unit::text, true});
  table.columns.insert(table.columns.end(),
                       {{"rows", say("Rows"), Unit::count}, memory_gain_column, disk_gain_column});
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
  for (const Recipe& recipe : facts.get<all_recipes>()) {
    const Value step = Value::id(std::ssize(table.rows) + 1);
    table.rows.push_back({step, recipe.label, recipe.gain().bytes(), recipe.numbered_steps(), recipe.program,
                          recipe.values_of_run(0), recipe.to_resolve, recipe.stock().family().agree_with,
                          recipe.needs_reorganisation ? "yes" : "no", recipe.gain().rows(),
                          recipe.gain().memory(), recipe.gain().disk()});
    if (!has_steps && recipe.decision->example) continue;
    for (std::int64_t run = 1; const std::vector<ScreenEntry>& entries : recipe.runs) {
      for (const ScreenEntry& entry : entries)
        fields.rows.push_back({step, recipe.program, Value::id(run), entry.field, entry.value});
      ++run;
    }
  }
  fields.printed_rows = fields.rows.size();
  report.add(std::move(table));
  report.add(std::move(fields));
}

}  // namespace basiscope
