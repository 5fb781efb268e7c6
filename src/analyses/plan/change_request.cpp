#include "plan/change_request.hpp"

#include <cmath>

#include "checks/plan.hpp"
#include "facts/cut_offs.hpp"
#include "plan/family_hooks.hpp"
#include "plan/forecast.hpp"
#include "plan/idle_patterns.hpp"
#include "plan/memory_case.hpp"
#include "plan/plan.hpp"
#include "plan/request_tables.hpp"
#include "plan/views.hpp"
#include "report/annex.hpp"
#include "rules/analysis.hpp"
#include "rules/plan.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase request_section = say("Change request");

/// Those of the retentions that the user has chosen.
std::vector<Recipe> requested_recipes(const Facts& facts) {
  std::vector<Recipe> recipes = facts.get<all_recipes>();
  if (std::erase_if(recipes, [](const Recipe& each) { return each.decision->example; }) > 0 &&
      recipes.empty())
    throw Failure({.cause = say("a change request cannot rest on example retentions"),
                   .remedy = say("Choose a retention or a budget first.")});
  if (recipes.empty())
    throw Failure({.cause = say("these retentions remove nothing, so there is no change to request"),
                   .remedy = say("Look at the plan, which says what stays and why.")});
  // Where the paper makes a promise for a later day, it needs the steps that keep it.
  const std::optional<Budget>& budget = facts.settings.budget;
  if (facts.get<HanaMemory>().has_share() || (budget && budget->until)) {
    for (Recipe& later : later_recipes(facts)) recipes.push_back(std::move(later));
  }
  return recipes;
}

/// The size on disk of what arrives in a year, and is archived when it has passed the retention.
Bytes archived_each_year(const Recipe& recipe, const Facts& facts) {
  const DailyRows& daily = facts.get<daily_rows_of_stocks>().at(&recipe.stock());
  if (!recipe.archives || !daily.arrivals) return {};
  const std::int64_t normal_rows = daily.normal_mix(recipe.stock().by_age()).all.rows;
  double per_arrival = 0;
  for (const Decision& each : facts.get<Plan>().of(recipe.stock())) {
    const DailyRows::Mix mix = daily.normal_mix(each.its->by_age);
    if (recipe.covers(each))
      per_arrival += (1 - mix.blocked_share) * ratio(mix.all.database.count, normal_rows);
  }
  return {std::llround(per_arrival * daily.arrivals->total(365))};
}

/// `checked` has the findings that are not accepted, the most urgent first.
Table open_points(const std::vector<Finding>& checked) {
  constexpr std::size_t most = 6;
  Table table{"request_open_points",
              {},
              say("To clear up before the change"),
              {{"point", say("Point")}, {"next", say("Detail")}}};
  for (std::int64_t more = 0; const Finding& finding : checked) {
    if (finding.rule.id == rules::plan_no_fit.id)
      throw Failure({.cause = say("no allowed retentions fit the budget"),
                     .remedy = say("Raise it, or choose the retentions yourself.")});
    if (finding.rule.id == rules::growth_limit.id || finding.rule.id == rules::memory_high.id) continue;
    if (table.rows.size() < most)
      table.rows.push_back({finding.heading(), Message(finding.summary).add(finding.action)});
    else
      table.note = say("The retention plan has {findings} more.", ++more);
  }
  return table;
}

/// It takes the place of the warnings that a plan gives.
Table idle_patterns_table(const Facts& facts) {
  Table table{"request_idle_patterns",
              {},
              say("Patterns that protect nothing"),
              {{"class", say("Class")}, {"pattern", say("Pattern")}, {"why", say("Why")}},
              say("Check that these are written as SAP writes them.")};
  for (const IdlePattern& idle : idle_patterns(facts)) {
    if (!idle.meant.empty()) throw Failure(idle.diagnostic());
    const Message& family = family_of(idle.rule->area).label;
    table.rows.push_back({idle.rule->name, idle.pattern,
                          idle.is_area_exported
                              ? say("{family}: no exported row matches it.", family)
                              : say("{family}: not exported, and not part of this change.", family)});
  }
  return table;
}

