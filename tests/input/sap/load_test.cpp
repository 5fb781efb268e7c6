#include "read/tally.hpp"
#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

const std::string short_header = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\n";
const std::string ninety_seconds = "Z_A,00000001,F,20260317,000500,20260317,000630\n";
const std::string sm37_header = "Jobname;Status;Startdatum;Startzeit;Dauer(sec.);Verzögerung(sec.)\n";

Report jobs_in(const std::string& content, const Texts& words = {"jobs"}) {
  return report_of(words, {{"jobs.txt", content}});
}

}  // namespace

TEST(Load, ATableIsKnownByFieldNamesOrLabels) {
  for (const char* header : {"jobname,jobcount,status,strtdate,strttime,enddate,endtime\n",
                             "Job name,Job no.,Status,Start date,Start time,End date,End time\n",
                             "Jobname,Jobnummer,Status,Startdatum,Startzeit,Endedatum,Endezeit\n"}) {
    const Report report = jobs_in(header + ninety_seconds);
    EXPECT_EQ(report.inputs.at(0).table, "TBTCO") << header;
    EXPECT_EQ(metric(report, "jobs.runtime_total_s"), "90") << header;
  }
}

TEST(Load, TheConfigMapsOtherHeadingsAndStatusWords) {
  const Report report = report_of(
      {"jobs"}, {{"jobs.csv", "Nom;Etat\nZ_A;Annulé\n"},
                 {"config.toml",
                  "[columns.TBTCO]\nJOBNAME = 'Nom'\nSTATUS = 'Etat'\n[statuses]\n'Annulé' = 'aborted'"}});
  EXPECT_EQ(metric(report, "jobs.status.aborted"), "1");
}

TEST(Load, ZerosThatExcelStrippedComeBack) {
  const Report report =
      report_of({"jobs"}, {{"a.csv", short_header + ninety_seconds},
                           {"b.csv", short_header + "Z_A,1,F,20260317,500,20260317,630\n"}});
  EXPECT_EQ(metric(report, "jobs.rows"), "1");
  EXPECT_EQ(metric(report, "jobs.runtime_total_s"), "90");
}

TEST(Load, OverlappingExportsKeepTheLaterStateInEitherOrder) {
  const std::string running = short_header + "Z_A,00000001,R,20260317,000500,00000000,000000\n";
  const std::string ended =
      short_header + ninety_seconds + "Z_B,00000001,F,20260317,000500,20260317,000500\n";
  for (const Files& files : {Files{{"a", running}, {"b", ended}}, Files{{"a", ended}, {"b", running}}}) {
    const Report report = report_of({"jobs"}, files);
    EXPECT_EQ(metric(report, "jobs.rows"), "2");
    EXPECT_EQ(metric(report, "jobs.status.running"), "0");
  }
}

TEST(Load, TwinRowsOfAListWithoutAKeyBothCount) {
  const std::string row = "Z_A;fertig;17.03.2026;08:00:00;1.200;3\n";
  const Report report = jobs_in(sm37_header + row + row + "Z_A;freigegeben;;;0;0\n");
  EXPECT_EQ(metric(report, "jobs.rows"), "3");
  EXPECT_EQ(metric(report, "jobs.runtime_total_s"), "2400");
}

TEST(Load, AListAndTheTableOfTheSameRunsCountOnce) {
  const Report report = report_of({"jobs"}, {{"a", short_header + ninety_seconds},
                                             {"b", sm37_header + "Z_A;fertig;17.03.2026;00:05:00;90;0\n"}});
  EXPECT_EQ(metric(report, "jobs.rows"), "1");
}

TEST(Load, ABadRowIsCountedAndQuoted) {
  const Report report = jobs_in(
      short_header + ninety_seconds + "Z_B,00000002,F,20260231,000500,20260317,000630\n" +
      "Z_C,00000003,F,20260317,090000,20260317,080000\nZ_D,0000\nZ_E,00000004,S,,,,\nZ_F,00000005,S,,,,\n");
  EXPECT_EQ(report.inputs.at(0).rows, 3);
  EXPECT_EQ(total(report.inputs.at(0).rejected), 3);
  for (const char* part : {"jobs.txt", "line 3", "STRTDATE", "20260231", "ends before it starts", "Z_D,0000"})
    EXPECT_THAT(warnings(report), HasSubstr(part));
}

TEST(Load, AnUnknownFileInAFolderIsNamedAndSkipped) {
  const Report report = report_of({"report"}, {{"a.csv", short_header + ninety_seconds},
                                               {"notes.csv", "Who,What\nme,this\n"},
                                               {"logo.png", std::string("\x89PNG\r\n\x1A\n\0\0\0\r", 12)}});
  EXPECT_EQ(report.skipped_files.size(), 2U);
  EXPECT_THAT(warnings(report), HasSubstr("notes.csv"));
  EXPECT_THAT(failure_of([] { jobs_in("Who,What\nme,this\n"); }), HasSubstr("--table"));
}

