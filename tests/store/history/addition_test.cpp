#include <rapidcheck.h>

#include "history/store.hpp"
#include "support/generated_system.hpp"
#include "support/test_history.hpp"
#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

Files idoc_counts(const std::string& rows) {
  return {{"EDIDC.csv", "MANDT,CREDAT,STATUS,COUNT\n" + rows}};
}

enum class RunForm { table, list, counts_by_day };

/// The nightly runs of the days `from` to `to` of March. Each third is cancelled.
std::pair<std::string, std::string> nightly(int from, int to, RunForm form = RunForm::table) {
  constexpr std::array heads{"JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME,REAXSERVER\n",
                             "JOBNAME,STATUS,STRTDATE,STRTTIME,DURATION\n",
                             "JOBNAME,STATUS,STRTDATE,ENDDATE,COUNT\n"};
  constexpr std::array lines{"Z_NIGHT,{0},{1},202603{0:02},020000,202603{0:02},021000,app_TST_00\n",
                             "Z_NIGHT,{1},202603{0:02},020000,600\n",
                             "Z_NIGHT,{1},202603{0:02},202603{0:02},1\n"};
  std::string text = heads[static_cast<std::size_t>(form)];
  for (int day = from; day <= to; ++day)
    text += fmt::format(fmt::runtime(lines[static_cast<std::size_t>(form)]), day, day % 3 == 0 ? 'A' : 'F');
  return {"runs.csv", text};
}

/// What a system that keeps a week has on a day of March. Each IDoc comes after that night's run.
std::pair<std::string, std::string> idocs_on(int today, bool as_counts) {
  IdocTable table;
  std::string counts = "MANDT,CREDAT,STATUS,COUNT\n";
  for (int day = today - 6; day <= today; ++day) {
    const int status = day + 2 > today ? 51 : 53;
    table.rows = day * 100;
    table.add(day, 31 - day - 0.1, status);
    counts += fmt::format("100,202603{:02},{},{}\n", day, status, day);
  }
  return {"EDIDC.csv", as_counts ? counts : table.text};
}

Files st10_of(const char* server, int reads) {
  return {
      {"ST10.csv", fmt::format("SERVER;TABNAME;DIRECT;SEQUENTIAL;CHANGES\n{};ZA;{};0;0\n", server, reads)}};
}

}  // namespace

TEST(Addition, AfterAnySequenceOfWholeExportsThePresentIsWhatTheLatestSay) {
  EXPECT_TRUE(rc::check([] {
    const TestHistory history;
    std::map<std::string, std::pair<int, Files>> latest;
    std::set<int> days_with_runs;
    for (int left = *rc::gen::inRange(1, 6); left > 0; --left) {
      Files files;
      for (const std::string table : {"jobs", "idocs"}) {
        if (*rc::gen::element(false, false, true)) continue;
        const int today = *rc::gen::resize(100, rc::gen::inRange(7, 20));
        files.push_back(table == "jobs" ? nightly(today - 6, today,
                                                  *rc::gen::element(RunForm::table, RunForm::list,
                                                                    RunForm::counts_by_day))
                                        : idocs_on(today, *rc::gen::arbitrary<bool>()));
        if (today > latest[table].first) latest[table] = {today, {files.back()}};
        for (int day = today - 6; day <= today && table == "jobs"; ++day) days_with_runs.insert(day);
      }
      if (files.empty() || *rc::gen::arbitrary<bool>())
        files.emplace_back("EDIDS.csv", "LOGDAT,STATUS,COUNT\n20260319,53,5\n");
      history.add(files, {"--whole", "all"});
    }
    for (const auto& [table, state] : latest) {
      const Texts plan{"plan", "--keep", table + "=0", "--now", "2026-03-30"};
      const Report kept = history.ask(plan);
      const Report direct = report_of(plan, state.second);
      for (const char* key : {".removable_rows", ".blocked_rows"})
        RC_ASSERT(metric(kept, "plan." + table + key) == metric(direct, "plan." + table + key));
    }
    if (!days_with_runs.empty())
      RC_ASSERT(history.figure("jobs.rows") == static_cast<double>(days_with_runs.size()));
  }));
}

