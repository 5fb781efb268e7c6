#include "config/section.hpp"

#include "config/parse.hpp"
#include "read/values/date.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

const ConfigKey& declared(std::span<const ConfigKey> keys, std::string_view key) {
  for (const ConfigKey& each : keys) {
    if (each.name.typed == key) return each;
  }
  throw std::logic_error("the config's key " + std::string(key) + " is not declared");
}

}  // namespace

ConfigKey system_key() {
  return {{"system", say("Only for these systems")}, ConfigKey::Type::list, "", say("Without any, for all")};
}

std::vector<std::string> ConfigEntry::systems() const {
  const toml::node* const node = table.get("system");
  if (node == nullptr) return {};
  std::vector<std::string> names;
  for (const std::string& list : file.texts(*node, "system")) {
    for (const std::string_view each : split(list, ','))
      names.push_back(file.accept(*node, parse_system_name(each)));
  }
  return names;
}

std::optional<std::string> ConfigEntry::text(std::string_view key) const {
  return table.contains(key) ? std::optional(file.text(*table.get(key), key)) : std::nullopt;
}

std::optional<double> ConfigEntry::number(std::string_view key) const {
  const ConfigKey& limits = declared(keys, key);
  if (!table.contains(key)) return std::nullopt;
  return file.number(*table.get(key), key, limits.least, limits.most);
}

std::optional<std::int64_t> ConfigEntry::whole_number(std::string_view key) const {
  const ConfigKey& limits = declared(keys, key);
  if (!table.contains(key)) return std::nullopt;
  return file.whole_number(*table.get(key), key, static_cast<std::int64_t>(limits.least),
                           static_cast<std::int64_t>(limits.most));
}

std::optional<bool> ConfigEntry::flag(std::string_view key) const {
  return table.contains(key) ? std::optional(file.flag(*table.get(key), key)) : std::nullopt;
}

std::optional<Bytes> ConfigEntry::size(std::string_view key) const {
  const std::optional<std::string> typed = text(key);
  return typed ? std::optional(file.accept(*table.get(key), parse_size(*typed))) : std::nullopt;
}

std::string_view ConfigSection::path() const {
  const std::size_t brackets = heading.typed.find_first_not_of('[');
  return heading.typed.substr(brackets, heading.typed.size() - 2 * brackets);
}

std::int64_t day_of(const TomlFile& file, const toml::node& node, std::string_view key) {
  if (const std::optional<toml::date> date = node.value<toml::date>())
    return day_number({date->year, date->month, date->day});
  const DateValue date = read_date(node.value_or(std::string()), DateOrder::unknown);
  if (date.reading != Reading::valid)
    file.refuse(node, {.cause = say("{key} must be a date", key), .remedy = say("Write it as 2026-12-31.")});
  return date.day;
}

std::vector<std::string> names_of(std::span<const ConfigKey> keys) {
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const ConfigKey& key : keys) names.emplace_back(key.name.typed);
  return names;
}

}  // namespace basiscope
