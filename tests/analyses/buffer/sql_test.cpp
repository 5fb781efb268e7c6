#include <fmt/core.h>

#include "support/commands.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

/// FUL, GEN (2 key fields), SNG and OFF, each with the key MANDT, A, B and the fields X, Y and N.
Files four_tables() {
  std::string fields = "TABNAME,FIELDNAME,POSITION,KEYFLAG,DATATYPE\n";
  for (const char* table : {"FUL", "GEN", "SNG", "OFF"})
    fields += fmt::format(
        "{0},MANDT,1,X,CLNT\n{0},A,2,X,CHAR\n{0},B,3,X,CHAR\n{0},X,4,,CHAR\n{0},Y,5,,CHAR\n{0},N,6,,INT4\n",
        table);
  return {
      {"DD03L.csv", fields},
      {"DD09L.csv", "TABNAME,BUFALLOW,PUFFERUNG,SCHFELDANZ\nFUL,X,X,0\nGEN,X,G,2\nSNG,X,P,0\nOFF,A,X,0\n"}};
}

Report checked(const std::string& source, const char* release = "7.52", const char* name = "z.abap",
               Files files = four_tables()) {
  files.emplace_back(name, source);
  return report_of({"buffer", "sql", "--release", release}, files);
}

std::string verdicts(const std::string& source, const char* release = "7.52", const char* name = "z.abap") {
  return join(rows(checked(source, release, name), "statements", {"verdict"}), ", ");
}

/// One letter for each of 7.00, 7.31, 7.40, 7.52, 7.57 and 7.58: bypasses, uses, or cannot be judged.
std::string by_release(const std::string& source) {
  std::string letters;
  for (const char* release : {"7.00", "7.31", "7.40", "7.52", "7.57", "7.58"}) {
    const std::string verdict = verdicts(source, release);
    letters += verdict == "bypasses"           ? "B"
               : verdict == "uses"             ? "u"
               : verdict == "cannot be judged" ? "?"
                                               : verdict;
  }
  return letters;
}

struct BypassRow {
  const char* name;
  const char* expected;
  std::vector<const char*> statements;
};

class BypassTable : public testing::TestWithParam<BypassRow> {};

TEST_P(BypassTable, HoldsInEachRelease) {
  for (const char* statement : GetParam().statements)
    EXPECT_EQ(by_release(statement), GetParam().expected) << statement;
}

