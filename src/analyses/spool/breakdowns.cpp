#include "spool/breakdowns.hpp"

#include <functional>
#include <map>

#include "util/text.hpp"

namespace basiscope {
namespace {

using Amounts = std::map<std::string, Amount>;

void add_ranking(Table table, const Amounts& volumes, bool sized, const Context& context, Report& report) {
  std::vector<std::pair<std::string, Amount>> ranked(volumes.begin(), volumes.end());
  Amount all;
  for (const auto& [name, volume] : ranked) all += volume;
  keep_first(ranked, context.row_limit, table, [](const auto& a, const auto& b) {
    return std::tie(b.second.bytes, b.second.rows, a.first) <
           std::tie(a.second.bytes, a.second.rows, b.first);
  });
  table.columns.push_back({"bytes", say("Size"), Unit::bytes});
  table.columns.push_back({"share", sized ? "Share of size" : "Share", Unit::share});
  for (const auto& [name, volume] : ranked) {
    table.rows.push_back(
        {name, volume.rows, when(sized, volume.bytes),
         Value::share(sized ? ratio(volume.bytes.count, all.bytes.count) : ratio(volume.rows, all.rows))});
  }
  report.add(std::move(table));
}

void add_request_rankings(const Context& context, const SpoolInventory& inventory, Report& report) {
  const auto add = [&](const std::string& key, const std::string& label, const std::string& none,
                       const std::string& note, const std::function<Name(const RequestEntry&)>& group_of) {
    Amounts volumes;
    for (const RequestEntry& entry : inventory.requests) {
      const Name group = group_of(entry);
      volumes[group == Name::none ? none : context.data.text(group)] += entry.volume();
    }
    if (volumes.size() == 1 && volumes.contains(none)) return;
    add_ranking({"spool_by_" + key,
                 spool_section,
                 "Spool by " + key,
                 {{key, label}, {"requests", say("Requests"), Unit::count}},
                 note},
                volumes, inventory.sized, context, report);
  };
  add("job", "Job", "(no job found)",
      "A request belongs to a job if a step names its number and it was created during the run.",
      [](const RequestEntry& entry) { return entry.job; });
  add("program", "Program", "(not known)",
      "The step's program; where there is no step, RQ2NAME, which often holds the start of its name.",
      [](const RequestEntry& entry) {
        return entry.program != Name::none ? entry.program : entry.request->suffix;
      });
  add("owner", "Owner", "(not known)", "", [](const RequestEntry& entry) { return entry.request->owner; });
}

void add_logs_by_job(const Context& context, const SpoolInventory& inventory, Report& report) {
  Amounts volumes;
  bool any = false;
  for (const ObjectEntry& entry : inventory.objects) {
    if (entry.kind != TemseKind::job_log) continue;
    volumes[entry.referenced ? context.data.text(entry.job) : "(no job found)"] += entry.volume();
    any = any || entry.referenced;
  }
  if (!any) return;
  add_ranking({"joblogs_by_job",
               spool_section,
               say("Job logs by job"),
               {{"job", say("Job")}, {"rows", say("TemSe rows"), Unit::count}}},
              volumes, true, context, report);
}

void add_temse_by_kind(const Context& context, const SpoolInventory& inventory, Report& report) {
  struct Kind {
    Amount all;
    std::array<Bytes, 3> by_storage;
  };
  std::map<std::string, Kind> kinds;
  for (const ObjectEntry& entry : inventory.objects) {
    Kind& kind = kinds[temse_group(context.data.names[entry.object->name])];
    kind.all += entry.volume();
    kind.by_storage[static_cast<std::size_t>(entry.object->storage)] += entry.object->size;
  }
  Table table{"temse",
              spool_section,
              say("TemSe by kind and storage"),
              {{"kind", say("Kind")},
               {"rows", say("Rows"), Unit::count},
               {"bytes", say("Size"), Unit::bytes},
               {"database_bytes", say("In the database"), Unit::bytes},
               {"file_bytes", say("In files"), Unit::bytes},
               {"removed_by", say("Removed by")}},
              say("Deleting rows usually frees no disk until the database has reorganised the table.")};
  std::vector<std::pair<std::string, Kind>> ranked(kinds.begin(), kinds.end());
  keep_first(ranked, context.row_limit, table, [](const auto& a, const auto& b) {
    return std::tie(b.second.all.bytes, a.first) < std::tie(a.second.all.bytes, b.first);
  });
  const std::map<std::string, const char*> removers{{"SPOOL", "RSPO1041 or RSPO0041"},
                                                    {"JOBLG", "RSBTCDEL2, with the job"},
                                                    {"KONS", "Never delete it: RSPO1043 uses it"}};
  const bool placed = context.data.has(TableId::temse, "DSTOTYP");
  for (const auto& [name, kind] : ranked) {
    table.rows.push_back({name, kind.all.rows, kind.all.bytes, when(placed, kind.by_storage[1]),
                          when(placed, kind.by_storage[2]),
                          removers.contains(name) ? removers.at(name) : "Not by spool clean-up"});
  }
  report.add(std::move(table));
}

void add_ages(const Context& context, const SpoolInventory& inventory, Report& report) {
  constexpr std::array<std::pair<Seconds, const char*>, 8> bands{{{1, "Under 1 day"},
                                                                  {8, "1 to 8 days"},
                                                                  {14, "8 to 14 days"},
                                                                  {30, "14 to 30 days"},
                                                                  {90, "30 to 90 days"},
                                                                  {365, "90 days to 1 year"},
                                                                  {100'000, "Over 1 year"},
                                                                  {0, "No date"}}};
  const auto band_of = [&](UtcTime created) {
    std::size_t band = 0;
    while (band + 1 < bands.size() && (!created || context.now - created >= bands[band].first * one_day))
      ++band;
    return band;
  };
  std::array<std::int64_t, bands.size()> requests{};
  std::array<std::array<Bytes, 3>, bands.size()> bytes{};
  std::size_t used = 0;
  for (const RequestEntry& entry : inventory.requests) {
    requests[band_of(entry.request->created)] += entry.request->weight;
    used = std::max(used, band_of(entry.request->created) + 1);
  }
  for (const ObjectEntry& entry : inventory.objects) {
    bytes[band_of(entry.object->created)][static_cast<std::size_t>(entry.kind)] += entry.object->size;
    used = std::max(used, band_of(entry.object->created) + 1);
  }
  const bool sized = context.data.has(TableId::temse);
  const std::vector<TableColumn> sizes{{"spool_bytes", say("Spool"), Unit::bytes},
                                       {"joblog_bytes", say("Job logs"), Unit::bytes},
                                       {"other_bytes", say("Other TemSe"), Unit::bytes}};
  Table table{
      "spool_by_age",
      spool_section,
      say("Spool and TemSe by age"),
      {{"age", say("Age")}, {"requests", say("Spool requests"), Unit::count}, sizes[0], sizes[1], sizes[2]}};
  Chart chart{{"temse_by_age",
               spool_section,
               say("TemSe size by age"),
               {{"age", say("Age")}, sizes[0], sizes[1], sizes[2]}}};
  for (std::size_t band = 0; band < used; ++band) {
    const auto& [spool, logs, other] = bytes[band];
    table.rows.push_back({bands[band].second, when(context.data.has_spool(), requests[band]),
                          when(sized, spool), when(sized, logs), when(sized, other)});
    if (sized) chart.rows.push_back({bands[band].second, spool, logs, other});
  }
  report.add(std::move(table));
  report.add(std::move(chart));
}

void add_daily_chart(const Context& context, const SpoolInventory& inventory, Report& report) {
  constexpr std::int64_t most_days = 120;
  std::map<std::int64_t, std::int64_t> by_day;
  for (const RequestEntry& entry : inventory.requests) {
    if (entry.request->created && entry.request->created <= context.now + one_day)
      by_day[context.data.local(entry.request->created).day()] += entry.request->weight;
  }
  if (by_day.empty()) return;
  Chart chart{{"spool_by_day",
               spool_section,
               say("Spool requests by day of creation"),
               {{"day", say("Day"), Unit::date}, {"requests", say("Requests"), Unit::count}},
               say("Only the requests that still exist, over at most the last 120 days.")}};
  const std::int64_t last = by_day.rbegin()->first;
  for (std::int64_t day = by_day.upper_bound(last - most_days)->first; day <= last; ++day)
    chart.rows.push_back({Value::date(day), by_day[day]});
  report.add(std::move(chart));
}

}  // namespace

std::string temse_group(std::string_view name) {
  for (const std::string_view known : {"SPOOL", "JOBLG", "BDCLG", "KONS", "HR"}) {
    if (name.starts_with(known)) return std::string(known);
  }
  const std::string letters(name.begin(), std::find_if_not(name.begin(), name.end(), is_letter));
  return letters.empty() ? "(other)" : letters.substr(0, 5);
}

void add_breakdowns(const Context& context, const SpoolInventory& inventory, Report& report) {
  add_daily_chart(context, inventory, report);
  add_ages(context, inventory, report);
  add_temse_by_kind(context, inventory, report);
  add_request_rankings(context, inventory, report);
  add_logs_by_job(context, inventory, report);
}

}  // namespace basiscope
