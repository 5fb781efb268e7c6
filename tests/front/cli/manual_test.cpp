#include "cli/commands.hpp"
#include "config/config_file.hpp"
#include "manual/families_page.hpp"
#include "manual/languages_page.hpp"
#include "manual/rules_page.hpp"
#include "rulebook/rulebook.hpp"
#include "sap/catalog.hpp"
#include "session/call.hpp"
#include "support/scratch.hpp"

namespace basiscope::test {
namespace {

std::string manual_page(const std::string& name) {
  return read_file(BASISCOPE_SOURCE "/docs/" + name + ".md");
}

}  // namespace

TEST(Manual, HasAPageForEachTableWithItsFields) {
  for (const TableSpec& spec : written_tables()) {
    const std::string page = manual_page("exports/" + lower(spec.name));
    EXPECT_TRUE(contains(manual_page("exports/README"), lower(spec.name) + ".md")) << spec.name;
    for (const Field& field : spec.fields) {
      const bool as_in_tbtco =
          spec.id == TableId::job_list && spec_of(TableId::jobs).field(field.name) != nullptr;
      EXPECT_TRUE(as_in_tbtco || field.name == count_field || contains(page, field.name))
          << spec.name << ' ' << field.name;
    }
  }
}

TEST(Manual, HasThePageOfFamiliesThatTheBuildWrites) {
  EXPECT_TRUE(manual_page("families") == families_page()) << "Copy build/families.md to docs.";
}

TEST(Manual, HasThePageOfLanguagesThatTheBuildWrites) {
  EXPECT_TRUE(manual_page("languages") == languages_page()) << "Copy build/languages.md to docs.";
}

TEST(Manual, HasThePageOfRulesThatTheBuildWrites) {
  EXPECT_TRUE(manual_page("rules") == rules_page()) << "Copy build/rules.md to docs.";
}

TEST(Manual, ExplainsEveryRule) {
  for (const Rule* rule : all_rules()) EXPECT_FALSE(rule->manual.empty()) << rule->id;
}

TEST(Manual, NamesEverySectionOfTheConfig) {
  const std::string page = manual_page("config");
  for (const ConfigSection& section : config_sections())
    EXPECT_TRUE(contains(page, '[' + std::string(section.path()))) << section.path();
}

TEST(Manual, NamesEveryCommandAndOption) {
  const std::string page = manual_page("commands");
  for (const Command& command : program_commands()) {
    EXPECT_TRUE(contains(page, "basiscope " + std::string(command.name))) << command.name;
    for (const Option& option : command.options)
      EXPECT_TRUE(contains(page, "--" + std::string(option.name))) << option.name;
  }
}

TEST(Manual, NamesJustTheCommandsThatTheApiLacks) {
  const std::string page = manual_page("web");
  const std::size_t start = page.find("Not in the API:");
  ASSERT_NE(start, std::string::npos);
  const std::string sentence = page.substr(start, page.find('.', start) - start);
  for (const Command& command : program_commands())
    EXPECT_EQ(contains(sentence, '`' + std::string(command.name) + '`'), !is_offered(command))
        << command.name;
}

}  // namespace basiscope::test
