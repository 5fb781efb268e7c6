#include "plan/plan.hpp"

#include <fmt/core.h>

#include <cmath>

#include "facts/cut_offs.hpp"
#include "facts/stock.hpp"
#include "plan/actions.hpp"
#include "plan/forecast.hpp"
#include "plan/idle_patterns.hpp"
#include "plan/protection.hpp"
#include "rules/plan.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

void check_clock(const Facts& facts) {
  const UtcTime clock = computer_time();
  if (facts.as_of.latest - clock <= one_day) return;
  throw Failure(
      {.cause = fmt::format("the as-of time {} is more than a day ahead of this computer's clock, which "
                            "shows {}, so a plan would take rows that are too young",
                            format_time(facts.data.local(facts.as_of.latest)),
                            format_time(facts.data.local(clock))),
       .remedy = facts.as_of.source == AsOf::Source::chosen
                     ? "Correct --now, or the clock."
                     : "Check the dates of the export and the clock, or give the time of the export "
                       "with --now."});
}

void check_answerable(const std::vector<Stock>& stocks, const RetentionSettings& settings) {
  const auto has = [&](Area area) {
    return std::any_of(stocks.begin(), stocks.end(), [&](const Stock& each) { return each.area == area; });
  };
  for (const TableFamily* family : settings.families()) {
    if (settings.keep.contains(settings.key_of(family->area)) && !has(family->area))
      throw Failure({.cause = fmt::format("a retention is given for {}, but the inputs have none with a date",
                                          family->id),
                     .remedy = say("Add that export, or leave it out.")});
  }
  if (stocks.empty())
    throw Failure({.cause = say("no row has a date, so there is nothing to plan"),
                   .remedy = say("Export the date fields too; `basiscope tables` lists them.")});
  if (settings.budget &&
      std::none_of(stocks.begin(), stocks.end(), [](const Stock& each) { return each.sized; }))
    throw Failure({.cause = say("a budget needs sizes, and the inputs have none"),
                   .remedy = say("Add TST01, or the sizes of the tables.")});
}

Finding no_fit(const std::vector<Decision>& decisions, Bytes budget, Bytes unexplained) {
  Bytes all = unexplained;
  Bytes blocked;
  Bytes held;
  for (const Decision& each : decisions) {
    all += {each.its->total().bytes().count - each.removed().bytes().count};
    const Holding dated = each.its->older_than(-1);
    blocked += {dated.blocked.bytes().count + each.its->ageless.bytes().count};
    held += (each.least_days == for_ever ? dated.removable : dated.spared).bytes();
  }
  const Bytes rest{all.count - blocked.count - held.count - unexplained.count};
  return {rules::plan_no_fit,
          Severity::critical,
          format_bytes(budget),
          fmt::format("Even the shortest allowed retentions leave {}: {} is blocked by its status, {} is "
                      "under a hold, {} lies within a minimum or a retention that you fixed, and {} is not "
                      "explained by the exported rows.",
                      format_bytes(all), format_bytes(blocked), format_bytes(held), format_bytes(rest),
                      format_bytes(unexplained)),
          {{"least_bytes", say("Least possible"), all},
           {"blocked_bytes", say("Blocked by status"), blocked},
           {"held_bytes", say("Under a hold"), held},
           {"minimum_bytes", say("Within minimums"), rest},
           {"unexplained_bytes", say("Not explained by the rows"), unexplained}},
          say("Resolve what is blocked, review the holds and minimums with audit, or raise the budget. To go "
              "below a family's least retention, choose that "
              "retention yourself. The plan shown goes as far as is allowed.")};
}

void add_area_metrics(const Stock& stock, const std::vector<Decision>& decisions, bool has_budget,
                      Report& report) {
  Gain due;
  Gain removed;
  std::int64_t older = 0;
  std::int64_t kept_back = 0;
  bool planned = false;
  for (const Decision& each : decisions) {
    if (each.stock != &stock) continue;
    planned = planned || each.wanted_days;
    due.add(stock, each.due());
    removed.add(stock, each.removed());
    older += each.wanted_days ? each.its->older_than(*each.wanted_days).all().rows : 0;
    kept_back += each.protected_rows();
  }
  if (!planned && !has_budget) return;
  const TableFamily& info = family_of(stock.area);
  const auto add = [&](const char* key, const char* label, Value value) {
    const bool assumed = stock.assumed && value.unit == Unit::bytes;
    report.metrics.push_back({{fmt::format("plan.{}.{}", info.id, key),
                               fmt::format("{}: {}", info.label, label), std::move(value)},
                              {},
                              Metric::Rank::in_a_table,
                              assumed ? Metric::Basis::assumed : Metric::Basis::measured});
  };
  add("removable_rows", "older, and removable", due.rows());
  add("blocked_rows", "older, but not removable", older - due.mass.rows);
  add("protected_rows", "kept by a minimum or hold", kept_back);
  add("removable_bytes", "size older, and removable", due.bytes());
  add("removed_rows", "rows that the steps remove", removed.rows());
  add("removed_bytes", "size that the steps remove", removed.bytes());
}

