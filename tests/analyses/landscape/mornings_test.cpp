#include <fmt/format.h>

#include <filesystem>

#include "demo/landscape_files.hpp"
#include "support/job_tables.hpp"
#include "support/scratch.hpp"
#include "support/test_history.hpp"

namespace basiscope::test {

/// The sample landscape, whose files were written an hour ago.
class Mornings : public testing::Test {
 protected:
  Mornings() {
    for (const SampleFile& file : sample_landscape(1)) deliver(file.name, file.text);
  }

  void deliver(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(folder_.path(name)).parent_path());
    folder_.write(name, text);
    std::filesystem::last_write_time(
        folder_.path(name), std::filesystem::last_write_time(folder_.path(name)) - std::chrono::hours(1));
  }
  Report ask(const Texts& words, const char* path = "h.db") const {
    return report_of(words, {{"config.toml", folder_.read("basiscope.toml")}}, {folder_.path(path)});
  }
  Report nightly(const char* now = sample_morning) const {
    return ask({"nightly", "--history", folder_.path("h.db"), "--now", now}, "extracts");
  }
  /// Adds the files as of 06:00 on that day of March.
  static void add_night(const TestHistory& history, int day, const Files& files) {
    history.add(files, {"--now", fmt::format("2026-03-{:02}T06:00", day)});
  }
  static Texts states(const Report& report) { return rows(report, "morning_systems", {"system", "state"}); }

  static constexpr const char* last_of_crm = "extracts/basiscope_CRM_20260312_073000.txt";
  Scratch folder_;
};

TEST_F(Mornings, EachSystemHasTheRatingAndFindingsOfItsOwnMorning) {
  nightly();
  for (const char* path : {"h.db", "extracts"}) {
    const Report all = ask({"morning"}, path);
    EXPECT_THAT(states(all), ElementsAre("ERP|red", "HRP|red", "BWP|green", "CRM|green"));
    for (const std::string name : {"ERP", "HRP", "BWP", "CRM"}) {
      const Report own = ask({"morning", "--system", name}, path);
      Report part = all;
      std::erase_if(part.findings, [&](const Finding& each) { return each.system != name; });
      EXPECT_THAT(findings(part), testing::UnorderedElementsAreArray(findings(own)));
      EXPECT_THAT(states(all), Contains(name + '|' + word_of(own.rating).text()));
    }
  }
}

TEST_F(Mornings, ItSaysWhatIsNewAndWhatIsResolved) {
  const Report all = nightly();
  const Texts list = rows(all, "morning", {"system", "job", "change"});
  EXPECT_THAT(list, UnorderedElementsAre("HRP|HRP|", "ERP|Z_SD_BILLING|new", "ERP|Z_FI_BANK_IMPORT|"));
  EXPECT_THAT(rows(all, "resolved", {"system", "subject"}), ElementsAre("BWP|Z_BW_LOAD_SALES"));
}

TEST_F(Mornings, AGroupOrAnOwnerSelects) {
  nightly();
  EXPECT_THAT(states(ask({"morning", "--group", "south"})), ElementsAre("HRP|red", "BWP|green"));
  const Report sales = ask({"morning", "--owner", "Sales"});
  EXPECT_THAT(states(sales), ElementsAre("ERP|red"));
  EXPECT_THAT(rows(sales, "morning", {"job"}), ElementsAre("Z_SD_BILLING"));
  // CRM has no job of Finance. Whether HRP has one now is not known.
  EXPECT_THAT(states(ask({"morning", "--owner", "Finance"})), ElementsAre("ERP|red", "HRP|red", "BWP|green"));
  EXPECT_THAT(failure_of([&] { ask({"morning", "--owner", "Nobody"}); }), HasSubstr("has this owner"));
}

TEST_F(Mornings, ASystemWithoutFreshDataIsNeverGreen) {
  const std::string config = folder_.read("basiscope.toml");
  folder_.write("basiscope.toml", config + "[[system]]\nname = 'NEW'\n");
  // The last extracts are of 07:30 on the day before.
  EXPECT_THAT(findings(nightly("2026-03-13T09:30"), "input."),
              UnorderedElementsAre("input.stale HRP", "input.stale NEW"));
  EXPECT_EQ(findings(nightly("2026-03-13T09:31"), "input.stale").size(), 5);
  folder_.write("basiscope.toml", config + "[[accept]]\nrule = 'input.stale'\n");
  EXPECT_THAT(states(ask({"morning", "--group", "South"})), ElementsAre("HRP|not rated", "BWP|green"));
  EXPECT_EQ(ask({"morning", "--group", "South"}).rating, Rating::unrated);
}

