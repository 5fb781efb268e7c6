#include <rapidcheck.h>

#include <map>
#include <random>

#include "support/generated_system.hpp"
#include "support/test_history.hpp"
#include "support/volume_tables.hpp"

namespace basiscope::test {
namespace {

/// IDocs from Monday 2 March on. Thursday 26 March at 07:00 is the morning.
class IdocTraffic {
 public:
  struct Row {
    LocalTime time;
    std::string type;
    std::string partner;
    int status = 0;
  };

  static LocalTime morning() { return march(26, 7); }

  /// One IDoc each `step`, within the hours of the day. With `hours`, it rests at weekends.
  IdocTraffic& flow(const std::string& type, const std::string& partner, Seconds step,
                    std::optional<std::pair<int, int>> hours = {}, LocalTime from = march(2)) {
    for (LocalTime time = from; time <= morning(); time = time + step) {
      const Seconds hour = time.time_of_day() / one_hour;
      if (!hours || (time.weekday() < 5 && hour >= hours->first && hour < hours->second))
        rows.push_back({time, type, partner, 53});
    }
    return *this;
  }

  /// Gives every `nth` IDoc of a type or partner from `from` up to `to` the status.
  IdocTraffic& set(const std::string& name, int status, LocalTime from, LocalTime to = LocalTime::max(),
                   int nth = 1) {
    for (int count = 0; Row & row : rows) {
      if ((row.type == name || row.partner == name) && row.time >= from && row.time < to &&
          ++count % nth == 0)
        row.status = status;
    }
    return *this;
  }

  IdocTraffic& stop(const std::string& name, LocalTime from) {
    return only([&](const Row& row) { return row.time < from || (row.type != name && row.partner != name); });
  }

  IdocTraffic& only(const std::function<bool(const Row&)>& keep) {
    std::erase_if(rows, std::not_fn(keep));
    return *this;
  }

  std::string edidc() const {
    std::string text = "MANDT,DOCNUM,STATUS,MESTYP,PARTNER,CREDAT,CRETIM\n";
    for (int number = 0; const Row& row : rows)
      text += fmt::format("{},{},{:02},{},{},{}\n", row.type == "PULSE" ? 200 : 100, ++number, row.status,
                          row.type, row.partner, stamp(row.time).substr(0, 14).insert(8, ","));
    return text;
  }

  std::string counts() const {
    std::map<std::string, int> groups;
    for (const Row& row : rows)
      ++groups[fmt::format("{},{},{},{:02}", format_day(row.time.day()), row.type, row.partner, row.status)];
    std::string text = "CREDAT,MESTYP,PARTNER,STATUS,COUNT\n";
    for (const auto& [group, count] : groups) text += fmt::format("{},{}\n", group, count);
    return text;
  }

  Report report(const Texts& words = {"idocs"}) const { return report_of(words, {{"EDIDC.csv", edidc()}}); }