TEST(Addition, OfTwoCountsOfOneDayTheLaterStaysInEitherOrder) {
  const Files morning = idoc_counts("100,20260311,53,1000\n100,20260312,53,100\n");
  // Archiving has run in between.
  const Files evening = idoc_counts("100,20260311,53,10\n100,20260312,53,900\n");
  for (const auto& [first, second] : {std::pair(morning, evening), {evening, morning}}) {
    const TestHistory history;
    history.add(first, {"--whole", "EDIDC"});
    history.add(second, {"--whole", "EDIDC"});
    EXPECT_EQ(history.figure("idocs.rows"), 910);
  }
}

TEST(Addition, AnIdocThatHasChangedItsStatusCountsOnceInTheLaterOne) {
  const TestHistory history;
  const Files later = idoc_counts("100,20260312,53,70\n100,20260313,53,1\n");
  history.add(idoc_counts("100,20260312,51,70\n"));
  history.add(later);
  EXPECT_EQ(history.figure("idocs.errors"), 0);
  EXPECT_EQ(history.figure("idocs.rows"), 71);
  EXPECT_THAT(history.add(later).verdict.text(), HasSubstr("all of this already"));
}

TEST(Addition, AFewFailedIdocsReplaceNothingAndFreeNothing) {
  const TestHistory history;
  history.add(idoc_counts("100,20250101,53,3000000\n100,20260311,51,2\n"), {"--whole", "all"});
  const Report added = history.add(
      {{"a", "MANDT,DOCNUM,STATUS,CREDAT\n100,1,51,20260311\n100,2,51,20260311\n100,3,51,20260313\n"}});
  EXPECT_THAT(warnings(added), HasSubstr("replaces nothing"));
  EXPECT_EQ(history.figure("idocs.rows"), 3'000'003);
  EXPECT_EQ(history.figure("idocs.errors"), 3);
  EXPECT_EQ(number(history.ask({"landscape"}), "landscape.freed_bytes"), 0);
}

TEST(Addition, RowsThatAShorterExportLacksAreGoneOnlyOnceItIsSaidToBeWhole) {
  const std::string recent = "100,20260310,53,5\n100,20260311,51,2\n";
  const Files after = idoc_counts(recent + "100,20260312,53,4\n");
  const TestHistory history;
  history.add(idoc_counts("100,20250101,53,1000\n" + recent), {"--whole", "all", "--keep", "idocs=30"});
  history.add(after);
  EXPECT_EQ(history.figure("idocs.rows"), 1011);
  EXPECT_THAT(warnings(history.ask({"idocs"})), HasSubstr("add the export again with --whole EDIDC"));
  EXPECT_THAT(history.ask({"history", "changes"}).verdict.text(), HasSubstr("is not known"));
  history.add(after, {"--whole", "EDIDC"});
  EXPECT_EQ(history.figure("idocs.rows"), 11);
  EXPECT_THAT(rows(history.ask({"history", "changes"}), "clean_up", {"verdict", "freed_rows"}),
              ElementsAre("kept|1000"));
}

TEST(Addition, RecentDaysWithAllErrorsAreNoCleanUpUnlessASizeListShowsOne) {
  const std::string errors = "100,20250101,51,5\n100,20260311,53,20\n";
  for (const auto& [listed, rows] : {std::pair(1100, 1045), {60, 45}}) {
    const TestHistory history;
    history.add(idoc_counts(errors + "100,20250102,53,1000\n"));
    Files later = idoc_counts(errors + "100,20260312,53,20\n");
    later.emplace_back("sizes.csv", fmt::format("TABLE_NAME,RECORD_COUNT,SIZE_GB\nEDIDC,{},1\n", listed));
    history.add(later);
    EXPECT_EQ(history.figure("idocs.rows"), rows);
  }
}

