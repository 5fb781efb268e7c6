#include "plan/request_tables.hpp"

#include "facts/cut_offs.hpp"
#include "options/named.hpp"
#include "plan/views.hpp"
#include "report/annex.hpp"

namespace basiscope {
namespace {

LocalTime cut_of(const Recipe& recipe, std::int64_t days, const Facts& facts) {
  return facts.data.local(CutOffs(recipe.table, facts).at(days));
}

Message period_of(std::int64_t days) {
  constexpr std::int64_t two_years = 730;
  return days < two_years ? say("{days:# day|# days}", days)
                          : say("{years:.1} years", static_cast<double>(days) / 365.25);
}

/// Only the config knows the law.
Message legal_periods(const Recipe& recipe, const Facts& facts) {
  Message all;
  for (const Decision& each : facts.get<Plan>().of(recipe.stock())) {
    const RetentionClass& rule = each.its->rule;
    if (!recipe.covers(each) || (rule.least_days() == 0 && rule.archive_days == 0)) continue;
    if (rule.least_days() > 0)
      all.add(say("At least {period} in the database.", period_of(rule.least_days())));
    if (rule.archive_days > rule.least_days())
      all.add(say("{period} in all, so the archive must be kept that long.", period_of(rule.archive_days)));
    if (!rule.reason.empty()) all.add(say("Reason: {reason}", rule.reason));
  }
  if (!all.empty()) return all;
  return recipe.archives ? say("None is on record. Keep the archive until the owners have named one.")
                         : say("None is on record. By signing, the owners confirm that there is none.");
}

Message what_it_is(const Recipe& recipe) {
  constexpr std::size_t most_named = 4;
  Message what = recipe.stock().family().what;
  if (recipe.stock().family().has_one_retention()) return what;
  const NameSelection& names = recipe.decision->its->selection;
  if (!names.include.empty()) what.add(say("Here only {names}.", names_on_screen(names.include, most_named)));
  if (!names.exclude.empty())
    what.add(say("Here without {names}.", names_on_screen(names.exclude, most_named)));
  return what;
}

Row in_plain_words(const std::vector<const Recipe*>& group, const Facts& facts) {
  const Recipe& first = *group.front();
  const TableFamily& family = first.stock().family();
  std::set<std::int64_t> days;
  for (const Recipe* each : group) days.insert(each->decision->days().value_or(0));
  const Message old = days.size() == 1
                          ? say("from before {day}", Value::date(cut_of(first, *days.begin(), facts).day()))
                          : say("older than the retention of their class");
  const Message kept = days.size() == 1
                           ? period_of(*days.begin())
                           : say("{least} to {most}", period_of(*days.begin()), period_of(*days.rbegin()));
  Message goes = first.archives
                     ? say("Entries {old} move to archive files, and can still be read there.", old)
                     : say("Entries {old} are deleted for good.", old);
  const bool takes_younger = first.also_removed_rows > 0;
  return {group.size() == 1 ? first.label : say("{family}: {classes} classes", family.label, group.size()),
          group.size() == 1 ? what_it_is(first) : family.what,
          goes.add(takes_younger ? say("Younger ones that have expired go too.") : Phrase()),
          takes_younger
              ? say("All that is unfinished, or has not expired.")
              : say("The last {period}, and older entries that are unfinished or marked to be kept.", kept),
          legal_periods(first, facts)};
}

/// The last day or second before `cut`.
Value last_to_type(LocalTime cut) {
  const Value day = Value::date((cut - 1).day());
  if (cut.time_of_day() == 0) return day;
  return term(format_iso(cut - 1),
              joined({day, Value::of(format_clock(cut.time_of_day() - 1), Unit::clock)}, " "));
}

}  // namespace

Table plain_words_table(std::span<const Recipe> recipes, const Facts& facts) {
  constexpr std::size_t most_apart = 8;
  Table table{"request_plain_words",
              {},
              say("What goes and what stays, in plain words"),
              {{"class", say("Data")},
               {"what", say("What it is")},
               {"goes", say("What goes")},
               {"stays", say("What stays")},
               {"legal", say("Legal period")}}};
  // Of many classes, those with one program and one legal period share a row.
  std::vector<std::vector<const Recipe*>> groups;
  std::map<std::string, std::size_t> places;
  for (const Recipe& recipe : recipes) {
    const Message key = joined(
        {recipe.program, legal_periods(recipe, facts), when(recipes.size() <= most_apart, recipe.label)},
        " ");
    const auto [place, is_new] = places.try_emplace(key.text(), groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(&recipe);
  }
  for (const std::vector<const Recipe*>& group : groups) table.rows.push_back(in_plain_words(group, facts));
  return table;
}

Table schedule_table(std::span<const Portion> portions, const Facts& facts) {
  Table table{"request_schedule",
              annex_section,
              say("Schedule: the portions, night by night"),
              {{"night", say("Night"), Unit::id},
               {"class", say("Data")},
               {"until", say("Up to and including"), Unit::mixed},
               {"keep_days", say("Older than (days)"), Unit::count},
               {"rows", say("Rows expected"), Unit::count},
               memory_gain_column,
               disk_gain_column,
               {"done", say("Rows found")}},
              say("Take the steps below for each portion, with its date or days and its count in place of "
                  "theirs. Where a portion ends at a time of day, the rows of that day need a variant of "
                  "their own. Schedule the regular job only after the last portion. Time the first night: if "
                  "it does not fit, change {rows} in the config, and make this request again.",
                  named::rows_per_night)};
  table.note.add(say("The days count back from the day of each table's export. Add one for each day since."));
  for (const Portion& portion : portions) {
    const Recipe& recipe = *portion.recipe;
    const Gain gain = Gain().add(recipe.stock(), portion.removed);
    const LocalTime cut = cut_of(recipe, portion.days, facts);
    table.rows.push_back({Value::id(portion.night), recipe.label, last_to_type(cut),
                          CutOffs(recipe.table, facts).days_to_enter(portion.days), gain.rows(),
                          gain.memory(), gain.disk(), blank_field});
  }
  return table;
}

}  // namespace basiscope
