#include <fmt/format.h>
#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "support/generated_system.hpp"
#include "support/scratch.hpp"
#include "util/text.hpp"

// A user's text comes out as it went in, escaped for its format.
namespace basiscope::test {
namespace {

/// Made of what basiscope itself names or words, and of what some format must escape.
std::string some_users_text() {
  const Texts pieces{"--keep 30",
                     "--now",
                     "--tz",
                     "[[server]]",
                     "minimum_days",
                     "`basiscope plan`",
                     "aborted",
                     "{job}",
                     "{n:# a|#}",
                     "{{",
                     "%s",
                     "<b>&amp;",
                     "\"",
                     "\\n",
                     "a.;",
                     "Größe",
                     "sample system",
                     ", since",
                     "=1+1",
                     "</script>"};
  std::string text = "x";
  for (int count = some_number(2, 4); count > 0; --count)
    text += ' ' + pieces[static_cast<std::size_t>(some_number(0, static_cast<int>(pieces.size()) - 1))];
  return text + " x";
}

/// A line may break anywhere.
std::string without_blanks(std::string text) {
  std::erase_if(text, is_blank);
  return text;
}

std::string all_texts_of(const nlohmann::json& json) {
  std::string texts;
  for (const nlohmann::json& each : json.flatten()) texts += each.is_string() ? each.get<std::string>() : "";
  return texts;
}

std::string json_in_page(const std::string& html) {
  const std::size_t start = html.find(R"({"schema":1,)");
  return html.substr(start, html.find("</script>", start) - start);
}

std::string from_xml(std::string xml) {
  for (const auto& [entity, character] : {std::pair("&lt;", "<"),
                                          {"&#60;", "<"},
                                          {"&gt;", ">"},
                                          {"&#62;", ">"},
                                          {"&quot;", "\""},
                                          {"&#34;", "\""},
                                          {"&amp;", "&"},
                                          {"&#38;", "&"}}) {
    for (std::size_t at = 0; (at = xml.find(entity, at)) != std::string::npos; ++at)
      xml.replace(at, std::string_view(entity).size(), character);
  }
  return xml;
}

void expect_in_every_format(const Scratch& scratch, const std::string& command, const Texts& texts) {
  RC_ASSERT(scratch
                .run("basiscope " + command +
                     " --config c.toml -o r.json -o r.html -o r.txt -o r.docx "
                     "-o r.xlsx -o r.pdf")
                .code == 0);
  const Files outputs{{"JSON", all_texts_of(nlohmann::json::parse(scratch.read("r.json")))},
                      {"HTML", all_texts_of(nlohmann::json::parse(json_in_page(scratch.read("r.html"))))},
                      {"text", scratch.read("r.txt")},
                      {"Word", from_xml(scratch.run("unzip -p r.docx word/document.xml").out)},
                      {"Excel", from_xml(scratch.run("unzip -p r.xlsx 'xl/*.xml'").out)},
                      {"PDF", scratch.run("pdftotext -raw r.pdf -").out}};
  for (const auto& [format, output] : outputs) {
    for (const std::string& text : texts) {
      RC_LOG() << command << " as " << format << " must have: " << text << '\n';
      RC_ASSERT(contains(without_blanks(output), without_blanks(text)));
    }
  }
  scratch.run("rm r.*");
}

TEST(Laws, AUsersTextComesOutAsItWentIn) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess /= 5;
  const auto property = [] {
    const std::string remedy = some_users_text();
    const std::string owner = some_users_text();
    const std::string reason = some_users_text();
    const Scratch scratch(
        {{"sizes.csv", "TABLE_NAME,SIZE_GB\nZIF_LOG,50\n"},
         {"jobs.csv",
          "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\n"
          "Z_OWNED,1,A,20260312,060000,20260312,060100\n"
          "Z_KNOWN,1,A,20260312,060000,20260312,060100\n"},
         {"c.toml",
          fmt::format("[[family]]\nname = 'z_log'\nrisk = 'technical'\ntables = ['ZIF_LOG']\nremedy = '{}'\n"
                      "[[job]]\nmatch = 'Z_OWNED'\nowner = '{}'\n"
                      "[[accept]]\nrule = 'job.failing'\nsubject = 'Z_KNOWN'\nreason = '{}'\n",
                      remedy, owner, reason)}});
    expect_in_every_format(scratch, "database sizes.csv", {remedy});
    expect_in_every_format(scratch, "jobs jobs.csv", {owner, reason});
  };
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  rc::detail::printResultMessage(result, std::cerr);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>());
}

}  // namespace
}  // namespace basiscope::test
