#include "history/stored_exports.hpp"

#include <fmt/core.h>

#include "history/shared_rows.hpp"
#include "read/bytes/gzip.hpp"
#include "sap/load.hpp"
#include "util/csv.hpp"

namespace basiscope {
namespace {

/// ST10, ST02 and a job log are read with their titles. Of any other file, only the date matters.
std::string titles_of(const InputFile& input, const PlainRows& text, const Zone& zone) {
  std::string lines;
  if (input.table != TableId::log_list &&
      (input.table < TableId::table_calls || input.table > TableId::statements)) {
    const LocalTime time = zone.to_local(input.exported);
    return !time ? "" : (input.exported_exactly ? format_iso(time) : format_day(time.day())) + '\n';
  }
  for (const std::string& title : text.titles) {
    append_csv_cell(lines, "# " + title);
    lines.back() = '\n';
  }
  return lines;
}

template <class... Values>
std::vector<StoredExport> exports_where(const HistoryStore& store, const ColumnMapping& mapping,
                                        std::string_view condition, const Values&... values) {
  std::vector<StoredExport> files;
  Query query(store,
              fmt::format("SELECT export.id, entry, place, source, file, claim, export.as_of, unjudged FROM "
                          "export JOIN entry ON entry.id = entry WHERE {}",
                          condition));
  for (query.with(values...); query.next();) {
    if (const Result<const TableSpec*> spec = find_spec(query.text(3), mapping))
      files.push_back({query.number(0), query.number(1), static_cast<std::int32_t>(query.number(2)),
                       (*spec)->id, std::string(query.text(4)), Coverage::parse(query.text(5)), query.time(6),
                       query.number(7)});
  }
  return files;
}

}  // namespace

std::string_view observed_area(TableId table) {
  if (const std::optional<Area> area = area_of(table); area && table != TableId::traffic)
    return family_of(*area).id;
  return table >= TableId::table_calls && table <= TableId::statements ? "buffering" : "";
}

std::int64_t store_export(const HistoryStore& store, const Entry& entry, const InputFile& input,
                          const PlainRows& text, const Snapshot& exports, std::int64_t rows) {
  const auto unjudged = exports.unjudged_rows.find(table_behind(input.table));
  Coverage claim = input.claim;
  claim.has_rejected_rows = !input.tally.rejected.empty();
  store.run("INSERT INTO export (entry, source, file, claim, rows, unjudged) VALUES (?, ?, ?, ?, ?, ?)",
            entry.id, spec_of(input.table).name, input.name.substr(input.name.find_last_of("/\\") + 1),
            claim.serialised(), rows, unjudged == exports.unjudged_rows.end() ? 0 : unjudged->second);
  const std::int64_t id = store.number("SELECT last_insert_rowid()");
  Query insert(store, "INSERT INTO export_part VALUES (?, ?, ?)");
  std::int64_t part = 0;
  insert.with(id, part, Query::Blob{gzip(titles_of(input, text, exports.zone) + text.header)}).next();
  if (input.table == TableId::number_ranges || input.table == TableId::number_objects ||
      input.table == TableId::archive_runs || input.table == TableId::archive_files) {
    insert.with(id, ++part, Query::Blob{share_rows(store, id, text.parts)}).next();
    return id;
  }
  for (const std::string& bytes : text.parts) insert.with(id, ++part, Query::Blob{bytes}).next();
  return id;
}

std::vector<StoredExport> exports_of(const HistoryStore& store, const Entry& entry,
                                     const ColumnMapping& mapping) {
  return exports_where(store, mapping, "entry = ? ORDER BY source, file, export.id", entry.id);
}

std::vector<StoredExport> exports_in_use(const HistoryStore& store, const StoredSystem& system,
                                         std::int32_t place, const ColumnMapping& mapping) {
  return exports_where(store, mapping,
                       R"(system = ?1 AND place BETWEEN 1 AND ?2 AND NOT EXISTS (SELECT 1 FROM entry AS later
      WHERE later.id = replaced_by AND later.place BETWEEN 1 AND ?2) ORDER BY export.as_of, place, source, file, export.id)",
                       system.id, std::int64_t{place});
}

std::vector<StoredExport> all_exports_of(const HistoryStore& store, const StoredSystem& system,
                                         std::int32_t place, TableId table) {
  return exports_where(
      store, {},
      "system = ? AND place BETWEEN 1 AND ? AND source = ? ORDER BY export.as_of, place, export.id",
      system.id, std::int64_t{place}, spec_of(table).name);
}

void mark_replaced(const HistoryStore& store, const StoredExport& file, const Entry& by) {
  store.run("UPDATE export SET replaced_by = ? WHERE id = ? AND replaced_by IS NULL", by.id, file.id);
}

void import_stored(const HistoryStore& store, std::span<const StoredExport> files,
                   const ImportOptions& options, Snapshot& snapshot) {
  // What a round number of rows says is in the stored claim.
  ImportOptions plain{.read = {.separator = ','},
                      .zone = options.zone,
                      .now = options.now,
                      .are_all_whole = true,
                      .are_stored = true,
                      .threads = options.threads,
                      .progress = options.progress};
  Query parts(store, "SELECT csv_gz FROM export_part WHERE export = ? ORDER BY part");
  for (const StoredExport& file : files) {
    std::string content;
    for (parts.with(file.id); parts.next();) content += parts.text(0);
    content += shared_rows_of(store, file.id);
    TableSource source = find_tables({memory_source("stored", std::move(content))}).at(0);
    source.name = fmt::format("{}/{}/{}", store.name(), file.entry, file.file);
    source.named_directly = true;
    plain.columns[file.table];
    plain.tables = {{"", &spec_of(file.table)}};
    import_tables({source}, plain, snapshot);
    snapshot.inputs.back().claim = file.claim;
    if (file.claim.proof == Coverage::Proof::source) snapshot.inputs.back().format = extract_format;
  }
}

void import_dated(const HistoryStore& store, std::span<const StoredExport> files,
                  const ImportOptions& options, Snapshot& snapshot) {
  import_stored(store, files, options, snapshot);
  for (auto input = snapshot.inputs.end() - std::ssize(files); const StoredExport& file : files) {
    input->format = history_format;
    input->addition = file.place;
    // A process list counts only at its own time.
    const bool is_of_a_moment = file.table == TableId::processes;
    if (!is_of_a_moment || !input->exported_exactly) input->exported = file.as_of;
    input++->exported_exactly = is_of_a_moment;
  }
}

}  // namespace basiscope
