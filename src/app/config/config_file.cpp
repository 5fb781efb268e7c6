#include "config/config_file.hpp"

#include <fmt/format.h>
#include <sstream>

#include "config/buffering_file.hpp"
#include "config/retention_file.hpp"
#include "config/schedule_file.hpp"
#include "options/option.hpp"
#include "read/toml_file.hpp"
#include "rulebook/rulebook.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

void read_input(const TomlFile& file, const toml::node& node, Settings& settings) {
  const toml::table& table = file.table(node, "input");
  std::vector<std::string> keys;
  for (const InputSetting& setting : input_settings()) {
    const std::string& key = keys.emplace_back(setting.key());
    if (const toml::node* value = table.get(key))
      file.accept(*value, setting.apply(file.text(*value, key), settings.import));
  }
  file.check_keys(table, keys);
}

void read_thresholds(const TomlFile& file, const toml::node& node, Settings& settings) {
  const toml::table& table = file.table(node, "thresholds");
  std::vector<std::string> keys;
  for (const ThresholdMember& threshold : thresholds_of(settings)) {
    keys.emplace_back(threshold.key);
    if (const toml::node* value = table.get(threshold.key))
      *threshold.value = file.number(*value, threshold.key, threshold.least, threshold.most);
  }
  for (const Threshold* threshold : all_thresholds()) {
    keys.emplace_back(threshold->key);
    if (const toml::node* value = table.get(threshold->key))
      settings.thresholds.set(*threshold,
                              file.number(*value, threshold->key, threshold->least, threshold->most));
  }
  file.check_keys(table, keys);
}

void read_columns(const TomlFile& file, const toml::node& node, Settings& settings) {
  for (const auto& [name, fields] : file.table(node, "columns")) {
    file.accept(fields, find_spec(name.str(), settings.import.columns));
    for (const auto& [field, heading] : file.table(fields, fmt::format("columns.{}", name.str())))
      file.accept(heading,
                  map_column(name.str(), field.str(), file.text(heading, field.str()), settings.import));
  }
}

void read_statuses(const TomlFile& file, const toml::node& node, Settings& settings) {
  for (const auto& [word, status] : file.table(node, "statuses")) {
    settings.import.status_words[lower(trim(word.str()))] =
        file.accept(status, parse_job_status(file.text(status, word.str())));
  }
}

void read_check(const TomlFile& file, const toml::node& node, Settings& settings) {
  const toml::table& table = file.table(node, "check");
  file.check_keys(table, {"max_age_hours", "limits"});
  settings.check.max_age_hours =
      file.number_or(table, "max_age_hours", settings.check.max_age_hours, 0.01, 1e6);
  if (!table.contains("limits")) return;
  for (const auto& [key, entry] : file.table(*table.get("limits"), "check.limits")) {
    const toml::table& levels = file.table(entry, key.str());
    file.check_keys(levels, {"warning", "critical"});
    const auto level = [&](const char* name) {
      return levels.contains(name) ? std::optional(file.number(*levels.get(name), name, 0, 1e18))
                                   : std::nullopt;
    };
    if (level("critical") && level("warning") > level("critical"))
      file.refuse(entry,
                  {.cause = say("the warning limit is above the critical one"), .remedy = say("Swap them.")});
    settings.check.limits.push_back({std::string(key.str()), level("warning"), level("critical")});
  }
}

void read_change_request(const TomlFile& file, const toml::node& node, Settings& settings) {
  const toml::table& table = file.table(node, "change_request");
  std::vector<std::string> keys{"approvers"};
  for (const auto& [key, label] : ChangeRequestSettings::keys) {
    keys.emplace_back(key);
    const toml::node* const value = table.get(key);
    if (value == nullptr) continue;
    std::ostringstream typed;
    value->visit([&](const auto& each) { typed << each; });
    const std::string text = value->is_integer() || value->is_date() || value->is_date_time()
                                 ? typed.str()
                                 : file.text(*value, key);
    if (!trim(text).empty()) settings.change_request.fields[key] = text;
  }
  file.check_keys(table, keys);
  if (const toml::node* approvers = table.get("approvers"))
    settings.change_request.approvers = file.texts(*approvers, "approvers");
}

