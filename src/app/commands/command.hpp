#pragma once

#include <span>

#include "options/option.hpp"
#include "read/bytes/source.hpp"
#include "report/listing.hpp"

namespace basiscope {

struct ImportOptions;
struct Snapshot;

/// As `load_snapshot`, and one of the files may be a history.
std::shared_ptr<const Snapshot> read_exports(const std::vector<Source>& files, const ImportOptions& options);

struct Request {
  Arguments arguments;
  /// The operands of a command that takes no files.
  std::vector<std::string> words;
  std::vector<Source> files;
  /// By the name of the option that gives each.
  std::map<std::string_view, Source> attachments;
  /// The user has not named the config: it lay in one of the usual places, or is that of the web app.
  bool is_config_found = false;
  /// An output is for working on the rows, and so must have them all.
  bool wants_all_rows = false;
  bool wants_workbook = false;
  /// If a row is rejected, nothing may be stored.
  bool strict = false;
  /// Acceptances that ended before this day do not count, even if the data is older.
  std::int64_t today = 0;
  /// The most rows of a table otherwise, unless the user says.
  std::size_t usual_row_limit = 10'000;
  /// A process that runs many commands gives one that remembers.
  std::function<decltype(read_exports)> load = read_exports;
  /// Told the share of the input that is done, and the file at hand. Other long work tells its share without
  /// a file.
  std::function<void(double, const std::string&)> progress;

  /// The files that a path in one of `files` names. Throws `Failure`.
  std::function<std::vector<Source>(const Source& within, const std::string& path)> find_beside;

  /// What the operands hold by now.
  std::function<std::vector<Source>()> find_again;

  /// Null if the option was not given.
  const Source* attachment(const Option& option) const {
    return attachments.contains(option.name) ? &attachments.at(option.name) : nullptr;
  }
};

struct Outcome {
  std::variant<Report, Listing, std::string> result;
  std::int64_t rejected_rows = 0;
  /// A listing's are complete only once its rows have been written.
  std::function<std::vector<Diagnostic>()> warnings = [] { return std::vector<Diagnostic>(); };
  int exit_code = 0;
};

struct Command {
  enum class Operands { none, word, words, file, optional_file, paths, optional_paths };
  /// Whether other programs can run it too, through the API.
  enum class Reach { anywhere, command_line };
  enum class Makes { report, listing, text };

  /// Two words for one of a group, as "buffer sql".
  std::string_view name;
  std::string_view summary;
  Operands operands;
  Makes makes;
  std::vector<Option> options;
  /// Throws `UsageError` or `Failure`.
  Outcome (*run)(const Request&);
  std::string_view example;
  /// Written when the user asks for no output.
  std::string_view default_file = {};
  /// More help, for the words of the command line.
  std::string (*more_help)(const std::vector<std::string>&) = nullptr;
  Reach reach = Reach::anywhere;

  bool takes_files() const { return operands >= Operands::file; }
};

/// Everything that the engine can do.
std::span<const Command> commands();

/// Adds the options that say how files are read.
std::vector<Option> with_reading(std::vector<Option> own);

inline constexpr std::string_view program_version = BASISCOPE_VERSION;

}  // namespace basiscope
