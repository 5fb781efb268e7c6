#include "spool/number_range.hpp"

#include <cmath>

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

RangeUse::RangeUse(const Context& context)
    : SpoolNumbers(spool_numbers(context.data)), per_day(requests_per_day(context.data, context.now)) {
  constexpr double furthest_days = 50 * 365;
  if (!per_day || at_least) return;
  if (const double days = static_cast<double>(std::max<std::int64_t>(0, size - used)) / *per_day;
      days < furthest_days) {
    days_left = days;
    runs_out = Value::date(context.data.local(context.now + Days{days}.seconds()).day());
  }
}

std::vector<NamedValue> RangeUse::figures() const {
  return {
      {"range_used", at_least ? say("Spool numbers in use, at most") : say("Spool numbers in use"),
       Value::share(share)},
      {"range_size", at_least ? say("Numbers in the range, at least") : say("Numbers in the range"), size},
      {"range_runs_out", say("Numbers run out if nothing is deleted"), runs_out},
      {"requests_per_day", say("New requests a day"),
       when(per_day.has_value(), std::round(per_day.value_or(0) * 10) / 10)}};
}

void RangeUse::report_to(Report& report) const {
  const Metric::Basis basis = measured ? Metric::Basis::measured : Metric::Basis::assumed;
  for (const NamedValue& fact : figures()) {
    report.metrics.push_back({{"spool." + fact.key, fact.label, fact.value},
                              spool_section,
                              fact.key == "range_used" ? Metric::Rank::headline : Metric::Rank::detail,
                              fact.key == "requests_per_day" ? Metric::Basis::measured : basis});
  }
  if (measured) return;
  report.gaps.push_back(gap(say("How large is the spool number range?"), TableId::number_ranges));
  report.assumptions.emplace_back(at_least
                                      ? say("Spool numbers above 32,000 are in use, so the range is not the "
                                            "default. Its size is taken as a lower bound from the requests.")
                                      : say("The spool number range is taken as 100 to 32,000, the default. "
                                            "That default is unconfirmed."));
}

}  // namespace basiscope
