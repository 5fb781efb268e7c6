#include <fmt/format.h>

#include "sap/import/buffer_tables.hpp"

namespace basiscope {
namespace {

/// What one row says. An abapGit file has all three parts.
struct DictionaryRow {
  std::optional<TechnicalSettings> settings;
  std::optional<TableClass> table_class;
  std::optional<TableField> field;
};

/// The place of the cell's letter in `codes`, whose first is the blank.
template <class Code>
Code code_among(FieldReader& row, const Column& column, std::string_view codes, const char* remedy) {
  const std::string cell = row.code_text(column);
  const std::size_t at = cell.size() > 1 ? std::string_view::npos : codes.find(cell);
  if (at != std::string_view::npos) return static_cast<Code>(at);
  row.reject(column, "this is not one of the field's codes", remedy);
  return {};
}

TechnicalSettings settings_in(FieldReader& row, const Import& in, Name table) {
  return {table, row.code(in["TABART"]),
          code_among<TechnicalSettings::Permission>(row, in["BUFALLOW"], " NAX", "It must be N, A or X."),
          code_among<BufferType>(row, in["PUFFERUNG"], " PGX", "It must be P, G, X or empty."),
          row.small(in["SCHFELDANZ"])};
}

TableField field_in(FieldReader& row, const Import& in, Name table, std::int64_t line) {
  const std::string name = row.code_text(in["FIELDNAME"]);
  const std::string type = row.code_text(in["DATATYPE"]);
  const std::string element = row.code_text(in["ROLLNAME"]);
  return {table,
          row.intern(name),
          row.code(in["INDEXNAME"]),
          row.intern(type),
          row.small(in["POSITION"], static_cast<std::int32_t>(line)),
          row.small(in["INTLEN"]),
          row.flag(in["KEYFLAG"]),
          type.empty() ? element == "MANDT" || is_usual_client_field(name) : type == "CLNT",
          in.input};
}

/// The same ST10 list, given twice or saved twice on one server, must not count twice.
void drop_repeated_calls(Snapshot& snapshot) {
  struct List {
    std::int64_t accesses = 0;
    std::set<Name> servers;
    std::set<Name> tables;
  };
  std::map<std::uint16_t, List> lists;
  for (const TableCalls& row : snapshot.buffers.calls) {
    List& list = lists[row.input];
    list.accesses += row.reads + row.changes;
    list.servers.insert(row.server);
    list.tables.insert(row.table);
  }
  std::set<std::uint16_t> repeats;
  for (const auto& [file, list] : lists) {
    for (const auto& [other_file, other] : lists) {
      // Lists of different groups of tables add up, even on one server.
      const auto in_other = [&tables = other.tables](Name table) { return tables.contains(table); };
      const bool same_server = list.servers == other.servers && !list.servers.contains(Name::none) &&
                               std::any_of(list.tables.begin(), list.tables.end(), in_other);
      const bool same_list =
          list.servers == other.servers && list.tables == other.tables && list.accesses == other.accesses;
      if (!(same_server || same_list) ||
          std::pair(list.accesses, other_file) >= std::pair(other.accesses, file) ||
          !repeats.insert(file).second)
        continue;
      snapshot.warnings.push_back(
          {.file = snapshot.inputs[file].name,
           .cause = fmt::format("another ST10 list has the same {}, so this one is left out",
                                same_list ? "counters" : "server and more accesses")});
    }
  }
  std::erase_if(snapshot.buffers.calls, [&](const TableCalls& row) { return repeats.contains(row.input); });
}

}  // namespace

PumpResult import_dictionary(const Import& in) {
  std::vector<DictionaryRow> rows;
  PumpResult result =
      import_in_order(in, rows, [&](FieldReader& row, std::int64_t line) -> std::optional<DictionaryRow> {
        row.required(in["TABNAME"]);
        if (const std::string version = row.code_text(in["AS4LOCAL"]); !version.empty() && version != "A")
          return std::nullopt;
        const Name table = row.code(in["TABNAME"]);
        DictionaryRow found;
        if (in["BUFALLOW"]) found.settings = settings_in(row, in, table);
        if (in["TABCLASS"]) found.table_class = {table, row.code(in["TABCLASS"]), row.flag(in["CLIDEP"])};
        if (!row.text(in["FIELDNAME"]).empty()) found.field = field_in(row, in, table, line);
        return found;
      });
  BufferData& data = in.snapshot.buffers;
  for (const DictionaryRow& row : rows) {
    if (row.settings) data.settings.push_back(*row.settings);
    if (row.table_class) data.classes.push_back(*row.table_class);
    if (row.field) data.fields.push_back(*row.field);
  }
  return result;
}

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
