#include "config/config_file.hpp"
#include "config/config_review.hpp"
#include "support/job_tables.hpp"
#include "support/scratch.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {
namespace {

const std::string two_systems = R"(
system = [{name = "TST", group = "North", tz = "Asia/Tokyo"}, {name = "BWP", tz = "America/New_York"}]
)";

/// Its server is of TST. Z_OLD ran on ten days of January, and Z_BAD fails on 1 to 5 March.
JobTables failing_and_old_runs() {
  JobTables system;
  system.repeat({"Z_OLD", march(-50)}, 10, one_day).repeat({"Z_BAD", march(1), 'A'}, 5, one_day);
  return system;
}

std::string without_servers() {
  std::string text = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\n";
  text += "Z_OLD,1,F,20260110,010000,20260110,010100\nZ_BAD,2,A,20260305,010000,20260305,010100\n";
  return text;
}

std::string hold_for(const std::string& system, const std::string& rule = "hold = true") {
  return "[[retention]]\nname = 'audit'\narea = 'jobs'\nmatch = 'Z_OLD'\nsystem = " + system + '\n' + rule +
         '\n';
}

double runs_to_go(const Report& report) {
  return number(report, "plan.jobs.removable_rows");
}

Settings settings_in(const std::string& text, const std::string& system) {
  return read_config(memory_source("config", text), system);
}

Texts notes_on(const std::string& text) {
  Texts notes;
  for (const Row& row : review_config(memory_source("config", text), march(10).day()).rows)
    notes.push_back(row[1].exact());
  return notes;
}

}  // namespace

TEST(Systems, TheNamesOfServersChooseTheZone) {
  const auto zone_with = [](const Texts& words) {
    return failing_and_old_runs().report(words, {{"config.toml", two_systems}}).zone;
  };
  EXPECT_EQ(zone_with({"jobs"}), "Asia/Tokyo");
  EXPECT_EQ(
      report_of({"jobs", "--system", "bwp"}, {{"jobs", without_servers()}, {"config.toml", two_systems}})
          .zone,
      "America/New_York");
  EXPECT_EQ(zone_with({"jobs", "--tz", "UTC"}), "UTC");
}

TEST(Systems, AnAcceptanceHoldsOnlyForTheSystemsThatItNames) {
  const Files config{{"config.toml", "[[accept]]\nrule = 'job.failing'\nsystem = ['tst', 'S4P']"}};
  const JobTables system = failing_and_old_runs();
  EXPECT_THAT(findings(system.report({"jobs"}, config), "job.failing"), IsEmpty());
  EXPECT_THAT(findings(system.report({"jobs", "--system", "BWP"}, config), "job.failing"),
              ElementsAre("job.failing Z_BAD"));
  const Report of_unknown = report_of({"jobs"}, {{"jobs", without_servers()}, config.front()});
  EXPECT_THAT(findings(of_unknown, "job.failing"), ElementsAre("job.failing Z_BAD"));
  EXPECT_THAT(warnings(of_unknown), HasSubstr("do not show their system"));
}

TEST(Systems, AHoldIsSetAsideOnlyIfBothSystemsAreListed) {
  const auto plan = [](const std::string& system, const std::string& held) {
    return failing_and_old_runs().report({"plan", "--keep", "jobs=30", "--system", system},
                                         {{"config.toml", two_systems + hold_for(held)}});
  };
  EXPECT_EQ(runs_to_go(plan("TST", "'BWP'")), 10);
  EXPECT_EQ(runs_to_go(plan("TST", "'TST'")), 0);
  const Report of_unlisted =
      report_of({"plan", "--keep", "jobs=30", "--system", "TTS"},
                {{"jobs", without_servers()}, {"config.toml", two_systems + hold_for("'TST'")}});
  for (const Report& mistyped : {of_unlisted, plan("TST", "'TTS'")}) {
    EXPECT_EQ(runs_to_go(mistyped), 0);
    EXPECT_THAT(warnings(mistyped), HasSubstr("add TTS to [[system]]"));
  }
}