TEST(Addition, TheLandscapeCountsWhatAWholeExportLacksOfAnyEarlierOne) {
  const TestHistory history;
  history.add(idoc_counts("100,20250102,53,1000\n100,20260311,51,1\n"), {"--keep", "idocs=30"});
  const Files after = idoc_counts("100,20260311,51,1\n100,20260312,53,20\n");
  history.add(after);
  EXPECT_THAT(rows(history.ask({"landscape"}), "landscape_freed", {"gone_rows", "promised_rows"}),
              ElementsAre("|1000"));
  history.add(after, {"--whole", "all"});
  EXPECT_THAT(rows(history.ask({"landscape"}), "landscape_freed", {"gone_rows"}), ElementsAre("1000"));
}

TEST(Addition, APlanKeepsTheHoldsThatWereStoredWithIt) {
  const TestHistory history;
  history.add(
      {{"a", IdocTable().add(3, 99, 53).add(5, 99, 53, "INVOIC").add(1, 1, 51).text},
       {"config.toml", "[[retention]]\nname = 'legal'\narea = 'idocs'\nmatch = 'INVOIC'\nhold = true"}});
  EXPECT_EQ(number(history.ask({"plan", "--keep", "idocs=30"}), "plan.removable_rows"), 3);
}

TEST(Addition, NeitherASelectionNorRunsWithoutStepsResolveAFinding) {
  const GeneratedSystem system(1);
  const std::vector<RawTable> first = system.tables_on(12);
  const std::vector<RawTable> later = system.tables_on(14);
  RawTable own_jobs = later.front();
  std::erase_if(own_jobs.rows, [](const RawTable::Row& row) { return !row.at("JOBNAME").starts_with("Z"); });
  RawTable one_owner = later[2];
  std::erase_if(one_owner.rows, [](const RawTable::Row& row) { return row.at("RQOWNER") != "BATCH"; });
  for (const RawTable& table : {own_jobs, later.front(), one_owner}) {
    const TestHistory history;
    history.add(files_of(first));
    const Report before = history.ask({"report"});
    history.add(files_of({table}));
    for (const char* rule : {"housekeeping.missing", "spool.expired"}) {
      ASSERT_THAT(findings(before, rule), Not(IsEmpty()));
      EXPECT_EQ(findings(history.ask({"report"}), rule), findings(before, rule)) << table.name;
    }
  }
}

TEST(Addition, AnExportThatHasLostRecentRowsIsASelection) {
  const std::string old = "100,20260201,53,10\n100,20260202,51,10\n";
  const TestHistory history;
  history.add(idoc_counts(old + "100,20260311,53,100\n"));
  const Report added = history.add(idoc_counts(old + "100,20260311,53,40\n100,20260312,53,40\n"));
  EXPECT_THAT(rows(added, "kept", {"coverage_reason"}), ElementsAre(HasSubstr("lacks recent rows")));
  EXPECT_EQ(history.figure("idocs.rows"), 20 + 100 + 40);
}

TEST(Addition, ASelectionBesideTheHistoryLeavesItsRunsInTheSystem) {
  const std::vector<std::string> plan{"plan", "--keep", "jobs=3", "--now", "2026-03-10T08:00"};
  const TestHistory history;
  history.add({nightly(1, 9)});
  EXPECT_EQ(number(history.ask(plan, {nightly(9, 9)}), "plan.jobs.removable_rows"), 7);
  EXPECT_EQ(number(history.ask(plan, {nightly(2, 10)}), "plan.jobs.removable_rows"), 6);
}

TEST(Addition, AFirstOneThatFailsLeavesNoFile) {
  const Scratch scratch({nightly(1, 3)});
  EXPECT_EQ(scratch.run("trap '' XFSZ; ulimit -f 8; basiscope history add runs.csv --system TST").code, 1);
  EXPECT_THAT(scratch.names(), ElementsAre("runs.csv"));
}

