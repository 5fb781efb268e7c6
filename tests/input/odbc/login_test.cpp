#include "odbc/login.hpp"

#include "support/commands.hpp"

namespace basiscope::test {
namespace {

OdbcLogin login_with(const char* dialect, const char* password, const char* user = "ME") {
  return {.dialect = *find_dialect(dialect), .source = "DSN=PRD", .user = user, .password = password};
}

}  // namespace

TEST(OdbcLogin, LeavesAPasswordPlainWhereTheGrammarAllows) {
  for (const char* dialect : {"hana", "oracle", "sqlserver", "db2", "ase", "postgresql"}) {
    for (const char* password : {"Secret1", "a#b$c_!", "a=b", "a}b{", "a b", "ä"})
      EXPECT_EQ(login_with(dialect, password).connection_string(),
                std::string("DSN=PRD;UID=ME;PWD=") + password);
  }
}

TEST(OdbcLogin, BracesWhatWouldBeMisread) {
  EXPECT_EQ(login_with("hana", "a;b}c").connection_string(), "DSN=PRD;UID=ME;PWD={a;b}}c}");
  EXPECT_EQ(login_with("hana", "{a}").connection_string(), "DSN=PRD;UID=ME;PWD={{a}}}");
  EXPECT_EQ(login_with("hana", "a ", "M;E").connection_string(), "DSN=PRD;UID={M;E};PWD={a }");
  EXPECT_EQ(login_with("postgresql", "a+b").connection_string(), "DSN=PRD;UID=ME;PWD={a+b}");
  EXPECT_EQ(login_with("oracle", "a+b%").connection_string(), "DSN=PRD;UID=ME;PWD=a+b%");
}

TEST(OdbcLogin, AddsNothingForAnAbsentUserOrPassword) {
  EXPECT_EQ(login_with("ase", "", "").connection_string(), "DSN=PRD");
}

TEST(OdbcLogin, RefusesWhatOraclesDriverWouldCountAsAFailedLogin) {
  const std::string message = failure_of([] { login_with("oracle", "hush;1").connection_string(); });
  EXPECT_THAT(message, HasSubstr("no login was tried"));
  EXPECT_THAT(message, testing::Not(HasSubstr("hush")));
}

TEST(OdbcLogin, MasksThePasswordInBothSpellings) {
  EXPECT_EQ(login_with("hana", "a;}").masked("PWD={a;}}} or a;}"), "PWD=*** or ***");
}

}  // namespace basiscope::test