TEST_F(Mornings, ASilentSystemIsRedEverywhereAndItsRunsAreNotLastNights) {
  const Report all = nightly();
  for (const Texts& words : {Texts{"landscape"}, Texts{"history", "list"}})
    EXPECT_THAT(rows(ask(words), "systems", {"system", "state"}), Contains("HRP|red"));
  EXPECT_THAT(rows(ask({"landscape", "--month", "2026-02"}), "systems", {"system", "state"}),
              Contains("HRP|green"));
  double ended = 0;
  for (const char* name : {"ERP", "CRM", "BWP"})
    ended += number(ask({"morning", "--system", name}), "jobs.ended_last_day");
  EXPECT_EQ(number(all, "jobs.ended_last_day"), ended);
}

TEST_F(Mornings, ATableThatStopsComingIsAFindingWhileTheOthersGoOn) {
  const std::string header = "MANDT,DOCNUM,STATUS,CREDAT,CRETIM\n";
  const auto files = [&](int day, bool with_idocs) {
    return JobTables()
        .repeat({"Z_NIGHT", march(1, 5)}, day, one_day)
        .files(
            {{"EDIDC.csv", header + (with_idocs ? fmt::format("100,{0},53,2026030{0},050000\n", day) : "")}});
  };
  const Files config{{"config.toml", "[[job]]\nmatch = 'Z_NIGHT'\nowner = 'Sales'"}};
  const TestHistory history;
  for (const int day : {4, 5}) add_night(history, day, files(day, true));
  EXPECT_THAT(findings(history.ask({"morning"}), "input."), IsEmpty());
  // It is 24 hours behind, and then 48.
  for (const auto& [day, severity] : {std::pair(6, Severity::warning), {7, Severity::critical}}) {
    add_night(history, day, files(day, false));
    for (const Texts& words : {Texts{"morning", "--owner", "Sales"}, Texts{"report"}})
      EXPECT_EQ(finding(history.ask(words, config), "input.stale").severity, severity);
  }

  const TestHistory now_and_then;
  for (const int day : {1, 2, 3, 4, 5}) add_night(now_and_then, day, files(day, day == 1 || day == 3));
  EXPECT_THAT(findings(now_and_then.ask({"morning"}), "input."), IsEmpty());
}

TEST_F(Mornings, TheTimeIsReadAndShownInTheZoneOfTheSelectedSystems) {
  nightly();
  folder_.write("basiscope.toml", folder_.read("basiscope.toml") +
                                      "[[system]]\nname = 'JPN'\ngroup = 'East'\ntz = 'Asia/Tokyo'\n");
  const Report east = ask(
      {"nightly", "--history", folder_.path("h.db"), "--now", sample_morning, "--group", "East"}, "extracts");
  EXPECT_EQ(east.zone, "Asia/Tokyo");
  EXPECT_EQ(format_time(east.as_of), format_time(nightly().as_of));
  EXPECT_EQ(ask({"morning", "--group", "East"}).zone, "Asia/Tokyo");
}

TEST_F(Mornings, AWindowTakesAGroupFromAFolderOfSystems) {
  EXPECT_THAT(ask({"schedule", "window", "--group", "north", "--length", "4h"}, "extracts").title.text(),
              HasSubstr("ERP, CRM"));
}

TEST_F(Mornings, OnlyTheTerminalNamesASystemThatMayBelongToTheGroup) {
  nightly();
  folder_.write("basiscope.toml",
                "system = [{name = 'ERP', group = 'North'}, {name = 'CRM', group = 'Nroth'}, {name = 'BWP', "
                "group = 'South'}]");
  const Exit exit = folder_.run("basiscope landscape h.db --group North --format json");
  EXPECT_THAT(exit.err, testing::AllOf(HasSubstr("CRM is left out"), HasSubstr("HRP is left out"),
                                       Not(HasSubstr("BWP"))));
  EXPECT_THAT(exit.out, Not(HasSubstr("is left out")));
}

