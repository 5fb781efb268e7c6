#include "commands/run/settings_of.hpp"

#include "config/config_file.hpp"
#include "config/memory_file.hpp"
#include "config/parse.hpp"
#include "history/store.hpp"
#include "options/named.hpp"
#include "options/options.hpp"
#include "util/parallel.hpp"
#include "util/say.hpp"
#include "util/translation.hpp"

namespace basiscope {

namespace {

/// The area or class of "idocs=90".
Result<std::string> kept_name(std::string_view word, const RetentionSettings& plan) {
  std::vector<std::string> names;
  for (const TableFamily* family : plan.families()) {
    if (!family->exports.empty()) names.push_back(plan.key_of(family->area));
  }
  for (const RetentionClass& rule : plan.classes) names.push_back(rule.name);
  std::string name = lower(trim(word.substr(0, word.find('='))));
  if (!contains(word, "="))
    return fail({.value = std::string(word),
                 .cause = say("it needs an area and days"),
                 .remedy = say("Write it as idocs=90.")});
  if (plan.keep.contains(name))
    return fail({.value = name, .cause = say("this is given twice"), .remedy = say("Keep one of them.")});
  const auto is_its_others = [&](const TableFamily* family) {
    return plan.key_of_others(family->area) == name;
  };
  if (std::count(names.begin(), names.end(), name) > 0 || std::ranges::any_of(plan.families(), is_its_others))
    return name;
  return fail({.value = name,
               .cause = say("this is neither an area nor a class of the config"),
               .remedy = suggest(name, names)});
}

/// The two of "idocs=1,000,jobs=30".
std::vector<std::string> retentions_in(std::string_view list) {
  std::vector<std::string> words;
  for (const std::string_view part : split(list, ',')) {
    if (!words.empty() && !part.empty() && is_digit(part.front()) && !contains(part, "="))
      words.back().append(",").append(part);
    else
      words.emplace_back(part);
  }
  return words;
}

/// What follows the table's name in "ZRATES=generic2:MANDT,CURR,DAY".
Result<DeclaredTable> parse_declared_table(std::string_view text) {
  const std::vector<std::string_view> parts = split(text.substr(text.find('=') + 1), ':');
  const Result<Buffering> buffering = parse_buffering(parts.front());
  if (!buffering && contains(text, "=")) return fail(buffering.error());
  DeclaredTable table{buffering.value_or(Buffering())};
  for (const std::string_view key : split(parts.back(), ',')) {
    if (parts.size() > 1 && !trim(key).empty()) table.keys.push_back(upper(trim(key)));
  }
  const int length = table.buffering.generic_fields;
  const bool fits = table.buffering.type != BufferType::generic ||
                    (length > 0 && (table.keys.empty() || length < std::ssize(table.keys)));
  if (contains(text, "=") && parts.size() <= 2 && fits && table.keys.size() <= most_key_fields) return table;
  return fail({.value = std::string(text),
               .cause = say("this does not describe a table"),
               .remedy = say("Write it as ZRATES=generic2:MANDT,CURR,DAY. A generic key has fewer fields "
                             "than the whole key.")});
}

}  // namespace

Settings settings_of(const Request& request, const std::string& system) {
  constexpr std::int64_t most_threads = 256;
  constexpr std::int64_t last_header_line = 1'000'000;
  const Arguments& arguments = request.arguments;
  const Source* const config = request.attachment(options::config);
  Settings settings = config != nullptr ? read_config(*config, system) : Settings();
  ImportOptions& import = settings.import;
  for (const InputSetting& setting : input_settings()) {
    arguments.parsed(setting.option, [&](std::string_view text) {
      return setting.apply(text, import).map([] { return true; });
    });
  }
  const auto up_to = [](std::int64_t most) {
    return [most](std::string_view text) { return parse_whole_number(text, 1, most); };
  };
  import.read.header_line = arguments.parsed(options::header_line, up_to(last_header_line)).value_or(0);
  import.threads = static_cast<unsigned>(
      arguments.parsed(options::threads, up_to(most_threads)).value_or(default_threads()));
  for (const std::string& choice : arguments.all(options::table)) {
    const std::size_t equals = choice.rfind('=');
    import.tables.push_back(
        {equals == std::string::npos ? "" : choice.substr(0, equals),
         Arguments::accept(options::table, find_spec(choice.substr(equals + 1), import.columns))});
  }
  for (const std::string& mapping : arguments.all(options::column)) {
    const std::size_t equals = mapping.find('=');
    const std::size_t dot = mapping.find('.');
    if (equals == std::string::npos || dot > equals)
      throw UsageError({.value = mapping,
                        .cause = say("it needs a table, a field and a heading"),
                        .remedy = say("Write it as TBTCO.JOBNAME=Name."),
                        .setting = options::column.message()});
    Arguments::accept(options::column,
                      map_column(mapping.substr(0, dot), mapping.substr(dot + 1, equals - dot - 1),
                                 mapping.substr(equals + 1), import)
                          .map([] { return true; }));
  }
  for (const std::string& list : arguments.all(options::whole)) {
    for (const std::string_view name : split(list, ',')) {
      if (equals_ignoring_case(trim(name), "all")) {
        import.are_all_whole = true;
      } else {
        import.whole_tables.insert(
            table_behind(Arguments::accept(options::whole, find_spec(trim(name), import.columns))->id));
      }
    }
  }
  import.are_partial = arguments.has(options::partial);
  if (import.are_partial && arguments.has(options::whole))
    throw UsageError(
        {.cause = say("{one} and {other} contradict each other", options::whole, options::partial),
         .remedy = say("Leave one of them out.")});
  import.system = upper(trim(system));
  settings.has_own_zone = settings.has_own_zone || arguments.has(options::zone);
  settings.is_anonymous = arguments.has(options::anonymize);
  import.progress = request.progress;
  settings.buffering.sources = arguments.all(options::source);
  settings.buffering.shown = arguments.all(options::table_name);

  for (const std::string& words : arguments.all(options::keep)) {
    for (const std::string& word : retentions_in(words))
      settings.plan.keep.insert_or_assign(
          Arguments::accept(options::keep, kept_name(word, settings.plan)),
          Arguments::accept(options::keep, parse_retention(word.substr(word.find('=') + 1))));
  }
  if (const auto release = arguments.parsed(options::release, parse_release))
    settings.buffering.release = release;
  for (const std::string& text : arguments.all(options::buffered))
    settings.buffering.declared[upper(trim(text.substr(0, text.find('='))))] =
        Arguments::accept(options::buffered, parse_declared_table(text));
  settings.plan.budget = arguments.parsed(options::budget, parse_budget);
  return settings;
}

Settings settings_of(const Request& request) {
  return settings_of(request, request.arguments.text(options::system));
}

Settings settings_of(const Request& request, const StoredSystem& system) {
  Settings settings = settings_of(request, system.name);
  const std::string given = std::exchange(settings.import.zone, system.zone).name();
  if (!settings.has_own_zone || given == system.zone.name()) return settings;
  Diagnostic mismatch{
      .value = given,
      .cause = system.zone.known() ? say("{system} is kept in {zone}", system.name, system.zone.name())
                                   : say("{system} is kept without a time zone", system.name),
      .remedy = say("Leave the zone out, or give it to the history with {command}.", zone_command)};
  if (request.arguments.has(options::zone)) throw UsageError(std::move(mismatch));
  mismatch.cause = say("{kept}, and not in the zone of the config", mismatch.cause);
  settings.warnings.push_back(std::move(mismatch));
  return settings;
}

std::vector<std::string> chosen_systems(const Request& request, const std::vector<std::string>& names) {
  const Arguments& arguments = request.arguments;
  std::vector<std::string> chosen = names;
  const auto keep_by = [&](const Option& option, const auto& key_of, Message if_none_has_one) {
    if (!arguments.has(option)) return;
    const std::string wanted(trim(arguments.text(option)));
    std::set<std::string> keys;
    std::erase_if(chosen, [&](const std::string& name) {
      return !equals_ignoring_case(*keys.insert(key_of(name)).first, wanted);
    });
    keys.erase("");
    if (chosen.empty())
      throw UsageError({.value = wanted,
                        .cause = say("this is none of the systems or groups at hand"),
                        .remedy = keys.empty() ? std::move(if_none_has_one)
                                               : say("Choose one of these: {names}.", listed(keys, 20)),
                        .setting = option.message()});
  };
  const Source* const config = request.attachment(options::config);
  const Settings settings = config != nullptr ? read_config(*config, "") : Settings();
  const auto group_of = [&](const std::string& name) {
    const KnownSystem* const system = settings.find_system(name);
    return system != nullptr ? system->group : "";
  };
  keep_by(options::group, group_of,
          say("Give the systems their group under {section} in the config.", named::system_section));
  keep_by(options::system, std::identity(), say("Add its exports first."));
  return chosen;
}

const Translation* language_of(const Request& request, const std::string& system) {
  if (const auto given = request.arguments.parsed(options::language, find_translation)) return *given;
  const Source* const config = request.attachment(options::config);
  if (config == nullptr) return nullptr;
  const Settings settings = read_config(*config, "");
  const std::string name = system.empty() ? request.arguments.text(options::system) : system;
  const std::string group(trim(request.arguments.text(options::group)));
  std::set<const Translation*> wanted;
  for (const KnownSystem& each : settings.systems) {
    if (name.empty() ? group.empty() || equals_ignoring_case(each.group, group)
                     : equals_ignoring_case(each.name, trim(name)))
      wanted.insert(each.language != nullptr ? each.language : settings.language);
  }
  return wanted.size() == 1 ? *wanted.begin() : settings.language;
}

void name_config(const Request& request, Report& report) {
  const Source* const config = request.attachment(options::config);
  if (config == nullptr) return;
  // A folder may have the name of a user or a customer.
  report.config = request.arguments.has(options::anonymize) ? config->name.substr(config->name.rfind('/') + 1)
                                                            : config->name;
  report.assumptions.push_back(
      config->name == options::config.name
          ? either(say("The config came with the call."), say("The config is that of the web app."))
          : say("The config is {file}.", report.config));
}

}  // namespace basiscope
