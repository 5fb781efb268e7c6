#include "plan/plan.hpp"

#include "checks/plan.hpp"
#include "facts/cut_offs.hpp"
#include "options/named.hpp"
#include "options/options.hpp"
#include "plan/forecast.hpp"
#include "plan/idle_patterns.hpp"
#include "plan/memory_case.hpp"
#include "plan/views.hpp"

namespace basiscope {
namespace {

/// Only the `is_whole` plan has all rules and charts.
void add_plan_parts(const Facts& facts, bool is_whole, Report& report) {
  for (const IdlePattern& idle : idle_patterns(facts)) {
    if (idle.is_area_exported || !idle.meant.empty()) report.warnings.push_back(idle.diagnostic());
  }
  if (const std::vector<Stock>& stocks = facts.get<all_stocks>(); !stocks.empty()) {
    add_decisions(facts, is_whole ? Metric::Rank::headline : Metric::Rank::detail, report);
    for (const Stock& stock : stocks) {
      add_area_metrics(stock, facts, report);
      if (is_whole || stock.family().has_own_code()) add_removal_curve(stock, report);
    }
    for (const Decision& each : facts.get<Plan>().decisions) {
      if (is_whole) add_age_histogram(each, report);
    }
    add_actions(facts, is_whole, report);
  }
  for (const PlanCheck* check : checks::of_plan) {
    if (is_whole || check->is_in_every_report) check->run(facts, report.findings);
  }
  add_memory_figures(facts, is_whole ? Metric::Rank::headline : Metric::Rank::detail, report);
  add_levers(facts, report);
  check_growth_limits(facts, report.findings);
  add_plan_notes(facts, is_whole, report);
  add_forecast(facts, report);
}

void require_fit_for(const Budget& budget, const Facts& facts) {
  const std::optional<BudgetTarget>& target = facts.get<budget_target>();
  if (budget.is_of_used_memory && facts.get<HanaMemory>().is_contradicted)
    throw Failure({.cause = say("the listed tables take more memory than HANA is said to use in all, so no "
                                "budget of memory can be worked out"),
                   .remedy = say("Check that both are of the same system and day.")});
  if (!target)
    throw Failure({.cause = say("a budget of memory needs HANA's allocation limit and the used memory"),
                   .remedy = say("Add M_HOST_RESOURCE_UTILIZATION, or give {limit} and {used} in the config.",
                                 named::memory_limit, named::memory_used)});
  const std::vector<Stock>& stocks = facts.get<all_stocks>();
  if (std::none_of(stocks.begin(), stocks.end(), [&](const Stock& each) { return each.has(target->space); }))
    throw Failure(
        target->space == Space::disk
            ? Diagnostic{.cause = say("a budget needs sizes, and the inputs have none"),
                         .remedy = say("Add TST01, or the sizes of the tables.")}
            : Diagnostic{.cause = say("a budget of memory needs the sizes of these tables in memory"),
                         .remedy = spec_of(TableId::table_sizes).how});
  if (const std::int64_t today = facts.data.local(facts.as_of.latest).day();
      budget.until.value_or(today) < today)
    throw Failure(
        {.cause = say("the budget's last day is before that of the exports, {day}", Value::date(today)),
         .remedy = say("Choose a later day.")});
}

}  // namespace

void require_answerable(const Facts& facts) {
  if (const UtcTime clock = computer_time(); facts.as_of.latest - clock > one_day)
    throw Failure({.cause = say("the as-of time {time} is more than a day ahead of this computer's clock, "
                                "which shows {clock}, so a plan would take rows that are too young",
                                facts.data.local(facts.as_of.latest), facts.data.local(clock)),
                   .remedy = facts.as_of.source == AsOf::Source::chosen
                                 ? say("Correct {option}, or the clock.", options::now)
                                 : say("Check the dates of the export and the clock, or give the time of the "
                                       "export with {option}.",
                                       options::now)});
  const RetentionSettings& settings = facts.settings;
  for (const TableFamily* family : settings.families()) {
    if ((settings.keep.contains(settings.key_of(family->area)) ||
         settings.keep.contains(settings.key_of_others(family->area))) &&
        stock_of(facts, family->area) == nullptr)
      throw Failure({.cause = say("a retention is given for {family}, but the inputs have none with a date",
                                  family->id),
                     .remedy = say("Add that export, or leave it out.")});
  }
  const std::vector<Stock>& stocks = facts.get<all_stocks>();
  if (stocks.empty())
    throw Failure({.cause = say("no row has a date, so there is nothing to plan"),
                   .remedy = say("Export the date fields too; {tables} lists them.", named::tables_command)});
  if (settings.budget) require_fit_for(*settings.budget, facts);
}

void add_plan(const Context& context, Report& report) {
  add_plan_parts(context.facts, false, report);
}

void add_whole_plan(const Context& context, Report& report) {
  require_answerable(context.facts);
  report.main_tables = {"plan"};
  report.key_parts = {memory_chart, "levers", "plan", "actions", "action_fields", "forecast", "limits"};
  add_plan_parts(context.facts, true, report);
  if (report.table("levers") != nullptr) report.main_tables.emplace_back("levers");
  if (const std::optional<Budget>& budget = context.facts.settings.budget;
      budget && !context.facts.get<Plan>().fits_budget)
    report.verdict = say("No allowed retentions keep to {budget}.", *budget);
  report.verdict.add(context.facts.get<MemoryCase>().answer());
}

void add_memory(const Facts& facts, Report& report) {
  add_memory_figures(facts, Metric::Rank::detail, report);
  add_levers(facts, report);
  checks::memory_high.run(facts, report.findings);
  std::vector<Finding> limits;
  check_growth_limits(facts, limits);
  std::copy_if(limits.begin(), limits.end(), std::back_inserter(report.findings),
               [](const Finding& each) { return each.chart == memory_chart; });
  report.verdict = facts.get<MemoryCase>().answer();
}

}  // namespace basiscope
