#include "history/store.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

/// One run of 2 March, with these further columns.
Files one_run_with(const std::string& headings, const std::string& cells) {
  return {{"TBTCO.csv",
           "JOBNAME,JOBCOUNT,STRTDATE,STRTTIME," + headings + "\nZ_A,1,20260302,020000," + cells + "\n"}};
}

std::string first_cell_of(const TestHistory& history, const char* sql) {
  const HistoryStore store(history.path(), "h.db", HistoryStore::Access::read);
  Query query(store, sql);
  return query.next() ? std::string(query.text(0)) : "no row";
}

}  // namespace

TEST(RunDefinitions, ARunThatComesAgainKeepsWhatTheLaterExportLacks) {
  const std::array additions{
      std::pair(one_run_with("STATUS,SDLUNAME,JOBCLASS,PERIODIC,PRDDAYS", "R,ANNA,C,X,1"),
                "2026-03-02T02:05"),
      std::pair(one_run_with("STATUS,ENDDATE,ENDTIME,JOBCLASS,AUTHCKMAN", "F,20260302,021000,A,100"),
                "2026-03-02T03:00")};
  for (const std::size_t first : {0U, 1U}) {
    const TestHistory history;
    for (const auto& [files, time] : {additions.at(first), additions.at(1 - first)})
      history.add(files, {"--now", time});
    EXPECT_EQ(first_cell_of(history,
                            "SELECT group_concat(printf('%s %s %s %s %d %d', status, scheduler, class, "
                            "client, periodic, period_s)) FROM job_run"),
              "finished ANNA A 100 1 86400");
  }
}

TEST(RunDefinitions, WhatWasNotExportedIsNullToAQuery) {
  const TestHistory history;
  history.add(one_run_with("STATUS", "R"));
  EXPECT_EQ(first_cell_of(history, "SELECT typeof(periodic) FROM job_run"), "null");
}

TEST(RunDefinitions, ADropForGoodErasesTheUsersOfItsRuns) {
  const TestHistory history;
  history.add(one_run_with("STATUS,SDLUNAME", "R,ANNA_LEFT"));
  EXPECT_THAT(read_file(history.path()), HasSubstr("ANNA_LEFT"));
  history.ask({"history", "prune", "--system", "TST", "--drop", "--for-good"});
  EXPECT_EQ(read_file(history.path()).find("ANNA_LEFT"), std::string::npos);
}

}  // namespace basiscope::test
