#include <fmt/core.h>

#include <cmath>
#include <regex>

#include "render/xlsx/book.hpp"
#include "render/xlsx/xlsx.hpp"
#include "support/office.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

struct ChangedInput {
  Texts words;
  /// The cell's name, what is put into it, and the same for the command line.
  std::string name;
  double value;
  std::string word;
};

/// Puts a value into a named cell of the sheet Calculator, and leaves the cached results as they are.
void change_cell(const Scratch& scratch, const std::string& book, const std::string& name, double value) {
  ASSERT_EQ(scratch.run("rm -rf parts && unzip -q -d parts " + book).code, 0);
  const std::string names = scratch.read("parts/xl/workbook.xml");
  std::smatch row;
  ASSERT_TRUE(std::regex_search(names, row, std::regex("name=\"" + name + R"(">Calculator!\$B\$(\d+))")))
      << name;
  const std::string sheet = "parts/xl/worksheets/sheet1.xml";
  const std::regex cell("(<c r=\"B" + row.str(1) + R"("[^>]*><v)>[^<]*)");
  scratch.write(sheet, std::regex_replace(scratch.read(sheet), cell, fmt::format("$1>{}", value)));
  ASSERT_EQ(scratch.run("cd parts && zip -q ../" + book + " xl/worksheets/sheet1.xml").code, 0);
}

void expect_cell(const std::string& cell, const Value& value, const std::string& place) {
  if (!value.number()) {
    EXPECT_EQ(cell, value.exact()) << place;
    return;
  }
  char* end = nullptr;
  const double read = std::strtod(cell.c_str(), &end);
  EXPECT_NE(end, cell.c_str()) << place << ": " << cell;
  EXPECT_NEAR(*end == '%' ? read / 100 : read, *value.number(), std::abs(*value.number()) * 1e-9 + 1e-12)
      << place;
}

/// Rows are found by their cell in the column `key`.
void expect_table(const std::vector<Texts>& sheet, const Table& table, std::size_t key, std::size_t columns) {
  for (const Row& row : table.rows) {
    const auto found = std::find_if(sheet.begin(), sheet.end(),
                                    [&](const Texts& cells) { return cells.at(key) == row[key].exact(); });
    ASSERT_NE(found, sheet.end()) << table.id << ' ' << row[key].exact();
    for (std::size_t i = 1; i < columns; ++i)
      expect_cell(found->at(i), row[i], table.id + ' ' + row[key].exact());
  }
}

}  // namespace

TEST(Workbook, EachValueStandsUnderItsHeadingWhereAColumnIsLeftOut) {
  const Scratch scratch;
  std::string idocs = "MANDT,DOCNUM,STATUS,MESTYP,CREDAT,CRETIM\n";
  for (int day = 10; day < 30; ++day) idocs += fmt::format("100,{0},53,ORDERS,202601{0},080000\n", day);
  scratch.write("EDIDC.csv", idocs);
  ASSERT_EQ(scratch.run("basiscope plan EDIDC.csv --keep idocs=5 --change-request -o a.xlsx").code, 0);
  ASSERT_EQ(export_sheets(scratch, "a.xlsx").code, 0);
  const std::vector<Texts> cells = sheet_cells(scratch, "a-Scope, and the gain.csv");
  const auto how = std::find(cells.at(0).begin(), cells.at(0).end(), "How") - cells.at(0).begin();
  EXPECT_THAT(cells.at(1).at(static_cast<std::size_t>(how)), HasSubstr("RSEXARCA"));
}

TEST(Workbook, RecalculatesToTheFiguresOfCalc) {
  const std::vector<ChangedInput> cases{
      {{"jobs", "growth=10", "log_store=db"}, "spool_share", 0.25, "spool_share=25"},
      {{"idoc", "stuck_share=5", "a.idocs=1k", "b.idocs=9k", "b.segments=70"}, "idocs_2", 300, "b.idocs=300"},
      {{"pipo", "growth=20"}, "versions", 4, "versions=4"},
      {{"idoc-workers", "a.peak_per_hour=9k", "b.peak_per_hour=2k", "b.seconds_per_idoc=7"},
       "seconds_per_idoc",
       1.25,
       "seconds_per_idoc=1.25"},
      {{"idoc-backlog", "people=4"}, "new_per_day", 150, "new_per_day=150"}};
  const Scratch scratch;
  for (const ChangedInput& each : cases) {
    ASSERT_EQ(
        scratch.run(fmt::format("basiscope calc {} -o {}.xlsx", join(each.words, " "), each.words[0])).code,
        0);
    change_cell(scratch, each.words[0] + ".xlsx", each.name, each.value);
  }
  ASSERT_EQ(export_sheets(scratch, "*.xlsx").code, 0);

  for (const ChangedInput& each : cases) {
    SCOPED_TRACE(each.words[0]);
    Texts words{"calc", each.words[0], each.word};
    const std::string changed = each.word.substr(0, each.word.find('=') + 1);
    std::copy_if(each.words.begin() + 1, each.words.end(), std::back_inserter(words),
                 [&](const std::string& word) { return !word.starts_with(changed); });
    const Report report = report_of(words);
    const auto sheet = [&](const std::string& name) {
      return sheet_cells(scratch, fmt::format("{}-{}.csv", each.words[0], name));
    };
    expect_table(sheet("Calculator"), *report.table("results"), 2, 2);
    for (const char* name : {"sweep", "segments", "horizon", "sensitivity"}) {
      if (const Table* table = report.table(name))
        expect_table(sheet(sheet_name(table->title.text(Audience::document))), *table, 0,
                     table->columns.size());
    }
    const Row& last_point = report.charts.front().rows.back();
    expect_cell(sheet("Chart data").at(report.charts.front().rows.size() + 2).at(1), last_point[1], "chart");
  }
}

