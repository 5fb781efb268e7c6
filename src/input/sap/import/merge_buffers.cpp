#include <set>

#include "sap/import/merge.hpp"

namespace basiscope {
namespace {

/// One file of ST10.
struct CallList {
  std::int64_t accesses = 0;
  std::set<Name> servers;
  std::set<Name> tables;
  bool of_all_servers = false;

  /// Why this list already holds what `other` does; empty if it does not. Lists of different tables add up.
  Phrase reason_to_replace(const CallList& other) const {
    if (std::none_of(tables.begin(), tables.end(), [&](Name table) { return other.tables.contains(table); }))
      return {};
    if (of_all_servers) return say("another ST10 list is for all servers, so this one is left out");
    if (servers != other.servers) return {};
    if (tables == other.tables && accesses == other.accesses)
      return say("another ST10 list has the same counters, so this one is left out");
    return servers.contains(Name::none)
               ? Phrase()
               : say("another ST10 list has the same server and more accesses, so this one is left out");
  }
};

void drop_repeated_calls(Snapshot& snapshot) {
  std::map<std::uint16_t, CallList> lists;
  for (const TableCalls& row : snapshot.buffers.calls) {
    CallList& list = lists[row.input];
    list.accesses += row.reads + row.changes;
    list.servers.insert(row.server);
    list.tables.insert(row.table);
    list.of_all_servers = row.of_all_servers;
  }
  std::set<std::uint16_t> repeats;
  for (const auto& [file, list] : lists) {
    for (const auto& [other_file, other] : lists) {
      if (std::tuple(list.of_all_servers, list.accesses, other_file) >=
          std::tuple(other.of_all_servers, other.accesses, file))
        continue;
      if (const Phrase reason = other.reason_to_replace(list); !reason.empty() && repeats.insert(file).second)
        snapshot.warnings.push_back({.file = snapshot.inputs[file].name, .cause = reason});
    }
  }
  std::erase_if(snapshot.buffers.calls, [&](const TableCalls& row) { return repeats.contains(row.input); });
}

}  // namespace

void merge_buffer_data(Snapshot& snapshot) {
  std::vector<TableField>& fields = snapshot.buffers.fields;
  // The positions of DD03L and abapGit cannot be mixed, and abapGit alone has the indexes.
  std::set<Name> in_dd03l;
  const auto is_of_dd03l = [&](const TableField& field) {
    return snapshot.inputs[field.input].table == TableId::table_fields;
  };
  for (const TableField& field : fields) {
    if (is_of_dd03l(field)) in_dd03l.insert(field.table);
  }
  std::erase_if(fields, [&](const TableField& field) {
    return field.index == Name::none && !is_of_dd03l(field) && in_dd03l.contains(field.table);
  });
  std::set<std::tuple<Name, Name, Name, std::int32_t>> seen;
  std::erase_if(fields, [&](const TableField& field) {
    return !seen.emplace(field.table, field.index, field.field,
                         snapshot.names[field.field].starts_with('.') ? field.position : 0)
                .second;
  });
  std::stable_sort(fields.begin(), fields.end(), [](const TableField& a, const TableField& b) {
    return std::tie(a.table, a.index, a.position) < std::tie(b.table, b.index, b.position);
  });
  drop_repeated_calls(snapshot);
}

}  // namespace basiscope
