#include "spool/analyse.hpp"

#include "analysis/compression.hpp"
#include "analysis/unjudged_rows.hpp"
#include "checks/spool.hpp"
#include "facts/observed_retention.hpp"
#include "options/options.hpp"
#include "spool/breakdowns.hpp"

namespace basiscope {
namespace {

template <class Record>
bool passes(const Record& record, const VolumeFilter& filter, const Names& names) {
  return matches_any(filter.users, names[record.owner]) &&
         matches_any(filter.clients, names[record.client]) && filter.has_time(record.created);
}

SpoolInventory filtered(SpoolInventory inventory, const VolumeFilter& filter, const Names& names) {
  std::erase_if(inventory.requests,
                [&](const RequestEntry& each) { return !passes(*each.request, filter, names); });
  std::erase_if(inventory.objects,
                [&](const ObjectEntry& each) { return !passes(*each.object, filter, names); });
  return inventory;
}

void add_spool_totals(const Context& context, const SpoolInventory& inventory, Report& report) {
  const Snapshot& data = context.data;
  const auto add = [&](NamedValue fact, Metric::Rank rank = Metric::Rank::detail) {
    report.metrics.push_back({std::move(fact), spool_section, rank});
  };
  if (data.has_spool()) {
    Amount requests;
    for (const RequestEntry& entry : inventory.requests) requests += entry.volume();
    add({"spool.requests", say("Spool requests"), requests.rows}, Metric::Rank::headline);
  }
  if (!data.has(TableId::temse)) return;
  add({"spool.bytes", say("Spool size"), inventory.of(TemseKind::spool).bytes}, Metric::Rank::headline);
  if (const auto note = note_on_compression(data, "TST03", inventory.of(TemseKind::spool).bytes))
    report.assumptions.push_back(*note);
  add({"joblogs.bytes", say("Job logs in TemSe"), inventory.of(TemseKind::job_log).bytes});
  add({"temse.other_bytes", say("Other TemSe objects"), inventory.of(TemseKind::other).bytes});
  if (!data.has(TableId::temse, "DSTOTYP")) return;
  Bytes database;
  Bytes files;
  for (const ObjectEntry& entry : inventory.objects) {
    if (entry.object->storage == TemseObject::Storage::database) database += entry.object->size;
    if (entry.object->storage == TemseObject::Storage::file) files += entry.object->size;
  }
  add({"temse.database_bytes", say("TemSe in the database"), database});
  add({"temse.file_bytes", say("TemSe in files"), files});
}

void check_filter_columns(const Snapshot& data, const VolumeFilter& filter) {
  for (const TableId table : {TableId::spool, TableId::spool_list, TableId::temse}) {
    if (!data.has(table)) continue;
    const auto column = [&](std::string_view field) {
      return say("{field} of {table}", field, spec_of(table).name);
    };
    const char* const user = table == TableId::temse ? "DCREATER" : "RQOWNER";
    const char* const client = table == TableId::temse ? "DCLIENT" : "RQCLIENT";
    need_column(options::user, filter.users, data.has(table, user), column(user));
    need_column(options::client, filter.clients, data.has(table, client), column(client));
    if (table == TableId::temse) need_time_column(filter, data.has(table, "DCRETIME"), column("DCRETIME"));
  }
}

void add_spool_limits(const Facts& facts, Report& report) {
  const Snapshot& data = facts.data;
  if (!data.has(TableId::spool))
    report.gaps.push_back(
        gap(say("How many spool requests are there in all, and which have expired?"), TableId::spool));
  if (!data.has(TableId::temse))
    report.gaps.push_back(gap(say("How much space do spool and job logs take?"), TableId::temse));
  if (data.has_spool() && !(data.has(TableId::jobs) &&
                            (data.has(TableId::steps, "LISTIDENT") || data.has(TableId::spool_links)))) {
    report.gaps.push_back(
        gap(say("Which jobs write the spool?"), TableId::steps, say("LISTIDENT, together with TBTCO")));
  }
  if (data.has(TableId::spool_list) && !data.has(TableId::spool)) {
    report.assumptions.emplace_back(
        say("The SP01 list is taken to hold the requests of all users and clients. If it does not, more "
            "spool numbers are in use."));
  }
  std::int64_t in_tables = 0;
  for (const JobRun& run : facts.present_runs()) in_tables += run.log_in_table ? 1 : 0;
  if (in_tables > 0 && data.has(TableId::temse)) {
    report.assumptions.push_back(
        say("The logs of {jobs:# job|# jobs} are in TBTCJOBLOG0 to 9, and not part of the TemSe sizes.",
            in_tables));
  }
}

}  // namespace

void analyse_spool(const Context& context, const VolumeFilter& filter, Report& report) {
  check_filter_columns(context.data, filter);
  add_spool_limits(context.facts, report);
  if (!context.data.has_spool() && !context.data.has(TableId::temse)) return;

  std::optional<SpoolInventory> selected;
  if (filter.active()) selected = filtered(context.facts.get<SpoolInventory>(), filter, context.data.names);
  const SpoolInventory& inventory = selected ? *selected : context.facts.get<SpoolInventory>();
  report.scrutiny.note_matches(std::ssize(inventory.requests) + std::ssize(inventory.objects));
  add_spool_totals(context, inventory, report);
  SpoolCase spool{context, inventory};
  if (context.data.has_spool() && !filter.active()) {
    spool.range.emplace(context).report_to(report);
    report.scrutiny.note_check(!context.data.spool.empty());
    note_selection(context.data, TableId::spool, report);
    if (const ObservedRetention* retention = observed_retention(context.facts, Area::spool)) {
      report.metrics.push_back(
          {{"spool.retention_days", say("Spool retention seen"), retention->typical}, spool_section});
    }
  }
  for (SpoolCheck* check : checks::of_spool) check(spool, report);
  add_breakdowns(context, inventory, report);
}

}  // namespace basiscope