// clang-format off
INSTANTIATE_TEST_SUITE_P(Sql, BypassTable, testing::ValuesIn(std::vector<BypassRow>{
    {"Plain", "uuuuuu", {"SELECT SINGLE * FROM sng INTO w WHERE a = p AND ( b EQ 'x' ).", "SELECT * FROM gen INTO TABLE t UP TO 5 ROWS WHERE a = s-a AND ( x = 1 OR b IN r ).", "SELECT x y FROM ful INTO (l, m). ENDSELECT.", "SELECT FROM gen FIELDS x, y WHERE @p = a AND n BETWEEN 1 AND 2 INTO TABLE @DATA(t).", "SELECT SINGLE * FROM sng WHERE a = p+1(2) AND b = <f>->q(3).", "SELECT * FROM gen WHERE a = @( to_upper( p ) ) INTO TABLE @t."}},
    {"Additions", "BBBBBB", {"SELECT * FROM ful BYPASSING BUFFER INTO TABLE t.", "SELECT SINGLE FOR UPDATE * FROM sng INTO w WHERE a = 1 AND b = 2.", "SELECT DISTINCT x FROM ful INTO TABLE t."}},
    {"JoinSubqueryGroup", "BBBBBB", {"SELECT * FROM ( off AS o INNER JOIN ful AS f ON o~a = f~a ) INTO TABLE t.", "SELECT * FROM off INTO TABLE t WHERE a IN ( SELECT a FROM ful ).", "SELECT x FROM ful INTO TABLE t GROUP BY x HAVING x > 1."}},
    {"Native", "BBBBBB", {"EXEC SQL.\n SELECT x INTO :l FROM ful WHERE mandt = :sy-mandt\nENDEXEC.", "METHOD m BY DATABASE PROCEDURE FOR HDB LANGUAGE SQLSCRIPT USING ful.\n r = select * from \"FUL\"; -- it's\nENDMETHOD."}},
    {"Aggregates", "BBBBBB", {"SELECT MAX( n ) FROM ful INTO l.", "SELECT COUNT( DISTINCT x ) FROM ful INTO l.", "SELECT COUNT(*), SUM( n ) FROM ful INTO @l."}},
    {"LoneCount", "BBBBBu", {"SELECT COUNT(*) FROM ful.", "SELECT COUNT( * ) INTO l FROM gen WHERE a = p."}},
    {"IsNull", "BBBBuu", {"SELECT * FROM gen INTO TABLE t WHERE a = p AND x IS NOT NULL."}},
    {"OrderByPrimaryKey", "uuuuuu", {"SELECT * FROM ful INTO TABLE t ORDER BY PRIMARY KEY."}},
    {"OrderByLeadingKey", "Buuuuu", {"SELECT * FROM ful INTO TABLE t ORDER BY a.", "SELECT * FROM ful INTO TABLE t ORDER BY mandt a b x."}},
    {"OrderByOthers", "BBBBBu", {"SELECT * FROM ful INTO TABLE t ORDER BY b.", "SELECT * FROM ful ORDER BY a, x INTO TABLE @t."}},
    {"Descending", "BBBBBu", {"SELECT * FROM ful INTO TABLE t ORDER BY a DESCENDING."}},
    {"ClientSpecified", "BBBBBB", {"SELECT * FROM ful CLIENT SPECIFIED INTO TABLE t WHERE a = p."}},
    {"ClientGiven", "uuuuuu", {"SELECT * FROM ful CLIENT SPECIFIED INTO TABLE t WHERE mandt = '000' AND a = p."}},
    {"TwoColumns", "BBBBuu", {"SELECT * FROM gen INTO TABLE t WHERE a = p AND x = gen~y.", "SELECT * FROM gen WHERE a = @p AND x > y INTO TABLE @t."}},
    {"TwoColumnsOfOtherTypes", "BBBB??", {"SELECT * FROM gen WHERE a = @p AND x > n INTO TABLE @t."}},
    {"GenericKey", "BBBBBB", {"SELECT * FROM gen INTO TABLE t WHERE b = p.", "SELECT * FROM gen INTO TABLE t WHERE a = p OR a = q.", "SELECT * FROM gen INTO TABLE t WHERE a IN ('1','2').", "SELECT * FROM gen INTO TABLE t WHERE NOT a = p.", "SELECT * FROM gen WHERE a = x INTO TABLE @t."}},
    {"SingleKey", "BBBBBB", {"SELECT SINGLE * FROM sng INTO w WHERE a = p.", "SELECT SINGLE * FROM sng INTO w WHERE a = p AND b >= q."}},
    {"WithoutSingle", "Buuuuu", {"SELECT * FROM sng INTO TABLE t WHERE a = p AND b = q."}},
    {"EntriesOnSingle", "BBuuuu", {"SELECT * FROM sng INTO TABLE t FOR ALL ENTRIES IN k WHERE a = k-a AND b = k-b."}},
    {"EntriesOnGeneric", "BBBBBB", {"SELECT * FROM gen FOR ALL ENTRIES IN @k WHERE a = @k-a INTO TABLE @t."}},
    {"EntriesInOneArea", "uuuuuu", {"SELECT * FROM gen INTO TABLE t FOR ALL ENTRIES IN k WHERE a = p AND b = k-b."}},
    {"SimpleExpressions", "??BBuu", {"SELECT n + 1 AS m FROM ful INTO TABLE @t.", "SELECT SINGLE @abap_true FROM ful INTO @l.", "SELECT CASE x WHEN 'a' THEN y END AS z, ABS( n ) AS m FROM ful INTO TABLE @t."}},
    {"TextFunctions", "??BBBu", {"SELECT UPPER( x ) AS z FROM ful INTO TABLE @t."}},
    {"OtherExpressions", "??BBBB", {"SELECT CAST( n AS CHAR ) AS z FROM ful INTO TABLE @t.", "SELECT * FROM ful WHERE COALESCE( x, y ) = 'a' INTO TABLE @t."}},
    {"UnionAndWith", "???BBB", {"SELECT a FROM ful UNION ALL\nSELECT a FROM off INTO TABLE @t.", "WITH +c AS ( SELECT a FROM ful ) SELECT * FROM +c INTO TABLE @t."}},
    {"GroupingSets", "BBBBBB", {"SELECT a FROM ful GROUP BY GROUPING SETS ( ( a ), ( ) ) INTO TABLE @t."}},
    {"IntersectAndExcept", "????BB", {"SELECT a FROM ful INTERSECT SELECT a FROM off INTO TABLE @t.", "SELECT a FROM ful EXCEPT SELECT a FROM off INTO TABLE @t."}},
    {"OperandList", "????Bu", {"SELECT * FROM gen WHERE a = @p AND ( x, y ) IN ( ( '1', '2' ) ) INTO TABLE @t."}},
    {"StandardConnection", "???BBu", {"SELECT * FROM ful CONNECTION default INTO TABLE @t."}},
    {"SecondaryConnection", "???BBB", {"SELECT * FROM ful CONNECTION other INTO TABLE @t."}},
    {"Replacement", "???BBB", {"cl_osql_replace=>activate_replacement( r ). SELECT * FROM ful INTO TABLE @t."}},
    {"HierarchiesAndFunctions", "???BBB", {"SELECT * FROM HIERARCHY( SOURCE ful CHILD TO PARENT ASSOCIATION _up ) INTO TABLE @t.", "SELECT * FROM zfunction( p = 1 ) INTO TABLE @t."}},
    {"AtRunTime", "??????", {"SELECT * FROM gen INTO TABLE t WHERE a IN r.", "SELECT * FROM ful INTO TABLE t WHERE (condition).", "SELECT * FROM (name) INTO TABLE t.", "SELECT (columns) FROM ful INTO TABLE t.", "SELECT * FROM elsewhere INTO TABLE t."}},
}), [](const auto& row) { return row.param.name; });
// clang-format on

