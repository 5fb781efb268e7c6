#include "cli/run.hpp"

#include <fmt/core.h>

#include "cli/command_line.hpp"
#include "cli/monitor/check.hpp"
#include "cli/monitor/deadline.hpp"
#include "cli/progress_bar.hpp"

#include "config/config_path.hpp"
#include "options/options.hpp"
#include "process/os_process.hpp"
#include "read/bytes/left_out.hpp"
#include "session/session.hpp"
#include "util/os.hpp"
#include "util/os_path.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

constexpr int exit_done = 0;
constexpr int exit_failed = 1;
constexpr int exit_usage = 2;

void tell(const std::string& line) {
  os::write_text(stderr, line + '\n');
}

/// Files that are skipped for one reason share a line, so that they do not bury the other warnings.
std::vector<Diagnostic> with_skipped_files_joined(const std::vector<Diagnostic>& warnings, bool all) {
  constexpr std::size_t most_names = 10;
  std::vector<Diagnostic> fewer;
  std::map<std::string, std::pair<std::size_t, std::vector<std::string>>> by_cause;
  for (const Diagnostic& each : warnings) {
    if (each.is_of_a_skipped_file && each.line == 0 && each.value.empty()) {
      auto& [place, files] = by_cause[each.cause.text()];
      files.push_back(each.file);
      if (files.size() > 1) continue;
      place = fewer.size();
    }
    fewer.push_back(each);
  }
  for (const auto& [cause, group] : by_cause)
    fewer[group.first].file = listed(group.second, all ? group.second.size() : most_names).text();
  return fewer;
}

void tell_warnings(const std::vector<Diagnostic>& each_by_itself, bool all) {
  constexpr std::size_t most = 20;
  const std::vector<Diagnostic> warnings = with_skipped_files_joined(each_by_itself, all);
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    if (i == most && !all)
      return tell(fmt::format("warning: {} more; --all or the report shows them.", warnings.size() - most));
    tell("warning: " + describe(warnings[i]));
  }
}

Request request_of(const CommandLine& line) {
  Request request{line.arguments};
  request.find_beside = [](const Source& within, const std::string& path) {
    return find_files({os::text_of(os::path_of(within.path).parent_path() / os::path_of(path))});
  };
  if (!line.command->takes_files()) request.words = line.operands;
  for (const Option& option : line.command->options) {
    // The sample is none of the user's systems.
    const bool is_looked_for =
        option.name == options::config.name && !line.arguments.has(option) && line.command->name != "demo";
    const std::string path = is_looked_for ? usual_config_path() : line.arguments.text(option);
    if (is_looked_for ? !os::exists(path) : !option.attaches || !line.arguments.has(option)) continue;
    request.is_config_found = request.is_config_found || is_looked_for;
    const std::vector<Source> found = find_files({path});
    if (found.size() != 1 || !found.front().named_directly)
      throw UsageError({.file = path,
                        .cause = say("this is a folder"),
                        .remedy = say("Give {option} a TOML file.", option)});
    request.attachments[option.name] = found.front();
  }
  // The config may lie among the exports.
  const Source* const config = request.attachment(options::config);
  request.find_again = [&line, config_path = config != nullptr ? config->path : ""] {
    std::vector<Source> files =
        find_files(line.command->takes_files() ? line.operands : line.arguments.all(options::from));
    for (Source& file : files) {
      const bool is_config =
          !file.named_directly && !file.path.empty() && os::is_same_file(file.path, config_path);
      if (is_config) file = left_out(file.name, say("it is the config"));
    }
    return files;
  };
  request.files = request.find_again();
  request.strict = line.strict;
  return request;
}

int run_command(const CommandLine& line, std::optional<CheckDeadline>& deadline) {
  Call call{line.command, request_of(line)};
  Request& request = call.request;
  const Outputs outputs(*line.command, line.output, request.files);
  request.wants_workbook = outputs.has(Format::xlsx);
  request.wants_all_rows = outputs.has(Format::csv) || outputs.has(Format::ics) || request.wants_workbook;
  ProgressBar bar;
  request.progress = [&bar](double share, const std::string& file) { bar.show(share, file); };

  Outcome outcome = Session().run(call);
  deadline.reset();
  if (line.strict && outcome.rejected_rows > 0) {
    bar.stop();
    tell_warnings(outcome.warnings(), line.output.everything);
    throw Failure({.cause = say("{rows:# row was|# rows were} rejected, so --strict writes nothing",
                                outcome.rejected_rows),
                   .remedy = say("Correct the export, or leave --strict out.")});
  }
  if (outputs.prints()) bar.stop();
  std::vector<Diagnostic> about_output;
  std::vector<std::string> written;
  try {
    written = outputs.write(outcome, about_output);
  } catch (const os::ReaderLeft&) {
    return outcome.exit_code;
  }
  bar.stop();
  tell_warnings(outcome.warnings(), line.output.everything);
  tell_warnings(about_output, false);
  for (const std::string& file : written) tell("Wrote " + printable(file));
  return outcome.exit_code;
}

}  // namespace

int run_cli(const std::vector<std::string>& words) {
  const bool is_check = !words.empty() && words.front() == "check";
  std::optional<CheckDeadline> deadline;
  const auto fail_with = [&](int code, const std::string& why) {
    if (!is_check) {
      tell("error: " + why);
      return code;
    }
    // Monitoring would take 1 or 2 for a verdict on the system.
    const FailedCheck failed(FailedCheck::arguments_in(words), why);
    failed.replace_prometheus_file();
    deadline.reset();
    os::write_text(stdout, failed.text());
    return failed.exit_code();
  };
  try {
    const CommandLine line = parse_command_line(words);
    if (line.command != nullptr) {
      if (is_check) deadline.emplace(line.arguments);
      return run_command(line, deadline);
    }
    os::print(line.text);
    os::finish_printing();
    return exit_done;
  } catch (const os::ReaderLeft&) {
    return exit_done;
  } catch (const UsageError& error) {
    return fail_with(exit_usage, describe(error.diagnostic()));
  } catch (const std::exception& error) {
    return fail_with(exit_failed, describe(diagnosis_of(error)));
  }
}

int run_from_desktop(std::vector<std::string> words) {
  // A scheduled task has a window of its own too, and begins with a command.
  const auto is_dropped = [](const std::string& word) {
    return word.find_first_of("/\\") != std::string::npos && word != "/?";
  };
  if (!std::all_of(words.begin(), words.end(), is_dropped)) return run_cli(words);
  words.insert(words.begin(), "serve");
  const int code = run_cli(words);
  if (code != exit_done) os::ask_for_secret("Press Enter to close this window.");
  return code;
}

}  // namespace basiscope
