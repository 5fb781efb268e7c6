#include "config/retention_file.hpp"

#include <sstream>
#include "config/parse.hpp"
#include "rulebook/rulebook.hpp"
#include "sap/family_file.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// A number of days, or text such as "10y".
std::int64_t days_in(const TomlFile& file, const toml::node& node, std::string_view key) {
  return file.accept(node, parse_retention(node.is_integer() ? std::to_string(node.value_or(std::int64_t{0}))
                                                             : file.text(node, key)));
}

/// One pattern or a list of them, trimmed. Nothing without the key. "A, B" is two patterns, unless it could
/// be the name of a job.
std::vector<std::string> patterns_in(const TomlFile& file, const toml::table& table, const char* key,
                                     bool may_name_jobs) {
  const toml::node* const node = table.get(key);
  if (node == nullptr) return {};
  std::vector<std::string> patterns;
  for (const std::string& text : file.texts(*node, key)) {
    std::string list = with_plain_spaces(text);
    if (!may_name_jobs) std::replace(list.begin(), list.end(), ';', ',');
    for (const std::string_view part :
         may_name_jobs ? std::vector<std::string_view>{list} : split(list, ',')) {
      if (!trim(part).empty()) patterns.emplace_back(trim(part));
    }
  }
  return patterns;
}

RetentionClass read_class(const TomlFile& file, const toml::table& table, const RetentionSettings& plan) {
  file.check_keys(table, {"name", "area", "match", "owners", "minimum_days", "archive_days", "keep_days",
                          "hold", "reason"});
  if (!table.contains("name") || !table.contains("area") ||
      !(table.contains("match") || table.contains("owners")))
    file.refuse(table, {.cause = say("a retention class needs name, area and match"),
                        .remedy = say("`basiscope config` shows one.")});
  RetentionClass rule{lower(trim(file.text(*table.get("name"), "name")))};
  rule.area = file.accept(*table.get("area"), plan.find_family(file.text(*table.get("area"), "area")));
  rule.match = patterns_in(file, table, "match", rule.area == Area::jobs || rule.area == Area::spool);
  rule.owners = patterns_in(file, table, "owners", false);
  if (rule.match.empty() && rule.owners.empty())
    file.refuse(table, {.value = rule.name,
                        .cause = say("this class has no pattern, so it would protect nothing"),
                        .remedy = R"(Write match = "*" for all rows of its area.)"});
  if (!rule.owners.empty() && rule.area != Area::spool)
    file.refuse(*table.get("owners"), {.cause = say("only spool has owners"), .remedy = say("Use match.")});
  if (const toml::node* days = table.get("archive_days"))
    rule.archive_days = days_in(file, *days, "archive_days");
  if (const toml::node* days = table.get("minimum_days"))
    rule.minimum_days = days_in(file, *days, "minimum_days");
  if (const toml::node* days = table.get("keep_days")) rule.keep_days = days_in(file, *days, "keep_days");
  if (const toml::node* reason = table.get("reason")) rule.reason = file.text(*reason, "reason");
  rule.hold = file.flag_or(table, "hold", false);
  return rule;
}

}  // namespace

void read_plan(const TomlFile& file, const toml::node& node, Settings& settings) {
  const toml::table& table = file.table(node, "plan");
  file.check_keys(table, {"disk_limit", "database_limit"});
  if (const toml::node* limit = table.get("database_limit"))
    settings.plan.database_limit = file.accept(*limit, parse_size(file.text(*limit, "database_limit")));
  if (const toml::node* limit = table.get("disk_limit"))
    settings.plan.disk_limit = file.accept(*limit, parse_size(file.text(*limit, "disk_limit")));
}

void read_retention_classes(const TomlFile& file, const toml::node& node, Settings& settings) {
  if (!node.is_array_of_tables())
    file.refuse(node, {.cause = say("retention must be a list"),
                       .remedy = say("Start each class with [[retention]].")});
  std::set<std::string> names{""};
  // Configs may have classes with the names of the other families, which came later.
  for (const TableFamily& family : built_in_families()) {
    if (family.has_own_code()) names.emplace(family.id);
  }
  for (const toml::node& entry : *node.as_array()) {
    const RetentionClass& rule =
        settings.plan.classes.emplace_back(read_class(file, *entry.as_table(), settings.plan));
    if (!names.insert(rule.name).second)
      file.refuse(entry, {.value = rule.name,
                          .cause = say("a class needs a name that no other class or area has"),
                          .remedy = say("Rename it.")});
  }
}

void read_families(const TomlFile& file, const toml::node& /*node*/, Settings& settings) {
  for (const toml::table* entry : file.sections(file.root(), "family")) {
    TableFamily read = read_family(file, *entry);
    const auto refuse = [&](std::string_view value, const char* cause, const char* remedy) {
      file.refuse(*entry, {.value = std::string(value), .cause = cause, .remedy = remedy});
    };
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    if (read.id.empty() || !std::all_of(read.id.begin(), read.id.end(), is_plain) ||
        settings.plan.find_family(read.id) || read.id == "growth" || read.id == "buffering")
      refuse(read.id, "a family needs a name of letters, digits and _ that no other has",
             "Begin it with z_.");
    if (!read.exports.empty()) refuse("exports", "only a built-in family has this key", "Leave it out.");
    std::set<std::string_view> tables;
    for (const HeaderTable& header : read.headers) {
      if (header.spec.name.empty() || find_spec(header.spec.name, settings.import.columns) ||
          !tables.insert(header.spec.name).second)
        refuse(header.spec.name, "this table is known already", "Give each table one header.");
      for (const RowCheck& check : header.checks) {
        if (!check.rule.starts_with("database.") || find_rule(check.rule) == nullptr)
          refuse(check.rule, "a check needs one of the rules on the database",
                 "Use database.stuck, for instance.");
      }
    }
    std::ostringstream definition;
    definition << *entry;
    const TableFamily& family = intern_family(std::move(read), definition.str());
    settings.plan.own_families.push_back(family.area);
    for (const HeaderTable& header : family.headers) settings.import.columns[header.spec.id];
  }
}

}  // namespace basiscope
