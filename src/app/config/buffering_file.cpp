#include "config/buffering_file.hpp"

#include <fmt/core.h>

namespace basiscope {
namespace {

std::vector<ConfigKey> server_keys() {
  using enum ConfigKey::Type;
  return {{named::servers, number, "4", {}, 1, 256},
          {{"app_cpu_percent", say("Peak CPU of the servers (%)")}, number, "55", {}, 0, 100},
          {{"db_cpu_percent", say("Peak CPU of the database (%)")}, number, "70", {}, 0, 100},
          {{"sync_interval_s"}, number, "120", say("rdisp/bufreftime, in place of an export"), 1, 86'400},
          {{"buffer_size"}, text, R"("500MB")", say("The table buffer's size, in place of ST02")},
          {{"buffer_free"}, text, R"("120MB")", say("Its free space")}};
}

std::vector<ConfigKey> answer_keys() {
  using enum ConfigKey::Type;
  return {{{"stale_reads_ok", say("Outdated reads are acceptable")}, flag, "true"},
          {{"quiet_changes", say("It changes only well before it is read")}, flag, "false"},
          {{"business_critical", say("A critical process spends time on it")}, flag, "true"},
          {{"replacement_object"}, flag, "false", say("It has a replacement object")}};
}

void read_buffering(const ConfigEntry& entry, Settings& settings) {
  BufferSettings& buffering = settings.buffering;
  read_server_keys(entry.file, entry.table, buffering);
  if (const toml::node* release = entry.table.get("release"))
    buffering.release = release_in(entry.file, *release);
  overlay(buffering.period_hours, entry.number("period_hours"));
}

}  // namespace

Release release_in(const TomlFile& file, const toml::node& node) {
  return file.accept(node, parse_release(node.is_number() ? fmt::format("{}", node.value_or(0.0)) +
                                                                (node.value_or(0.0) == 7 ? ".00" : "")
                                                          : file.text(node, "release")));
}

std::vector<std::string> read_server_keys(const TomlFile& file, const toml::table& table,
                                          BufferSettings& settings) {
  const std::vector<ConfigKey> keys = server_keys();
  const ConfigEntry entry{file, table, keys};
  if (const auto servers = entry.whole_number("servers")) settings.servers = static_cast<double>(*servers);
  overlay(settings.sync_interval_s, entry.number("sync_interval_s"));
  overlay(settings.app_cpu_percent, entry.number("app_cpu_percent"));
  overlay(settings.db_cpu_percent, entry.number("db_cpu_percent"));
  overlay(settings.buffer_size, entry.size("buffer_size"));
  overlay(settings.buffer_free, entry.size("buffer_free"));
  if (settings.buffer_free > settings.buffer_size)
    file.refuse(table, {.cause = say("buffer_free needs a buffer_size that is at least as large"),
                        .remedy = say("Take both from ST02.")});
  return names_of(keys);
}

std::vector<std::string> read_answer_keys(const TomlFile& file, const toml::table& table,
                                          TableAnswers& answers) {
  const ConfigEntry entry{file, table};
  overlay(answers.stale_reads_ok, entry.flag("stale_reads_ok"));
  overlay(answers.quiet_changes, entry.flag("quiet_changes"));
  overlay(answers.business_critical, entry.flag("business_critical"));
  overlay(answers.replacement_object, entry.flag("replacement_object"));
  return names_of(answer_keys());
}

ConfigSection buffering_config() {
  using enum ConfigKey::Type;
  std::vector<ConfigKey> keys = server_keys();
  keys.insert(keys.begin() + 1, {{named::period_hours, number, "24", {}, 0.01, 100'000},
                                 {{"release", say("Release")}, text, R"("7.52")", say("Of SAP_BASIS")}});
  return {.heading = named::buffering_section,
          .noun = say("facts"),
          .about = say("What the exports do not say about the system."),
          .keys = keys,
          .may_be_of_a_system = true,
          .read = read_buffering};
}

ConfigSection buffering_tables_config() {
  std::vector<ConfigKey> keys = answer_keys();
  keys.insert(keys.begin(), {{"name", say("Table")}, ConfigKey::Type::text, R"("ZFI_*")"});
  return {.heading = named::buffering_tables_section,
          .shape = ConfigSection::Shape::named_tables,
          .noun = say("table"),
          .about = say("What the owners of the data say, by table or pattern."),
          .identity = {"name"},
          .keys = keys,
          .read = [](const ConfigEntry& entry, Settings& settings) {
            read_answer_keys(entry.file, entry.table,
                             settings.buffering.answers.emplace_back(entry.name, TableAnswers()).second);
          }};
}

}  // namespace basiscope
