#include <fmt/format.h>

#include "support/generated_system.hpp"
#include "support/job_tables.hpp"
#include "support/properties.hpp"
#include "support/test_history.hpp"
#include "util/text.hpp"

// Law 2 for a history: its commands agree, whatever the config has become since the additions.
namespace basiscope::test {
namespace {

std::string some_config() {
  std::string config = "version = 1\n";
  for (const char* entry :
       {"[[job]]\nmatch = 'Z_FI_*'\ndeadline = '01:40'\n", "[[job]]\nmatch = 'Z_*'\ncritical = true\n",
        "[[accept]]\nrule = 'job.failing'\n", "[[accept]]\nrule = 'job.deadline'\nuntil = 2026-03-16\n",
        "[[accept]]\nrule = 'housekeeping.missing'\n", "[[accept]]\nrule = 'idoc.error_backlog'\n",
        "[[accept]]\nrule = 'spool.orphans'\n", "[thresholds]\nfailing_critical_runs = 1\n"}) {
    if (some_number(0, 1) == 0) config += entry;
  }
  return config;
}

/// As the table `systems` has it.
Texts standing_in(const Report& report) {
  const auto leads = [&](Severity severity) {
    return std::count_if(report.findings.begin(), report.findings.end(), [&](const Finding& each) {
      return each.severity == severity && each.under.empty();
    });
  };
  return {fmt::format("{}|{}|{}", word_of(report.rating).text(), leads(Severity::critical),
                      leads(Severity::warning))};
}

Texts standing_listed(const Report& report) {
  return rows(report, "systems", {"state", "critical", "warnings"});
}

/// The number in a row of the first page such as "New since 2026-03-12 08:00|2 (...)".
double changes_on_first_page(const Report& report, std::string_view kind) {
  for (const std::string& row : rows(report, "changes", {"what", "change"})) {
    if (row.starts_with(kind)) return std::stod(row.substr(row.find('|') + 1));
  }
  return 0;
}

Texts grave_findings(const std::vector<Finding>& findings) {
  std::set<std::string> keys;
  for (const Finding& each : findings) {
    if (each.severity > Severity::info) keys.insert(each.key() + ' ' + std::string(id_of(each.severity)));
  }
  return {keys.begin(), keys.end()};
}

}  // namespace

TEST(Laws, ReportMorningCheckHistoryAndLandscapeAgree) {
  EXPECT_TRUE(holds_for_systems([] {
    const GeneratedSystem system;
    const TestHistory history;
    const std::string last_day = fmt::format("2026-03-{}", some_number(14, 20));
    for (const std::string& day : {std::string("2026-03-12"), last_day}) {
      Files files = files_of(system.tables_on(std::stoi(day.substr(8))));
      if (some_number(0, 1) == 0) files.emplace_back("config.toml", some_config());
      history.add(files, {"--now", day + "T08:00"});
    }
    Files config;
    if (some_number(0, 3) > 0) config.emplace_back("config.toml", some_config());

    const Report report = history.ask({"report"}, config);
    const Report landscape = history.ask({"landscape"}, config);
    RC_ASSERT(standing_listed(history.ask({"history", "list"}, config)) == standing_in(report));
    RC_ASSERT(standing_listed(landscape) == standing_in(report));
    RC_ASSERT(id_of(landscape.rating) == id_of(report.rating));

    const Report changes = history.ask({"history", "changes"}, config);
    RC_ASSERT(number(changes, "changes.new") == changes_on_first_page(report, "New"));
    RC_ASSERT(number(changes, "changes.worse") == changes_on_first_page(report, "Worse"));
    RC_ASSERT(number(changes, "changes.resolved") == changes_on_first_page(report, "Resolved"));

    // The morning applies fewer rules, so the report may have more.
    const Texts in_the_morning = grave_findings(history.ask({"morning"}, config).findings);
    const Texts in_the_report = grave_findings(report.findings);
    RC_ASSERT(std::includes(in_the_report.begin(), in_the_report.end(), in_the_morning.begin(),
                            in_the_morning.end()));

    const Exit check =
        Scratch(config).run(fmt::format("basiscope check {} --now {}T09:00 {}", history.path(), last_day,
                                        config.empty() ? "" : "--config config.toml"));
    RC_ASSERT(check.code == (std::array{3, 0, 1, 2}.at(static_cast<std::size_t>(report.rating))));
  }));
}

TEST(Laws, AnEarlierStateIsRatedAsItsReportWas) {
  EXPECT_TRUE(holds_for_systems([] {
    const GeneratedSystem system;
    const TestHistory history;
    std::string config = some_config();
    Files files = files_of(system.tables_on(15));
    files.emplace_back("config.toml", config);
    history.add(files, {"--now", "2026-03-15T08:00"});
    // An acceptance holds for the past too.
    config.insert(config.find('\n') + 1,
                  "[[accept]]\nrule = 'job.missed_run'\n[[accept]]\nrule = 'idoc.stuck'\n");
    const Report then = history.ask({"report"}, {{"config.toml", config}});
    history.add(files_of(system.tables_on(18)), {"--now", "2026-03-18T08:00"});
    RC_ASSERT(standing_listed(history.ask({"landscape", "--until", "2026-03-16"},
                                          {{"config.toml", config}})) == standing_in(then));
  }));
}

TEST(OneTruth, AFailingCleanUpJobIsOneFaultUnderEitherName) {
  JobTables jobs;
  jobs.repeat({.name = "Z_REORG", .planned = march(1, 1), .program = "RSPO1041"}, 8, one_day)
      .repeat({.name = "Z_REORG", .planned = march(9, 1), .status = 'A', .program = "RSPO1041"}, 3, one_day);
  const TestHistory history;
  history.add(jobs.files());
  const Texts both{"job.failing Z_REORG", "housekeeping.failing RSPO1041"};
  EXPECT_THAT(findings(history.ask({"report"})), testing::IsSupersetOf(both));
  EXPECT_THAT(rows(history.ask({"landscape"}), "systems", {"critical"}), ElementsAre("1"));
  for (const char* entry : {"rule = 'job.failing'\nsubject = 'Z_RE*'", "rule = 'housekeeping.failing'"}) {
    const Files config{{"config.toml", std::string("[[accept]]\n") + entry}};
    for (const char* command : {"report", "morning"})
      EXPECT_THAT(findings(history.ask({command}, config)), testing::Each(Not(testing::AnyOfArray(both))))
          << entry;
    EXPECT_EQ(number(history.ask({"landscape"}, config), "landscape.incidents"), 0) << entry;
  }
  const Files other{{"config.toml", "[[accept]]\nrule = 'job.failing'\nsubject = 'Z_OTHER'"}};
  EXPECT_THAT(findings(history.ask({"report"}, other)), testing::IsSupersetOf(both));
}

}  // namespace basiscope::test
