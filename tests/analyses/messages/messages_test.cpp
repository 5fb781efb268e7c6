#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

std::string servlet_answer(const char* end, const std::string& data) {
  return std::string(
             R"(<?xml version="1.0"?><PerformanceDataQueryResults><Result><Code>OK</Code><Component>af.x.y</Component>)"
             "<BeginTime>2026-03-02 00:00:00.0</BeginTime><EndTime>") +
         end + "</EndTime></Result>" + data + "</PerformanceDataQueryResults>";
}

const std::string two_flows =
    "<Data><ColumnNames><Column>ACTION_NAME</Column><Column>DELIVERY_SEMANTICS</"
    "Column><Column>MESSAGE_COUNTER</Column><Column>AVG_MESSAGE_SIZE</Column>"
    "<Column>MEASURING_POINTS</Column></ColumnNames><DataRows>"
    "<Row><Entry>SI&#x5f;A</Entry><Entry>EO</Entry><Entry>4</Entry><Entry>100.5</Entry><Entry><MP><Max>9</"
    "Max></MP></Entry></Row>"
    "<Row><Entry>SI_B</Entry><Entry>BE</Entry><Entry>10</Entry><Entry>7</Entry><Entry/></Row></DataRows></"
    "Data>";

}  // namespace

TEST(Messages, ABacklogNamesTheMessageThatBlocksItsQueue) {
  MessageTable table;
  table.add(1, 5, "NDLV")
      .add(12, 4, "HOLD")
      .add(30, 5, "FAIL", "SI_CANCELLED")
      .add(30, 0.05, "TBDL", "SI_BUSY");
  const Report report = volume_report({"messages"}, {{"bc_msg", table.text}});
  EXPECT_THAT(findings(report), ElementsAre("message.backlog SI_A"));
  EXPECT_EQ(evidence(finding(report, "message.backlog"), "blocking_message"), "m1");
  EXPECT_EQ(metric(report, "messages.non_final"), "43");
}

TEST(Messages, FinalOnesLongPastTheirExpiryMeanThatNothingDeletes) {
  EXPECT_THAT(findings(volume_report({"messages"}, {{"a", MessageTable().add(20, 8, "DLVD").text}})),
              IsEmpty());
  EXPECT_THAT(findings(volume_report({"messages"}, {{"a", MessageTable().add(20, 10, "DLVD").text}})),
              ElementsAre("message.not_deleted BC_MSG"));
}

TEST(Messages, OneWithoutASizeIsCountedWithAWarning) {
  const Report report =
      volume_report({"messages"}, {{"a", "MSG_ID,STATUS,BYTES_LENGTH\na,DLVD,5\nb,DLVD,\n"}});
  EXPECT_EQ(metric(report, "messages.rows"), "2");
  EXPECT_THAT(warnings(report), HasSubstr("1 message has no BYTES_LENGTH"));
}

TEST(Messages, VersionsAreKnownByTheirFileAndShowWhatFewerWouldSave) {
  const Report report = volume_report(
      {"messages"}, {{"BC_MSG.csv", MessageTable().add(2, 1, "DLVD").text},
                     {"BC_MSG_VERSION.csv", "MSG_ID,DIRECTION,STATUS\nm1,INBOUND,DLVD\nm2,INBOUND,DLVD\n"},
                     {"x.csv", "MSG_ID,STATUS,LOG_LOCATION,BYTES_LENGTH\nm1,DLVD,AM,50\n"}});
  EXPECT_EQ(metric(report, "messages.rows"), "2");
  EXPECT_EQ(number(report, "messages.versions"), 2.5);
  EXPECT_THAT(rows(report, "message_versions", {"interface", "kind", "bytes"}),
              ElementsAre("SI_A|staging|2000", "SI_A|logging|50"));
}

TEST(Messages, OnTheAbapStackTheOutboundSideMustBeDoneToo) {
  const Report report = volume_report(
      {"messages"},
      {{"a",
        "MSGGUID;PID;MSGSTATE;ADAPT_STAT;INITTIMEST\nA1;CENTRAL;3;6;20.260.330.120.000,1234567\n"
        "A2;CENTRAL;003;007;20260330120000.5\nA3;CENTRAL;014;;20260330120000\n"}});
  EXPECT_EQ(metric(report, "messages.rows"), "3");
  EXPECT_EQ(metric(report, "messages.non_final"), "2");
}

TEST(Traffic, CountsAllButStoresOnlyAsynchronousMessagesAndEachIntervalOnce) {
  const Report report =
      report_of({"messages"}, {{"hour.xml", servlet_answer("2026-03-02 01:00:00.0", two_flows)},
                               {"half.xml", servlet_answer("2026-03-02 12:00:00.0", two_flows)},
                               {"none.xml", servlet_answer("2026-03-03 00:00:00.0", "")}});
  EXPECT_EQ(metric(report, "traffic.messages"), "14");
  EXPECT_EQ(metric(report, "traffic.bytes"), "472");
  EXPECT_EQ(number(report, "traffic.stored_bytes_per_year"), 402 * 2 * 365);
  EXPECT_THAT(warnings(report), testing::AllOf(HasSubstr("hour.xml"), HasSubstr("no data")));
}

}  // namespace basiscope::test
