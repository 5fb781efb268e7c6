#include "commands/run/scope.hpp"

#include "analysis/aliases.hpp"
#include "analysis/unjudged_rows.hpp"
#include "commands/run/provenance.hpp"
#include "commands/run/settings_of.hpp"
#include "commands/run/sources.hpp"
#include "commands/run/with_history.hpp"
#include "config/config_file.hpp"
#include "facts/classes.hpp"
#include "history/store.hpp"
#include "options/named.hpp"
#include "options/options.hpp"
#include "read/bytes/left_out.hpp"
#include "read/table.hpp"
#include "sap/import/systems.hpp"
#include "sap/load.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::size_t row_limit_of(const Request& request) {
  const auto usual = static_cast<std::int64_t>(request.usual_row_limit);
  static constexpr std::int64_t all = std::numeric_limits<std::int32_t>::max();
  const auto parse = [](std::string_view text) {
    return text == "all" ? Result<std::int64_t>(all) : parse_whole_number(text, 1, all);
  };
  return static_cast<std::size_t>(
      request.arguments.parsed(options::limit, parse).value_or(request.wants_all_rows ? all : usual));
}

Failure nothing_to_analyse(const Snapshot& data, const Scope& scope) {
  std::vector<Value> seen;
  seen.reserve(data.inputs.size() + data.skipped_files.size());
  for (const InputFile& input : data.inputs)
    seen.emplace_back(say("{file} is {table}", input.name, spec_of(input.table).name));
  for (const Diagnostic& skipped : data.skipped_files)
    seen.emplace_back(say("{file} was skipped ({cause})", skipped.file, skipped.cause));
  return Failure(
      {.cause = seen.empty()
                    ? say("there is no {needed} among the inputs: they hold no file", scope.needs)
                    : say("there is no {needed} among the inputs: {files}", scope.needs, listed(seen, 5)),
       .remedy =
           either(say("`basiscope tables` says what to export."), say("See the list “What to export”."))
               .add(say("If a file is one of those tables, name it with {setting}.", named::table_option))});
}

void hide_names(const Snapshot& data, const Settings& settings, const Arguments& arguments, Report& report) {
  Aliases aliases = aliases_for(data);
  const auto hide = [&](const std::string& name, std::string_view prefix) {
    aliases.add(name == "*" ? "" : name, prefix);
    aliases.learn_spellings(name + ' ' + screen_pattern(name));
  };
  for (const RetentionClass& rule : settings.plan.classes) {
    for (const std::string& owner : rule.owners) hide(owner, "USER");
  }
  for (const JobDuty& duty : settings.jobs.duties) hide(duty.owner, "OWNER");
  for (const auto& [field, text] : settings.change_request.fields) {
    if (field.ends_with("_by")) hide(text, "OWNER");
  }
  for (const auto& [instance, server] : settings.jobs.servers) hide(std::string(host_of(instance)), "host");
  for (const auto& [option, prefix] :
       {std::pair(options::user, "USER"), std::pair(options::partner, "PARTNER")}) {
    for (const std::string& list : arguments.all(option)) {
      for (const std::string_view pattern : split(list, ','))
        aliases.add(pattern == "*" ? "" : trim(pattern), prefix);
    }
  }
  aliases.learn_spellings(report.selection.text());
  for (const Finding& finding : report.accepted) aliases.learn_spellings(finding.accepted.text());
  anonymize(report, aliases);
}

/// A slip of one letter can name another system of the config, and so take a hold away.
void warn_of_other_servers(const Snapshot& data, const Settings& settings, Report& report) {
  const std::string shown = settings.named_in_entries.empty() ? "" : system_name(data);
  if (shown == report.system || !settings.named_in_entries.contains(shown)) return;
  report.warnings.push_back(
      {.cause = say(
           "the server names are of {shown}, but the config's entries for {system} apply, and not its own",
           shown, report.system),
       .remedy = say("That is right after a system copy. Otherwise correct {setting}.", options::system)});
}

/// Whether it has a hold for this system that the settings lack. Nothing if it is no config.
std::optional<bool> has_other_holds(const Source& file, const Settings& settings) try {
  const auto is_lacking = [&](const RetentionClass& rule) {
    return rule.hold && std::ranges::none_of(settings.plan.classes, [&](const RetentionClass& own) {
             return own.hold && own.area == rule.area && own.match == rule.match && own.owners == rule.owners;
           });
  };
  return std::ranges::any_of(read_config(file, settings.import.system).plan.classes, is_lacking);
} catch (const Failure&) {
  // A config with a fault may have holds too.
  return contains(read_text(file, say("a config")), "[[retention]]") ? std::optional(true) : std::nullopt;
}

/// A config beside the exports does not count, which its author may not expect.
void note_other_configs(const Request& request, const std::vector<Source>& files, const Settings& settings,
                        const Scope& scope, Report& report) {
  const Source* const used = request.attachment(options::config);
  for (const Source& file : files) {
    if (!lower(file.name).ends_with(".toml") || why_left_out(file) != nullptr) continue;
    const std::optional<bool> has_holds = has_other_holds(file, settings);
    if (!has_holds) continue;
    std::erase_if(report.skipped_files, [&](const Diagnostic& each) { return each.file == file.name; });
    if (used != nullptr && read_text(*used, say("a config")) == read_text(file, say("a config"))) continue;
    Diagnostic unused{
        .file = file.name,
        .cause = *has_holds ? say("this config is not the one in use, so its holds would not count")
                            : say("this config is not the one in use"),
        .remedy = either(say("Give it with {option}, or take it out of the inputs.", options::config),
                         say("Use it as the config, or remove it from the files."))};
    if (*has_holds && scope.needs_all_holds) throw Failure(std::move(unused));
    report.skipped_files.push_back(std::move(unused));
  }
}

}  // namespace

