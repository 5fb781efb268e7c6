#include "sap/extracts.hpp"

#include <algorithm>
#include <array>

#include "options/options.hpp"
#include "read/values/date.hpp"
#include "sap/table_family.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

bool is_cut(const Extract::Entry& entry) {
  return entry.parts.contains("cut");
}

/// The IDocs were counted by days alone, which hides a silence of less than that.
bool lacks_hours(const Extract::Entry& entry) {
  const auto hours = entry.parts.find("hours");
  return hours != entry.parts.end() && hours->second == std::vector<std::string>{"24"};
}

/// A table that the release lacks, that no database can count, or that is read weekly is nothing to warn of.
void warn_of_entries(const Extract& extract, std::vector<Diagnostic>& warnings) {
  std::vector<std::string> refused;
  std::vector<std::string> late;
  const auto warn = [&](Message cause, Message remedy) {
    warnings.push_back({.file = extract.file, .cause = std::move(cause), .remedy = std::move(remedy)});
  };
  const Message raise_budget = say("Give the extractor more minutes, or run it at a quieter hour.");
  for (const Extract::Entry& entry : extract.entries) {
    if (entry.state == "refused") refused.push_back(entry.table);
    if (entry.state == "late" || is_cut(entry)) late.push_back(entry.table);
    if (entry.state == "failed")
      warnings.push_back({.file = extract.file,
                          .value = entry.note,
                          .cause = say("{table} is missing, since reading it failed", entry.table),
                          .remedy = say("Export that table with SE16.")});
    if (entry.rows > 0 && !entry.note.empty())
      warn(say("{table} lacks these fields in release {release}: {fields}", entry.table, extract.release,
               entry.note),
           {});
    if (entry.parts.contains("unlisted"))
      warn(say("it only counts the IDocs, since there was no time left for their hours and messages"),
           raise_budget);
    else if (lacks_hours(entry))
      warn(say("it has the IDocs by day and not by hour, since the database was too slow"), raise_budget);
    if (entry.rows && entry.parts.contains("client") && extract.has_all_clients)
      warn(say("it has the job logs of client {client} only", extract.client),
           say("Give the extractor's user S_BTCH_ADM with BTCADMIN Y."));
  }
  if (!late.empty())
    warn(say("these tables are missing or cut short, since the extractor reached its budget: {tables}",
             listed(late)),
         raise_budget);
  if (!refused.empty())
    warn(say("these tables are missing, since the extractor's user may not display them: {tables}",
             listed(refused)),
         say("Run it as a user who may: its self-test shows what is lacking."));
}

void warn_of_zone(const Extract& extract, const Zone& zone, std::vector<Diagnostic>& warnings) {
  if (zone.known() ? extract.fits(zone) : extract.zone().known()) return;
  const std::string& name = extract.zone_name;
  const Message unknown = name.empty() ? say("its time zone, which has no name, is not known here")
                                       : say("its time zone, {zone}, is not known here", name);
  const Message differs =
      name.empty()
          ? say("its time zone, which has no name, changes its clocks otherwise than {given}", zone.name())
          : say("its time zone, {zone}, changes its clocks otherwise than {given}", name, zone.name());
  warnings.push_back({.file = extract.file,
                      .cause = zone.known() ? differs : unknown,
                      .remedy = say("Give the right one with {setting}.", options::zone)});
}

/// Steps and logs are of no use without their runs. A part of a table is of use only if whatever reads it
/// asks for its coverage, which holds for rows that stand by themselves. Any log is of use.
bool is_usable(const Extract& extract, const Extract::Entry& entry, TableId table) {
  const Extract::Entry* const runs = extract.entry(spec_of(TableId::jobs).name);
  if (!entry.rows || (main_table_of(table) == TableId::jobs && runs != nullptr && !runs->rows)) return false;
  // Where these are empty, the system does not use them.
  constexpr std::array optional{TableId::abap_messages, TableId::idoc_segments, TableId::status_rules,
                                TableId::number_ranges, TableId::chain_logs,    TableId::chain_steps,
                                TableId::calendars};
  if (entry.rows == 0 && std::count(optional.begin(), optional.end(), table) > 0) return false;
  return !is_cut(entry) || table == TableId::log_table || (area_of(table) && main_table_of(table) == table);
}

/// Without the count of the runs that it has not read, it cannot confirm that those are still there.
bool lacks_earlier_runs(const Extract& extract) {
  const Extract::Entry* const counts = extract.entry(runs_present_table);
  return extract.jobs_since && counts != nullptr && (!counts->rows || is_cut(*counts));
}

void note_left_out(const Extract& extract, const ColumnMapping& columns, Snapshot& snapshot) {
  for (const Extract::Entry& entry : extract.entries) {
    const bool is_missed = entry.state == "late" || entry.state == "failed" || entry.state == "refused" ||
                           is_cut(entry) || lacks_hours(entry);
    if (const Result<const TableSpec*> spec = find_spec(entry.table, columns);
        is_missed && spec && shows_failures((*spec)->id))
      snapshot.left_out.insert((*spec)->id);
  }
}

