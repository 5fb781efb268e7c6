#include "spool/leftovers.hpp"

#include <fmt/core.h>

#include <map>

#include "analysis/caution.hpp"
#include "facts/observed_retention.hpp"
#include "rules/spool.hpp"
#include "spool/breakdowns.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

void check_expired(const Context& context, const SpoolSettings& settings, const SpoolInventory& inventory,
                   Report& report) {
  constexpr double notable_share = 0.1;
  if (!context.data.has(TableId::spool, "RQDELTIME")) return;
  Amount all;
  Amount expired;
  Amount long_expired;
  Amount for_ever;
  const UtcTime seen = context.data.coverage(TableId::spool).seen_at(context.now);
  const Days grace{settings.expired_grace_days};
  for (const RequestEntry& entry : inventory.requests) {
    const UtcTime expires = entry.request->expires;
    all += entry.volume();
    if (is_kept_for_ever(*entry.request)) for_ever += entry.volume();
    if (expires && expires < context.now) expired += entry.volume();
    if (expires && seen - expires > grace.seconds()) long_expired += entry.volume();
  }
  report.metrics.push_back(
      {{"spool.expired_requests", say("Requests past their expiry"), expired.rows}, spool_section});
  report.metrics.push_back(
      {{"spool.expired_bytes", say("Size of expired requests"), when(inventory.sized, expired.bytes)},
       spool_section});
  report.metrics.push_back(
      {{"spool.kept_for_ever", say("Requests that never expire"), for_ever.rows}, spool_section});
  if (ratio(long_expired.rows, all.rows) < notable_share) return;
  report.findings.push_back(
      {rules::spool_expired,
       Severity::warning,
       "TSP01",
       fmt::format("{} of {} expired more than {} ago and are still there.", format_count(long_expired.rows),
                   counted(all.rows, "spool request"), format_days(grace)),
       {{"requests", say("Long expired"), long_expired.rows},
        {"bytes", say("Their size"), when(inventory.sized, long_expired.bytes)},
        {"expired", say("Expired in all"), expired.rows}},
       "Expiry only allows deletion. Check in SM37 that RSPO1041 runs daily, and which requests its variant "
       "selects. "
       "Ask the owners first whether audit needs any of them." +
           caution_for(Area::spool, context.facts),
       0,
       "spool_by_day"});
}

/// The times that one table's export covers. Only within them does a missing partner prove anything.
struct CoveredTime {
  UtcTime first = UtcTime::max();
  UtcTime last;

  void add(UtcTime time) {
    if (!time) return;
    first = std::min(first, time);
    last = std::max(last, time);
  }
};

struct Orphans {
  Orphans(CoveredTime partners, Seconds slack) : partners_(partners), slack_(slack) {}

  /// Rows newer than the partner's export, or without a date, are not judged.
  void add(UtcTime created, Amount volume, std::string name) {
    if (!created || !partners_.last || created > partners_.last - slack_) return;
    const bool is_older = created < partners_.first + slack_;
    (is_older ? older : within) += volume;
    if (!is_older || examples.size() < 3) examples.insert(examples.begin(), std::move(name));
    examples.resize(std::min<std::size_t>(examples.size(), 3));
  }

  Amount within;
  /// Older than every partner.
  Amount older;
  std::vector<std::string> examples;

 private:
  CoveredTime partners_;
  Seconds slack_;
};

struct OrphanKind {
  const char* key;
  const char* label;
  TableId partner;
  const char* action;
  bool sized;
};

/// A row without a partner is an orphan only if the partner's export is whole. SAP's standard jobs show that
/// only for the days that the export has.
void report_orphans(const OrphanKind& kind, const Orphans& orphans, const Snapshot& data, Report& report) {
  const Coverage& coverage = data.coverage(kind.partner);
  const std::string partner(spec_of(kind.partner).name);
  Amount proved = coverage.proves_absence() ? orphans.within : Amount();
  if (coverage.proves_absence() && coverage.proof != Coverage::Proof::standard_jobs) proved += orphans.older;
  Value rows = orphans.within.rows + orphans.older.rows;
  rows.is_bound = proved.rows < orphans.within.rows + orphans.older.rows;
  report.metrics.push_back({{fmt::format("spool.orphans.{}", kind.key), kind.label, rows}, spool_section});
  if (rows.is_bound)
    report.gaps.push_back(
        {fmt::format("{}: are they orphans, or did the export leave their partners out?", kind.label),
         partner, fmt::format("Export all of {0}, and say so with --whole {0}.", partner)});
  if (proved.rows == 0) return;
  report.findings.push_back({rules::spool_orphans,
                             Severity::info,
                             kind.label,
                             fmt::format("{}{} {} no partner in {}.", counted(proved.rows, "row"),
                                         kind.sized ? " (" + format_bytes(proved.bytes) + ")" : "",
                                         proved.rows == 1 ? "has" : "have", partner),
                             {{"rows", say("Rows"), proved.rows},
                              {"bytes", say("Size"), when(kind.sized, proved.bytes)},
                              {"older_rows", say("Older than the other export"), orphans.older.rows},
                              {"examples", say("Examples"), join(orphans.examples, ", ")}},
                             kind.action,
                             static_cast<double>(proved.rows)});
}