TEST(Systems, TheExportsOfAnotherListedSystemAreRefused) {
  const Files files = failing_and_old_runs().files({{"config.toml", two_systems}});
  const Scratch folder;
  for (const Texts& words : {Texts{"report", "--system", "BWP"},
                             Texts{"history", "add", "--system", "BWP", "--history", folder.path("h.db")}})
    EXPECT_THAT(failure_of([&] { report_of(words, files); }), HasSubstr("the server names are of TST"));
}

TEST(ConfigFile, OneAmongTheInputsIsNamedAndItsHoldsStopAPlan) {
  const Scratch folder(
      {{"ex/jobs.csv", failing_and_old_runs().tbtco()}, {"ex/basiscope.toml", hold_for("'TST'")}});
  EXPECT_THAT(folder.run("basiscope jobs ex").err, HasSubstr("this config is not the one in use"));
  const Exit refused = folder.run("basiscope plan ex --keep jobs=30");
  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("--config"));
  const Exit given = folder.run("basiscope plan ex --keep jobs=30 --config ex/basiscope.toml");
  EXPECT_EQ(given.code, 0);
  EXPECT_THAT(given.err, Not(HasSubstr("not the one in use")));
}

TEST(Systems, AClassInDoubtProtectsButNeverShortens) {
  const auto removed = [](const char* keep, const char* rule) {
    return runs_to_go(report_of({"plan", "--keep", keep},
                                {{"jobs", without_servers()}, {"config.toml", hold_for("'S4P'", rule)}}));
  };
  // Z_OLD is 54 days old.
  EXPECT_EQ(removed("jobs=30", "keep_days = 90"), 0);
  EXPECT_EQ(removed("jobs=90", "keep_days = 30"), 0);
  EXPECT_EQ(removed("jobs=30", "keep_days = 40"), 1);
}

TEST(Systems, ASystemsLimitsReplaceTheGeneralOnesKeyByKey) {
  const std::string text = R"(
plan = {disk_limit = "1GB", database_limit = "2GB"}
change_request = {number = "CR1", backup = "Nightly"}
check.limits."idocs.errors".warning = 5
[[system]]
name = "S4P"
disk_limit = "3GB"
number = "CR2"
check.limits."idocs.errors".warning = 50
)";
  const Settings own = settings_in(text, "S4P");
  EXPECT_EQ(own.plan.disk_limit->count, std::int64_t{3} << 30U);
  EXPECT_EQ(own.plan.database_limit->count, std::int64_t{2} << 30U);
  EXPECT_EQ(own.change_request.fields,
            (std::map<std::string, std::string>{{"backup", "Nightly"}, {"number", "CR2"}}));
  ASSERT_EQ(own.check.limits.size(), 1);
  EXPECT_EQ(own.check.limits.front().warning, 50);
  EXPECT_EQ(settings_in(text, "BWP").plan.disk_limit->count, std::int64_t{1} << 30U);
}

TEST(Systems, AFaultShowsWhicheverSystemItIsFor) {
  for (const char* text :
       {"[[job]]\nsystem = 'BWP'\nmatch = 'A'\ndeadline = 'soon'", "[[system]]\nname = 'BWP'\ntz = 'Mars'",
        "[[system]]\nname = 'BWP'\ndisk_limit = 'much'", "system = [{name = 'A'}, {name = 'a'}]",
        "[[job]]\nsystem = 'S4*'\nmatch = 'A'", "[[job]]\nsystem = []\nmatch = 'A'"})
    EXPECT_THAT(failure_of([&] { settings_in(text, "S4P"); }), HasSubstr("config, line")) << text;
}

TEST(Systems, AHistoryKeepsItsZoneWhateverTheDefaultIs) {
  const TestHistory history;
  history.add(failing_and_old_runs().files({{"config.toml", two_systems}}));
  EXPECT_EQ(history.ask({"jobs"}, {{"config.toml", "input.tz = 'Europe/Berlin'"}}).zone, "Asia/Tokyo");
  EXPECT_THAT(warnings(history.ask({"jobs"}, {{"config.toml", "system = [{name = 'TST', tz = 'UTC'}]"}})),
              HasSubstr("TST is kept in Asia/Tokyo"));
}

