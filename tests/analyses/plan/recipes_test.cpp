#include "support/volume_tables.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

std::string retention(const char* area, const std::string& rest) {
  return fmt::format("[[retention]]\nname = 'kept'\narea = '{}'\n{}\n", area, rest);
}

struct Output {
  const char* job;
  const char* owner;
  int day;
  /// Its expiry, in days after its creation.
  int lives = 8;
};

/// For each, a run whose step wrote one spool request.
Files spool_of(const std::vector<Output>& outputs, const std::string& config) {
  std::string tbtco = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\n";
  std::string tbtcp = "JOBNAME,JOBCOUNT,STEPCOUNT,PROGNAME,AUTHCKNAM,LISTIDENT\n";
  std::string tsp01 = "RQIDENT,RQCLIENT,RQOWNER,RQCRETIME,RQDELTIME\n";
  for (int id = 1; const Output& each : outputs) {
    if (each.job != nullptr) {
      tbtco += fmt::format("{0},{1},F,202603{2:02},010000,202603{2:02},020000\n", each.job, id, each.day);
      tbtcp += fmt::format("{0},{1},1,ZP,{2},{1}\n", each.job, id, each.owner);
    }
    tsp01 += fmt::format("{},100,{},{},{}\n", id++, each.owner, stamp(march(each.day, 1, 30)),
                         stamp(march(each.day, 1, 30) + each.lives * one_day));
  }
  return {{"tbtco", tbtco}, {"tbtcp", tbtcp}, {"tsp01", tsp01}, {"config.toml", config}};
}

Texts entries(const Report& report) {
  return rows(report, "action_fields", {"field", "value"});
}

}  // namespace

TEST(Recipes, UseOnlyTheFieldsOfTheirProgramsAndBeginWithATest) {
  Files files =
      spool_of({{"Z_FI", "FI", 1}, {"Z_SD", "SD", 1}}, retention("spool", "match = 'Z_FI'\nhold = true"));
  files.insert(files.end(), {{"idocs", IdocTable().add(1, 3.2, 53).add(1, 9, 53).text},
                             {"java", MessageTable().add(1, 9, "DLVD").text},
                             {"abap", "MSGSTATE,INITTIMEST\n003,20260301100000\n"}});
  const Report report =
      report_of({"plan", "--keep", "jobs=3,spool=3,idocs=3,messages=7", "--now", "2026-03-31T12:00"}, files);
  // What SAP's programs can be told.
  const std::map<std::string, Texts> screens{
      {"RSBTCDEL2", {"Job name", "Status", "Older than (days)", "Test run"}},
      {"RSPO1041",
       {"System", "Client", "Owner", "Title", "Name", "Output device", "Older than (days)", "Expired",
        "Age and expiry joined by", "Working days", "Log only"}},
      {"RSEXARCA", {"Created on", "Created at", "Message type", "Current status", "Test mode"}},
      {"Delete job of the Adapter Engine",
       {"xiadapter.inbound.persistDuration.default", "xiadapter.outbound.persistDuration.default"}},
      {"RSXMB_DELETE_MESSAGES", {"Retention of asynchronous messages without errors (days)"}}};
  std::set<std::string> allowed;
  for (const auto& [program, fields] : screens) {
    EXPECT_THAT(rows(report, "actions", {"program"}), Contains(program));
    for (const std::string& field : fields) allowed.insert(fmt::format("{}|{}", program, field));
  }
  EXPECT_THAT(rows(report, "action_fields", {"program", "field"}),
              testing::Each(testing::AnyOfArray(allowed)));
  EXPECT_THAT(rows(report, "actions", {"action"}),
              testing::Each(testing::ContainsRegex("test (mode )?first|first count")));
}

TEST(Recipes, AnArchiveSatisfiesArchiveDaysButNoMinimum) {
  const auto plan_with = [](const char* rule) {
    return volume_report({"plan", "--keep", "idocs=90"},
                         {{"a", IdocTable().add(3, 200, 53, "INVOIC").text},
                          {"config.toml", retention("idocs", std::string("match = 'INV*'\n") + rule)}});
  };
  EXPECT_EQ(number(plan_with("minimum_days = '10y'"), "plan.idocs.removable_rows"), 0);
  EXPECT_EQ(number(plan_with("archive_days = '10y'"), "plan.idocs.removable_rows"), 3);
  EXPECT_THAT(finding(plan_with("archive_days = '10y'"), "plan.action").action.text(),
              HasSubstr("until its rows are 3,653 days old"));
}

