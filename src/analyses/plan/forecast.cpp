#include "plan/forecast.hpp"

#include <cmath>

#include "facts/idoc_model.hpp"
#include "facts/spool_numbers.hpp"
#include "facts/table_sizes.hpp"
#include "rules/analysis.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

using Measure = std::int64_t (*)(const Mass&);
constexpr Measure bytes_in = [](const Mass& mass) { return mass.bytes().count; };
constexpr Measure entries_in = [](const Mass& mass) { return mass.entries; };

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
  const DailyRows::Mix mix = daily.normal_mix(by_age);
  const double per_arrival = ratio(measure(mix.all), normal_rows);
  for (std::int64_t day = 0; day <= horizon_days; ++day) {
    if (const std::int64_t age = days.value_or(-1) - day + 1;
        day > 0 && age >= 0 && age < std::ssize(by_age)) {
      const Holding& aged = by_age[static_cast<std::size_t>(age)];
      const Mass planned =
          (Mass(aged.taken) += aged.unexpired).without(decision.takes_expired() ? aged.expired : Mass());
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

void add_outlook(std::span<const Decision> decisions, const DailyRows& daily, Measure measure,
                 std::int64_t normal_rows, Outlook& outlook) {
  for (const Decision& each : decisions) {
    const std::optional<std::int64_t> cleaned_at = each.stock->cleaned_at;
    add_course(each, daily, cleaned_at, false, measure, normal_rows, outlook.as_is);
    add_course(each, daily, each.wanted_days || each.its->rule.hold ? each.days() : cleaned_at, true, measure,
               normal_rows, outlook.planned);
  }
}

/// The limits on the `entries` of one area. That of EDID4 is always shown, and the others if they come near.
void add_row_limits(const Stock& stock, const DailyRows& daily, Outlook entries, const Facts& facts,
                    std::vector<GrowthLimit>& limits) {
  if (stock.area == Area::spool && daily.arrivals)
    limits.push_back({say("Spool numbers"), spool_numbers(facts.data).size, entries});
  const std::string_view table = stock.family().largest_table;
  entries.raise_to(listed_size(facts.data, table).value_or(ListedSize()).rows);
  const std::optional<std::int64_t> most = hana_row_limit(facts.data, table);
  const IdocModel* const idocs = stock.area == Area::idocs ? &facts.get<IdocModel>() : nullptr;
  if (!most ||
      !((idocs != nullptr && daily.arrivals) || entries.as_is.reaches(static_cast<double>(*most), 1)))
    return;
  limits.push_back({say("Rows of {table} on HANA", table), *most, std::move(entries),
                    say("Carry out the plan's clean-up, or have the database team partition the table.")});
  if (idocs != nullptr && idocs->assumes_segments())
    limits.back().assumption =
        say("That assumes {segments:# segment|# segments} per IDoc; export MAXSEGNUM to measure it.",
            idocs->mean_segments());
}

/// `as_is` and `planned` are the days on which the limit is reached.
Message under_the_plan(std::int64_t as_is, std::optional<std::int64_t> planned, const Forecast& forecast) {
  if (!planned) return say("Under the plan, it is not reached within 24 months.");
  if (*planned == 0) return say("Under the plan, it is still passed.");
  return as_is == 0 ? say("Under the plan, it is met today, and with the growth passed again about {day}.",
                          forecast.date(planned))
                    : say("Under the plan, it is reached about {day}.", forecast.date(planned));
}

}  // namespace

Forecast::Forecast(const Facts& facts) : today(facts.data.local(facts.as_of.latest).day()) {
  const Plan& plan = facts.get<Plan>();
  const RetentionSettings& settings = facts.settings;
  for (const Decision& each : plan.decisions) gain.add(*each.stock, each.removed());
  for (const Stock& stock : facts.get<all_stocks>()) {
    const DailyRows& daily = areas.emplace_back(&stock, DailyRows(stock, stock.complete_days, facts)).second;
    const std::int64_t normal_rows = daily.normal_mix(stock.by_age()).all.rows;
    if (stock.sized) add_outlook(plan.of(stock), daily, bytes_in, normal_rows, size);
    has_size = has_size || (stock.sized && daily.arrivals);
    Outlook entries;
    add_outlook(plan.of(stock), daily, entries_in, normal_rows, entries);
    add_row_limits(stock, daily, std::move(entries), facts, limits);
  }
  size.add_constant(static_cast<double>(facts.get<unexplained_size>().count));
  if (const std::optional<Bytes> disk = settings.budget ? settings.budget : settings.disk_limit;
      disk && size.as_is.at(0) > 0)
    limits.push_back({say("Disk budget"), *disk, size,
                      say("Carry out the plan's clean-up and keep it running, or provide more space.")});
}

void check_growth_limits(const Facts& facts, std::vector<Finding>& findings) {
  const Forecast& forecast = facts.get<Forecast>();
  for (const auto& [name, most, outlook, action, assumption] : forecast.limits) {
    const double room = most.number().value_or(0);
    const std::optional<std::int64_t> day = outlook.as_is.reaches(room);
    if (!day || action.empty()) continue;
    Message summary = *day == 0 ? say("Without a change, the limit of {limit} is passed already.", most)
                                : say("Without a change, the limit of {limit} is reached about {day}.", most,
                                      forecast.date(day));
    summary.add(under_the_plan(*day, outlook.planned.reaches(room), forecast));
    if (most.unit == Unit::bytes && forecast.gain.has_bound_bytes)
      summary.add(say("That is the best case, since the plan frees {size}.", forecast.gain.bytes()));
    findings.push_back(
        {.rule = rules::growth_limit,
         .severity = *day <= 90 ? Severity::critical : Severity::warning,
         .subject = name.text(),
         .summary = summary.add(assumption),
         .evidence = {{"limit", say("Limit"), most},
                      {"present", say("Now"),
                       Value::of(std::int64_t{std::llround(outlook.as_is.at(0))}, most.unit)},
                      {"date", say("As things are"), forecast.date(day)},
                      {"earliest", say("At the earliest"), forecast.date(outlook.as_is.reaches(room, 1))},
                      {"planned_date", say("Under the plan"), forecast.date(outlook.planned.reaches(room))}},
         .action = action,
         .chart = "forecast"});
  }
}

}  // namespace basiscope
