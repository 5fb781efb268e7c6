#include "spool/leftovers.hpp"

#include <fmt/core.h>

#include <map>

#include "analysis/caution.hpp"
#include "facts/observed_retention.hpp"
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
  const Days grace{settings.expired_grace_days};
  for (const RequestEntry& entry : inventory.requests) {
    const UtcTime expires = entry.request->expires;
    all += entry.volume();
    if (is_kept_for_ever(*entry.request)) for_ever += entry.volume();
    if (expires && expires < context.now) expired += entry.volume();
    if (expires && context.now - expires > grace.seconds()) long_expired += entry.volume();
  }
  report.metrics.push_back(
      {{"spool.expired_requests", "Requests past their expiry", expired.rows}, spool_section});
  report.metrics.push_back(
      {{"spool.expired_bytes", "Size of expired requests", when(inventory.sized, expired.bytes)},
       spool_section});
  report.metrics.push_back(
      {{"spool.kept_for_ever", "Requests that never expire", for_ever.rows}, spool_section});
  if (ratio(long_expired.rows, all.rows) < notable_share) return;
  report.findings.push_back(
      {rules::spool_expired,
       Severity::warning,
       "TSP01",
       fmt::format("{} of {} expired more than {} ago and are still there.", format_count(long_expired.rows),
                   counted(all.rows, "spool request"), format_days(grace)),
       {{"requests", "Long expired", long_expired.rows},
        {"bytes", "Their size", when(inventory.sized, long_expired.bytes)},
        {"expired", "Expired in all", expired.rows}},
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
    (created < partners_.first + slack_ ? older : within) += volume;
    if (examples.size() < 3) examples.push_back(std::move(name));
  }

  Amount within;
  /// Older than every partner: orphans only if the other table was exported whole.
  Amount older;
  std::vector<std::string> examples;

 private:
  CoveredTime partners_;
  Seconds slack_;
};

struct OrphanKind {
  const char* key;
  const char* label;
  const char* partner;
  const char* action;
  bool sized;
};

void report_orphans(const OrphanKind& kind, const Orphans& orphans, Report& report) {
  Amount all = orphans.within;
  all += orphans.older;
  report.metrics.push_back({{fmt::format("spool.orphans.{}", kind.key), kind.label, all.rows},
                            spool_section,
                            Metric::Rank::detail,
                            orphans.older.rows > 0 ? Metric::Basis::assumed : Metric::Basis::measured});
  if (all.rows == 0) return;
  std::string summary = fmt::format("{}{} no partner in {}.", counted(all.rows, "row"),
                                    kind.sized ? " (" + format_bytes(all.bytes) + ")" : "", kind.partner);
  summary.insert(summary.find(" no partner"), all.rows == 1 ? " has" : " have");
  if (orphans.older.rows > 0) {
    summary += fmt::format(
        " {} of them lie at or before the start of that export, and count only if {} was exported whole.",
        format_count(orphans.older.rows), kind.partner);
  }
  report.findings.push_back({rules::spool_orphans,
                             Severity::info,
                             kind.label,
                             summary,
                             {{"rows", "Rows", all.rows},
                              {"bytes", "Size", when(kind.sized, all.bytes)},
                              {"older_rows", "Older than the other export", orphans.older.rows},
                              {"examples", "Examples", join(orphans.examples, ", ")}},
                             kind.action,
                             static_cast<double>(all.rows)});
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

  // A stray date must not stretch what an export covers.
  for (const auto& [covered, table] :
       {std::pair(&requests, TableId::spool), std::pair(&objects, TableId::temse)}) {
    if (data.dates.contains(table)) covered->last = data.dates.at(table).newest;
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
  if (inventory.sized && data.has(TableId::spool) && !data.lacks_rows(TableId::spool)) {
    report_orphans({"objects", "Spool data without a request", "TSP01", consistency, true}, no_request,
                   report);
  }
  if (inventory.sized && !data.lacks_rows(TableId::temse)) {
    report_orphans({"requests", "Spool requests without data", "TST01", consistency, false}, no_object,
                   report);
  }
  if (logs_joined && !data.lacks_rows(TableId::jobs)) {
    report_orphans(
        {"joblogs", "Job logs without a job", "TBTCO",
         "Schedule RSTS0024 weekly in SM36. It deletes only the logs that have no job in the system.", true},
        no_job, report);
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
       {{"rows", "Rows", other.rows},
        {"bytes", "Size", other.bytes},
        {"share", "Share of TemSe", Value::share(share)},
        {"largest", "Largest kind", largest}},
       "Look at these objects in SP12, and agree their retention with the application that owns them. Never "
       "delete KONS objects: RSPO1043 uses them.",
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
