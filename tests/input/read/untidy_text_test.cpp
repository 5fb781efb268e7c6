#include <fmt/core.h>

#include "read/pump.hpp"
#include "support/commands.hpp"

namespace basiscope::test {
namespace {

Tally tally_of_text(const std::string& text, std::size_t chunk_size = 4096) {
  const auto table = find_tables({memory_source("table", text)}).at(0).open({.chunk_size = chunk_size});
  return visit_rows(*table, [](const RowView& /*row*/, std::int64_t /*line*/) { return true; }).tally;
}

/// Thirty rows. The third opens a quote, and the 28th closes it.
std::string with_stray_quotes(char separator) {
  std::string text = fmt::format("Number{0}Status{0}Text\n", separator);
  for (int row = 1; row <= 30; ++row)
    text += fmt::format("{1}{0}51{0}{2}\n", separator, row,
                        row == 3    ? "\"Cut sh"
                        : row == 28 ? "3/4\""
                                    : "Error");
  return text;
}

const std::string buffer_box =
    "----------------------------------------\n"
    "|Buffer |HitRatio %|Alloc. KB|   Swaps |\n"
    "|--------------------------------------|\n"
    "|program|    99.70 |   2,000 |       0 |\n"
    "|Buffer |    99.00 |     400 |       7 |\n"
    "----------------------------------------\n";

}  // namespace

TEST(StrayQuotes, SwallowNoRowsWhereverTheChunksAreCut) {
  for (const char separator : {'\t', ';', ','}) {
    for (const std::size_t chunk_size : {1, 50, 200, 4096}) {
      const Tally tally = tally_of_text(with_stray_quotes(separator), chunk_size);
      EXPECT_EQ(tally.used, 30) << separator << chunk_size;
      EXPECT_THAT(tally.rejected, IsEmpty());
    }
  }
}

TEST(StrayQuotes, StayInTheirCells) {
  EXPECT_THAT(converted("Key\tFirst\tSecond\nA\t\"x\ty\nB\tx\t3\"\n"),
              ElementsAre("Key|First|Second", "A|\"x|y", "B|x|3\""));
  EXPECT_THAT(converted("Key\tFirst\tSecond\nA\t\"x\t3\"\nB\tx\ty\n"), Contains("A|\"x|3\""));
}

TEST(StrayQuotes, ATextOfSeveralLinesStaysOneCell) {
  EXPECT_THAT(converted("Runs\tRows\tText\n1\t2\t\"SELECT a\n\tFROM t\"\n"),
              Contains("1|2|SELECT a\n\tFROM t"));
  EXPECT_THAT(converted("Text,Runs,Rows\n\"SELECT a, b, c\nFROM t\",1,2\n"),
              Contains("SELECT a, b, c\nFROM t|1|2"));
}

TEST(FurtherTables, AreSkippedWhateverTheirNumberOfColumns) {
  const Tally tally = tally_of_text(buffer_box +
                                    "\n-----------------------\n"
                                    "|SAP Memory|Curr.Use %|\n"
                                    "|---------------------|\n"
                                    "|Page area |     0.40 |\n"
                                    "-----------------------\n"
                                    "\n-------------------------------\n"
                                    "|Call Stati|Req.|Fails|DBCalls|\n"
                                    "|-----------------------------|\n"
                                    "|Select    |  20|    1|      3|\n"
                                    "-------------------------------\n");
  EXPECT_EQ(tally.used, 2);
  EXPECT_THAT(tally.rejected, IsEmpty());
  // Two headers and two rows.
  EXPECT_EQ(tally.skipped.at("line of another table"), 4);
}

TEST(FurtherTables, MoreRowsOfTheSameTableAreNeverSkipped) {
  const Tally tally = tally_of_text(buffer_box +
                                    "\n--------------------\n"
                                    "|Buffer|HitRatio %|\n"
                                    "|-----------------|\n"
                                    "|CUA   |    99.00 |\n"
                                    "--------------------\n");
  EXPECT_EQ(total(tally.rejected), 2);
}

TEST(FurtherTables, TheMemoryOfSt02IsNoBufferInAnyFormat) {
  const Report report = report_of(
      {"buffer", "advise"}, {{"st02",
                              "Buffer;HitRatio %;Alloc. KB;Freesp. KB;Swaps\nTables Buffer;99,9;4000;2000;0\n"
                              "SAP Memory;Curr.Use %;CurUse[KB];Max.Use[KB];In Mem[KB]\n"
                              "Table Buffer;50,0;2000;0;40000\n"}});
  EXPECT_THAT(findings(report), IsEmpty());
  EXPECT_EQ(report.table("buffer_health")->rows.size(), 1);
}

TEST(ClientErrors, AreNoTable) {
  for (const char* message :
       {"* 258: insufficient privilege: Not authorized SQLSTATE: HY000\n",
        "* 259: invalid table name: Could not find TBTCO: line 1, col 15 SQLSTATE: HY000\n",
        "* -10709: Connection failed, rc=111\n",
        "select a, b from t\n*\nERROR at line 1:\nORA-00942: table or view does not exist\n",
        "SQL0204N  \"SAP.T\" is an undefined name.  SQLSTATE=42704\n",
        "Msg 208, Level 16, State 1:\nServer 'PRD', Line 1:\nt not found.\n"})
    EXPECT_THAT(failure_of([&] { converted(message); }), HasSubstr("error message")) << message;
  EXPECT_THAT(failure_of([] { converted("Error: permission denied: try again\n"); }), HasSubstr("no table"));
}

TEST(ClientErrors, MayBeTheValuesOfATable) {
  EXPECT_THAT(converted("Error,Times\nORA-01555: snapshot too old,4\n"),
              Contains("ORA-01555: snapshot too old|4"));
}

TEST(Db2Output, ItsCountsEndInAPointAndItsFooterIsNoRow) {
  const Report report =
      report_of({"messages"}, {{"counts",
                                "PID;MSGSTATE;INITTIMEST;COUNT\nCENTRAL;003;20260101.;1000.\n"
                                "CENTRAL;003;20260102.;+0000000234.\n\n  2 record(s) selected.\n"}});
  EXPECT_EQ(number(report, "messages.rows"), 1000 + 234);
  EXPECT_THAT(warnings(report), Not(HasSubstr("rejected")));
}

}  // namespace basiscope::test
