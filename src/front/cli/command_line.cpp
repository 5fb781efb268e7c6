#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

void add_operands(const Command& command, CLI::App& app, CommandLine& line) {
  using enum Command::Operands;
  if (command.operands == none) return;
  const auto add = [&](const char* name, const char* help) {
    return app.add_option(name, line.operands, help)->type_name("");
  };
  if (command.operands == paths) add("PATH", "Exports: files, folders or archives")->required();
  if (command.operands == optional_paths) add("PATH", "Exports to start with");
  if (command.operands == file) add("FILE", "An export")->required()->expected(1);
  if (command.operands == optional_file) add("FILE", "A TOML file")->expected(1);
  if (command.operands == words) add("WORD", "A name, then values as KEY=VALUE");
  if (command.operands == word) add("NAME", "One of those that it lists")->expected(1);
}

void add_output_options(const Command& command, CLI::App& app, CommandLine& line) {
  if (command.makes == Command::Makes::text) return;
  const bool report = command.makes == Command::Makes::report;
  const auto place = [](CLI::Option* option, const char* value) {
    option->group("Output")->option_text(value)->allow_extra_args(false);
  };
  place(app.add_option("-o,--output", line.output.files,
                       report ? "Write .html, .pdf, .xlsx, .docx, .json, .csv or .txt; repeatable"
                              : "Write .csv, .xlsx, .json or .txt; repeatable"),
        "FILE");
  place(app.add_option("--format", line.output.format, "What to print")->take_last(), "text|json|csv");
  if (report) {
    place(app.add_option("--show", line.output.shown_tables,
                         "The table to print, or to write as CSV; repeatable"),
          "TABLE");
    app.add_flag("--all", line.output.everything, "Print everything, and not one screen")->group("Output");
  }
  app.add_flag("--strict", line.strict, "Fail if a row is rejected")->group("Output");
}

CLI::App& group_named(const std::string& word, CLI::App& program) {
  const std::vector<CLI::App*> known =
      program.get_subcommands([&](CLI::App* app) { return app->get_name() == word; });
  if (!known.empty()) return *known.front();
  return *program.add_subcommand(word, std::string(summary_of_group(word)))
              ->group("Commands")
              ->footer("")
              ->require_subcommand(0, 1);
}

/// The command or group that the words so far have chosen, and its name with a blank after each word.
std::pair<const CLI::App*, std::string> chosen_app(const CLI::App& program) {
  std::pair<const CLI::App*, std::string> chosen{&program, ""};
  while (!chosen.first->get_subcommands().empty()) {
    chosen.first = chosen.first->get_subcommands().front();
    chosen.second += chosen.first->get_name() + ' ';
  }
  return chosen;
}

std::vector<std::string> commands_of(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* each : app.get_subcommands([](const CLI::App*) { return true; }))
    names.push_back(each->get_name());
  return names;
}

CLI::App& add_command(const Command& command, CLI::App& program, CommandLine& line) {
  const std::vector<std::string_view> words = split(command.name, ' ');
  CLI::App& parent = words.size() > 1 ? group_named(std::string(words.front()), program) : program;
  CLI::App& app = *parent.add_subcommand(std::string(words.back()), std::string(command.summary));
  app.group("Commands")->footer(fmt::format("Example:\n  {}", command.example));
  app.callback([&] { line.command = &command; });
  add_operands(command, app, line);
  add_output_options(command, app, line);
  for (const Option& option : command.options) {
    const std::string flags =
        fmt::format("{}{}--{}", option.short_flag, option.short_flag.empty() ? "" : ",", option.name);
    if (option.value.empty()) {
      app.add_flag_callback(
             flags, [&] { line.arguments.add(option, ""); }, std::string(option.help))
          ->group(std::string(option.group));
      continue;
    }
    const auto store = [&](const std::vector<std::string>& values) {
      for (const std::string& value : values) line.arguments.add(option, value);
    };
    app.add_option_function<std::vector<std::string>>(
           flags, store, fmt::format("{}{}", option.help, option.repeatable ? "; repeatable" : ""))
        ->group(std::string(option.group))
        ->option_text(std::string(option.value))
        ->allow_extra_args(false);
  }
  return app;
}

