#include "changes/measured.hpp"

#include "facts/table_sizes.hpp"
#include "history/stored_exports.hpp"
#include "sap/family_finder.hpp"
#include "sap/import/merge.hpp"

namespace basiscope {

Snapshot size_lists_at(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                       const Judge& judge) {
  const ImportOptions options{.columns = judge.import.columns, .zone = system.zone};
  std::vector<StoredExport> files = exports_in_use(store, system, place, options.columns);
  std::erase_if(files, [](const StoredExport& file) {
    return file.table != TableId::table_sizes && file.table != TableId::lob_segments;
  });
  Snapshot lists;
  lists.zone = system.zone;
  if (files.empty()) return lists;
  import_dated(store, files, options, lists);
  merge_records(lists, options);
  return lists;
}

bool add_shrinkage(const Snapshot& before, const Snapshot& after, const AreaStates& area, const Judge& judge,
                   Shrinkage& sum) {
  const FamilyFinder families(judge.settings.plan.own_families);
  bool is_shown = false;
  for (const TableSize& is : after.table_sizes) {
    const std::optional<FamilyFinder::Member> member = families.find(after.names[is.table]);
    const TableSize* const was = size_record(before, after.names[is.table]);
    if (was == nullptr || !member || !member->is_cleaned || family_of(member->area).id != area.area) continue;
    const UtcTime from = before.inputs[was->input].exported;
    const UtcTime to = after.inputs[is.input].exported;
    if (to <= from || area.before - from > one_week || after.local(to).day() < after.local(area.after).day())
      continue;
    // A size of 0 was not exported, or is that of a table which is not loaded.
    const auto add = [&](auto& total, auto earlier, auto later) {
      if (earlier.count == 0 || later.count == 0) return;
      total = total.value_or(decltype(later)()) + earlier - later;
      is_shown = true;
    };
    add(sum.disk, was->disk(), is.disk());
    if (was->has_bound_memory == is.has_bound_memory) add(sum.memory, was->memory, is.memory);
  }
  return is_shown;
}

}  // namespace basiscope