  std::vector<Row> rows;
};

/// PULSE never rests. INVOIC has 6 IDocs an hour for one partner, and 2 for another. One closed IDoc shows
/// that no status was selected.
IdocTraffic healthy_traffic() {
  return IdocTraffic()
      .flow("PULSE", "MES", one_hour)
      .flow("INVOIC", "BIG", 10 * one_minute)
      .flow("INVOIC", "SMALL", 30 * one_minute)
      .set("PULSE", 68, march(2), march(2, 1));
}

/// "critical INVOIC" for each outage.
Texts outages_in_report(const Report& report) {
  Texts all;
  for (const Finding& each : report.findings) {
    if (each.rule.id.ends_with(".outage"))
      all.push_back(fmt::format("{} {}", id_of(each.severity), each.subject));
  }
  return all;
}

std::string outage_summary(const Report& report) {
  return finding(report, "idoc.outage").summary.text();
}

}  // namespace

TEST(Outage, IsCriticalHoweverYoungItsErrorsAre) {
  const Report report = healthy_traffic().set("INVOIC", 51, march(26, 6)).report({"morning"});
  // From 06:00 to 07:00, both included: 7 of BIG and 3 of SMALL.
  EXPECT_THAT(outage_summary(report), HasSubstr("10 of 10 IDocs since 2026-03-26 06:00 have failed"));
  EXPECT_THAT(rows(report, "morning", {"severity", "what", "job", "owner"}),
              ElementsAre("critical|traffic fails|INVOIC|Application"));
  EXPECT_EQ(report.rating, Rating::red);
}

TEST(Outage, OfOnePartnerIsSeenBesideTheOthersAndFollowsTheFilters) {
  const IdocTraffic traffic = healthy_traffic().set("SMALL", 51, march(25, 20));
  // 11 hours of 2, and the one at 07:00.
  EXPECT_THAT(outage_summary(traffic.report()), HasSubstr("For SMALL in client 100: 23 of 23 IDocs"));
  EXPECT_THAT(outages_in_report(traffic.report({"idocs", "--status", "error"})),
              ElementsAre("critical INVOIC"));
  for (const auto& [option, value] :
       {std::pair("--partner", "BIG"), {"--status", "53"}, {"--until", "2026-03-24"}, {"--client", "200"}})
    EXPECT_THAT(outages_in_report(traffic.report({"idocs", option, value})), IsEmpty()) << option;
}

TEST(Outage, ATrickleOfErrorsIsNoneEvenIfOnlyErrorsAreSelected) {
  IdocTraffic traffic = healthy_traffic().set("BIG", 51, march(2), LocalTime::max(), 8);
  EXPECT_THAT(outages_in_report(traffic.report()), IsEmpty());
  EXPECT_THAT(outages_in_report(traffic.report({"idocs", "--status", "error"})), IsEmpty());
  traffic.only([](const auto& row) { return row.status == 51; });
  EXPECT_THAT(outages_in_report(traffic.report()), IsEmpty());
  EXPECT_EQ(traffic.report({"morning"}).rating, Rating::unrated);
}

TEST(Outage, InAnExportOfErrorsIsOnlyAWarningUnlessThatIsWhole) {
  IdocTraffic traffic = healthy_traffic().set("BIG", 51, march(25, 20)).set("SMALL", 56, march(25, 20));
  traffic.only([](const auto& row) { return row.status == 51 || row.status == 56; });
  EXPECT_THAT(outages_in_report(traffic.report()), ElementsAre("warning INVOIC"));
  EXPECT_THAT(outages_in_report(traffic.report({"idocs", "--whole", "EDIDC"})),
              ElementsAre("critical INVOIC"));
}

TEST(Outage, ALaterExportOfErrorsIsNoProofInAHistory) {
  IdocTraffic traffic = healthy_traffic().set("BIG", 51, march(2), LocalTime::max(), 8);
  const TestHistory history;
  std::string errors = "MANDT,DOCNUM,STATUS,MESTYP,PARTNER,CREDAT,CRETIM\n";
  for (int hour = 0; hour < 8; ++hour)
    errors += fmt::format("100,{},51,INVOIC,BIG,20260327,{:02}0000\n", 900'000 + hour, hour);
  history.add({{"EDIDC.csv", traffic.edidc()}}, {"--whole", "EDIDC"});
  history.add({{"EDIDC.csv", errors}});
  EXPECT_THAT(outages_in_report(history.ask({"morning"})), IsEmpty());
}

TEST(Outage, OfANewTypeOrARareOneNeedsNoLongPast) {
  IdocTraffic traffic =
      healthy_traffic().flow("NEW", "X", one_hour, {}, march(26, 3)).set("NEW", 56, march(2));
  traffic.flow("PAYEXT", "BANK", one_day).set("PAYEXT", 51, march(24));
  EXPECT_THAT(outages_in_report(traffic.report()), ElementsAre("critical NEW", "critical PAYEXT"));
  EXPECT_THAT(outages_in_report(traffic.set("PAYEXT", 53, march(2), march(26)).report()),
              ElementsAre("critical NEW"));
}

TEST(Outage, ThatIsOverOrPartialIsAWarningWhileItsIdocsAreOpen) {
  const Report over = healthy_traffic().set("INVOIC", 51, march(24, 20), march(24, 23)).report();
  EXPECT_THAT(outages_in_report(over), ElementsAre("warning INVOIC"));
  // 3 hours of 6 + 2.
  EXPECT_THAT(outage_summary(over), HasSubstr("24 of 24 IDocs from 2026-03-24 20:00 to 2026-03-24 22:50"));
  const Report partial = healthy_traffic().set("INVOIC", 51, march(25, 7), LocalTime::max(), 3).report();
  EXPECT_THAT(outages_in_report(partial), ElementsAre("warning INVOIC"));
}

TEST(Outage, OfWaitingIdocsIsExcusedByTheirUsualWait) {
  EXPECT_THAT(outages_in_report(healthy_traffic().set("INVOIC", 64, march(26, 6)).report()), IsEmpty());
  const IdocTraffic traffic = healthy_traffic().set("SMALL", 64, march(25, 22));
  // 9 hours of 2, and the one at 07:00.
  EXPECT_THAT(outage_summary(traffic.report()),
              HasSubstr("19 of 19 IDocs since 2026-03-25 22:00 are still waiting"));

  // A job posts them each evening at 22:00.
  std::string edids = "DOCNUM,COUNTR,STATUS,LOGDAT,LOGTIM\n";
  for (int number = 0; const auto& row : traffic.rows) {
    ++number;
    if (row.partner == "SMALL" && row.status == 53)
      edids += fmt::format("{},2,53,{},220000\n", number, format_day((row.time + 2 * one_hour).day()));
  }
  const Report excused = report_of({"idocs"}, {{"EDIDC.csv", traffic.edidc()}, {"EDIDS.csv", edids}});
  EXPECT_THAT(outages_in_report(excused), IsEmpty());
  EXPECT_THAT(texts_of(excused.assumptions), Contains(HasSubstr("IDocs of INVOIC are waiting")));
}

TEST(Outage, ShowsInCountsByDay) {
  const auto of_counts = [](const IdocTraffic& traffic) {
    return outages_in_report(report_of({"morning"}, {{"EDIDC.csv", traffic.counts()}}));
  };
  EXPECT_THAT(of_counts(healthy_traffic().set("INVOIC", 51, march(25, 20))), ElementsAre("critical INVOIC"));
  EXPECT_THAT(of_counts(healthy_traffic().set("INVOIC", 30, march(25, 20))), ElementsAre("critical INVOIC"));
  EXPECT_THAT(of_counts(healthy_traffic().stop("SMALL", march(25))), ElementsAre("warning INVOIC"));
  // The last day has only begun.
  EXPECT_THAT(of_counts(healthy_traffic().stop("INVOIC", march(26))), IsEmpty());
  EXPECT_THAT(of_counts(healthy_traffic().set("INVOIC", 30, march(26))), IsEmpty());
}

TEST(Outage, ASilenceCountsOnlyAgainstTheHabitOfThatWeekdayAndHour) {
  const auto office = [] {
    return healthy_traffic().flow("ORDERS", "SHOP", 5 * one_minute, std::pair(8, 18));
  };
  EXPECT_THAT(outages_in_report(office().report()), IsEmpty());
  EXPECT_THAT(
      outages_in_report(office().only([](const auto& row) { return row.time <= march(23, 7); }).report()),
      IsEmpty());
  // From 12:00 to 18:00, 12 an hour.
  const Report stopped = office().stop("ORDERS", march(25, 12)).report();
  EXPECT_THAT(outages_in_report(stopped), ElementsAre("warning ORDERS"));
  EXPECT_EQ(evidence(finding(stopped, "idoc.outage"), "missing"), "72");
}

TEST(Outage, ASilenceInAnExportOfSuccessesIsAFindingOnlyIfThatIsWhole) {
  const IdocTraffic traffic = healthy_traffic().set("PULSE", 53, march(2)).stop("INVOIC", march(25, 20));
  const Report report = traffic.report({"morning"});
  EXPECT_EQ(report.rating, Rating::unrated);
  EXPECT_THAT(warnings(report), HasSubstr("lacks the usual traffic of INVOIC"));
  EXPECT_THAT(outages_in_report(traffic.report({"morning", "--whole", "EDIDC"})),
              ElementsAre("warning INVOIC"));
}

TEST(Outage, ASilenceInAnExportOfAFewDaysIsNoFindingAndNotGreen) {
  const auto morning_of = [](IdocTraffic traffic, int since, int until) {
    traffic.only([&](const auto& row) { return row.time >= march(since, 7) && row.time <= march(until, 7); });
    return traffic.set("PULSE", 68, march(since, 8), march(since, 9)).report({"morning"});
  };
  IdocTraffic traffic = healthy_traffic().flow("ORDERS", "SHOP", 5 * one_minute, std::pair(8, 18));
  EXPECT_EQ(morning_of(traffic, 19, 26).rating, Rating::green);
  // From Monday to Monday: the workdays show nothing about the weekend.
  EXPECT_EQ(morning_of(traffic, 16, 23).rating, Rating::green);
  const Report stopped = morning_of(traffic.stop("ORDERS", march(25, 12)), 19, 26);
  EXPECT_THAT(findings(stopped), IsEmpty());
  EXPECT_EQ(stopped.rating, Rating::unrated);
  EXPECT_THAT(warnings(stopped), HasSubstr("the traffic of ORDERS is silent"));
}

TEST(Outage, AHolidayExcusesOnlyWhatRestsOnSundays) {
  IdocTraffic traffic = healthy_traffic().flow("ORDERS", "SHOP", 5 * one_minute, std::pair(8, 18));
  traffic.stop("ORDERS", march(25)).stop("INVOIC", march(25));
  const Files files{{"EDIDC.csv", traffic.edidc()}, {"config.toml", "[[calendar]]\nholidays = [2026-03-25]"}};
  const Report report = report_of({"morning"}, files);
  EXPECT_THAT(outages_in_report(report), ElementsAre("warning INVOIC"));
  EXPECT_THAT(rows(report, "morning_backlog", {"subject", "why"}),
              ElementsAre(testing::AllOf(HasSubstr("ORDERS"), HasSubstr("A holiday explains that"))));
}

TEST(Outage, ABatchIsMissedAtItsFixedTime) {
  IdocTraffic traffic = healthy_traffic().flow("PAYEXT", "BANK", one_day, {}, march(2, 3));
  EXPECT_THAT(outages_in_report(traffic.report()), IsEmpty());
  traffic.rows.back().time = march(26, 1, 30);
  EXPECT_THAT(outages_in_report(traffic.report()), IsEmpty());
  EXPECT_THAT(outages_in_report(traffic.stop("PAYEXT", march(26)).report()), ElementsAre("warning PAYEXT"));
}

TEST(Outage, TheEndOfAnExportIsAQuestionAndNoFinding) {
  const Report report = healthy_traffic().report({"morning", "--now", "2026-03-27T07:00"});
  EXPECT_THAT(findings(report), IsEmpty());
  EXPECT_EQ(report.rating, Rating::unrated);
  const std::string earlier =
      IdocTraffic().flow("ORDERS", "SHOP", one_hour).stop("ORDERS", march(24)).counts();
  EXPECT_THAT(
      outages_in_report(report_of({"idocs"}, {{"a.csv", healthy_traffic().counts()}, {"b.csv", earlier}})),
      IsEmpty());
}

TEST(Outage, IsNoBulkLoad) {
  // The sender repeats what fails.
  const IdocTraffic retried =
      healthy_traffic().flow("INVOIC", "BIG", 10, {}, march(26)).set("INVOIC", 51, march(26));
  EXPECT_THAT(findings(retried.report()), ElementsAre("idoc.outage INVOIC"));
  IdocTraffic caught_up = healthy_traffic();
  for (auto& row : caught_up.rows) row.time = row.time < march(16) ? row.time : std::max(row.time, march(22));
  EXPECT_THAT(findings(caught_up.report()), IsEmpty());
}

TEST(Outage, ObeysTheLawsOfWeeksAndOfSelections) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess /= 5;
  const auto property = [] {
    std::mt19937 random(static_cast<unsigned>(some_number(0, 1'000'000)));
    IdocTraffic traffic = IdocTraffic().flow("PULSE", "MES", one_hour);
    for (const char* type : {"A", "B"}) {
      for (const char* partner : {"X", "Y"})
        traffic.flow(type, partner, some_number(15, 90) * one_minute,
                     some_number(0, 1) == 0 ? std::nullopt : std::optional(std::pair(8, 18)));
    }
    traffic.only([&](const auto& row) { return row.type == "PULSE" || random() % 10 > 0; });
    for (auto& row : traffic.rows) row.status = random() % 50 == 0 ? 51 : 53;
    RC_ASSERT(outages_in_report(traffic.report()) == Texts());

    const bool fails = some_number(0, 1) == 0;
    const LocalTime from = march(24, some_number(0, 12));
    const Texts planted =
        outages_in_report((fails ? traffic.set("A", 51, from) : traffic.stop("A", from)).report());
    RC_ASSERT(planted == Texts{fails ? "critical A" : "warning A"});

    IdocTraffic shifted = traffic;
    const Seconds shift = some_number(-30, 30) * one_week;
    for (auto& row : shifted.rows) row.time = row.time + shift;
    RC_ASSERT(outages_in_report(shifted.report()) == planted);

    const LocalTime since = march(some_number(2, 25));
    const std::vector<std::function<bool(const IdocTraffic::Row&)>> selections{
        [](const auto& row) { return row.status == 51; }, [](const auto& row) { return row.status == 53; },
        [](const auto& row) { return row.partner != "X"; },
        [&](const auto& row) { return row.time >= since; },
        [&](const auto& row) { return row.time <= since; }};
    for (const auto& selection : selections) {
      for (const std::string& each : outages_in_report(IdocTraffic(traffic).only(selection).report()))
        RC_ASSERT(each == planted.front() || each == "warning A");
    }
  };
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  rc::detail::printResultMessage(result, std::cerr);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>());
}

