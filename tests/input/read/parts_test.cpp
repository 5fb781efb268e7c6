#include <fmt/core.h>

#include "support/table_forms.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

constexpr double part_megabyte = 1024 * 1024;

const Grid row_store{{"Schema Name", "Table Name", "Size in Memory (MB)", "Total Disk Size (MB)"},
                     {"S", "ARFCSDATA", "7", "30"}};
const Grid column_store{{"Schema Name", "Table Name", "Total Disk Size (MB)", "Size in Memory (MB)"},
                        {"S", "BALDAT", "500", "9"}};

Report sizes_in(const std::string& text) {
  return report_of({"database"}, {{"paste.txt", text}});
}

}  // namespace

TEST(Parts, OfAPasteAreAllRead) {
  Grid sheet = row_store;
  sheet.push_back({"Largest Column Tables"});
  sheet.insert(sheet.end(), column_store.begin(), column_store.end());
  for (const std::string& paste :
       {"Row store\n" + as_pipe_list(row_store, "\n") + "\nColumn store\n" + as_pipe_list(column_store, "\n"),
        as_csv(row_store, '\t', "\n", false) + "\nColumn store\n" + as_csv(column_store, '\t', "\n", false),
        as_csv(row_store, ';', "\n", false) + as_csv(column_store, ';', "\n", false), as_html(sheet)}) {
    const Report report = sizes_in(paste);
    EXPECT_EQ(number(report, "database.bytes"), (30 + 500) * part_megabyte) << paste;
    EXPECT_EQ(warnings(report), "") << paste;
    const TestHistory history;
    history.add({{"paste.txt", paste}}, {"--now", "2026-03-17"});
    EXPECT_EQ(history.figure("database.bytes"), (30 + 500) * part_megabyte) << paste;
  }
}

TEST(Parts, OfAHistoryKeepTheirDaysAndTheirLargestTables) {
  const TestHistory history;
  history.add({{"a.csv",
                "Date,TABLE_NAME,SIZE_MB\n2026-03-01,BALDAT,10\n2026-03-01,EDID4,500\n2026-03-11,BALDAT,"
                "30\n2026-03-11,EDID4,500\n"}});
  history.add({{"b.csv",
                "BEGIN_TIME,END_TIME,TABLE_NAME,SIZE_BEGIN_MB,SIZE_END_MB\n2026/03/01 01:00,2026/03/12 "
                "01:00,BALDAT,10,30\n"}});
  EXPECT_EQ(history.figure("database.bytes"), (30 + 500) * part_megabyte);
  EXPECT_EQ(history.figure("database.growth_bytes"), (30 - 10) * part_megabyte);
}

TEST(Parts, AreNoPagesAndNoCopies) {
  const auto page = [](const char* day, int number, const char* table) {
    return fmt::format("{}.03.2026     Tables     {}\n", day, number) +
           as_pipe_list({{"TABLE_NAME", "SIZE_MB"}, {table, "10"}}, "\n");
  };
  const Report pages = sizes_in(page("17", 1, "BALDAT") + page("17", 2, "EDID4"));
  EXPECT_EQ(pages.inputs.size(), 1);
  EXPECT_EQ(number(pages, "database.bytes"), 20 * part_megabyte);
  EXPECT_EQ(number(sizes_in(page("17", 1, "BALDAT") + page("17", 1, "BALDAT")), "database.bytes"),
            10 * part_megabyte);
}

TEST(Parts, KeepTheLinesOfTheirFile) {
  EXPECT_THAT(warnings(sizes_in("TABLE_NAME,SIZE_MB\nA,1\n\nTABLE_NAME,SIZE_GB\nB,1\nC,much\n")),
              HasSubstr("paste.txt [2], line 6"));
}

TEST(Parts, ThatAreNoKnownTableAreNamed) {
  const std::string unknown =
      as_pipe_list({{"Host", "Service", "Threads"}, {"db1", "index", "40"}, {"db2", "name", "7"}}, "\n");
  for (const std::string& paste :
       {unknown + '\n' + as_pipe_list(row_store, "\n"), as_pipe_list(row_store, "\n") + '\n' + unknown})
    EXPECT_THAT(warnings(sizes_in(paste)), HasSubstr("to hold data")) << paste;
}

TEST(Parts, RunsAboveTheirHeaderAllowNoGreen) {
  const Report report =
      report_of({"jobs"}, {{"sorted.csv", "BILLING;A;20260317\nJOBNAME;STATUS;STRTDATE\nZ_A;F;20260317\n"}});
  EXPECT_THAT(findings(report, "input"), ElementsAre("input.unjudged TBTCO"));
}

TEST(Cells, HoldNoTable) {
  const Grid threads{{"SAMPLES", "DETAIL"},
                     {"40", "idle"},
                     {"25", "SELECT X,JOBNAME,STATUS,STRTDATE,Y FROM TBTCO"},
                     {"9", "a,b,c,d,e"}};
  for (const std::string& text :
       {as_pipe_list(threads, "\n"), as_csv(threads, ';', "\n", false), as_tab_list(threads, "\n")})
    EXPECT_THAT(converted(text),
                ElementsAre("SAMPLES|DETAIL", "40|idle", HasSubstr("25|SELECT"), "9|a,b,c,d,e"))
        << text;
  EXPECT_EQ(converted("ID;TEXT\n1;\"see:\nJOBNAME,STATUS\nZ_A,F\n\"\n2;none\n").size(), 3);
}

}  // namespace basiscope::test