TEST(Workbook, HasCachedValuesFrozenHeadersFiltersAndCharts) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("basiscope calc jobs -o c.xlsx && basiscope demo -o d.xlsx").code, 0);
  EXPECT_THAT(scratch.run("unzip -p c.xlsx xl/worksheets/sheet1.xml").out,
              HasSubstr("<f>jobs*job_retention</f><v>56000</v>"));
  const std::string findings_sheet = scratch.run("unzip -p d.xlsx xl/worksheets/sheet2.xml").out;
  EXPECT_TRUE(contains(findings_sheet, "state=\"frozen\"") && contains(findings_sheet, "<autoFilter"));
  EXPECT_THAT(scratch.run("unzip -l d.xlsx").out, HasSubstr("xl/charts/chart1.xml"));
}

TEST(Workbook, NamesItsSheetsByTheirTitles) {
  Report report{.title = say("Report")};
  for (const char* title :
       {"Größe der Tabellen", "größe der tabellen", "Cancelled runs of the night, latest first",
        "PI/PO messages [by interface] and by status", "History"})
    report.tables.push_back({"an_id", {}, verbatim(title), {{"n", say("Number"), Unit::count}}});
  std::string bytes;
  std::vector<Diagnostic> problems;
  write_xlsx(
      report, [&](std::string_view part) { bytes += part; }, problems);
  EXPECT_EQ(Scratch(Files{{"r.xlsx", bytes}})
                .run("unzip -p r.xlsx xl/workbook.xml | grep -o 'sheet name=\"[^\"]*' | cut -d'\"' -f2")
                .out,
            "Summary\nGröße der Tabellen\ngröße der tabellen 2\nCancelled runs of the night\n"
            "PI-PO messages… and by status\nHistory 2\n");
}

TEST(Workbook, TypesItsCellsAndKeepsTextAsText) {
  const Scratch scratch(Files{{"in.csv",
                               "Name,Day,Clock,Qty,Key\n=1+1,17.03.2026,08:30:00,1.5,007\n<r><t>x</t></"
                               "r>,31.12.9999,00:00:01,-2,_x0041_\n"}});
  ASSERT_EQ(scratch.run("basiscope convert in.csv -o t.xlsx").code, 0);
  ASSERT_EQ(export_sheets(scratch, "t.xlsx").code, 0);
  const std::vector<Texts> cells = sheet_cells(scratch, "t-Data.csv");
  ASSERT_EQ(cells.size(), 3U);
  EXPECT_EQ(cells[1][0] + cells[1][4], "=1+1007");
  EXPECT_EQ(cells[2][0] + cells[2][4], "<r><t>x</t></r>_x0041_");
  const std::string xml = scratch.run("unzip -p t.xlsx xl/worksheets/sheet1.xml").out;
  EXPECT_THAT(xml, testing::AllOf(HasSubstr("<v>46098</v>"), HasSubstr("<v>1.5</v>"), Not(HasSubstr("<f>"))));
}

TEST(Workbook, ContinuesOnAnotherSheetPastExcelsLastRow) {
  const Listing listing{{{"n", say("Number"), Unit::count}}, [](const Listing::Visit& visit) {
                          for (std::int64_t n = 1; n <= 1'048'577; ++n) visit({n});
                        }};
  std::string bytes;
  std::vector<Diagnostic> problems;
  write_xlsx(
      listing, [&](std::string_view part) { bytes += part; }, problems);
  const Scratch scratch(Files{{"big.xlsx", bytes}});
  EXPECT_THAT(scratch.run("unzip -p big.xlsx xl/worksheets/sheet1.xml | tail -c 900").out,
              testing::ContainsRegex("A1048576[^>]*><v>1048575<"));
  EXPECT_THAT(scratch.run("unzip -p big.xlsx xl/worksheets/sheet2.xml").out,
              testing::ContainsRegex("Number.*A2[^>]*><v>1048576<.*A3[^>]*><v>1048577<"));
}

}  // namespace basiscope::test
