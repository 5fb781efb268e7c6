#include "cli/outputs.hpp"

#include "commands/overwriting.hpp"
#include "commands/own_output.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"
#include "util/whole_file.hpp"

namespace basiscope {
namespace {

Format format_named(const std::string& name) {
  for (const FormatInfo& info : format_infos) {
    if (equals_ignoring_case(info.name, name)) return info.format;
  }
  throw UsageError({.file = "--format",
                    .value = name,
                    .cause = say("this is not a format for standard output"),
                    .remedy = say("Choose text, json or csv. For a document, use -o FILE.")});
}

/// A text in a folder may be source code. Any other file in a folder is judged by its content alone.
void refuse_to_overwrite_input(const std::string& file, const std::vector<Source>& inputs) {
  for (const Source& input : inputs) {
    if (input.path.empty() || !os::is_same_file(input.path, file) || is_own_report(input)) continue;
    if (!input.named_directly && !lower(file).ends_with(".txt")) continue;
    throw UsageError({.file = file,
                      .cause = say("it is among the inputs, and would be lost"),
                      .remedy = say("Choose another name, or a place outside the folder of exports.")});
  }
}

void render_for_file(const Outcome& outcome, Format format, const Screen& screen, const Sink& sink,
                     std::vector<Diagnostic>& warnings) {
  // Without the mark, Excel reads UTF-8 as a code page.
  if (format == Format::csv) sink("\xEF\xBB\xBF");
  render(outcome, format, screen, sink, warnings);
}

/// A converted table is an export like any other, and may be the only copy of an earlier day. So `convert`
/// leaves it as it is, and succeeds only if it would have written the same bytes.
void expect_same_content(const Outcome& outcome, Format format, const std::string& file,
                         const Diagnostic& objection, std::vector<Diagnostic>& warnings) {
  const Stream old = file_stream(file);
  std::string theirs;
  const auto compare = [&](std::string_view ours) {
    theirs.clear();
    append_from(*old, theirs, ours.size());
    if (theirs != ours) throw UsageError(objection);
  };
  render_for_file(outcome, format, {}, compare, warnings);
  if (append_from(*old, theirs, 1) > 0) throw UsageError(objection);
}

Screen screen_for(bool printed, bool everything) {
  constexpr std::size_t narrowest = 60;
  constexpr std::size_t lowest = 24;
  constexpr std::size_t for_prompt = 3;
  Screen screen;
  if (const os::TerminalSize size = os::terminal_size(stdout); printed && size.columns > 0) {
    screen = {std::max(size.columns, narrowest) - 1, std::max(size.lines, lowest) - for_prompt,
              os::wants_colour(stdout)};
  }
  if (everything || !printed) screen.height = 0;
  return screen;
}

/// Prints whole lines with their control characters as escapes, so that no cell can steer the terminal.
void print_harmlessly(std::string_view lines) {
  while (!lines.empty()) os::print(printable(take_line(lines)) + '\n');
}

void choose_tables(Report& report, const std::vector<std::string>& wanted) {
  if (wanted.empty()) return;
  std::vector<std::string> ids{"findings"};
  for (const Table& table : report.tables) ids.push_back(table.id);
  for (const std::string& id : wanted) {
    if (std::count(ids.begin(), ids.end(), id) > 0) continue;
    throw UsageError({.file = "--show",
                      .value = id,
                      .cause = say("this report has no such table"),
                      .remedy = suggest(id, ids)});
  }
  report.main_tables = wanted;
  std::erase(report.main_tables, "findings");
}

}  // namespace

Outputs::Outputs(const Command& command, OutputChoice choice, const std::vector<Source>& inputs)
    : choice_(std::move(choice)) {
  if (choice_.files.empty() && choice_.format.empty() && !command.default_file.empty())
    choice_.files.emplace_back(command.default_file);
  for (const std::string& file : choice_.files) file_formats_.push_back(format_of_file(file, command));
  if (!choice_.format.empty()) {
    printed_ = format_named(choice_.format);
  } else if (command.makes != Command::Makes::listing) {
    printed_ = Format::text;
  } else if (choice_.files.empty()) {
    printed_ = Format::csv;
  }
  for (const std::string& file : choice_.files) {
    refuse_to_overwrite_input(file, inputs);
    if (command.makes != Command::Makes::listing) refuse_to_overwrite_data(file);
    const WholeFile trial(file);
  }
}

bool Outputs::has(Format format) const {
  return printed_ == format || std::count(file_formats_.begin(), file_formats_.end(), format) > 0;
}

const std::vector<std::string>& Outputs::write(Outcome& outcome, std::vector<Diagnostic>& warnings) const {
  if (auto* report = std::get_if<Report>(&outcome.result)) choose_tables(*report, choice_.shown_tables);
  for (std::size_t i = 0; i < choice_.files.size(); ++i) {
    if (const std::optional<Diagnostic> objection = objection_to_overwriting(choice_.files[i])) {
      expect_same_content(outcome, file_formats_[i], choice_.files[i], *objection, warnings);
      continue;
    }
    WholeFile file(choice_.files[i]);
    try {
      render_for_file(
          outcome, file_formats_[i], screen_for(false, true),
          [&](std::string_view data) { file.write(data); }, warnings);
    } catch (const UsageError&) {
      throw;
    } catch (const Failure& failure) {
      rethrow_in(choice_.files[i], failure);
    }
    file.commit();
  }
  if (printed_) {
    // A file or a pipe gets the cells as they are.
    const bool harmless = printed_ == Format::csv && os::shows_colour(stdout);
    render(outcome, *printed_, screen_for(true, choice_.everything), harmless ? print_harmlessly : os::print,
           warnings);
    os::finish_printing();
  }
  return choice_.files;
}

}  // namespace basiscope
