#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "checks/system.hpp"
#include "rules/system.hpp"
#include "system/range_words.hpp"

namespace basiscope {
namespace {

constexpr Threshold interval_warning_percent{"interval_warning_percent", 90, 0, 100,
                                             say("So much of a number range interval in use is a warning")};
constexpr Threshold interval_warning_days{"interval_warning_days", 90, 0, 3650,
                                          say("An interval that runs out within so many days is a warning")};
constexpr Threshold interval_critical_days{
    "interval_critical_days", 14, 0, 3650,
    say("An interval that runs out, or a year that has none and begins, within so many days is critical")};
constexpr Threshold new_year_days{
    "new_year_days", 45, 0, 365,
    say("Next year's intervals are looked for from so many days before it begins")};

/// SAP's own warning counts if it comes earlier. One above a half was most likely meant as the share in use.
double warning_share(const IntervalUse& use, const Facts& facts) {
  const double own =
      use.object != nullptr && use.object->warning_share <= 0.5 ? use.object->warning_share : 0;
  return std::min(facts.thresholds[interval_warning_percent] / 100, 1 - own);
}

Message outlook_of(const IntervalUse& use, std::optional<std::int64_t> day) {
  if (!use.pace) return {};
  const std::int64_t days = std::llround(Days::of(use.pace_span).count);
  if (!use.days_left()) return say("No number was drawn in {days:# day|# days}.", days);
  Message words = use.is_pace_of_year
                      ? say("Since the year began, {pace:.1} were drawn a day.", *use.pace)
                      : say("Over {days:# day|# days}, {pace:.1} were drawn a day.", days, *use.pace);
  if (use.left() == 0) return words;
  return words.add(day ? say("At that pace it runs out on {day}.", Value::date(*day))
                       : say("At that pace it lasts for as long as it is valid."));
}

Message action_for(const IntervalUse& use, const Snapshot& data) {
  Message action =
      say("In SNRO, open the intervals of {object}. Agree with the application's owner to raise the upper "
          "limit, or to assign a new interval. Do not set the level back.",
          data.names[use.interval->object]);
  if (use.rolls())
    action.add(
        say("It may start again at its first number only if the documents with those numbers are gone."));
  if (!use.pace) action.add(say("If nothing draws from this interval any more, accept the finding."));
  return action;
}

std::optional<Finding> judge_interval(const IntervalUse& use, const Context& context) {
  const Facts& facts = context.facts;
  const Snapshot& data = context.data;
  const NumberInterval& interval = *use.interval;
  if (use.is_closed || (interval.used == 0 && !use.has_rolled)) return std::nullopt;
  const std::optional<std::int64_t> day = day_it_runs_out(use, facts);
  const auto ends_within = [&](double days) {
    return day && static_cast<double>(*day - data.local(context.now).day()) <= days;
  };
  const bool is_urgent = ends_within(facts.thresholds[interval_critical_days]);
  const bool is_soon = is_urgent || ends_within(facts.thresholds[interval_warning_days]);
  if (use.share() < warning_share(use, facts) && !is_soon && !use.has_rolled) return std::nullopt;
  // A pace of less than a week, which may be a weekend's, clears nothing.
  const bool lasts =
      !is_soon && !use.has_rolled &&
      (use.is_idle() || (use.days_left() && use.pace_span >= 6 * one_day && !ends_within(365)));

  const bool stops = is_urgent && !use.rolls() && !use.is_pace_of_year;
  Finding finding{rules::number_range_filling,
                  stops   ? Severity::critical
                  : lasts ? Severity::info
                          : Severity::warning,
                  data.text(interval.object)};
  finding.exact_subject = finding.subject + ' ' + interval_id(interval, data);
  const Message label = interval_label(interval, data);
  finding.summary = use.left() == 0
                        ? say("Interval {interval} is full.", label)
                        : say("Interval {interval} is {share} used, and has {left:# number|# numbers} left.",
                              label, Value::share(use.share()), count_of_numbers(use.left()));
  finding.summary.add(outlook_of(use, day));
  if (use.has_rolled) {
    finding.summary.add(say("It has started again at its first number."));
  } else if (use.rolls()) {
    finding.summary.add(say("When it is full, it starts again at its first number."));
  }
  if (use.has_fallen) finding.summary.add(say("Its level is lower than in an earlier export."));
  if (context.now - use.time > 2 * one_day)
    finding.summary.add(say("That is as of {day}.", Value::date(data.local(use.time).day())));
  finding.evidence = {{"interval", say("Interval"), finding.exact_subject},
                      {"used_share", say("Used"), Value::share(use.share())},
                      {"left", say("Numbers left"), count_of_numbers(use.left())},
                      {"per_day", say("Drawn a day"), when(use.pace.has_value(), use.pace.value_or(0))},
                      {"runs_out", say("Runs out on"), day ? Value::date(*day) : Value()}};
  finding.action = action_for(use, data);
  finding.impact = use.share() + (day ? 1e6 - static_cast<double>(*day) : 0);
  if (is_urgent || (use.left() == 0 && !use.rolls() && !lasts)) finding.to_do.what = say("numbers run out");
  return finding;
}

/// An object may have an interval in each of a thousand company codes.
void add_worst_intervals(std::vector<Finding> findings, Report& report) {
  constexpr std::size_t most = 20;
  std::sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tie(b.severity, b.impact, a.exact_subject) < std::tie(a.severity, a.impact, b.exact_subject);
  });
  if (findings.size() > most) {
    findings[most - 1].summary.add(
        say("{intervals:# more interval of this object is|# more intervals of this object are} filling up.",
            findings.size() - most));
    findings.resize(most);
  }
  for (Finding& finding : findings) report.findings.push_back(std::move(finding));
}