TEST(Load, ARowCountAtTheCapOfSe16IsSuspect) {
  const auto with_rows = [](int count) {
    return warnings(jobs_in(JobTables().repeat({"Z_A", march(2)}, count, one_hour).tbtco()));
  };
  EXPECT_THAT(with_rows(500), HasSubstr("SE16"));
  EXPECT_EQ(with_rows(501), "");
}

TEST(Load, RuntimesAreRealSecondsAcrossAClockChange) {
  const std::string night = short_header + "Z_A,00000001,F,20260329,013000,20260329,033000\n";
  EXPECT_EQ(metric(jobs_in(night), "jobs.runtime_total_s"), "7200");
  EXPECT_EQ(metric(jobs_in(night, {"jobs", "--tz", "Europe/Berlin"}), "jobs.runtime_total_s"), "3600");
  // From 02:50 summer time to 02:10 winter time.
  EXPECT_EQ(metric(jobs_in(short_header + "Z_A,00000001,F,20261025,025000,20261025,021000\n",
                           {"jobs", "--tz", "Europe/Berlin"}),
                   "jobs.runtime_total_s"),
            "1200");
}

TEST(Load, TheHourThatComesTwiceMakesNoStartLate) {
  const Report report = jobs_in(
      "SDLSTRTDT,SDLSTRTTM," + short_header + "20261025,025500,Z_A,1,F,20261025,025505,20261025,030505\n",
      {"jobs", "--tz", "Europe/Berlin"});
  EXPECT_THAT(rows(report, "jobs", {"delay_max_s", "runtime_max_s"}), ElementsAre("5|600"));
}

TEST(Load, RowsThatOnlySeemToShareAKeyBothCount) {
  EXPECT_EQ(metric(jobs_in(short_header + ninety_seconds + "Z_A,1,F,20260318,000500,20260318,000630\n"),
                   "jobs.rows"),
            "2");
  EXPECT_EQ(metric(jobs_in("DNAME,DPART,DSIZE\nHR_X,1,1000\nHR_X,1,2000\n", {"spool"}), "temse.other_bytes"),
            "3000");
}

TEST(Load, AListWithoutItsClosingRuleMayBeCutOff) {
  const std::string rule = "----------------\n";
  const std::string list = rule + "|JOBNAME|STATUS|\n" + rule + "|Z_A    |F     |\n";
  EXPECT_THAT(warnings(jobs_in(list + '\n')), HasSubstr("cut off"));
  EXPECT_EQ(warnings(jobs_in(list + rule + '\n')), "");
}

TEST(Load, ALastLineWithoutItsBreakMayBeCutOff) {
  const std::string rows = "JOBNAME,STATUS,JOBCOUNT\r\nZ_A,F,00000001\r\nZ_B,F,";
  EXPECT_THAT(warnings(jobs_in(rows + "0000")), HasSubstr("no line break"));
  for (const char* whole :
       {"00000002\r\n", "00000002\r", "\"00000002\"", "00000002\r\n(2 rows)", "00000002\r\n\x1A"})
    EXPECT_EQ(warnings(jobs_in(rows + whole)), "") << whole;
}

TEST(Load, StatusWordsThatAreNotUnderstoodAllowNoGreen) {
  const Report report =
      jobs_in(sm37_header + "Z_A;fertig;17.03.2026;08:00:00;5;0\nZ_B;Przerwane;17.03.2026;08:00:00;5;0\n");
  EXPECT_EQ(report.rating, Rating::unrated);
  EXPECT_THAT(warnings(report), HasSubstr("Przerwane"));
}

TEST(Load, ConfigEntriesThatMatchNothingAreNamed) {
  const Report report =
      JobTables()
          .add({"Z_A", march(2)})
          .report({"jobs"},
                  {{"config.toml", "[columns.TBTCO]\nJOBLOG = 'Nope'\n[work_processes]\napp9 = 4"}});
  EXPECT_THAT(warnings(report), testing::AllOf(HasSubstr("Nope"), HasSubstr("app9")));
}

TEST(Load, AFileOfCountsStandsForItsRows) {
  const Report report = jobs_in("JOBNAME,STATUS,COUNT(*)\nZ_A,F,4000000\nZ_A,A,12\n");
  EXPECT_EQ(metric(report, "jobs.rows"), "4000012");
  EXPECT_EQ(metric(report, "jobs.runtime_total_s"), "");
  EXPECT_EQ(report.rating, Rating::unrated);
}

TEST(Load, TheAsOfTimeComesFromTheDataAndNotFromWaitingJobs) {
  const Report report = JobTables().add({"Z_A", march(2, 8)}).add({"Z_A", march(9, 8), 'S'}).report();
  EXPECT_EQ(report.as_of, march(2, 8, 1));
}

}  // namespace basiscope::test