/// That whose number ranges give the pace: the latest that is about a week older than all, or else the
/// oldest.
const Extract& extract_of_last_week(const std::vector<std::pair<Source, Extract>>& extracts) {
  const auto found = std::find_if(extracts.rbegin(), extracts.rend(), [&](const auto& each) {
    return extracts.back().second.time - each.second.time >= 6 * one_day;
  });
  return (found != extracts.rend() ? *found : extracts.front()).second;
}

/// What the extracts or collections of one table say of its clients.
struct ClientsRead {
  /// In the last night. Empty if one of these has all clients.
  std::set<std::string> lately;
  /// At any time. An empty one stands for all.
  std::set<std::string> ever;
};

ClientsRead clients_read(const Snapshot& data, TableId table) {
  std::vector<const InputFile*> inputs;
  UtcTime latest;
  for (const InputFile& input : data.inputs) {
    // Who exports with SE16 knows that it shows one client.
    if (input.table != table || input.is_superseded || input.claim.proof != Coverage::Proof::source) continue;
    inputs.push_back(&input);
    latest = std::max(latest, input.exported);
  }
  ClientsRead read;
  for (const InputFile* input : inputs) {
    // The extractor does not start at the same minute each night.
    const bool is_of_last_night = latest - input->exported <= one_day / 2;
    const Coverage& claim = input->claim;
    const std::string client =
        claim.has(Coverage::Limit::client) ? claim.limits.at(Coverage::Limit::client) : "";
    if (is_of_last_night && client.empty()) return {};
    read.ever.insert(client);
    if (is_of_last_night) read.lately.insert(client);
  }
  return read;
}

/// The client whose rows of that table an extract has. Empty for all.
std::string client_covered(const Extract& extract, TableId main) {
  return depends_on_client(main) && !extract.has_all_clients ? extract.client : "";
}

}  // namespace

bool is_counted_weekly(TableId table) {
  const HeaderTable* const header = header_of(table);
  if (header == nullptr) return table == TableId::idoc_segments;
  return !shows_failures(table);
}

bool is_within_its_week(TableId table, const Coverage& coverage, Seconds age) {
  return coverage.proof == Coverage::Proof::source && is_counted_weekly(table) && age <= one_week + one_day;
}

bool shows_failures(TableId table) {
  const HeaderTable* const header = header_of(table);
  if (header == nullptr)
    return table == TableId::jobs || table == TableId::idocs || table == TableId::number_ranges ||
           table == TableId::chain_logs;
  const TableFamily& family = family_of(header->area);
  return family.has_own_code() || (family.risk == Risk::in_flight && !header->checks.empty()) ||
         std::ranges::any_of(header->checks, &RowCheck::per_day);
}

TablesJudged tables_of(Area area) {
  return [area](TableId table) { return area_of(table) == area; };
}

UnseenFailures::UnseenFailures(const Snapshot& data, const TablesJudged& choice,
                               const std::vector<std::string>& clients) {
  const auto is_chosen = [&](TableId table) { return shows_failures(table) && (!choice || choice(table)); };
  std::copy_if(data.left_out.begin(), data.left_out.end(), std::back_inserter(left_out), is_chosen);
  const bool are_given = !clients.empty();
  std::set<std::string> wanted(clients.begin(), clients.end());
  const bool do_jobs_tell = !are_given && clients_read(data, TableId::jobs).lately.empty();
  for (const JobDefinition& job : do_jobs_tell ? data.definitions : std::span<const JobDefinition>()) {
    if (job.client != Name::none && data.names[job.client] != "000") wanted.insert(data.text(job.client));
  }
  for (const auto& [table, coverage] : data.coverages) {
    const auto [lately, ever] = is_chosen(table) ? clients_read(data, table) : ClientsRead();
    if (lately.empty()) continue;
    of_one_client.push_back(spec_of(table).name);
    client = listed(lately).text();
    const bool lacks_earlier = !are_given && (ever != lately || data.narrowed.contains(table));
    lacks_a_client =
        lacks_a_client || lacks_earlier || wanted.empty() || !std::ranges::includes(lately, wanted);
  }
}

