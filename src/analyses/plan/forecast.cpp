#include "plan/forecast.hpp"

#include <cmath>

#include "facts/idoc_model.hpp"
#include "facts/spool_numbers.hpp"
#include "facts/table_sizes.hpp"
#include "plan/memory_case.hpp"
#include "rules/analysis.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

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
  const Space space = facts.get<main_space>();
  for (const auto& [stock, daily] : facts.get<daily_rows_of_stocks>()) {
    has_size = has_size || (stock->has(space) && daily.arrivals);
    add_row_limits(*stock, daily, outlook_of_entries(plan.of(*stock), facts), facts, limits);
  }
  size = outlook_of_areas(plan.decisions, facts);
  const auto best_case = [&](Space of) {
    return gain.is_bound(of)
               ? say("That is the best case, since the plan frees {size}.", size_in(of, gain.in(of)))
               : Message();
  };
  std::optional<Bytes> most = space == Space::disk ? settings.disk_limit : std::nullopt;
  if (settings.budget && !settings.budget->is_of_used_memory) most = settings.budget->most.size;
  if (most && size.as_is.at(0) > 0)
    limits.push_back({space == Space::disk ? say("Disk budget") : say("Budget in memory"), *most, size,
                      say("Carry out the plan's clean-up and keep it running, or provide more space."),
                      best_case(space)});
  if (const MemoryCase& memory = facts.get<MemoryCase>();
      memory.hana.limit && (memory.grows() || memory.full_as_is))
    limits.push_back({say("HANA's memory"), memory.hana.limit->bytes(), memory.outlook,
                      say("Use the levers that the plan lists, or provide more memory."),
                      best_case(Space::memory).add(memory.doubt_about_growth()), memory_chart});
}

void check_growth_limits(const Facts& facts, std::vector<Finding>& findings) {
  const Forecast& forecast = facts.get<Forecast>();
  for (const auto& [name, most, outlook, action, assumption, chart] : forecast.limits) {
    const double room = most.number().value_or(0);
    const std::optional<std::int64_t> day = outlook.as_is.reaches(room);
    if (!day || action.empty()) continue;
    Message summary = *day == 0 ? say("Without a change, the limit of {limit} is passed already.", most)
                                : say("Without a change, the limit of {limit} is reached about {day}.", most,
                                      forecast.date(day));
    summary.add(under_the_plan(*day, outlook.planned.reaches(room), forecast));
    // The size lists may have shown the same limit, without what the plan does for it.
    std::erase_if(findings, [&, subject = name.text()](const Finding& each) {
      return each.rule.id == rules::growth_limit.id && each.subject == subject;
    });
    findings.push_back(
        {.rule = rules::growth_limit,
         .severity = *day <= 90 ? Severity::critical : Severity::warning,
         .summary = summary.add(assumption),
         .evidence = {{"limit", say("Limit"), most},
                      {"present", say("Now"),
                       Value::of(std::int64_t{std::llround(outlook.as_is.at(0))}, most.unit)},
                      {"date", say("As things are"), forecast.date(day)},
                      {"earliest", say("At the earliest"), forecast.date(outlook.as_is.reaches(room, 1))},
                      {"planned_date", say("Under the plan"), forecast.date(outlook.planned.reaches(room))}},
         .action = action,
         .chart = chart});
    findings.back().word_subject(name);
  }
}

}  // namespace basiscope