void add_decisions(const std::vector<Decision>& decisions, const Facts& facts, bool asked_for,
                   Report& report) {
  Table table{
      "plan",
      plan_section,
      say("What these retentions would remove"),
      {{"class", say("Class")},
       {"keep_days", say("Keep (days)"), Unit::count},
       {"removable_rows", say("Removable"), Unit::count},
       {"removable_bytes", say("Size"), Unit::bytes},
       {"blocked_rows", say("Blocked"), Unit::count},
       {"protected_rows", say("Protected"), Unit::count},
       {"rule", say("Rule")},
       {"database_bytes", say("In the database"), Unit::bytes},
       {"file_bytes", say("In files"), Unit::bytes},
       {"key", say("Key"), Unit::text, true},
       {"minimum_days", say("Minimum"), Unit::count, true},
       {"oldest_days", say("Oldest"), Unit::count, true},
       {"area", say("Area"), Unit::text, true},
       {"remaining_rows", say("Rows that stay"), Unit::count, true}},
      say("Removable is what the steps delete. Of what is older: blocked rows stay for their status or "
          "expiry, and protected ones for a "
          "minimum or hold.")};
  Mass before;
  Gain removed;
  bool assumed = false;
  for (const Decision& each : decisions) {
    const RetentionClass& rule = each.its->rule;
    const Mass goes = each.removed();
    const Gain gain = Gain().add(*each.stock, goes);
    const bool known = each.days().has_value();
    std::string why = each.example ? "example" : each.wanted_days ? "" : "left as it is";
    if (const TableFamily& family = family_of(rule.area); !family.has_own_code() && !family.clean_up)
      why = "never removed by age";
    if (rule.least_days() > 0) why = rule.hold ? "hold" : "at least " + counted(rule.least_days(), "day");
    if (rule.archive_days > rule.least_days())
      why += (why.empty() ? "" : ", ") + counted(rule.archive_days, "day") + " in an archive";
    if (each.wanted_days && each.least_days > std::max(*each.wanted_days, rule.least_days()))
      why = "kept for the sake of another class";
    else if (!rule.reason.empty() && (rule.least_days() > 0 || rule.archive_days > 0))
      why += ": " + rule.reason;
    if (gain.has_bound_rows || gain.has_bound_bytes) why += why.empty() ? "upper limit" : ", upper limit";
    table.rows.push_back({label_of(each), when(each.days().has_value(), each.days().value_or(0)), gain.rows(),
                          when(known, gain.bytes()), each.blocked_rows(), each.protected_rows(), why,
                          when(known, gain.size(goes.database)), when(known, gain.size(goes.files)),
                          each.key(), when(!rule.hold, rule.least_days()),
                          std::max<std::int64_t>(0, std::ssize(each.its->by_age) - 1),
                          family_of(rule.area).id, each.its->total().rows - goes.rows});
    before += each.its->total();
    removed.add(*each.stock, goes);
    assumed = assumed || each.stock->assumed;
  }
  report.add(std::move(table));
  const auto add = [&](NamedValue fact, bool is_size) {
    report.metrics.push_back({std::move(fact), plan_section,
                              asked_for ? Metric::Rank::headline : Metric::Rank::detail,
                              is_size && assumed ? Metric::Basis::assumed : Metric::Basis::measured});
  };
  add({"plan.removable_rows", say("Rows removable"), removed.rows()}, false);
  // 0 would be no answer for rows of unknown size.
  add({"plan.removable_bytes", say("Size removable"),
       when(removed.mass.rows == 0 || removed.mass.bytes().count > 0, removed.bytes())},
      true);
  const Mass remaining = before.without(removed.mass);
  add({"plan.remaining_bytes", removed.has_bound_bytes ? "Size that remains, at least" : "Size that remains",
       when(removed.is_sized, Bytes{remaining.bytes().count + unexplained_size(facts).count})},
      true);
  report.metrics.push_back(
      {{"plan.remaining_rows", say("Rows that stay"), remaining.rows}, {}, Metric::Rank::in_a_table});
}

