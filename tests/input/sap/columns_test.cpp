#include <fmt/core.h>

#include "sap/load.hpp"
#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

/// The field of each column, as `inspect` gives it.
std::string fields_in(const std::string& content, const std::string& config = "") {
  return join(
      rows(report_of({"inspect"}, {{"list.txt", content}, {"config.toml", config}}), "columns", {"field"}),
      " ");
}

std::string why_refused(const std::string& content) {
  return failure_of([&] { report_of({"report"}, {{"list.txt", content}}); });
}

const std::string three_times = "\nZ_A;F;17.03.2026;02:00:00;17.03.2026;02:10:00;17.03.2026;02:25:00\n";
const std::string two_times = "\nZ_A;F;17.03.2026;02:10:00;17.03.2026;02:25:00\n";
const std::string polish_overview =
    "Nazwa;Bufor;Dok.;Autor;Stan;Data;Godzina;Czas;Zwłoka;Mdt;Powód\n"
    "Z_A;@3X@;;BATCH;Zakończone;17.03.2026;02:00:00;1.200;5;100;\nZ_A;;;BATCH;Zatwierdzone;;;0;0;100;\n";

}  // namespace

TEST(RepeatedLabels, OfTbtcoArePlannedStartActualStartAndEnd) {
  for (const char* labels :
       {"Start date;Start time;Execution Date;Start Time;Execution Date;Start Time",
        "Start date;Start time;Start date;Execution Date;Start date;Execution Date",
        "Start date;Start time;Execution;Start Time;Execution;Start Time",
        "Startdatum;Startzeit;Ausführungsdatum;Startzeit;Ausführungsdatum;Startzeit",
        "Planned start date;Planned start time;Start date;Start time;Start date;Start time"})
    EXPECT_EQ(fields_in(std::string("Job name;Job status;") + labels + three_times),
              "JOBNAME STATUS SDLSTRTDT SDLSTRTTM STRTDATE STRTTIME ENDDATE ENDTIME")
        << labels;
  EXPECT_EQ(fields_in("Job name;Job status;Execution Date;Start Time;Execution Date;Start Time" + two_times),
            "JOBNAME STATUS STRTDATE STRTTIME ENDDATE ENDTIME");
  EXPECT_EQ(fields_in("Job name;Job status;Start date;Start time;Execution Date;Start Time" + two_times),
            "JOBNAME STATUS SDLSTRTDT SDLSTRTTM STRTDATE STRTTIME");
}

