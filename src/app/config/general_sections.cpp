#include "config/general_sections.hpp"

#include <fmt/core.h>

#include "rulebook/rulebook.hpp"
#include "util/text.hpp"
#include "util/translation.hpp"

namespace basiscope {
namespace {

void read_input(const ConfigEntry& entry, Settings& settings) {
  for (const InputSetting& setting : input_settings()) {
    if (const auto text = entry.text(setting.key))
      entry.file.accept(*entry.table.get(setting.key), setting.apply(*text, settings.import));
  }
}

void read_thresholds(const ConfigEntry& entry, Settings& settings) {
  for (const Threshold* threshold : all_thresholds()) {
    if (const auto value = entry.number(threshold->key)) settings.thresholds.set(*threshold, *value);
  }
}

void read_acceptance(const ConfigEntry& entry, Settings& settings) {
  Acceptance& acceptance = settings.accepted.emplace_back();
  acceptance.rule = entry.text("rule").value_or("");
  acceptance.subject = entry.text("subject").value_or(acceptance.subject);
  acceptance.reason = entry.text("reason").value_or(acceptance.reason);
  if (const toml::node* until = entry.table.get("until"))
    acceptance.until = day_of(entry.file, *until, "until");
  if (find_rule(acceptance.rule) != nullptr) return;
  std::vector<std::string> ids;
  ids.reserve(all_rules().size());
  for (const Rule* rule : all_rules()) ids.emplace_back(rule->id);
  entry.file.refuse(entry.table, {.value = acceptance.rule,
                                  .cause = say("an accepted finding needs a known rule"),
                                  .remedy = suggest(acceptance.rule, ids)});
}

void read_metric_limit(const ConfigEntry& entry, Settings& settings) {
  const MetricLimit limit{std::string(entry.name), entry.number("warning"), entry.number("critical")};
  if (limit.critical && limit.warning > limit.critical)
    entry.file.refuse(entry.table, {.cause = say("the warning limit is above the critical one"),
                                    .remedy = say("Swap them.")});
  std::erase_if(settings.check.limits, [&](const MetricLimit& each) { return each.key == limit.key; });
  settings.check.limits.push_back(limit);
}

}  // namespace

ConfigSection input_config() {
  ConfigSection section{.heading = {"[input]"}, .is_common = true, .read = read_input};
  for (const InputSetting& setting : input_settings())
    section.keys.push_back({{setting.key},
                            ConfigKey::Type::text,
                            fmt::format("\"{}\"", setting.example),
                            verbatim(setting.option.help)});
  return section;
}

ConfigKey language_key() {
  ConfigKey key{{"language", say("Language")}, ConfigKey::Type::text, R"("de")"};
  for (const Translation& each : translations()) {
    const LanguageScope scope(&each);
    // TRANSLATORS: The name of your language, in itself.
    key.choices.emplace_back(each.code(), verbatim(say("English").text()));
  }
  return key;
}

const Translation* language_in(const ConfigEntry& entry) {
  const std::optional<std::string> code = entry.text("language");
  return code ? entry.file.accept(*entry.table.get("language"), find_translation(*code)) : nullptr;
}

ConfigSection report_config() {
  return {
      .heading = {"[report]", say("Reports")},
      .about = say("The language of all reports. A system may have its own."),
      .keys = {language_key()},
      .read = [](const ConfigEntry& entry, Settings& settings) { settings.language = language_in(entry); }};
}

ConfigSection thresholds_config() {
  ConfigSection section{
      .heading = {"[thresholds]"}, .is_common = true, .may_be_of_a_system = true, .read = read_thresholds};
  for (const Threshold* each : all_thresholds())
    section.keys.push_back({{each->key},
                            ConfigKey::Type::number,
                            fmt::format("{}", each->usual),
                            each->help,
                            each->least,
                            each->most});
  return section;
}

ConfigSection accept_config() {
  using enum ConfigKey::Type;
  ConfigKey rule{{"rule", say("Finding")}, text, R"("job.overlap")"};
  for (const Rule* each : all_rules()) rule.choices.emplace_back(each->id, each->title);
  return {.heading = {"[[accept]]", say("Accepted findings")},
          .shape = ConfigSection::Shape::list,
          .noun = say("finding"),
          .about = say("A finding that you know of is listed apart, and does not count for the rating."),
          .identity = {"rule", "subject", "system"},
          .keys = {rule,
                   {{"subject", say("Subject")},
                    text,
                    R"("Z_PARALLEL_*")",
                    say("For a job, its name; * is any text")},
                   {{"reason", say("Reason")}, text, R"("Runs in parallel on purpose")"},
                   {{"until", say("Until")}, text, "2030-12-31"},
                   system_key()},
          .read = read_acceptance};
}

ConfigSection check_config() {
  return {.heading = {"[check]"},
          .about = say("For `basiscope check`."),
          .keys = {{{"max_age_hours"},
                    ConfigKey::Type::number,
                    fmt::format("{}", CheckSettings().max_age_hours),
                    say("How old the data may be"),
                    0.01,
                    1e6}},
          .may_be_of_a_system = true,
          .read = [](const ConfigEntry& entry, Settings& settings) {
            settings.check.max_age_hours =
                entry.number("max_age_hours").value_or(settings.check.max_age_hours);
          }};
}

ConfigSection check_limits_config() {
  using enum ConfigKey::Type;
  return {.heading = {"[check.limits]"},
          .shape = ConfigSection::Shape::named_tables,
          .about = say("Its limits on any metric of the JSON report."),
          .keys = {{{"name"}, text, R"("idocs.errors")"},
                   {{"warning"}, number, "100", {}, 0, 1e18},
                   {{"critical"}, number, "1000", {}, 0, 1e18}},
          .may_be_of_a_system = true,
          .read = read_metric_limit};
}

}  // namespace basiscope