UsageError unknown_word(const CLI::App& program) {
  const auto [app, name] = chosen_app(program);
  const std::vector<std::string> words = program.remaining(true);
  const std::string word = words.front().substr(0, words.front().find('='));
  std::vector<std::string> known;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : app->get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
    return UsageError(
        {.value = word,
         .cause = say("this is not an option of {command}", name.empty() ? "basiscope" : trim(name)),
         .remedy = suggest(word, known)});
  }
  known = commands_of(*app);
  if (known.empty())
    return UsageError({.value = word,
                       .cause = say("there is one argument too many"),
                       .remedy = say("Put a name with blanks, or a pattern with *, in quotes.")});
  return UsageError({.value = word, .cause = say("this is not a command"), .remedy = suggest(word, known)});
}

}  // namespace

CommandHelp help_of(const Command& command) {
  CommandLine unused;
  CLI::App program;
  const CLI::App& app = add_command(command, program, unused);
  CommandHelp help;
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    if (option->get_positional()) {
      help.operand = option->get_name() + (option->get_expected_max() > 1 ? "..." : "");
      continue;
    }
    CommandHelp::Flag& flag =
        help.flags.emplace_back(CommandHelp::Flag{{}, option->get_option_text(), option->get_description()});
    for (const std::string& name : option->get_snames()) flag.names.push_back('-' + name);
    for (const std::string& name : option->get_lnames()) flag.names.push_back("--" + name);
  }
  return help;
}

CommandLine parse_command_line(std::vector<std::string> words) {
  CommandLine line;
  CLI::App program(
      "Finds what grows and what is wrong in SAP jobs, spool, IDocs, PI/PO and table buffering, from your "
      "exports, offline.",
      "basiscope");
  const auto add_version = [](CLI::App& app) {
    app.set_version_flag("-V,--version", fmt::format("basiscope {}", program_version));
  };
  add_version(program);
  // On Windows the library would take a path that starts with a slash for an option.
  program.allow_windows_style_options(false);
  program.require_subcommand(0, 1)->allow_extras()->footer(
      "Start with `basiscope demo`, then `basiscope report FOLDER -o report.html`.");
  for (const Command& command : program_commands()) add_version(add_command(command, program, line));

  if (!words.empty() && words.back() == "/?") words.back() = "--help";
  const std::vector<std::string> as_typed = words;
  std::reverse(words.begin(), words.end());
  try {
    program.parse(words);
  } catch (const CLI::CallForHelp&) {
    std::string help = program.help();
    for (const Command& command : program_commands()) {
      if (command.more_help != nullptr && trim(chosen_app(program).second) == command.name)
        help += '\n' + command.more_help(as_typed);
    }
    return {.text = help};
  } catch (const CLI::CallForVersion& version) {
    return {.text = fmt::format("{}\n", version.what())};
  } catch (const CLI::ParseError& error) {
    if (program.remaining_size(true) > 0) throw unknown_word(program);

    throw UsageError({.cause = verbatim(error.what()),
                      .remedy = say("See `basiscope {command}--help`.", chosen_app(program).second)});
  }
  if (program.remaining_size(true) > 0) throw unknown_word(program);
  if (const auto [app, name] = chosen_app(program); line.command == nullptr && !name.empty())
    throw UsageError({.cause = say("{command} needs one more word", trim(name)),
                      .remedy = say("Choose one of {words}.", listed(commands_of(*app)))});
  if (line.command == nullptr)
    throw UsageError({.cause = say("a command is needed"),
                      .remedy = say("Try `basiscope demo`, or see `basiscope --help`.")});
  return line;
}

}  // namespace basiscope
