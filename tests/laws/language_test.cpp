#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "support/job_tables.hpp"
#include "support/scratch.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"

namespace basiscope::test {
namespace {

/// The German catalog with "¤" for each word, so that any word in a report has bypassed it.
Translation wordless_language() {
  const std::string german = read_file(BASISCOPE_SOURCE "/data/translations/de.po");
  const std::regex argument(R"(\{(\w+))");
  std::string catalog = "msgid \"\"\nmsgstr \"Language: xx\"\n";
  for (std::string_view rest = german; !rest.empty();) {
    const std::string line(take_line(rest));
    if (line.starts_with("msgctxt")) catalog += '\n' + line;
    if (!line.starts_with("msgid") || line == "msgid \"\"" || line == "msgid \"1,234.5\"") continue;
    catalog += '\n' + line + "\nmsgstr \"¤";
    for (std::sregex_iterator name(line.begin(), line.end(), argument); name != std::sregex_iterator();
         ++name)
      catalog += " {" + name->str(1) + '}';
    catalog += "\"\n";
  }
  return Translation(catalog);
}

/// Those of small letters alone, which leaves out SAP's names, keys and options.
std::set<std::string> plain_words_in(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](char c) {
        return is_blank(c) || contains(",;:()\"'|", {&c, 1});
      },
      ' ');
  std::set<std::string> words;
  for (std::string_view word : split(text, ' ')) {
    if (word.ends_with('.')) word.remove_suffix(1);
    if (word.size() > 1 && is_letter(word.front()) &&
        std::all_of(word.begin() + 1, word.end(), [](char c) { return c >= 'a' && c <= 'z'; }))
      words.insert(lower(word));
  }
  return words;
}

/// All that documents show of it.
std::string everything_said(const Report& report) {
  std::vector<Value> all{report.title, report.verdict, report.notice, report.selection};
  all.insert(all.end(), report.assumptions.begin(), report.assumptions.end());
  for (const Diagnostic& each : report.warnings) all.emplace_back(message_of(each));
  for (const InputSummary& each : report.inputs)
    all.insert(all.end(), {each.coverage_reason, translatable(each.format)});
  for (const Gap& each : report.gaps) all.insert(all.end(), {each.question, each.how});
  for (const Metric& each : report.metrics) all.insert(all.end(), {each.label, each.section, each.value});
  for (const Finding& each : report.findings) {
    all.insert(all.end(), {each.heading(), each.summary, each.action, each.owner});
    for (const NamedValue& fact : each.evidence)
      all.insert(all.end(), {fact.label, when(!fact.label.empty(), fact.value)});
  }
  std::vector<Table> tables = report.tables;
  tables.insert(tables.end(), report.charts.begin(), report.charts.end());
  for (const Table& table : tables) {
    all.insert(all.end(), {table.title, table.section, table.note});
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      if (table.columns[i].for_programs) continue;
      all.emplace_back(table.columns[i].label);
      for (const Row& row : table.rows) all.push_back(row[i]);
    }
  }
  return joined(std::move(all), "\n").text(Audience::document);
}

/// Z_BAD is cancelled at 07:00 on the 2nd, 3rd and 4th, and runs well on the next days up to `last_day`.
Files failing_job_until(int last_day) {
  JobTables jobs;
  jobs.repeat({.name = "Z_BAD", .planned = march(2, 7), .status = 'A', .period = one_day}, 3, one_day);
  jobs.repeat({.name = "Z_BAD", .planned = march(5, 7), .period = one_day}, last_day - 4, one_day);
  return {{"TBTCO" + std::to_string(last_day) + ".csv", jobs.tbtco()}};
}

}  // namespace