const char* removable_label(const Stock& stock) {
  return stock.has_bound_sizes ? "Removable, at most" : "Removable";
}

void add_removal_curve(const Stock& stock, Report& report) {
  constexpr std::int64_t most_points = 150;
  const TableFamily& info = family_of(stock.area);
  const Unit unit = stock.sized ? Unit::bytes : Unit::count;
  const auto value = [&](const Mass& mass) { return stock.sized ? Value(mass.bytes()) : Value(mass.rows); };
  Chart chart{{fmt::format("curve:{}", info.id),
               plan_section,
               fmt::format("{}: what each retention would remove", info.label),
               {{"days", say("Retention"), Unit::days},
                {"removable", removable_label(stock), unit},
                {"blocked", say("Blocked or protected"), unit}}},
              Chart::Kind::lines};
  const std::int64_t oldest = std::ssize(stock.by_age()) - 1;
  const std::int64_t step = oldest / most_points + 1;
  std::vector<Holding> points(static_cast<std::size_t>((oldest + step - 1) / step + 1));
  for (const ClassStock& its : stock.classes) {
    std::vector<Holding> from_age(its.by_age.size() + 1);
    for (std::size_t age = its.by_age.size(); age-- > 0;)
      (from_age[age] = from_age[age + 1]) += its.by_age[age];
    const auto older_than = [&](std::int64_t days) {
      return from_age[static_cast<std::size_t>(std::min<std::int64_t>(days + 1, std::ssize(its.by_age)))];
    };
    for (std::int64_t days = 0; Holding & point : points) {
      const std::optional<std::int64_t> kept = Decision{&stock, &its, days}.days();
      if (kept) point.removable += older_than(*kept).taken;
      if (kept && *kept < stock.oldest_expired)
        point.removable += older_than(-1).expired.without(older_than(*kept).expired);
      point.blocked += older_than(days).all().without(kept ? older_than(*kept).due() : Mass());
      days += step;
    }
  }
  for (std::int64_t days = 0; const Holding& point : points) {
    chart.rows.push_back({Days{static_cast<double>(days)}, value(point.removable), value(point.blocked)});
    days += step;
  }
  report.add(std::move(chart));
}

void add_age_histogram(const Decision& decision, Report& report) {
  constexpr std::size_t most_bars = 120;
  const Unit unit = decision.stock->sized ? Unit::bytes : Unit::count;
  const auto value = [&](const Mass& mass) {
    return decision.stock->sized ? Value(mass.bytes()) : Value(mass.rows);
  };
  Chart chart{{"ages:" + decision.key(),
               plan_section,
               label_of(decision),
               {{"days", say("Age up to"), Unit::days},
                {"kept", say("Kept"), unit},
                {"removable", removable_label(*decision.stock), unit},
                {"blocked", say("Blocked by status"), unit}}},
              Chart::Kind::bars,
              "By age"};
  const std::vector<Holding>& by_age = decision.its->by_age;
  const std::size_t step = by_age.size() / most_bars + 1;
  const bool takes_expired = decision.days().value_or(for_ever) < decision.stock->oldest_expired;
  for (std::size_t first = 0; first < by_age.size(); first += step) {
    Mass kept;
    Holding older;
    for (std::size_t age = first; age < std::min(by_age.size(), first + step); ++age) {
      const auto is_past = [&](std::optional<std::int64_t> days) {
        return days && std::cmp_greater(age, *days);
      };
      const Holding& day = by_age[age];
      const Mass goes = is_past(decision.days()) ? day.taken : takes_expired ? day.expired : Mass();
      older.removable += goes;
      kept += (day.removable.without(day.due()) += day.taken).without(goes);
      (is_past(decision.wanted_days) ? older.blocked : kept) += by_age[age].blocked;
    }
    chart.rows.push_back({Days{static_cast<double>(first + step - 1)}, value(kept), value(older.removable),
                          value(older.blocked)});
  }
  report.add(std::move(chart));
}