TEST(Addition, OneThatFillsTheDiskLeavesTheFileAsItWas) {
  const Scratch scratch({nightly(1, 3)});
  ASSERT_EQ(scratch.run("basiscope history add runs.csv --system TST").code, 0);
  const std::string before = scratch.read("basiscope-history.db");
  std::string runs = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME\n";
  for (int i = 1; i <= 5000; ++i) runs += fmt::format("Z_{0},{0},F,20260310,060000\n", i);
  scratch.write("runs.csv", runs);
  const std::string command = fmt::format(
      "trap '' XFSZ; ulimit -f {}; basiscope history add runs.csv --system TST", before.size() / 512);
  EXPECT_THAT(scratch.run(command).err, HasSubstr("free space"));
  EXPECT_THAT(scratch.names(), ElementsAre("basiscope-history.db", "runs.csv"));
  EXPECT_TRUE(scratch.read("basiscope-history.db") == before);
}

TEST(Addition, OneThatIsTakenBackStaysSoUntilItIsRedone) {
  const TestHistory history;
  history.add({nightly(1, 5)});
  history.add({nightly(6, 8)});
  history.edit("undo", "2");
  EXPECT_THAT(history.add({nightly(6, 8)}).verdict.text(), HasSubstr("were taken back"));
  EXPECT_EQ(history.figure("jobs.rows"), 5);
  EXPECT_THAT(rows(history.edit("redo", "2"), "entries", {"entry", "state", "holds"}),
              ElementsAre("2|counts|TBTCO (3, selection)", "1|counts|TBTCO (5, selection)"));
  EXPECT_EQ(history.figure("jobs.rows"), 8);
}

// Summer time begins at 02:00 on the 29th, so the run takes one hour and not two.
TEST(Addition, AZoneThatIsGivenLaterHoldsForEarlierRuns) {
  const TestHistory history;
  history.add({{"a",
                "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\nA,1,F,20260329,013000,20260329,"
                "033000\n"}});
  history.edit("zone", "Europe/Berlin");
  EXPECT_EQ(history.figure("jobs.runtime_total_s"), 3600);
  EXPECT_THAT(failure_of([&] {
                history.add({nightly(1, 2)}, {"--tz", "Asia/Tokyo"});
              }),
              HasSubstr("history zone"));
}

TEST(Addition, KeepsOtherClientsAndServersBeside) {
  const TestHistory history;
  history.add(idoc_counts("100,20260312,53,70\n"));
  history.add(idoc_counts("200,20260313,53,5\n"));
  history.add(idoc_counts("100,20260314,53,80\n"), {"--whole", "all"});
  EXPECT_EQ(history.figure("idocs.rows"), 85);
  history.add(st10_of("a_TST_00", 10), {"--now", "2026-03-14T08:00"});
  history.add(st10_of("b_TST_00", 20), {"--now", "2026-03-15T08:00"});
  history.add(st10_of("a_TST_00", 30), {"--now", "2026-03-16T08:00"});
  EXPECT_EQ(history.figure("buffer.servers"), 2);
  EXPECT_THAT(rows(history.ask({"buffer", "advise"}), "buffer_advice", {"reads"}), ElementsAre("50"));
}

TEST(Addition, StatusRecordsNeverEndTheIdocsButLaterIdocsEndThem) {
  const TestHistory history;
  history.add(idoc_counts("100,20260301,53,70\n"));
  history.add({{"EDIDS.csv", "LOGDAT,STATUS,COUNT\n20260310,53,5\n"}});
  EXPECT_EQ(history.figure("idocs.rows"), 70);
  EXPECT_EQ(history.figure("idocs.status_rows"), 5);
  history.add(idoc_counts("100,20260320,53,70\n"), {"--whole", "all"});
  EXPECT_EQ(history.ask({"idocs"}).metric("idocs.status_rows"), nullptr);
}

TEST(Addition, CountsWithoutDatesConfirmTheRunsThatItHas) {
  const Files counts{{"TBTCO.csv", "JOBNAME,STATUS,COUNT\nZ_NIGHT,F,5\nZ_NIGHT,A,2\n"}};
  const Texts later{"--now", "2026-03-07T08:00"};
  const TestHistory history;
  history.add({nightly(1, 6)});
  // One of the finished ones is new.
  EXPECT_EQ(number(history.add(counts, later), "history.runs"), 7);
  EXPECT_THAT(history.add(counts, later).verdict.text(), HasSubstr("all of this already"));
  EXPECT_EQ(number(history.add({nightly(1, 8)}), "history.runs"), 8);
  EXPECT_EQ(history.figure("jobs.rows"), 8);
}