Message basis_of_gain(const Stock& stock) {
  const Phrase sizes = !stock.sized()                    ? say("No sizes were exported")
                       : stock.assumed && stock.has_disk ? say("Usual row lengths")
                                                         : say("Exported sizes");
  if (stock.has_bound_rows) return joined({sizes, why_fewer_go(stock)}, ". ");
  return stock.has_bound_sizes ? joined({sizes, say("the export may not be whole")}, "; ") : sizes;
}

/// For a class that has a retention, and of which so many `rows` stay.
Message why_rows_stay(const Decision& decision, std::int64_t rows) {
  Message why;
  if (const std::int64_t younger = rows - decision.blocked_rows() - decision.protected_rows(); younger > 0)
    why = hooks_of(*decision.stock).ages_from_its_end
              ? say("{rows:# is|# are} within the retention, or not ended.", younger)
          : decision.due().rows > decision.removed().rows
              ? say("{rows:# is|# are} within the retention, or of the day on which it ends.", younger)
              : say("{rows:# is|# are} within the retention.", younger);
  if (decision.blocked_rows() > 0)
    why.add(say("{rows:# is|# are} older, but not removable because of status or expiry.",
                decision.blocked_rows()));
  if (decision.protected_rows() > 0)
    why.add(say("{rows:# is|# are} protected by a minimum or a hold.", decision.protected_rows()));
  return why;
}

/// Those beside Basis with whom the families' entries say to agree the recipes.
std::vector<Message> other_approvers(const std::vector<Recipe>& recipes) {
  std::vector<Message> roles;
  for (const Recipe& recipe : recipes) {
    const Message& ask = recipe.stock().family().ask;
    if (ask.empty()) continue;
    const Message role = say("{role:capital}", ask);
    if (std::count(roles.begin(), roles.end(), role) == 0) roles.push_back(role);
  }
  return roles;
}

class RequestWriter {
 public:
  RequestWriter(const Facts& facts, const ChangeRequestSettings& settings, Report& report)
      : facts_(facts), settings_(settings), report_(report) {}

  void write(const std::vector<Finding>& checked) {
    Table points = open_points(checked);
    report_.title = say("Change request for a clean-up");
    report_.layout = Layout::paper;
    add_summary(points.rows.size() + idle_.rows.size() + report_.warnings.size());
    add_request(checked);
    add(plain_words_table(recipes_, facts_));
    add(std::move(points));
    add(std::move(idle_));
    add_scope();
    add_what_stays();
    add_risks();
    add_approvers();
    add(schedule_table(portions_, facts_));
    add_steps();
    add_checks();
    report_.main_tables = report_.key_parts;
    if (!memory_.hana.has_share() || memory_.gain.mass.memory.count == 0) return;
    report_.add(memory_.chart(false));
    report_.key_parts.insert(report_.key_parts.begin(), memory_chart);
  }

 private:
  void add(Table table) {
    if (table.rows.empty()) return;
    if (table.section.empty()) table.section = request_section;
    table.printed_rows = table.rows.size();
    table.is_prose = true;
    report_.key_parts.push_back(table.id);
    report_.add(std::move(table));
  }

  bool has_archives() const {
    return std::any_of(recipes_.begin(), recipes_.end(), [](const Recipe& each) { return each.archives; });
  }

  std::int64_t younger_rows() const {
    std::int64_t rows = 0;
    for (const Recipe& recipe : recipes_) rows += recipe.also_removed_rows;
    return rows;
  }

  /// A long step that several classes share is written once.
  void add_steps() {
    constexpr std::size_t long_step = 120;
    std::map<std::string, Value> places;
    for (std::size_t number = 1; const Recipe& recipe : recipes_) {
      Table table{"request_steps:" + std::to_string(number),
                  annex_section,
                  say("Annex {number}: Steps for {class}", number, recipe.label),
                  {{"step", say("Step")}, {"next", say("What to do")}}};
      for (const Message& step : recipe.steps) {
        const Value place =
            joined({Value::id(static_cast<std::int64_t>(number)), std::ssize(table.rows) + 1}, ".");
        const auto [first, is_new] = places.try_emplace(step.text(), place);
        table.rows.push_back({place, is_new || first->first.size() < long_step
                                         ? step
                                         : say("As in step {step}.", first->second)});
      }
      add(std::move(table));
      ++number;
    }
  }

