#include "buffer/dictionary.hpp"

namespace basiscope {
namespace {

/// `fields` are the table's own, and then those of its indexes.
void add_fields(std::span<const TableField> fields, const Snapshot& data, TableFacts& table) {
  bool has_all_keys = true;
  Name started_index{};
  for (const TableField& field : fields) {
    const std::string name = data.text(field.field);
    if (field.index != Name::none) {
      const bool is_client =
          table.client_dependent == true && !table.keys.empty() && name == table.keys.front();
      if (!is_client && std::exchange(started_index, field.index) != field.index)
        table.index_starts.push_back(name);
    } else if (name.starts_with('.')) {
      // DD03L lists the fields of an include after it, and abapGit does not.
      has_all_keys =
          has_all_keys && (!field.is_key || data.inputs[field.input].table == TableId::table_fields);
    } else {
      if (field.is_key && table.keys.empty() && has_all_keys)
        table.client_dependent = field.is_client || table.client_dependent == true;
      if (field.is_key) table.keys.push_back(name);
      table.types[name] = data.text(field.data_type);
      table.row_bytes += field.bytes;
    }
  }
  // Key fields come first, so an export that starts later, or has a gap, lacks some.
  for (std::int32_t position = 0; const TableField& field : fields) {
    if (field.index != Name::none || !field.is_key || data.inputs[field.input].table != TableId::table_fields)
      continue;
    has_all_keys = has_all_keys && field.position == ++position;
  }
  if (!has_all_keys || table.keys.size() > most_key_fields) table.keys.clear();
}

}  // namespace

Dictionary dictionary_of(const Snapshot& data, const BufferSettings& settings) {
  Dictionary tables;
  const auto facts = [&](Name table) -> TableFacts& { return tables[data.text(table)]; };
  for (const TableCalls& row : data.buffers.calls) {
    TableFacts& table = facts(row.table);
    if (row.type && !(table.buffering && *table.buffering)) table.buffering = {*row.type};
  }
  for (const TechnicalSettings& row : data.buffers.settings) {
    TableFacts& table = facts(row.table);
    const BufferType type =
        row.permission == TechnicalSettings::Permission::switched_on ? row.type : BufferType::none;
    table.buffering = {type, type == BufferType::generic ? row.generic_fields : 0};
    table.permission = row.permission;
    table.data_class = data.text(row.data_class);
  }
  for (const TableClass& row : data.buffers.classes) {
    facts(row.table).is_cluster = data.names[row.kind] == "CLUSTER";
    if (row.client_dependent) facts(row.table).client_dependent = true;
  }
  const std::vector<TableField>& fields = data.buffers.fields;
  for (auto first = fields.begin(); first != fields.end();) {
    const auto end = std::find_if(first, fields.end(),
                                  [&](const TableField& field) { return field.table != first->table; });
    add_fields({first, end}, data, facts(first->table));
    first = end;
  }
  for (const auto& [name, declared] : settings.declared) {
    TableFacts& table = tables[name];
    table.buffering = declared.buffering;
    if (declared.keys.empty()) continue;
    table.keys = declared.keys;
    table.client_dependent = is_usual_client_field(declared.keys.front());
  }
  for (auto& [name, table] : tables) {
    table.name = name;
    table.has_replacement = settings.answers_for(name).replacement_object.value_or(false);
  }
  return tables;
}

}  // namespace basiscope