TEST(Addition, RefusesAnotherSystemAndAnExportFromTheFuture) {
  const TestHistory history;
  history.add({nightly(1, 6)});
  const std::string head = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,REAXSERVER\n";
  EXPECT_THAT(failure_of([&] {
                history.add({{"a", head + "A,1,F,20260309,010000,q_QAS_00\n"}});
              }),
              HasSubstr("are of QAS"));
  EXPECT_THAT(failure_of([&] {
                history.add({{"a", head + "A,1,F,20990309,010000,\n"}});
              }),
              HasSubstr("in the future"));
  EXPECT_EQ(history.figure("jobs.rows"), 6);
}

TEST(Addition, RemembersRejectedRowsAndOtherHosts) {
  const TestHistory history;
  history.add({{"a",
                "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,REAXSERVER,BTCSYSREAX\nZ_box7,1,F,20260301,010000,"
                "v_TST_00,box7\nB,2,A,20260399,010000,,\n"}});
  const Report report = history.ask({"jobs", "--anonymize"});
  EXPECT_THAT(findings(report), ElementsAre("input.unjudged TBTCO"));
  EXPECT_THAT(rows(report, "jobs", {"job"}), ElementsAre("Z_host002"));
  history.add({nightly(1, 2)});
  EXPECT_THAT(findings(history.ask({"jobs"}), "input."), IsEmpty());
}

TEST(Addition, ALogWhoseJobTheSystemHasDeletedIsAnOrphan) {
  const std::string head = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,JOBLOG\n";
  const TestHistory history;
  history.add({{"a", head + "A,1,F,20260301,010000,JOBLGX1\n"}});
  history.add({{"a", head + "A,2,F,20260309,010000,JOBLGX2\n"},
               {"b", "DNAME,DPART,DSIZE,DCRETIME\nJOBLGX1,1,5,20260301010000\nJOBLGX2,1,5,20260309010000\n"}},
              {"--whole", "TBTCO"});
  EXPECT_EQ(history.figure("spool.orphans.joblogs"), 1);
}

TEST(Prune, CanShowWhatItWouldRemove) {
  const TestHistory history;
  history.add({nightly(1, 7)});
  history.add({nightly(8, 14)});
  const std::string before = read_file(history.path());
  const Report shown = history.ask({"history", "prune", "--before", "2026-03-05", "--dry-run"});
  EXPECT_THAT(rows(shown, "pruned", {"holds", "rows"}), Contains("Job runs|4"));
  EXPECT_EQ(read_file(history.path()), before);
  EXPECT_EQ(metric(history.ask({"history", "prune", "--before", "2026-03-05"}), "history.pruned_rows"),
            metric(shown, "history.pruned_rows"));
  EXPECT_EQ(history.figure("jobs.rows"), 10);
}

TEST(Prune, TellsMonthsFromMinutes) {
  const TestHistory history;
  history.add({nightly(1, 7)});
  history.add({nightly(8, 14)});
  EXPECT_THAT(failure_of([&] {
                history.ask({"history", "prune", "--before", "6m"});
              }),
              HasSubstr("minutes or months"));
  for (const auto& [age, removes] :
       {std::pair("6mo", false), {"2 years", false}, {"1w", true}, {"30min", true}})
    EXPECT_EQ(
        number(history.ask({"history", "prune", "--before", age, "--dry-run"}), "history.pruned_rows") > 0,
        removes)
        << age;
}

TEST(Addition, BooksARowOnItsOwnDayAcrossAClockChange) {
  const TestHistory history;
  const Files idocs{
      {"EDIDC.csv",
       "DOCNUM,CREDAT,CRETIM,STATUS\n1,20251020,005000,53\n2,20251026,233000,53\n3,20251028,120000,53\n"}};
  history.add(idocs, {"--whole", "all", "--tz", "Europe/Berlin"});
  const HistoryStore store(history.path(), "h.db", HistoryStore::Access::read);
  EXPECT_EQ(store.number("SELECT rows FROM daily_volume WHERE day = '2025-10-20'"), 1);
  EXPECT_EQ(number(history.ask({"idocs", "--since", "2025-10-26", "--until", "2025-10-26"}), "idocs.rows"),
            1);
}