  void add_summary(std::size_t points) {
    const Gain& gain = memory_.gain;
    const bool has_all_sizes = std::all_of(recipes_.begin(), recipes_.end(),
                                           [](const Recipe& each) { return each.stock().sized(); });
    for (NamedValue figure :
         {NamedValue{"request.rows", say("Rows to remove"), gain.rows()},
          {"request.bytes", say("Gain"), when(gain.mass.has_size(), gain.in(facts_.get<main_space>()))},
          {"request.memory_bytes", say("Gain in memory"), gain.memory()},
          {"request.memory_share_after", say("Memory in use afterwards"), memory_.share_after()},
          {"request.saving_per_year", say("Saving a year"), memory_.saving_per_year()},
          {"request.nights", say("Nights"), portions_.back().night}})
      report_.metrics.push_back({std::move(figure), {}, Metric::Rank::in_a_table});
    Message& verdict = report_.verdict = memory_.benefit();
    verdict.add(say("We ask to remove {rows:# row|# rows}, in {nights:one night|# nights}.", gain.rows(),
                    portions_.back().night));
    verdict.add(say("After that, the same steps remove each row when it has passed its retention."));
    if (!has_all_sizes) verdict.add(say("The gain leaves out the rows whose size was not exported."));
    if (younger_rows() > 0)
      verdict.add(
          say("The Delete job goes by each message's own expiry, so this includes {messages:# message that "
              "is|# messages that are} younger than the retention.",
              younger_rows()));
    if (points > 0)
      verdict.add(say("First clear up the {points:point or warning|# points and warnings} below.", points));
  }

  Message schedule() const {
    Message text = say("{nights:One night|# nights}, as the annex shows.", portions_.back().night);
    return text.add(
        settings_.rows_per_night
            ? say("A night takes up to {rows} rows of the largest table, but at least the rows of one day.",
                  per_night_)
            : say("That assumes {rows} rows of the largest table a night; the first night will show the real "
                  "pace.",
                  per_night_));
  }

  void add_request(const std::vector<Finding>& checked) {
    Message reason = younger_rows() > 0 ? say("These rows are older than their retention, or have expired.")
                                        : say("These rows are older than their retention.");
    if (memory_.gain.mass.memory.count > 0)
      reason.add(say("They take memory, of which HANA has only so much."));
    if (memory_.gain.mass.memory.count == 0 || memory_.gain.mass.database.count > 0)
      reason.add(say("They take space on disk and in each backup."));
    for (const Finding& finding : checked) {
      if (finding.rule.id == rules::growth_limit.id && finding.chart != memory_chart &&
          !facts_.settings.budget)
        reason.add(say("{limit}: {summary}", finding.shown_subject(), finding.summary));
    }
    Table table{"request", {}, say("The request"), {{"field", say("Field")}, {"value", say("Value")}}};
    table.rows = {{say("System"), report_.system.empty() ? blank_field : report_.system},
                  {say("Technical reason"), reason},
                  {say("Schedule"), schedule()}};
    if (facts_.settings.budget)
      table.rows.push_back({say("Aim"), say("To stay within {budget}.", *facts_.settings.budget)});
    for (const auto& [key, label] : ChangeRequestSettings::keys) {
      if (std::string_view(key) != "archive" || has_archives())
        table.rows.push_back(
            {label, settings_.fields.contains(key) ? settings_.fields.at(key) : blank_field});
    }
    add(std::move(table));
  }

