#include <map>

#include "sap/import/merge.hpp"
#include "sap/import/merge_in_place.hpp"

namespace basiscope {
namespace {

/// Of the rows that share a `group`, drops those of an export before the latest that has any.
template <class Record, class Group>
void keep_latest_export(std::vector<Record>& records, const Snapshot& data, Group group) {
  std::map<decltype(group(records.front())), UtcTime> latest;
  for (const Record& row : records)
    latest[group(row)] = std::max(latest[group(row)], data.inputs[row.input].exported);
  std::erase_if(records, [&](const Record& row) {
    const UtcTime time = data.inputs[row.input].exported;
    return time && time < latest[group(row)];
  });
}

/// Rows of one export that differ are several intervals, of which a field of the key was not exported.
bool is_same_interval(const NumberInterval& a, const NumberInterval& b) {
  return a.key() == b.key() && (a.input != b.input || std::pair(a.used, a.size) == std::pair(b.used, b.size));
}

/// An interval that comes again with a later date has been read twice, and so shows its pace.
void merge_intervals(Snapshot& data) {
  std::vector<NumberInterval>& all = data.system.intervals;
  std::vector<NumberInterval>& past = data.system.past_intervals;
  for (NumberInterval& each : all) each.time = data.inputs[each.input].exported;
  // An export without a date is taken to be the latest, unless its level is lower.
  const auto order = [](const NumberInterval& a, const NumberInterval& b) {
    const auto place = [](const NumberInterval& each) {
      return std::tuple(each.key(), each.has_level, each.time ? each.time : UtcTime::max(), each.used,
                        each.size);
    };
    return place(a) < place(b);
  };
  std::sort(all.begin(), all.end(), order);
  std::size_t kept = 0;
  for (const NumberInterval& each : all) {
    if (kept > 0 && is_same_interval(all[kept - 1], each)) {
      const NumberInterval& earlier = all[kept - 1];
      const bool is_outdated = !each.time && each.used < earlier.used;
      if (earlier.time && earlier.time != each.time && !is_outdated) {
        past.push_back(earlier);
      } else {
        ++data.merged_rows[TableId::number_ranges];
      }
      if (is_outdated) continue;
      --kept;
    }
    all[kept++] = each;
  }
  all.resize(kept);
  std::erase_if(past, [](const NumberInterval& each) { return !each.has_level; });
  std::sort(past.begin(), past.end(), order);
}

}  // namespace

void merge_system_data(Snapshot& snapshot) {
  merge_intervals(snapshot);
  const auto always = [](const auto& /*record*/) { return true; };
  const auto exported = [&](const auto& record) { return snapshot.inputs[record.input].exported; };
  const auto all_fields = [](auto record) {
    return std::apply([](const auto&... names) { return std::tuple(names...); }, record.names());
  };
  SystemData& data = snapshot.system;
  keep_newest(
      data.number_objects, [](const NumberObject& row) { return row.object; }, always, exported);
  keep_latest_export(data.variants, snapshot,
                     [](const VariantValue& row) { return std::pair(row.program, row.variant); });
  keep_newest(data.variants, all_fields, always, always);
  keep_newest(
      data.archive_runs, [](const ArchiveRun& row) { return row.run; }, always,
      [&](const ArchiveRun& row) { return std::pair(exported(row), row.is_invalid); });
  keep_newest(
      data.archive_files, [](const ArchiveFile& row) { return std::pair(row.run, row.key); }, always,
      [&](const ArchiveFile& row) { return std::tuple(row.state, exported(row), row.is_stored); });

  ScheduleData& schedule = snapshot.schedule;
  keep_latest_export(schedule.mode_times, snapshot, always);
  keep_latest_export(schedule.mode_processes, snapshot, always);
  keep_newest(schedule.mode_processes, all_fields, always,
              [](const ModeProcesses& row) { return row.processes; });
  keep_latest_export(schedule.group_members, snapshot, always);
}

}  // namespace basiscope