TEST(Prune, RefusesADayThatHasNotCome) {
  const TestHistory history;
  history.add({nightly(1, 7)});
  EXPECT_THAT(failure_of([&] {
                history.ask({"history", "prune", "--before", "2086-03-01"});
              }),
              HasSubstr("in the future"));
}

TEST(Addition, CountsAsFilesDoWhereOneHasNoTimesAndTheOtherNoJobCounts) {
  const auto list = nightly(2, 5, RunForm::list);
  const std::pair<std::string, std::string> days{
      "days.csv",
      "JOBNAME,JOBCOUNT,STATUS,STRTDATE,ENDDATE\nZ_NIGHT,1,F,20260301,20260301\nZ_NIGHT,2,F,20260302,"
      "20260302\n"
      "Z_NIGHT,3,A,20260303,20260303\nZ_NIGHT,4,F,20260304,20260304\nZ_NIGHT,5,F,20260304,20260304\n"};
  EXPECT_EQ(number(report_of({"jobs"}, {list, days}), "jobs.rows"), 6);
  const TestHistory history;
  history.add({days});
  history.add({list});
  EXPECT_EQ(history.figure("jobs.rows"), 6);
}

TEST(Prune, KeepsAWayBackUntilItIsForGood) {
  const TestHistory history;
  history.add({nightly(1, 7)});
  history.add({nightly(8, 14)});
  history.ask({"history", "prune", "--before", "2026-03-10"});
  EXPECT_EQ(history.figure("jobs.rows"), 7);
  history.edit("undo", "3");
  history.ask({"history", "prune", "--system", "TST", "--drop"});
  history.edit("undo", "4");
  EXPECT_EQ(history.figure("jobs.rows"), 14);

  EXPECT_THAT(history.ask({"history", "prune", "--before", "2026-03-10", "--for-good"}).verdict.text(),
              HasSubstr("1 stored export is erased"));
  EXPECT_THAT(failure_of([&] { history.edit("undo", "5"); }), HasSubstr("erased for good"));
  history.add({nightly(1, 7)});
  history.edit("zone", "UTC");
  EXPECT_EQ(history.figure("jobs.rows"), 7);
}

TEST(Schema, AMigratedHistoryKeepsAllWhenItIsDerivedAnew) {
  for (const char* name : {"version1.db", "version2.db", "version3.db"}) {
    const Scratch scratch(
        {{"h.db", read_file(std::string(BASISCOPE_SOURCE "/tests/store/history/") + name)}});
    const auto shown = [&] {
      Texts lines = figures_of(report_of({"report"}, {}, {scratch.path("h.db")}));
      lines.push_back(report_of({"history", "changes"}, {}, {scratch.path("h.db")}).verdict.text());
      return lines;
    };
    const Texts before = shown();
    scratch.write("later.csv", idoc_counts("100,20260601,53,1\n").front().second);
    ASSERT_EQ(scratch.run("basiscope history add later.csv --history h.db --system PRD --whole all").code, 0);
    EXPECT_NE(shown(), before);
    const std::string latest =
        rows(report_of({"history", "list"}, {}, {scratch.path("h.db")}), "entries", {"entry"}).front();
    ASSERT_EQ(scratch.run("basiscope history undo h.db " + latest).code, 0);
    EXPECT_EQ(shown(), before) << name;
  }
}

TEST(Schema, EveryVersionOpensAndAReaderLeavesItAsItIs) {
  for (const char* name : {"version1.db", "version2.db", "version3.db"}) {
    const std::string bytes = read_file(std::string(BASISCOPE_SOURCE "/tests/store/history/") + name);
    const Scratch scratch({{"h.db", bytes}});
    EXPECT_EQ(number(report_of({"report"}, {}, {scratch.path("h.db")}), "idocs.rows"), 300) << name;
    EXPECT_EQ(scratch.read("h.db"), bytes);
  }
}

}  // namespace basiscope::test
