#include "plan/forecast.hpp"

#include <fmt/core.h>

#include <cmath>

#include "facts/idoc_model.hpp"
#include "facts/spool_numbers.hpp"
#include "facts/stock.hpp"
#include "facts/table_sizes.hpp"
#include "plan/daily_rows.hpp"
#include "rules/analysis.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase forecast_section = say("Forecast");
constexpr std::int64_t horizon_days = 730;

/// A quantity on each day from today, and half the width of its band.
struct Course {
  std::vector<double> middle = std::vector<double>(horizon_days + 1);
  std::vector<double> spread = middle;

  void add_constant(double amount) {
    for (double& each : middle) each += amount;
  }
  double at(std::int64_t day, double side = 0) const {
    return std::max(0.0,
                    middle[static_cast<std::size_t>(day)] + side * spread[static_cast<std::size_t>(day)]);
  }
  std::optional<std::int64_t> reaches(double limit, double side = 0) const {
    for (std::int64_t day = 0; day <= horizon_days; ++day) {
      if (at(day, side) > limit) return day;
    }
    return std::nullopt;
  }
};

struct Outlook {
  Course as_is;
  Course planned;

  void add_constant(double amount) {
    as_is.add_constant(amount);
    planned.add_constant(amount);
  }
  /// Makes it start at `present` at least. What the rows do not explain of that stays as it is.
  void raise_to(std::int64_t present) {
    add_constant(std::max(0.0, static_cast<double>(present) - as_is.at(0)));
  }
};

using Measure = std::int64_t (*)(const Mass&);

/// Adds one class, of which rows go at the age of `days`. Without `clears_backlog`, those that are already
/// older stay. With too little history for a forecast, it keeps its present size.
void add_course(const Decision& decision, const DailyRows& daily, std::optional<std::int64_t> days,
                bool clears_backlog, Measure measure, std::int64_t normal_rows, Course& course) {
  const std::vector<Holding>& by_age = decision.its->by_age;

  auto present = static_cast<double>(measure(decision.its->total()) -
                                     (clears_backlog ? measure(decision.removed()) : 0));
  if (!daily.arrivals) {
    course.add_constant(present);
    return;
  }
  const bool took_expired = decision.days().value_or(for_ever) < decision.stock->oldest_expired;
  const DailyRows::Mix mix = daily.normal_mix(by_age);
  const double per_arrival = ratio(measure(mix.all), normal_rows);
  for (std::int64_t day = 0; day <= horizon_days; ++day) {
    if (const std::int64_t age = days.value_or(-1) - day + 1;
        day > 0 && age >= 0 && age < std::ssize(by_age)) {
      const Holding& aged = by_age[static_cast<std::size_t>(age)];
      const Mass planned = (Mass(aged.taken) += aged.unexpired).without(took_expired ? aged.expired : Mass());
      present -= static_cast<double>(measure(clears_backlog ? planned : aged.removable));
    }
    // Those that were past the retention but not their expiry are taken to go after a week.
    if (day == 7 && days && clears_backlog)
      present -= static_cast<double>(measure(decision.its->older_than(*days).unexpired));
    const double arrived = daily.arrivals->total(day);
    const double gone =
        days ? (1 - mix.blocked_share) * daily.arrivals->total(std::max<std::int64_t>(0, day - *days)) : 0;
    const double added = per_arrival * (arrived - gone);
    course.middle[static_cast<std::size_t>(day)] += present + added;
    course.spread[static_cast<std::size_t>(day)] +=
        arrived > 0 ? added * daily.arrivals->spread(day) / arrived : 0;
  }
}

class Forecaster {
 public:
  Forecaster(const Context& context, const std::vector<Decision>& decisions, Report& report)
      : context_(context), decisions_(decisions), report_(report) {
    for (const Decision& each : decisions) gain.add(*each.stock, each.removed());
  }

  void add_outlook(const Stock& stock, const DailyRows& daily, Measure measure, Outlook& outlook) const {
    const std::int64_t normal_rows = daily.normal_mix(stock.by_age()).all.rows;
    for (const Decision& each : decisions_) {
      if (each.stock != &stock) continue;
      add_course(each, daily, stock.cleaned_at, false, measure, normal_rows, outlook.as_is);
      add_course(each, daily, each.wanted_days || each.its->rule.hold ? each.days() : stock.cleaned_at, true,
                 measure, normal_rows, outlook.planned);
    }
  }