TEST(Language, NoWordOfOursBypassesTheCatalog) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("basiscope demo --save sample --landscape all -o demo.txt").code, 0);
  std::string inputs = "basiscope " + scratch.read("all/basiscope.toml");
  for (const auto& file : std::filesystem::directory_iterator(scratch.path("sample")))
    inputs += '\n' + read_file(file.path().string());
  const std::set<std::string> users_words = plain_words_in(inputs);
  const Translation wordless = wordless_language();
  const auto expect_no_leak = [&](const Texts& command, const std::string& path, const Files& config = {}) {
    const Report report = report_of(command, config, {scratch.path(path)});
    const LanguageScope scope(&wordless);
    std::set<std::string> leaks = plain_words_in(everything_said(report));
    std::erase_if(leaks, [&](const std::string& word) { return users_words.contains(word); });
    EXPECT_THAT(leaks, IsEmpty()) << join(command, " ");
  };
  expect_no_leak({"report"}, "sample");
  expect_no_leak({"plan", "--keep", "idocs=90,jobs=14,spool=8,application_log=30", "--change-request"},
                 "sample");
  expect_no_leak({"schedule", "window", "--length", "4h"}, "sample");
  for (const char* command : {"morning", "landscape"})
    expect_no_leak({command}, "all/basiscope-history.db",
                   {{"config.toml", scratch.read("all/basiscope.toml")}});
}

TEST(Language, WhatProgramsReadStaysTheSame) {
  const Scratch scratch(failing_job_until(4));
  const auto output = [&](const std::string& words) {
    return scratch.run("basiscope " + words + " TBTCO4.csv").out;
  };
  EXPECT_EQ(output("report --format csv --language de"), output("report --format csv"));
  const auto english = nlohmann::json::parse(output("report --format json"));
  const auto german = nlohmann::json::parse(output("report --format json --language de"));
  EXPECT_EQ(german["language"], "de");
  for (const char* path :
       {"/metrics", "/rating", "/as_of", "/findings/0/subject", "/findings/0/evidence", "/tables/jobs/rows"})
    EXPECT_EQ(german.at(nlohmann::json::json_pointer(path)), english.at(nlohmann::json::json_pointer(path)))
        << path;
  EXPECT_THAT(german["findings"][0]["summary"].get<std::string>(), HasSubstr("02.03.2026 07:00"));

  const std::string check = "check --now 2026-03-04T08:00";
  const std::string line = output(check + " --language de");
  EXPECT_THAT(line, testing::ContainsRegex("^BASISCOPE CRITICAL - .*Befund"));
  EXPECT_THAT(output(check), testing::EndsWith(line.substr(line.find('|'))));
  EXPECT_EQ(output(check + " --format prometheus --language de"), output(check + " --format prometheus"));
}

TEST(Language, TheOptionComesBeforeTheSystemAndThatBeforeAllReports) {
  const Scratch scratch(failing_job_until(4));
  const auto language = [&](const std::string& config, const std::string& options) {
    scratch.write("own.toml", config);
    return nlohmann::json::parse(
        scratch.run("basiscope jobs TBTCO4.csv --config own.toml --format json " + options).out)["language"];
  };
  const std::string all = "[report]\nlanguage = 'de'\n";
  const auto own = [](const std::string& code) {
    return "[[system]]\nname = 'TST'\nlanguage = '" + code + "'\n";
  };
  EXPECT_EQ(language(all, ""), "de");
  EXPECT_EQ(language(all, "--language en"), "en");
  EXPECT_EQ(language(all + own("en"), ""), "en");
  EXPECT_EQ(language(own("de"), ""), "de");
  EXPECT_EQ(language("[[system]]\nname = 'QAS'\nlanguage = 'de'\n", ""), "en");
  const Exit refused = scratch.run("basiscope history add TBTCO4.csv --language fr");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("Choose from en, de."));
  EXPECT_THAT(scratch.names(), Not(Contains("basiscope-history.db")));
}

TEST(Language, AStoredFindingIsWordedForItsReaderAndNotItsWriter) {
  const Scratch scratch({failing_job_until(4).front(), failing_job_until(20).front()});
  for (const char* file : {"TBTCO4.csv", "TBTCO20.csv"})
    ASSERT_EQ(
        scratch.run(std::string("basiscope history add --system TST --whole all --language de ") + file).code,
        0);
  const std::string english = scratch.run("basiscope history changes --format json").out;
  EXPECT_THAT(english, testing::AllOf(HasSubstr("were cancelled"), Not(HasSubstr("02.03.2026"))));
  const std::string german = scratch.run("basiscope history changes --format json --language de").out;
  EXPECT_THAT(german, testing::AllOf(HasSubstr("abgebrochen"), HasSubstr("02.03.2026 07:00")));
}

}  // namespace basiscope::test