TEST(Outage, OfMessagesStandsForItsBacklog) {
  MessageTable table;
  table.add(20, 3, "DLVD").add(20, 0.1, "DLVD", "SI_B").add(1, 2, "NDLV").add(12, 1.5, "HOLD");
  const Report report = volume_report({"morning"}, {{"bc_msg", table.text}});
  EXPECT_THAT(rows(report, "morning", {"severity", "job", "rule_id"}),
              ElementsAre("critical|SI_A|message.outage"));
  EXPECT_EQ(finding(report, "message.backlog").under, "message.outage:SI_A");
}

TEST(Outage, MessagesThatOutliveTheDeletedSuccessesAreNone) {
  MessageTable table;
  for (int day = 1; day < 20; ++day) table.add(4, day, "NDLV");
  table.add(1, 0.2, "NDLV").add(50, 0.9, "DLVD", "SI_B");
  EXPECT_THAT(outages_in_report(volume_report({"messages"}, {{"bc_msg", table.text}})), IsEmpty());
}

TEST(MorningOfInterfaces, ListsOldBacklogWithoutRatingIt) {
  const Files files{
      {"bc_msg", MessageTable().add(12, 20, "HOLD").add(30, 0.1, "DLVD").add(5, 0.1, "DLVD", "SI_B").text},
      {"edidc", IdocTable().add(20, 30, 51).add(20, 20, 64).add(5, 0.1, 53).text}};
  EXPECT_EQ(volume_report({"report"}, files).rating, Rating::red);
  const Report report = volume_report({"morning"}, files);
  EXPECT_EQ(report.rating, Rating::green);
  EXPECT_THAT(rows(report, "morning_backlog", {"rule_id"}),
              UnorderedElementsAre("message.backlog", "idoc.error_backlog", "idoc.stuck"));
}

