#include "collect/dialects.hpp"

#include <array>

#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

// clang-format off
constexpr std::array<Dialect, 6> dialects{{
    {.name = "hana", .usual_schema = "SAPHANADB", .open_quote = '"', .close_quote = '"',
     .count = "COUNT(*)", .start_of = "SUBSTRING({0}, 1, {1})", .day_of = "TO_VARCHAR({}, 'YYYYMMDD')",
     .sizes = R"(SELECT t.TABLE_NAME, t.RECORD_COUNT, p.DISK_SIZE AS "BYTES", m.MEMORY_SIZE_IN_TOTAL FROM SYS.M_TABLES t
JOIN SYS.M_TABLE_PERSISTENCE_STATISTICS p ON p.SCHEMA_NAME = t.SCHEMA_NAME AND p.TABLE_NAME = t.TABLE_NAME
LEFT JOIN (SELECT SCHEMA_NAME, TABLE_NAME, SUM(MEMORY_SIZE_IN_TOTAL) AS MEMORY_SIZE_IN_TOTAL FROM SYS.M_CS_TABLES
  GROUP BY SCHEMA_NAME, TABLE_NAME) m ON m.SCHEMA_NAME = t.SCHEMA_NAME AND m.TABLE_NAME = t.TABLE_NAME
WHERE t.SCHEMA_NAME = ?)",
     .more_sizes = ", z.MEMORY_SIZE_IN_TOTAL"},
    {.name = "oracle", .usual_schema = "SAPSR3", .open_quote = '"', .close_quote = '"',
     .count = "COUNT(*)", .start_of = "SUBSTR({0}, 1, {1})", .day_of = "TO_CHAR({}, 'YYYYMMDD')",
     .sizes = R"(SELECT t.TABLE_NAME, t.NUM_ROWS AS "RECORD_COUNT", SUM(s.BYTES) AS "BYTES" FROM DBA_TABLES t
JOIN (SELECT OWNER, TABLE_NAME, TABLE_NAME AS SEGMENT_NAME FROM DBA_TABLES
  UNION SELECT TABLE_OWNER, TABLE_NAME, INDEX_NAME FROM DBA_INDEXES
  UNION SELECT OWNER, TABLE_NAME, SEGMENT_NAME FROM DBA_LOBS) p ON p.OWNER = t.OWNER AND p.TABLE_NAME = t.TABLE_NAME
JOIN DBA_SEGMENTS s ON s.OWNER = p.OWNER AND s.SEGMENT_NAME = p.SEGMENT_NAME
WHERE t.OWNER = ? GROUP BY t.TABLE_NAME, t.NUM_ROWS)",
     .driver = {.takes_braces = false}},
    {.name = "sqlserver", .usual_schema = "", .open_quote = '[', .close_quote = ']',
     .count = "COUNT_BIG(*)", .start_of = "SUBSTRING({0}, 1, {1})", .day_of = "CONVERT(CHAR(8), {}, 112)",
     .sizes = R"(SELECT t.name AS [TABLE_NAME], SUM(CASE WHEN p.index_id < 2 THEN p.row_count ELSE 0 END) AS [RECORD_COUNT],
  SUM(p.reserved_page_count) * 8192 AS [BYTES] FROM sys.dm_db_partition_stats p JOIN sys.tables t ON t.object_id = p.object_id
WHERE SCHEMA_NAME(t.schema_id) = ? GROUP BY t.name)"},
    {.name = "db2", .usual_schema = "", .open_quote = '"', .close_quote = '"',
     .count = "COUNT_BIG(*)", .start_of = "SUBSTR({0}, 1, {1})", .day_of = "VARCHAR_FORMAT({}, 'YYYYMMDD')",
     .sizes = R"(SELECT t.TABNAME AS "TABLE_NAME", NULLIF(t.CARD, -1) AS "RECORD_COUNT", 1024 * SUM(a.DATA_OBJECT_P_SIZE + a.COL_OBJECT_P_SIZE
  + a.INDEX_OBJECT_P_SIZE + a.LONG_OBJECT_P_SIZE + a.LOB_OBJECT_P_SIZE + a.XML_OBJECT_P_SIZE) AS "BYTES"
FROM SYSCAT.TABLES t JOIN SYSIBMADM.ADMINTABINFO a ON a.TABSCHEMA = t.TABSCHEMA AND a.TABNAME = t.TABNAME
WHERE t.TABSCHEMA = ? GROUP BY t.TABNAME, t.CARD)"},
    {.name = "ase", .usual_schema = "SAPSR3", .open_quote = '[', .close_quote = ']',
     .count = "COUNT_BIG(*)", .start_of = "SUBSTRING({0}, 1, {1})", .day_of = "CONVERT(CHAR(8), {}, 112)",
     .sizes = R"(SELECT o.name AS [TABLE_NAME], row_count(db_id(), o.id) AS [RECORD_COUNT],
  CONVERT(BIGINT, reserved_pages(db_id(), o.id)) * @@maxpagesize AS [BYTES] FROM sysobjects o
WHERE o.type = 'U' AND user_name(o.uid) = ?)",
     .terminator = ""},
    {.name = "postgresql", .usual_schema = "public", .open_quote = '"', .close_quote = '"',
     .count = "COUNT(*)", .start_of = "SUBSTR({0}, 1, {1})", .day_of = "TO_CHAR({}, 'YYYYMMDD')",
     .sizes = R"(SELECT c.relname AS "TABLE_NAME", NULLIF(CAST(c.reltuples AS BIGINT), -1) AS "RECORD_COUNT", pg_total_relation_size(c.oid) AS "BYTES"
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind = 'r' AND n.nspname = ?)",
     .driver = {.decodes = "+%", .gives_wide_text = false}}}};
// clang-format on

}  // namespace

std::string Dialect::quoted(std::string_view identifier) const {
  std::string text(1, open_quote);
  for (const char c : identifier) text.append(c == close_quote ? 2 : 1, c);
  return text + close_quote;
}

Result<const Dialect*> find_dialect(std::string_view name) {
  std::vector<std::string> names;
  for (const Dialect& dialect : dialects) {
    if (equals_ignoring_case(dialect.name, name)) return &dialect;
    names.emplace_back(dialect.name);
  }
  return fail({.value = std::string(name),
               .cause = say("this is not a known database"),
               .remedy = say("Choose one of {dialects}.", listed(names))});
}

}  // namespace basiscope
