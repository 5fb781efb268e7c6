#include "sap/catalog.hpp"

namespace basiscope {
namespace {

// clang-format off
std::vector<TableSpec> idoc_tables() {
  using enum FieldType;
  const Field client{"MANDT", integer, say("Client")};
  const Field number{"DOCNUM", code, say("IDoc number"), 16};
  const Field status{"STATUS", integer, say("Status")};
  return {
      {TableId::idocs, "EDIDC", say("IDocs, or a WE02 or WE05 list"),
       say("SE16, table EDIDC, for all statuses and dates; or counts by CREDAT, MESTYP and STATUS."),
       {"DOCNUM MESTYP", "DOCNUM DIRECT", "DOCNUM STATUS CREDAT", "MESTYP COUNT", "STATUS CREDAT COUNT"}, {"STATUS"},
       {client, number, status,
        {"DIRECT", text, say("1 outbound, 2 inbound")},
        {"MESTYP", text, say("Message type")},
        {"SNDPRN", text, say("Sending partner")},
        {"RCVPRN", text, say("Receiving partner")},
        {"PARTNER", text, say("In a list: the other side")},
        {"CREDAT", date, say("Created on")},
        {"CRETIM", time, say("Created at")},
        {"MAXSEGNUM", integer, say("Data records; in a file of counts, their sum")},
        row_count_field},
       {"STATUS COUNT"}, false,
       {"RCVPRN=PARTNER SNDPRN=PARTNER", "CREDAT CRETIM UPDDAT=CREDAT UPDTIM=CRETIM", "MANDT RCVSMN=MANDT SNDSMN=MANDT"}},
      {TableId::idoc_statuses, "EDIDS", say("Status records of IDocs"),
       say("SE16, table EDIDS, for the same IDocs as EDIDC; or counts by DOCNUM."),
       {"DOCNUM COUNTR", "DOCNUM LOGDAT", "LOGDAT COUNT", "STAMID COUNT"}, {},
       {client, number, status,
        {"COUNTR", integer, say("Order of the records")},
        {"LOGDAT", date, say("Date of the status")},
        {"LOGTIM", time, say("Time of the status")},
        {"CREDAT", date, say("Only helps to recognise the table")},
        {"CRETIM", time, say("Only helps to recognise the table")},
        {"STAMID", text, say("Message class")},
        {"STAMNO", code, say("Message number"), 3},
        {"STATXT", text, say("Message text")},
        {"STAPA1", text, say("Fills the text of an error")},
        {"STAPA2", text, say("Fills the text of an error")},
        {"STAPA3", text, say("Fills the text of an error")},
        {"STAPA4", text, say("Fills the text of an error")},
        row_count_field},
       {"DOCNUM COUNT", "STATUS COUNT"}},
      {TableId::idoc_segments, "EDID4", say("Data records of IDocs"),
       say("SE16, table EDID4, without SDATA; or counts by DOCNUM."),
       {"DOCNUM SEGNAM", "DOCNUM DTINT2", "SEGNAM COUNT"}, {},
       {client, number,
        {"SEGNUM", integer, say("Segment number")},
        {"SEGNAM", text, say("Only helps to recognise the table")},
        {"DTINT2", integer, say("Length of the data; in a file of counts, its sum")},
        row_count_field},
       {"DOCNUM COUNT", "DOCNUM SEGNUM"}, true},
      {TableId::status_rules, "STACUST", say("Which IDoc statuses can be archived"),
       say("SE16, table STACUST, whole."),
       {"STATUS ARCHFL"}, {"STATUS", "ARCHFL"},
       {client, status, {"ARCHFL", text, say("Set if it can be archived")}}}};
}

std::vector<TableSpec> message_tables() {
  using enum FieldType;
  const Field id{"MSG_ID", text, say("Message id")};
  const Field direction{"DIRECTION", text, say("With the id, the key")};
  const Field size{"BYTES_LENGTH", integer, say("Stored bytes; in a file of counts, their sum")};
  const Field interface{"ACTION_NAME", text, say("Interface")};
  const Field sender{"FROM_SERVICE_NAME", text, say("Sender")};
  const Field receiver{"TO_SERVICE_NAME", text, say("Receiver")};
  const Field status{"STATUS", text, say("DLVD, FAIL, NDLV, HOLD, TBDL, DLNG or WAIT")};
  const Field sent{"SENT_RECV_TIME", timestamp, say("Sent or received, taken as UTC")};
  const Field version{"VERSION_NBR", text, say("Version")};
  const auto copy_fields = [&](const Field& own) { return std::vector{id, direction, size, status, sent, interface, sender, receiver, own, row_count_field}; };
  return {
      {TableId::staged_messages, "BC_MSG_VERSION", say("Staged versions of messages"),
       say("A query on BC_MSG_VERSION, without MSG_BYTES. Keep the table's name in the file's."),
       {"MSG_ID VERSION_NBR", "VERSION_NBR COUNT"}, {}, copy_fields(version), {"MSG_ID", "COUNT"}, true},
      {TableId::logged_messages, "BC_MSG_LOG", say("Logged versions of messages"),
       say("A query on BC_MSG_LOG, without MSG_BYTES. Keep the table's name in the file's."),
       {"MSG_ID LOG_LOCATION", "LOG_LOCATION COUNT"}, {}, copy_fields({"LOG_LOCATION", text, say("Where it was logged")}), {"MSG_ID", "COUNT"}, true},
      {TableId::message_audit, "BC_MSG_AUDIT", say("Audit lines of messages"),
       say("A count of BC_MSG_AUDIT, or its rows. Keep the table's name in the file's."),
       {"MSG_ID TEXT_KEY", "MSG_ID TIME_STAMP", "TEXT_KEY COUNT"}, {},
       {id, direction, status, {"TIME_STAMP", text, say("Tells lines apart")}, {"TEXT_KEY", text, say("Tells lines apart")}, row_count_field},
       {"MSG_ID", "COUNT"}, true},
      {TableId::traffic, "PERFORMANCE", say("PI/PO performance data"),
       say("Save the XML of /mdt/performancedataqueryservlet for a component and an interval."),
       {"MESSAGE_COUNTER AVG_MESSAGE_SIZE"}, {"MESSAGE_COUNTER", "AVG_MESSAGE_SIZE"},
       {interface, sender, receiver,
        {"DELIVERY_SEMANTICS", text, say("BE is synchronous")},
        {"MESSAGE_COUNTER", integer, say("Messages")}, {"AVG_MESSAGE_SIZE", text, say("Their average bytes")},
        {"COMPONENT", text, say("From the answer's head")}, {"BEGIN_TIME", timestamp, say("From the answer's head")},
        {"END_TIME", timestamp, say("From the answer's head")}}}};
}

std::vector<TableSpec> size_tables() {
  using enum FieldType;
  return {
      {TableId::table_sizes, "SIZES", say("Table sizes"),
       say("DB02's list of the largest tables or segments; on HANA, the statement HANA_Tables_LargestTables."),
       {"TABLE_NAME BYTES", "TABLE_NAME MEMORY_SIZE_IN_TOTAL", "TABLE_NAME SIZE_KB", "TABLE_NAME SIZE_MB", "TABLE_NAME SIZE_GB", "TABLE_NAME SUM_DISK_GB",
        "TABLE_NAME DISK_MB", "TABLE_NAME MEMORY_MB", "TABLE_NAME MEM_GB", "TABLE_NAME SUM_MEM_GB", "TABLE_NAME MAX_MEM_GB", "TABLE_NAME ESTIMATED_MAX_MEMORY_SIZE_IN_TOTAL",
        "TABLE_NAME RESERVED", "NAME RESERVED",
        "TABLE_NAME DATA_OBJECT_P_SIZE", "NAME DATA_OBJECT_P_SIZE", "TABLE_NAME RECORD_COUNT WEEKLY_GROWTH", "TABLE_NAME RECORD_COUNT RECORDS_BEGIN",
        "NAME OWNER SIZE_MB", "NAME OWNER SIZE_KB", "NAME OWNER SIZE_GB", "NAME OWNER BYTES"}, {},
       {{"TABLE_NAME", text, say("Table or segment")},
        {"NAME", text, say("The same, in DB02 and SQL Server's list")},
        {"OWNER", text, say("Only helps to recognise the list")},
        {"SEGMENT_TYPE", text, say("On Oracle: TABLE, INDEX, LOBSEGMENT and so on")},
        {"RECORD_COUNT", integer, say("Rows")},
        {"PARTS", integer, say("Partitions")},
        {"WEEKLY_GROWTH", text, say("Growth of the rows in a week, in percent")},
        {"BYTES", text, say("Size in bytes")},
        {"SIZE_KB", text, say("Size in KB")},
        {"SIZE_MB", text, say("Size in MB")},
        {"SIZE_GB", text, say("Size in GB")},
        {"SUM_DISK_GB", text, say("The same, in older HANA statements")},
        {"DISK_MB", integer, say("Size in MB, in EarlyWatch")},
        {"RESERVED", integer, say("Size in KB, on SQL Server")},
        {"DATA_OBJECT_P_SIZE", integer, say("On Db2: KB of data, to which the next five are added")},
        {"INDEX_OBJECT_P_SIZE", integer, say("KB of indexes")},
        {"LOB_OBJECT_P_SIZE", integer, say("KB of LOBs")},
        {"LONG_OBJECT_P_SIZE", integer, say("KB of long fields")},
        {"XML_OBJECT_P_SIZE", integer, say("KB of XML")},
        {"COL_OBJECT_P_SIZE", integer, say("KB of columns")},
        {"MEMORY_SIZE_IN_TOTAL", text, say("Bytes that are loaded into memory")},
        {"MEMORY_MB", integer, say("The same in MB")},
        {"MEM_GB", text, say("The same in GB")},
        {"SUM_MEM_GB", text, say("The same, in older HANA statements")},
        {"ESTIMATED_MAX_MEMORY_SIZE_IN_TOTAL", text, say("Bytes in memory when it is fully loaded")},
        {"MAX_MEM_GB", text, say("The same in GB")},
        {"MEMORY_SIZE_IN_PAGE_LOADABLE_MAIN", text, say("Above 0 if Native Storage Extension pages it")},
        {"PAGE_DISK_GB", text, say("The same")},
        {"PAGE_MEM_GB", text, say("The same")},
        {"LOAD_UNIT", text, say("PAGE if it is paged")},
        {"SAMPLE_TIME", date, say("When the row was measured, in a list of several days")},
        {"BEGIN_TIME", date, say("In a list of growth: when the next two were measured")},
        {"SIZE_BEGIN_MB", text, say("Size in MB at that time")},
        {"RECORDS_BEGIN", integer, say("Rows at that time")},
        {"SPACE_LAYER", text, say("In a list of growth: DISK, or CURMEM or MAXMEM for memory")}}},
      {TableId::lob_segments, "DBA_LOBS", say("The tables of Oracle's LOB segments"),
       verbatim("SELECT TABLE_NAME, SEGMENT_NAME, INDEX_NAME FROM DBA_LOBS"),
       {"TABLE_NAME! SEGMENT_NAME!"}, {"TABLE_NAME", "SEGMENT_NAME"},
       {{"TABLE_NAME", text, say("Table")}, {"SEGMENT_NAME", text, say("Its LOB segment")}, {"INDEX_NAME", text, say("That segment's index")}}},
      {TableId::host_memory, "M_HOST_RESOURCE_UTILIZATION", say("HANA's allocation limit and used memory"),
       verbatim("SELECT HOST, ALLOCATION_LIMIT, INSTANCE_TOTAL_MEMORY_USED_SIZE FROM M_HOST_RESOURCE_UTILIZATION"),
       {"ALLOCATION_LIMIT INSTANCE_TOTAL_MEMORY_USED_SIZE", "EFFECTIVE_ALLOCATION_LIMIT TOTAL_MEMORY_USED_SIZE"}, {},
       {{"HOST", text, say("Host")},
        {"ALLOCATION_LIMIT", integer, say("The bytes that HANA may use there")},
        {"INSTANCE_TOTAL_MEMORY_USED_SIZE", integer, say("The bytes that it uses")},
        {"EFFECTIVE_ALLOCATION_LIMIT", integer, say("In M_SERVICE_MEMORY: the bytes that a service may use")},
        {"TOTAL_MEMORY_USED_SIZE", integer, say("In M_SERVICE_MEMORY: the bytes that it uses")}}}};
}

// clang-format on

}  // namespace

std::vector<TableSpec> volume_tables() {
  std::vector<TableSpec> all = idoc_tables();
  for (TableSpec& spec : message_tables()) all.push_back(std::move(spec));
  for (TableSpec& spec : size_tables()) all.push_back(std::move(spec));
  return all;
}

}  // namespace basiscope
