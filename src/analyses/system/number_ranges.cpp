#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "checks/system.hpp"
#include "system/analyse.hpp"
#include "system/range_words.hpp"

namespace basiscope {
namespace {

void add_fullest_intervals(const Context& context, const NumberRanges& ranges, Report& report) {
  // Of tens of thousands, the others are of no interest.
  constexpr std::size_t most = 200;
  const Snapshot& data = context.data;
  Table table{"number_ranges",
              ranges_section,
              say("The intervals that run out first, and the fullest"),
              {{"object", say("Object")},
               {"interval", say("Interval")},
               {"used_share", say("Used"), Unit::share},
               {"left", say("Numbers left"), Unit::number},
               {"per_day", say("Drawn a day"), Unit::number},
               {"runs_out", say("Runs out on"), Unit::date},
               {"rolls", say("Starts again")}},
              say("Without the intervals of closed years, and those from which no number was drawn.")};
  std::vector<std::pair<std::int64_t, const IntervalUse*>> shown;
  constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
  for (const IntervalUse& use : ranges.uses) {
    if (!use.is_closed && use.interval->used > 0)
      shown.emplace_back(day_it_runs_out(use, context.facts).value_or(never), &use);
  }
  report.metrics.push_back(
      {{"number_ranges.in_use", say("Intervals in use"), std::ssize(shown)}, ranges_section});
  const auto place = [&](const auto& each) {
    const NumberInterval& its = *each.second->interval;
    return std::tuple(each.first, -each.second->share(), data.names[its.object], data.names[its.client],
                      data.names[its.subobject], data.names[its.number], its.to_year);
  };
  keep_first(shown, std::min(most, context.row_limit), table,
             [&](const auto& a, const auto& b) { return place(a) < place(b); });
  for (const auto& [day, use] : shown) {
    table.rows.push_back({context.text(use->interval->object), interval_id(*use->interval, data),
                          Value::share(use->share()), count_of_numbers(use->left()),
                          when(use->pace.has_value(), std::round(use->pace.value_or(0) * 10) / 10),
                          day == never ? Value() : Value::date(day),
                          when(use->object != nullptr && use->object->rolls.has_value(),
                               use->rolls() ? say("yes") : say("no"))});
  }
  report.add(std::move(table));
}

bool has_business_intervals(const Snapshot& data) {
  return std::any_of(data.system.intervals.begin(), data.system.intervals.end(),
                     [&](const NumberInterval& each) { return data.names[each.object] != "SPO_NUM"; });
}

/// What may hide an interval that runs out.
void note_doubtful_levels(const Context& context, Report& report) {
  for (const InputFile& input : context.data.inputs) {
    if (input.table != TableId::number_ranges ||
        (input.tally.rejected.empty() && !input.claim.has_rejected_rows))
      continue;
    report.scrutiny.note_blind_spot(true);
    report.gaps.push_back({say("How full are the intervals that could not be read?"), "NRIV",
                           say("Export NRIV again as text, and do not save it in Excel.")});
    break;
  }
  std::set<std::string> fallen;
  for (const IntervalUse& use : context.facts.get<NumberRanges>().uses) {
    if (use.has_fallen) fallen.insert(context.data.text(use.interval->object));
  }
  if (fallen.empty()) return;
  report.warnings.push_back(
      {.file = "NRIV",
       .cause = say("the levels of {objects} are lower than in an earlier export", listed(fallen, 5)),
       .remedy = say("Unless they were set back, check that no export is old or of another system.")});
}

}  // namespace

bool has_system_data(const Snapshot& data) {
  return has_business_intervals(data) || data.has(TableId::archive_runs) ||
         data.has(TableId::archive_files) || data.has(TableId::variants);
}

void analyse_number_ranges(const Context& context, Report& report) {
  const Snapshot& data = context.data;
  if (!has_number_levels(data)) {
    if (has_business_intervals(data))
      report.gaps.push_back(
          {say("How full are the number ranges?"), "NRIV", say("Export NRIV with the field NRLEVEL.")});
    return;
  }
  note_doubtful_levels(context, report);
  const NumberRanges& ranges = context.facts.get<NumberRanges>();
  report.scrutiny.note_check(!ranges.uses.empty());
  report.metrics.push_back(
      {{"number_ranges.intervals", say("Intervals"), std::ssize(data.system.intervals)}, ranges_section});
  checks::number_range_filling(context, report);
  add_fullest_intervals(context, ranges, report);
  if (ranges.external + ranges.lettered > 0)
    report.assumptions.push_back(
        say("Number range intervals without a level are not judged: {external} external, and {lettered} "
            "whose limits are no numbers.",
            ranges.external, ranges.lettered));
  if (std::any_of(ranges.uses.begin(), ranges.uses.end(),
                  [](const IntervalUse& use) { return use.interval->to_year != 0; }))
    report.assumptions.emplace_back(
        say("For number ranges, the fiscal year is taken to be the calendar year."));
  if (!ranges.has_history)
    report.gaps.push_back({say("On which day does a number range run out?"), "NRIV",
                           say("Add NRIV to a history now, and again in a week.")});
  if (!data.has(TableId::number_objects))
    report.gaps.push_back(
        gap(say("Which number ranges start again when they are full, and which are buffered?"),
            TableId::number_objects));
}

void check_urgent_number_ranges(const Context& context, Report& report) {
  if (!has_number_levels(context.data)) return;
  note_doubtful_levels(context, report);
  Report all;
  checks::number_range_filling(context, all);
  for (Finding& finding : all.findings) {
    if (!finding.to_do.what.empty()) report.findings.push_back(std::move(finding));
  }
}

void advise_range_buffering(const Context& context, Report& report) {
  checks::number_range_buffering(context, report);
}

}  // namespace basiscope
