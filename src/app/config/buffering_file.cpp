#include "config/buffering_file.hpp"

#include <fmt/core.h>

#include "config/parse.hpp"

namespace basiscope {

Release release_in(const TomlFile& file, const toml::node& node) {
  return file.accept(node, parse_release(node.is_number() ? fmt::format("{}", node.value_or(0.0)) +
                                                                (node.value_or(0.0) == 7 ? ".00" : "")
                                                          : file.text(node, "release")));
}

std::vector<std::string> read_server_keys(const TomlFile& file, const toml::table& table,
                                          BufferSettings& settings) {
  if (const toml::node* node = table.get("servers"))
    settings.servers = static_cast<double>(file.whole_number(*node, "servers", 1, 256));
  if (const toml::node* node = table.get("sync_interval_s"))
    settings.sync_interval_s = file.number(*node, "sync_interval_s", 1, 86'400);
  for (const auto& [key, target] : {std::pair("app_cpu_percent", &settings.app_cpu_percent),
                                    {"db_cpu_percent", &settings.db_cpu_percent}}) {
    if (const toml::node* node = table.get(key)) *target = file.number(*node, key, 0, 100);
  }
  for (const auto& [key, target] :
       {std::pair("buffer_size", &settings.buffer_size), {"buffer_free", &settings.buffer_free}}) {
    if (const toml::node* node = table.get(key))
      *target = file.accept(*node, parse_size(file.text(*node, key)));
  }
  if (settings.buffer_free > settings.buffer_size)
    file.refuse(table, {.cause = say("buffer_free needs a buffer_size that is at least as large"),
                        .remedy = say("Take both from ST02.")});
  return {"servers", "sync_interval_s", "app_cpu_percent", "db_cpu_percent", "buffer_size", "buffer_free"};
}

std::vector<std::string> read_answer_keys(const TomlFile& file, const toml::table& table,
                                          TableAnswers& answers) {
  std::vector<std::string> keys;
  for (const auto& [key, target] : {std::pair("stale_reads_ok", &answers.stale_reads_ok),
                                    {"quiet_changes", &answers.quiet_changes},
                                    {"business_critical", &answers.business_critical},
                                    {"replacement_object", &answers.replacement_object}}) {
    keys.emplace_back(key);
    if (const toml::node* node = table.get(key)) *target = file.flag(*node, key);
  }
  return keys;
}

void read_buffering(const TomlFile& file, const toml::node& node, Settings& settings) {
  const toml::table& table = file.table(node, "buffering");
  BufferSettings& buffering = settings.buffering;
  std::vector<std::string> keys = read_server_keys(file, table, buffering);
  keys.insert(keys.end(), {"release", "period_hours", "tables"});
  file.check_keys(table, keys);
  if (const toml::node* release = table.get("release")) buffering.release = release_in(file, *release);
  if (const toml::node* hours = table.get("period_hours"))
    buffering.period_hours = file.number(*hours, "period_hours", 0.01, 100'000);
  if (!table.contains("tables")) return;
  for (const auto& [pattern, entry] : file.table(*table.get("tables"), "buffering.tables")) {
    const toml::table& answers = file.table(entry, fmt::format("buffering.tables.{}", pattern.str()));
    file.check_keys(answers,
                    read_answer_keys(file, answers,
                                     buffering.answers.emplace_back(pattern.str(), TableAnswers()).second));
  }
}

}  // namespace basiscope
