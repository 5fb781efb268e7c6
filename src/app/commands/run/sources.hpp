#pragma once

#include "buffer/sql/check.hpp"
#include "commands/run/scope.hpp"
#include "sap/import/options.hpp"

namespace basiscope {

/// The inputs that hold statements, and the rest.
struct SortedInputs {
  /// With a stand-in for each file that is left out, such as an earlier report.
  std::vector<Source> exports;
  std::vector<InputSummary> sources;
  std::vector<FoundStatement> statements;
  /// Sources in a folder that are damaged.
  std::vector<Diagnostic> skipped;
};

/// Files that end in .abap or .sql are sources. If statements are asked for, so is other text that is no
/// known table, if it looks like code or its name is among the `chosen`. Throws `Failure` for a damaged
/// source that the user named.
SortedInputs sort_out_sources(const std::vector<Source>& files, const ImportOptions& import,
                              Scope::Statements use, const std::vector<std::string>& chosen = {});

}  // namespace basiscope