  void add_scope() {
    Table table{
        "request_scope",
        {},
        say("Scope, and the gain"),
        {{"class", say("Data")},
         {"keep_days", say("Keep (days)"), Unit::count},
         {"rows", say("Rows to remove"), Unit::count},
         {"also_removed_rows", say("Of those, within the retention"), Unit::count},
         {"bytes", say("Gain"), Unit::bytes, true},
         memory_gain_column,
         disk_gain_column,
         {"method", say("How")},
         {"basis", say("Basis of the gain")}},
        say("The annex has the steps, in this order. The figures are those of the export. A step "
            "that selects by age removes more if it is run later, and the jobs that the steps schedule go on "
            "deleting each day.")};
    table.note.add(memory_.gain.memory().empty()
                       ? say("The database usually frees the space only after a reorganisation, which is not "
                             "part of this change.")
                       : say("The memory is free after HANA's next delta merge. The disk is free only after "
                             "a reclaim, which is not part of this change."));
    for (const Recipe& recipe : recipes_) {
      table.rows.push_back({recipe.label, recipe.decision->days().value_or(0), recipe.gain().rows(),
                            when(recipe.also_removed_rows > 0, recipe.also_removed_rows),
                            recipe.gain().bytes(), recipe.gain().memory(), recipe.gain().disk(),
                            recipe.archives ? say("Archive ({program})", recipe.program)
                                            : say("Delete ({program})", recipe.program),
                            basis_of_gain(recipe.stock())});
    }
    add(std::move(table));
  }

  bool is_requested(const Decision& decision) const {
    return std::any_of(recipes_.begin(), recipes_.end(),
                       [&](const Recipe& each) { return each.covers(decision); });
  }

  /// The plan's, but what has no steps here is left as it is.
  std::vector<Decision> requested_decisions() const {
    std::vector<Decision> requested = decisions_;
    for (std::size_t i = 0; i < requested.size(); ++i) {
      if (!is_requested(decisions_[i])) requested[i].wanted_days.reset();
    }
    return requested;
  }

  /// It has steps, or the user has chosen a retention for it.
  bool is_concerned(const Stock& stock) const {
    return std::any_of(decisions_.begin(), decisions_.end(), [&](const Decision& each) {
      return each.stock == &stock && ((each.wanted_days && !each.example) || is_requested(each));
    });
  }

  void add_what_stays() {
    Table table{"request_stays",
                {},
                say("What stays, and why"),
                {{"class", say("Data")}, {"rows", say("Rows that stay"), Unit::count}, {"why", say("Why")}}};
    for (const Decision& each : decisions_) {
      if (!is_concerned(*each.stock)) continue;
      const RetentionClass& rule = each.its->rule;
      const std::int64_t rows = each.its->total().rows - (is_requested(each) ? each.removed().rows : 0);
      const bool is_left = !is_requested(each) && (each.example || !each.wanted_days);
      Message why = rule.hold ? say("It is under a hold.")
                    : is_left ? say("They are not part of this change.")
                              : why_rows_stay(each, rows);
      if (!rule.hold && rule.least_days() > 0)
        why.add(say("Their minimum is {days:# day|# days}.", rule.least_days()));
      if (!rule.reason.empty()) why.add(say("Reason: {reason}", rule.reason));
      table.rows.push_back({label_of(each), rows, why});
    }
    table.note = say("No other area is touched.");
    add(std::move(table));
  }

