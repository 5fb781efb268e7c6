#pragma once

#include "commands/formats.hpp"

namespace basiscope {

/// Where the user wants the result of a command.
struct OutputChoice {
  std::string format;
  std::vector<std::string> files;
  std::vector<std::string> shown_tables;
  bool everything = false;
};

class Outputs {
 public:
  /// Throws `UsageError` or `Failure` for what cannot be written, before any work is done.
  Outputs(const Command& command, OutputChoice choice, const std::vector<Source>& inputs);

  bool has(Format format) const;
  bool prints() const { return printed_.has_value(); }

  /// Writes the files, each whole or not at all, and then standard output. Returns the files' names.
  const std::vector<std::string>& write(Outcome& outcome, std::vector<Diagnostic>& warnings) const;

 private:
  OutputChoice choice_;
  std::vector<Format> file_formats_;
  std::optional<Format> printed_;
};

}  // namespace basiscope