void add_plan_notes(const std::vector<Stock>& stocks, const std::vector<Decision>& decisions,
                    const Facts& facts, bool asked_for, Report& report) {
  const RetentionSettings& settings = facts.settings;
  const Snapshot& data = facts.data;
  if (std::any_of(decisions.begin(), decisions.end(), [](const Decision& each) { return each.example; }))
    report.assumptions.emplace_back(
        "The retentions marked as examples are not a recommendation. Choose yours in `basiscope plan`, or in "
        "the config.");
  for (const Decision& each : decisions) {
    if (asked_for && family_of(each.stock->area).risk != Risk::in_flight && each.removed().rows == 0 &&
        each.blocked_rows() > 0)
      report.assumptions.push_back(
          fmt::format("{}: there is no action, since the {} must stay for their status or expiry.",
                      label_of(each), counted(each.blocked_rows(), "older row")));
  }
  bool has_shares = false;
  for (const Stock& stock : stocks) {
    const std::string unsized = fmt::format(
        "{}: the inputs have no sizes, so the plan's sizes leave this area out", family_of(stock.area).label);
    if (!stock.sized) report.assumptions.push_back(unsized + '.');
    if (!stock.sized && (settings.budget || settings.disk_limit))
      report.warnings.push_back({.cause = unsized + ", and may seem to keep to a limit that is passed",
                                 .remedy = stock.area == Area::spool
                                               ? "Export the rows of TSP01 and TST01, and not counts."
                                               : "Add an export of table sizes."});
    const TableFamily& family = family_of(stock.area);
    if (stock.has_bound_rows)
      report.assumptions.push_back(
          say("{family}: the gain is an upper limit.", family.label).add(why_fewer_go(stock)));
    if (stock.has_bound_sizes && !stock.has_bound_rows)
      report.assumptions.push_back(
          fmt::format("{}: the gain is an upper limit, since it is a share of the listed size, and the "
                      "export is not known to "
                      "have all rows. If it has, say so with --whole.",
                      family.label));
    if (family.risk == Risk::in_flight)
      report.assumptions.push_back(
          fmt::format("{}: these rows are unfinished business data, and never go by age. {}", family.label,
                      family.remedy));
    for (const HeaderTable& header : family.headers) {
      if (!header.stays.empty() && data.has(header.spec.id))
        report.assumptions.push_back(fmt::format("{}: no row of {} is counted as removable, since {}.",
                                                 family.label, header.spec.name, header.stays));
    }
    has_shares = has_shares || (stock.sized && family.clean_up);
    if (stock.sized && stock.area == Area::jobs)
      report.assumptions.emplace_back(
          "The size of a job is that of its log in TST01, and of its rows where table sizes were given.");
    if (stock.sized && stock.area == Area::messages)
      report.assumptions.emplace_back(
          "The size of a message is its BYTES_LENGTH, within what a size list gives for BC_MSG, or else its "
          "share of the tables. Versions and logs come on top.");
  }
  if (has_shares)
    report.assumptions.emplace_back(
        "A family's size is shared evenly among its header rows, unless they state their own.");
}

void add_plan_parts(const Context& context, bool asked_for, Report& report) {
  const RetentionSettings& settings = context.facts.settings;
  const std::vector<Stock>& stocks = context.facts.get<all_stocks>();
  if (asked_for) check_clock(context.facts);
  if (asked_for) check_answerable(stocks, settings);
  for (const IdlePattern& idle : idle_patterns(context.facts)) {
    if (idle.is_area_exported || !idle.meant.empty()) report.warnings.push_back(idle.diagnostic());
  }
  if (stocks.empty()) {
    add_forecast(context, {}, report);
    return;
  }
  const auto& [decisions, fits_budget] = context.facts.get<Plan>();
  if (settings.budget)
    report.metrics.push_back({{"plan.budget_bytes", say("Budget"), *settings.budget}, plan_section});
  if (!fits_budget)
    report.findings.push_back(no_fit(decisions, *settings.budget, unexplained_size(context.facts)));
  add_decisions(decisions, context.facts, asked_for, report);
  for (const Stock& stock : stocks) {
    add_area_metrics(stock, decisions, settings.budget.has_value(), report);
    if (asked_for || family_of(stock.area).has_own_code()) add_removal_curve(stock, report);
  }
  for (const Decision& each : decisions) {
    if (asked_for) add_age_histogram(each, report);
  }
  add_actions(decisions, context.facts, asked_for, report);
  check_protection(decisions, context.facts, asked_for, report);
  add_plan_notes(stocks, decisions, context.facts, asked_for, report);
  add_forecast(context, decisions, report);
}

}  // namespace

void add_plan(const Context& context, Report& report) {
  add_plan_parts(context, false, report);
}

void add_whole_plan(const Context& context, Report& report) {
  add_plan_parts(context, true, report);
}

}  // namespace basiscope
