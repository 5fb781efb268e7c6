#include "plan/forecast.hpp"

#include <cmath>

#include "plan/views.hpp"

namespace basiscope {
namespace {

constexpr Phrase forecast_section = say("Forecast");

void add_size_chart(const Forecast& forecast, Space space, Report& report) {
  const bool is_best_case = forecast.gain.is_bound(space);
  Chart chart{
      {"forecast",
       forecast_section,
       space == Space::disk ? say("The exported areas on disk, over the next 24 months")
                            : say("The exported areas in memory, over the next 24 months"),
       {{"month", say("Months from now"), Unit::count},
        {"as_is", say("As things are"), Unit::bytes},
        {"as_is_low", say("low"), Unit::bytes},
        {"as_is_high", say("high"), Unit::bytes},
        {"planned", is_best_case ? say("Under the plan, at best") : say("Under the plan"), Unit::bytes},
        {"planned_low", say("low"), Unit::bytes},
        {"planned_high", say("high"), Unit::bytes}},
       say("If the business stays as it is, the real size should lie between the outer lines with a chance "
           "of 80 %. Later bulk loads and seasons are not in it.")},
      Chart::Kind::lines};
  for (std::int64_t month = 0; month <= 24; ++month) {
    Row& row = chart.rows.emplace_back(Row{month});
    for (const Course* course : {&forecast.size.as_is, &forecast.size.planned}) {
      for (const double side : {0, -1, 1})
        row.emplace_back(Bytes{std::llround(course->at(month * horizon_days / 24, side))});
    }
  }
  const auto add = [&](const char* key, Phrase label, const Course& course) {
    report.metrics.push_back(
        {{key, listed({label_of(space), label}), Bytes{std::llround(course.at(horizon_days))}},
         forecast_section,
         Metric::Rank::detail,
         Metric::Basis::assumed});
  };
  add("forecast.as_is_bytes", say("in 24 months, without a change"), forecast.size.as_is);
  add("forecast.planned_bytes",
      is_best_case ? say("in 24 months, under the plan, at best") : say("in 24 months, under the plan"),
      forecast.size.planned);
  if (is_best_case)
    chart.note.add(say("The plan frees {size} now.", size_in(space, forecast.gain.in(space))));
  report.add(std::move(chart));
}

Table limits_table(const Forecast& forecast) {
  Table table{"limits",
              forecast_section,
              say("When limits are reached"),
              {{"limit", say("Limit")},
               {"value", say("At"), Unit::mixed},
               {"date", say("As things are"), Unit::date},
               {"earliest", say("At the earliest"), Unit::date},
               {"planned_date", say("Under the plan"), Unit::date}},
              say("HANA's limit of rows holds per partition, and for no other database.")};
  const auto when_reached = [&](std::optional<std::int64_t> day) {
    return day ? forecast.date(day) : say("not within 24 months");
  };
  for (const GrowthLimit& limit : forecast.limits) {
    const double room = limit.most.number().value_or(0);
    table.rows.push_back({limit.name, limit.most, when_reached(limit.outlook.as_is.reaches(room)),
                          forecast.date(limit.outlook.as_is.reaches(room, 1)),
                          when_reached(limit.outlook.planned.reaches(room))});
  }
  return table;
}

Phrase history_verdict(const DailyRows& daily) {
  if (!daily.arrivals) return say("too short for a forecast");
  if (daily.arrivals->weeks() < 4) return say("short: a rough guide only");
  return daily.arrivals->has_trend() ? say("with a trend") : say("steady");
}

}  // namespace

void add_forecast(const Facts& facts, Report& report) {
  const Forecast& forecast = facts.get<Forecast>();
  Table rates{"rates",
              forecast_section,
              say("What the forecast rests on"),
              {{"area", say("Area")},
               {"per_day", say("New a day"), Unit::count},
               {"history_days", say("Complete days"), Unit::count},
               {"history", say_as("the days that a forecast rests on", "History")},
               {"clean_up", say("Clean-up as things are")}},
              say("Rates leave out bulk days, and the oldest days, from which clean-up has deleted rows. A "
                  "short export looks like a clean-up at its start.")};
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
  for (const auto& [stock, daily] : facts.get<daily_rows_of_stocks>()) {
    const Message& family = stock->family().label;
    rates.rows.push_back(
        {family, daily.arrivals ? Value::of(daily.arrivals->per_day(), Unit::count) : Value(),
         daily.complete_days(), history_verdict(daily),
         stock->cleaned_at ? say("after {days:# day|# days}", *stock->cleaned_at) : say("none seen")});
    if (const Backtest test = back_test(daily.rows, daily.first_complete, facts.thresholds[bulk_load_factor]);
        test.trials > 0)
      tests.rows.push_back({family, test.trials, test.held_out_days, Value::share(test.error),
                            Value::share(test.naive_error), Value::share(test.coverage)});
  }
  if (forecast.has_size) add_size_chart(forecast, facts.get<main_space>(), report);
  report.add(limits_table(forecast));
  report.add(std::move(rates));
  report.add(std::move(tests));
}

}  // namespace basiscope
