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
       .fields = {{"TABNAME", text, say("Table"), "Table|Table name|Tabelle|Tabellenname"},
        {"SERVER", text, say("Application server"), "Instance|Application server|Host|Instanz"},
        {"STATE", text, say("State of its buffer"), "Buffer state|Buffer status|Pufferstatus"},
        {"KEYOPT", text, say("sng, gen or ful"), "Buf key opt|Buffer key option|Buf key option|Buffering|Buffering type|Buffer type"},
        {"BUFFERSIZE", integer, say("Bytes in the buffer"), "Buffer size [bytes]|Size [bytes]|Puffergröße [Bytes]"},
        {"MAXSIZE", integer, say("The most bytes that it took there"), "Size maximum [bytes]|Size maximum|Size max [bytes]|Maximum size [bytes]"},
        {"INVALIDATIONS", integer, say("Invalidations"), "Invalid.|Invalidierungen"},
        {"TOTAL", integer, say("Reads and changes"), "Total requests|Gesamt"},
        {"DIRECT", integer, say("Reads of one row"), "Direct reads|Direct read|Dir. reads"},
        {"SEQUENTIAL", integer, say("Other reads"), "Seq. reads|Sequential reads|Seq. read"},
        {"CHANGES", integer, say("Changes"), "Änderungen"},
        {"CALLS", integer, say("Database calls"), "DB calls"},
        {"OPENS", integer, say("Cursors opened; used if there are no calls"), "Open"},
        {"FETCHES", integer, say("Fetches; used if there are no calls"), "Fetch"},
        {"ROWS", integer, say("Rows that the database read or changed"), "Rows affected|DB rows|DB rows affected"}},
       .groups = "ABAP Processor requests|ABAP/IV Processor requests|ABAP requests|DB activity|Database activity"},
      {.id = TableId::buffer_gauges, .name = "ST02", .title = say("Buffers of one server"),
       .how = say("ST02's first screen, saved on each application server."),
       .signatures = {"BUFFER HITRATIO", "BUFFER SWAPS", "BUFFER ALLOC_KB FREE_KB"}, .required = {"BUFFER"},
       .fields = {{"BUFFER", text, say("The buffer's name"), "Buffer name|Puffer"},
        {"SERVER", text, say("Application server"), "Instance|Application server"},
        {"HITRATIO", text, say("Hit ratio in percent"), "Hit ratio [%]|Quality"},
        {"ALLOC_KB", integer, say("Allocated KB"), "Allocated [KB]|Allocated"},
        {"FREE_KB", integer, say("Free KB"), "Freesp. KB|Free space [KB]"},
        {"FREE_PERCENT", text, say("Free space in percent"), "% Free Sp.|% Free space"},
        {"DIR_SIZE", integer, say("Directory entries"), "Dir. size entries|Directory size"},
        {"FREE_ENTRIES", integer, say("Free directory entries"), "FreeDirEnt|Free directory entries"},
        {"SWAPS", integer, say("Swaps since start-up"), "Swap"}},
       .shares_screen = true},
      {.id = TableId::statements, .name = "ST04", .title = say("Statements of the SQL cache"),
       .how = say("ST04 or DBACOCKPIT, the SQL cache, with each statement's whole text, executions, rows and time."),
       .signatures = {"STATEMENT EXECUTIONS"}, .required = {"STATEMENT"},
       .fields = {{"STATEMENT", text, say("The statement's text"), "SQL statement|SQL text|Statement text|STATEMENT_STRING|SQL_FULLTEXT|SQL-Anweisung"},
        {"EXECUTIONS", integer, say("Executions"), "EXECUTION_COUNT|Total executions|Number of executions|Ausführungen"},
        {"ROWS", integer, say("Rows of all executions"), "Rows processed|Records|Total rows|TOTAL_RESULT_RECORD_COUNT"},
        {"TIME_US", text, say("Time of all executions, in microseconds"), "TOTAL_EXECUTION_TIME|Elapsed time (us)|Elapsed time (µs)|Total time (us)"},
        {"TIME_MS", text, say("The same in milliseconds"), "Elapsed time (ms)|Total execution time (ms)|Total time (ms)"},
        {"TIME_S", text, say("The same in seconds"), "Elapsed time (s)|Total execution time (s)|Total time (s)"}},
       .has_payload = true},
      {.id = TableId::parameters, .name = "PARAMETERS", .title = say("Profile parameters"),
       .how = say("The list of report RSPARAM, or the default and instance profiles."),
       .signatures = {"PARAMETER VALUE", "PARAMETER DEFAULT"}, .required = {"PARAMETER"},
       .fields = {{"PARAMETER", text, say("Its name"), "Parameter name|Parametername"},
        {"VALUE", text, say("The value that is set"), "User-defined value|Current value|Parameter value|Benutzerdefinierter Wert|Wert"},
        {"DEFAULT", text, say("The value that holds otherwise"), "System default value|Default value|Systemdefaultwert"}},
       .has_payload = true}};
}

std::vector<TableSpec> dictionary_tables() {
  using enum FieldType;
  const Field table{"TABNAME", text, say("Table"), "Table|Table name|Tabelle|Tabellenname"};
  const Field version{"AS4LOCAL", text, say("Only A, the active version, counts"), "Activation status|Activation state"};
  const Field permission{"BUFALLOW", text, say("N not allowed, A allowed but off, X on"), "Buffering allowed"};
  const Field type{"PUFFERUNG", text, say("P single records, G generic, X full"), "Buffering type|Pufferungsart"};
  const Field generic{"SCHFELDANZ", integer, say("Generic key fields, with the client"), "No. of key fields|Number of key fields"};
  const Field data_class{"TABART", text, say("Data class"), "Data class|Datenart"};
  const Field kind{"TABCLASS", text, say("Transparent, pooled or cluster"), "Table category"};
  const Field client{"CLIDEP", text, say("X if it depends on the client"), "Client-specific"};
  const Field name{"FIELDNAME", text, say("Field"), "Field name|Field|Feldname"};
  const Field key{"KEYFLAG", text, say("X for a key field"), "Key field|Key|Schlüsselfeld"};
  const Field position{"POSITION", integer, say("Its place"), "Table position|Tabellenposition"};
  const Field data_type{"DATATYPE", text, say("Data type"), "Datentyp"};
  const Field element{"ROLLNAME", text, say("Data element"), "Data element|Datenelement"};
  const Field bytes{"INTLEN", integer, say("Bytes"), "Internal length"};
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
