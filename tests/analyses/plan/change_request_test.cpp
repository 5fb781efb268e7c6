#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

/// Of 100 orders, 60 are old and can go, 10 are old and in error, and 30 are young. 20 invoices are under a
/// hold.
Report request_with(Texts words, const std::string& config = "") {
  words.insert(words.begin(), {"plan", "--change-request"});
  return volume_report(
      words, {{"idocs.csv",
               IdocTable().add(60, 200, 53).add(10, 200, 51).add(30, 5, 53).add(20, 200, 53, "INVOIC").text},
              {"config.toml", config + "\n[[retention]]\nname = 'invoices'\narea = 'idocs'\nmatch = "
                                       "'INVOIC'\nhold = true\nreason = 'Tax audit'"}});
}

}  // namespace

TEST(ChangeRequest, SaysWhatGoesWhatStaysAndHow) {
  const Report report = request_with({"--keep", "idocs=90", "--system", "prd"});
  EXPECT_THAT(report.verdict.text(), HasSubstr("remove 60 rows"));
  EXPECT_THAT(rows(report, "request", {"field", "value"}), Contains("System|PRD"));
  EXPECT_THAT(rows(report, "request_scope", {"keep_days", "rows", "method"}),
              ElementsAre("90|60|Archive (RSEXARCA)"));
  EXPECT_THAT(rows(report, "request_stays", {"rows", "why"}),
              ElementsAre("20|It is under a hold. Reason: Tax audit",
                          testing::ContainsRegex("^40.30 are within.* 10 are older")));
  EXPECT_THAT(rows(report, "request_steps:1", {"next"}),
              testing::AllOf(Contains(HasSubstr("exclude INVOIC")), Contains(HasSubstr("test mode first"))));
}

TEST(ChangeRequest, TakesTheUsersFieldsFromTheConfigOrLeavesThemBlank) {
  const Report report =
      request_with({"--keep", "idocs=90"},
                   "[change_request]\nnumber = 4711\nplanned_for = 2026-04-04\napprovers = ['Audit']");
  EXPECT_THAT(rows(report, "request", {"field", "value"}),
              testing::IsSupersetOf({"Change number|4711", "Planned for|2026-04-04",
                                     "System|________________", "Requested by|________________"}));
  EXPECT_THAT(rows(report, "request_approvers", {"role"}), ElementsAre("Audit"));
}

TEST(ChangeRequest, NeedsAChosenRetentionThatRemovesSomething) {
  EXPECT_THAT(failure_of([] { request_with({}); }), HasSubstr("example retentions"));
  EXPECT_THAT(failure_of([] { request_with({"--keep", "idocs=900"}); }), HasSubstr("remove nothing"));
  EXPECT_THAT(failure_of([] { request_with({"--budget", "1KB"}); }), HasSubstr("fit the budget"));
  EXPECT_THAT(failure_of([] {
                request_with({"--keep", "idocs=90", "--anonymize"});
              }),
              HasSubstr("real names"));
}

}  // namespace basiscope::test