TEST(Recipes, SpoolIsDeletedSoArchiveDaysAreItsMinimum) {
  const Report report =
      volume_report({"plan", "--keep", "spool=3"},
                    spool_of({{"Z_FI", "FI", 1}}, retention("spool", "owners = 'FI'\narchive_days = 100")));
  EXPECT_EQ(number(report, "plan.spool.removable_rows"), 0);
  EXPECT_THAT(finding(report, "plan.below_minimum").action.text(), HasSubstr("does not archive"));
}

TEST(Recipes, AHoldOnAJobsSpoolExcludesItsOwnerWithAllThatItOwns) {
  // The second has lost its job, and the third is another job's under the same user.
  const Report report = volume_report(
      {"plan", "--keep", "spool=10"},
      spool_of({{"Z_FI_1", "BATCH", 25}, {nullptr, "BATCH", 1}, {"Z_SD", "BATCH", 2}, {"Z_MM", "MM", 2}},
               retention("spool", "match = 'Z_FI*'\nhold = true")));
  EXPECT_EQ(number(report, "plan.spool.removable_rows"), 1);
  EXPECT_EQ(number(report, "plan.spool.protected_rows"), 2);
  EXPECT_THAT(entries(report), testing::IsSupersetOf({"Owner|*, and exclude BATCH",
                                                      "Age and expiry joined by|AND, in all four",
                                                      "Working days|off, so that it counts calendar days"}));
  EXPECT_THAT(finding(report, "plan.action").action.text(),
              testing::AllOf(HasSubstr("SAP_REORG_SPOOL"), HasSubstr("SJOBREPO"), Not(HasSubstr("Z_FI"))));
}

TEST(Recipes, AHoldWhoseOwnersAreNotKnownGivesNoGainUntilTheyAreNamed) {
  const auto plan_with = [](const char* rule) {
    return volume_report({"plan", "--keep", "spool=10"},
                         spool_of({{nullptr, "BATCH", 1}, {nullptr, "MM", 2}},
                                  retention("spool", std::string("match = 'Z_FI*'\nhold = true\n") + rule)));
  };
  const Report unknown = plan_with("");
  EXPECT_EQ(number(unknown, "plan.spool.removable_rows"), 0);
  EXPECT_THAT(findings(unknown, "plan.action"), IsEmpty());
  EXPECT_THAT(finding(unknown, "plan.not_selectable").action.text(), HasSubstr("owners ="));
  EXPECT_EQ(number(plan_with("owners = 'BATCH'"), "plan.spool.removable_rows"), 1);
}

TEST(Recipes, SpoolThatHasNotExpiredIsNotCounted) {
  const Report report =
      volume_report({"plan", "--keep", "spool=3"},
                    spool_of({{"A", "U", 1}, {"A", "U", 2, 90}, {"A", "U", 3, 75 * 365}}, ""));
  EXPECT_EQ(number(report, "plan.spool.removable_rows"), 1);
  EXPECT_EQ(number(report, "plan.spool.blocked_rows"), 2);
}

TEST(Recipes, JobsWhoseSpoolIsHeldStay) {
  const Report report = volume_report(
      {"plan", "--keep", "jobs=3"},
      spool_of({{"Z_FI", "FI", 1}, {"Z_SD", "SD", 1}}, retention("spool", "owners = 'FI'\nhold = true")));
  EXPECT_EQ(number(report, "plan.jobs.removable_rows"), 1);
  EXPECT_THAT(entries(report), Contains("Job name|Y*, Z*, and exclude Z_FI"));
}

TEST(Recipes, TheDeleteJobTakesNoRulesSoAHoldStopsItUntilThereIsAnArchive) {
  const auto plan_with = [](const char* rule) {
    return volume_report({"plan", "--keep", "messages=7"},
                         {{"a", MessageTable().add(2, 20, "DLVD").add(1, 20, "DLVD", "SI_B").text},
                          {"config.toml", retention("messages", std::string("match = 'SI_B'\n") + rule)}});
  };
  // The protected message has expired, so the job would take it whatever duration is set.
  for (const char* rule : {"hold = true", "minimum_days = 30", "keep_days = 30"}) {
    const Report report = plan_with(rule);
    EXPECT_EQ(number(report, "plan.messages.removable_rows"), 0) << rule;
    EXPECT_THAT(finding(report, "plan.not_selectable").action.text(), HasSubstr("archive job"));
  }
  const Report archived = plan_with("archive_days = 365");
  EXPECT_EQ(number(archived, "plan.messages.removable_rows"), 3);
  EXPECT_THAT(texts_of(finding(archived, "plan.action").steps),
              Contains(HasSubstr("for the interfaces SI_B, set up an archive job")));
}

