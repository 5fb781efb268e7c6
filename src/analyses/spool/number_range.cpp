#include "spool/number_range.hpp"

#include <fmt/core.h>

#include <cmath>

#include "analysis/caution.hpp"
#include "facts/clean_up_health.hpp"
#include "facts/spool_numbers.hpp"
#include "rules/spool.hpp"

namespace basiscope {
namespace {

/// Over the week up to the newest request, which clean-up has rarely reached. Nothing with under a day of
/// data.
std::optional<double> requests_per_day(const Snapshot& data, UtcTime now) {
  UtcTime newest;
  for (const SpoolRequest& request : data.spool) {
    if (request.created <= now + one_day) newest = std::max(newest, request.created);
  }
  UtcTime oldest = newest;
  std::int64_t recent = 0;
  for (const SpoolRequest& request : data.spool) {
    if (!request.created || request.created > newest) continue;
    oldest = std::min(oldest, request.created);
    if (newest - request.created < one_week) recent += request.weight;
  }
  const Seconds span = std::min(newest - oldest, one_week);
  return span < one_day ? std::nullopt : std::optional(static_cast<double>(recent) / Days::of(span).count);
}

}  // namespace

void check_number_range(const Context& context, const SpoolSettings& settings, Report& report) {
  constexpr double furthest_days = 50 * 365;
  const SpoolNumbers range = spool_numbers(context.data);
  const std::int64_t used = range.used;
  const double share = ratio(used, range.size);
  const std::optional<double> rate = requests_per_day(context.data, context.now);
  const double days_left =
      rate ? static_cast<double>(std::max<std::int64_t>(0, range.size - used)) / *rate : furthest_days;
  const Value runs_out =
      when(days_left < furthest_days && !range.at_least,
           Value::date(
               context.data.local(context.now + Days{std::min(days_left, furthest_days)}.seconds()).day()));

  const Metric::Basis basis = range.measured ? Metric::Basis::measured : Metric::Basis::assumed;
  const std::vector<NamedValue> facts{
      {"range_used", range.at_least ? "Spool numbers in use, at most" : "Spool numbers in use",
       Value::share(share)},
      {"range_size", range.at_least ? "Numbers in the range, at least" : "Numbers in the range", range.size},
      {"range_runs_out", say("Numbers run out if nothing is deleted"), runs_out},
      {"requests_per_day", say("New requests a day"),
       when(rate.has_value(), std::round(rate.value_or(0) * 10) / 10)}};
  for (const NamedValue& fact : facts) {
    report.metrics.push_back({{"spool." + fact.key, fact.label, fact.value},
                              spool_section,
                              fact.key == "range_used" ? Metric::Rank::headline : Metric::Rank::detail,
                              fact.key == "requests_per_day" ? Metric::Basis::measured : basis});
  }
  if (!range.measured) {
    report.gaps.push_back(gap("How large is the spool number range?", TableId::number_ranges));
    report.assumptions.emplace_back(
        range.at_least
            ? "Spool numbers above 32,000 are in use, so the range is not the default. Its size is taken as "
              "a lower bound from the requests."
            : "The spool number range is taken as 100 to 32,000, the default. That default is unconfirmed.");
  }

  const ProgramHealth* const clean_up = context.facts.get<CleanUpHealth>().of(Area::spool);
  const bool broken = clean_up_is_broken(context.facts, Area::spool) ||
                      (clean_up != nullptr && clean_up->state == ProgramHealth::State::ineffective);
  const bool soon = broken && !runs_out.empty() && days_left <= settings.range_horizon_days;
  if (share * 100 < settings.range_warning_percent && !soon) return;
  const bool critical =
      !range.at_least && (share * 100 >= settings.range_critical_percent || (soon && days_left <= 7));
  Finding finding{rules::spool_number_range, critical ? Severity::critical : Severity::warning, "SPO_NUM"};
  finding.summary =
      range.at_least
          ? fmt::format("{} hold up to {} of the spool numbers. The size of the range was not exported.",
                        counted(used, "request"), format_share(share))
          : fmt::format("{} of {} spool numbers are in use ({}){}.", format_count(used),
                        format_count(range.size), format_share(share),
                        range.measured ? "" : ", if the range is the default");
  if (!runs_out.empty())
    finding.summary += fmt::format(" If nothing is deleted, they run out on {}.", runs_out.display());
  finding.evidence = facts;
  finding.evidence.push_back({"requests", say("Spool requests"), used});
  finding.evidence.push_back(
      {"range_source", say("Size of the range from"), range.measured ? "NRIV" : "An assumption"});
  finding.action =
      fmt::format(
          "{}{} Or widen interval 01 of number range SPO_NUM in client 000 (SNRO); SAP advises at most "
          "999,999. "
          "When it is full, programs that print end with SPOOL_INTERNAL_ERROR.",
          range.measured ? "" : "Check the interval in NRIV first. ",
          broken ? "Get the spool clean-up (RSPO1041) working, and run it once now."
                 : "Keep requests for fewer days; the retention plan gives the values for RSPO1041.") +
      caution_for(Area::spool, context.facts);
  finding.chart = "spool_by_day";
  report.findings.push_back(std::move(finding));
}

}  // namespace basiscope
