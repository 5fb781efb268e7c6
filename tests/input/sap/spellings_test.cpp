#include <fmt/core.h>

#include "sap/identify.hpp"
#include "sap/import/plain_rows.hpp"
#include "sap/load.hpp"
#include "sap/table_family.hpp"
#include "support/table_forms.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

/// A family's tables bring their own.
const std::map<std::string_view, std::string_view> table_samples{
    {"TBTCO",
     "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\nZ_A,01000000,F,20260317,010000,20260318,"
     "010500"},
    {"SM37", "JobName,Status,Start date,Start Time,Duration(sec.)\nZ_A,Finished,20260317,01:00:00,300"},
    {"TBTCP", "JOBNAME,JOBCOUNT,STEPCOUNT,PROGNAME\nZ_A,01000000,1,ZREPORT"},
    {"TBTCS", "JOBNAME,JOBCOUNT,SDLSTRTDT,SDLSTRTTM\nZ_A,01000000,20260317,010000"},
    {"BTCEVTJOB", "EVENTID,EVENTCOUNT,JOBNAME,JOBCOUNT\nZ_GO,01000000,Z_A,01000000"},
    {"TBTC_SPOOLID", "JOBNAME,JOBCOUNT,STEPCOUNT,SPOOLID\nZ_A,01000000,1,4711"},
    {"TBTCJOBLOG",
     "JOBNAME,JOBCOUNT,ENTERDATE,ENTERTIME,MSGID,MSGNO,MSGTYPE\nZ_A,01000000,20260317,010000,00,518,A"},
    {"JOBLOG",
     "Date,Time,Message text,Message class,Message no.,Message type\n20260317,01:00:00,Job "
     "canceled,00,518,A"},
    {"PROCESSES", "No,Typ,Pid,Status\n7,BTC,4711,Run"},
    {"TFACS",
     "IDENT,JAHR,MON01,MON02,MON03,MON04,MON05,MON06,MON07,MON08,MON09,MON10,MON11,MON12\n01,2026,"
     "1111111111111111111111111111111,1111111111111111111111111111,1111111111111111111111111111111,"
     "111111111111111111111111111111,1111111111111111111111111111111,111111111111111111111111111111,"
     "1111111111111111111111111111111,1111111111111111111111111111111,111111111111111111111111111111,"
     "1111111111111111111111111111111,111111111111111111111111111111,1111111111111111111111111111111"},
    {"RSPCLOGCHAIN", "CHAIN_ID,LOG_ID,DATUM,ZEIT\nZ_CHAIN,L1,20260317,010000"},
    {"RSPCPROCESSLOG", "LOG_ID,TYPE,VARIANTE,STATE,BATCHDATE,BATCHTIME\nL1,ABAP,Z_STEP,G,20260317,010000"},
    {"TSP01", "RQIDENT,RQOWNER,RQCRETIME\n4711,BATCH,2026031701000000"},
    {"SP01", "Spool No.,Date,Time,Status\n4711,20260317,01:00,Compl."},
    {"TST01", "DNAME,DPART,DCRETIME,DSIZE\nSPOOL0000004711,1,2026031701000000,500"},
    {"NRIV", "OBJECT,NRRANGENR,FROMNUMBER,TONUMBER\nSPO_NUM,01,100,32000"},
    {"TNRO", "OBJECT,BUFFER,NOIVBUFFER,NONRSWAP\nRV_BELEG,X,10,X"},
    {"BTCOMSET", "STARTDATE,STARTTIME,ENDDATE,ENDTIME,MODENAME\n20260317,060000,20260317,200000,DAY"},
    {"TPFID", "BANAME,APSERVER,WPNOBTC,WPNOBTCA\nDAY,app1_TST_00,6,1"},
    {"TSRVLST", "GUID,APPSRVNAME\n0A1B,app1_TST_00"},
    {"VARIANTS", "REPORT,VARIANT,SELNAME,LOW\nRSBTCDEL2,DAILY,DAYS,14"},
    {"ADMI_RUN", "DOCUMENT,OBJECT,CREAT_DATE,CREAT_TIME\n000101,IDOC,20260317,010000"},
    {"ADMI_FILES", "DOCUMENT,ARCHIV_KEY,CREAT_DATE,STATUS_FIL\n000101,000101-001IDOC,20260317,2"},
    {"EDIDC", "DOCNUM,STATUS,MESTYP,CREDAT,CRETIM\n0000000000004711,51,ORDERS,20260317,010000"},
    {"EDIDS", "DOCNUM,COUNTR,STATUS,LOGDAT,LOGTIM\n0000000000004711,1,51,20260317,010000"},
    {"EDID4", "DOCNUM,SEGNUM,SEGNAM\n0000000000004711,1,E1EDK01"},
    {"STACUST", "STATUS,ARCHFL\n53,X"},
    {"BC_MSG_VERSION", "MSG_ID,VERSION_NBR,BYTES_LENGTH,SENT_RECV_TIME\nM1,1,500,20260317"},
    {"BC_MSG_LOG", "MSG_ID,LOG_LOCATION,BYTES_LENGTH,SENT_RECV_TIME\nM1,AM,500,20260317"},
    {"BC_MSG_AUDIT", "TEXT_KEY,COUNT\nSENT,5"},
    {"PERFORMANCE", "ACTION_NAME,MESSAGE_COUNTER,AVG_MESSAGE_SIZE\nSI_A,5,500"},
    {"SIZES", "SAMPLE_TIME,TABLE_NAME,SIZE_GB\n20260317,BALDAT,12.5"},
    {"DBA_LOBS", "TABLE_NAME,SEGMENT_NAME\nSOFFCONT1,SYS_LOB01C02$$"},
    {"M_HOST_RESOURCE_UTILIZATION", "HOST,ALLOCATION_LIMIT,INSTANCE_TOTAL_MEMORY_USED_SIZE\ndb1,900,500"},
    {"ST10", "Table,Total,Changes\nT001,900,5"},
    {"ST02", "Buffer,HitRatio %,Swaps\nTables Buffer,99.5,5"},
    {"ST04", "SQL statement,Executions\nSELECT MANDT FROM T001,5"},
    {"PARAMETERS", "Parameter name,Current value\nrdisp/bufreftime,120"},
    {"DD09L", "TABNAME,BUFALLOW,PUFFERUNG,SCHFELDANZ\nT001,X,G,1"},
    {"DD03L", "TABNAME,FIELDNAME,KEYFLAG,POSITION\nT001,MANDT,X,1"},
    {"DD02L", "TABNAME,TABCLASS\nT001,TRANSP"},
    {"ABAPGIT", "TABNAME,BUFALLOW,PUFFERUNG,TABCLASS,FIELDNAME,KEYFLAG,POSITION\nT001,X,X,TRANSP,MANDT,X,1"}};