TEST(ConfigFile, IsThatOfTheOptionElseOfTheFolderElseTheUsersOwnAndTheReportNamesIt) {
  const Scratch folder({{"jobs.csv", failing_and_old_runs().tbtco()}, {"given.toml", ""}});
  const auto plan = [&](const std::string& more = "") {
    return folder.run("basiscope plan jobs.csv --keep jobs=30 --format json " + more).out;
  };
  EXPECT_THAT(plan(), HasSubstr(R"("config":null)"));
  folder.write("../home/basiscope/web-app.toml", hold_for("'TST'"));
  EXPECT_THAT(plan(), testing::AllOf(HasSubstr("basiscope/web-app.toml"),
                                     HasSubstr(R"("plan.jobs.removable_rows":0)")));
  folder.write("../home/basiscope/basiscope.toml", "");
  EXPECT_THAT(plan(), HasSubstr("home/basiscope/basiscope.toml"));
  folder.write("basiscope.toml", "");
  EXPECT_THAT(plan(), HasSubstr(folder.path("basiscope.toml")));
  EXPECT_THAT(plan("--anonymize"), HasSubstr("The config is basiscope.toml."));
  EXPECT_THAT(plan("--config given.toml"), HasSubstr(R"("config":"given.toml")"));
}

TEST(ConfigFile, OneThatWasOnlyFoundDoesNotEndAHoldOfTheHistory) {
  const Scratch folder({{"jobs.csv", failing_and_old_runs().tbtco()},
                        {"held.toml", hold_for("'TST'")},
                        {"basiscope.toml", ""}});
  const Exit exit = folder.run(
      "basiscope history add jobs.csv --system TST --config held.toml >&2 && "
      "basiscope plan basiscope-history.db --keep jobs=30 --format json");
  EXPECT_THAT(exit.out, HasSubstr(R"("plan.jobs.removable_rows":0)"));
}

TEST(ConfigReview, NamesWhatAnEarlierEntryShadowsInTheSameSystem) {
  const std::string first = "job = [{match = 'Z_*', deadline = '06:00', system = 'S4P'}, ";
  EXPECT_THAT(notes_on(first + "{match = 'Z_FI*', deadline = '05:00', owner = 'FI'}]"),
              ElementsAre(HasSubstr("for Z_FI*, and sets this instead: deadline.")));
  EXPECT_THAT(notes_on(first + "{match = 'Z_FI*', deadline = '05:00', system = 'BWP'}]"), IsEmpty());
  EXPECT_THAT(notes_on(first + "{match = '*', deadline = '05:00'}]"), IsEmpty());
  EXPECT_THAT(notes_on("accept = [{rule = 'job.failing'}, {rule = 'job.failing', subject = 'A'}]"),
              ElementsAre(HasSubstr("shadows the acceptance of job.failing for A")));
}

TEST(ConfigReview, NamesAnAcceptanceFromTheDayAfterItsLast) {
  EXPECT_THAT(notes_on("accept = [{rule = 'job.failing', until = 2026-03-10}]"), IsEmpty());
  EXPECT_THAT(notes_on("accept = [{rule = 'job.failing', until = 2026-03-09}, {rule = 'job.failing'}]"),
              ElementsAre(HasSubstr("has run out")));
}

TEST(ConfigFile, AFaultNamesTheKeyOnATerminalAndTheLabelInAForm) {
  const auto fault = [](const std::string& text, Audience audience) {
    try {
      settings_in(text, "");
    } catch (const Failure& failure) {
      return failure.diagnostic().cause.text(audience);
    }
    return std::string();
  };
  const std::string factor = "[[job]]\nmatch = 'A'\nmonth_end_factor = 0";
  EXPECT_THAT(fault(factor, Audience::terminal), testing::StartsWith("month_end_factor must"));
  EXPECT_THAT(fault(factor, Audience::document), testing::StartsWith("“Factor at month end” must"));
  EXPECT_EQ(fault("[[job]]\nmatch = 'A'\ndeadline = 'x'", Audience::document),
            "“Deadline”: this is not a time of day");
}

}  // namespace basiscope::test
