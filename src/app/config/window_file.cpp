#include "config/window_file.hpp"

namespace basiscope {
namespace {

void read_window(const ConfigEntry& entry, Settings& settings) {
  const TomlFile& file = entry.file;
  if (const toml::node* allow = entry.table.get("allow")) {
    settings.windows.allowed.clear();
    for (const std::string& text : file.texts(*allow, "allow"))
      settings.windows.allowed.push_back(file.accept(*allow, parse_allowed_times(text)));
  }
  if (const std::optional<std::string> notice = entry.text("notice"))
    settings.windows.notice = file.accept(*entry.table.get("notice"), parse_notice(*notice));
}

/// A date or a day of the month, with or without quotes.
std::string freeze_day(const TomlFile& file, const toml::node& node, std::string_view key) {
  if (const auto* date = node.as_date())
    return format_day(day_number({date->get().year, date->get().month, date->get().day}));
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  return file.text(node, key);
}

void read_freeze(const ConfigEntry& entry, Settings& settings) {
  const TomlFile& file = entry.file;
  const std::string first = freeze_day(file, file.required(entry.table, "from"), "from");
  const toml::node* const last = entry.table.get("to");
  Freeze freeze =
      file.accept(entry.table, parse_freeze(first, last == nullptr ? first : freeze_day(file, *last, "to")));
  freeze.reason = entry.text("reason").value_or("");
  settings.windows.freezes.push_back(std::move(freeze));
}

}  // namespace

ConfigSection window_config() {
  using enum ConfigKey::Type;
  return {.heading = {"[window]", say("Maintenance windows")},
          .noun = say("rule"),
          .about = say("When the system may be stopped."),
          .keys = {{{"allow", say("Allowed times")},
                    text,
                    R"("Sat 18:00-Sun 12:00, Mon-Thu 20:00-05:00")",
                    say("Without them, any time is allowed")},
                   {{"notice", say("Notice")},
                    text,
                    R"("3d")",
                    say("How long before a window users must be told")}},
          .may_be_of_a_system = true,
          .read = read_window};
}

ConfigSection freeze_config() {
  using enum ConfigKey::Type;
  return {.heading = {"[[freeze]]", say("Freezes")},
          .shape = ConfigSection::Shape::list,
          .noun = say("freeze"),
          .about = say("Days on which no maintenance window may lie."),
          .identity = {"from", "system"},
          .keys = {{{"from", say("First day")}, text, "2030-12-20", say("A date, or a day of each month")},
                   {{"to", say("Last day")}, text, "2031-01-06"},
                   {{"reason", say("Reason")}, text, R"("Year-end close")"},
                   system_key()},
          .read = read_freeze};
}

}  // namespace basiscope
