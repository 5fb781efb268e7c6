#include <cmath>
#include <utility>

#include "analysis/caution.hpp"
#include "checks/idocs.hpp"
#include "facts/daily_volume.hpp"
#include "rules/idocs.hpp"

namespace basiscope {
namespace {

/// The day after a standstill also has the IDocs of the days without any. The week before shows how many.
void discount_catching_up(std::vector<double>& rows) {
  constexpr std::size_t week = 7;
  double owed = 0;
  for (std::size_t day = week; day < rows.size(); ++day) {
    if (rows[day] == 0) {
      owed += rows[day - week];
    } else {
      rows[day] = std::max(rows[day] - std::exchange(owed, 0), std::min(rows[day], rows[day - week]));
    }
  }
}

}  // namespace

/// This note names a day that has at least `bulk_factor` times the normal number of IDocs, and at least 200
/// more. Normal is a busy day in the two weeks before or after it, or the same weekday one week before or
/// after, whichever has the most. Loads that come six times or more, and bring most of the IDocs, are normal
/// business. A bulk load is kept out of the daily rate. An outage is no bulk load: IDocs in error do not
/// count, nor do those that make up for days without any.
const Rule rules::idoc_bulk_load{
    .id = "idoc.bulk_load",
    .title = say("Bulk load of IDocs"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open that day's IDocs"), "report/idocs?since={subject}&until={subject}"},
    .thresholds = {&bulk_load_factor},
    .manual =
        "One day has `bulk_factor` times the normal number of IDocs. That day is left out of the daily "
        "rate."};

void checks::idoc_bulk_load(const Context& context, const IdocSurvey& survey, Report& report) {
  const std::map<std::int64_t, Amount>& days = survey.ages.days();
  if (days.empty()) return;
  const std::int64_t first = days.begin()->first;
  std::vector<double> rows(static_cast<std::size_t>(days.rbegin()->first - first + 1));
  for (const auto& [day, amount] : days)
    rows[static_cast<std::size_t>(day - first)] = static_cast<double>(amount.rows - amount.errors);
  discount_catching_up(rows);
  const std::vector<double> normal = find_bulk_days(rows, context.facts.thresholds[bulk_load_factor]);
  for (const auto& [day, amount] : days) {
    const std::int64_t usual = std::llround(normal[static_cast<std::size_t>(day - first)]);
    if (usual < 0) continue;
    std::map<std::string, std::int64_t> types;
    const Zone& zone = context.data.zone;
    const UtcTime from = zone.to_utc(LocalTime(day * one_day));
    const UtcTime to = zone.to_utc(LocalTime((day + 1) * one_day));
    for (const auto& [kind, count] : survey.kinds_between(from, to))
      types[context.data.text(context.data.idocs.kinds[kind].type)] += count;
    Finding finding{rules::idoc_bulk_load, Severity::info};
    finding.word_subject(joined({Value::date(day)}, ""));
    finding.summary =
        say("{idocs:# IDoc|# IDocs} are from this day, where about {usual} are normal. It is kept out of the "
            "daily rate.",
            amount.rows, usual);
    finding.evidence = {{"idocs", say("IDocs"), amount.rows},
                        {"normal", say("On a normal day"), usual},
                        {"bytes", say("Size"), amount.bytes},
                        {"types", say("Message types"), largest_of(types, 5)}};
    finding.action =
        say("Ask the owner of these message types whether it was a one-off load. If so, it can be archived "
            "in a run of its own in SARA, with object IDOC.");
    finding.action.add(caution_for(Area::idocs, context.facts));
    finding.impact = static_cast<double>(amount.rows);
    finding.chart = "idocs_by_day";
    report.findings.push_back(std::move(finding));
  }
}

}  // namespace basiscope
