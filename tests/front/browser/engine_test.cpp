#include "browser/engine.hpp"

#include <nlohmann/json.hpp>

#include "support/job_tables.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

/// Asks as the page's worker does. A refusal has the key "error".
nlohmann::json asked(const nlohmann::json& question) {
  static std::string written;
  const bool answered = basiscope_ask(
      question.dump().c_str(), [](const char* bytes, std::size_t size) { written.assign(bytes, size); },
      [](double /*share*/, const char* /*file*/) {});
  nlohmann::json reply = written.empty() ? nlohmann::json::object() : nlohmann::json::parse(written);
  EXPECT_NE(answered, reply.contains("error")) << written;
  return reply;
}

nlohmann::json asked_to(const char* kind, const char* command, const nlohmann::json& options,
                        const std::string& name = "") {
  return asked({{"kind", kind}, {"command", command}, {"call", {{"options", options}}}, {"name", name}});
}

}  // namespace

TEST(BrowserEngine, ReportsOnFilesUnderTheirOwnNamesAndAddsThemToAHistory) {
  const Scratch scratch({{"0", JobTables().repeat({"Z_A", march(2)}, 3, one_hour).tbtco()}});
  asked({{"kind", "add"}, {"name", "jobs.csv"}, {"path", scratch.path("0")}});
  nlohmann::json report = asked_to("command", "jobs", nlohmann::json::object());
  EXPECT_EQ(report["inputs"][0]["file"], "jobs.csv");
  EXPECT_EQ(report["metrics"]["jobs.rows"], 3);

  asked_to("history", "history/add", {{"system", "TST"}}, scratch.path("h.db"));
  EXPECT_EQ(number(report_of({"jobs"}, {}, {scratch.path("h.db")}), "jobs.rows"), 3);

  asked({{"kind", "remove"}, {"name", "jobs.csv"}});
  EXPECT_TRUE(asked({{"kind", "files"}})["files"].empty());
}

TEST(BrowserEngine, RefusesWhatOnlyTheProgramHas) {
  EXPECT_THAT(asked_to("command", "collect", nlohmann::json::object()).dump(), HasSubstr("no such command"));
}

}  // namespace basiscope::test
