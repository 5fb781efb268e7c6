#include "analysis/unjudged_rows.hpp"
#include "checks/spool.hpp"
#include "rules/spool.hpp"

namespace basiscope {
namespace {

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
  std::string key;
  Phrase label;
  TableId partner;
  Phrase action;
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
  report.metrics.push_back({{"spool.orphans." + kind.key, kind.label, rows}, spool_section});
  if (rows.is_bound)
    report.gaps.push_back(
        {say("{kind}: are they orphans, or did the export leave their partners out?", kind.label), partner,
         say("Export all of {table}, and say so with {whole}.", partner, whole_setting(kind.partner))});
  if (proved.rows == 0) return;
  report.findings.push_back(
      {rules::spool_orphans,
       Severity::info,
       {},
       kind.sized ? say("{rows:# row|# rows} ({size}) {rows:has|have} no partner in {table}.", proved.rows,
                        proved.bytes, partner)
                  : say("{rows:# row has|# rows have} no partner in {table}.", proved.rows, partner),
       {{"rows", say("Rows"), proved.rows},
        {"bytes", say("Size"), when(kind.sized, proved.bytes)},
        {"older_rows", say("Older than the other export"), orphans.older.rows},
        {"examples", say("Examples"), listed(orphans.examples)}},
       kind.action,
       static_cast<double>(proved.rows)});
  report.findings.back().word_subject(kind.label);
}

}  // namespace

/// This note counts spool data that has no request, requests that have no data, and job logs that have no
/// job. Only a whole export of the other table can show that a partner is missing. Rows that are newer than
/// that export are not judged.
const Rule rules::spool_orphans{.id = "spool.orphans",
                                .title = say("Orphaned entries"),
                                .area = "spool",
                                .link = {say("Open the spool"), "report/spool"},
                                .manual =
                                    "This note counts spool data without a request, requests without data, "
                                    "and job logs without a job. It needs [whole](coverage.md) exports."};

void checks::spool_orphans(const SpoolCase& spool, Report& report) {
  constexpr Phrase consistency =
      say("Confirm it with the consistency check in SP12, and let RSPO1043 run once a day. Never delete "
          "these rows with SQL.");
  constexpr Phrase delete_logs =
      say("Schedule RSTS0024 weekly in SM36. It deletes only the logs that have no job in the system.");
  const Snapshot& data = spool.context.data;
  const SpoolInventory& inventory = spool.inventory;
  CoveredTime requests;
  CoveredTime objects;
  CoveredTime runs;
  for (const SpoolRequest& request : data.spool) requests.add(request.created);
  for (const TemseObject& object : data.temse) objects.add(object.created);
  for (const JobRun& run : spool.context.facts.present_runs()) runs.add(run.start);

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
    report_orphans({"objects", say("Spool data without a request"), TableId::spool, consistency, true},
                   no_request, data, report);
  if (inventory.sized)
    report_orphans({"requests", say("Spool requests without data"), TableId::temse, consistency, false},
                   no_object, data, report);
  if (logs_joined)
    report_orphans({"joblogs", say("Job logs without a job"), TableId::jobs, delete_logs, true}, no_job, data,
                   report);
}

}  // namespace basiscope
