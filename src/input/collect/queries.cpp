#include "collect/queries.hpp"

#include "sap/family_file.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

using Cut = QueryColumn::Cut;
constexpr int day_length = 8;

std::vector<QueryColumn> plain(std::string_view names, std::initializer_list<QueryColumn> more = {}) {
  std::vector<QueryColumn> columns;
  for (const std::string_view name : split(names, ' ')) columns.push_back({name});
  columns.insert(columns.end(), more);
  return columns;
}

}  // namespace

TableQuery count_query(const HeaderTable& header) {
  // SNAP's FLIST has the name of the error within its start.
  constexpr int error_length = 40;
  TableQuery query{.table = header.spec.name,
                   .is_counted = true,
                   .summed = header.bytes,
                   .client = header.has_client ? header.subkey : "",
                   .only = header.only.size() == 1 ? header.only.front() : Condition(),
                   .twin = header.twin,
                   .is_optional = true};
  if (!header.subkey.empty()) query.columns.push_back({header.subkey});
  const std::string_view cause = header.causes.empty() ? "" : header.causes.front().field;
  if (const std::string_view prefix = cause_prefix_field(header); !prefix.empty())
    query.columns.push_back({prefix});
  if (!cause.empty() && cause != "FLIST") query.columns.push_back({cause});
  for (const std::string_view field : header.deciding_fields()) {
    if (field != cause) query.columns.push_back({field});
  }
  if (cause == "FLIST") query.columns.push_back({cause, Cut::start, error_length});
  for (const std::string_view date : {header.dates.front(), header.ended, header.expiry}) {
    if (!date.empty())
      query.columns.push_back({date, header.is_packed ? Cut::packed_day : Cut::start, day_length});
  }
  return query;
}

std::vector<TableQuery> abap_queries(const std::vector<const TableFamily*>& families) {
  std::vector<TableQuery> all{
      {.table = "TBTCO",
       .columns =
           plain("JOBNAME JOBCOUNT STATUS SDLSTRTDT SDLSTRTTM STRTDATE STRTTIME ENDDATE ENDTIME SDLUNAME "
                 "AUTHCKNAM AUTHCKMAN PERIODIC PRDMINS PRDHOURS PRDDAYS PRDWEEKS PRDMONTHS CALENDARID "
                 "EMERGMODE EVENTID EVENTPARM JOBCLASS EXECSERVER REAXSERVER WPNUMBER WPPROCID JOBLOG"),
       .client = "AUTHCKMAN",
       .period = TableQuery::Period::ended_runs},
      {.table = "TBTCP",
       .columns = plain("JOBNAME JOBCOUNT STEPCOUNT PROGNAME VARIANT AUTHCKNAM LISTIDENT STATUS"),
       .client = "AUTHCKMAN",
       .period = TableQuery::Period::their_steps},
      {.table = "TSP01",
       .columns = plain("RQCLIENT RQOWNER",
                        {{"RQCRETIME", Cut::start, day_length}, {"RQDELTIME", Cut::start, day_length}}),
       .is_counted = true,
       .client = "RQCLIENT"},
      {.table = "TST01",
       .columns = plain("DSTOTYP", {{"DNAME", Cut::start, 5}}),
       .is_counted = true,
       .summed = "DSIZE",
       .client = "DCLIENT"},
      {.table = "NRIV",
       .columns = plain("CLIENT OBJECT NRRANGENR FROMNUMBER TONUMBER"),
       .only = {"OBJECT", {"SPO_NUM"}}},
      {.table = "EDIDC",
       .columns = plain("MANDT CREDAT STATUS DIRECT MESTYP SNDPRN RCVPRN"),
       .is_counted = true,
       .summed = "MAXSEGNUM",
       .client = "MANDT"},
      {.table = "EDIDS", .columns = plain("MANDT LOGDAT STATUS"), .is_counted = true, .client = "MANDT"},
      {.table = "EDID4",
       .columns = plain("MANDT SEGNAM"),
       .is_counted = true,
       .summed = "DTINT2",
       .client = "MANDT",
       .is_optional = true},
      {.table = "STACUST", .columns = plain("MANDT STATUS ARCHFL"), .is_optional = true},
      count_query(*header_of(TableId::abap_messages))};
  for (const TableFamily* family : families) {
    for (const HeaderTable& header :
         family->has_own_code() ? std::span<const HeaderTable>() : family->headers)
      all.emplace_back(count_query(header)).family = family;
  }
  return all;
}

TableQuery java_query() {
  return {.table = "BC_MSG",
          .columns = plain("STATUS ACTION_NAME FROM_SERVICE_NAME TO_SERVICE_NAME",
                           {{"SENT_RECV_TIME", Cut::day}, {"PERSIST_UNTIL", Cut::day}}),
          .is_counted = true,
          .summed = "BYTES_LENGTH"};
}

TableQuery runs_present_query() {
  return {.table = "TBTCO",
          .columns = plain("JOBNAME STATUS"),
          .is_counted = true,
          .client = "AUTHCKMAN",
          .only = {"STATUS", {"F", "A"}}};
}

}  // namespace basiscope