std::int64_t day_of(const TomlFile& file, const toml::node& node) {
  if (const std::optional<toml::date> date = node.value<toml::date>())
    return day_number({date->year, date->month, date->day});
  const DateValue date = read_date(node.value_or(std::string()), DateOrder::unknown);
  if (date.reading != Reading::valid)
    file.refuse(node, {.cause = say("until must be a date"), .remedy = say("Write it as 2026-12-31.")});
  return date.day;
}

void read_acceptances(const TomlFile& file, const toml::node& node, Settings& settings) {
  if (!node.is_array_of_tables())
    file.refuse(node, {.cause = say("accept must be a list"),
                       .remedy = say("Start each accepted finding with [[accept]].")});
  std::vector<std::string> ids;
  ids.reserve(all_rules().size());
  for (const Rule* rule : all_rules()) ids.emplace_back(rule->id);
  for (const toml::node& entry : *node.as_array()) {
    const toml::table& table = *entry.as_table();
    file.check_keys(table, {"rule", "subject", "reason", "until"});
    Acceptance& acceptance = settings.accepted.emplace_back();
    for (const auto& [key, target] :
         {std::pair("rule", &acceptance.rule), std::pair("subject", &acceptance.subject),
          std::pair("reason", &acceptance.reason)}) {
      if (const toml::node* value = table.get(key)) *target = file.text(*value, key);
    }
    if (const toml::node* until = table.get("until")) acceptance.until = day_of(file, *until);
    if (std::count(ids.begin(), ids.end(), acceptance.rule) == 0) {
      file.refuse(entry, {.value = acceptance.rule,
                          .cause = say("an accepted finding needs a known rule"),
                          .remedy = suggest(acceptance.rule, ids)});
    }
  }
}

}  // namespace

Settings read_config(const Source& source) {
  using Read = void (*)(const TomlFile&, const toml::node&, Settings&);
  constexpr std::array<std::pair<const char*, Read>, 14> sections{{{"family", read_families},
                                                                   {"change_request", read_change_request},
                                                                   {"check", read_check},
                                                                   {"plan", read_plan},
                                                                   {"buffering", read_buffering},
                                                                   {"retention", read_retention_classes},
                                                                   {"input", read_input},
                                                                   {"thresholds", read_thresholds},
                                                                   {"columns", read_columns},
                                                                   {"statuses", read_statuses},
                                                                   {"work_processes", read_work_processes},
                                                                   {"server", read_servers},
                                                                   {"job", read_jobs},
                                                                   {"accept", read_acceptances}}};
  const TomlFile file(source);
  file.check_version(config_version);
  Settings settings;
  std::vector<std::string> keys{"version"};
  for (const auto& [key, read] : sections) {
    keys.emplace_back(key);
    if (const toml::node* section = file.root().get(key)) read(file, *section, settings);
  }
  file.check_keys(file.root(), keys);
  return settings;
}