TEST(Sql, ReadsCodeWithLineNumbersAndPlacesItByThem) {
  for (const char* listing :
       {"  9 * SELECT * FROM off.\n 10 SELECT\n 11   * FROM ful\n 12   INTO TABLE t.",
        "9   * SELECT * FROM off.\r\n10  SELECT\r\n11    * FROM ful\r\n\r\n12    INTO TABLE t.\r\n",
        "000009* SELECT * FROM off.\n000010 SELECT * FROM ful INTO TABLE t.",
        "10: SELECT * FROM ful INTO TABLE t.",
        ("|Line |Source|\n|    8|x = 1.|\n|    9|* SELECT * FROM off.|\n|>>>>>|  SELECT * FROM ful|\n|   11| "
         " "
         "INTO TABLE t.  |\n-------")})
    EXPECT_THAT(rows(checked(listing), "statements", {"line", "table", "verdict"}),
                ElementsAre("10|FUL|uses"))
        << listing;
  EXPECT_EQ(verdicts("SELECT * FROM ful UP TO\n5 ROWS INTO TABLE t."), "uses");
}

TEST(Sql, SaysSoIfCodeHasNoStatement) {
  EXPECT_THAT(checked("DATA x TYPE i.\nWRITE: / x, x.\n", "7.52", "z.txt").verdict.text(),
              HasSubstr("No statement was found"));
  EXPECT_THAT(report_of({"buffer", "sql", "--source", "z.txt"}, {{"z.txt", "x = y"}}).verdict.text(),
              HasSubstr("No statement was found"));
}

TEST(Sql, SeesThroughCommentsLiteralsAndChains) {
  const Report report = checked(R"abap(REPORT z. " SELECT * FROM gen.
* SELECT * FROM gen.
WRITE: 'it''s. SELECT * FROM gen.', `a ". b`, |x. { f( '|' ) } \| SELECT * FROM gen.|.
SELECT-OPTIONS s FOR ful-a.
select single * from sng ##WARN_OK
* where a = 1.
  where a = 'secret."' " and b = 2
  .
SELECT * FROM: gen INTO TABLE t WHERE a IN ('1', '2'),
               off INTO TABLE u.
OPEN CURSOR WITH HOLD c FOR SELECT * FROM ful WHERE x = 1.
SELECT * FROM @t AS t INTO TABLE @u.
DELETE t WHERE a = 1. MODIFY t FROM w. INSERT w INTO TABLE t. DELETE ADJACENT DUPLICATES FROM t. MODIFY SCREEN.
)abap");
  EXPECT_THAT(rows(report, "statements", {"location", "table", "verdict"}),
              ElementsAre("z.abap:5|SNG|bypasses", "z.abap:9|GEN|bypasses", "z.abap:11|FUL|scans",
                          "z.abap:10|OFF|not buffered"));
  EXPECT_EQ(rows(report, "statements", {"statement"}).front(), "SELECT SINGLE * FROM SNG WHERE A = ?");
  EXPECT_THAT(finding(report, "buffer.bypassed").summary.text(), HasSubstr("z.abap:5: It does not give B"));
}

TEST(Sql, TakesNoBreakSpacesAsSpaces) {
  EXPECT_EQ(verdicts("SELECT\u00A0*\u00A0FROM\u00A0ful\u00A0WHERE\u00A0x = 1."), "scans");
  EXPECT_EQ(
      verdicts("SELECT\u00A0* FROM \"GEN\" WHERE\u00A0\"MANDT\" = ? AND\u00A0\"A\" = ?", "7.52", "list.txt"),
      "uses");
}

