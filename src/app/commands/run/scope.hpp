#pragma once

#include "commands/command.hpp"
#include "commands/run/filters.hpp"
#include "config/settings.hpp"

namespace basiscope {

/// What tells one command from another.
struct Scope {
  Phrase title;
  /// The inputs without which it has nothing to say.
  Phrase needs;
  std::function<bool(const Snapshot&)> can_run;
  std::function<void(const Context&, const Settings&, const Filters&, Report&)> analyse;
  /// For a command on one area, whose as-of time it then takes. Where the extractor has not seen all of it,
  /// there is no green.
  std::optional<Area> area;
  /// What becomes of source files and ST04's statements. Where they are only `listed`, those of ST04 give no
  /// findings, since the advice on their tables does.
  enum class Statements { ignored, listed, asked_for };
  Statements statements = Statements::ignored;
  /// If not, a report without a rating has the verdict that the analysis gave it.
  bool rates = true;
  /// It counts or lists job runs, and so reads all that a history has. To judge, the recent ones are enough.
  bool with_past_runs = false;
  /// It says what to delete, and so refuses to pass over a config with holds that lies among its inputs.
  bool needs_all_holds = false;
  /// For what is made of the findings that are left after the accepted ones, in their order.
  std::function<void(const Context&, const Settings&, Report&)> after_rating;
};

/// Reads the exports, lets the scope analyse them, and concludes the report.
Outcome analyse(Request request, const Scope& scope);

/// Throws `Failure` if the server names show another system than `system`, and the config lists that one.
void refuse_other_system(const Snapshot& exports, const Settings& settings, const std::string& system);

/// With the files that were skipped.
std::vector<Diagnostic> warnings_of(const Report& report);

}  // namespace basiscope
