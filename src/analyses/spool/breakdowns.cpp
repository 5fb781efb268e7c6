#include "spool/breakdowns.hpp"

#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase no_job_found = say("(no job found)");

/// Adds sizes and shares to a table that has the columns of the names and the rows. It is left out if all
/// rows are in the group `none`.
void add_ranking(Table table, const std::map<Name, Amount>& volumes, Phrase none, bool sized,
                 const Context& context, Report& report) {
  if (volumes.size() == volumes.count(Name::none)) return;
  Amount all;
  for (const auto& [name, volume] : volumes) all += volume;
  table.columns.push_back({"bytes", say("Size"), Unit::bytes});
  table.columns.push_back({"share", sized ? say("Share of size") : say("Share"), Unit::share});
  for (const auto& [name, volume] :
       largest_first(by_text(volumes, context.data), size_and_rows, context, table)) {
    table.rows.push_back(
        {name_or(name, none), volume.rows, when(sized, volume.bytes),
         Value::share(sized ? ratio(volume.bytes.count, all.bytes.count) : ratio(volume.rows, all.rows))});
  }
  report.add(std::move(table));
}

void add_request_rankings(const Context& context, const SpoolInventory& inventory, Report& report) {
  const auto add = [&](const TableColumn& by, Phrase title, Phrase none, Phrase note, auto group_of) {
    std::map<Name, Amount> volumes;
    for (const RequestEntry& entry : inventory.requests) volumes[group_of(entry)] += entry.volume();
    add_ranking(
        {"spool_by_" + by.key, spool_section, title, {by, {"requests", say("Requests"), Unit::count}}, note},
        volumes, none, inventory.sized, context, report);
  };
  add({"job", say("Job")}, say("Spool by job"), no_job_found,
      say("A request belongs to a job if a step names its number and it was created during the run."),
      [](const RequestEntry& entry) { return entry.job; });
  add({"program", say("Program")}, say("Spool by program"), say("(not known)"),
      say("The step's program; where there is no step, RQ2NAME, which often holds the start of its name."),
      [](const RequestEntry& entry) {
        return entry.program != Name::none ? entry.program : entry.request->suffix;
      });
  add({"owner", say_as("of a spool request", "Owner")}, say("Spool by owner"), say("(not known)"), {},
      [](const RequestEntry& entry) { return entry.request->owner; });
}

void add_logs_by_job(const Context& context, const SpoolInventory& inventory, Report& report) {
  std::map<Name, Amount> volumes;
  for (const ObjectEntry& entry : inventory.objects) {
    if (entry.kind == TemseKind::job_log)
      volumes[entry.referenced ? entry.job : Name::none] += entry.volume();
  }
  add_ranking({"joblogs_by_job",
               spool_section,
               say("Job logs by job"),
               {{"job", say("Job")}, {"rows", say("TemSe rows"), Unit::count}}},
              volumes, no_job_found, true, context, report);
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
  const std::map<std::string, Phrase> removers{{"SPOOL", say("RSPO1041 or RSPO0041")},
                                               {"JOBLG", say("RSBTCDEL2, with the job")},
                                               {"KONS", say("Never delete it: RSPO1043 uses it")}};
  const bool placed = context.data.has(TableId::temse, "DSTOTYP");
  const auto size_of = [](const Kind& each) { return each.all.bytes; };
  for (const auto& [name, kind] : largest_first(kinds, size_of, context, table)) {
    table.rows.push_back({name_or(name, other_temse_group), kind.all.rows, kind.all.bytes,
                          when(placed, kind.by_storage[1]), when(placed, kind.by_storage[2]),
                          removers.contains(name) ? removers.at(name) : say("Not by spool clean-up")});
  }
  report.add(std::move(table));
}

void add_ages(const Context& context, const SpoolInventory& inventory, Report& report) {
  constexpr std::array<std::pair<Seconds, Phrase>, 8> bands{{{1, say("Under 1 day")},
                                                             {8, say("1 to 8 days")},
                                                             {14, say("8 to 14 days")},
                                                             {30, say("14 to 30 days")},
                                                             {90, say("30 to 90 days")},
                                                             {365, say("90 days to 1 year")},
                                                             {100'000, say("Over 1 year")},
                                                             {0, say("No date")}}};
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
  return letters.substr(0, 5);
}

void add_breakdowns(const Context& context, const SpoolInventory& inventory, Report& report) {
  add_daily_chart(context, inventory, report);
  add_ages(context, inventory, report);
  add_temse_by_kind(context, inventory, report);
  add_request_rankings(context, inventory, report);
  add_logs_by_job(context, inventory, report);
}

}  // namespace basiscope