TEST(Sql, FlagsWritesThatInvalidateAWholeTable) {
  for (const char* whole : {"UPDATE sng SET x = 1 WHERE a = 1 AND b = 2.", "DELETE FROM sng WHERE a = 1.",
                            "UPDATE gen SET x = 1 WHERE b = 2.", "DELETE FROM gen.", "MODIFY ful FROM w."})
    EXPECT_EQ(verdicts(whole), "invalidates table") << whole;
  for (const char* part : {"UPDATE sng FROM w.", "MODIFY gen FROM TABLE t.", "INSERT INTO sng VALUES w.",
                           "DELETE sng.", "DELETE FROM gen WHERE a = 1."})
    EXPECT_EQ(verdicts(part), "invalidates part") << part;
  EXPECT_THAT(findings(checked("EXEC SQL.\nUPDATE ful SET x = 1\nENDEXEC.")),
              ElementsAre("buffer.unnoticed FUL"));
}

TEST(Sql, ReadsTheStatementsOfADatabase) {
  EXPECT_EQ(
      verdicts("SELECT /* FDA READ */ * FROM \"SAPSR3\".\"GEN\" WHERE \"MANDT\" = ? AND \"B\" = ?\n"
               "SELECT * FROM \"GEN\" WHERE \"MANDT\"=:A0 AND \"A\"=:A1 ORDER BY \"MANDT\",\"A\",\"B\"\n"
               "SELECT TOP 1 \"X\" FROM \"FUL\" \"T\" WHERE \"T\".\"MANDT\" = ? AND \"A\" = N'x' WITH "
               "HINT(RANGE_RESTRICTION('CURRENT'))\n"
               "UPDATE \"SNG\" SET \"X\" = ? WHERE \"MANDT\" = ? AND \"A\" = ? AND \"B\" = ?\n"
               "SELECT * FROM \"FUL\" WHERE \"MANDT\" = ? AND ( \"A\" = ?\n",
               "7.52", "list.txt"),
      "bypasses, cannot be judged, invalidates part, loads, uses");
}

TEST(Sql, TakesSettingsKeysAndIndexesFromAbapGit) {
  const auto table_with = [](const char* more_keys) {
    return Files{
        {"ful.tabl.xml",
         fmt::format(R"(<?xml version="1.0"?><abapGit version="v1"><asx:abap xmlns:asx="x"><asx:values>
      <DD02V><TABNAME>FUL</TABNAME><TABCLASS>TRANSP</TABCLASS><CLIDEP>X</CLIDEP></DD02V>
      <DD09L><TABNAME>FUL</TABNAME><PUFFERUNG>X</PUFFERUNG><BUFALLOW>X</BUFALLOW></DD09L><DD03P_TABLE>
      <DD03P><FIELDNAME>MANDT</FIELDNAME><KEYFLAG>X</KEYFLAG></DD03P>{}<DD03P><FIELDNAME>A</FIELDNAME><KEYFLAG>X</KEYFLAG></DD03P></DD03P_TABLE>
      <DD17V><DD17V><INDEXNAME>Z01</INDEXNAME><POSITION>0001</POSITION><FIELDNAME>MANDT</FIELDNAME></DD17V>
      <DD17V><INDEXNAME>Z01</INDEXNAME><POSITION>0002</POSITION><FIELDNAME>X</FIELDNAME></DD17V></DD17V></asx:values></asx:abap></abapGit>)",
                     more_keys)},
        {"zcl_a.clas.xml", "<abapGit/>"}};
  };
  const char* const source = "SELECT * FROM ful INTO TABLE t WHERE x = 1.";
  EXPECT_THAT(rows(checked(source, "7.40", "z.abap", table_with("")), "statements", {"reason"}),
              ElementsAre(HasSubstr("secondary index on X")));
  const Report older = checked(source, "7.31", "z.abap", table_with(""));
  EXPECT_THAT(findings(older), ElementsAre("buffer.scan FUL"));
  EXPECT_EQ(warnings(older), "zcl_a.clas.xml: it describes an abapGit object that is no table.\n");
  EXPECT_THAT(rows(checked(source, "7.31", "z.abap",
                           table_with("<DD03P><FIELDNAME>.INCLUDE</FIELDNAME><KEYFLAG>X</KEYFLAG></DD03P>")),
                   "statements", {"reason"}),
              ElementsAre(HasSubstr("key, which is not known")));
}

