#include "history/outdated.hpp"

#include "facts/as_of.hpp"
#include "sap/coverage/row_traits.hpp"

namespace basiscope {
namespace {

/// Pairs of a client, server or component, and of a table or job. An empty name stands for any.
using Subjects = std::set<std::pair<std::string, std::string>>;

/// What a file is about. Empty for a table of which each export is about the whole system.
Subjects subjects_of(const HistoryStore& store, const StoredExport& file, const ImportOptions& options) {
  Snapshot data;
  import_stored(store, {&file, 1}, options, data);
  Subjects subjects;
  const auto add = [&](const auto& records, auto scope_of, auto item_of) {
    for (const auto& record : records)
      subjects.emplace(data.text(std::invoke(scope_of, record)), data.text(std::invoke(item_of, record)));
  };
  const auto any = [](const auto& /*record*/) { return Name::none; };
  add(data.processes, &WorkProcess::instance, any);
  add(data.log_messages, any, [](const LogMessage& line) { return line.job.name; });
  add(data.schedule.calendars, any, &CalendarYear::calendar);
  add(data.system.intervals, &NumberInterval::client, &NumberInterval::object);
  add(data.system.number_objects, any, &NumberObject::object);
  add(data.system.variants, any, &VariantValue::program);
  add(data.system.archive_runs, any, &ArchiveRun::run);
  add(data.system.archive_files, any, &ArchiveFile::run);
  add(data.traffic, &Traffic::component, any);
  add(data.buffers.calls, &TableCalls::server, &TableCalls::table);
  add(data.buffers.gauges, &BufferGauge::server, any);
  add(data.buffers.settings, any, &TechnicalSettings::table);
  add(data.buffers.classes, any, &TableClass::table);
  add(data.buffers.fields, any, &TableField::table);
  for (const TableSize& size : data.table_sizes) {
    const std::string measure = size.size.count == 0 ? "rows" : size.is_memory ? "memory" : "disk";
    subjects.emplace(size.change ? "growth of " + measure : measure, data.text(size.table));
  }
  for (const StatusRule& rule : data.idocs.rules)
    subjects.emplace(rule.client == IdocKey::no_client ? "" : std::to_string(rule.client), "");
  return subjects;
}

bool covers_half(const Subjects& later, const Subjects& earlier) {
  std::set<std::string_view> items;
  for (const auto& [scope, item] : later) items.insert(item);
  const auto is_covered = [&](const Subjects::value_type& each) {
    return later.contains(each) || later.contains({"", each.second}) ||
           (each.first.empty() && items.contains(each.second));
  };
  return std::count_if(earlier.begin(), earlier.end(), is_covered) * 2 >= std::ssize(earlier);
}

}  // namespace

void replace_earlier_settings(const HistoryStore& store, const StoredSystem& system, const Entry& entry,
                              const ImportOptions& options) {
  // A server whose counters have not been exported for so long has been retired.
  constexpr Seconds longest_beside = 31 * one_day;
  std::map<TableId, std::vector<StoredExport>> by_table;
  for (const StoredExport& file : exports_in_use(store, system, entry.place, options.columns)) {
    if (!has_row_traits(table_behind(file.table)) && file.as_of) by_table[file.table].push_back(file);
  }
  for (const auto& [table, files] : by_table) {
    const auto is_new = [&](const StoredExport& file) { return file.entry == entry.id; };
    if (std::none_of(files.begin(), files.end(), is_new) || std::all_of(files.begin(), files.end(), is_new))
      continue;
    std::optional<Subjects> later;
    std::optional<Subjects> so_far;
    for (auto file = files.rbegin(); file != files.rend(); ++file) {
      if (file != files.rbegin() && file->entry != std::prev(file)->entry) later = so_far;
      const Subjects its = subjects_of(store, *file, options);
      const bool is_retired =
          observed_area(table) == "buffering" && files.back().as_of - file->as_of > longest_beside;
      if (later && (is_retired || covers_half(*later, its))) mark_replaced(store, *file, entry);
      if (file->claim.lacks_any_rows()) continue;
      if (!so_far) so_far.emplace();
      so_far->insert(its.begin(), its.end());
    }
  }
}

bool replace_earlier_details(const HistoryStore& store, const StoredSystem& system, const Entry& entry,
                             const ImportOptions& options) {
  const std::vector<StoredExport> files = exports_in_use(store, system, entry.place, options.columns);
  std::map<TableId, UtcTime> oldest;
  for (const StoredExport& file : files) oldest.emplace(table_behind(file.table), file.as_of);
  const std::int64_t changes = store.changes();
  for (const StoredExport& file : files) {
    const auto main = oldest.find(main_table_of(file.table));
    if (main != oldest.end() && file.entry != entry.id && main->second - file.as_of > one_sitting)
      mark_replaced(store, file, entry);
  }
  return store.changes() > changes;
}

}  // namespace basiscope