TEST(Recipes, AMessageGoesByItsOwnExpiry) {
  const Files files{{"a", MessageTable().add(1, 5, "DLVD").add(2, 9, "DLVD").add(4, 20, "DLVD").text}};
  EXPECT_EQ(number(volume_report({"plan", "--keep", "messages=2"}, files), "plan.messages.removable_rows"),
            6);
  EXPECT_EQ(evidence(finding(volume_report({"plan", "--keep", "messages=10"}, files), "plan.action"),
                     "also_removed_rows"),
            "2");
}

TEST(Recipes, OnTheAbapStackOnlyPlainSuccessesAreDeleted) {
  std::string table = "MSGSTATE,ADAPT_STAT,ITFACTION,INITTIMEST\n";
  for (const char* row : {"003,006,DEL", "003,007,DEL", "003,006,ARCH", "021,000,DEL", "020,007,DEL"})
    table += fmt::format("{},20260301100000\n", row);
  const Report report = volume_report({"plan", "--keep", "messages=7"}, {{"a", table}});
  EXPECT_EQ(number(report, "plan.messages.removable_rows"), 1);
  EXPECT_EQ(number(report, "plan.messages.blocked_rows"), 4);
}

TEST(Recipes, TakeAnOwnerWithAStarAsOneName) {
  const Report report = volume_report(
      {"plan", "--keep", "spool=3,kept=9"},
      spool_of({{"Z_FI", "SAP*", 1}, {"Z_SD", "SAPSYS", 1}}, retention("spool", "match = 'Z_FI'")));
  EXPECT_THAT(entries(report), Contains("Owner|SAP* (as a single value with the option =)"));
}

TEST(Recipes, LeaveOutTheBlankValueThatAHoldKeeps) {
  const Report report =
      volume_report({"plan", "--keep", "idocs=3"},
                    {{"idocs", IdocTable().add(1, 9, 53).add(1, 9, 53, "").add(1, 9, 53, "INVOIC").text},
                     {"config.toml", retention("idocs", "match = 'INVOIC'\nhold = true")}});
  EXPECT_EQ(number(report, "plan.idocs.removable_rows"), 1);
  EXPECT_THAT(entries(report), Contains("Message type|*, and exclude INVOIC, the blank value"));
}

TEST(Recipes, GiveEachClientTheStatusesOfItsOwnStacust) {
  const Report report = volume_report(
      {"plan", "--keep", "idocs=3"},
      {{"idocs", "MANDT,DOCNUM,STATUS,CREDAT\n100,1,51,20260301\n200,2,51,20260301\n200,3,53,20260301\n"},
       {"stacust", "MANDT,STATUS,ARCHFL\n100,51,X\n200,51,\n200,53,X\n"}});
  EXPECT_THAT(entries(report), Contains("Current status|51 in client 100, and 53 in client 200"));
}

TEST(Recipes, SpareTheJobsWhoseSpoolIsToBeKeptLonger) {
  const Report report = volume_report({"plan", "--keep", "jobs=3"},
                                      spool_of({{"Z_FI", "FI", 1}, {"Z_SD", "SD", 1}},
                                               retention("spool", "match = 'Z_FI'\nkeep_days = 365")));
  EXPECT_THAT(entries(report), Contains("Job name|Y*, Z*, and exclude Z_FI"));
}

TEST(Recipes, NameNoOwnerOfTheConfigWhenAnonymized) {
  const Report report =
      volume_report({"plan", "--keep", "spool=3", "--anonymize"},
                    spool_of({{"Z_SD", "SD", 1}}, retention("spool", "owners = 'mueller'\nhold = true")));
  EXPECT_THAT(entries(report), Contains("Owner|USER001, and exclude USER002"));
}

}  // namespace basiscope::test
