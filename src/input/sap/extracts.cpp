#include "sap/extracts.hpp"

#include "options/options.hpp"
#include "sap/table_family.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// A table that the release lacks, or that no database can count, is nothing to warn of.
void warn_of_entries(const Extract& extract, std::vector<Diagnostic>& warnings) {
  std::vector<std::string> refused;
  for (const Extract::Entry& entry : extract.entries) {
    if (entry.state == "refused") refused.push_back(entry.table);
    if (entry.state == "failed")
      warnings.push_back({.file = extract.file,
                          .value = entry.note,
                          .cause = say("{table} is missing, since reading it failed", entry.table),
                          .remedy = say("Export that table with SE16.")});
    if (entry.rows > 0 && !entry.note.empty())
      warnings.push_back({.file = extract.file,
                          .cause = say("{table} lacks these fields in release {release}: {fields}",
                                       entry.table, extract.release, entry.note)});
  }
  if (!refused.empty())
    warnings.push_back(
        {.file = extract.file,
         .cause = say("these tables are missing, since the extractor's user may not display them: {tables}",
                      listed(refused)),
         .remedy = say("Run it as a user who may: SU53 shows what is lacking.")});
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

/// Steps and logs are read by run, and so are empty where the runs could not be read.
bool is_usable(const Extract& extract, TableId table) {
  return std::none_of(extract.entries.begin(), extract.entries.end(), [&](const Extract::Entry& entry) {
    return !entry.rows && main_table_of(table) == TableId::jobs && entry.table == spec_of(TableId::jobs).name;
  });
}

/// The client whose rows of that table an extract has. Empty for all.
std::string client_covered(const Extract& extract, TableId main) {
  return depends_on_client(main) && !extract.has_all_clients ? extract.client : "";
}

}  // namespace

Coverage coverage_in(const Extract& extract, TableId table) {
  Coverage coverage{.proof = Coverage::Proof::source, .hides_users = extract.hides_users};
  if (!client_covered(extract, table).empty()) coverage.limits[Coverage::Limit::client] = extract.client;
  if (extract.jobs_since && (table == TableId::jobs || table == TableId::steps))
    coverage.limits[Coverage::Limit::since] = format_day(extract.jobs_since.day());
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
      if (!spec || !entry.rows || !is_usable(extract, (*spec)->id)) continue;
      const TableId main = main_table_of((*spec)->id);
      const std::string client = client_covered(extract, main);
      if (client.empty() || chosen[main].contains("")) chosen[main].clear();
      chosen[main][client] = extract.file;
    }
  }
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
    const auto entry = std::find_if(table.extract->entries.begin(), table.extract->entries.end(),
                                    [&](const Extract::Entry& each) { return each.table == table.table; });
    // Where these are empty, the system does not use them.
    const bool is_unused =
        entry->rows == 0 && (id == TableId::abap_messages || id == TableId::idoc_segments ||
                             id == TableId::status_rules || id == TableId::number_ranges);
    const TableId main = main_table_of(id);
    if (is_unused || chosen[main][client_covered(*table.extract, main)] != table.extract->file) return true;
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