void refuse_other_system(const Snapshot& exports, const Settings& settings, const std::string& system) {
  const std::string shown = settings.systems.empty() ? "" : system_name(exports);
  if (equals_ignoring_case(shown, system) || settings.find_system(shown) == nullptr) return;
  throw Failure(
      {.cause = say("the server names are of {shown}, which the config lists as another system than {system}",
                    shown, upper(system)),
       .remedy = say("Correct {setting}, or give that system's own exports. After a system copy, export "
                     "again once a job has run.",
                     options::system)});
}

std::vector<Diagnostic> warnings_of(const Report& report) {
  std::vector<Diagnostic> warnings = report.skipped_files;
  for (Diagnostic& skipped : warnings) skipped = as_skipped(std::move(skipped));
  warnings.insert(warnings.end(), report.warnings.begin(), report.warnings.end());
  return warnings;
}

Outcome analyse(Request request, const Scope& scope) {
  const bool has_own_config = request.attachment(options::config) != nullptr;
  Settings settings = settings_for_inputs(request, scope.statements);
  const Message stored_classes = adopt_history_classes(request, settings);
  const ImportOptions& import = settings.import;
  const Filters filters(request.arguments, import, settings.jobs, scope.area == Area::jobs);
  const std::size_t row_limit = row_limit_of(request);
  const std::optional<TimeArgument> now = request.arguments.parsed(options::now, [&](std::string_view text) {
    return parse_moment(text, import.zone, import.read.date_order);
  });

  if (now) settings.import.now = now->moment;
  settings.import.with_past_runs = scope.with_past_runs;
  const bool about_statements = scope.statements == Scope::Statements::asked_for;
  SortedInputs inputs = sort_out_sources(request.files, import, scope.statements, settings.buffering.sources);
  if (about_statements && inputs.sources.empty() && !inputs.skipped.empty())
    throw Failure(inputs.skipped.front());
  const std::shared_ptr<const Snapshot> loaded = request.load(inputs.exports, import);
  const Snapshot& data = *loaded;
  if (!scope.can_run(data) && !(about_statements && !inputs.sources.empty()))
    throw nothing_to_analyse(data, scope);
  const Facts facts(data, settings, import.now, import.threads);
  const Context whole{facts, import.threads, row_limit};
  const Context context = scope.area ? whole.in(*scope.area) : whole;
  Report report{
      .title = scope.title,
      .system = import.system.empty() ? system_name(data) : upper(import.system),
      .layout = request.arguments.has(options::no_appendix) ? Layout::without_appendix : Layout::full};
  report.selection = filters.describe(context);
  add_provenance(context, scope.area, report);
  report.warnings.insert(report.warnings.end(), settings.warnings.begin(), settings.warnings.end());
  // What a history has taken must stay readable.
  if (std::ranges::none_of(request.files, is_history)) refuse_other_system(data, settings, report.system);
  warn_of_other_servers(data, settings, report);
  note_other_configs(request, inputs.exports, settings, scope, report);
  if (!has_own_config) name_config(request, report);
  if (!stored_classes.empty()) report.assumptions.push_back(stored_classes);
  report.skipped_files.insert(report.skipped_files.end(), inputs.skipped.begin(), inputs.skipped.end());
  scope.analyse(context, settings, filters, report);
  if (scope.area && scope.rates)
    note_unseen_failures(data, tables_of(*scope.area), filters.clients(), report);
  if (scope.statements != Scope::Statements::ignored &&
      (!inputs.sources.empty() || data.has(TableId::statements))) {
    report.inputs.insert(report.inputs.end(), inputs.sources.begin(), inputs.sources.end());
    check_statements(context, settings.buffering, std::move(inputs.statements), about_statements, report);
  }
  std::erase_if(settings.accepted,
                [&](const Acceptance& each) { return each.until && *each.until < request.today; });
  const Message own_verdict = report.verdict;
  const bool selects_nothing = !report.selection.empty() && !report.scrutiny.has_matches();
  conclude(report, settings.accepted, report.scrutiny.allows_green() && !selects_nothing);
  for (Finding& finding : report.findings) {
    if (finding.owner.empty()) finding.owner = finding.rule.owner;
  }
  if (scope.after_rating) scope.after_rating(context, settings, report);
  if (selects_nothing) report.verdict = say("Nothing matches the filters.");
  if (!scope.rates)
    report.verdict = Message(own_verdict).add(report.rating == Rating::unrated ? Message() : report.verdict);
  const std::vector<Diagnostic> warnings = warnings_of(report);
  if (request.arguments.has(options::anonymize)) hide_names(data, settings, request.arguments, report);
  std::int64_t rejected = 0;
  for (const InputFile& input : data.inputs) rejected += total(input.tally.rejected);
  return {std::move(report), rejected, [warnings] { return warnings; }};
}

}  // namespace basiscope
