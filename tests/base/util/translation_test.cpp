#include "util/translation.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "util/packing.hpp"
#include "util/say.hpp"

namespace basiscope::test {
namespace {

const Translation* german() {
  return value_or_throw(find_translation("DE"));
}

Message message_of_every_kind() {
  Value bound = Bytes{1536};
  bound.is_bound = true;
  return say("{job} ran {runs:once|# times} on {day}: {others}", "Z_{1} 2 m", 1200, Value::date(20'516),
             joined({bound, Value::share(0.125), Value::seconds(-90), term("aborted", say("cancelled")),
                     say_as("of a job", "Step"), translatable("Application log"), Message()},
                    "; "));
}

}  // namespace

TEST(Translation, ACatalogMayReorderArgumentsAndLeavesFuzzyEntriesEnglish) {
  const Translation own(
      "msgid \"\"\r\nmsgstr \"\"\r\n\"Language: xx\\n\"\r\n\r\n"
      "msgid \"{a} before \"\n\"{b}\"\nmsgstr \"\\\"{b}\\\" after {a:one|# many}\"\n\n"
      "#, fuzzy\nmsgid \"Job\"\nmsgstr \"Guess\"\n\n"
      "msgctxt \"noun\"\nmsgid \"Run\"\nmsgstr \"A run\"\n\n"
      "msgid \"1,234.5\"\nmsgstr \"1 234·5\"\n");
  const LanguageScope scope(&own);
  EXPECT_EQ(own.code(), "xx");
  EXPECT_EQ(say("{a} before {b}", 1234567, 0.5).text(), "\"0·5\" after 1 234 567 many");
  EXPECT_EQ(say("Job").text(), "Job");
  EXPECT_EQ(say_as("noun", "Run").text(), "A run");
  EXPECT_EQ(say_as("verb", "Run").text(), "Run");
  EXPECT_EQ(say("Run").text(), "Run");
}

TEST(Translation, GermanHasItsOwnNumbersDatesAndDurations) {
  const std::int64_t day = day_number({2026, 3, 4});
  const LanguageScope scope(german());
  EXPECT_EQ(Value(-1234567.25).display(), "-1.234.567,25");
  EXPECT_EQ(Value(Bytes{1536}).display(), "1,5 KB");
  EXPECT_EQ(Value(Days{1}).display(), "1 Tag");
  EXPECT_EQ(Value::seconds(2 * one_hour + 5 * one_minute).display(), "2 Std. 5 Min.");
  EXPECT_EQ(say("{fault}.", Value::seconds(60)).text(), "1 Min.");
  EXPECT_EQ(Value(LocalTime(day * one_day + 61)).display(), "04.03.2026 00:01:01");
  EXPECT_EQ(Value::date(day).exact(), "2026-03-04");
  EXPECT_EQ(verbatim("Application log").text(), "Application log");
}

TEST(Translation, AScopeHoldsForItsOwnThreadAlone) {
  const LanguageScope scope(german());
  std::string other;
  std::thread([&] { other = format_count(1000); }).join();
  EXPECT_EQ(other, "1,000");
  EXPECT_EQ(joined({std::int64_t{1000}}, "").english(), "1,000");
  EXPECT_EQ(format_count(1000), "1.000");
}

TEST(Packing, AMessageComesBackWithAllItsWordings) {
  const Message message = message_of_every_kind();
  const std::vector<Message> back = unpacked(packed({message, {}}));
  ASSERT_EQ(back.size(), 2U);
  EXPECT_TRUE(back[1].empty());
  for (const Translation& each : translations()) {
    const LanguageScope scope(&each);
    for (const Audience audience : {Audience::program, Audience::document})
      EXPECT_EQ(back[0].text(audience), message.text(audience));
  }
}

TEST(Packing, ADamagedTextGivesNothingOrCanBeWorded) {
  const std::string whole = packed({message_of_every_kind()});
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_TRUE(unpacked(whole.substr(0, at)).empty()) << at;
    for (const char c : std::string_view("09 {m")) {
      std::string damaged = whole;
      damaged[at] = c;
      for (const Message& message : unpacked(damaged)) EXPECT_NO_THROW(message.text()) << damaged;
    }
  }
}

}  // namespace basiscope::test