Coverage coverage_in(const Extract& extract, TableId table) {
  Coverage coverage{.proof = Coverage::Proof::source, .hides_users = extract.hides_users};
  const Extract::Entry* const listed_as = extract.entry(spec_of(table).name);
  const Extract::Entry entry = listed_as != nullptr ? *listed_as : Extract::Entry();
  // The extractor of version 1 read TemSe for one client, and the spool requests for all.
  const bool is_old_temse = extract.version == 1 && table == TableId::temse && !extract.has_all_clients;
  if (!client_covered(extract, table).empty() || entry.parts.contains("client") || is_old_temse)
    coverage.limits[Coverage::Limit::client] = extract.client;
  if (extract.jobs_since && (table == TableId::jobs || table == TableId::steps))
    coverage.limits[Coverage::Limit::since] = format_day(extract.jobs_since.day());
  if (extract.logs_since && (table == TableId::chain_logs || table == TableId::chain_steps))
    coverage.limits[Coverage::Limit::since] = format_day(extract.logs_since.day());
  if (entry.parts.contains("errors")) coverage.limits[Coverage::Limit::status] = "error";
  if (is_cut(entry) || (table == TableId::jobs && lacks_earlier_runs(extract)))
    coverage.limits[Coverage::Limit::budget];
  if (const auto ranges = entry.parts.find("range"); ranges != entry.parts.end()) {
    for (const std::string& day : ranges->second)
      coverage.range_starts.push_back(read_date(day, DateOrder::unknown).day);
    std::sort(coverage.range_starts.rbegin(), coverage.range_starts.rend());
  }
  return coverage;
}

std::vector<std::pair<Source, Extract>> extracts_among(const std::vector<Source>& files) {
  std::vector<std::pair<Source, Extract>> found;
  for (const Source& file : unpack_files(files)) {
    if (std::optional<Extract> extract = manifest_of(file)) found.emplace_back(file, std::move(*extract));
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const auto& a, const auto& b) { return a.second.time < b.second.time; });
  return found;
}

void adopt_manifest(const std::vector<Source>& files, ImportOptions& options) {
  const auto extracts = extracts_among(files);
  if (extracts.empty()) return;
  if (!options.zone.known()) options.zone = extracts.back().second.zone();
  if (options.system.empty()) options.system = extracts.back().second.system;
}

void choose_extracted_tables(const std::vector<Source>& files, const ImportOptions& options,
                             std::vector<TableSource>& tables, Snapshot& snapshot) {
  const auto extracts = extracts_among(files);
  if (extracts.empty()) return;
  const Extract& latest = extracts.back().second;
  const Extract& earlier = extract_of_last_week(extracts);
  // The files by main table, so that steps and logs stay with their runs, and by client.
  std::map<TableId, std::map<std::string, std::string>> chosen;
  for (const auto& [file, extract] : extracts) {
    if (extract.system != latest.system)
      throw Failure({.file = extract.file,
                     .cause = say("it is of {system}, and {file} is of {other}", extract.system, latest.file,
                                  latest.system),
                     .remedy = say("Give the files of one system at a time, or add them all to a history.")});
    for (const Extract::Entry& entry : extract.entries) {
      const Result<const TableSpec*> spec = find_spec(entry.table, options.columns);
      if (!spec || !entry.rows || (entry.rows > 0 && !is_usable(extract, entry, (*spec)->id))) continue;
      const TableId main = main_table_of((*spec)->id);
      // What describes a table does not stand in for an earlier extract that has the table itself.
      const Extract::Entry* const own = extract.entry(spec_of(main).name);
      if (own != nullptr && !own->rows && chosen.contains(main)) continue;
      const std::string client = client_covered(extract, main);
      if (client.empty()) snapshot.narrowed.erase(main);
      if (!client.empty() && chosen[main].contains("")) snapshot.narrowed.insert(main);
      if (client.empty() || chosen[main].contains("")) chosen[main].clear();
      chosen[main][client] = extract.file;
    }
  }
  note_left_out(latest, options.columns, snapshot);
  std::set<std::string> used{latest.file};
  std::erase_if(tables, [&](const TableSource& table) {
    if (!table.extract || table.table == runs_present_table) return table.extract != nullptr;
    const Result<const TableSpec*> spec = find_spec(table.table, options.columns);
    if (!spec) {
      snapshot.skipped_files.push_back({.file = table.name,
                                        .cause = say("this table is not known"),
                                        .remedy = say("Give the config with which the extractor was made.")});
      return true;
    }
    const TableId id = (*spec)->id;
    const TableId main = main_table_of(id);
    if (!is_usable(*table.extract, *table.extract->entry(table.table), id)) return true;
    if (chosen[main][client_covered(*table.extract, main)] != table.extract->file)
      return id != TableId::number_ranges || table.extract->file != earlier.file ||
             earlier.time == latest.time;
    used.insert(table.extract->file);
    return false;
  });
  for (const auto& [file, extract] : extracts) {
    if (!used.contains(extract.file)) {
      snapshot.skipped_files.push_back({.file = extract.file,
                                        .cause = say("there is a later extract"),
                                        .remedy = say("A history keeps them all.")});
      continue;
    }
    warn_of_entries(extract, snapshot.warnings);
    warn_of_zone(extract, options.zone, snapshot.warnings);
  }
}

}  // namespace basiscope
