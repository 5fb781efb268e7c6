#include "analysis/caution.hpp"
#include "checks/spool.hpp"
#include "facts/clean_up_health.hpp"
#include "rules/spool.hpp"

namespace basiscope {
namespace {

constexpr Threshold range_warning_percent{"range_warning_percent", 80, 0, 100,
                                          say("So much of the spool number range in use is a warning")};
constexpr Threshold range_critical_percent{"range_critical_percent", 90, 0, 100,
                                           say("So much of the spool number range in use is critical")};
constexpr Threshold range_horizon_days{
    "range_horizon_days", 30, 0, 36'500,
    say("With broken spool clean-up, warn if the numbers run out within so many days")};

Message state_of(const RangeUse& range) {
  const Value share = Value::share(range.share);
  if (range.at_least)
    return say(
        "{used:# request|# requests} hold up to {share} of the spool numbers. The size of the range was not "
        "exported.",
        range.used, share);
  if (range.measured)
    return say("{used} of {size} spool numbers are in use ({share}).", range.used, range.size, share);
  return say("{used} of {size} spool numbers are in use ({share}), if the range is the default.", range.used,
             range.size, share);
}

}  // namespace

/// The requests in TSP01 take at least `range_warning_percent` of the number range SPO_NUM. The finding is
/// critical from `range_critical_percent`. If the spool clean-up is broken, it is also raised when the
/// numbers run out within `range_horizon_days`, and is critical within 7 days. That day assumes the rate of
/// the last week, and that nothing is deleted. The finding is never critical if only a lower bound is known
/// for the size of the range.
const Rule rules::spool_number_range{
    .id = "spool.number_range",
    .title = say("Spool numbers are running out"),
    .area = "spool",
    .link = {say("Open the spool"), "report/spool"},
    .thresholds = {&range_warning_percent, &range_critical_percent, &range_horizon_days},
    .manual =
        "Spool requests take `range_warning_percent` of the number range SPO_NUM. If the spool clean-up is "
        "broken, it also warns when the numbers run out within `range_horizon_days`."};

void checks::spool_number_range(const SpoolCase& spool, Report& report) {
  if (!spool.range) return;
  const RangeUse& range = *spool.range;
  const Facts& facts = spool.context.facts;
  const ProgramHealth* const clean_up = facts.get<CleanUpHealth>().of(Area::spool);
  const bool broken = clean_up_is_broken(facts, Area::spool) ||
                      (clean_up != nullptr && clean_up->state == ProgramHealth::State::ineffective);
  const bool soon = broken && range.days_left && range.days_left <= facts.thresholds[range_horizon_days];
  const double least =
      std::min(facts.thresholds[range_warning_percent], facts.thresholds[range_critical_percent]);
  if (range.share * 100 < least && !soon) return;
  const bool critical = !range.at_least && (range.share * 100 >= facts.thresholds[range_critical_percent] ||
                                            (soon && range.days_left <= 7));
  Finding finding{rules::spool_number_range, critical ? Severity::critical : Severity::warning, "SPO_NUM",
                  state_of(range), range.figures()};
  if (range.days_left)
    finding.summary.add(say("If nothing is deleted, they run out on {day}.", range.runs_out));
  finding.evidence.push_back({"requests", say("Spool requests"), range.used});
  finding.evidence.push_back(
      {"range_source", say("Size of the range from"), range.measured ? Value("NRIV") : say("An assumption")});
  if (!range.measured) finding.action = say("Check the interval in NRIV first.");
  finding.action
      .add(broken ? say("Get the spool clean-up (RSPO1041) working, and run it once now.")
                  : say("Keep requests for fewer days; the retention plan gives the values for RSPO1041."))
      .add(say("Or widen interval 01 of number range SPO_NUM in client 000 (SNRO); SAP advises at most "
               "999,999. When it is full, programs that print end with SPOOL_INTERNAL_ERROR."))
      .add(caution_for(Area::spool, facts));
  finding.chart = "spool_by_day";
  report.findings.push_back(std::move(finding));
}

}  // namespace basiscope