TEST_F(Mornings, ADamagedFileStopsNoOtherAndIsTriedAgain) {
  const std::string whole = folder_.read(last_of_crm);
  deliver(last_of_crm, whole.substr(0, whole.size() / 2));
  EXPECT_THAT(states(ask({"morning"}, "extracts")),
              ElementsAre("ERP|red", "HRP|red", "CRM|yellow", "BWP|green"));
  const Report damaged = nightly();
  // Three systems have sent seven extracts, and one has sent five.
  EXPECT_EQ(number(damaged, "nightly.added"), 3 * 7 + 5 - 1);
  EXPECT_THAT(states(damaged), Contains("CRM|yellow"));

  EXPECT_THAT(warnings(ask({"nightly", "--history", folder_.path("h.db"), "--group", "South"}, "extracts")),
              Not(HasSubstr("CRM")));

  folder_.write(last_of_crm, whole.substr(0, whole.size() - 20));
  EXPECT_THAT(states(nightly()), Contains("CRM|not rated"));
  folder_.write(last_of_crm, whole);
  const Report complete = nightly();
  EXPECT_EQ(number(complete, "nightly.added"), 1);
  EXPECT_THAT(states(complete), Contains("CRM|green"));
  EXPECT_EQ(number(nightly(), "nightly.added"), 0);
}

TEST_F(Mornings, OtherExportsGoByTheirFolder) {
  deliver("extracts/crm/EDIDC.csv", "MANDT,CREDAT,STATUS,COUNT\n100,20260311,53,40\n");
  deliver("extracts/crm/TSP01.gz", "\x1F\x8B and no more");
  deliver("extracts/EDIDC.csv", "MANDT,CREDAT,STATUS,COUNT\n100,20260311,53,7\n");
  const Report all = nightly();
  EXPECT_THAT(findings(all, "input.unreadable"), ElementsAre("input.unreadable TSP01.gz"));
  EXPECT_THAT(warnings(all), HasSubstr("does not say of which of the systems"));
  EXPECT_EQ(number(ask({"idocs", "--system", "CRM"}), "idocs.rows"), 40);
}

TEST_F(Mornings, TheMailHasTheListAsTextAndAsHtml) {
  folder_.write("read.py", R"(import email, email.policy
mail = email.message_from_binary_file(open("extracts/m.eml", "rb"), policy=email.policy.strict)
print(mail["To"], mail["Bcc"], mail["Subject"].split(".")[0], sep="|")
for part in mail.iter_parts():
    print(part.get_content_type(), "Z_SD_BILLING" in part.get_content(), part.get_content().count("Vertrieb <S\u00fcd>") > 0)
)");
  std::string config = folder_.read("basiscope.toml");
  folder_.write("basiscope.toml", config.replace(config.find("Sales"), 5, "Vertrieb <S\u00fcd>"));
  const std::string command = fmt::format(
      "basiscope nightly extracts --now {} --mail-to a@example.com --mail-to b@example.com -o extracts/m.eml",
      sample_morning);
  ASSERT_EQ(folder_.run(command).code, 0);
  // It replaces its own mail, and takes that for no export.
  EXPECT_EQ(folder_.run(command).err, "Wrote extracts/m.eml\n");
  EXPECT_EQ(
      folder_.run("python3 read.py").out,
      "a@example.com, b@example.com|None|RED Morning check\ntext/plain True True\ntext/html True False\n");
}

TEST_F(Mornings, CheckJudgesAllSystemsInOneCall) {
  nightly();
  const std::string check = fmt::format("basiscope check h.db --now {}", sample_morning);
  const Exit nagios = folder_.run(check);
  EXPECT_EQ(nagios.code, 2);
  EXPECT_THAT(nagios.out, testing::StartsWith("BASISCOPE CRITICAL - 4 systems; CRITICAL: ERP;"));
  // The cancelled billing run and the deadline that it misses have one cause.
  EXPECT_THAT(
      folder_.run(check + " --system ERP").out,
      HasSubstr(fmt::format("| critical={} ", ask({"report", "--system", "ERP"}).count(Severity::critical))));
  std::string lines;
  for (const char* name : {"BWP", "CRM", "ERP", "HRP"})
    lines += folder_.run(check + " --format checkmk --system " + name).out;
  EXPECT_EQ(folder_.run(check + " --format checkmk").out, lines);
  EXPECT_EQ(folder_.run(check + " --format prometheus | promtool check metrics").code, 0);
}

}  // namespace basiscope::test
