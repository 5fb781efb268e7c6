#pragma once

#include <array>
#include <string>
#include <string_view>

/// The pages of the manual that are written from the code, in Markdown.
namespace basiscope {

std::string commands_page();
std::string config_keys_page();
std::string families_page();
std::string languages_page();
std::string rules_page();

struct GeneratedPage {
  /// Its name in docs/, and in the build's folder.
  std::string_view file;
  std::string (*write)();
};

inline constexpr std::array generated_pages{
    GeneratedPage{"commands.md", commands_page}, GeneratedPage{"config-keys.md", config_keys_page},
    GeneratedPage{"families.md", families_page}, GeneratedPage{"languages.md", languages_page},
    GeneratedPage{"rules.md", rules_page}};

}  // namespace basiscope