TEST(RepeatedLabels, ThatFitTwoOrdersAreRefusedWithAllDoubtsAndNoGuess) {
  const std::string refusal =
      why_refused("Job name;Etwas;Start date;Start time;Start date;Start time" + two_times);
  for (const char* part :
       {"no column STATUS",
        R"(#3 "Start date", #5 "Start date" could each be any of SDLSTRTDT, STRTDATE, ENDDATE)",
        R"(#4 "Start time", #6 "Start time")", R"(#2 "Etwas")", R"(FIELD = "#number")"})
    EXPECT_THAT(refusal, HasSubstr(part));
}

TEST(RepeatedLabels, AMappingAgainstTheirOrderIsNamed) {
  const Report report = report_of(
      {"jobs"},
      {{"a.csv", "Job name;Status;Start date;Start time;Execution Date;Start Time;Execution Date;Start Time" +
                     three_times},
       {"config.toml", "[columns.TBTCO]\nSTRTDATE = 'Start date#1'"}});
  EXPECT_THAT(warnings(report),
              HasSubstr("mapped it to STRTDATE, but the headings and their order make it SDLSTRTDT"));
}

TEST(RepeatedLabels, OfThePeriodAreReadOnlyIfAllSixAreThere) {
  EXPECT_EQ(
      fields_in(
          "Job name;Status;Periodic job;Periodic job;Periodic job;Periodic job;Periodic job;Periodic job\n"
          "Z_A;S;0;0;1;0;0;X\n"),
      "JOBNAME STATUS PRDMINS PRDHOURS PRDDAYS PRDWEEKS PRDMONTHS PERIODIC");
  const Report report =
      report_of({"jobs"}, {{"a.csv", "Job name;Status;Periodic job;Periodic job\nZ_A;S;1;X\n"}});
  EXPECT_THAT(warnings(report), HasSubstr("none of them is read"));
}

TEST(RepeatedLabels, OfServersAreToldApartByTheirValues) {
  EXPECT_EQ(fields_in("Job name;Status;Server;Server\nZ_A;F;;app1_TST_00\n"),
            "JOBNAME STATUS EXECSERVER REAXSERVER");
  EXPECT_EQ(fields_in("Job name;Status;Server;Server\nZ_A;F;app1_TST_00;\n"),
            "JOBNAME STATUS REAXSERVER EXECSERVER");
}

TEST(RepeatedLabels, OfIdocsAndSpoolFollowTheOrderOfTheirTables) {
  EXPECT_EQ(fields_in("IDoc number;Status;Status;Partner No.;Partner No.;Date;Time;Message Type;Date;Time\n"
                      "4711;@0A@;51;OURS;THEIRS;17.03.2026;02:00:00;ORDERS;18.03.2026;03:00:00\n"),
            "DOCNUM  STATUS RCVPRN SNDPRN CREDAT CRETIM MESTYP  ");
  EXPECT_EQ(fields_in("Spool request number;Client;User name;Creation time;Client;User name\n"
                      "4711;100;BATCH;2026031702000000;000;MILLER\n"),
            "RQIDENT RQCLIENT RQOWNER RQCRETIME  ");
}

TEST(JobOverview, IsReadByPositionInAnUnknownLanguage) {
  EXPECT_EQ(fields_in(polish_overview),
            "JOBNAME   SDLUNAME STATUS STRTDATE STRTTIME DURATION DELAY AUTHCKMAN DELAY_REASON");
  const Report report = report_of({"jobs"}, {{"a.csv", polish_overview}});
  EXPECT_EQ(report.rating, Rating::unrated);
  EXPECT_THAT(warnings(report), testing::AllOf(HasSubstr("\"Czas\" as DURATION"), HasSubstr("Zakończone")));
}

TEST(JobOverview, WithoutOneOfItsNumbersIsNotReadByPosition) {
  EXPECT_THAT(
      why_refused("Nazwa;Autor;Stan;Data;Godzina;Zwłoka;Mdt\nZ_A;BATCH;Finished;17.03.2026;02:00:00;5;100\n"),
      HasSubstr("Nazwa, Autor, Stan, Data, Godzina, Zwłoka, Mdt"));
}

TEST(JobOverview, TakesTheDatesBeforeItsStartTimeForTheStart) {
  EXPECT_EQ(fields_in("Jobname;Status;Tag;Startzeit;Dauer\nZ_A;fertig;17.03.2026;02:00:00;60\n"),
            "JOBNAME STATUS STRTDATE STRTTIME DURATION");
}

TEST(JobOverview, SaysSoIfItsDurationIsNotKnown) {
  const Report report = report_of(
      {"jobs"},
      {{"a.csv", "Jobname;Status;Startdatum;Startzeit;Laufzeit\nZ_A;fertig;17.03.2026;02:00:00;60\n"}});
  EXPECT_THAT(warnings(report),
              testing::AllOf(HasSubstr("no run has a runtime"), HasSubstr("#5 \"Laufzeit\"")));
}

TEST(Layout, HoldsForAFileWithJustItsHeadings) {
  const std::string config =
      "[[layout]]\ntable = 'TBTCO'\nheadings = ['Nom', 'Etat', 'Jour', 'Jour', 'Client']\n"
      "fields = ['JOBNAME', 'STATUS', 'STRTDATE', 'ENDDATE', '']";
  EXPECT_EQ(fields_in("JOUR;Client;Nom;Jour;Etat;JOBCLASS\n17.03.2026;7;Z_A;17.03.2026;F;A\n", config),
            "STRTDATE  JOBNAME ENDDATE STATUS JOBCLASS");
  EXPECT_EQ(fields_in("Nom;Etat;Jour;Client\nZ_A;F;17.03.2026;7\n", config), "   ");
  EXPECT_THAT(failure_of([] {
                fields_in("", "[[layout]]\ntable = 'TBTCO'\nheadings = ['A', 'B']\nfields = ['JOBNAME']");
              }),
              HasSubstr("2 headings and 1 field"));
}

TEST(HanaJobs, AreRunsOfASelection) {
  const Report report =
      report_of({"jobs"}, {{"a.csv",
                            "START_TIME,END_TIME,JOB_NAME,USER_NAME,STATUS,DUR_S,TOT_DUR_S,NUM_JOBS\n"
                            "2026/03/17 02:00:00,2026/03/17 04:00:00,Z_A,BATCH,CANCELLED,7200,7200,1\n"
                            "2026/03/17 03:00:00,2026/03/17 05:00:00,Z_B,BATCH,FINISHED,7200,21600,3\n"
                            "2026/03/17 04:00:00,?,Z_C,BATCH,RUNNING,9000,9000,1\n"}});
  EXPECT_EQ(metric(report, "jobs.rows"), "5");
  EXPECT_EQ(number(report, "jobs.runtime_total_s"), 7200 + 21600);
  EXPECT_EQ(report.as_of, march(17, 6, 30));
  EXPECT_THAT(findings(report, "job.failing"), ElementsAre("job.failing Z_A"));
  EXPECT_THAT(findings(report, "housekeeping"), IsEmpty());
}

TEST(Dates, ThatReplicationWritesAreNotSet) {
  for (const char* none : {"1970-01-01", "1900-01-01 00:00:00", "0001-01-01", "19700101", "01.01.1900"}) {
    const std::string table = fmt::format(
        "JOBNAME,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\nZ_A,R,2026-03-17,1970-01-01 "
        "02:00:00,{0},00:00:00\nZ_B,S,{0},00:00:00,{0},00:00:00\n",
        none);
    const Report report = report_of({"jobs"}, {{"a.csv", table}});
    EXPECT_EQ(warnings(report), "") << none;
    EXPECT_EQ(report.as_of, march(17, 2));
    EXPECT_THAT(converted(table), Contains("Z_A|R|2026-03-17|02:00:00||"));
  }
  EXPECT_THAT(converted("Name,Born\nMILLER,1970-01-01\n"), Contains("MILLER|1970-01-01"));
}

TEST(Dates, OfJapanAndIranAreRead) {
  const auto day = [](const char* text) { return read_date_field(text, DateOrder::unknown); };
  for (const char* text :
       {"令08.03.17", "令和08/03/17", "R08-03-17", "1404/12/26", "17-mar-2026", "17 März 2026"})
    EXPECT_EQ(format_day(day(text).day), "2026-03-17") << text;
  EXPECT_EQ(format_day(day("平31.04.30").day), "2019-04-30");
  // 1403 was a leap year, and the years 1404 and 1405 began on March 21.
  EXPECT_EQ(format_day(day("1403/12/30").day), "2025-03-20");
  EXPECT_EQ(format_day(day("1405/07/25").day), "2026-10-17");
  EXPECT_EQ(day("1404/12/30").reading, Reading::invalid);
  EXPECT_EQ(read_date("R08-03-17", DateOrder::unknown).reading, Reading::invalid);
}

TEST(Dates, OfTheIslamicCalendarRefuseTheWholeFile) {
  EXPECT_THAT(
      why_refused("JobName;Status;Start date;Start Time;Duration\nZ_A;Released;;;0\nZ_B;Released;;;0\n"
                  "Z_A;Canceled;1447/09/28;02:00:00;60\n"),
      testing::AllOf(HasSubstr("line 4"), HasSubstr("Islamic"), HasSubstr("SU3")));
}

TEST(Rows, WithoutAKeyMustNotAllComeTwice) {
  const std::string rows = "BALDAT,5\nEDID4,4\nCDPOS,3\nZOWN,1\n";
  EXPECT_THAT(why_refused("TABLE_NAME,SIZE_GB\n" + rows + rows), HasSubstr("each of its rows 2 times"));
  EXPECT_EQ(why_refused("TABLE_NAME,SIZE_GB\n" + rows + "BALDAT,5\n"), "");
}

TEST(Rows, OfSizesAreToldFromTheirTotalAndTheirDays) {
  const auto bytes = [](const char* list) {
    return number(report_of({"database"}, {{"a", list}}), "database.bytes");
  };
  EXPECT_EQ(bytes("TABLE_NAME,BYTES\nBALDAT,5\nEDID4,4\nCDPOS,3\nRazem,12\n"), 12);
  EXPECT_EQ(bytes("Dzień,TABLE_NAME,BYTES\n01.03.2026,BALDAT,5\n01.03.2026,EDID4,4\n02.03.2026,BALDAT,6\n02."
                  "03.2026,EDID4,4\n"),
            10);
  EXPECT_EQ(bytes("Date,TABLE_NAME,BYTES\n01.03.2026,BALDAT,5\n,EDID4,4\n02.03.2026,BALDAT,6\n,EDID4,4\n"),
            10);
}

TEST(RepeatedLabels, AreDoubtedIfTheRunsWouldStartBeforeTheirPlan) {
  EXPECT_THAT(why_refused("Job name;Status;Start date;Start time;End date;End time;Start date;Start time\n"
                          "Z_A;F;17.03.2026;02:10:00;17.03.2026;02:25:00;17.03.2026;02:00:00\n"),
              HasSubstr("could each be"));
}

TEST(JobOverview, AnEndWithoutItsTimeHidesNoFailure) {
  const Report report = report_of(
      {"jobs"}, {{"a", "JOBNAME,STATUS,STRTDATE,STRTTIME,ENDDATE\nZ_A,A,20260317,020000,20260317\n"}});
  EXPECT_THAT(findings(report, "job.failing"), ElementsAre("job.failing Z_A"));
  EXPECT_THAT(warnings(report), HasSubstr("no ENDTIME"));
}

TEST(Rows, ThatAreMostlyRejectedRefuseTheFile) {
  EXPECT_THAT(why_refused("JOBNAME,STATUS,STRTDATE\nZ_A,S,\nZ_B,A,Tuesday\nZ_C,A,Tuesday\n"),
              HasSubstr("2 of its 3 rows cannot be used"));
}

}  // namespace basiscope::test