TEST(Sql, WhereTheResultGoesChangesNoVerdict) {
  for (const char* target :
       {"INTO CORRESPONDING FIELDS OF @w", "INTO CORRESPONDING FIELDS OF TABLE @t",
        "APPENDING CORRESPONDING FIELDS OF TABLE @<f>-t", "INTO TABLE @DATA(t)", "INTO ( @a, @DATA(b) )",
        "INTO NEW @FINAL(r)", "INTO TABLE connection", "INTO CORRESPONDING FIELDS OF TABLE union"}) {
    EXPECT_EQ(verdicts(fmt::format("SELECT * FROM gen WHERE a = 1 {}.", target)), "uses") << target;
    EXPECT_EQ(verdicts(fmt::format("SELECT * {} FROM gen WHERE a = 1.", target)), "uses") << target;
    EXPECT_EQ(verdicts(fmt::format("SELECT * FROM gen {} WHERE b = 1.", target)), "bypasses") << target;
  }
  EXPECT_EQ(verdicts("SELECT FROM gen FIELDS MAX( n ) WHERE a = @p INTO CORRESPONDING FIELDS OF @w."),
            "bypasses");
}

TEST(Sql, ATypedLiteralIsNoColumn) {
  EXPECT_EQ(verdicts("SELECT * FROM gen WHERE a = CHAR`X` INTO TABLE @t.", "7.57"), "uses");
}

TEST(Sql, APartOfAVariableIsNoFunctionCall) {
  EXPECT_EQ(verdicts("SELECT * FROM gen INTO TABLE t WHERE a = p(length)."), "uses");
}

TEST(Sql, AnUpdateWithIndicatorsIsFromAWorkArea) {
  EXPECT_EQ(verdicts("UPDATE sng FROM @w INDICATORS SET STRUCTURE i.", "7.57"), "invalidates part");
}

TEST(Sql, ListsAWriteToAnUnknownTableUnlessThatMayBeInternal) {
  const Report report = checked(
      "INSERT za FROM w. MODIFY zb FROM TABLE t. DELETE zc FROM @w. MODIFY zd CLIENT SPECIFIED FROM w."
      " MODIFY t FROM w. DELETE t FROM 2. INSERT w INTO TABLE t. INSERT REPORT p FROM t.");
  EXPECT_THAT(rows(report, "statements", {"table"}), ElementsAre("ZA", "ZB", "ZC", "ZD"));
}

TEST(Sql, ReadsTheQualifiedNamesOfSqlScript) {
  const Report report = checked(
      "METHOD m BY DATABASE PROCEDURE FOR HDB LANGUAGE SQLSCRIPT USING ful sng.\n"
      "  r = select distinct ful.a, ful.* from ful;\n  :r.delete(1);\n"
      "  merge into sng using :r as r on sng.a = r.a when matched then update set x = 1;\nENDMETHOD.");
  EXPECT_THAT(rows(report, "statements", {"table", "verdict"}), ElementsAre("SNG|unnoticed", "FUL|bypasses"));
  EXPECT_THAT(rows(report, "statements", {"statement"}), Contains("SELECT DISTINCT A, * FROM FUL"));
}

TEST(Sql, TakesATableFromTheCommandLine) {
  const Report report = report_of({"buffer", "sql", "--buffered", "zr=generic2:mandt,curr,day"},
                                  {{"pasted", "SELECT * FROM zr WHERE day = d"}});
  EXPECT_THAT(findings(report), ElementsAre("buffer.bypassed ZR"));
  EXPECT_THAT(warnings(report), HasSubstr("no period"));
}

TEST(Sql, FindsAStatementBehindAStrayLineNumberAlsoWhereTheConfigHasSystems) {
  const std::string source = "SELECT * FROM ful INTO TABLE t.\n12 SELECT * FROM ful INTO TABLE t.\n";
  Files files = four_tables();
  files.emplace_back("config.toml", "[[system]]\nname = 'PRD'");
  EXPECT_EQ(rows(checked(source, "7.52", "code.txt", files), "statements", {"verdict"}).size(), 2U);
}

TEST(Sql, NamesTheLineOfDamagedSource) {
  EXPECT_THAT(
      warnings(report_of({"buffer", "sql"}, {{"a.abap", "WRITE 'open."}, {"b.abap", "SELECT * FROM t."}})),
      HasSubstr("a.abap, line 1"));
  EXPECT_THAT(failure_of([] { checked("REPORT z.\nWRITE 'open.\n"); }),
              testing::AllOf(HasSubstr("z.abap, line 2"), HasSubstr("does not end")));
  EXPECT_THAT(failure_of([] { checked("\n\nEXEC SQL.\nSELECT 1"); }),
              testing::AllOf(HasSubstr("line 3"), HasSubstr("ENDEXEC")));
}

}  // namespace
}  // namespace basiscope::test