  /// `action` is that of a finding, if the limit is one to warn of. `basis` goes at the end of its summary.
  void add_limit(const std::string& name, const Value& limit, const Outlook& outlook, const char* action,
                 const std::string& basis = "") {
    const double room = *limit.number();
    const auto date = [&](std::optional<std::int64_t> day) {
      return day ? Value::date(context_.data.local(context_.now).day() + *day) : Value();
    };
    const std::optional<std::int64_t> day = outlook.as_is.reaches(room);
    const Value planned = date(outlook.planned.reaches(room));
    const Value earliest = date(outlook.as_is.reaches(room, 1));
    limits.rows.push_back({name, limit, day ? date(day) : "not within 24 months", earliest,
                           planned.empty() ? "not within 24 months" : planned});
    if (!day || action == nullptr) return;
    report_.findings.push_back(
        {rules::growth_limit,
         *day <= 90 ? Severity::critical : Severity::warning,
         name,
         fmt::format(
             "Without a change, the limit of {} is {}. Under the plan, it is {}{}.{}", limit.display(),
             *day == 0 ? "passed already" : "reached about " + date(day).display(),
             planned.empty()                      ? "not reached within 24 months"
             : outlook.planned.reaches(room) == 0 ? "still passed"
             : *day == 0 ? "met today, and with the growth passed again about " + planned.display()
                         : "reached about " + planned.display(),
             limit.unit == Unit::bytes && gain.has_bound_bytes
                 ? fmt::format(". That is the best case, since the plan frees {}", gain.bytes().display())
                 : "",
             basis),
         {{"limit", say("Limit"), limit},
          {"present", say("Now"), Value::of(std::int64_t{std::llround(outlook.as_is.at(0))}, limit.unit)},
          {"date", say("As things are"), date(day)},
          {"earliest", say("At the earliest"), earliest},
          {"planned_date", say("Under the plan"), planned}},
         action,
         0,
         "forecast"});
  }

  Gain gain;
  Table limits{"limits",
               forecast_section,
               say("When limits are reached"),
               {{"limit", say("Limit")},
                {"value", say("At"), Unit::mixed},
                {"date", say("As things are"), Unit::date},
                {"earliest", say("At the earliest"), Unit::date},
                {"planned_date", say("Under the plan"), Unit::date}},
               say("HANA's limit holds per partition, and for no other database.")};

 private:
  const Context& context_;
  const std::vector<Decision>& decisions_;
  Report& report_;
};

void add_size_chart(const Outlook& size, const Gain& gain, Report& report) {
  const char* const planned = gain.has_bound_bytes ? "Under the plan, at best" : "Under the plan";
  Chart chart{{"forecast",
               forecast_section,
               say("Size over the next 24 months"),
               {{"month", say("Months from now"), Unit::count}},
               say("If the business stays as it is, the real size should lie between the outer lines with a "
                   "chance of 80 %. Later bulk loads and "
                   "seasons are not in it.")},
              Chart::Kind::lines};
  for (const auto& [key, label] : {std::pair("as_is", "As things are"), std::pair("planned", planned)}) {
    chart.columns.insert(chart.columns.end(), {{key, label, Unit::bytes},
                                               {key + std::string("_low"), say("low"), Unit::bytes},
                                               {key + std::string("_high"), say("high"), Unit::bytes}});
  }
  for (std::int64_t month = 0; month <= 24; ++month) {
    Row& row = chart.rows.emplace_back(Row{month});
    for (const Course* course : {&size.as_is, &size.planned}) {
      for (const double side : {0, -1, 1})
        row.emplace_back(Bytes{std::llround(course->at(month * horizon_days / 24, side))});
    }
  }
  const Row& last = chart.rows.back();
  report.metrics.push_back({{"forecast.as_is_bytes", say("In 24 months, without a change"), last[1]},
                            forecast_section,
                            Metric::Rank::detail,
                            Metric::Basis::assumed});
  report.metrics.push_back({{"forecast.planned_bytes", "In 24 months, " + lower(planned), last[4]},
                            forecast_section,
                            Metric::Rank::detail,
                            Metric::Basis::assumed});
  if (gain.has_bound_bytes) chart.note += fmt::format(" The plan frees {} now.", gain.bytes().display());
  report.add(std::move(chart));
}

std::string history_verdict(const DailyRows& daily) {
  if (!daily.arrivals) return "too short for a forecast";
  if (daily.arrivals->weeks() < 4) return "short: a rough guide only";
  return daily.arrivals->has_trend() ? "with a trend" : "steady";
}

}  // namespace