Grid sample_grid(const TableSpec& spec) {
  const HeaderTable* const header = header_of(spec.id);
  Grid grid;
  for (const std::string_view line :
       split(trim(header != nullptr ? header->sample : table_samples.at(spec.name)), '\n')) {
    const std::vector<std::string_view> cells = split(line, ',');
    grid.emplace_back(cells.begin(), cells.end());
  }
  return grid;
}

Grid with_headings(Grid grid, std::string (*spell)(std::string_view)) {
  for (std::string& heading : grid.front()) heading = spell(heading);
  return grid;
}

/// `pattern` has the year, the month and the day as its arguments.
Grid with_dates(Grid grid, const char* pattern) {
  for (Texts& row : grid) {
    for (std::string& cell : row) {
      if (cell.size() == 8 && cell.starts_with("20") && all_digits(cell))
        cell = fmt::format(fmt::runtime(pattern), cell.substr(0, 4), cell.substr(4, 2), cell.substr(6));
    }
  }
  return grid;
}

/// The table, its used and its rejected rows, and the digest of all values.
std::tuple<std::string_view, std::int64_t, std::int64_t, std::uint64_t> reading_of(const std::string& name,
                                                                                   const std::string& text) {
  const std::vector<Source> files{memory_source(name, text)};
  const ImportOptions options;
  const InputFile input = import_files(files, options).inputs.at(0);
  return {spec_of(input.table).name, input.tally.used, total(input.tally.rejected),
          plain_rows_of(find_exports(files, options).at(0), options, false).digest};
}

}  // namespace

TEST(Spellings, ChangeTheReadingOfNoTable) {
  for (const TableSpec& spec : catalog()) {
    SCOPED_TRACE(spec.name);
    // Nothing but its name tells the inbound queues from the outbound ones.
    const std::string name = spec.name == "TRFCQIN" ? "trfcqin.txt" : "export.txt";
    const Grid grid = sample_grid(spec);
    const auto plain = reading_of(name, as_csv(grid, ',', "\n", false));
    EXPECT_EQ(plain, std::tuple(spec.name, std::ssize(grid) - 1, 0, std::get<3>(plain)));
    for (const std::string& text :
         {as_csv(grid, ';', "\r\n", true), as_tab_list(grid, "\r\n"), as_pipe_list(grid, "\n"), as_html(grid),
          as_csv(with_headings(grid, upper), ';', "\n", false),
          as_csv(with_headings(grid, lower), '\t', "\n", false),
          as_csv(with_dates(grid, "{2}.{1}.{0}"), ';', "\n", false),
          as_csv(with_dates(grid, "{}-{}-{}"), ',', "\n", false),
          as_pipe_list(with_dates(grid, "{}/{}/{}"), "\n"),
          "19.03.2026          Salida dinámica de lista          1\n" + as_pipe_list(grid, "\n"),
          "Export for the audit, second try\n\n" + as_csv(grid, ';', "\n", false)})
      EXPECT_EQ(reading_of(name, text), plain) << text;
  }
}

}  // namespace basiscope::test
