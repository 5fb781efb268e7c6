#include "support/job_tables.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

/// Three jobs of an hour each, from 01:00. In the night of the 12th the first has `status`.
JobTables nightly_chain(char status) {
  JobTables system;
  for (int day = 2; day <= 12; ++day) {
    const bool waits = day == 12 && status != 'F';
    system.add({"Z_FIRST", march(day, 1), waits ? status : 'F', one_hour, 0, one_day});
    system.add({.name = "Z_SECOND",
                .planned = waits ? LocalTime() : march(day, 2),
                .status = waits ? 'S' : 'F',
                .runtime = one_hour,
                .follows = true});
    system.add({.name = "Z_THIRD",
                .planned = waits ? LocalTime() : march(day, 3),
                .status = waits ? 'S' : 'F',
                .runtime = one_hour,
                .follows = true});
  }
  return system;
}

Files due_at(const std::string& time) {
  return {{"config.toml", "[[job]]\nmatch = 'Z_TH*'\nowner = 'Sales'\ndeadline = '" + time + "'"}};
}

}  // namespace

TEST(Chains, ACancelledJobAndWhatItBlocksAreOneEntry) {
  const Report report =
      nightly_chain('A').report({"jobs", "--name", "Z_*", "--now", "2026-03-12T07:00"}, due_at("06:00"));
  EXPECT_THAT(findings(report), UnorderedElementsAre("job.chain_blocked Z_FIRST", "job.failing Z_FIRST",
                                                     "job.deadline Z_THIRD"));
  EXPECT_EQ(evidence(report.findings.front(), "blocked"), "Z_SECOND, Z_THIRD");
  EXPECT_EQ(report.beneath(report.findings.front()).size(), 2U);
  EXPECT_THAT(rows(report, "chains", {"state", "critical_path"}),
              ElementsAre("broken|Z_FIRST > Z_SECOND > Z_THIRD"));
}

TEST(Chains, ADeadlineIsMetMissedOrAtRisk) {
  const auto states = [](char status, const char* deadline, const char* now) {
    return rows(nightly_chain(status).report({"jobs", "--now", now}, due_at(deadline)), "deadlines",
                {"state", "end"});
  };
  EXPECT_THAT(states('F', "06:00", "2026-03-12T07:00"), ElementsAre("met|2026-03-12T04:00:00"));
  EXPECT_THAT(states('F', "03:30", "2026-03-12T07:00"), ElementsAre("missed|2026-03-12T04:00:00"));
  EXPECT_THAT(states('F', "06:00", "2026-03-13T07:00"), ElementsAre("missed|"));
  EXPECT_THAT(states('R', "04:30", "2026-03-12T01:30"), Contains("on course|2026-03-12T04:00:00"));
  EXPECT_THAT(states('R', "04:30", "2026-03-12T02:45"), Contains("at risk|2026-03-12T04:45:01"));
}

TEST(Chains, TheMorningCheckTellsAnOwnerWhatTheirJobWaitsFor) {
  const JobTables system = nightly_chain('A');
  const Report report =
      system.report({"morning", "--owner", "sales", "--now", "2026-03-12T07:00"}, due_at("06:00"));
  EXPECT_THAT(rows(report, "morning", {"what", "job", "owner", "waiting"}),
              ElementsAre("failed|Z_FIRST||Z_SECOND, Z_THIRD", "deadline missed|Z_THIRD|Sales|"));
  EXPECT_THAT(failure_of([&] {
                system.report({"morning", "--owner", "Sails"}, due_at("06:00"));
              }),
              HasSubstr("Sales"));
  EXPECT_THAT(failure_of([&] { system.report({"morning"}, due_at("25:00")); }),
              HasSubstr("not a time of day"));
}

TEST(Chains, AWindowThatHoldsUpTheFirstJobBreaksTheDeadlineOfTheLast) {
  const auto verdict = [](const char* length) {
    return nightly_chain('F')
        .report({"schedule", "window", "--start", "2026-03-13T00:00", "--length", length}, due_at("06:00"))
        .verdict.text();
  };
  // The chain takes three hours.
  EXPECT_THAT(verdict("3h"), Not(HasSubstr("deadline")));
  EXPECT_THAT(verdict("4h"), HasSubstr("would miss their deadline: Z_THIRD"));
}

TEST(Chains, ACircleOfLinksEnds) {
  const Report report = report_of(
      {"jobs"}, {{"tbtco.csv",
                  "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,EVENTPARM\nZ_A,00000001,A,20260302,010000,Z_B "
                  "00000001\nZ_B,00000001,S,,,Z_A 00000001\nZ_C,00000001,S,,,Z_C 00000001\n"}});
  EXPECT_THAT(findings(report), Contains("job.failing Z_A"));
}

TEST(Chains, AHistoryKeepsThem) {
  const Scratch scratch;
  nightly_chain('A').report({"history", "add", "--system", "TST", "--history", scratch.path("h.db")});
  EXPECT_THAT(findings(report_of({"jobs"}, {}, {scratch.path("h.db")})),
              Contains("job.chain_blocked Z_FIRST"));
}

}  // namespace basiscope::test
