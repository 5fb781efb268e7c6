#include "sap/catalog.hpp"

namespace basiscope {

// clang-format off
std::vector<TableSpec> system_tables() {
  using enum FieldType;
  const Field client{"CLIENT", code, say("Client"), 3};
  const Field range_object{"OBJECT", text, say("Number range object")};
  const Field run{"DOCUMENT", code, say("Number of the archiving run"), 6};
  const Field created{"CREAT_DATE", date, say("Date written")};
  return {
      {TableId::number_ranges, "NRIV", say("Number range intervals"),
       say("SE16, table NRIV, whole, in each productive client. The spool's range SPO_NUM is in client 000."),
       {"OBJECT TONUMBER", "OBJECT NRRANGENR"}, {"OBJECT", "FROMNUMBER", "TONUMBER"},
       {client, range_object,
        {"SUBOBJECT", text, say("Such as the company code")},
        {"NRRANGENR", code, say("Interval"), 2},
        {"TOYEAR", integer, say("The last fiscal year that it covers")},
        {"FROMNUMBER", code, say("First number"), 20},
        {"TONUMBER", code, say("Last number"), 20},
        {"NRLEVEL", code, say("The last number that was drawn"), 20},
        {"EXTERNIND", text, say("X if the numbers come from outside")}}},
      {TableId::number_objects, "TNRO", say("Number range objects"),
       say("SE16, table TNRO, whole."),
       {"OBJECT NOIVBUFFER", "OBJECT NONRSWAP", "OBJECT YEARIND"}, {"OBJECT"},
       {range_object,
        {"BUFFER", text, say("Blank for no buffer, X for main memory, or L, P or S")},
        {"NOIVBUFFER", integer, say("Numbers in the buffer")},
        {"PERCENTAGE", text, say("SAP warns when this share is left")},
        {"NONRSWAP", text, say("X if a full interval must not start again")},
        {"YEARIND", text, say("X if its intervals go by fiscal year")}}},
      {TableId::mode_times, "BTCOMSET", say("Timetable of the operation modes"),
       say("SE16, table BTCOMSET, whole, together with TPFID."),
       {"MODENAME STARTTIME"}, {"MODENAME", "STARTTIME", "ENDTIME"},
       {{"SETNAME", text, say("The timetable that the row belongs to")},
        {"SETTYPE", text, say("Marks an exception")},
        {"STARTDATE", date, say("First day of an exception")}, {"STARTTIME", time, say("From")},
        {"ENDDATE", date, say("Last day of an exception")}, {"ENDTIME", time, say("Until")},
        {"MODENAME", text, say("Operation mode")}}},
      {TableId::mode_processes, "TPFID", say("Work processes of the operation modes"),
       say("SE16, table TPFID, whole, together with BTCOMSET."),
       {"BANAME WPNOBTC"}, {"BANAME", "WPNOBTC"},
       {{"BANAME", text, say("Operation mode")},
        {"APSERVER", text, say("Instance, as host_SID_nn")},
        {"INSTNAME", text, say("Tells the instances of a host apart, where APSERVER is empty")},
        {"HOST", text, say("Host, where APSERVER is empty")},
        {"WPNOBTC", integer, say("Background work processes")},
        {"WPNOBTCA", integer, say("Of them reserved for class A")}}},
      {TableId::server_groups, "TSRVLST", say("Job server groups"),
       say("SE16, table TSRVLST, whole."),
       {"APPSRVNAME GUID", "APPSRVNAME GRPNAME"}, {"APPSRVNAME"},
       {{"GUID", text, say("The id of the group")},
        {"GRPNAME", text, say("Its name, from TSRVGRP")},
        {"APPSRVNAME", text, say("One of its instances")}}},
      {TableId::variants, "VARIANTS", say("Variants of the clean-up programs"),
       say("Run the extractor: SE16 cannot show the values of a variant."),
       {"REPORT VARIANT SELNAME"}, {"REPORT", "VARIANT", "SELNAME", "LOW"},
       {{"REPORT", text, say("Program; only clean-up programs are kept")},
        {"VARIANT", text, say("Variant")},
        {"SELNAME", text, say("Selection field")},
        {"KIND", text, say("P for a parameter, S for a selection")},
        {"SIGN", text, say("I includes, E excludes")},
        {"OPTION", text, say("Such as EQ, CP or BT")},
        {"LOW", text, say("Value")},
        {"HIGH", text, say("Upper limit")}},
       {}, true},
      {TableId::archive_runs, "ADMI_RUN", say("Archiving runs"),
       say("SE16, table ADMI_RUN, whole, together with ADMI_FILES."),
       {"DOCUMENT OBJECT CREAT_DATE"}, {"DOCUMENT", "OBJECT", "CREAT_DATE"},
       {run, {"OBJECT", text, say("Archiving object")}, created, {"CREAT_TIME", time, say("Time written")}, client,
        {"INTERRUPTD", text, say("X if the writing was interrupted")},
        {"NOTGUILTY", text, say("X if the run is marked as invalid")}}},
      {TableId::archive_files, "ADMI_FILES", say("Archive files"),
       say("SE16, table ADMI_FILES, whole, together with ADMI_RUN."),
       {"ARCHIV_KEY STATUS_FIL"}, {"DOCUMENT", "ARCHIV_KEY", "STATUS_FIL"},
       {run, {"ARCHIV_KEY", text, say("The key of the file")}, created,
        {"OBJ_COUNT", integer, say("Objects in the file")},
        {"FILE_SIZE", text, say("Bytes")},
        {"STATUS_FIL", text, say("2 written, 1 being deleted, 3 deleted from the database")},
        {"STATUS_OPT", text, say("2 if it is in a storage system")}}}};
}
// clang-format on

}  // namespace basiscope
