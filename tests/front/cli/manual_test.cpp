#include "cli/commands.hpp"
#include "manual/pages.hpp"
#include "rulebook/rulebook.hpp"
#include "sap/catalog.hpp"
#include "session/call.hpp"
#include "support/scratch.hpp"
#include "util/text.hpp"

namespace basiscope::test {
namespace {

std::string manual_page(const std::string& name) {
  return read_file(BASISCOPE_SOURCE "/docs/" + name + ".md");
}

}  // namespace

TEST(Manual, HasASectionForEachTableWithItsFields) {
  const std::string exports = manual_page("exports");
  for (const TableSpec& spec : written_tables()) {
    const std::size_t start = exports.find("\n### " + std::string(spec.name) + '\n');
    ASSERT_NE(start, std::string::npos) << "docs/exports.md needs the heading ### " << spec.name;
    const std::string section = exports.substr(start, exports.find("\n#", start + 1) - start);
    for (const Field& field : spec.fields) {
      const bool as_in_tbtco =
          spec.id == TableId::job_list && spec_of(TableId::jobs).field(field.name) != nullptr;
      EXPECT_TRUE(as_in_tbtco || field.name == count_field || contains(section, field.name))
          << spec.name << ' ' << field.name;
    }
  }
}

TEST(Manual, HasThePagesThatTheBuildWrites) {
  for (const GeneratedPage& page : generated_pages) {
    EXPECT_TRUE(read_file(BASISCOPE_SOURCE "/docs/" + std::string(page.file)) == page.write())
        << "Copy build/" << page.file << " to docs.";
  }
}

TEST(Manual, ExplainsEveryRule) {
  for (const Rule* rule : all_rules()) EXPECT_FALSE(rule->manual.empty()) << rule->id;
}

TEST(Manual, NamesEveryCommandAndOption) {
  const std::string page = commands_page();
  for (const Command& command : program_commands()) {
    EXPECT_TRUE(contains(page, "### " + std::string(command.name))) << command.name;
    for (const Option& option : command.options)
      EXPECT_TRUE(contains(page, "--" + std::string(option.name))) << option.name;
  }
}

TEST(Manual, NamesJustTheCommandsThatTheApiLacks) {
  const std::string page = manual_page("api");
  const std::size_t start = page.find("Not in the API:");
  ASSERT_NE(start, std::string::npos);
  const std::string sentence = page.substr(start, page.find('.', start) - start);
  for (const Command& command : program_commands())
    EXPECT_EQ(contains(sentence, '`' + std::string(command.name) + '`'), !is_offered(command))
        << command.name;
}

}  // namespace basiscope::test