void check_orphans(const Context& context, const SpoolInventory& inventory, Report& report) {
  constexpr const char* consistency =
      "Confirm it with the consistency check in SP12, and let RSPO1043 run once a day. Never delete these "
      "rows with SQL.";
  const Snapshot& data = context.data;
  CoveredTime requests;
  CoveredTime objects;
  CoveredTime runs;
  for (const SpoolRequest& request : data.spool) requests.add(request.created);
  for (const TemseObject& object : data.temse) objects.add(object.created);
  for (const JobRun& run : context.facts.present_runs()) runs.add(run.start);

  // A stray date must not stretch what an export covers, and nor must a later selection.
  for (const auto& [covered, table] :
       {std::pair(&requests, TableId::spool), std::pair(&objects, TableId::temse),
        std::pair(&runs, TableId::jobs)}) {
    if (data.dates.contains(table)) covered->last = std::min(covered->last, data.dates.at(table).newest);
    if (const UtcTime until = data.coverage(table).until) covered->last = std::min(covered->last, until);
  }
  Orphans no_request(requests, 0);
  Orphans no_object(objects, 0);
  Orphans no_job(runs, data.zone.known() ? 0 : 14 * one_hour);
  bool logs_joined = false;
  for (const ObjectEntry& entry : inventory.objects) {
    logs_joined = logs_joined || (entry.kind == TemseKind::job_log && entry.referenced);
    if (entry.referenced || entry.kind == TemseKind::other || entry.object->counted) continue;
    (entry.kind == TemseKind::spool ? no_request : no_job)
        .add(entry.object->created, entry.volume(), data.text(entry.object->name));
  }
  for (const RequestEntry& entry : inventory.requests) {
    if (!entry.size && entry.request->number != 0)
      no_object.add(entry.request->created, entry.volume(), std::to_string(entry.request->number));
  }
  if (inventory.sized && data.has(TableId::spool))
    report_orphans({"objects", "Spool data without a request", TableId::spool, consistency, true}, no_request,
                   data, report);
  if (inventory.sized)
    report_orphans({"requests", "Spool requests without data", TableId::temse, consistency, false}, no_object,
                   data, report);
  if (logs_joined) {
    report_orphans(
        {"joblogs", "Job logs without a job", TableId::jobs,
         "Schedule RSTS0024 weekly in SM36. It deletes only the logs that have no job in the system.", true},
        no_job, data, report);
  }
}

void check_other_objects(const Context& context, const SpoolSettings& settings,
                         const SpoolInventory& inventory, Report& report) {
  constexpr Bytes notable{std::int64_t{1} << 20U};
  Bytes all;
  Amount other;
  std::map<std::string, Bytes> groups;
  for (const ObjectEntry& entry : inventory.objects) {
    all += entry.object->size;
    if (entry.kind != TemseKind::other) continue;
    other += entry.volume();
    groups[temse_group(context.data.names[entry.object->name])] += entry.object->size;
  }
  const double share = ratio(other.bytes.count, all.count);
  if (other.bytes < notable || share * 100 < settings.other_temse_percent) return;
  const auto& [largest, size] = *std::max_element(
      groups.begin(), groups.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  report.findings.push_back(
      {rules::spool_other_temse,
       Severity::info,
       "TST01",
       fmt::format("{} of TemSe ({}) is neither spool nor job logs, so spool clean-up will not remove it. "
                   "The largest part is {}* with {}.",
                   format_share(share), format_bytes(other.bytes), largest, format_bytes(size)),
       {{"rows", say("Rows"), other.rows},
        {"bytes", say("Size"), other.bytes},
        {"share", say("Share of TemSe"), Value::share(share)},
        {"largest", say("Largest kind"), largest}},
       say("Look at these objects in SP12, and agree their retention with the application that owns them. "
           "Never "
           "delete KONS objects: RSPO1043 uses them."),
       0,
       "temse_by_age"});
}

}  // namespace

void check_leftovers(const Context& context, const SpoolSettings& settings, const SpoolInventory& inventory,
                     Report& report) {
  check_expired(context, settings, inventory, report);
  check_orphans(context, inventory, report);
  check_other_objects(context, settings, inventory, report);
}

}  // namespace basiscope
