#include "sap/catalog.hpp"

namespace basiscope {
namespace {

// clang-format off
std::vector<TableSpec> monitor_tables() {
  using enum FieldType;
  return {
      {.id = TableId::table_calls, .name = "ST10", .title = say("Table call statistics"),
       .how = say("ST10, all tables, for the previous day and for all servers, or one list per server."),
       .signatures = {"TABNAME CHANGES TOTAL", "TABNAME CHANGES DIRECT", "TABNAME DIRECT SEQUENTIAL", "TABNAME INVALIDATIONS STATE"},
       .required = {"TABNAME", "CHANGES"},
       .fields = {{"TABNAME", text, say("Table")},
        {"SERVER", text, say("Application server")},
        {"STATE", text, say("State of its buffer")},
        {"KEYOPT", text, say("sng, gen or ful")},
        {"BUFFERSIZE", integer, say("Bytes in the buffer")},
        {"MAXSIZE", integer, say("The most bytes that it took there")},
        {"INVALIDATIONS", integer, say("Invalidations")},
        {"TOTAL", integer, say("Reads and changes")},
        {"DIRECT", integer, say("Reads of one row")},
        {"SEQUENTIAL", integer, say("Other reads")},
        {"CHANGES", integer, say("Changes")},
        {"CALLS", integer, say("Database calls")},
        {"OPENS", integer, say("Cursors opened; used if there are no calls")},
        {"FETCHES", integer, say("Fetches; used if there are no calls")},
        {"ROWS", integer, say("Rows that the database read or changed")}}},
      {.id = TableId::buffer_gauges, .name = "ST02", .title = say("Buffers of one server"),
       .how = say("ST02's first screen, saved on each application server."),
       .signatures = {"BUFFER HITRATIO", "BUFFER SWAPS", "BUFFER ALLOC_KB FREE_KB"}, .required = {"BUFFER"},
       .fields = {{"BUFFER", text, say("The buffer's name")},
        {"SERVER", text, say("Application server")},
        {"HITRATIO", text, say("Hit ratio in percent")},
        {"ALLOC_KB", integer, say("Allocated KB")},
        {"FREE_KB", integer, say("Free KB")},
        {"FREE_PERCENT", text, say("Free space in percent")},
        {"DIR_SIZE", integer, say("Directory entries")},
        {"FREE_ENTRIES", integer, say("Free directory entries")},
        {"SWAPS", integer, say("Swaps since start-up")}},
       .shares_screen = true},
      {.id = TableId::statements, .name = "ST04", .title = say("Statements of the SQL cache"),
       .how = say("ST04 or DBACOCKPIT, the SQL cache, with each statement's whole text, executions, rows and time."),
       .signatures = {"STATEMENT EXECUTIONS"}, .required = {"STATEMENT"},
       .fields = {{"STATEMENT", text, say("The statement's text")},
        {"EXECUTIONS", integer, say("Executions")},
        {"ROWS", integer, say("Rows of all executions")},
        {"TIME_US", text, say("Time of all executions, in microseconds")},
        {"TIME_MS", text, say("The same in milliseconds")},
        {"TIME_S", text, say("The same in seconds")}},
       .has_payload = true},
      {.id = TableId::parameters, .name = "PARAMETERS", .title = say("Profile parameters"),
       .how = say("The list of report RSPARAM, or the default and instance profiles."),
       .signatures = {"PARAMETER VALUE", "PARAMETER DEFAULT"}, .required = {"PARAMETER"},
       .fields = {{"PARAMETER", text, say("Its name")},
        {"VALUE", text, say("The value that is set")},
        {"DEFAULT", text, say("The value that holds otherwise")}},
       .has_payload = true}};
}

std::vector<TableSpec> dictionary_tables() {
  using enum FieldType;
  const Field table{"TABNAME", text, say("Table")};
  const Field version{"AS4LOCAL", text, say("Only A, the active version, counts")};
  const Field permission{"BUFALLOW", text, say("N not allowed, A allowed but off, X on")};
  const Field type{"PUFFERUNG", text, say("P single records, G generic, X full")};
  const Field generic{"SCHFELDANZ", integer, say("Generic key fields, with the client")};
  const Field data_class{"TABART", text, say("Data class")};
  const Field kind{"TABCLASS", text, say("Transparent, pooled or cluster")};
  const Field client{"CLIDEP", text, say("X if it depends on the client")};
  const Field name{"FIELDNAME", text, say("Field")};
  const Field key{"KEYFLAG", text, say("X for a key field")};
  const Field position{"POSITION", integer, say("Its place")};
  const Field data_type{"DATATYPE", text, say("Data type")};
  const Field element{"ROLLNAME", text, say("Data element")};
  const Field bytes{"INTLEN", integer, say("Bytes")};
  return {
      {TableId::technical_settings, "DD09L", say("Technical settings of tables"), say("SE16, table DD09L, with AS4LOCAL = A."),
       {"TABNAME PUFFERUNG", "TABNAME BUFALLOW"}, {"TABNAME", "BUFALLOW", "PUFFERUNG"},
       {table, version, permission, type, generic, data_class}},
      {TableId::table_fields, "DD03L", say("Fields of tables"), say("SE16, table DD03L, for the tables in question, with AS4LOCAL = A."),
       {"TABNAME FIELDNAME KEYFLAG", "TABNAME FIELDNAME POSITION"}, {"TABNAME", "FIELDNAME", "KEYFLAG", "POSITION"},
       {table, version, name, key, position, data_type, element, bytes}},
      {TableId::table_classes, "DD02L", say("Categories of tables"), say("SE16, table DD02L, with AS4LOCAL = A."),
       {"TABNAME TABCLASS"}, {"TABNAME"}, {table, version, kind, client}},
      {TableId::abapgit_tables, "ABAPGIT", say("A table's file in abapGit"), say("The files that end in .tabl.xml, in place of DD09L, DD03L and DD02L."),
       {"TABNAME BUFALLOW FIELDNAME KEYFLAG"}, {"TABNAME"},
       {table, permission, type, generic, data_class, kind, client, name, key, position, data_type, element, bytes,
        {"INDEXNAME", text, say("The secondary index that has the field")}}}};
}
// clang-format on

}  // namespace

std::vector<TableSpec> buffer_tables() {
  std::vector<TableSpec> all = monitor_tables();
  for (TableSpec& spec : dictionary_tables()) all.push_back(std::move(spec));
  return all;
}

}  // namespace basiscope