/// The intervals that end with `year`, are in use, and have no successor with numbers left.
std::map<std::string, std::vector<const IntervalUse*>> ending_with(std::int32_t year,
                                                                   const Context& context) {
  const Snapshot& data = context.data;
  const std::vector<IntervalUse>& uses = context.facts.get<NumberRanges>().uses;
  const std::vector<NumberInterval>& all = data.system.intervals;
  const auto unit_of = [](const NumberInterval& each) {
    return std::tuple(each.object, each.client, each.subobject);
  };
  // A rare document type rests for months, but a living company code draws some number in any month.
  std::set<std::tuple<Name, Name, Name>> alive;
  for (const IntervalUse& use : uses) {
    if (use.interval->used > 0 && use.interval->to_year >= year && !use.is_idle())
      alive.insert(unit_of(*use.interval));
  }
  std::map<std::string, std::vector<const IntervalUse*>> ending;
  for (const IntervalUse& use : uses) {
    const NumberInterval& its = *use.interval;
    if (its.to_year != year || its.used == 0 || !alive.contains(unit_of(its))) continue;
    const auto series = std::equal_range(
        all.begin(), all.end(), its,
        [](const NumberInterval& a, const NumberInterval& b) { return a.series() < b.series(); });
    const auto can_follow = [&](const NumberInterval& each) {
      return (each.to_year == 0 || each.to_year > year) && (each.size == 0 || each.used < each.size);
    };
    if (std::none_of(series.first, series.second, can_follow)) ending[data.text(its.object)].push_back(&use);
  }
  return ending;
}

void check_next_year(const Context& context, Report& report) {
  // Later, an interval that still lacks its successor is one that nobody needs.
  constexpr std::int64_t days_into_year = 14;
  const Snapshot& data = context.data;
  if (!context.now) return;
  const std::int64_t today = data.local(context.now).day();
  const std::int32_t year = calendar_date(today - days_into_year).year;
  const std::int64_t days_left = day_number({year + 1, 1, 1}) - today;
  if (static_cast<double>(days_left) > context.facts.thresholds[new_year_days]) return;
  const bool is_near = static_cast<double>(days_left) <= context.facts.thresholds[interval_critical_days];
  const Value next = Value::id(year + 1);
  bool is_open = false;
  for (const auto& [object, uses] : ending_with(year, context)) {
    std::vector<std::string> lacking;
    bool is_drawn_from = false;
    for (const IntervalUse* use : uses) {
      const InputFile& file = data.inputs[use->interval->input];
      // The intervals may have been added since an older export. One client's export has all its years.
      Coverage claim = file.claim;
      claim.limits.erase(Coverage::Limit::client);
      if (!claim.proves_absence() || !file.tally.rejected.empty() ||
          context.now - use->time > one_week + one_day) {
        is_open = true;
        continue;
      }
      lacking.push_back(interval_id(*use->interval, data));
      is_drawn_from = is_drawn_from || (use->watched > 0 && use->days_left());
    }
    if (lacking.empty()) continue;
    std::sort(lacking.begin(), lacking.end());
    Finding finding{rules::number_range_filling,
                    is_near && is_drawn_from ? Severity::critical : Severity::warning,
                    object,
                    say("{intervals:# interval that is|# intervals that are} in use {intervals:has|have} no "
                        "successor for the year {year}: {examples}.",
                        lacking.size(), next, listed(lacking, 3)),
                    {{"missing_year", say("Year without an interval"), next},
                     {"intervals", say("Intervals"), listed(lacking, 50)}},
                    say("Have the application's owner create the intervals of {object} for {year} in SNRO, "
                        "before the first document of that fiscal year is posted.",
                        object, next)};
    finding.exact_subject = object + ' ' + std::to_string(year + 1);
    finding.impact = 1e6 - static_cast<double>(today + days_left);
    if (is_near) finding.to_do.what = say("no interval");
    report.findings.push_back(std::move(finding));
  }
  if (is_open)
    report.gaps.push_back({say("Does each number range have an interval for {year}? Some have none in this "
                               "export, which may be old or a selection.",
                               next),
                           "NRIV",
                           either(say("Run the extractor, or export NRIV whole and add --whole NRIV."),
                                  say("Run the extractor, or export NRIV whole and mark it as whole."))});
}

}  // namespace

/// An interval of NRIV is `interval_warning_percent` used, or has passed the warning level of its object, or
/// runs out within `interval_warning_days`. The finding is critical if a history shows that it runs out
/// within `interval_critical_days`, unless it starts again when it is full. It is a note if the interval
/// lasts for over a year, or has not moved for four weeks. From `new_year_days` before a new year, an
/// interval in use that has no successor is a finding too. See number ranges.
const Rule rules::number_range_filling{.id = "number_range.filling",
                                       .title = say("Number range is running out"),
                                       .area = "number_ranges",
                                       .owner = say("Basis, with the application's owner"),
                                       .thresholds = {&interval_warning_percent, &interval_warning_days,
                                                      &interval_critical_days, &new_year_days},
                                       .manual =
                                           "An interval is nearly full, runs out soon, or has no successor "
                                           "for next year. See [Number ranges](number-ranges.md)."};

void checks::number_range_filling(const Context& context, Report& report) {
  std::map<std::string, std::vector<Finding>> by_object;
  for (const IntervalUse& use : context.facts.get<NumberRanges>().uses) {
    if (std::optional<Finding> finding = judge_interval(use, context))
      by_object[context.data.text(use.interval->object)].push_back(std::move(*finding));
  }
  for (auto& [object, findings] : by_object) add_worst_intervals(std::move(findings), report);
  check_next_year(context, report);
}

}  // namespace basiscope
