#include <cmath>

#include "options/named.hpp"
#include "options/options.hpp"
#include "plan/family_hooks.hpp"
#include "plan/forecast.hpp"
#include "plan/views.hpp"

namespace basiscope {
namespace {

void add_stock_notes(const Stock& stock, const Facts& facts, Report& report) {
  const TableFamily& family = stock.family();
  std::vector<Message>& notes = report.assumptions;
  if (!stock.sized())
    notes.push_back(
        say("{family}: the inputs have no sizes, so the plan's sizes leave this area out.", family.label));
  const std::optional<BudgetTarget>& target = facts.get<budget_target>();
  // Used memory has all areas in it, whether their sizes are known or not.
  const bool is_limited =
      target ? !facts.settings.budget->is_of_used_memory : facts.settings.disk_limit.has_value();
  if (is_limited && !stock.has(target ? target->space : Space::disk))
    report.warnings.push_back(
        {.cause = say("{family}: the inputs have no sizes of the kind that is limited, so the plan leaves "
                      "this area out, and may seem to keep to a limit that is passed",
                      family.label),
         .remedy = hooks_of(stock).how_to_get_sizes});
  if (stock.has_bound_rows)
    notes.push_back(say("{family}: the gain is an upper limit.", family.label).add(why_fewer_go(stock)));
  else if (stock.has_bound_sizes)
    notes.push_back(
        say("{family}: the gain is an upper limit, since it is a share of the listed size, and the export is "
            "not known to have all rows. If it has, say so with {option}.",
            family.label, options::whole));
  if (family.risk == Risk::in_flight)
    notes.push_back(
        say("{family}: these rows are unfinished business data, and never go by age.", family.label)
            .add(family.remedy));
  for (const HeaderTable& header : family.headers) {
    if (!header.stays.empty() && facts.data.has(header.spec.id))
      notes.push_back(say("{family}: no row of {table} is counted as removable, since {reason}.",
                          family.label, header.spec.name, header.stays));
  }
  if (stock.sized() && !hooks_of(stock).size_note.empty()) notes.emplace_back(hooks_of(stock).size_note);
}

void add_forecast_notes(const Facts& facts, std::vector<Message>& notes) {
  const Forecast& forecast = facts.get<Forecast>();
  for (const auto& [stock, daily] : facts.get<daily_rows_of_stocks>()) {
    if (!daily.arrivals)
      notes.push_back(
          say("{family}: {days:# day|# days} of complete history is too short for a forecast, which needs a "
              "week. The forecast holds this area at its present size.",
              stock->family().label, daily.complete_days()));
  }
  if (const Bytes rest = facts.get<unexplained_size>();
      rest.count * 100 > std::llround(forecast.size.as_is.at(0)))
    notes.push_back(
        say("The areas' tables hold another {size} that the dated rows do not explain. The budget, the "
            "forecast and the limit count that as it is.",
            size_in(facts.get<main_space>(), rest)));
}

}  // namespace

void add_plan_notes(const Facts& facts, bool explains_inaction, Report& report) {
  const std::vector<Decision>& decisions = facts.get<Plan>().decisions;
  std::vector<Message>& notes = report.assumptions;
  if (std::any_of(decisions.begin(), decisions.end(), [](const Decision& each) { return each.example; }))
    notes.push_back(
        say("The retentions marked as examples are not a recommendation. Choose yours in {plan}, or in the "
            "config.",
            named::plan_command));
  for (const Decision& each : decisions) {
    if (explains_inaction && each.stock->family().risk != Risk::in_flight && each.removed().rows == 0 &&
        each.blocked_rows() > 0)
      notes.push_back(
          say("{class}: there is no action, since the {rows:# older row must stay for its|# older rows must "
              "stay for their} status or expiry.",
              label_of(each), each.blocked_rows()));
  }
  bool has_shares = false;
  for (const Stock& stock : facts.get<all_stocks>()) {
    add_stock_notes(stock, facts, report);
    has_shares = has_shares || (stock.sized() && stock.family().clean_up);
  }
  if (has_shares)
    notes.emplace_back(
        say("A family's size is shared evenly among its header rows, unless they state their own."));
  add_forecast_notes(facts, notes);
}

}  // namespace basiscope