void add_forecast(const Context& context, const std::vector<Decision>& decisions, Report& report) {
  const RetentionSettings& settings = context.facts.settings;
  Forecaster forecaster(context, decisions, report);
  Table rates{
      "rates",
      forecast_section,
      say("What the forecast rests on"),
      {{"area", say("Area")},
       {"per_day", say("New a day"), Unit::count},
       {"history_days", say("Complete days"), Unit::count},
       {"history", say("History")},
       {"clean_up", say("Clean-up as things are")}},
      say("Rates leave out bulk days, and the oldest days, from which clean-up has deleted rows. A short "
          "export looks "
          "like a clean-up at its start.")};
  Table tests{
      "backtest",
      forecast_section,
      say("Back-test on held-out days"),
      {{"area", say("Area")},
       {"trials", say("Trials"), Unit::count},
       {"days", say("Days each"), Unit::count},
       {"error", say("Error"), Unit::share},
       {"naive_error", say("Error of average x days"), Unit::share},
       {"coverage", say("Within the band"), Unit::share}},
      say("Each trial forecasts new rows from the days before it. It needs three weeks of complete days.")};
  Outlook size;
  bool any_size = false;
  for (const Stock& stock : context.facts.get<all_stocks>()) {
    const TableFamily& info = family_of(stock.area);
    const DailyRows daily(stock, context.facts.thresholds[bulk_load_factor]);
    rates.rows.push_back({info.label,
                          daily.arrivals ? Value::of(daily.arrivals->per_day(), Unit::count) : Value(),
                          daily.complete_days(), history_verdict(daily),
                          stock.cleaned_at ? "after " + counted(*stock.cleaned_at, "day") : "none seen"});
    if (!daily.arrivals) {
      report.assumptions.push_back(
          fmt::format("{}: {} of complete history is too short for a forecast, which needs a week. The "
                      "forecast holds this area at its present size.",
                      info.label, counted(daily.complete_days(), "day")));
    } else if (const Backtest test =
                   back_test(daily.rows, daily.first_complete, context.facts.thresholds[bulk_load_factor]);
               test.trials > 0) {
      tests.rows.push_back({info.label, test.trials, test.held_out_days, Value::share(test.error),
                            Value::share(test.naive_error), Value::share(test.coverage)});
    }
    if (stock.sized)
      forecaster.add_outlook(
          stock, daily, [](const Mass& mass) { return mass.bytes().count; }, size);
    any_size = any_size || (stock.sized && daily.arrivals);

    Outlook entries;
    forecaster.add_outlook(
        stock, daily, [](const Mass& mass) { return mass.entries; }, entries);
    if (stock.area == Area::spool && daily.arrivals)
      forecaster.add_limit("Spool numbers", spool_numbers(context.data).size, entries, nullptr);
    entries.raise_to(listed_size(context.data, info.largest_table).value_or(ListedSize()).rows);
    const std::optional<std::int64_t> hana_rows = hana_row_limit(context.data, info.largest_table);
    if (hana_rows && ((stock.area == Area::idocs && daily.arrivals) ||
                      entries.as_is.reaches(static_cast<double>(*hana_rows), 1))) {
      const IdocModel& idocs = context.facts.get<IdocModel>();
      forecaster.add_limit(fmt::format("Rows of {} on HANA", info.largest_table), *hana_rows, entries,
                           "Carry out the plan's clean-up, or have the database team partition the table.",
                           stock.area == Area::idocs && idocs.assumes_segments()
                               ? fmt::format(" That assumes {} per IDoc; export MAXSEGNUM to measure it.",
                                             counted(idocs.mean_segments(), "segment"))
                               : "");
    }
  }
  const Bytes rest = unexplained_size(context.facts);
  size.add_constant(static_cast<double>(rest.count));
  if (rest.count * 100 > std::llround(size.as_is.at(0)))
    report.assumptions.push_back(fmt::format(
        "The areas' tables hold another {} that the dated rows do not explain. The budget, the forecast and "
        "the limit count that as it is.",
        format_bytes(rest)));
  if (any_size) add_size_chart(size, forecaster.gain, report);
  if (const std::optional<Bytes> disk = settings.budget ? settings.budget : settings.disk_limit;
      disk && size.as_is.at(0) > 0)
    forecaster.add_limit("Disk budget", *disk, size,
                         "Carry out the plan's clean-up and keep it running, or provide more space.");
  for (Table* table : {&forecaster.limits, &rates, &tests}) report.add(std::move(*table));
}

}  // namespace basiscope
