#include "config/retention_file.hpp"

#include <sstream>
#include "config/memory_file.hpp"
#include "config/parse.hpp"
#include "rulebook/rulebook.hpp"
#include "sap/family_file.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// A number of days, or text such as "10y".
std::optional<std::int64_t> days_in(const ConfigEntry& entry, std::string_view key) {
  const toml::node* const node = entry.table.get(key);
  if (node == nullptr) return std::nullopt;
  return entry.file.accept(
      *node, parse_retention(node->is_integer() ? std::to_string(node->value_or(std::int64_t{0}))
                                                : entry.file.text(*node, key)));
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

void read_class(const ConfigEntry& entry, Settings& settings) {
  const TomlFile& file = entry.file;
  const toml::table& table = entry.table;
  const auto name = entry.text("name");
  const auto area = entry.text("area");
  if (!name || !area || !(table.contains("match") || table.contains("owners")))
    file.refuse(table,
                {.cause = say("a retention class needs {name}, {area} and {match}", "name", "area", "match"),
                 .remedy = either(say("`basiscope config` shows one."), say("Fill them in."))});
  RetentionClass rule{lower(trim(*name))};
  rule.area = file.accept(*table.get("area"), settings.plan.find_family(*area));
  rule.match = patterns_in(file, table, "match", rule.area == Area::jobs || rule.area == Area::spool);
  rule.owners = patterns_in(file, table, "owners", false);
  if (rule.match.empty() && rule.owners.empty())
    file.refuse(table, {.value = rule.name,
                        .cause = say("this class has no pattern, so it would protect nothing"),
                        .remedy = either(say("Write match = \"*\" for all rows of its area."),
                                         say("Write * for all rows of its area."))});
  if (!rule.owners.empty() && rule.area != Area::spool)
    file.refuse(*table.get("owners"), {.cause = say("only spool has owners"),
                                       .remedy = either(say("Use match."), say("Leave them out."))});
  rule.archive_days = days_in(entry, "archive_days").value_or(0);
  rule.minimum_days = days_in(entry, "minimum_days").value_or(0);
  rule.keep_days = days_in(entry, "keep_days");
  rule.reason = entry.text("reason").value_or("");
  rule.hold = entry.flag("hold").value_or(false);

  bool is_taken = rule.name.empty();
  // Configs may have classes with the names of the other families, which came later.
  for (const TableFamily& family : built_in_families())
    is_taken |= family.has_own_code() && family.id == rule.name;
  for (const RetentionClass& other : settings.plan.classes) is_taken |= other.name == rule.name;
  if (is_taken)
    file.refuse(table, {.value = rule.name,
                        .cause = say("a class needs a name that no other class or area has"),
                        .remedy = say("Rename it.")});
  settings.plan.classes.push_back(std::move(rule));
}

void read_own_family(const ConfigEntry& entry, Settings& settings) {
  TableFamily read = read_family(entry.file, entry.table);
  const auto refuse = [&](std::string_view value, Phrase cause, Phrase remedy) {
    entry.file.refuse(entry.table, {.value = std::string(value), .cause = cause, .remedy = remedy});
  };
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  if (read.id.empty() || !std::all_of(read.id.begin(), read.id.end(), is_plain) ||
      settings.plan.find_family(read.id) || read.id == "growth" || read.id == "buffering" ||
      read.id == "number_ranges")
    refuse(read.id, say("a family needs a name of letters, digits and _ that no other has"),
           say("Begin it with z_."));
  if (!read.exports.empty())
    refuse("exports", say("only a built-in family has this key"), say("Leave it out."));
  std::set<std::string_view> tables;
  for (const HeaderTable& header : read.headers) {
    if (header.spec.name.empty() || find_spec(header.spec.name, settings.import.columns) ||
        !tables.insert(header.spec.name).second)
      refuse(header.spec.name, say("this table is known already"), say("Give each table one header."));
    for (const RowCheck& check : header.checks) {
      if (!check.rule.starts_with("database.") || find_rule(check.rule) == nullptr)
        refuse(check.rule, say("a check needs one of the rules on the database"),
               say("Use database.stuck, for instance."));
    }
  }
  std::ostringstream definition;
  definition << entry.table;
  const TableFamily& family = intern_family(std::move(read), definition.str());
  settings.plan.own_families.push_back(family.area);
  for (const HeaderTable& header : family.headers) settings.import.columns[header.spec.id];
}

void read_change_request(const ConfigEntry& entry, Settings& settings) {
  for (const auto& field : ChangeRequestSettings::keys) {
    const toml::node* const value = entry.table.get(field.first);
    if (value == nullptr) continue;
    std::ostringstream typed;
    value->visit([&](const auto& each) { typed << each; });
    const std::string text = value->is_integer() || value->is_date() || value->is_date_time()
                                 ? typed.str()
                                 : entry.file.text(*value, field.first);
    if (!trim(text).empty()) settings.change_request.fields[field.first] = text;
  }
  if (const toml::node* approvers = entry.table.get("approvers"))
    settings.change_request.approvers = entry.file.texts(*approvers, "approvers");
  overlay(settings.change_request.rows_per_night, entry.whole_number(named::rows_per_night.typed));
}

}  // namespace

