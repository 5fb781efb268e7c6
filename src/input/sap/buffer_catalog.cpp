#include "sap/catalog.hpp"

namespace basiscope {
namespace {

// clang-format off
std::vector<TableSpec> monitor_tables() {
  using enum FieldType;
  return {
      {.id = TableId::table_calls, .name = "ST10", .title = "Table call statistics",
       .how = "ST10, all tables, for the previous day and for all servers, or one list per server.",
       .signatures = {"TABNAME CHANGES TOTAL", "TABNAME CHANGES DIRECT", "TABNAME DIRECT SEQUENTIAL", "TABNAME INVALIDATIONS STATE"},
       .required = {"TABNAME", "CHANGES"},
       .fields = {{"TABNAME", text, "Table", "Table|Table name|Tabelle|Tabellenname"},
        {"SERVER", text, "Application server", "Instance|Application server|Host|Instanz"},
        {"STATE", text, "State of its buffer", "Buffer state|Buffer status|Pufferstatus"},
        {"KEYOPT", text, "sng, gen or ful", "Buf key opt|Buffer key option|Buf key option|Buffering|Buffering type|Buffer type"},
        {"BUFFERSIZE", integer, "Bytes in the buffer", "Buffer size [bytes]|Size [bytes]|Puffergröße [Bytes]"},
        {"MAXSIZE", integer, "The most bytes that it took there", "Size maximum [bytes]|Size maximum|Size max [bytes]|Maximum size [bytes]"},
        {"INVALIDATIONS", integer, "Invalidations", "Invalid.|Invalidierungen"},
        {"TOTAL", integer, "Reads and changes", "Total requests|Gesamt"},
        {"DIRECT", integer, "Reads of one row", "Direct reads|Direct read|Dir. reads"},
        {"SEQUENTIAL", integer, "Other reads", "Seq. reads|Sequential reads|Seq. read"},
        {"CHANGES", integer, "Changes", "Änderungen"},
        {"CALLS", integer, "Database calls", "DB calls"},
        {"OPENS", integer, "Cursors opened; used if there are no calls", "Open"},
        {"FETCHES", integer, "Fetches; used if there are no calls", "Fetch"},
        {"ROWS", integer, "Rows that the database read or changed", "Rows affected|DB rows|DB rows affected"}},
       .groups = "ABAP Processor requests|ABAP/IV Processor requests|ABAP requests|DB activity|Database activity"},
      {.id = TableId::buffer_gauges, .name = "ST02", .title = "Buffers of one server",
       .how = "ST02's first screen, saved on each application server.",
       .signatures = {"BUFFER HITRATIO", "BUFFER SWAPS", "BUFFER ALLOC_KB FREE_KB"}, .required = {"BUFFER"},
       .fields = {{"BUFFER", text, "The buffer's name", "Buffer name|Puffer"},
        {"SERVER", text, "Application server", "Instance|Application server"},
        {"HITRATIO", text, "Hit ratio in percent", "Hit ratio [%]|Quality"},
        {"ALLOC_KB", integer, "Allocated KB", "Allocated [KB]|Allocated"},
        {"FREE_KB", integer, "Free KB", "Freesp. KB|Free space [KB]"},
        {"FREE_PERCENT", text, "Free space in percent", "% Free Sp.|% Free space"},
        {"DIR_SIZE", integer, "Directory entries", "Dir. size entries|Directory size"},
        {"FREE_ENTRIES", integer, "Free directory entries", "FreeDirEnt|Free directory entries"},
        {"SWAPS", integer, "Swaps since start-up", "Swap"}},
       .shares_screen = true},
      {.id = TableId::statements, .name = "ST04", .title = "Statements of the SQL cache",
       .how = "ST04 or DBACOCKPIT, the SQL cache, with each statement's whole text, executions, rows and time.",
       .signatures = {"STATEMENT EXECUTIONS"}, .required = {"STATEMENT"},
       .fields = {{"STATEMENT", text, "The statement's text", "SQL statement|SQL text|Statement text|STATEMENT_STRING|SQL_FULLTEXT|SQL-Anweisung"},
        {"EXECUTIONS", integer, "Executions", "EXECUTION_COUNT|Total executions|Number of executions|Ausführungen"},
        {"ROWS", integer, "Rows of all executions", "Rows processed|Records|Total rows|TOTAL_RESULT_RECORD_COUNT"},
        {"TIME_US", text, "Time of all executions, in microseconds", "TOTAL_EXECUTION_TIME|Elapsed time (us)|Elapsed time (µs)|Total time (us)"},
        {"TIME_MS", text, "The same in milliseconds", "Elapsed time (ms)|Total execution time (ms)|Total time (ms)"},
        {"TIME_S", text, "The same in seconds", "Elapsed time (s)|Total execution time (s)|Total time (s)"}},
       .has_payload = true},
      {.id = TableId::parameters, .name = "PARAMETERS", .title = "Profile parameters",
       .how = "The list of report RSPARAM, or the default and instance profiles.",
       .signatures = {"PARAMETER VALUE", "PARAMETER DEFAULT"}, .required = {"PARAMETER"},
       .fields = {{"PARAMETER", text, "Its name", "Parameter name|Parametername"},
        {"VALUE", text, "The value that is set", "User-defined value|Current value|Parameter value|Benutzerdefinierter Wert|Wert"},
        {"DEFAULT", text, "The value that holds otherwise", "System default value|Default value|Systemdefaultwert"}},
       .has_payload = true}};
}

std::vector<TableSpec> dictionary_tables() {
  using enum FieldType;
  constexpr Field table{"TABNAME", text, "Table", "Table|Table name|Tabelle|Tabellenname"};
  constexpr Field version{"AS4LOCAL", text, "Only A, the active version, counts", "Activation status|Activation state"};
  constexpr Field permission{"BUFALLOW", text, "N not allowed, A allowed but off, X on", "Buffering allowed"};
  constexpr Field type{"PUFFERUNG", text, "P single records, G generic, X full", "Buffering type|Pufferungsart"};
  constexpr Field generic{"SCHFELDANZ", integer, "Generic key fields, with the client", "No. of key fields|Number of key fields"};
  constexpr Field data_class{"TABART", text, "Data class", "Data class|Datenart"};
  constexpr Field kind{"TABCLASS", text, "Transparent, pooled or cluster", "Table category"};
  constexpr Field client{"CLIDEP", text, "X if it depends on the client", "Client-specific"};
  constexpr Field name{"FIELDNAME", text, "Field", "Field name|Field|Feldname"};
  constexpr Field key{"KEYFLAG", text, "X for a key field", "Key field|Key|Schlüsselfeld"};
  constexpr Field position{"POSITION", integer, "Its place", "Table position|Tabellenposition"};
  constexpr Field data_type{"DATATYPE", text, "Data type", "Datentyp"};
  constexpr Field element{"ROLLNAME", text, "Data element", "Data element|Datenelement"};
  constexpr Field bytes{"INTLEN", integer, "Bytes", "Internal length"};
  return {
      {TableId::technical_settings, "DD09L", "Technical settings of tables", "SE16, table DD09L, with AS4LOCAL = A.",
       {"TABNAME PUFFERUNG", "TABNAME BUFALLOW"}, {"TABNAME", "BUFALLOW", "PUFFERUNG"},
       {table, version, permission, type, generic, data_class}},
      {TableId::table_fields, "DD03L", "Fields of tables", "SE16, table DD03L, for the tables in question, with AS4LOCAL = A.",
       {"TABNAME FIELDNAME KEYFLAG", "TABNAME FIELDNAME POSITION"}, {"TABNAME", "FIELDNAME", "KEYFLAG", "POSITION"},
       {table, version, name, key, position, data_type, element, bytes}},
      {TableId::table_classes, "DD02L", "Categories of tables", "SE16, table DD02L, with AS4LOCAL = A.",
       {"TABNAME TABCLASS"}, {"TABNAME"}, {table, version, kind, client}},
      {TableId::abapgit_tables, "ABAPGIT", "A table's file in abapGit", "The files that end in .tabl.xml, in place of DD09L, DD03L and DD02L.",
       {"TABNAME BUFALLOW FIELDNAME KEYFLAG"}, {"TABNAME"},
       {table, permission, type, generic, data_class, kind, client, name, key, position, data_type, element, bytes,
        {"INDEXNAME", text, "The secondary index that has the field"}}}};
}
// clang-format on

}  // namespace

std::vector<TableSpec> buffer_tables() {
  std::vector<TableSpec> all = monitor_tables();
  for (TableSpec& spec : dictionary_tables()) all.push_back(std::move(spec));
  return all;
}

}  // namespace basiscope
