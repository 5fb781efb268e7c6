#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/job_tables.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

std::string one_run(const char* job = "Z_A") {
  return JobTables().add({job, march(12)}).tbtco();
}

}  // namespace

TEST(Overwriting, SparesExportsHistoriesAndConfigs) {
  const Files precious{
      {"jobs.csv", one_run()},
      {"unknown.csv", "matnr,werks\n1,2\n"},
      {"list.txt", "Name\tQty\nA\t1\n"},
      {"list.html", "<html><table><tr><th>A</th><th>B</th></tr><tr><td>1</td><td>2</td></tr></table>"},
      {"settings.txt", "[thresholds]\noverdue_minutes = 5\n"},
      {"exports.zip", zipped({{"jobs.csv", one_run()}})}};
  const Scratch scratch(precious);
  scratch.write("in.csv", one_run("Z_B"));
  ASSERT_EQ(scratch.run("basiscope history add in.csv --system TST --history h.json").code, 0);
  for (const char* words :
       {"report in.csv -o jobs.csv", "report in.csv -o unknown.csv", "report in.csv -o list.txt",
        "report in.csv -o list.html", "report in.csv -o settings.txt", "report in.csv -o h.json",
        "convert in.csv -o jobs.csv", "extractor --abapgit exports.zip",
        "check in.csv --prometheus jobs.csv"}) {
    const Exit exit = scratch.run(std::string("basiscope ") + words);
    EXPECT_NE(exit.code, 0) << words;
    EXPECT_THAT(exit.err + exit.out, HasSubstr("would be lost")) << words;
  }
  scratch.run("basiscope check nowhere --prometheus jobs.csv; basiscope calc pipo --save settings.txt");
  for (const auto& [name, content] : precious) EXPECT_EQ(scratch.read(name), content) << name;
  EXPECT_EQ(scratch.run("basiscope history list --history h.json").code, 0);
}

TEST(Overwriting, ReplacesEarlierReports) {
  const Scratch scratch(Files{{"in/jobs.csv", one_run()}});
  for (const char* words :
       {"report in -o in/r.html -o in/r.json -o in/r.csv -o in/r.txt -o in/r.pdf -o in/r.xlsx -o in/r.docx",
        "morning in -o m.csv -o m.txt", "calc pipo -o c.csv -o c.txt", "extractor --abapgit z.zip",
        "check in --exit-zero --prometheus p.prom"}) {
    const Exit exit = scratch.run(fmt::format("basiscope {0} && basiscope {0}", words));
    EXPECT_EQ(exit.code, 0) << exit.err;
    EXPECT_THAT(exit.out, Not(HasSubstr("would be lost")));
  }
}

TEST(Overwriting, ConvertMayBeRepeatedButReplacesNoOtherTable) {
  const Scratch scratch(Files{{"monday.txt", one_run()}, {"tuesday.txt", one_run("Z_B")}});
  for (const char* name : {"t.csv", "t.xlsx"}) {
    const auto convert = [&](const char* day) {
      return scratch.run(fmt::format("basiscope convert {}.txt -o {}", day, name)).code;
    };
    EXPECT_EQ(convert("monday"), 0);
    const std::string monday = scratch.read(name);
    EXPECT_EQ(convert("monday"), 0);
    EXPECT_EQ(convert("tuesday"), 2);
    EXPECT_EQ(scratch.read(name), monday);
  }
}

TEST(Convert, WritesNoWorkbookThatWouldCutACell) {
  const Scratch scratch(Files{{"a.csv", "Key,Text\nA," + std::string(40'000, 'y') + '\n'}});
  EXPECT_EQ(scratch.run("basiscope convert a.csv -o a.xlsx").code, 1);
  EXPECT_THAT(scratch.names(), ElementsAre("a.csv"));
}

TEST(SkippedFiles, AreAllNamed) {
  const Scratch scratch(Files{{"in/jobs.csv", one_run()},
                              {"in/.old/jobs.csv", one_run("Z_OLD")},
                              {"in/c.toml", "[thresholds]\n"},
                              {"in/z.abap", "REPORT z."},
                              {"in/notes.csv", "job,start,status,remark\nZ_A,soon,fine,none\n"},
                              {"in/more.zip", zipped({{"__MACOSX/._a", "x"}})}});
  scratch.run(
      "basiscope history add in/jobs.csv --system TST --history in/h.db; basiscope jobs in/jobs.csv -o "
      "in/r.html "
      "-o in/r.csv -o in/r.xlsx; ln -s nowhere in/link");
  const Exit exit = scratch.run("basiscope jobs in --config in/c.toml --format json");
  const auto report = nlohmann::json::parse(exit.out);
  EXPECT_EQ(report["inputs"].size(), 1);
  const std::string inspected = scratch.run("basiscope inspect in --config in/c.toml --format csv").out;
  for (const char* name : {"in/.old", "in/c.toml", "in/z.abap", "in/notes.csv", "in/more.zip/__MACOSX",
                           "in/h.db", "in/r.html", "in/r.csv", "in/r.xlsx", "in/link"}) {
    for (const std::string& text : {exit.err, report["skipped_files"].dump(), inspected})
      EXPECT_THAT(text, HasSubstr(name));
  }
}

TEST(SkippedFiles, NoTableOfAReportIsReadAsAnExport) {
  const Report sample = report_of({"demo"});
  Files tables;
  for (const Table& table : sample.tables) {
    std::string header;
    for (const TableColumn& column : table.columns) header += column.key + ',';
    header.back() = '\n';
    tables.emplace_back(table.id + ".csv", header + header);
  }
  for (const std::string& row : rows(report_of({"inspect"}, tables), "files", {"state", "file"}))
    EXPECT_TRUE(row.starts_with("skipped") || row.starts_with("unknown")) << row;
}

}  // namespace basiscope::test
