#include "plan/recipe_writer.hpp"

#include <algorithm>

#include "facts/clean_up_health.hpp"
#include "options/options.hpp"

namespace basiscope {

void RecipeWriter::begin(const std::set<TableId>& tables, const std::set<Coverage::Limit>& kept_within) {
  for (const TableId table : tables) count_first(table, kept_within);
  Message agree =
      recipe.decision->example ? say("This retention is only an example: choose your own.") : Message();
  step(agree.add(say("Agree it with {owners}.", stock.family().agree_with)));
}

/// The step proves, before anything is removed, that the export has all the rows that the others can reach.
void RecipeWriter::count_first(TableId table, const std::set<Coverage::Limit>& kept_within) {
  const Snapshot& data = facts.data;
  Coverage within = data.coverage(table);
  // SAP's standard jobs do not show that no other name or day was left out.
  if (within.is_whole() && within.proof != Coverage::Proof::standard_jobs && !within.has_unconfirmed_rows)
    return;
  std::erase_if(within.limits, [&](const auto& limit) {
    const bool is_kept_within = limit.first == Coverage::Limit::cause ? !stock.family().has_one_retention()
                                                                      : kept_within.contains(limit.first);
    return !is_kept_within || (limit.first == Coverage::Limit::user && within.hides_users);
  });
  std::vector<Value> conditions;
  if (within.is_selection()) conditions.emplace_back(within.reason());
  std::int64_t rows = stock.rows;
  const std::string_view name = spec_of(table).name;
  Value tables = name;
  if (const HeaderTable* header = header_of(table)) {
    for (const Condition& only : header->only)
      conditions.emplace_back(say("only {field} {values}", only.field, alternatives(only.values)));
    if (!header->twin.empty()) tables = say("{one} and {other}", name, header->twin);
    rows = 0;
    for (const HeaderRow& row : data.rows_of(stock.area)) rows += row.table == table ? row.weight : 0;
  }
  const Value place = table == TableId::messages ? Value(say("the database of the Java stack")) : "SE16";
  Message count = conditions.empty() ? say("Count the rows of {tables} in {place}.", tables, place)
                                     : say("Count the rows of {tables} in {place} ({conditions}).", tables,
                                           place, joined(conditions, "; "));
  step(
      count.add(say("Leave out those created after the export of {time}. There should be {rows}, less any "
                    "that were removed since. If the count differs, stop: the next steps would remove rows "
                    "that the plan has not seen. Then export the whole table, and plan again. If you know "
                    "that the export is whole, say so with {option}.",
                    data.local(std::min(facts.as_of.of(table), computer_time())), rows,
                    either(joined({options::whole.message(), name}, " "),
                           say("{setting} for {table}", options::whole, name)))));
}

void RecipeWriter::test_run(const Message& amount) {
  step(say("Run it as a test first. On {day} that would list {amount}.", Value::date(today()),
           roughly(stock.has_bound_rows, amount))
           .add(why_fewer_go(stock))
           .add(recipe.rest_of_cut_day(facts))
           .add(say("For each day since, add one to the days to get the same ones. If it lists clearly more, "
                    "stop.")));
}

void RecipeWriter::note_broken_clean_up() {
  if (clean_up_is_broken(facts, stock.area))
    recipe.to_resolve.add(say("Its clean-up is not working now; find out why."));
}

void RecipeWriter::note_blocked(Message why) {
  if (recipe.blocked_rows > 0) recipe.to_resolve.add(std::move(why));
}

Message RecipeWriter::selection() const {
  const auto& [include, exclude] = its.selection;
  const Message included = include.empty() ? verbatim("*") : names_on_screen(include);
  return exclude.empty() ? included
                         : say("{names}, and exclude {others}", included, names_on_screen(exclude));
}

Message RecipeWriter::keep_archive() const {
  const bool takes_all = its.selection.include.empty() && its.selection.exclude.empty();
  if (!stock.family().has_one_retention() && !takes_all) return keep_archive(its.rule);
  const auto is_shorter = [](const ClassStock& a, const ClassStock& b) {
    return a.rule.archive_days < b.rule.archive_days;
  };
  return keep_archive(std::max_element(stock.classes.begin(), stock.classes.end(), is_shorter)->rule);
}

Message RecipeWriter::keep_archive(const RetentionClass& rule) {
  if (rule.archive_days == 0) return {};
  return say("Keep the archive until its rows are {days:# day|# days} old.", rule.archive_days);
}

Message RecipeWriter::standard_job(Message goes_on, Area area, const Facts& known) {
  goes_on.add(
      say("To keep anything longer, stop it: on ECC, delete its released run in SM37; on S/4HANA, switch it "
          "off in SJOBREPO in client 000, since a change in SM37 does not last. Every class then needs a "
          "variant of its own."));
  if (const ProgramHealth* program = known.get<CleanUpHealth>().of(area);
      program != nullptr && !program->jobs.empty())
    goes_on.add(say("In this system, {program} runs in: {jobs}.", program->name, listed(program->jobs, 6)));
  return goes_on;
}

}  // namespace basiscope
