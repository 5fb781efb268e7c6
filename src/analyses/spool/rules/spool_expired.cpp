#include "analysis/caution.hpp"
#include "checks/spool.hpp"
#include "facts/observed_retention.hpp"
#include "rules/spool.hpp"

namespace basiscope {
namespace {

constexpr Threshold expired_grace_days{"expired_grace_days", 7, 0, 36'500,
                                       say("A spool request should be gone this long after its expiry")};

}  // namespace

const Rule rules::spool_expired{.id = "spool.expired",
                                .title = say("Expired spool requests remain"),
                                .area = "spool",
                                .link = {say("Open the spool"), "report/spool"},
                                .thresholds = {&expired_grace_days},
                                .manual =
                                    "At least a tenth of the spool requests expired more than "
                                    "`expired_grace_days` ago. The check needs the column RQDELTIME."};

void checks::spool_expired(const SpoolCase& spool, Report& report) {
  constexpr double notable_share = 0.1;
  const Context& context = spool.context;
  const SpoolInventory& inventory = spool.inventory;
  if (!context.data.has(TableId::spool, "RQDELTIME")) return;
  Amount all;
  Amount expired;
  Amount long_expired;
  Amount never_expiring;
  const UtcTime seen = context.data.coverage(TableId::spool).seen_at(context.now);
  const Days grace{context.facts.thresholds[expired_grace_days]};
  for (const RequestEntry& entry : inventory.requests) {
    const UtcTime expires = entry.request->expires;
    all += entry.volume();
    if (is_kept_for_ever(*entry.request)) never_expiring += entry.volume();
    if (expires && expires < context.now) expired += entry.volume();
    if (expires && seen - expires > grace.seconds()) long_expired += entry.volume();
  }
  report.metrics.push_back(
      {{"spool.expired_requests", say("Requests past their expiry"), expired.rows}, spool_section});
  report.metrics.push_back(
      {{"spool.expired_bytes", say("Size of expired requests"), when(inventory.sized, expired.bytes)},
       spool_section});
  report.metrics.push_back(
      {{"spool.kept_for_ever", say("Requests that never expire"), never_expiring.rows}, spool_section});
  if (ratio(long_expired.rows, all.rows) < notable_share) return;
  Finding finding{rules::spool_expired, Severity::warning, "TSP01"};
  finding.summary =
      say("{expired} of {all:# spool request|# spool requests} expired more than {grace} ago and are still "
          "there.",
          long_expired.rows, all.rows, grace);
  finding.evidence = {{"requests", say("Long expired"), long_expired.rows},
                      {"bytes", say("Their size"), when(inventory.sized, long_expired.bytes)},
                      {"expired", say("Expired in all"), expired.rows}};
  finding.action =
      say("Expiry only allows deletion. Check in SM37 that RSPO1041 runs daily, and which requests its "
          "variant selects. Ask the owners first whether audit needs any of them.");
  finding.action.add(caution_for(Area::spool, context.facts));
  finding.chart = "spool_by_day";
  report.findings.push_back(std::move(finding));
}

}  // namespace basiscope
