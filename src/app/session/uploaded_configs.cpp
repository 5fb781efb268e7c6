#include "session/uploaded_configs.hpp"

#include "config/config_file.hpp"
#include "read/table.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// By its lines and not by parsing, since it may have a fault.
bool has_config_section(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    line = trim(line);
    const std::size_t start = std::min(line.find_first_not_of("[ \"'"), line.size());
    const std::string_view key = line.substr(start, line.find_first_of("]. \"'=", start) - start);
    // A scenario has keys such as `retention = 30`. In a config, each is a table or a list of tables.
    const bool is_table = line.starts_with('[') || line.ends_with('[') || contains(line, "{");
    const std::span<const ConfigSection> sections = config_sections();
    return is_table && std::any_of(sections.begin(), sections.end(),
                                   [&](const ConfigSection& each) { return each.path() == key; });
  });
}

}  // namespace

bool has_toml_name(std::string_view name) {
  // Notepad adds .txt to a name.
  return lower(name).ends_with(".toml") || lower(name).ends_with(".toml.txt");
}

std::vector<FoundConfig> configs_in(const Source& file) {
  std::vector<FoundConfig> found;
  try {
    for (const Source& part : unpack_files({file})) {
      if (!has_toml_name(part.name)) continue;
      const std::string name = lower(part.name.substr(part.name.rfind('/') + 1));
      try {
        std::string text = read_text(part, say("a config"));
        if (name.starts_with("basiscope.") || has_config_section(text))
          found.push_back({part.name, std::move(text)});
      } catch (const Failure& failure) {
        // It may have holds, so it must not vanish. Its fault stands in for its text, and is no valid TOML.
        found.push_back({part.name, describe(failure.diagnostic(), Audience::document)});
      }
    }
  } catch (const Failure&) {
    // `inspect` and every report name a damaged file.
  }
  return found;
}

}  // namespace basiscope