TEST(MorningOfInterfaces, ShowsQueuesThatHaveGotStuckLately) {
  const auto calls = [](const char* day) {
    return Files{
        {"ARFCSSTATE.csv",
         fmt::format("ARFCDEST,ARFCSTATE,ARFCDATUM,COUNT\nOLD,SYSFAIL,20260101,500\nBW,CPICERR,{},12\n",
                     day)}};
  };
  EXPECT_THAT(
      rows(volume_report({"morning"}, calls("20260330")), "morning", {"job", "why"}),
      ElementsAre("ARFCSSTATE|12 calls of the last three days are in error. By destination: BW (12)."));
  EXPECT_THAT(volume_report({"morning"}, calls("20260301")).findings, IsEmpty());
  const Files queue{{"TRFCQOUT.csv", "QNAME,QSTATE,QRFCDATUM,COUNT\nCF_STOCK,SYSFAIL,20260331,1\n"}};
  EXPECT_THAT(findings(volume_report({"morning"}, queue)), ElementsAre("database.stuck TRFCQOUT"));
}

TEST(MorningOfInterfaces, AFilterOfJobsLeavesThemOutAndSaysSo) {
  const Files files{{"tbtco.csv", JobTables().add({"Z_PAY", march(26, 6)}).tbtco()},
                    {"EDIDC.csv", healthy_traffic().set("INVOIC", 51, march(26)).edidc()}};
  EXPECT_THAT(outages_in_report(report_of({"morning"}, files)), ElementsAre("critical INVOIC"));
  const Report filtered = report_of({"morning", "--name", "Z_*"}, files);
  EXPECT_THAT(outages_in_report(filtered), IsEmpty());
  EXPECT_EQ(filtered.selection.text(), "name Z_*, and so without IDocs");
  EXPECT_THAT(outages_in_report(report_of({"morning", "--client", "100"}, {files[1]})),
              ElementsAre("critical INVOIC"));
  EXPECT_THAT(outages_in_report(report_of({"morning", "--client", "200"}, {files[1]})), IsEmpty());
  EXPECT_THAT(failure_of([&] {
                report_of({"morning", "--name", "Z_*"}, {files[1]});
              }),
              HasSubstr("no TBTCO"));
}

}  // namespace basiscope::test