std::string config_template() {
  std::string text = fmt::format(
      "# For basiscope --config FILE. Remove the # before what you want to change.\nversion = "
      "{}\n\n[input]\n",
      config_version);
  for (const InputSetting& setting : input_settings())
    text += fmt::format("## {}\n# {} = \"{}\"\n", setting.option.help, setting.key(), setting.example);
  text += "\n[thresholds]\n";
  Settings defaults;
  for (const ThresholdMember& threshold : thresholds_of(defaults))
    text += fmt::format("## {}\n# {} = {}\n", threshold.help, threshold.key, *threshold.value);
  for (const Threshold* threshold : all_thresholds())
    text += fmt::format("## {}\n# {} = {}\n", threshold->help.text(), threshold->key, threshold->usual);
  return text + R"(
## Your own headings. "Label#2" is the second column of that label, and "#5" the fifth column.
# [columns.TBTCO]
# JOBNAME = "Nom du job"

## Further words for job statuses.
# [statuses]
# "Terminé" = "finished"

## Background work processes by instance. They take the place of a process list's.
# [work_processes]
# sapapp1_PRD_00 = 8

## The same, for an instance with operation modes or a reserve for class A (RZ04 and SM63).
# [[server]]
# name = "sapapp2_PRD_00"
# processes = { "06:00" = 6, "20:00" = 12 }
# reserved_for_a = 1

## Who owns which jobs, which are critical, and by when they must have ended on each day that they run.
# [[job]]
# match = "Z_FI_AR_EXTRACT_*"
# owner = "Receivables"
# critical = true
# deadline = "06:00"

## The space that the areas whose rows you export may take together, and that for all tables of the size lists.
## The report says when each is reached.
# [plan]
# disk_limit = "500GB"
# database_limit = "6TB"

## The fields of `plan --change-request` that only you know. What you leave out stays blank.
# [change_request]
# number = "CHG0012345"
# requested_by = "Basis team"
# carried_out_by = "Basis team"
# planned_for = "Saturday, 22:00"
# reason = "The database must stay under 6 TB"
# backup = "Full backup on Friday"
# archive = "Content server"
# approvers = ["Head of Basis", "Audit"]

## A family of your own tables. With a header its rows are read, and with a clean-up they are planned.
# [[family]]
# name = "z_interface_log"
# risk = "technical"
# tables = ["ZIF_LOG", "ZIF_LOG_*"]
# what = "What our interfaces log."
# remedy = "Run ZIF_LOG_DELETE."
# [[family.header]]
# table = "ZIF_LOG"
# date = "ERDAT"
# causes = "IFNAME: Interface"
# people = "ERNAM: User"
# states = [{ state = "final", field = "STATUS", values = "S" }, { state = "error", field = "STATUS", values = "E" }]
# [family.clean_up]
# program = "ZIF_LOG_DELETE"
# fields = ["Interface: {selection}", "Status: S", "Date: up to {last_day}"]

## A retention class: job names, message types or interfaces with a rule of their own. For spool, give its owners,
## as owners = ["FI_*"]. keep_days and minimum_days are time in the database, and no plan goes below the minimum.
## archive_days is time that an archive may cover. No plan touches a class with hold = true.
# [[retention]]
# name = "invoices"
# area = "idocs"
# match = ["INVOIC*"]
# keep_days = 90
# minimum_days = 30
# archive_days = "10y"
# hold = false
# reason = "Tax law"

## What the exports do not say about table buffering: the application servers, the hours that ST10's counters
## cover, the release of SAP_BASIS, and the CPU in use at the peak. The last three stand in for exports.
# [buffering]
# servers = 4
# period_hours = 24
# release = "7.52"
# app_cpu_percent = 55
# db_cpu_percent = 70
# sync_interval_s = 120
# buffer_size = "500MB"
# buffer_free = "120MB"

## The answers of the data's owners, by table or pattern.
# [buffering.tables]
# ZCARRIER = { stale_reads_ok = true, business_critical = true }
# "ZFI_*" = { stale_reads_ok = false, quiet_changes = false }

## For `basiscope check`: how old the data may be, and limits on any metric of the JSON report.
# [check]
# max_age_hours = 26
# [check.limits]
# "idocs.errors" = { warning = 100, critical = 1000 }

## A finding that you know of. It is listed apart and not rated. The subject is a pattern.
# [[accept]]
# rule = "job.overlap"
# subject = "Z_PARALLEL_*"
# reason = "Runs in parallel on purpose"
# until = 2030-12-31
)";
}

}  // namespace basiscope
