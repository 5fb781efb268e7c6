#include "sap/import/tables.hpp"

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
Code code_among(FieldReader& row, const Column& column, std::string_view codes, Phrase remedy) {
  const std::string cell = row.code_text(column);
  const std::size_t at = cell.size() > 1 ? std::string_view::npos : codes.find(cell);
  if (at != std::string_view::npos) return static_cast<Code>(at);
  row.reject(column, say("this is not one of the field's codes"), remedy);
  return {};
}

TechnicalSettings settings_in(FieldReader& row, const Import& in, Name table) {
  return {
      table, row.code(in["TABART"]),
      code_among<TechnicalSettings::Permission>(row, in["BUFALLOW"], " NAX", say("It must be N, A or X.")),
      code_among<BufferType>(row, in["PUFFERUNG"], " PGX", say("It must be P, G, X or empty.")),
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

}  // namespace basiscope
