#include <algorithm>

#include "plan/recipe_writer.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// A text of a `CleanUp`, with `values` in place of their names in braces. Other braces stay.
Message with_values(std::string_view text, const std::map<std::string_view, Value>& values,
                    bool is_built_in) {
  std::vector<Value> parts;
  if (is_built_in) {
    for (const std::string_view name : argument_names(text)) parts.push_back(values.at(name));
    return Message::owning(Message::Kind::pattern, text, std::move(parts));
  }
  for (std::string_view part : split(text, '{')) {
    const std::size_t end = part.find('}');
    const auto value = end == std::string_view::npos ? values.end() : values.find(part.substr(0, end));
    if (!parts.empty() && value != values.end()) {
      parts.push_back(value->second);
      part.remove_prefix(end + 1);
    } else if (!parts.empty()) {
      parts.emplace_back("{");
    }
    parts.emplace_back(part);
  }
  return joined(std::move(parts), "");
}

void add_entry_recipe(const Removal& removal, const Facts& facts, std::vector<Recipe>& recipes) {
  const TableFamily& family = removal.decision.stock->family();
  const CleanUp& clean_up = family.clean_up.value();
  Recipe& recipe = recipes.emplace_back(removal.recipe(verbatim(clean_up.program)));
  recipe.blocked_rows += removal.older.unexpired.rows;
  RecipeWriter writer(recipe, facts);
  const Value last_day = Value::date(writer.cut_day() - 1);
  const Coverage& coverage = facts.data.coverage(recipe.table);
  const bool has_one_client = coverage.has(Coverage::Limit::client);
  const Message client =
      has_one_client ? listed_codes({coverage.limits.at(Coverage::Limit::client)}) : Message();
  // Where the cut-off is earlier to be safe, a program that counts days itself is given more of them.
  const std::map<std::string_view, Value> values{
      {"selection", writer.selection()},
      {"clients",
       has_one_client ? say("client {client} alone", client) : say_as("after the word 'in'", "each client")},
      {"last_day", last_day},
      {"days", Value::id(writer.cut_offs.days_to_enter(writer.days))}};
  const auto worded = [&](std::string_view text) { return with_values(text, values, clean_up.is_built_in); };
  std::vector<ScreenEntry>& entries = recipe.runs.emplace_back();
  bool counts_days = contains(clean_up.start, "{days}");
  for (const auto& [field, text] : clean_up.fields) {
    counts_days = counts_days || contains(text, "{days}");
    entries.push_back({clean_up.is_built_in ? translatable(field) : verbatim(field), worded(text)});
  }
  if (std::any_of(writer.stock.classes.begin(), writer.stock.classes.end(),
                  [](const ClassStock& each) { return each.ageless.rows > 0; }))
    entries.push_back({say("Rows without a date"),
                       say("exclude 00000000, since some have it and the plan does not count them")});

  writer.begin(writer.stock.tables, {Coverage::Limit::client});
  if (!facts.settings.protected_classes(family.area).empty())
    writer.step(standard_clean_up(writer.stock, facts));
  writer.step(
      say("{start}. {values}. A row must meet all of these (AND). Check that your screen has these fields, "
          "since they are unconfirmed. If it lacks one, stop.",
          clean_up.start.empty() ? say("In SE38, make a variant of {program}", clean_up.program)
                                 : worded(clean_up.start),
          recipe.values_of_run(0)));
  if (has_one_client)
    writer.step(
        say("The export has only client {client}. Take all the next steps in client {client} alone, and "
            "select it if the screen has that field.",
            client));
  if (!clean_up.check.empty())
    writer.step(say("This is unconfirmed, so check it in your system first: {what}.", clean_up.check));
  Message test = clean_up.test.empty() ? say("No test run is known. So first count in SE16 the rows that "
                                             "these values select, up to {day}.",
                                             last_day)
                                       : worded(clean_up.test);
  test.add(say("That should give {rows}.", recipe.counted_rows())).add(why_fewer_go(writer.stock));
  test.add(has_one_client ? say("If it gives more, stop.") : say("If it gives more over all clients, stop."));
  if (counts_days)
    test.add(say("For each day after {day}, add one to the days to get the same rows.",
                 Value::date(writer.today())));
  writer.step(test);
  Message finish =
      clean_up.finish.empty() ? say("Run it, and schedule it regularly.") : worded(clean_up.finish);
  if (!contains(finish.english(), "schedule"))
    finish.add(say("Repeat it regularly with the same retention, or the rows pile up again."));
  writer.step(finish.add(family.archives ? writer.keep_archive() : Message()));
  writer.note_broken_clean_up();
  writer.note_blocked(
      say("Another {rows:# stays, since it is not finished, has not expired, or is|# stay, since they are "
          "not finished, have not expired, or are} marked to be kept.",
          recipe.blocked_rows));
}

Message standard_entry_clean_up(const TableFamily& family, const Facts& /*facts*/) {
  return say(
      "In SM37, look for jobs that run {programs}. They go on with their own variants, so see that those "
      "leave out what must stay. On S/4HANA, a standard job is changed in SJOBREPO, in client 000.",
      family.programs.empty() ? say("this clean-up") : alternatives(family.programs));
}

}  // namespace

const FamilyHooks hooks::from_entry{.add_recipes = add_entry_recipe,
                                    .standard_clean_up = standard_entry_clean_up};

}  // namespace basiscope