ConfigSection family_config() {
  return {.heading = {"[[family]]"},
          .shape = ConfigSection::Shape::list,
          .about = say("A family of your own tables. With a header its rows are read, and with a clean-up "
                       "they are planned."),
          .example = R"([[family]]
name = "z_interface_log"
risk = "technical"
tables = ["ZIF_LOG", "ZIF_LOG_*"]
what = "What our interfaces log."
remedy = "Run ZIF_LOG_DELETE."
[[family.header]]
table = "ZIF_LOG"
date = "ERDAT"
causes = "IFNAME: Interface"
people = "ERNAM: User"
states = [{ state = "final", field = "STATUS", values = "S" }, { state = "error", field = "STATUS", values = "E" }]
[family.clean_up]
program = "ZIF_LOG_DELETE"
fields = ["Interface: {selection}", "Status: S", "Date: up to {last_day}"])",
          .read = read_own_family};
}

ConfigSection retention_config() {
  using enum ConfigKey::Type;
  ConfigKey area{{"area", say("Area")}, text, R"("idocs")"};
  for (const TableFamily& family : built_in_families()) {
    if (!family.exports.empty()) area.choices.emplace_back(family.id, family.label);
  }
  return {.heading = {"[[retention]]", say("Retention classes and holds")},
          .shape = ConfigSection::Shape::list,
          .noun = say("class"),
          .about = say("Jobs, message types or interfaces that have a rule of their own. No plan goes below "
                       "a minimum, or touches a hold."),
          .identity = {"name", "system"},
          .keys = {{{"name", say("Name")}, text, R"("invoices")"},
                   area,
                   {{"match", say("Names that belong to it")}, list, R"(["INVOIC*"])", say("* is any text")},
                   {{"owners", say("Spool owners")}, list, "", say("Only for spool. Patterns such as FI_*")},
                   {{"keep_days", say("Days to keep")}, number, "90", say("In the database")},
                   {named::minimum_days, number, "30", say("In the database. 10y is ten years")},
                   {named::archive_days, number, R"("10y")",
                    say("How long they must be kept, in the database or in an archive")},
                   {{"hold", say("Hold: remove nothing")}, flag, "false"},
                   {{"reason", say("Reason")}, text, R"("Tax law")"},
                   system_key()},
          .read = read_class};
}

ConfigSection plan_config() {
  using enum ConfigKey::Type;
  ConfigSection section{.heading = {"[plan]", say("Size limits")},
                        .noun = say("limits"),
                        .about = say("The report says when each is reached."),
                        .keys = {{{"disk_limit", say("For the exported areas")},
                                  text,
                                  R"("500GB")",
                                  say("What they may take together")},
                                 {{"database_limit", say("For the whole database")},
                                  text,
                                  R"("6TB")",
                                  say("All tables of the size lists")}},
                        .may_be_of_a_system = true,
                        .read = [](const ConfigEntry& entry, Settings& settings) {
                          overlay(settings.plan.disk_limit, entry.size("disk_limit"));
                          overlay(settings.plan.database_limit, entry.size("database_limit"));
                          read_memory_keys(entry, settings.plan.memory);
                        }};
  for (ConfigKey& key : memory_keys()) section.keys.push_back(std::move(key));
  return section;
}

ConfigSection change_request_config() {
  using enum ConfigKey::Type;
  ConfigSection section{.heading = {"[change_request]", say("Change request")},
                        .noun = say("details"),
                        .about = say("What you leave out stays blank in the document."),
                        .may_be_of_a_system = true,
                        .read = read_change_request};
  for (const auto& [key, label] : ChangeRequestSettings::keys)
    section.keys.push_back({{key, label}, text, R"("")"});
  section.keys.push_back({{"approvers", say("Approvers")}, list, R"(["Head of Basis", "Audit"])"});
  section.keys.push_back({named::rows_per_night, number, "10000000",
                          say("How many rows of its largest table a clean-up removes in a night"), 1, 1e12});
  return section;
}

}  // namespace basiscope
