#include "support/volume_tables.hpp"

#include "report/for_document.hpp"

namespace basiscope::test {

TEST(Overview, RatesEachAreaAndNamesTheSystemAndTheOwners) {
  const Report report = JobTables()
                            .repeat({"Z_FAILS", march(27, 1), 'A', 60, 0, one_day}, 4, one_day)
                            .add({"Z_FINE", march(30, 23)})
                            .report({"report", "--whole", "all"},
                                    {{"idocs.csv", IdocTable().add(5, 0.5, 53).text},
                                     {"config.toml", "[[job]]\nmatch = 'Z_FAILS'\nowner = 'Sales'"}});
  EXPECT_EQ(report.system, "TST");
  // The jobs show that nothing cleans the spool.
  EXPECT_THAT(rows(report, "areas", {"area", "state"}),
              ElementsAre("Batch jobs|red", "Spool|red", "IDocs|green", "PI/PO messages|not exported",
                          "Table buffering|not exported", "Number ranges|not exported",
                          "Rest of the database|not exported"));
  EXPECT_EQ(finding(report, "job.failing").owner.text(), "Sales");
}

TEST(Overview, ItsGainIsThatOfThePlan) {
  const Report report =
      volume_report({"report"}, {{"idocs.csv", IdocTable().add(50, 400, 53).add(5, 1, 53).text}});
  EXPECT_THAT(rows(report, "areas", {"area", "gain_bytes"}),
              Contains("IDocs|" + metric(report, "plan.removable_bytes")));
}

TEST(Outliers, OneBulkDayDoesNotFlattenAChart) {
  IdocTable idocs;
  for (int age = 1; age < 20; ++age) idocs.add(10, age + 0.5, 53);
  const auto chart_of = [&] {
    return *for_document(volume_report({"idocs"}, {{"idocs.csv", idocs.text}})).chart("idocs_by_day");
  };
  EXPECT_FALSE(chart_of().ceiling);
  idocs.add(990, 7.5, 53);
  EXPECT_THAT(chart_of().ceiling, testing::Optional(testing::DoubleEq(1.3 * 10)));
  EXPECT_THAT(chart_of().note.text(), HasSubstr("The largest is 1,000"));
}

}  // namespace basiscope::test
