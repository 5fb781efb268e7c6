#include <gtest/gtest.h>

#include "options/options.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

TEST(Message, ShowsEachArgumentByItsType) {
  EXPECT_EQ(say("{rows} rows of {size} in {span}, or {share}", 1200, Bytes{1536}, Value::seconds(7500),
                Value::share(0.125))
                .text(),
            "1,200 rows of 1.5 KB in 2 h 5 min, or 12.5 %");
  EXPECT_EQ(say("{time}, {year}, {factor:.1}", LocalTime(one_day + 3 * one_hour + 59), Value::id(2026), 2.26)
                .text(),
            "1970-01-02 03:00, 2026, 2.3");
}

TEST(Message, SaysThatATimeIsNotKnown) {
  EXPECT_EQ(say("It ended at {time}.", LocalTime()).text(), "It ended at an unknown time.");
}

TEST(Message, ChoosesEachPluralByItsOwnCount) {
  const auto sentence = [](int runs, int jobs) {
    return say("{runs:# run|# runs} of {jobs:one job|# jobs} {runs:was|were} late.", runs, jobs).text();
  };
  EXPECT_EQ(sentence(1, 1000), "1 run of 1,000 jobs was late.");
  EXPECT_EQ(sentence(0, 1), "0 runs of one job were late.");
}

TEST(Message, NamesASettingAsItsReaderKnowsIt) {
  const Message message =
      say("Give {setting}.", options::zone).add(say("It was {status}.", term("aborted", say("cancelled"))));
  EXPECT_EQ(message.text(Audience::program), "Give --tz. It was aborted.");
  EXPECT_EQ(message.text(Audience::terminal), "Give --tz. It was cancelled.");
  EXPECT_EQ(message.text(Audience::document), "Give the setting “Time zone”. It was cancelled.");
}

TEST(Message, TakesNothingInAUsersTextForAPattern) {
  EXPECT_EQ(say("{{{name}}} {other}", "{other} # --tz", 1).text(Audience::document), "{{other} # --tz} 1");
}

TEST(Message, ChangesOnlyTheUsersText) {
  const Message message = say("Ask {users} about {setting}.",
                              listed(std::vector<std::string>{"ask", "b", "c"}, 2), options::zone);
  EXPECT_EQ(message.with_users_text([](const std::string& text) { return upper(text); }).text(),
            "Ask ASK, B and 1 more about --tz.");
}

}  // namespace
}  // namespace basiscope::test
