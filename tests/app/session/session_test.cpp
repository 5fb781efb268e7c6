#include "session/session.hpp"

#include <future>
#include <nlohmann/json.hpp>

#include "support/job_tables.hpp"

namespace basiscope::test {
namespace {

Call jobs_call() {
  const auto is_it = [](const Command& command) { return command.name == "jobs"; };
  return call_of(*std::find_if(commands().begin(), commands().end(), is_it), Json::object());
}

Source runs_named(const std::string& file, const std::string& job, int count) {
  return memory_source(file, JobTables().repeat({job, march(2)}, count, one_hour).tbtco());
}

int runs_in(const Session& session) {
  return Json::parse(session.answer(jobs_call()))["metrics"]["jobs.rows"];
}

}  // namespace

TEST(Sessions, NeverAnswerFromFilesThatHaveChanged) {
  Session session;
  session.add(runs_named("a.csv", "Z_A", 3));
  EXPECT_FALSE(session.remembers(jobs_call()));
  EXPECT_EQ(runs_in(session), 3);
  EXPECT_TRUE(session.remembers(jobs_call()));

  session.add(runs_named("b.csv", "Z_B", 4));
  EXPECT_EQ(runs_in(session), 7);
  session.add(runs_named("a.csv", "Z_A", 5));
  EXPECT_EQ(runs_in(session), 9);
  EXPECT_TRUE(session.remove("b.csv"));
  EXPECT_FALSE(session.remove("b.csv"));
  EXPECT_EQ(runs_in(session), 5);
  session.remove("a.csv");
  EXPECT_THROW(runs_in(session), UsageError);
}

TEST(Sessions, AnswerInTwoLanguagesAtOnce) {
  Session session;
  session.add(runs_named("a.csv", "Z_A", 1200));
  const auto answer_in = [&](const char* language) {
    return session.answer(call_of(*jobs_call().command, {{"options", {{"language", language}}}}));
  };
  std::future<std::string> german = std::async(std::launch::async, answer_in, "de");
  EXPECT_THAT(answer_in("en"), testing::AllOf(HasSubstr(R"("1,200")"), Not(HasSubstr(R"("1.200")"))));
  EXPECT_THAT(german.get(), testing::AllOf(HasSubstr(R"("1.200")"), Not(HasSubstr(R"("1,200")"))));
}

TEST(Sessions, FindConfigsInAnyEncodingAndEvenFaultyButNoScenario) {
  Session session;
  session.add(memory_source("a/HOLDS.TOML", "[[ retention ]]\nname = \"M\xFCller\"\n"));
  session.add(memory_source("basiscope.toml.txt", "mistyped = \n"));
  session.add(memory_source("inline.toml", "retention = [{name = 'audit'}]\n"));
  session.add(memory_source("scenario.toml", "[inputs]\nretention = 30\n"));
  session.add(runs_named("jobs.csv", "Z_A", 3));
  const Json configs = session.configs()["configs"];
  ASSERT_EQ(configs.size(), 3);
  EXPECT_EQ(configs[0]["text"], "[[ retention ]]\nname = \"Müller\"\n");
  EXPECT_EQ(configs[1]["name"], "basiscope.toml.txt");
  EXPECT_EQ(configs[2]["name"], "inline.toml");
}

TEST(Sessions, FindAConfigThatMixesTwoEncodings) {
  Session session;
  session.add(memory_source("holds.toml", "[[retention]]\nname = \"M\xFCller\"\n# Möller\n"));
  EXPECT_THAT(session.configs()["configs"].at(0).dump(), HasSubstr("only a part of its text is valid UTF-8"));
}

TEST(Sessions, ThatShareACacheKeepTheirAnswersApart) {
  const auto cache = std::make_shared<Cache>();
  Session first(cache);
  Session second(cache);
  first.add(runs_named("jobs.csv", "Z_A", 3));
  second.add(runs_named("jobs.csv", "Z_A", 4));
  EXPECT_EQ(runs_in(first), 3);
  EXPECT_EQ(runs_in(second), 4);
}

}  // namespace basiscope::test