  void add_risks() {
    Table table{"request_risks",
                {},
                say("Risk, fallback and archive space"),
                {{"program", say("Program")},
                 {"risk", say("Risk")},
                 {"fallback", say("Fallback")},
                 {"archive_bytes", label_of(Space::archive), Unit::bytes},
                 {"archive_bytes_per_year", say("Then each year, about"), Unit::bytes}},
                say("Until its test or count has been checked, a step can be stopped without any loss.")};
    std::map<std::string, std::pair<const Recipe*, Gain>> programs;
    std::map<std::string, Bytes> yearly;
    for (const Recipe& recipe : recipes_) {
      programs.try_emplace(recipe.program.text(), &recipe, Gain())
          .first->second.second.add(recipe.stock(), recipe.removed);
      yearly[recipe.program.text()] += archived_each_year(recipe, facts_);
    }
    for (const auto& [name, entry] : programs) {
      const auto& [recipe, gain] = entry;
      Message risk = recipe->archives
                         ? say("The rows leave the database, and are then only in the archive files.")
                         : say("The rows are deleted for good.");
      risk.add(hooks_of(recipe->stock()).further_risk).add(say("A wrong variant removes other rows."));
      table.rows.push_back(
          {recipe->program, risk,
           recipe->archives ? say("Before the delete run, nothing is lost. After it, the data is read from "
                                  "the archive files.")
                            : say("Stop the job. Deleted rows come back only from a backup of the database."),
           !recipe->archives || gain.mass.rows == 0 ? Value()
           : gain.archive().count > 0               ? gain.part(Space::disk, gain.archive().bytes())
                                                    : say("not known"),
           when(yearly[name].count > 0, yearly[name])});
    }
    table.note.add(has_archives() ? say("The archive space is the size of the rows on disk. The real "
                                        "size of the files is known only after the first run.")
                                  : say("No archive space is needed."));
    add(std::move(table));
  }

  void add_checks() {
    Table table{
        "request_checks",
        annex_section,
        say("How to verify it afterwards"),
        {{"class", say("Data")}, {"next", say("Expected")}, {"checked", say("Checked by")}},
        say("Export the same tables again, and make the plan with the same retentions. A history that "
            "has both exports shows what was really freed.")};
    for (const Recipe& recipe : recipes_) {
      const UtcTime cut = CutOffs(recipe.table, facts_).at(recipe.decision->days().value_or(0));
      Message expected = say("The log of the run shows {rows}. No removable row from before {day} is left.",
                             roughly(recipe.stock().has_bound_rows, recipe.counted_rows()),
                             Value::date(facts_.data.local(cut).day()));
      expected.add(recipe.rest_of_cut_day(facts_));
      if (recipe.blocked_rows > 0)
        expected.add(say("The {rows:# blocked row is|# blocked rows are} still there.", recipe.blocked_rows));
      table.rows.push_back({recipe.label, expected, blank_field});
    }
    add(std::move(table));
  }

  void add_approvers() {
    Table table{"request_approvers",
                {},
                say("Approval"),
                {{"role", say("Approver")},
                 {"name", say("Name")},
                 {"date", say("Date")},
                 {"signature", say("Signature")}}};
    const auto add_line = [&](const Value& role) {
      table.rows.push_back({role, blank_field, blank_field, blank_field});
    };
    for (const std::string& role : settings_.approvers) add_line(role);
    if (settings_.approvers.empty()) {
      add_line(say("Basis"));
      for (const Message& role : other_approvers(recipes_)) add_line(role);
    }
    add(std::move(table));
  }

  const Facts& facts_;
  const ChangeRequestSettings& settings_;
  Report& report_;
  const std::vector<Decision>& decisions_ = facts_.get<Plan>().decisions;
  Table idle_ = idle_patterns_table(facts_);
  const std::vector<Recipe> recipes_ = requested_recipes(facts_);
  const MemoryCase memory_{facts_, requested_decisions()};
  /// No source gives a usual pace, so the paper calls this an assumption.
  const std::int64_t per_night_ = settings_.rows_per_night.value_or(10'000'000);
  const std::vector<Portion> portions_ = portions_of(recipes_, per_night_, facts_);
};

}  // namespace

void add_change_request(const Facts& facts, const ChangeRequestSettings& settings,
                        std::span<const Acceptance> accepted, Report& report) {
  require_answerable(facts);
  add_plan_notes(facts, true, report);
  if (facts.get<MemoryCase>().applies()) add_memory_notes(facts, report);
  // The findings are worded into the paper, and do not rate it.
  Report checked{.as_of = report.as_of};
  for (const PlanCheck* check : checks::of_plan) {
    if (check != &checks::plan_action) check->run(facts, checked.findings);
  }
  check_growth_limits(facts, checked.findings);
  conclude(checked, accepted, false);
  report.accepted = std::move(checked.accepted);
  RequestWriter(facts, settings, report).write(checked.findings);
}

}  // namespace basiscope
